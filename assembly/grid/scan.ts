// Straight jumps along a line of bits, 55 cells a load (Harabor and Grastien, ICAPS 2014). The map is kept once for
// each direction, so that every jump runs toward higher bits.
import { NORTH, WEST } from "./constants";
import { layout, rows, STEP_X, STEP_Y, stride } from "./map";

const CELLS_PER_LOAD = 55;
/** The bits of that many cells, after the one that a load starts from. */
const CELLS_AHEAD: u64 = 0x00fffffffffffffe;

/** The map as seen going in one direction. A cell's bit, counted from `rows`, is origin + x × perX + y × perY. */
@unmanaged
export class Lane {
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

const LANES = memory.data(4 * offsetof<Lane>(), 16);


@inline
export function laneOf(direction: i32): Lane {
  return changetype<Lane>(LANES + direction * offsetof<Lane>());
}

export function setLanes(goalX: i32, goalY: i32): void {
  const map = layout();
  for (let direction = 0; direction < 4; direction++) {
    const lane = laneOf(direction);
    const lineBits = direction & 1 ? map.columnStride : stride;
    lane.stepX = STEP_X[direction];
    lane.stepY = STEP_Y[direction];
    lane.stepCells = lane.stepY * stride + lane.stepX;
    lane.origin =
      8 * map.laneBytes * direction + lineBits + (direction == WEST ? map.width : direction == NORTH ? map.height : 1);
    lane.perX = direction & 1 ? lineBits : lane.stepX;
    lane.perY = direction & 1 ? lane.stepY : lineBits;
    lane.lineBytes = lineBits >> 3;
    lane.goal = lane.bitAt(goalX, goalY);
  }
}

/**
 * The distance to the goal, a stop or the first cell where a path may have to turn; or, negated, to a dead end. A turn
 * is due just past the end of a wall alongside or, where corners may be cut, one cell earlier. The lanes of stops lie
 * `toStops` bytes after those of open cells, and 0 means that there are none.
 */
@inline
export function scan(lane: Lane, from: i32, earlier: u64, toStops: isize): i32 {
  const lineBytes = lane.lineBytes;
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
  if (<u32>(lane.goal - from - 1) < <u32>distance) return lane.goal - from;
  return select<i32>(distance, -distance, i32(here >> u64(offset + (at & 7))) & 1);
}
