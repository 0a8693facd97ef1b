import { NORTH, WEST } from "../../../assembly/grid/constants";
import { moveTable, STEP_X, STEP_Y } from "./moves";
import { pack } from "./points";

/**
 * Where a layer's first bitboard starts. Scans load eight bytes at a time, so that much is spare round each bitboard.
 */
export const ROWS_AT = 8;

function roundUpTo8(value: number): number {
  return (value + 7) & ~7;
}

/** A bitmap of the map as seen going in one direction: the next cell that way is the next bit. */
export class Bitboard {
  readonly stepX: number;
  readonly stepY: number;
  readonly lineBytes: number;
  /** In bytes from the first bitboard. */
  readonly start: number;
  readonly #origin: number;
  readonly #perX: number;
  readonly #perY: number;

  constructor({ width, height, stride, columnStride, boardBytes }: Lattice, direction: number) {
    const lineBits = direction & 1 ? columnStride : stride;
    this.stepX = STEP_X[direction];
    this.stepY = STEP_Y[direction];
    this.lineBytes = lineBits >> 3;
    this.start = boardBytes * direction;
    this.#origin = 8 * this.start + lineBits + (direction === WEST ? width : direction === NORTH ? height : 1);
    this.#perX = direction & 1 ? lineBits : this.stepX;
    this.#perY = direction & 1 ? this.stepY : lineBits;
  }

  /** Counted from the first bitboard. */
  bitAt(x: number, y: number): number {
    return this.#origin + Math.imul(x, this.#perX) + Math.imul(y, this.#perY);
  }
}

/**
 * What never changes about a grid: its size, its rules, and how its cells are numbered. A border of walls spares all
 * bounds checks. A cell's number is that of its bit in the eastward bitboard, "the rows".
 */
export class Lattice {
  readonly width: number;
  readonly height: number;
  readonly rule: number;
  readonly straightCost: number;
  readonly diagonalCost: number;
  readonly moveTable: Uint8Array;
  readonly stride: number;
  readonly columnStride: number;
  /** With the border. */
  readonly cells: number;
  readonly boardBytes: number;
  readonly bitboards: Bitboard[];

  constructor(width: number, height: number, rule: number, straightCost: number, diagonalCost: number) {
    this.width = width;
    this.height = height;
    this.rule = rule;
    this.straightCost = straightCost;
    this.diagonalCost = diagonalCost;
    this.moveTable = moveTable(rule);
    this.stride = roundUpTo8(width + 2);
    this.columnStride = roundUpTo8(height + 2);
    this.cells = this.stride * (height + 2);
    this.boardBytes = roundUpTo8((Math.max(this.cells, this.columnStride * (width + 2)) >> 3) + 8);
    this.bitboards = [0, 1, 2, 3].map((direction) => new Bitboard(this, direction));
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  cellAt(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1;
  }

  cellOf(point: number): number {
    return this.cellAt(point & 0xffff, point >>> 16);
  }

  pointOf(cell: number): number {
    return pack(this.xOf(cell), this.yOf(cell));
  }

  xOf(cell: number): number {
    return (cell % this.stride) - 1;
  }

  yOf(cell: number): number {
    return ((cell / this.stride) | 0) - 1;
  }

  neighbour(cell: number, direction: number): number {
    return cell + Math.imul(STEP_Y[direction], this.stride) + STEP_X[direction];
  }

  /** What a step costs for each unit of the cost of the cell that it enters. */
  stepCost(direction: number): number {
    return direction < 4 ? this.straightCost : this.diagonalCost;
  }
}
