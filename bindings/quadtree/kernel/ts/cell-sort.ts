// Sorts items into a uniform grid, with the same result as assembly/quadtree/cell-sort.ts, which explains the method.
import { TO_INTEGER } from "../../../../assembly/common/numbers";
import {
  CELL_TALLNESS,
  ITEMS_PER_GRID_CELL,
  LAST_STEP,
  MAX_CELL_MATES,
  MIN_EXTENT,
  STEP_BITS,
} from "../../../../assembly/quadtree/constants";
import type { IdList } from "../kernel";

/** The column or row of a step, of `count` in all. */
export function lineOf(step: number, count: number): number {
  return Math.imul(step, count) >>> STEP_BITS;
}

/** One axis of the bounds of all the items, at half scale. */
class Axis {
  origin = Number.NaN;
  size = Number.NaN;
  stepsPerLength = Number.NaN;
  /** No rounded box is more steps long. */
  span = 0;

  get mostLines(): number {
    return (LAST_STEP + 1) / this.span;
  }

  fit(low: number, high: number, longest: number): void {
    this.origin = low;
    this.size = Math.max(high - low, MIN_EXTENT);
    this.stepsPerLength = LAST_STEP / this.size;
    this.span = (longest * this.stepsPerLength + 2) | 0;
  }

  stepOf(coordinate: number): number {
    return ((coordinate * 0.5 - this.origin) * this.stepsPerLength + TO_INTEGER - TO_INTEGER) | 0;
  }
}

export class CellSort {
  columns = 0;
  rows = 0;
  readonly x = new Axis();
  readonly y = new Axis();
  /** The ids as they came, which are not needed after the sort. */
  ids = new Int32Array(0);
  /** By slot: the id, and minX, minY, maxX and maxY in steps. Cell c has the slots from starts[c] up to starts[c + 1]. */
  sortedIds = new Int32Array(0);
  sortedBoxes = new Uint16Array(0);
  starts = new Int32Array(0);
  #unsorted = new Uint16Array(0);

  /** False if the cells would be too crowded. */
  sort(bounds: Float64Array, list: IdList): boolean {
    const count = list.size;
    if (this.ids.length < count) this.#reserve(count + (count >> 2));
    list.writeTo(this.ids, 0);
    this.#fitGrid(bounds, count);
    const { starts } = this;
    const cellCount = this.columns * this.rows;
    if (cellCount * MAX_CELL_MATES < count) return false;
    starts.fill(0, 0, cellCount + 2);
    if (!this.#roundAndCount(bounds, count)) return false;
    for (let cell = 1; cell <= cellCount; cell++) starts[cell] += starts[cell - 1];
    this.#scatter(count);
    return true;
  }

  #reserve(count: number): void {
    this.sortedIds = new Int32Array(count);
    this.sortedBoxes = new Uint16Array(4 * count);
    this.#unsorted = new Uint16Array(4 * count);
    this.starts = new Int32Array(Math.ceil(count / ITEMS_PER_GRID_CELL) + 2);
    this.ids = new Int32Array(count);
  }

  #fitGrid(bounds: Float64Array, count: number): void {
    const { ids, x, y } = this;
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    let widest = 0;
    let tallest = 0;
    for (let i = 0; i < count; i++) {
      const at = 4 * ids[i];
      const minX = bounds[at] * 0.5;
      const minY = bounds[at + 1] * 0.5;
      const maxX = bounds[at + 2] * 0.5;
      const maxY = bounds[at + 3] * 0.5;
      if (minX < left) left = minX;
      if (minY < top) top = minY;
      if (maxX > right) right = maxX;
      if (maxY > bottom) bottom = maxY;
      if (maxX - minX > widest) widest = maxX - minX;
      if (maxY - minY > tallest) tallest = maxY - minY;
    }
    x.fit(left, right, widest);
    y.fit(top, bottom, tallest);
    const cells = Math.floor(count / ITEMS_PER_GRID_CELL);
    const evenRows = Math.sqrt((cells / CELL_TALLNESS) * (y.size / x.size));
    this.rows = Math.max(Math.min(evenRows, cells, y.mostLines), 1) | 0;
    this.columns = Math.max(Math.min(cells / this.rows, x.mostLines), 1) | 0;
  }

  #roundAndCount(bounds: Float64Array, count: number): boolean {
    const { ids, starts, x, y } = this;
    const unsorted = this.#unsorted;
    // Of the cells' counts.
    let squares = 0;
    for (let i = 0; i < count; i++) {
      const at = 4 * ids[i];
      unsorted[4 * i] = x.stepOf(bounds[at]);
      unsorted[4 * i + 1] = y.stepOf(bounds[at + 1]);
      unsorted[4 * i + 2] = x.stepOf(bounds[at + 2]);
      unsorted[4 * i + 3] = y.stepOf(bounds[at + 3]);
      squares += 2 * starts[this.#cellOf(i) + 2]++ + 1;
      if (squares > MAX_CELL_MATES * count) return false;
    }
    return true;
  }

  #scatter(count: number): void {
    const { ids, starts, sortedIds, sortedBoxes } = this;
    const unsorted = this.#unsorted;
    for (let i = 0; i < count; i++) {
      const slot = starts[this.#cellOf(i) + 1]++;
      sortedIds[slot] = ids[i];
      sortedBoxes[4 * slot] = unsorted[4 * i];
      sortedBoxes[4 * slot + 1] = unsorted[4 * i + 1];
      sortedBoxes[4 * slot + 2] = unsorted[4 * i + 2];
      sortedBoxes[4 * slot + 3] = unsorted[4 * i + 3];
    }
  }

  #cellOf(index: number): number {
    const row = lineOf(this.#unsorted[4 * index + 1], this.rows);
    return row * this.columns + lineOf(this.#unsorted[4 * index], this.columns);
  }
}
