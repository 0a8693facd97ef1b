// Straight jumps along a line of bits, 55 cells a load (Harabor and Grastien, ICAPS 2014). The map is kept once for
// each direction, so that every jump runs toward higher bits.
import { NORTH, WEST } from "./constants";
import { layout, rows, STEP_X, STEP_Y, stride } from "./map";

const CELLS_PER_LOAD = 55;
/** The bits of that many cells, after the one that a load starts from. */
const CELLS_AHEAD: u64 = 0x00fffffffffffffe;

/** The map as seen going in one direction. A cell's bit, counted from `rows`, is origin + x × perX + y × perY. */
@unmanaged
export class Bitboard {
  origin: i32;
  perX: i32;
  perY: i32;
  lineBytes: i32;
  goal: i32;
  stepX: i32;
  stepY: i32;
  stepCells: i32;


  @inline bitAt(x: i32, y: i32): i32 {
    return this.origin + x * this.perX + y * this.perY;
  }
}

const BITBOARDS = memory.data(4 * offsetof<Bitboard>(), 16);


@inline
export function bitboardOf(direction: i32): Bitboard {
  return changetype<Bitboard>(BITBOARDS + direction * offsetof<Bitboard>());
}

export function setBitboards(goalX: i32, goalY: i32): void {
  const map = layout();
  for (let direction = 0; direction < 4; direction++) {
    const bitboard = bitboardOf(direction);
    const lineBits = direction & 1 ? map.columnStride : stride;
    bitboard.stepX = STEP_X[direction];
    bitboard.stepY = STEP_Y[direction];
    bitboard.stepCells = bitboard.stepY * stride + bitboard.stepX;
    bitboard.origin =
      8 * map.boardBytes * direction + lineBits + (direction == WEST ? map.width : direction == NORTH ? map.height : 1);
    bitboard.perX = direction & 1 ? lineBits : bitboard.stepX;
    bitboard.perY = direction & 1 ? bitboard.stepY : lineBits;
    bitboard.lineBytes = lineBits >> 3;
    bitboard.goal = bitboard.bitAt(goalX, goalY);
  }
}

/**
 * The distance to the goal, a stop or the first cell where a path may have to turn; or, negated, to a dead end. A turn
 * is due just past the end of a wall alongside or, where corners may be cut, one cell earlier. The bitboards of stops
 * lie `toStops` bytes after those of open cells, and 0 means that there are none.
 */
@inline
export function scan(bitboard: Bitboard, from: i32, earlier: u64, toStops: isize): i32 {
  const lineBytes = bitboard.lineBytes;
  let at = from;
  let here: u64;
  let stops: u64;
  while (true) {
    const address = rows + (at >> 3);
    const a = load<u64>(address - lineBytes);
    const b = load<u64>(address + lineBytes);
    let turns = ((a & ~(a << 1)) | (b & ~(b << 1))) >> earlier;
    if (toStops) turns |= load<u64>(address + toStops);
    here = load<u64>(address);
    stops = ((turns | ~here) >> u64(at & 7)) & CELLS_AHEAD;
    if (stops != 0) break;
    at += CELLS_PER_LOAD;
  }
  const offset = <i32>ctz(stops);
  const distance = at + offset - from;
  if (<u32>(bitboard.goal - from - 1) < <u32>distance) return bitboard.goal - from;
  return select<i32>(distance, -distance, i32(here >> u64(offset + (at & 7))) & 1);
}
