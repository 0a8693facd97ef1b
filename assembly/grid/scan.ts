// Straight jumps along a line of bits, 55 cells a load (Harabor and Grastien, ICAPS 2014).
// Each returns the distance to the goal or to the first cell where a path may have to turn, and 0 at a dead end.
// A turn is due just past the end of a wall alongside or, where corners may be cut, beside its last cell.

const CELLS_PER_LOAD = 55;


@inline
export function scanUp(lines: usize, lineBytes: i32, from: i32, goal: i32, cutsCorners: bool): i32 {
  let at = from;
  let here: u64;
  let stops: u64;
  while (true) {
    const address = lines + (at >> 3);
    const a = load<u64>(address - lineBytes);
    const b = load<u64>(address + lineBytes);
    const turns = cutsCorners ? (~a & (a >> 1)) | (~b & (b >> 1)) : (a & ~(a << 1)) | (b & ~(b << 1));
    here = load<u64>(address);
    stops = ((turns | ~here) >> u64(at & 7)) & 0x00fffffffffffffe;
    if (stops != 0) break;
    at += CELLS_PER_LOAD;
  }
  const offset = <i32>ctz(stops);
  const distance = at + offset - from;
  if (<u32>(goal - from - 1) < <u32>distance) return goal - from;
  return distance & -(i32(here >> u64(offset + (at & 7))) & 1);
}


@inline
export function scanDown(lines: usize, lineBytes: i32, from: i32, goal: i32, cutsCorners: bool): i32 {
  let at = from;
  let here: u64;
  let stops: u64;
  while (true) {
    const address = lines + (at >> 3) - 7;
    const a = load<u64>(address - lineBytes);
    const b = load<u64>(address + lineBytes);
    const turns = cutsCorners ? (~a & (a << 1)) | (~b & (b << 1)) : (a & ~(a >> 1)) | (b & ~(b >> 1));
    here = load<u64>(address);
    stops = ((turns | ~here) << u64(~at & 7)) & 0x7fffffffffffff00;
    if (stops != 0) break;
    at -= CELLS_PER_LOAD;
  }
  const offset = <i32>clz(stops);
  const distance = from - at + offset;
  if (<u32>(from - goal - 1) < <u32>distance) return from - goal;
  return distance & i32(i64(here << u64(offset + (~at & 7))) >> 63);
}
