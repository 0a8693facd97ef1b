import type { PathPoint } from "../../paths/result";
import { legHasClearance } from "./clearance";
import { Footprint } from "./footprint";
import { Ruler } from "./ruler";
import { isClosedStep, type SightMap } from "./sight-map";

/** Walls under the unit at the first point count as open, as they do for the search that made the path. */
export function isPathClear(map: SightMap, path: readonly PathPoint[], unitSize: number, clearance: number): boolean {
  if (path.length === 0) return true;
  const unit = new Footprint(map, unitSize, isClosedStep, path[0].x, path[0].y);
  const ruler = new Ruler(unit);
  for (let i = 1; i < path.length; i++) {
    const from = path[i - 1];
    const to = path[i];
    // Most legs are steps in the open, which need no clearance. One look at their cells is quicker than following a line.
    if (!to.viaLink && unit.stepsInTheOpen(from.x, from.y, to.x, to.y)) continue;
    const isClear = to.viaLink
      ? map.hasLink(from.x, from.y, to.x, to.y) && unit.fits(to.x, to.y)
      : ruler.isClear(from.x, from.y, to.x, to.y) && legHasClearance(unit, from, to, clearance);
    if (!isClear) return false;
  }
  return true;
}
