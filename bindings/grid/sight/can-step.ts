import { packedX, packedY } from "../map/points";
import { Footprint } from "./footprint";
import { isClosedStep, type SightMap } from "./sight-map";

/** Whether the unit may step from (x, y) to its neighbour. Its footprint must be made for walking from there. */
export function canWalk(unit: Footprint, x: number, y: number, dx: number, dy: number): boolean {
  if (dx !== 0 && dy !== 0 && unit.map.diagonal === "never") return false;
  return unit.fits(x + dx, y + dy) && unit.canCross(x, y, dx, dy);
}

/** Whether a unit may make this one move, a step or a link. Walls under it count as open. The points are packed. */
export function canMove(map: SightMap, from: number, to: number, unitSize: number): boolean {
  const x = packedX(from);
  const y = packedY(from);
  const dx = packedX(to) - x;
  const dy = packedY(to) - y;
  const unit = new Footprint(map, unitSize, isClosedStep, x, y);
  if (map.hasLink(x, y, x + dx, y + dy)) return unit.fits(x + dx, y + dy);
  return Math.max(Math.abs(dx), Math.abs(dy)) === 1 && canWalk(unit, x, y, dx, dy);
}
