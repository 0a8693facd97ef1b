// The twin of assembly/grid/scan.ts, with 32-bit loads, and 0 for a dead end.
import { lowestBit } from "../../../common/bits";
import { type Bitboard, ROWS_AT } from "../../map/lattice";

const CELLS_PER_LOAD = 23;

export function scan(
  view: DataView,
  bitboard: Bitboard,
  from: number,
  goal: number,
  earlier: number,
  toStops: number,
): number {
  const { lineBytes } = bitboard;
  for (let at = from; ; at += CELLS_PER_LOAD) {
    const address = ROWS_AT + (at >> 3);
    const a = view.getInt32(address - lineBytes, true);
    const b = view.getInt32(address + lineBytes, true);
    let turns = ((a & ~(a << 1)) | (b & ~(b << 1))) >> earlier;
    if (toStops !== 0) turns |= view.getInt32(address + toStops, true);
    const here = view.getInt32(address, true);
    const stops = ((turns | ~here) >> (at & 7)) & 0x00fffffe;
    if (stops === 0) continue;
    const offset = lowestBit(stops);
    const distance = at + offset - from;
    if ((goal - from - 1) >>> 0 < distance >>> 0) return goal - from;
    return distance & ((here << (31 - offset - (at & 7))) >> 31);
  }
}
