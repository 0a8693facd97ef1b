// A* back from some seeds, a tile at a time. The open list holds the tiles in which a total has been lowered. The kernel
// settles one, and what that lowers on its sides is passed to the tiles that share them. A tile may so be settled
// several times, but the totals end as Dijkstra's search gives them, to the bit and in whatever order the work is done,
// because rounded addition never turns a lesser sum into a greater one.
import { EAST, NORTH, SOUTH, TILE_SHIFT, TILE_SIDE, WEST } from "../../../../assembly/grid/constants";
import { lowestBit } from "../../../common/bits";
import { OpenList } from "../../../paths/open-list";
import type { Sweeper } from "../../kernel/kernel";
import type { Lattice } from "../../map/lattice";
import type { Layer } from "../../map/layer";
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

  /** The least found so far for a position on the map. A wall has NaN or Infinity. */
  totalAt(x: number, y: number): number {
    const tile = this.#byPlace[tileOf(y)]?.[tileOf(x)];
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
        this.#queue(tile, 1 << (y - tile.top), total, y - tile.top, total + this.#aim.estimate(x, y));
      }
    }
  }

  /** Settles the tile with the least key. */
  advance(layer: Layer, sweeper: Sweeper): void {
    const key = this.#open.leastKey;
    const tile = this.tiles[this.#open.pop()];
    if (tile.changedRows === 0 || tile.key !== key) return;
    sweeper.settle(tile);
    this.visits++;
    tile.changedRows = 0;
    tile.least = tile.key = Infinity;

    const { changes } = sweeper;
    this.#share(layer, tile, changes[EAST], 1, 0);
    this.#share(layer, tile, changes[WEST], -1, 0);
    this.#share(layer, tile, changes[SOUTH], 0, 1);
    this.#share(layer, tile, changes[NORTH], 0, -1);
    // A corner is also shared with the tile diagonally across.
    this.#share(layer, tile, changes[NORTH] & 1, -1, -1);
    this.#share(layer, tile, changes[NORTH] >> TILE_PITCH, 1, -1);
    this.#share(layer, tile, changes[SOUTH] & 1, -1, 1);
    this.#share(layer, tile, changes[SOUTH] >> TILE_PITCH, 1, 1);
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

  /** Passes some cells of the side or corner that faces (dx, dy) to the tile there. */
  #share(layer: Layer, tile: Tile, cells: number, dx: number, dy: number): void {
    if (cells === 0 || tile.left + dx < 0 || tile.top + dy < 0) return;
    const next = this.tileAt(layer, tileOf(tile.left) + dx, tileOf(tile.top) + dy);
    const from = tile.totals;
    const to = next.totals;
    const aim = this.#aim;
    const maxCost = this.#maxCost;
    // Where the side starts in the next tile, and what turns an index there into one here.
    const first = (dx < 0 ? TILE_PITCH : 0) + (dy < 0 ? TILE_PITCH << TILE_SHIFT : 0);
    const back = (dx + (dy << TILE_SHIFT)) * TILE_PITCH;
    const shift = dx === 0 ? 0 : TILE_SHIFT;
    let rows = 0;
    let least = Infinity;
    let leastRow = 0;
    let key = Infinity;
    for (let rest = cells; rest !== 0; rest &= rest - 1) {
      const index = first + (lowestBit(rest) << shift);
      const total = from[index + back];
      if (total > maxCost) continue;
      to[index] = total;
      const row = index >> TILE_SHIFT;
      rows |= 1 << row;
      if (total < least) {
        least = total;
        leastRow = row;
      }
      const sum = total + aim.estimate(next.left + (index & TILE_PITCH), next.top + row);
      if (sum < key) key = sum;
    }
    if (rows !== 0) this.#queue(next, rows, least, leastRow, key);
  }

  #queue(tile: Tile, rows: number, least: number, leastRow: number, key: number): void {
    if (key < tile.key || tile.changedRows === 0) {
      tile.key = key;
      this.#open.push(tile.number, key);
    }
    tile.changedRows |= rows;
    if (least >= tile.least) return;
    tile.least = least;
    tile.goesUp = 2 * leastRow >= TILE_SIDE;
  }

  #followLinksBack(layer: Layer, tile: Tile): void {
    const lattice = this.#lattice;
    for (const { from, to, cost } of tile.links) {
      const total = tile.totals[tile.indexOf(lattice.xOf(to), lattice.yOf(to))] + cost;
      this.offer(layer, lattice.xOf(from), lattice.yOf(from), total);
    }
  }
}
