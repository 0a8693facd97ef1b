// The twin of assembly/grid/scan.ts, with 32-bit loads.
import { lowestBit } from "./terrain";

const CELLS_PER_LOAD = 23;

export function scanUp(
  view: DataView,
  lines: number,
  lineBytes: number,
  from: number,
  goal: number,
  cutsCorners: boolean,
): number {
  for (let at = from; ; at += CELLS_PER_LOAD) {
    const address = lines + (at >> 3);
    const a = view.getInt32(address - lineBytes, true);
    const b = view.getInt32(address + lineBytes, true);
    const turns = cutsCorners ? (~a & (a >> 1)) | (~b & (b >> 1)) : (a & ~(a << 1)) | (b & ~(b << 1));
    const here = view.getInt32(address, true);
    const stops = ((turns | ~here) >> (at & 7)) & 0x00fffffe;
    if (stops === 0) continue;
    const offset = lowestBit(stops);
    const distance = at + offset - from;
    if (goal > from && goal - from <= distance) return goal - from;
    return distance & ((here << (31 - offset - (at & 7))) >> 31);
  }
}

export function scanDown(
  view: DataView,
  lines: number,
  lineBytes: number,
  from: number,
  goal: number,
  cutsCorners: boolean,
): number {
  for (let at = from; ; at -= CELLS_PER_LOAD) {
    const address = lines + (at >> 3) - 3;
    const a = view.getInt32(address - lineBytes, true);
    const b = view.getInt32(address + lineBytes, true);
    const turns = cutsCorners ? (~a & (a << 1)) | (~b & (b << 1)) : (a & ~(a >> 1)) | (b & ~(b >> 1));
    const here = view.getInt32(address, true);
    const stops = ((turns | ~here) << (~at & 7)) & 0x7fffff00;
    if (stops === 0) continue;
    const offset = Math.clz32(stops);
    const distance = from - at + offset;
    if (goal < from && from - goal <= distance) return from - goal;
    return distance & ((here << (offset + (~at & 7))) >> 31);
  }
}
