import { hasClearance } from "./clearance";
import { Footprint } from "./footprint";
import { Ruler } from "./ruler";
import { isThinWall, type SightMap } from "./sight-map";

/** Walls under the unit at the two ends do not block, and nor do steps that are closed one way only. */
export function hasLineOfSight(
  map: SightMap,
  fromX: number,
  fromY: number,
  toX: number,
  toY: number,
  unitSize: number,
  clearance: number,
): boolean {
  if (fromX === toX && fromY === toY) return true;
  const unit = new Footprint(map, unitSize, isThinWall, fromX, fromY, toX, toY);
  // A large unit may hang over the edge of the map where it starts.
  if (unitSize > 1 && !unit.fits(fromX, fromY)) return false;
  if (!new Ruler(unit).isClear(fromX, fromY, toX, toY)) return false;
  return clearance === 0 || hasClearance(unit, { x: fromX, y: fromY }, { x: toX, y: toY }, clearance);
}
