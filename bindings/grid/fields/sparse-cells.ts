const PAGE_SHIFT = 4;
const LAST = (1 << PAGE_SHIFT) - 1;

/** A whole number for each cell, 0 at first. It takes room only round the cells that are set. */
export class SparseCells {
  /** By row and column of pages. */
  readonly #pages: (Int32Array | undefined)[][] = [];

  /** 0 off the map too. */
  get(x: number, y: number): number {
    return this.#pages[y >> PAGE_SHIFT]?.[x >> PAGE_SHIFT]?.[((y & LAST) << PAGE_SHIFT) | (x & LAST)] ?? 0;
  }

  set(x: number, y: number, value: number): void {
    const row = this.#pages[y >> PAGE_SHIFT] ?? [];
    const page = row[x >> PAGE_SHIFT] ?? new Int32Array(1 << (2 * PAGE_SHIFT));
    this.#pages[y >> PAGE_SHIFT] = row;
    row[x >> PAGE_SHIFT] = page;
    page[((y & LAST) << PAGE_SHIFT) | (x & LAST)] = value;
  }
}
