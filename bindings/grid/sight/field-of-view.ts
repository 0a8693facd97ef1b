import type { Point } from "../../geometry/shapes";
import { squaredWithin } from "../map/points";
import { Shadowcaster } from "./shadowcast";
import { isThinWall, type SightMap } from "./sight-map";
import { ViewBits } from "./view-bits";

/** Whether thin walls part a cell from its neighbour: the one between them, or one on each way round the corner. */
function isParted(map: SightMap, x: number, y: number, dx: number, dy: number): boolean {
  if (dx === 0 || dy === 0) return isThinWall(map, x, y, dx, dy);
  const acrossFirst = isThinWall(map, x, y, dx, 0) || isThinWall(map, x + dx, y, 0, dy);
  return acrossFirst && (isThinWall(map, x, y, 0, dy) || isThinWall(map, x, y + dy, dx, 0));
}

/** Whether an open cell in sight touches this one, with no thin wall to part them. */
function isBesideFloor(map: SightMap, view: ViewBits, x: number, y: number): boolean {
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) if (view.hasFloor(x + dx, y + dy) && !isParted(map, x, y, dx, dy)) return true;
  }
  return false;
}

/** The cells in sight within `radius`, and the walls that touch the open ones among them, row after row. */
export function fieldOfView(map: SightMap, eyeX: number, eyeY: number, radius: number): Point[] {
  const maxSquared = squaredWithin(Math.min(radius, map.width + map.height));
  const view = new ViewBits(map, eyeX, eyeY, maxSquared);
  new Shadowcaster(map, eyeX, eyeY, maxSquared, view).cast();
  view.addBordering(map.hasClosedSteps ? (x, y) => isBesideFloor(map, view, x, y) : undefined);
  return view.toPoints();
}
