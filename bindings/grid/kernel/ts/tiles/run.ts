// The twin of assembly/grid/tiles/search.ts.
import {
  EAST,
  EXHAUSTED,
  FEW_VISITS,
  FOUND,
  NORTH,
  PAUSED,
  SOUTH,
  TILE_PITCH,
  TILE_SHIFT,
  TILE_SIDE,
  WEST,
} from "../../../../../assembly/grid/constants";
import { boxAt } from "../../../map/boxes";
import type { Layer } from "../../../map/layer";
import { STEP_X, STEP_Y } from "../../../map/moves";
import { packedX, packedY } from "../../../map/points";
import {
  indexInTile,
  type OnChange,
  type Stretch,
  type Target,
  type TileInput,
  type TileRun,
  tileCounts,
  tileOf,
} from "../../tile-run";
import { TotalsStore } from "../../totals-store";
import { TileQueue } from "./queue";
import { Sweeper } from "./sweep";
import { Tile } from "./tile";

/** By side: the index of its first cell, and what the next adds to that. */
const FIRSTS = [TILE_PITCH, TILE_PITCH << TILE_SHIFT, 0, 0];
const STEPS = [TILE_SIDE, 1, TILE_SIDE, 1];

export class TsTileRun implements TileRun {
  tileCount = 0;
  visits = 0;
  readonly #input: TileInput;
  readonly #store: TotalsStore;
  readonly #sweeper: Sweeper;
  readonly #queue = new TileQueue();
  /** By row and then by column, with one of each to spare, so that a search holds only what it has come to. */
  readonly #tiles: (Tile | undefined)[][];
  readonly #columns: number;
  /** Those of the latest stretch. */
  #aim!: Target;
  #onChange!: OnChange;

  constructor(input: TileInput) {
    const { columns, rows } = tileCounts(input.size);
    this.#input = input;
    this.#tiles = new Array(rows + 1);
    this.#columns = columns;
    this.#store = new TotalsStore(input.isBorrowed);
    this.#sweeper = new Sweeper(input.costs);
  }

  get leastKey(): number {
    return this.#queue.leastKey;
  }

  advance(layer: Layer, stretch: Stretch, total: number, onChange: OnChange): number {
    const { aim, x, y, lead, rounding, mazeVisits, mazeVisitsPerTile } = stretch;
    const { seeds, maxCost } = this.#input;
    const queue = this.#queue;
    const fewestVisits = this.visits + stretch.fewestVisits;
    const isNew = this.#aim === undefined;
    if (aim !== this.#aim) queue.rekey((tile) => tile.least + aim.leastIn(tile, 0));
    this.#aim = aim;
    this.#onChange = onChange;
    for (const [point, start] of isNew ? seeds : []) this.#offer(layer, packedX(point), packedY(point), start);
    for (let least = total; queue.length > 0; ) {
      const key = queue.leastKey;
      const isProven = Math.min(least, maxCost) + lead < key - rounding * Math.abs(key);
      if (isProven && this.visits >= fewestVisits) return FOUND;
      if (this.visits > Math.max(FEW_VISITS + mazeVisitsPerTile * this.tileCount, mazeVisits)) return PAUSED;
      const tile = queue.dequeue();
      this.#settle(layer, tile);
      this.visits++;
      tile.least = Infinity;
      if (tile.column === tileOf(x) && tile.row === tileOf(y)) least = tile.totals[indexInTile(x, y)];
      for (let side = 0; side < 4; side++) this.#shareSide(layer, tile, side);
      if (tile.links.length > 0) this.#followLinksBack(layer, tile);
    }
    return EXHAUSTED;
  }

  hasReached(column: number, row: number): boolean {
    return this.#tiles[row]?.[column] !== undefined;
  }

  totalsIn(layer: Layer, column: number, row: number): Float64Array {
    const tile = this.#tiles[row][column] as Tile;
    if (tile.place > 0) this.#settle(layer, tile);
    return tile.totals;
  }

  #tileAt(layer: Layer, column: number, row: number): Tile {
    this.#tiles[row] ??= new Array(this.#columns + 1);
    let tile = this.#tiles[row][column];
    if (tile === undefined) {
      tile = new Tile(layer, column, row, this.#store.take());
      this.#tiles[row][column] = tile;
      this.tileCount++;
    }
    return tile;
  }

  /** The totals known along a side, unless it is a neighbour's and the search has not come there. */
  #sideOf(tile: Tile, side: number): number[] | undefined {
    if (side === EAST) return this.#tiles[tile.row][tile.column + 1]?.west;
    if (side === SOUTH) return this.#tiles[tile.row + 1]?.[tile.column]?.north;
    return side === WEST ? tile.west : tile.north;
  }

