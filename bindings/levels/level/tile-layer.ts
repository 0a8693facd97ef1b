import type { Point, Rect } from "../../index";
import type { Size, Tiling } from "../cells/tiling";
import type { LayerHeading, ObjectLayer, TileVariant } from "./layers";
import type { Tile } from "./types";

export type Layer = TileLayer | ObjectLayer;

export interface Placement {
  /** Where its tiles are drawn. */
  tiling: Tiling;
  /** In pixels, how far that is from where they were painted. */
  offset: Point;
  /** In pixels, how far the cells that they were painted on lie from the level's. Only LDtk has that. */
  shift: Point;
}

/**
 * Makes the variant for one of the file's own codes, which was first met on that cell; none if it is empty. A layer does
 * not keep it, since that would keep the parsed file.
 */
type VariantOf = (code: number, x: number, y: number) => TileVariant | undefined;

/** Codes below this are looked up in an array, which is several times as fast as a `Map`. */
const LISTED_CODES = 4096;
const UNKNOWN = -1;

/** Replaces codes by their listed numbers, and gives the index of the first that has none. */
function renumber(codes: Int32Array, from: number, listed: Int32Array): number {
  for (let cell = from; cell < codes.length; cell++) {
    const code = codes[cell];
    if (code < 0 || code >= listed.length || listed[code] === UNKNOWN) return cell;
    codes[cell] = listed[code];
  }
  return codes.length;
}

/** The tiles of a layer, in pages that are made on demand, so that the gaps of an infinite map take no memory. */
export class TileLayer {
  readonly variants: TileVariant[] = [];
  /** For each cell, its lowest variant's number, which is one more than its index; 0 if it is empty. */
  readonly #pages = new Map<number, Int32Array>();
  /** By cell, the numbers of the variants above the lowest. Only LDtk stacks tiles within a layer. */
  readonly #stacks = new Map<number, number[]>();
  readonly #numbers = new Map<number, number>();
  /** By code, or UNKNOWN. */
  readonly #listedNumbers: Int32Array;
  readonly #pageSize: Size;
  readonly #pagesAcross: number;

  constructor(
    readonly heading: LayerHeading,
    readonly placement: Placement,
    pageSize?: Size,
  ) {
    const { columns, rows } = placement.tiling;
    this.#pageSize = { width: pageSize?.width ?? columns, height: pageSize?.height ?? rows };
    this.#pagesAcross = Math.ceil(columns / this.#pageSize.width);
    this.#listedNumbers = new Int32Array(Math.min(LISTED_CODES, columns * rows)).fill(UNKNOWN);
  }

  /** Lays one tile, on top of any that the cell has. */
  paint(x: number, y: number, code: number, variantOf: VariantOf): void {
    this.#add(x, y, this.#numberOf(code, x, y, variantOf));
  }

  /** Lays the tiles of an area, row after row. It takes `codes` over, and keeps them as a page if they make one. */
  paintArea(area: Rect, codes: Int32Array, variantOf: VariantOf): void {
    const { x, y, width, height } = area;
    const listed = this.#listedNumbers;
    for (let cell = renumber(codes, 0, listed); cell < codes.length; cell = renumber(codes, cell + 1, listed)) {
      codes[cell] = this.#numberOf(codes[cell], x + (cell % width), y + Math.floor(cell / width), variantOf);
    }
    if (!codes.some((number) => number !== 0)) return;
    const isPage = width === this.#pageSize.width && height === this.#pageSize.height && this.#slotOf(x, y) === 0;
    if (isPage && !this.#pages.has(this.#pageKey(x, y))) this.#pages.set(this.#pageKey(x, y), codes);
    else
      for (const [cell, number] of codes.entries()) this.#add(x + (cell % width), y + Math.floor(cell / width), number);
  }

  /** Appends a copy of each tile on a cell of this layer, bottom first. */
  collect(x: number, y: number, tiles: Tile[]): void {
    const { columns, rows } = this.placement.tiling;
    if (x < 0 || y < 0 || x >= columns || y >= rows) return;
    const lowest = this.#pages.get(this.#pageKey(x, y))?.[this.#slotOf(x, y)];
    if (!lowest) return;
    tiles.push({ ...this.variants[lowest - 1].tile });
    if (this.#stacks.size === 0) return;
    for (const number of this.#stacks.get(y * columns + x) ?? []) tiles.push({ ...this.variants[number - 1].tile });
  }

  /** Visits each tile for whose variant `chosen` has a value, and each cell's from the bottom up. */
  forEach<T>(chosen: readonly (T | undefined)[], visit: (x: number, y: number, value: T) => void): void {
    const { width, height } = this.#pageSize;
    const byNumber = [undefined, ...chosen];
    for (const [key, page] of this.#pages) {
      const left = (key % this.#pagesAcross) * width;
      const top = Math.floor(key / this.#pagesAcross) * height;
      for (let y = 0, slot = 0; y < height; y++) {
        for (let x = 0; x < width; x++, slot++) {
          const value = byNumber[page[slot]];
          if (value !== undefined) visit(left + x, top + y, value);
        }
      }
    }
    const { columns } = this.placement.tiling;
    for (const [cell, stack] of this.#stacks) {
      for (const number of stack) {
        const value = byNumber[number];
        if (value !== undefined) visit(cell % columns, Math.floor(cell / columns), value);
      }
    }
  }

  #numberOf(code: number, x: number, y: number, variantOf: VariantOf): number {
    let number = this.#numbers.get(code);
    if (number === undefined) {
      const variant = variantOf(code, x, y);
      number = variant ? this.variants.push(variant) : 0;
      this.#numbers.set(code, number);
      if (code >= 0 && code < this.#listedNumbers.length) this.#listedNumbers[code] = number;
    }
    return number;
  }

  #add(x: number, y: number, number: number): void {
    if (number === 0) return;
    const key = this.#pageKey(x, y);
    const page = this.#pages.get(key) ?? new Int32Array(this.#pageSize.width * this.#pageSize.height);
    this.#pages.set(key, page);
    if (page[this.#slotOf(x, y)] === 0) {
      page[this.#slotOf(x, y)] = number;
      return;
    }
    const cell = y * this.placement.tiling.columns + x;
    const stack = this.#stacks.get(cell);
    if (stack) stack.push(number);
    else this.#stacks.set(cell, [number]);
  }

  #pageKey(x: number, y: number): number {
    return Math.floor(y / this.#pageSize.height) * this.#pagesAcross + Math.floor(x / this.#pageSize.width);
  }

  #slotOf(x: number, y: number): number {
    return (y % this.#pageSize.height) * this.#pageSize.width + (x % this.#pageSize.width);
  }
}
