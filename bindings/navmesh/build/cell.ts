// The quadtree that cuts the ground into tiles. A cell is split if it is crowded, so its form depends on what is held alone.
import type { Bounds } from "../../paths/mesh-ground";
import { meet, widened } from "../shapes/bounds";
import { type Piece, passesBy } from "../shapes/piece";

/** Larger tiles make searches quicker, and smaller ones edits. */
const MAX_CORNERS = 192;
/** Most corners of floors are shared by several, or vanish when those are united. */
const FLOOR_CORNER_WEIGHT = 0.5;
/** A piece that is this many times a cell's size does not crowd it, or many that share a corner would split it for ever. */
const MAX_CROWDING_SIZE = 16;
/** As a part of a cell's size. A tile is built with this much of its neighbours, to know its walls at the seams. */
const MARGIN = 1 / 256;
// How far the root reaches past the area, in sizes of it. They are no simple fractions, so that seams miss users' corners.
const PAST_MIN_X = 0.0137035999;
const PAST_MIN_Y = 0.0161803398;
const ROOT_SIZE = 1.0314159265;

export class Cell implements Bounds {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
  /** With the margin. */
  readonly outer: Bounds;
  /** Those that meet `outer`, in no order. Empty once it has children. */
  pieces: Piece[] = [];

  readonly #minSize: number;
  #corners = 0;
  #children: Cell[] | undefined = undefined;

  constructor(minX: number, minY: number, maxX: number, maxY: number, minSize: number) {
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    this.outer = widened(this, MARGIN * (maxX - minX));
    this.#minSize = minSize;
  }

  static around({ minX, minY, maxX, maxY }: Bounds, minSize: number): Cell {
    const size = Math.max(maxX - minX, maxY - minY, minSize);
    const x = minX - PAST_MIN_X * size;
    const y = minY - PAST_MIN_Y * size;
    return new Cell(x, y, x + ROOT_SIZE * size, y + ROOT_SIZE * size, minSize);
  }

  /** Undefined for a leaf. A cell is split when this is first asked, so parts that no query visits cost nothing. */
  children(): Cell[] | undefined {
    if (this.#children === undefined && this.#isCrowded()) this.#split();
    return this.#children;
  }

  /** The leaves that meet the box. */
  leavesIn(box: Bounds, leaves: Cell[] = []): Cell[] {
    if (!meet(this, box)) return leaves;
    const children = this.children();
    if (children) for (const child of children) child.leavesIn(box, leaves);
    else leaves.push(this);
    return leaves;
  }

  /** The leaves whose margins meet the box, as far as cells have been split. */
  knownLeavesIn(box: Bounds, leaves: Cell[] = []): Cell[] {
    if (!meet(this.outer, box)) return leaves;
    if (this.#children) for (const child of this.#children) child.knownLeavesIn(box, leaves);
    else leaves.push(this);
    return leaves;
  }

  /** `changed` gets each leaf that the piece is put in. */
  add(piece: Piece, changed?: Cell[]): void {
    if (!this.#meets(piece)) return;
    this.#corners += this.#cornersOf(piece);
    if (this.#children) {
      for (const child of this.#children) child.add(piece, changed);
      return;
    }
    this.pieces.push(piece);
    changed?.push(this);
  }

  /** `changed` gets each leaf that the piece is taken from, and each that is merged into its parent. */
  remove(piece: Piece, changed: Cell[]): void {
    if (!this.#meets(piece)) return;
    this.#corners -= this.#cornersOf(piece);
    if (this.#children) {
      for (const child of this.#children) child.remove(piece, changed);
      if (!this.#isCrowded()) this.#merge(changed);
      return;
    }
    const last = this.pieces.pop() as Piece;
    if (last !== piece) this.pieces[this.pieces.indexOf(piece)] = last;
    changed.push(this);
  }

  #isCrowded(): boolean {
    return this.#corners > MAX_CORNERS && this.maxX - this.minX >= 2 * this.#minSize;
  }

  #meets(piece: Piece): boolean {
    const { outer } = this;
    if (!meet(piece, outer)) return false;
    const { ring } = piece;
    const startsInside = ring[0] > outer.minX && ring[0] < outer.maxX && ring[1] > outer.minY && ring[1] < outer.maxY;
    return startsInside || !passesBy(piece, outer);
  }

  #cornersOf(piece: Piece): number {
    const { minX, minY, maxX, maxY } = this;
    if (Math.max(piece.maxX - piece.minX, piece.maxY - piece.minY) > MAX_CROWDING_SIZE * (maxX - minX)) return 0;
    const { ring } = piece;
    let count = 0;
    for (let at = 0; at < ring.length; at += 2) {
      if (ring[at] >= minX && ring[at] < maxX && ring[at + 1] >= minY && ring[at + 1] < maxY) count++;
    }
    return piece.isArea ? FLOOR_CORNER_WEIGHT * count : count;
  }

  #split(): void {
    const { minX, minY, maxX, maxY } = this;
    const x = (minX + maxX) / 2;
    const y = (minY + maxY) / 2;
    this.#children = [
      new Cell(minX, minY, x, y, this.#minSize),
      new Cell(x, minY, maxX, y, this.#minSize),
      new Cell(minX, y, x, maxY, this.#minSize),
      new Cell(x, y, maxX, maxY, this.#minSize),
    ];
    for (const child of this.#children) for (const piece of this.pieces) child.add(piece);
    this.pieces = [];
  }

  #merge(changed: Cell[]): void {
    const leaves = this.knownLeavesIn(this);
    this.pieces = [...new Set(leaves.flatMap((leaf) => leaf.pieces))];
    this.#children = undefined;
    changed.push(...leaves);
  }
}
