import { headingOf } from "./line";
import type { View } from "./view";

/**
 * Follows the line from centre to centre through every cell that it enters, in whole numbers. Walls at the two ends do
 * not block it, and nor does a corner that it only touches.
 */
export function hasLineOfSight(view: View, from: number, to: number): boolean {
  const { map } = view;
  const { direction, first, second } = headingOf(map.lattice, from, to);
  if (first === second) return isClearAlongEdges(view, from, to, direction);
  // `offset` is how far the cell's centre is to one side of the line. Adding to it gives the same for its three far corners,
  // whose signs tell by which side the line leaves: `turn` counts that side from `direction`.
  for (let cell = from, offset = 0; cell !== to; ) {
    const middle = offset + first - second;
    let turn: number;
    if (middle > 0 || (middle === 0 && first > second)) turn = offset - first - 2 * second > 0 ? -1 : 0;
    else turn = offset + 2 * first + second < 0 ? 2 : 1;
    offset += 3 * (turn === -1 ? -first - second : turn === 0 ? -second : turn === 1 ? first : first + second);
    const exit = (direction + turn + 6) % 6;
    if (map.isThinWall(cell, exit)) return false;
    cell += map.lattice.steps[exit];
    if (cell !== to && view.isWall(cell)) return false;
  }
  return true;
}

/** A line through opposite corners runs by turns through a cell and between two, of which either will do. */
function isClearAlongEdges(view: View, from: number, to: number, direction: number): boolean {
  const { map } = view;
  const { steps } = map.lattice;
  const next = (direction + 1) % 6;
  const passes = (cell: number, into: number, out: number): boolean =>
    !(view.isWall(cell + steps[into]) || map.isThinWall(cell, into) || map.isThinWall(cell + steps[into], out));
  for (let cell = from; cell !== to; cell += steps[direction] + steps[next]) {
    if (cell !== from && view.isWall(cell)) return false;
    if (!passes(cell, direction, next) && !passes(cell, next, direction)) return false;
  }
  return true;
}
