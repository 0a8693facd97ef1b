// What the readers of both editors hand to a level.
import type { Point, Shape } from "../../index";
import type { LevelObject, Tile } from "./types";

/** Cells of one size, laid out in pixels. `x` and `y` are the corner of cell 0, 0. */
export interface Lattice extends Point {
  columns: number;
  rows: number;
  cellWidth: number;
  cellHeight: number;
}

/** One tile of a tileset with one set of flips, which any number of a layer's cells may hold. */
export interface TileVariant {
  tile: Tile;
  /** Its collision shapes, relative to the corner of its cell. Absent if it fills the cell. */
  shapes?: () => Shape[];
}

export interface ObjectLayer {
  name: string;
  /** The names of the groups that it is in. */
  groups: readonly string[];
  objects: LevelObject[];
}

export type Layer = TileLayer | ObjectLayer;

const PAGE_SHIFT = 4;
const PAGE_SIDE = 1 << PAGE_SHIFT;
const PAGE_MASK = PAGE_SIDE - 1;

/** The tiles of a layer, in square pages made on demand, so that memory follows what is painted. */
export class TileLayer {
  readonly variants: TileVariant[] = [];
  /** For each cell, one more than the index of its lowest variant; 0 if it is empty. */
  readonly #pages = new Map<number, Uint32Array>();
  /** By cell, the variants above the lowest. Only LDtk stacks tiles within a layer. */
  readonly #stacks = new Map<number, number[]>();
  readonly #pagesAcross: number;

  /**
   * @param lattice Where its tiles are drawn.
   * @param shift How far its cells lie from the level's, in pixels. An offset that only moves the drawing is left out.
   */
  constructor(
    readonly name: string,
    readonly groups: readonly string[],
    readonly lattice: Lattice,
    readonly shift: Point = { x: 0, y: 0 },
  ) {
    this.#pagesAcross = Math.ceil(lattice.columns / PAGE_SIDE);
  }

  /** A function that lays tiles by the file's own codes. `variantOf` is asked once for each different code. */
  painter(
    variantOf: (code: number, x: number, y: number) => TileVariant,
  ): (x: number, y: number, code: number) => void {
    const indices = new Map<number, number>();
    return (x, y, code) => {
      let index = indices.get(code);
      if (index === undefined) {
        index = this.variants.push(variantOf(code, x, y)) - 1;
        indices.set(code, index);
      }
      this.#add(x, y, index);
    };
  }

  /** Appends a copy of each tile on a cell of this layer, bottom first. */
  collect(x: number, y: number, tiles: Tile[]): void {
    if (x < 0 || y < 0 || x >= this.lattice.columns || y >= this.lattice.rows) return;
    const lowest = this.#pages.get(this.#pageKey(x, y))?.[slotOf(x, y)];
    if (!lowest) return;
    tiles.push({ ...this.variants[lowest - 1].tile });
    if (this.#stacks.size === 0) return;
    for (const index of this.#stacks.get(y * this.lattice.columns + x) ?? []) {
      tiles.push({ ...this.variants[index].tile });
    }
  }

  /** Visits each tile whose variant is marked in `chosen`. */
  forEach(chosen: readonly boolean[], visit: (x: number, y: number, variant: TileVariant) => void): void {
    const { variants } = this;
    for (const [key, page] of this.#pages) {
      const left = (key % this.#pagesAcross) * PAGE_SIDE;
      const top = Math.floor(key / this.#pagesAcross) * PAGE_SIDE;
      for (let slot = 0; slot < page.length; slot++) {
        const index = page[slot] - 1;
        if (index >= 0 && chosen[index]) visit(left + (slot & PAGE_MASK), top + (slot >> PAGE_SHIFT), variants[index]);
      }
    }
    const { columns } = this.lattice;
    for (const [cell, stack] of this.#stacks) {
      for (const index of stack) if (chosen[index]) visit(cell % columns, Math.floor(cell / columns), variants[index]);
    }
  }

  #add(x: number, y: number, index: number): void {
    const key = this.#pageKey(x, y);
    let page = this.#pages.get(key);
    if (!page) {
      page = new Uint32Array(PAGE_SIDE * PAGE_SIDE);
      this.#pages.set(key, page);
    }
    if (page[slotOf(x, y)] === 0) {
      page[slotOf(x, y)] = index + 1;
      return;
    }
    const cell = y * this.lattice.columns + x;
    const stack = this.#stacks.get(cell);
    if (stack) stack.push(index);
    else this.#stacks.set(cell, [index]);
  }

  #pageKey(x: number, y: number): number {
    return (y >> PAGE_SHIFT) * this.#pagesAcross + (x >> PAGE_SHIFT);
  }
}

function slotOf(x: number, y: number): number {
  return ((y & PAGE_MASK) << PAGE_SHIFT) | (x & PAGE_MASK);
}
