import type { Box } from "../../generated/grid";
import { boxAt, widened } from "./boxes";
import type { Size } from "./points";

export const TILING_SHIFT = 4;
export const TILING_SIDE = 1 << TILING_SHIFT;

/** A map cut into squares of 16 × 16 cells, which are numbered row after row. */
export class Tiling {
  readonly count: number;
  readonly #size: Size;
  readonly #across: number;

  constructor(size: Size) {
    this.#size = size;
    this.#across = Math.ceil(size.width / TILING_SIDE);
    this.count = this.#across * Math.ceil(size.height / TILING_SIDE);
  }

  tileAt(x: number, y: number): number {
    return (y >> TILING_SHIFT) * this.#across + (x >> TILING_SHIFT);
  }

  /** Its cells, cut to the map. */
  boxOf(tile: number): Box {
    const corner = boxAt((tile % this.#across) << TILING_SHIFT, (tile / this.#across) << TILING_SHIFT);
    return widened(this.#size, corner, 0, TILING_SIDE - 1);
  }

  /** Calls back with each tile that holds a cell of the box. */
  forEachIn({ left, top, right, bottom }: Box, visit: (tile: number) => void): void {
    for (let row = top >> TILING_SHIFT; row <= bottom >> TILING_SHIFT; row++) {
      for (let column = left >> TILING_SHIFT; column <= right >> TILING_SHIFT; column++)
        visit(row * this.#across + column);
    }
  }
}
