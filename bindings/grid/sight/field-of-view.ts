import type { Opening } from "../../geometry/cone";
import type { Point } from "../../geometry/shapes";
import { packedX, packedY, squaredWithin } from "../map/points";
import { NearSight } from "./near-sight";
import { SeenBytes } from "./seen-bytes";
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

function maxSquaredOf(map: SightMap, radius: number): number {
  return squaredWithin(Math.min(radius, map.width + map.height));
}

/** The cells in sight and the walls that touch the open ones among them, or those of both that are in the cone. */
function viewFrom(map: SightMap, eye: number, maxSquared: number, opening: Opening | undefined): ViewBits {
  const eyeX = packedX(eye);
  const eyeY = packedY(eye);
  const view = new ViewBits(map, eyeX, eyeY, maxSquared);
  new Shadowcaster(map, eyeX, eyeY, maxSquared, view).cast();
  view.addBordering(map.hasClosedSteps ? (x, y) => isBesideFloor(map, view, x, y) : undefined);
  if (opening) view.keepWithin(opening);
  return view;
}

/** Row after row. */
export function fieldOfView(map: SightMap, eye: number, radius: number, opening: Opening | undefined): Point[] {
  return viewFrom(map, eye, maxSquaredOf(map, radius), opening).toPoints();
}

/** Marks the field of view of each eye. */
export function reveal(
  map: SightMap,
  eyes: readonly number[],
  radius: number,
  opening: Opening | undefined,
  bytes: Uint8Array,
): void {
  const maxSquared = maxSquaredOf(map, radius);
  const seen = new SeenBytes(bytes);
  if (NearSight.suits(map, maxSquared)) {
    const sight = new NearSight(map, maxSquared, opening);
    for (const eye of eyes) sight.reveal(packedX(eye), packedY(eye), seen);
  } else for (const eye of eyes) viewFrom(map, eye, maxSquared, opening).markIn(seen);
}
