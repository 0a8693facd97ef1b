// A* back from some seeds, a tile at a time. The open list holds the tiles in which a total has been lowered. The kernel
// settles one, and what that lowers on its sides is passed to the tiles that share them. A tile may so be settled
// several times, but the totals end as Dijkstra's search gives them, to the bit and in whatever order the work is done,
// because rounded addition never turns a lesser sum into a greater one.
import {
  EAST,
  FIRST_HALF,
  LEAST_KEY,
  NORTH,
  SECOND_HALF,
  SOUTH,
  SUMMARY_LENGTH,
  TILE_SHIFT,
  TILE_SIDE,
} from "../../../../assembly/grid/constants";
import { OpenList } from "../../../paths/open-list";
import type { Sweeper } from "../../kernel/kernel";
import type { Lattice } from "../../map/lattice";
import type { Layer } from "../../map/layer";
import { STEP_X, STEP_Y } from "../../map/moves";
import type { Aim } from "./aim";
import { TILE_PITCH, type Tile, tileOf } from "./tile";

/** Past this many visits to each tile, and a few more, the map is taken for a maze. */
const MAZE_VISITS_PER_TILE = 2.5;
const FEW_VISITS = 32;

/** Makes the tile in a column and a row. */
export type TileMaker = (number: number, layer: Layer, column: number, row: number) => Tile;

export class TileSearch {
  readonly tiles: Tile[] = [];
  /** How many times a tile has been settled. */
  visits = 0;
  readonly #lattice: Lattice;
  readonly #maxCost: number;
  readonly #makeTile: TileMaker;
  /** By row and then by column, so that a search holds only what it has come to. */
  readonly #byPlace: (Tile | undefined)[][];
  #open = new OpenList();
  #aim: Aim;

  /** A total over `maxCost` is not passed on. */
  constructor(lattice: Lattice, aim: Aim, maxCost: number, makeTile: TileMaker) {
    this.#lattice = lattice;
    this.#aim = aim;
    this.#maxCost = maxCost;
    this.#makeTile = makeTile;
    this.#byPlace = new Array(tileOf(lattice.height - 1) + 1);
  }

  /** No total can fall any more to where it and its estimate are less than this. Infinity once all are final. */
  get leastKey(): number {
    return this.#open.leastKey;
  }

  /** In a maze a tile is settled once for every passage through it, and a search cell by cell is quicker. */
  get isInMaze(): boolean {
    return this.visits > FEW_VISITS + MAZE_VISITS_PER_TILE * this.tiles.length;
  }

  get isDone(): boolean {
    return this.#open.length === 0;
  }

  /** The tile that a position belongs to, if the search has come there. */
  homeOf(x: number, y: number): Tile | undefined {
    return this.#byPlace[tileOf(y)]?.[tileOf(x)];
  }

  /** The least found so far for a position on the map. A wall has NaN or Infinity. */
  totalAt(x: number, y: number): number {
    const tile = this.homeOf(x, y);
    return tile === undefined ? Infinity : tile.totals[tile.indexOf(x, y)];
  }

