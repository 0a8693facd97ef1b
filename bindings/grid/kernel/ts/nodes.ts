// The twin of assembly/grid/nodes.ts. A node is a cost, a mark and a parent, in 16 bytes.
import { CLOSED, LAST_STAMP, STAMP_STEP } from "../../../../assembly/grid/constants";
import { SEARCH_NODE_BYTES } from "../../../generated/grid";

const PAGE_CELLS = 32;

/**
 * What a search knows of each cell. Slot s has its cost at `costs[2s]`, and its mark and parent from `words[4s + 2]`.
 */
export class Nodes {
  costs = new Float64Array(0);
  words = new Int32Array(0);
  stamp = 0;
  /** Where each page of cells has its slots, or 0 if it has none yet. Without this table, a slot is a cell. */
  #pages: Int32Array | undefined;
  #slotsUsed = PAGE_CELLS;

  /** Forgets the last search. A sparse store takes memory only for the parts of the map that a search touches. */
  reset(cells: number, sparse: boolean): void {
    if (sparse) this.#pages ??= new Int32Array(Math.ceil(cells / PAGE_CELLS));
    else if (this.costs.length < 2 * cells) this.#allocate(cells);
    if (this.stamp === LAST_STAMP) {
      this.words.fill(0);
      this.stamp = 0;
    }
    this.stamp += STAMP_STEP;
  }

  /** It may replace `costs` and `words`. */
  slotOf(cell: number): number {
    const pages = this.#pages;
    return pages === undefined ? cell : (pages[cell >> 5] || this.#addPage(pages, cell >> 5)) + (cell & 31);
  }

  isClosed(cell: number): boolean {
    const slot = this.slotOf(cell);
    return (this.words[4 * slot + 2] & CLOSED) !== 0;
  }

  record(slot: number, cost: number, direction: number, parent: number): void {
    this.costs[2 * slot] = cost;
    this.words[4 * slot + 2] = this.stamp | direction;
    this.words[4 * slot + 3] = parent;
  }

  #addPage(pages: Int32Array, page: number): number {
    pages[page] = this.#slotsUsed;
    this.#slotsUsed += PAGE_CELLS;
    if (this.costs.length < 2 * this.#slotsUsed) {
      const { words } = this;
      this.#allocate(Math.min(2 * this.#slotsUsed, (pages.length + 1) * PAGE_CELLS));
      this.words.set(words);
    }
    return pages[page];
  }

  #allocate(slots: number): void {
    const buffer = new ArrayBuffer(slots * SEARCH_NODE_BYTES);
    this.costs = new Float64Array(buffer);
    this.words = new Int32Array(buffer);
  }
}
