import { farthestSkip } from "../../paths/farthest";
import type { PathPoint } from "../../paths/result";
import { EFFORT_SLACK } from "../../paths/tolerances";
import { hasClearance } from "./clearance";
import { Footprint } from "./footprint";
import { Ruler } from "./ruler";
import { isClosedStep, type SightMap } from "./sight-map";

/** Drops points that a line can skip. */
function pullString(unit: Footprint, points: readonly PathPoint[], clearance: number): PathPoint[] {
  const ruler = new Ruler(unit, true);
  const isClear = (from: PathPoint, to: PathPoint): boolean => ruler.isClear(from.x, from.y, to.x, to.y);
  // Leg i ends at point i. A link, or a leg that is blocked itself, is never replaced.
  const dearest = new Float64Array(points.length);
  const effort = new Float64Array(points.length);
  for (let i = 1; i < points.length; i++) {
    effort[i] = !points[i].viaLink && isClear(points[i - 1], points[i]) ? ruler.effort : -Infinity;
    dearest[i] = ruler.dearest;
  }
  const canSkip = (from: number, to: number): boolean => {
    if (!isClear(points[from], points[to])) return false;
    let oldDearest = 0;
    let oldEffort = 0;
    for (let i = from + 1; i <= to; i++) {
      oldDearest = Math.max(oldDearest, dearest[i]);
      oldEffort += effort[i];
    }
    const isNoDearer = ruler.dearest <= oldDearest && ruler.effort <= oldEffort * EFFORT_SLACK;
    return isNoDearer && hasClearance(unit, points[from], points[to], clearance);
  };

  const last = points.length - 1;
  const kept = [points[0]];
  for (let from = 0; from < last; ) {
    from = farthestSkip(from, last, (to) => canSkip(from, to));
    kept.push(points[from]);
  }
  return kept;
}

/** Copies of those of a path's points that straight lines can join. Both ends of each link are kept. */
export function smoothPath(
  map: SightMap,
  path: readonly PathPoint[],
  unitSize: number,
  clearance: number,
): PathPoint[] {
  if (path.length === 0) return [];
  const unit = new Footprint(map, unitSize, isClosedStep, path[0].x, path[0].y);
  // A point hidden from an earlier one can come into view again further on, which the second pass finds.
  const kept = pullString(unit, pullString(unit, path, clearance), clearance);
  return kept.map(({ x, y, viaLink }) => (viaLink ? { x, y, viaLink } : { x, y }));
}
