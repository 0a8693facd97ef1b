// The twin of assembly/grid/terrain.ts.
import { ROWS_AT, type Terrain } from "../terrain";

/** The 3 × 3 cells round `cell` as nine bits, in reading order. */
export function neighbourhood(view: DataView, stride: number, cell: number): number {
  const address = ROWS_AT + ((cell - 1) >> 3);
  const shift = (cell - 1) & 7;
  const lineBytes = stride >> 3;
  const above = (view.getUint16(address - lineBytes, true) >> shift) & 7;
  const level = (view.getUint16(address, true) >> shift) & 7;
  const below = (view.getUint16(address + lineBytes, true) >> shift) & 7;
  return above | (level << 3) | (below << 6);
}

/** For one side of a large unit: which of the three places beyond it, of `size` cells each, are open. */
function sideBits(terrain: Terrain, first: number, step: number, size: number): number {
  const last = first + (size - 1) * step;
  for (let cell = first + step; cell < last; cell += step) if (!terrain.openBit(cell)) return 0;
  const head = terrain.openBit(first);
  const tail = terrain.openBit(last);
  return (terrain.openBit(first - step) & head) | ((head & tail) << 1) | ((tail & terrain.openBit(last + step)) << 2);
}

/** The same nine bits for a large unit: where it would cover no wall that it does not cover already. */
export function wideNeighbourhood(terrain: Terrain, x: number, y: number, size: number): number {
  if (x + size > terrain.width + 1 || y + size > terrain.height + 1) return 0;
  const { stride } = terrain;
  const cell = terrain.cellAt(x, y);
  const above = sideBits(terrain, cell - stride, 1, size);
  const below = sideBits(terrain, cell + size * stride, 1, size);
  const left = sideBits(terrain, cell - 1, stride, size);
  const right = sideBits(terrain, cell + size, stride, size);
  const top = above & ((left & 1) | 2 | ((right & 1) << 2));
  const bottom = below & ((left >> 2) | 2 | (right & 4));
  return top | ((left & 2) << 2) | ((right & 2) << 4) | (bottom << 6);
}
