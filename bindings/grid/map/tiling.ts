import type { Box } from "../../generated/grid";
import { boxAt, widened } from "./boxes";
import type { Size } from "./points";

export const TILE_SHIFT = 4;
export const TILE_SIDE = 1 << TILE_SHIFT;

/** A map cut into squares of 16 × 16 cells, which are numbered row after row. */
export class Tiling {
  readonly count: number;
  readonly #size: Size;
  readonly #across: number;

  constructor(size: Size) {
    this.#size = size;
    this.#across = Math.ceil(size.width / TILE_SIDE);
    this.count = this.#across * Math.ceil(size.height / TILE_SIDE);
  }

  tileAt(x: number, y: number): number {
    return (y >> TILE_SHIFT) * this.#across + (x >> TILE_SHIFT);
  }

  /** Its cells, cut to the map. */
  boxOf(tile: number): Box {
    const corner = boxAt((tile % this.#across) << TILE_SHIFT, (tile / this.#across) << TILE_SHIFT);
    return widened(this.#size, corner, 0, TILE_SIDE - 1);
  }

  /** Calls back with each tile that holds a cell of the box. */
  forEachIn({ left, top, right, bottom }: Box, visit: (tile: number) => void): void {
    for (let row = top >> TILE_SHIFT; row <= bottom >> TILE_SHIFT; row++) {
      for (let column = left >> TILE_SHIFT; column <= right >> TILE_SHIFT; column++) visit(row * this.#across + column);
    }
  }
}
