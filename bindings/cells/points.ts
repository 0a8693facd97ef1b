// A cell's x and y travel as one integer, a "packed point".

export interface Size {
  readonly width: number;
  readonly height: number;
}

export function pack(x: number, y: number): number {
  return (y << 16) | x;
}

export function packedX(point: number): number {
  return point & 0xffff;
}

export function packedY(point: number): number {
  return point >>> 16;
}

/** Moves bit i of a 16-bit number to bit 2i. */
function spread(value: number): number {
  let bits = (value | (value << 8)) & 0x00ff00ff;
  bits = (bits | (bits << 4)) & 0x0f0f0f0f;
  bits = (bits | (bits << 2)) & 0x33333333;
  return (bits | (bits << 1)) & 0x55555555;
}

/** Sorting by this keeps neighbouring points together. */
export function mortonCode(point: number): number {
  return (spread(packedX(point)) | (spread(packedY(point)) << 1)) >>> 0;
}
