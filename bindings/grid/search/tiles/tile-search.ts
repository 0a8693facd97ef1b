// A* back from some seeds, a tile at a time. The open list holds the tiles in which a total has been lowered. The kernel
// settles one, and what that lowers on its sides queues the tiles that share them. A tile may so be settled several
// times, but the totals end as Dijkstra's search gives them, to the bit and in whatever order the work is done, because
// rounded addition never turns a lesser sum into a greater one.
import type { Kernel } from "../../kernel/kernel";
import { indexInTile, type Stretch, type TileInput, type TileRun, tileCounts, tileOf } from "../../kernel/tile-run";
import { unreachedTotals } from "../../kernel/totals-store";
import type { Layer } from "../../map/layer";

/** Does work on a tile, in the map as the search found it. */
type InTile = (column: number, row: number, work: (layer: Layer) => Float64Array) => Float64Array;

/** A kernel's run, and the totals that have been read from it. */
export class TileSearch {
  readonly run: TileRun;
  readonly #inTile: InTile;
  /** By row and then by column, so that a search holds only what is read. */
  readonly #read: (Float64Array | undefined)[][];
  readonly #columns: number;

  constructor(kernel: Kernel, input: TileInput, inTile: InTile) {
    const { columns, rows } = tileCounts(input.size);
    this.run = kernel.tiles(input);
    this.#inTile = inTile;
    this.#read = new Array(rows);
    this.#columns = columns;
  }

  /** The least found so far for a position on the map. A wall has NaN or Infinity. */
  totalAt(x: number, y: number): number {
    return this.totalsRound(x, y)[indexInTile(x, y)];
  }

  /** Those of the tile that a position belongs to, until the next stretch. */
  totalsRound(x: number, y: number): Float64Array {
    const column = tileOf(x);
    const row = tileOf(y);
    return this.#read[row]?.[column] ?? this.#firstRead(column, row);
  }

  /** As the run's `advance`. */
  advance(layer: Layer, stretch: Stretch, total: number): number {
    return this.run.advance(layer, stretch, total, (column, row) => {
      const totals = this.#read[row];
      if (totals !== undefined) totals[column] = undefined;
    });
  }

  #firstRead(column: number, row: number): Float64Array {
    const { run } = this;
    const totals = run.hasReached(column, row)
      ? this.#inTile(column, row, (layer) => run.totalsIn(layer, column, row))
      : unreachedTotals();
    this.#read[row] ??= new Array(this.#columns);
    this.#read[row][column] = totals;
    return totals;
  }
}
