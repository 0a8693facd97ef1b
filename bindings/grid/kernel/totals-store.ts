import { TILE_CELLS } from "../../../assembly/grid/constants";

/** Tiles get their memory this many at a time, or as many as there are already. */
const MAX_TILES_PER_BUFFER = 32;
/** A borrowed run takes the totals of this many tiles from the one before it. */
const MAX_SPARE_TILES = 2048;
const spareTotals: Float64Array[] = [];
let unreached: Float64Array | undefined;

/** The totals of a tile in which no cell is reached. They are shared, and must not be written. */
export function unreachedTotals(): Float64Array {
  unreached ??= new Float64Array(TILE_CELLS).fill(Infinity);
  return unreached;
}

/** Gives out the arrays for the totals of a run's tiles, with anything in them. */
export class TotalsStore {
  readonly #isBorrowed: boolean;
  #count = 0;
  #buffer: ArrayBuffer | undefined;
  #used = 0;

  constructor(isBorrowed: boolean) {
    this.#isBorrowed = isBorrowed;
  }

  take(): Float64Array {
    const number = this.#count++;
    if (this.#isBorrowed && number < MAX_SPARE_TILES) {
      spareTotals[number] ??= new Float64Array(TILE_CELLS);
      return spareTotals[number];
    }
    if (this.#buffer === undefined || this.#used === this.#buffer.byteLength) {
      this.#buffer = new ArrayBuffer(8 * TILE_CELLS * Math.min(this.#count, MAX_TILES_PER_BUFFER));
      this.#used = 0;
    }
    this.#used += 8 * TILE_CELLS;
    return new Float64Array(this.#buffer, this.#used - 8 * TILE_CELLS, TILE_CELLS);
  }
}
