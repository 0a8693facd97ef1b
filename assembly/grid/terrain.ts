// Reads the map. bindings/grid/terrain.ts describes the layout, and bindings/grid/moves.ts the tables.
import { Span, spanAt } from "../common/memory";

export const ANY_MOVE = 8;
export const ENTRIES = 9;
const TABLE_BYTES = 10 << 9;
const TABLES = memory.data(4 * TABLE_BYTES);

export const STEP_X = spanAt<i8>(memory.data<i8>([1, 0, -1, 0, 1, -1, -1, 1]));
export const STEP_Y = spanAt<i8>(memory.data<i8>([0, 1, 0, -1, 1, 1, -1, -1]));

export let rows: usize = 0;
export let laneBytes = 0;
export let width = 0;
export let height = 0;
export let stride = 0;
export let columnStride = 0;
export let rule = 0;
export let moveTable: Span<u8> = spanAt<u8>(0);

export let costs: Span<f64> = spanAt<f64>(0);
/** The cost of every open cell, or 0 if `costs` has to be read. */
export let evenCost: f64 = 0;
export let straightCost: f64 = 0;
export let diagonalCost: f64 = 0;
export let unitSize = 1;

export function tableAddress(ofRule: i32): usize {
  return TABLES + ofRule * TABLE_BYTES;
}

export function setTerrain(
  rowsAt: usize,
  bytesPerLane: i32,
  cellsAcross: i32,
  cellsDown: i32,
  rowBits: i32,
  columnBits: i32,
  diagonalRule: i32,
): void {
  rows = rowsAt;
  laneBytes = bytesPerLane;
  width = cellsAcross;
  height = cellsDown;
  stride = rowBits;
  columnStride = columnBits;
  rule = diagonalRule;
  moveTable = spanAt<u8>(tableAddress(diagonalRule));
}

export function setCosts(costsAt: usize, even: f64, straight: f64, diagonal: f64, size: i32): void {
  costs = spanAt<f64>(costsAt);
  evenCost = even;
  straightCost = straight;
  diagonalCost = diagonal;
  unitSize = size;
}


@inline
export function cellAt(x: i32, y: i32): i32 {
  return (y + 1) * stride + x + 1;
}


@inline
export function pack(x: i32, y: i32): i32 {
  return (y << 16) | x;
}


@inline
export function openBit(cell: i32): i32 {
  return ((<i32>load<u8>(rows + (cell >> 3))) >> (cell & 7)) & 1;
}

/** The 3 × 3 cells round `cell` as nine bits, in reading order. */
@inline
export function neighbourhood(cell: i32): i32 {
  const address = rows + ((cell - 1) >> 3);
  const shift = (cell - 1) & 7;
  const lineBytes = stride >> 3;
  const above = ((<i32>load<u16>(address - lineBytes)) >> shift) & 7;
  const level = ((<i32>load<u16>(address)) >> shift) & 7;
  const below = ((<i32>load<u16>(address + lineBytes)) >> shift) & 7;
  return above | (level << 3) | (below << 6);
}

/** For one side of a large unit: which of the three places beyond it, of `unitSize` cells each, are open. */
function sideBits(first: i32, step: i32): i32 {
  const last = first + (unitSize - 1) * step;
  for (let cell = first + step; cell < last; cell += step) if (!openBit(cell)) return 0;
  const head = openBit(first);
  const tail = openBit(last);
  return (openBit(first - step) & head) | ((head & tail) << 1) | ((tail & openBit(last + step)) << 2);
}

/** The same nine bits for a large unit: where it would cover no wall that it does not cover already. */
export function wideNeighbourhood(x: i32, y: i32): i32 {
  if (x + unitSize > width + 1 || y + unitSize > height + 1) return 0;
  const cell = cellAt(x, y);
  const above = sideBits(cell - stride, 1);
  const below = sideBits(cell + unitSize * stride, 1);
  const left = sideBits(cell - 1, stride);
  const right = sideBits(cell + unitSize, stride);
  const top = above & ((left & 1) | 2 | ((right & 1) << 2));
  const bottom = below & ((left >> 2) | 2 | (right & 4));
  return top | ((left & 2) << 2) | ((right & 2) << 4) | (bottom << 6);
}

export function dearestUnder(cell: i32): f64 {
  let dearest: f64 = 0;
  for (let row = 0; row < unitSize; row++, cell += stride) {
    for (let column = 0; column < unitSize; column++) {
      const cost = costs[cell + column];
      if (cost > dearest) dearest = cost;
    }
  }
  return dearest;
}


@inline
export function costToEnter(cell: i32): f64 {
  return evenCost > 0 ? evenCost : unitSize == 1 ? costs[cell] : dearestUnder(cell);
}
