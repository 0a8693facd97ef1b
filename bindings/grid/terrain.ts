import { EDIT_LOG_LENGTH } from "./kernel";
import { STEP_X, STEP_Y } from "./moves";
import { pack } from "./points";

/** Scans load eight bytes at a time, so that much is spare round each bitmap. */
export const ROWS_AT = 8;

const NO_BYTES = /* @__PURE__ */ new Uint8Array(0);
const NO_VIEW = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(0));

/** The count of edits starts again here, to stay a small integer. */
const LAST_EDIT = 0x3fffffff;

let lastId = 0;

function roundUpTo8(value: number): number {
  return (value + 7) & ~7;
}

/** The bitmap of open cells as seen going in one direction: the next cell that way is the next bit. */
export class Lane {
  readonly stepX: number;
  readonly stepY: number;
  readonly lineBytes: number;
  /** The byte at which the bitmap starts. */
  readonly start: number;
  readonly #origin: number;
  readonly #perX: number;
  readonly #perY: number;

  constructor({ width, height, stride, columnStride, laneBytes }: Terrain, direction: number) {
    const lineBits = direction & 1 ? columnStride : stride;
    this.stepX = STEP_X[direction];
    this.stepY = STEP_Y[direction];
    this.lineBytes = lineBits >> 3;
    this.start = ROWS_AT + laneBytes * direction;
    this.#origin = 8 * this.start + lineBits + (direction === 2 ? width : direction === 3 ? height : 1);
    this.#perX = direction & 1 ? lineBits : this.stepX;
    this.#perY = direction & 1 ? this.stepY : lineBits;
  }

  bitAt(x: number, y: number): number {
    return this.#origin + Math.imul(x, this.#perX) + Math.imul(y, this.#perY);
  }
}

/**
 * A map, as views of memory that a kernel provides: a lane for each straight direction, a log of edits, and then a cost for each cell,
 * once any differs from 1. A border of walls spares all bounds checks. A cell's number is that of its bit in the
 * eastward lane, "the rows".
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
  readonly laneBytes: number;
  readonly lanes: Lane[];
  readonly bitBytes: number;
  /** Where the points of the latest flips are, in a ring. */
  readonly editLogAt: number;
  /** With the count of flips, this names a state of the map, for the cache of jumps. */
  id = ++lastId;
  edits = 0;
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
    this.laneBytes = roundUpTo8((Math.max(this.cells, this.columnStride * (width + 2)) >> 3) + 8);
    this.lanes = [0, 1, 2, 3].map((direction) => new Lane(this, direction));
    this.editLogAt = ROWS_AT + 4 * this.laneBytes;
    this.bitBytes = this.editLogAt + 4 * EDIT_LOG_LENGTH;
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
    for (const { start, lineBytes, stepX } of this.lanes) {
      this.#openLines(start, lineBytes, stepX ? this.width : this.height, stepX ? this.height : this.width);
    }
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  cellAt(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1;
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
    for (let direction = 0; direction < 4; direction++) {
      const bit = this.lanes[direction].bitAt(x, y);
      this.bytes[bit >> 3] ^= 1 << (bit & 7);
    }
    this.view.setInt32(this.editLogAt + 4 * (this.edits & (EDIT_LOG_LENGTH - 1)), pack(x, y), true);
    if (++this.edits < LAST_EDIT) return;
    this.id = ++lastId;
    this.edits = 0;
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
