import { mortonCode } from "../cells/points";
import { stepsAcross } from "./lattice";
import { hasLineOfSight } from "./line-of-sight";
import type { HexMap } from "./map";
import { View } from "./view";

/** A hexagonal box is the least and the most of q, of r and of q + r. */
const BOX = 6;
/** No two cells are this many steps apart. */
const FAR = 1 << 20;

/**
 * The cells at which a unit has arrived. The goals are the leaves of a tree of boxes, so that the nearest is found
 * without a look at each: box 1 holds them all, and box n holds 2n and 2n + 1.
 */
export class Goals {
  readonly cells: readonly number[];
  /** In steps. */
  readonly range: number;
  readonly #plainView: View | undefined;
  readonly #leaves: number;
  readonly #boxes: number[];
  readonly #firstQ: number;
  readonly #firstR: number;
  readonly #map: HexMap;

  /** There is at least one of the points, which are packed. */
  constructor(map: HexMap, points: readonly number[], range: number, needsSight: boolean) {
    const { lattice } = map;
    const cells = points
      .slice()
      .sort((a, b) => mortonCode(a) - mortonCode(b))
      .map((point) => lattice.cellOf(point));
    const leaves = 1 << (32 - Math.clz32(cells.length - 1));
    const boxes = new Array<number>(2 * leaves * BOX).fill(0);
    for (let leaf = 0; leaf < leaves; leaf++) {
      const cell = cells[Math.floor((leaf * cells.length) / leaves)];
      const r = lattice.rOf(cell);
      const q = lattice.qOf(cell, r);
      const at = BOX * (leaves + leaf);
      boxes[at] = boxes[at + 1] = q;
      boxes[at + 2] = boxes[at + 3] = r;
      boxes[at + 4] = boxes[at + 5] = q + r;
    }
    for (let at = BOX * (leaves - 1); at > 0; at -= BOX) {
      for (let side = 0; side < BOX; side++) {
        boxes[at + side] = (side & 1 ? Math.max : Math.min)(boxes[2 * at + side], boxes[2 * at + BOX + side]);
      }
    }
    this.cells = cells;
    this.range = Math.max(Math.floor(range), 0) | 0;
    this.#plainView = needsSight ? new View(map) : undefined;
    this.#leaves = leaves;
    this.#boxes = boxes;
    this.#firstQ = boxes[BOX * leaves];
    this.#firstR = boxes[BOX * leaves + 2];
    this.#map = map;
  }

  /** To the nearest goal itself, whatever the range. */
  stepsFrom(q: number, r: number): number {
    return this.#leaves === 1 ? stepsAcross(q - this.#firstQ, r - this.#firstR) : this.#nearest(1, q, r, FAR);
  }

  /** To the nearest cell that is within range. */
  stepsLeft(q: number, r: number): number {
    return Math.max(this.stepsFrom(q, r) - this.range, 0);
  }

  /** For a cell that is within range: whether it has any sight that it needs. */
  isSeenFrom(q: number, r: number, box = 1): boolean {
    if (!this.#plainView) return true;
    if (this.#gap(box, q, r) > this.range) return false;
    if (box < this.#leaves) return this.isSeenFrom(q, r, 2 * box) || this.isSeenFrom(q, r, 2 * box + 1);
    const { lattice } = this.#map;
    const goal = lattice.cellAtAxial(this.#boxes[BOX * box], this.#boxes[BOX * box + 2]);
    return hasLineOfSight(this.#plainView, lattice.cellAtAxial(q, r), goal);
  }

  /** Visits each cell of arrival once, walls too. */
  forEachArrival(visit: (cell: number) => void): void {
    const { lattice } = this.#map;
    const visitIfArrived = (cell: number): void => {
      const r = lattice.rOf(cell);
      const q = lattice.qOf(cell, r);
      if (this.stepsFrom(q, r) <= this.range && this.isSeenFrom(q, r)) visit(cell);
    };
    if (this.mostArrivals > lattice.cells) {
      lattice.forEachWithin(0, 0, Infinity, visitIfArrived);
      return;
    }
    const near = new Set<number>();
    for (const goal of this.cells) {
      const r = lattice.rOf(goal);
      lattice.forEachWithin(lattice.qOf(goal, r), r, this.range, (cell) => near.add(cell));
    }
    near.forEach(visitIfArrived);
  }

  get mostArrivals(): number {
    return this.cells.length * (3 * this.range * (this.range + 1) + 1);
  }

  #nearest(box: number, q: number, r: number, best: number): number {
    if (box >= this.#leaves) return this.#gap(box, q, r);
    const left = this.#gap(2 * box, q, r);
    const right = this.#gap(2 * box + 1, q, r);
    const nearer = 2 * box + +(right < left);
    const found = Math.min(left, right) < best ? Math.min(best, this.#nearest(nearer, q, r, best)) : best;
    return Math.max(left, right) < found ? Math.min(found, this.#nearest(nearer ^ 1, q, r, found)) : found;
  }

  #gap(box: number, q: number, r: number): number {
    const boxes = this.#boxes;
    const at = BOX * box;
    const s = q + r;
    return Math.max(
      0,
      boxes[at] - q,
      q - boxes[at + 1],
      boxes[at + 2] - r,
      r - boxes[at + 3],
      boxes[at + 4] - s,
      s - boxes[at + 5],
    );
  }
}
