/** Scans load eight bytes at a time, forward and back, so that much is spare round each bitmap. */
export const ROWS_AT = 8;

const NO_BYTES = /* @__PURE__ */ new Uint8Array(0);
const NO_VIEW = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(0));

function roundUpTo8(value: number): number {
  return (value + 7) & ~7;
}

/**
 * A map, as views of memory that a kernel provides: a bit for each open cell in rows, the same in columns, and then a
 * cost for each cell, once any differs from 1. A border of walls spares all bounds checks. A cell's number is that of
 * its bit in the rows.
 */
export class Terrain {
  readonly width: number;
  readonly height: number;
  readonly rule: number;
  readonly straightCost: number;
  readonly diagonalCost: number;
  readonly stride: number;
  readonly columnStride: number;
  readonly cells: number;
  readonly columnsAt: number;
  readonly bitBytes: number;
  address = 0;
  bytes: Uint8Array = NO_BYTES;
  view: DataView = NO_VIEW;
  /** A wall keeps the cost it had. */
  costs: Float64Array | undefined = undefined;

  constructor(width: number, height: number, rule: number, straightCost: number, diagonalCost: number) {
    this.width = width;
    this.height = height;
    this.rule = rule;
    this.straightCost = straightCost;
    this.diagonalCost = diagonalCost;
    this.stride = roundUpTo8(width + 2);
    this.columnStride = roundUpTo8(height + 2);
    // A large unit that starts over the bottom edge looks one row past the border.
    this.cells = this.stride * (height + 3);
    this.columnsAt = ROWS_AT + (this.cells >> 3) + 8;
    this.bitBytes = roundUpTo8(this.columnsAt + (this.columnStride >> 3) * (width + 2) + 8);
  }

  attach(buffer: ArrayBufferLike, address: number): void {
    this.address = address;
    this.bytes = new Uint8Array(buffer, address, this.bitBytes);
    this.view = new DataView(buffer, address, this.bitBytes);
  }

  /** A copy in JavaScript memory. */
  clone(): Terrain {
    const copy = new Terrain(this.width, this.height, this.rule, this.straightCost, this.diagonalCost);
    copy.attach(this.bytes.slice().buffer, 0);
    copy.costs = this.costs?.slice();
    return copy;
  }

  /** For zeroed memory. */
  openAll(): void {
    this.#openLines(ROWS_AT, this.stride >> 3, this.width, this.height);
    this.#openLines(this.columnsAt, this.columnStride >> 3, this.height, this.width);
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  cellAt(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1;
  }

  columnBitAt(x: number, y: number): number {
    return (x + 1) * this.columnStride + y + 1;
  }

  xOf(cell: number): number {
    return (cell % this.stride) - 1;
  }

  yOf(cell: number): number {
    return ((cell / this.stride) | 0) - 1;
  }

  openBit(cell: number): number {
    return (this.bytes[ROWS_AT + (cell >> 3)] >> (cell & 7)) & 1;
  }

  /** Turns a wall into open ground, or the reverse. */
  flip(x: number, y: number): void {
    const cell = this.cellAt(x, y);
    const bit = this.columnBitAt(x, y);
    this.bytes[ROWS_AT + (cell >> 3)] ^= 1 << (cell & 7);
    this.bytes[this.columnsAt + (bit >> 3)] ^= 1 << (bit & 7);
  }

  /** Whether a unit of `size` covers only open cells. */
  fits(x: number, y: number, size: number): boolean {
    for (let row = 0; row < size; row++) {
      const first = this.cellAt(x, y + row);
      for (let column = 0; column < size; column++) if (!this.openBit(first + column)) return false;
    }
    return true;
  }

  dearestUnder(cell: number, size: number): number {
    const { costs } = this;
    if (costs === undefined) return 1;
    if (size === 1) return costs[cell];
    let dearest = 0;
    for (let row = 0; row < size; row++) {
      const first = cell + row * this.stride;
      for (let column = 0; column < size; column++) dearest = Math.max(dearest, costs[first + column]);
    }
    return dearest;
  }

  /** Writes the first line, then doubles what is written until all are. */
  #openLines(at: number, lineBytes: number, length: number, count: number): void {
    const { bytes } = this;
    const first = at + lineBytes;
    const last = first + ((length + 1) >> 3);
    bytes.fill(255, first, last);
    bytes[last] = (1 << ((length + 1) & 7)) - 1;
    bytes[first] &= ~1;
    for (let done = 1; done < count; done *= 2) {
      bytes.copyWithin(first + done * lineBytes, first, first + Math.min(done, count - done) * lineBytes);
    }
  }
}
