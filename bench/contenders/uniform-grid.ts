import { peer } from "../harness/types";
import type { BoxFrames } from "../scenes/boxes";
import { listTrial, PairList } from "./pair-list";

/**
 * The broad phase that a careful programmer writes for boxes of like size, spread evenly. No box is larger than a
 * cell, so each is filed once, by its corner, with a counting sort, and can meet only those in the cells around it.
 */
class UniformGrid {
  readonly #cellOf: Int32Array;
  readonly #ids: Int32Array;
  readonly #sorted: Float64Array;
  readonly #list: PairList;
  #starts = new Int32Array(0);

  constructor(count: number, list: PairList) {
    this.#cellOf = new Int32Array(count);
    this.#ids = new Int32Array(count);
    this.#sorted = new Float64Array(4 * count);
    this.#list = list;
  }

  findPairs(boxes: Float64Array): void {
    const { columns, cells } = this.#assignCells(boxes);
    this.#sort(boxes, cells);
    const starts = this.#starts;
    for (let cell = 1; cell < cells - columns - 1; cell++) {
      for (let slot = starts[cell]; slot < starts[cell + 1]; slot++) {
        // The rest of this cell with the next one, then the three below: each is one run of slots.
        this.#testRun(slot, slot + 1, starts[cell + 2]);
        this.#testRun(slot, starts[cell + columns - 1], starts[cell + columns + 2]);
      }
    }
  }

  #assignCells(boxes: Float64Array): { columns: number; cells: number } {
    const cellOf = this.#cellOf;
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    let longest = 0;
    for (let at = 0; at < boxes.length; at += 4) {
      const x = boxes[at];
      const y = boxes[at + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
      if (boxes[at + 2] - x > longest) longest = boxes[at + 2] - x;
      if (boxes[at + 3] - y > longest) longest = boxes[at + 3] - y;
    }
    const scale = 1 / Math.max(longest * 1.000001, Math.sqrt(((right - left) * (bottom - top)) / cellOf.length));
    // Empty cells at both sides and below remove the bounds checks.
    const columns = (((right - left) * scale) | 0) + 3;
    const rows = (((bottom - top) * scale) | 0) + 2;
    for (let id = 0; id < cellOf.length; id++) {
      cellOf[id] = (((boxes[4 * id + 1] - top) * scale) | 0) * columns + (((boxes[4 * id] - left) * scale) | 0) + 1;
    }
    return { columns, cells: columns * rows };
  }

  #sort(boxes: Float64Array, cells: number): void {
    if (this.#starts.length <= cells) this.#starts = new Int32Array(2 * cells);
    const starts = this.#starts.fill(0, 0, cells + 1);
    const cellOf = this.#cellOf;
    const sorted = this.#sorted;
    for (let id = 0; id < cellOf.length; id++) starts[cellOf[id]]++;
    for (let cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
    for (let id = 0; id < cellOf.length; id++) {
      const slot = --starts[cellOf[id]];
      this.#ids[slot] = id;
      sorted[4 * slot] = boxes[4 * id];
      sorted[4 * slot + 1] = boxes[4 * id + 1];
      sorted[4 * slot + 2] = boxes[4 * id + 2];
      sorted[4 * slot + 3] = boxes[4 * id + 3];
    }
  }

  #testRun(slot: number, from: number, to: number): void {
    const sorted = this.#sorted;
    const a = 4 * slot;
    for (let other = from; other < to; other++) {
      const b = 4 * other;
      // With & there is one branch to predict, not four.
      const overlapsInX = +(sorted[a] <= sorted[b + 2]) & +(sorted[b] <= sorted[a + 2]);
      const overlapsInY = +(sorted[a + 1] <= sorted[b + 3]) & +(sorted[b + 1] <= sorted[a + 3]);
      if (overlapsInX & overlapsInY) this.#list.add(this.#ids[slot], this.#ids[other]);
    }
  }
}

export const uniformGrid = peer<BoxFrames>("typed-array uniform grid", async (input) => {
  const list = new PairList(input);
  const grid = new UniformGrid(input.frames[0].boxes.length / 4, list);
  return listTrial(input, list, (frame) => grid.findPairs(input.frames[frame].boxes));
});