  aimAt(aim: Aim): void {
    const waiting = new Set(this.#open.nodes());
    this.#aim = aim;
    this.#open = new OpenList();
    for (const number of waiting) {
      const tile = this.tiles[number];
      if (tile.changedRows === 0) continue;
      tile.key = tile.least + aim.leastIn(tile);
      this.#open.push(number, tile.key);
    }
  }

  /** Offers a position a total, in each tile that has it. */
  offer(layer: Layer, x: number, y: number, total: number): void {
    if (!(total <= this.#maxCost)) return;
    for (let row = tileOf(Math.max(y - 1, 0)); row <= tileOf(y); row++) {
      for (let column = tileOf(Math.max(x - 1, 0)); column <= tileOf(x); column++) {
        const tile = this.tileAt(layer, column, row);
        const index = tile.indexOf(x, y);
        if (!(total < tile.totals[index])) continue;
        tile.totals[index] = total;
        this.#queue(
          tile,
          1 << (y - tile.top),
          total,
          2 * (y - tile.top) >= TILE_SIDE,
          total + this.#aim.estimate(x, y),
        );
      }
    }
  }

  /** Settles the tile with the least key. The sweeper's target must be the present aim. */
  advance(layer: Layer, sweeper: Sweeper): void {
    const key = this.#open.leastKey;
    const tile = this.tiles[this.#open.pop()];
    if (tile.changedRows === 0 || tile.key !== key) return;
    sweeper.settle(tile);
    this.visits++;
    tile.changedRows = 0;
    tile.least = tile.key = Infinity;

    const { changes } = sweeper;
    for (let side = 0; side < 4; side++) if (changes[side] !== 0) this.#shareSide(layer, tile, side, sweeper);
    if (changes[NORTH] & 1) this.#shareCorner(layer, tile, -1, -1);
    if (changes[NORTH] >> TILE_PITCH) this.#shareCorner(layer, tile, 1, -1);
    if (changes[SOUTH] & 1) this.#shareCorner(layer, tile, -1, 1);
    if (changes[SOUTH] >> TILE_PITCH) this.#shareCorner(layer, tile, 1, 1);
    if (tile.links.length > 0) this.#followLinksBack(layer, tile);
  }

  tileAt(layer: Layer, column: number, row: number): Tile {
    this.#byPlace[row] ??= new Array(tileOf(this.#lattice.width - 1) + 1);
    let tile = this.#byPlace[row][column];
    if (tile === undefined) {
      tile = this.#makeTile(this.tiles.length, layer, column, row);
      this.#byPlace[row][column] = tile;
      this.tiles.push(tile);
    }
    return tile;
  }

  /** The tile that lies toward (dx, dy), if it is on the map. */
  #nextTo(layer: Layer, { left, top }: Tile, dx: number, dy: number): Tile | undefined {
    return left + dx < 0 || top + dy < 0 ? undefined : this.tileAt(layer, tileOf(left) + dx, tileOf(top) + dy);
  }

  #shareSide(layer: Layer, tile: Tile, side: number, { changes, summaries }: Sweeper): void {
    const firstHalf = summaries[side * SUMMARY_LENGTH + FIRST_HALF];
    const secondHalf = summaries[side * SUMMARY_LENGTH + SECOND_HALF];
    const least = Math.min(firstHalf, secondHalf);
    const next = least <= this.#maxCost && this.#nextTo(layer, tile, STEP_X[side], STEP_Y[side]);
    if (!next) return;
    const isRow = side === NORTH || side === SOUTH;
    const step = isRow ? 1 : TILE_SIDE;
    const far = isRow ? TILE_PITCH << TILE_SHIFT : TILE_PITCH;
    const from = side === EAST || side === SOUTH ? far : 0;
    const source = tile.totals;
    const target = next.totals;
    for (let at = 0; at < TILE_SIDE * step; at += step) target[far - from + at] = source[from + at];
    const key = Math.min(summaries[side * SUMMARY_LENGTH + LEAST_KEY], least + this.#aim.leastByLinksIn(next));
    if (isRow) this.#queue(next, side === NORTH ? 1 << TILE_PITCH : 1, least, side === NORTH, key);
    else this.#queue(next, changes[side], least, secondHalf < firstHalf, key);
  }

  /** A corner is also shared with the tile diagonally across. */
  #shareCorner(layer: Layer, tile: Tile, dx: number, dy: number): void {
    const x = dx < 0 ? tile.left : tile.right;
    const y = dy < 0 ? tile.top : tile.bottom;
    const total = tile.totals[tile.indexOf(x, y)];
    const next = total <= this.#maxCost && this.#nextTo(layer, tile, dx, dy);
    if (!next) return;
    next.totals[next.indexOf(x, y)] = total;
    this.#queue(next, 1 << (y - next.top), total, dy < 0, total + this.#aim.estimate(x, y));
  }

  #queue(tile: Tile, rows: number, least: number, goesUp: boolean, key: number): void {
    if (key < tile.key || tile.changedRows === 0) {
      tile.key = key;
      this.#open.push(tile.number, key);
    }
    tile.changedRows |= rows;
    if (least >= tile.least) return;
    tile.least = least;
    tile.goesUp = goesUp;
  }

  #followLinksBack(layer: Layer, tile: Tile): void {
    const lattice = this.#lattice;
    for (const { from, to, cost } of tile.links) {
      const total = tile.totals[tile.indexOf(lattice.xOf(to), lattice.yOf(to))] + cost;
      this.offer(layer, lattice.xOf(from), lattice.yOf(from), total);
    }
  }
}
