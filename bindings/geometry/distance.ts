// Distances from +, × and √ alone, which every engine rounds alike.
import { HUGE_LENGTH, MAX_SAFE_SQUARE, MIN_SAFE_SQUARE, RESCALE, TINY_LENGTH } from "../../assembly/common/rounding";

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** A power of two near the larger of two numbers. Dividing by it loses no bits, and keeps products in range. */
export function magnitudeOf(x: number, y: number): number {
  const EXPONENT_BITS = 0x7ff00000;
  bits.setFloat64(0, Math.max(Math.abs(x), Math.abs(y)));
  bits.setUint32(0, bits.getUint32(0) & EXPONENT_BITS);
  bits.setUint32(4, 0);
  return bits.getFloat64(0) || Number.MIN_VALUE;
}

function safeScale(length: number): number {
  return length > HUGE_LENGTH ? 1 / RESCALE : length < TINY_LENGTH ? RESCALE : 1;
}

/** From a coordinate to a range; 0 within it. */
export function gapTo(value: number, min: number, max: number): number {
  return value < min ? min - value : value > max ? value - max : 0;
}

export function lengthOf(x: number, y: number): number {
  const squared = x * x + y * y;
  if (squared > MIN_SAFE_SQUARE && squared < MAX_SAFE_SQUARE) return Math.sqrt(squared);
  const scale = safeScale(Math.max(Math.abs(x), Math.abs(y)));
  return Math.sqrt(x * scale * (x * scale) + y * scale * (y * scale)) / scale;
}

/** Whether the vector is no longer than `reach`, or with `strict`, shorter. */
export function isWithin(x: number, y: number, reach: number, strict: boolean): boolean {
  const scale = safeScale(reach);
  const distance = x * scale * (x * scale) + y * scale * (y * scale);
  const limit = reach * scale * (reach * scale);
  return strict ? distance < limit : distance <= limit;
}
