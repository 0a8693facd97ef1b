// Users name a cell by column and row. Inside, it has axial coordinates, in which every cell has its neighbours at the
// same offsets: r counts the shifted lines (rows, or columns under flat tops), and q runs along them.
// See Amit Patel's "Hexagonal Grids".
import { packedX, packedY } from "../cells/points";
import type { Point } from "../geometry/shapes";

export const LAYOUTS = ["odd-r", "even-r", "odd-q", "even-q"] as const;
export type Layout = (typeof LAYOUTS)[number];

/** The six directions in turn, and then again, so that those after any one need no remainder. */
export const STEP_Q = [1, 0, -1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1];
export const STEP_R = [0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, -1, 0];
/** A bit for each direction. */
export const ALL_STEPS = 0b111111;

export function opposite(direction: number): number {
  return (direction + 3) % 6;
}

/** The steps that an offset takes: the largest of |dq|, |dr| and |dq + dr|, which is also half of their sum. */
export function stepsAcross(dq: number, dr: number): number {
  return (Math.abs(dq) + Math.abs(dr) + Math.abs(dq + dr)) / 2;
}

/**
 * What never changes about a grid: its size, its layout, and how its cells are numbered. A cell's number is linear in
 * q and r, and a border of spare numbers round the grid saves all checks of bounds.
 */
export class Lattice {
  readonly width: number;
  readonly height: number;
  readonly layout: Layout;
  readonly hasFlatTops: boolean;
  /** 1 if the even lines are shifted, and 0 if the odd ones are. */
  readonly evenShift: number;
  /** How many numbers there are for cells, with the border. */
  readonly cells: number;
  /** By direction, what a step adds to a cell's number. */
  readonly steps: Int32Array;
  readonly #stride: number;
  readonly #linesPerHalfCell: number;

  constructor(width: number, height: number, layout: Layout) {
    this.width = width | 0;
    this.height = height | 0;
    this.layout = layout;
    this.hasFlatTops = layout.endsWith("q");
    this.evenShift = +layout.startsWith("even");
    const stride = (this.hasFlatTops ? this.height : this.width) + 2;
    this.#stride = stride;
    this.#linesPerHalfCell = 1 / (2 * stride - 1);
    this.cells = this.cellAt(width - 1, height - 1) + stride + 1;
    this.steps = Int32Array.from(STEP_Q, (dq, direction) => dq + STEP_R[direction] * stride);
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** False on the border. */
  isOnGrid(cell: number): boolean {
    const r = this.rOf(cell);
    return this.containsAxial(this.qOf(cell, r), r);
  }

  containsAxial(q: number, r: number): boolean {
    const along = q + this.#slant(r);
    return this.hasFlatTops ? this.contains(r, along) : this.contains(along, r);
  }

  qAt(x: number, y: number): number {
    return this.hasFlatTops ? y - this.#slant(x) : x - this.#slant(y);
  }

  rAt(x: number, y: number): number {
    return this.hasFlatTops ? x : y;
  }

  cellAt(x: number, y: number): number {
    return this.cellAtAxial(this.qAt(x, y), this.rAt(x, y));
  }

  cellAtAxial(q: number, r: number): number {
    return ((r + 1) * this.#stride + q + 1) | 0;
  }

  /** From a packed point. */
  cellOf(point: number): number {
    return this.cellAt(packedX(point), packedY(point));
  }

  /**
   * The line of a cell; it may be wrong on the border. The first q of a line falls by 1 every second line, so the lines'
   * first numbers are `stride` − ½ apart on average, and dividing by that gives the line.
   */
  rOf(cell: number): number {
    return ((2 * (cell - this.#stride) + this.evenShift - 1.5) * this.#linesPerHalfCell) | 0;
  }

  qOf(cell: number, r: number): number {
    return cell - Math.imul(r + 1, this.#stride) - 1;
  }

  pointOf(cell: number): Point {
    const r = this.rOf(cell);
    const along = this.qOf(cell, r) + ((r + this.evenShift) >> 1);
    return this.hasFlatTops ? { x: r, y: along } : { x: along, y: r };
  }

  /** -1 unless the cells are neighbours. */
  directionOf(from: number, to: number): number {
    return this.steps.indexOf(to - from);
  }

  /** Visits the cells of the grid within `radius` steps of any q and r, line after line. */
  forEachWithin(q: number, r: number, radius: number, visit: (cell: number) => void): void {
    const reach = Math.floor(radius);
    const [lines, length] = this.hasFlatTops ? [this.width, this.height] : [this.height, this.width];
    for (let line = Math.max(r - reach, 0); line <= Math.min(r + reach, lines - 1); line++) {
      const first = Math.max(q - reach + Math.max(r - line, 0), -this.#slant(line));
      const last = Math.min(q + reach + Math.min(r - line, 0), length - 1 - this.#slant(line));
      for (let at = first; at <= last; at++) visit(this.cellAtAxial(at, line));
    }
  }

  /** How far along its line the cell with q = 0 lies. */
  #slant(r: number): number {
    return Math.floor((r + this.evenShift) / 2);
  }
}

export function inReadingOrder(points: Point[]): Point[] {
  return points.sort((a, b) => a.y - b.y || a.x - b.x);
}
