// Distances from +, × and √ alone, which every engine rounds alike.

// Squares of lengths outside this range would overflow or vanish. Scaling by a power of two loses no bits.
const HUGE = 1e150;
const TINY = 1e-150;
const RESCALE = 4.149515568880993e180; // 2^600

function safeScale(length: number): number {
  return length > HUGE ? 1 / RESCALE : length < TINY ? RESCALE : 1;
}

/** From a coordinate to a range; 0 within it. */
export function gapTo(value: number, min: number, max: number): number {
  return value < min ? min - value : value > max ? value - max : 0;
}

export function lengthOf(x: number, y: number): number {
  const squared = x * x + y * y;
  if (squared > 1e-290 && squared < 1e290) return Math.sqrt(squared);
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
