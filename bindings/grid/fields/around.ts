// The totals on and round one position, in rows of TILE_SIDE as a tile has them.
import { TILE_SIDE } from "../../../assembly/grid/constants";
import { lowestBit } from "../../common/bits";
import { STEP_X, STEP_Y } from "../map/moves";
import type { Totals } from "./totals";

/** What a step in each direction adds to an index. */
export const INDEX_STEPS = /* @__PURE__ */ STEP_X.map((stepX, direction) => STEP_Y[direction] * TILE_SIDE + stepX);
/** Where `gather` puts the position itself. */
export const MIDDLE = TILE_SIDE + 1;
const gathered = /* @__PURE__ */ new Float64Array(3 * TILE_SIDE);

/** Whether all the neighbours of a position are in its own tile, where it has this index. */
export function isInner(index: number): boolean {
  return index > TILE_SIDE && (index & (TILE_SIDE - 1)) > 0;
}

/** Reads the neighbours that `exits` lead to one by one, from wherever they are. The result lasts until the next call. */
export function gather(field: Totals, x: number, y: number, exits: number, total: number): Float64Array {
  for (let rest = exits; rest !== 0; rest &= rest - 1) {
    const direction = lowestBit(rest);
    gathered[MIDDLE + INDEX_STEPS[direction]] = field.peek(x + STEP_X[direction], y + STEP_Y[direction]);
  }
  gathered[MIDDLE] = total;
  return gathered;
}

/**
 * The directions in which the total drops by at least `straight`, or for a diagonal step `diagonal`. Which they are is
 * too irregular to branch on.
 */
export function dropsFrom(totals: Float64Array, here: number, straight: number, diagonal: number): number {
  const total = totals[here];
  const above = here - TILE_SIDE;
  const below = here + TILE_SIDE;
  return (
    +(total - totals[here + 1] >= straight) |
    (+(total - totals[below] >= straight) << 1) |
    (+(total - totals[here - 1] >= straight) << 2) |
    (+(total - totals[above] >= straight) << 3) |
    (+(total - totals[below + 1] >= diagonal) << 4) |
    (+(total - totals[below - 1] >= diagonal) << 5) |
    (+(total - totals[above - 1] >= diagonal) << 6) |
    (+(total - totals[above + 1] >= diagonal) << 7)
  );
}
