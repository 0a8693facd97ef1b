// Works out all the totals of one tile, from the map, the totals along its sides and the offers to its cells.
import { TILE_CELLS, TILE_SIDE } from "../constants";
import { readTile, ROW_BYTES, TOTALS } from "./cells";
import { KNOWN, takeSides } from "./sides";
import { sweep } from "./sweep";

/** Room for what is known of a tile outside a stretch: its four sides, and then its offers. */
const COPY = memory.data(4 * ROW_BYTES + 8 * TILE_CELLS, 16);

export function tileCopyAddress(): usize {
  return COPY;
}

/** Returns a bit for each row that gains. */
function takeOffers(offers: usize): i32 {
  let gains = 0;
  for (let at = 0; at < TILE_SIDE * ROW_BYTES; at += 16) {
    const before = v128.load(at, TOTALS);
    const after = f64x2.pmin(before, v128.load(offers + at));
    v128.store(at, after, TOTALS);
    gains |= i32(v128.any_true(f64x2.lt(after, before))) << (at / ROW_BYTES);
  }
  return gains;
}

/** Fills TOTALS. KNOWN must be set, and `offers` is the address of one for each cell, or 0. */
export function settleTile(column: i32, row: i32, offers: usize, goesUp: bool): void {
  const steps = readTile(column, row);
  const changed = offers ? takeOffers(offers) : 0;
  sweep(changed | takeSides(), goesUp, steps);
}

export function settleCopy(column: i32, row: i32, hasOffers: bool, goesUp: bool): void {
  for (let side = 0; side < 4; side++) KNOWN[side] = COPY + side * ROW_BYTES;
  settleTile(column, row, hasOffers ? COPY + 4 * ROW_BYTES : 0, goesUp);
}
