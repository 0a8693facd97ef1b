import { ANY_MOVE, ROW_SHIFT } from "../../../assembly/grid/constants";
import { lengthened } from "../../common/arrays";
import type { Box } from "../../generated/grid";
import { boxAt, widened } from "../map/boxes";
import { ROWS_AT } from "../map/lattice";
import type { Layer } from "../map/layer";
import type { FieldMap } from "./field-map";

const PAGE_SHIFT = 2;
const PAGE_SIDE = 1 << PAGE_SHIFT;
const PAGE_PLACES = PAGE_SIDE * PAGE_SIDE;
const FIRST_PLACES = 16 * PAGE_PLACES;
/** Below this many places, making an array takes longer than filling it, so the arrays grow fourfold. */
const FEW_PLACES = 4096;
const LAST = PAGE_SIDE - 1;

/** In `moves`, above the directions in which a step may leave: the unit fits here. */
export const FITS = 1 << 8;

/**
 * What a field keeps for each position that is read, in pages of 4 × 4 that are filled on first touch. The arrays are
 * by place, and `placeOf` may replace them.
 */
export class Pages {
  moves = new Uint16Array(FIRST_PLACES);
  /** What steps.ts has worked out; 0 until then. */
  steps = new Uint16Array(FIRST_PLACES);
  #costs: Float64Array | undefined;
  readonly #map: FieldMap;
  /** By row and column of pages: the first place, which is never 0, if there is a page yet. */
  readonly #firstPlaces: (number[] | undefined)[];
  #used = PAGE_PLACES;

  constructor(map: FieldMap) {
    this.#map = map;
    this.#costs = map.hasCosts ? new Float64Array(this.moves.length) : undefined;
    this.#firstPlaces = new Array((map.lattice.height >> PAGE_SHIFT) + 1);
  }

  /** Of a position on the map. */
  placeOf(x: number, y: number): number {
    const first = this.#firstPlaces[y >> PAGE_SHIFT]?.[x >> PAGE_SHIFT] || this.#add(x & ~LAST, y & ~LAST);
    return first + ((y & LAST) << PAGE_SHIFT) + (x & LAST);
  }

  movesAt(x: number, y: number): number {
    const place = this.placeOf(x, y);
    return this.moves[place];
  }

  /** What the unit pays to enter a position, for each unit of a step's cost. */
  groundAt(x: number, y: number): number {
    if (this.#costs === undefined) return 1;
    const place = this.placeOf(x, y);
    return this.#costs[place];
  }

  #add(left: number, top: number): number {
    const map = this.#map;
    const { lattice } = map;
    const first = this.#used;
    if (first === this.moves.length) {
      const length = (first <= FEW_PLACES ? 4 : 2) * first;
      this.moves = lengthened(this.moves, length);
      this.steps = lengthened(this.steps, length);
      this.#costs &&= lengthened(this.#costs, length);
    }
    const box = widened(lattice, boxAt(left, top), 0, LAST);
    map.view.readIn(widened(lattice, box, 1, 1), (layer) =>
      map.withBlocked(layer, box, () => this.#copy(layer, box, first)),
    );
    this.#used += PAGE_PLACES;
    const row = this.#firstPlaces[top >> PAGE_SHIFT] ?? new Array<number>((lattice.width >> PAGE_SHIFT) + 1);
    this.#firstPlaces[top >> PAGE_SHIFT] = row;
    row[left >> PAGE_SHIFT] = first;
    return first;
  }

  /** This is `Layer.exits` and `Layer.costOf` for a row at a time. */
  #copy(layer: Layer, { left, top, right, bottom }: Box, firstPlace: number): void {
    const { moves } = this;
    const costs = this.#costs;
    const { stride, moveTable } = layer.lattice;
    const { view, f64 } = layer.memory;
    let cell = layer.lattice.cellAt(left, top);
    const shift = (cell - 1) & 7;
    let above = view.getUint16(ROWS_AT + ((cell - stride - 1) >> 3), true) >> shift;
    let level = view.getUint16(ROWS_AT + ((cell - 1) >> 3), true) >> shift;
    for (let y = top, place = firstPlace; y <= bottom; y++, cell += stride, place += PAGE_SIDE) {
      const below = view.getUint16(ROWS_AT + ((cell + stride - 1) >> 3), true) >> shift;
      for (let at = 0; at <= right - left; at++) {
        const around = ((above >> at) & 7) | (((level >> at) & 7) << 3) | (((below >> at) & 7) << 6);
        const exits = layer.flagged > 0 ? layer.exits(cell + at) : moveTable[(ANY_MOVE << ROW_SHIFT) | around];
        moves[place + at] = exits | (FITS * ((around >> 4) & 1));
        if (costs) costs[place + at] = f64[(layer.costsAt >> 3) + cell + at];
      }
      above = level;
      level = below;
    }
  }
}