  #enqueue(tile: Tile, least: number, goesUp: boolean, key: number): void {
    this.#onChange(tile.column, tile.row);
    if (key < tile.key || tile.place === 0) {
      tile.key = key;
      this.#queue.enqueue(tile);
    }
    if (least >= tile.least) return;
    tile.least = least;
    tile.goesUp = goesUp;
  }

  #offer(layer: Layer, x: number, y: number, total: number): void {
    if (!(total <= this.#input.maxCost && total < Infinity && layer.openBit(layer.lattice.cellAt(x, y)))) return;
    const tile = this.#tileAt(layer, tileOf(x), tileOf(y));
    const index = indexInTile(x, y);
    tile.offers ??= this.#store.take().fill(Infinity);
    if (total >= tile.offers[index]) return;
    tile.offers[index] = total;
    tile.lower(index, total);
    this.#enqueue(tile, total, 2 * (y - tile.top) >= TILE_SIDE, total + this.#aim.leastIn(boxAt(x, y), 0));
  }

  #settle(layer: Layer, tile: Tile): void {
    for (let side = 0; side < 4; side++) {
      const known = this.#sideOf(tile, side);
      if (known === undefined) continue;
      for (let along = 0; along < TILE_SIDE; along++) tile.lower(FIRSTS[side] + along * STEPS[side], known[along]);
    }
    this.#sweeper.sweep(layer, tile);
  }

  #shareSide(layer: Layer, tile: Tile, side: number): void {
    const column = tile.column + STEP_X[side];
    const row = tile.row + STEP_Y[side];
    if (column < 0 || row < 0) return;
    const { totals } = tile;
    const { perLong, perShort, bounds } = this.#aim;
    const known = this.#sideOf(tile, side);
    let lowered = 0;
    let least = Infinity;
    let leastAlong = 0;
    let key = Infinity;
    for (let along = 0, index = FIRSTS[side]; along < TILE_SIDE; along++, index += STEPS[side]) {
      const total = totals[index];
      if (!(total < (known === undefined ? Infinity : known[along]))) continue;
      const dx = Math.abs(tile.left + (index & TILE_PITCH) - bounds[0].left);
      const dy = Math.abs(tile.top + (index >> TILE_SHIFT) - bounds[0].top);
      key = Math.min(key, total + (perLong * Math.max(dx, dy) + perShort * Math.min(dx, dy)));
      lowered |= 1 << along;
      if (total >= least) continue;
      least = total;
      leastAlong = along;
    }
    if (lowered === 0 || least > this.#input.maxCost) return;
    const next = this.#tileAt(layer, column, row);
    const shared = this.#sideOf(tile, side) as number[];
    for (let along = 0; along < TILE_SIDE; along++) {
      if ((lowered >> along) & 1) shared[along] = totals[FIRSTS[side] + along * STEPS[side]];
    }
    const goesUp = side & 1 ? side === NORTH : 2 * leastAlong >= TILE_SIDE;
    this.#enqueue(next, least, goesUp, Math.min(key, least + this.#aim.leastIn(next, 1)));
  }

  #followLinksBack(layer: Layer, tile: Tile): void {
    const { lattice } = layer;
    for (const { from, to, cost } of tile.links) {
      const total = tile.totals[((lattice.yOf(to) - tile.top) << TILE_SHIFT) + lattice.xOf(to) - tile.left] + cost;
      this.#offer(layer, lattice.xOf(from), lattice.yOf(from), total);
    }
  }
}
