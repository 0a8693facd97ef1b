// One number for each cell of a grid, packed small. docs/saving.md describes the bytes, which are a stored format.
import type { Size } from "./points";

export const MAX_VALUES = 65_536;
const INDEX_BITS = [0, 1, 2, 4, 8, 16];
const NUMBER_BITS = 64;

/** `bytes` has each cell's index in `values`, row after row. With too many values to list, it has the numbers. */
export interface Plane {
  values: number[] | null;
  bytes: Uint8Array;
}

type ValueAt = (x: number, y: number) => number;

function bitsPerCell(values: Plane["values"]): number {
  return INDEX_BITS.find((bits) => values !== null && values.length <= 1 << bits) ?? NUMBER_BITS;
}

export function planeBytes({ width, height }: Size, values: Plane["values"]): number {
  return Math.ceil((width * height * bitsPerCell(values)) / 8);
}

export function evenPlane(value: number): Plane {
  return { values: [value], bytes: new Uint8Array(0) };
}

/** In the order in which they first occur. */
function listValues({ width, height }: Size, valueAt: ValueAt): Plane["values"] {
  const values = new Set<number>();
  let last = Number.NaN;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const value = valueAt(x, y);
      if (value !== last) values.add(value);
      last = value;
    }
    if (values.size > MAX_VALUES) return null;
  }
  return [...values];
}

export function packPlane(size: Size, valueAt: ValueAt): Plane {
  const values = listValues(size, valueAt);
  if (values?.length === 1) return evenPlane(values[0]);
  const bytes = new Uint8Array(planeBytes(size, values));
  const view = new DataView(bytes.buffer);
  const bits = bitsPerCell(values);
  const indices = new Map(values?.map((value, index) => [value, index]));
  for (let y = 0, bit = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++, bit += bits) {
      const value = valueAt(x, y);
      if (bits === NUMBER_BITS) view.setFloat64(bit >> 3, value, true);
      else if (bits === 16) view.setUint16(bit >> 3, indices.get(value) as number, true);
      else bytes[bit >> 3] |= (indices.get(value) as number) << (bit & 7);
    }
  }
  return { values, bytes };
}

/** Visits each cell whose value is not `usual`. The value is undefined where a damaged index is past the list. */
export function forEachUnusual(
  size: Size,
  { values, bytes }: Plane,
  usual: number,
  visit: (x: number, y: number, value: number) => void,
): void {
  const bits = bitsPerCell(values);
  if (bits === 0 && values?.[0] === usual) return;
  const view = new DataView(bytes.buffer);
  const valueFrom = (bit: number): number => {
    if (values === null) return view.getFloat64(bit >> 3, true);
    if (bits === 0) return values[0];
    return values[bits === 16 ? view.getUint16(bit >> 3, true) : (bytes[bit >> 3] >> (bit & 7)) & ((1 << bits) - 1)];
  };
  for (let y = 0, bit = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++, bit += bits) {
      const value = valueFrom(bit);
      if (value !== usual) visit(x, y, value);
    }
  }
}
