import { LINK_OUT, NEAR_CLOSED_STEP } from "../../../assembly/grid/constants";
import type { Box } from "../../generated/grid";
import { boxNear } from "./boxes";
import type { EditLog } from "./edit-log";
import type { Layer } from "./layer";
import { ringOf } from "./moves";
import { Tiling } from "./tiling";

const STOP_FLAGS = NEAR_CLOSED_STEP | LINK_OUT;

/** The least and the most that an open cell costs. `least` is Infinity if there are none. */
export interface CostRange {
  readonly least: number;
  readonly most: number;
}

/** What the choice of a method needs to know of the map. */
export interface Ground extends CostRange {
  /** How many cells no jump may pass. */
  readonly stops: number;
}

export const PLAIN_GROUND: Ground = { least: 1, most: 1, stops: 0 };

/** What every open cell costs, or 0 if they differ. */
export function evenCostOf({ least, most }: CostRange): number {
  return least >= most ? least : 0;
}

/** The range of the costs of the open cells in a box, and all the flags that its cells have. */
export function costsAndFlagsIn(layer: Layer, box: Box): CostRange & { flags: number } {
  const { f64 } = layer.memory;
  const firstCost = layer.costsAt >> 3;
  let least = Infinity;
  let most = 0;
  let flags = 0;
  for (let y = box.top; y <= box.bottom; y++) {
    const end = layer.lattice.cellAt(box.right, y);
    const start = layer.lattice.cellAt(box.left, y);
    for (let cell = start; cell <= end; cell++) {
      const cost = firstCost === 0 ? 1 : f64[firstCost + cell];
      if (cost < least && layer.openBit(cell)) least = cost;
      if (cost > most && layer.openBit(cell)) most = cost;
    }
    for (let cell = start; layer.flagsAt !== 0 && cell <= end; cell++) flags |= layer.flagsOf(cell);
  }
  return { least, most, flags };
}

/**
 * Keeps a layer's stops and its range of costs up to date, tile by tile, so that an edit costs one tile. An open cell
 * is a stop if an open neighbour costs more or less, if a closed step is near, or if a link starts there. The range is
 * a tree over the tiles, in which node n has the children 2n and 2n + 1, and the root is 1.
 */
export class GroundTiles {
  readonly #layer: Layer;
  readonly #tiling: Tiling;
  readonly #tiles: number;
  readonly #least: Float64Array;
  readonly #most: Float64Array;
  readonly #stopsIn: Uint16Array;
  readonly #edits: EditLog<number>;
  /** The tiles whose stops may be out of date. */
  readonly #unmarked = new Set<number>();
  #editsRead = -Infinity;
  #stops = 0;
  #ground = PLAIN_GROUND;

  constructor(layer: Layer, edits: EditLog<number>) {
    this.#layer = layer;
    this.#edits = edits;
    this.#tiling = new Tiling(layer);
    this.#tiles = this.#tiling.count;
    this.#least = new Float64Array(2 * this.#tiles);
    this.#most = new Float64Array(2 * this.#tiles);
    this.#stopsIn = new Uint16Array(this.#tiles);
  }

  ground(): Ground {
    this.markSome(1);
    return this.#ground;
  }

  /** Marks the stops of that share of the tiles which need it. */
  markSome(share: number): void {
    const { least, most } = this.costRange();
    let left = Math.ceil(share * this.#unmarked.size);
    if (left === 0) return;
    for (const tile of this.#unmarked) {
      if (left-- === 0) break;
      this.#markStops(tile, this.#tiling.boxOf(tile));
      this.#unmarked.delete(tile);
    }
    this.#ground = { least, most, stops: this.#stops };
  }

  /** This leaves the stops for later, since marking them is most of the work. */
  costRange(): CostRange {
    if (this.#editsRead === this.#edits.count) return this.#ground;
    const edits = this.#edits.since(this.#editsRead);
    if (edits) {
      for (const tile of this.#tilesNear(edits)) {
        this.#readTile(tile);
        for (let node = (this.#tiles + tile) >> 1; node > 0; node >>= 1) this.#join(node);
      }
    } else {
      for (let tile = 0; tile < this.#tiles; tile++) this.#readTile(tile);
      for (let node = this.#tiles - 1; node > 0; node--) this.#join(node);
    }
    this.#editsRead = this.#edits.count;
    this.#ground = { least: this.#least[1], most: this.#most[1], stops: this.#stops };
    return this.#ground;
  }

  /** An edit can make or unmake a stop in each of the eight cells round it. */
  #tilesNear(points: readonly number[]): Set<number> {
    const tiles = new Set<number>();
    const add = (tile: number): unknown => tiles.add(tile);
    for (const point of points) this.#tiling.forEachIn(boxNear(this.#layer, point, 1, 1), add);
    return tiles;
  }

  #readTile(tile: number): void {
    const layer = this.#layer;
    const box = this.#tiling.boxOf(tile);
    // With a cell more on each side, a tile whose range is one cost is known to have no change of cost at its edge.
    const around = { left: box.left - 1, top: box.top - 1, right: box.right + 1, bottom: box.bottom + 1 };
    const { least, most, flags } = costsAndFlagsIn(layer, around);
    this.#least[this.#tiles + tile] = least;
    this.#most[this.#tiles + tile] = most;
    if (least < most || flags & STOP_FLAGS || this.#stopsIn[tile] > 0) this.#unmarked.add(tile);
  }

  #markStops(tile: number, box: Box): void {
    const layer = this.#layer;
    let count = 0;
    for (let y = box.top; y <= box.bottom; y++) {
      for (let x = box.left; x <= box.right; x++) {
        const cell = layer.lattice.cellAt(x, y);
        const stop =
          layer.openBit(cell) && +((layer.flagsOf(cell) & STOP_FLAGS) !== 0 || isAtChangeOfCost(layer, cell));
        count += stop;
        if (stop === layer.stopBit(cell)) continue;
        layer.flipStop(x, y);
        layer.dropJumpsNear(x, y);
      }
    }
    this.#stops += count - this.#stopsIn[tile];
    this.#stopsIn[tile] = count;
  }

  #join(node: number): void {
    this.#least[node] = Math.min(this.#least[2 * node], this.#least[2 * node + 1]);
    this.#most[node] = Math.max(this.#most[2 * node], this.#most[2 * node + 1]);
  }
}

/** Whether an open neighbour has another cost. */
function isAtChangeOfCost(layer: Layer, cell: number): boolean {
  if (layer.costsAt === 0) return false;
  const costs = layer.memory.f64;
  const here = (layer.costsAt >> 3) + cell;
  const above = here - layer.stride;
  const below = here + layer.stride;
  const cost = costs[here];
  const others =
    +(costs[here + 1] !== cost) |
    (+(costs[below] !== cost) << 1) |
    (+(costs[here - 1] !== cost) << 2) |
    (+(costs[above] !== cost) << 3) |
    (+(costs[below + 1] !== cost) << 4) |
    (+(costs[below - 1] !== cost) << 5) |
    (+(costs[above - 1] !== cost) << 6) |
    (+(costs[above + 1] !== cost) << 7);
  return others !== 0 && (others & ringOf(layer.neighbourhood(cell))) !== 0;
}
