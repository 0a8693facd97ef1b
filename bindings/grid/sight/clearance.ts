import type { Point } from "../../geometry/shapes";
import type { Footprint } from "./footprint";
import { isThinWall } from "./sight-map";

/**
 * Whether a square that reaches `clearance` to each side of each covered cell's line overlaps no wall and crosses no
 * thin wall. It reaches half a cell at most, so it stays in the box of the line's two ends, and within that box only
 * the axis across the line can separate it from an obstacle. Distances along that axis are scaled to whole numbers.
 */
export function hasClearance(unit: Footprint, from: Point, to: Point, clearance: number): boolean {
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.y - from.y);
  if (clearance === 0) return true;
  // Along a row or a column the square stays in the cells of the line, and the caller has tested all of those but the
  // first.
  if (across === 0 || down === 0) return unit.fits(from.x, from.y);
  const signX = Math.sign(to.x - from.x);
  const signY = Math.sign(to.y - from.y);
  const cellReach = across + down;
  const squareReach = 2 * clearance * cellReach;
  for (let row = 0; row <= down; row++) {
    const y = from.y + row * signY;
    const first = Math.max(Math.floor((row * across - cellReach) / down), 0);
    const last = Math.min(Math.ceil((row * across + cellReach) / down), across);
    for (let column = first; column <= last; column++) {
      const x = from.x + column * signX;
      const offset = 2 * (column * down - row * across);
      if (Math.abs(offset) - cellReach < squareReach && !unit.fits(x, y)) return false;
      if (!unit.map.hasClosedSteps) continue;
      const sweepsSide = column < across && Math.abs(offset + down) - across < squareReach;
      if (sweepsSide && unit.meets(isThinWall, x, y, signX, 0)) return false;
      const sweepsEnd = row < down && Math.abs(offset - across) - down < squareReach;
      if (sweepsEnd && unit.meets(isThinWall, x, y, 0, signY)) return false;
    }
  }
  return true;
}

/** The same for a leg of a path, where a step between neighbours needs no clearance. */
export function legHasClearance(unit: Footprint, from: Point, to: Point, clearance: number): boolean {
  const isStep = Math.abs(to.x - from.x) <= 1 && Math.abs(to.y - from.y) <= 1;
  return isStep || hasClearance(unit, from, to, clearance);
}
