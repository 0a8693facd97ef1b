// The twin of assembly/grid/tiles/sweep.ts. A tile has only one settled state, so the order of the work need not be the same.
import {
  ALL_STEPS,
  EAST,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  STRAIGHT_STEPS,
  TILE_PITCH,
  TILE_SHIFT,
  TILE_SIDE,
  WEST,
} from "../../../../../assembly/grid/constants";
import { lowestBit } from "../../../../common/bits";
import type { Layer } from "../../../map/layer";
import type { StepCosts } from "../../tile-run";
import type { Tile } from "./tile";

export class Sweeper {
  /** For each row, a bit for each cell that has offers for the row below, for the row above, and for its own. */
  readonly #down = new Int32Array(TILE_SIDE);
  readonly #up = new Int32Array(TILE_SIDE);
  readonly #along = new Int32Array(TILE_SIDE);
  readonly #straightCost: number;
  readonly #diagonalCost: number;
  /** Stands in for every row of costs on even ground. */
  readonly #evenRow: Float64Array | undefined;
  #costs!: Float64Array;

  constructor({ straightCost, diagonalCost, evenCost }: StepCosts) {
    this.#straightCost = straightCost;
    this.#diagonalCost = diagonalCost;
    this.#evenRow = evenCost > 0 ? new Float64Array(TILE_SIDE).fill(evenCost) : undefined;
  }

  /** Lowers the totals until no step within the tile improves one. */
  sweep(layer: Layer, tile: Tile): void {
    const { totals } = tile;
    const rows = tile.bottom - tile.top + 1;
    const down = this.#down;
    const up = this.#up;
    const along = this.#along;
    for (let y = 0; y < TILE_SIDE; y++) {
      let reached = 0;
      if ((tile.changedRows >> y) & 1) {
        for (let x = 0; x < TILE_SIDE; x++) reached |= +(totals[(y << TILE_SHIFT) + x] < Infinity) << x;
      }
      down[y] = up[y] = along[y] = reached;
    }
    tile.changedRows = 0;
    this.#costs = this.#evenRow ?? layer.memory.f64;
    const first = this.#evenRow ? 0 : (layer.costsAt >> 3) + layer.lattice.cellAt(tile.left, tile.top);
    const pitch = this.#evenRow ? 0 : layer.stride;
    for (let step = tile.goesUp ? -1 : 1, quiet = 0; quiet < 2; step = -step, quiet++) {
      const offers = step > 0 ? down : up;
      for (let y = step > 0 ? 0 : rows - 1; y >= 0 && y < rows; y += step) {
        if (offers[y] === 0) continue;
        quiet = 0;
        if (along[y] !== 0) this.#lower(y, this.#settleRow(tile, y, first + y * pitch, along[y]));
        if (y + step >= 0 && y + step < rows) {
          this.#lower(y + step, this.#offerAcross(tile, y, step, first + y * pitch, offers[y]));
        }
        offers[y] = along[y] = 0;
      }
    }
  }

  #lower(y: number, cells: number): void {
    this.#down[y] |= cells;
    this.#up[y] |= cells;
    this.#along[y] |= cells;
  }

  /** Carries the totals of some cells along their row. Returns the cells that it lowers. */
  #settleRow({ totals, exits }: Tile, y: number, costsAt: number, cells: number): number {
    const costs = this.#costs;
    const straightCost = this.#straightCost;
    const row = y << TILE_SHIFT;
    let lowered = 0;
    for (let x = lowestBit(cells); x < TILE_PITCH; x++) {
      const offer = totals[row + x] + straightCost * costs[costsAt + x];
      if (!(offer < totals[row + x + 1]) || (exits && !((exits[row + x + 1] >> WEST) & 1))) continue;
      totals[row + x + 1] = offer;
      lowered |= 2 << x;
    }
    for (let x = 31 - Math.clz32(cells); x > 0; x--) {
      if (!(totals[row + x] < totals[row + x - 1])) continue;
      const offer = totals[row + x] + straightCost * costs[costsAt + x];
      if (!(offer < totals[row + x - 1]) || (exits && !((exits[row + x - 1] >> EAST) & 1))) continue;
      totals[row + x - 1] = offer;
      lowered |= 1 << (x - 1);
    }
    return lowered;
  }

  /** Offers the totals of some cells to the row `step` further down. Returns the cells that it lowers there. */
  #offerAcross(tile: Tile, y: number, step: number, costsAt: number, cells: number): number {
    const { totals, exits, steps } = tile;
    const costs = this.#costs;
    const straightCost = this.#straightCost;
    const diagonalCost = this.#diagonalCost;
    const back = step > 0 ? NORTH : SOUTH;
    const backWest = step > 0 ? NORTH_WEST : SOUTH_WEST;
    const backEast = step > 0 ? NORTH_EAST : SOUTH_EAST;
    let lowered = 0;
    for (let rest = cells; rest !== 0; rest &= rest - 1) {
      const x = lowestBit(rest);
      const from = (y << TILE_SHIFT) + x;
      const to = from + (step << TILE_SHIFT);
      const straight = totals[from] + straightCost * costs[costsAt + x];
      if (straight < totals[to] && (!exits || (exits[to] >> back) & 1)) {
        totals[to] = straight;
        lowered |= 1 << x;
      }
      if (steps === STRAIGHT_STEPS) continue;
      const diagonal = totals[from] + diagonalCost * costs[costsAt + x];
      if (x < TILE_PITCH && diagonal < totals[to + 1] && allowsDiagonal(tile, to + 1, backWest, to, from + 1)) {
        totals[to + 1] = diagonal;
        lowered |= 2 << x;
      }
      if (x > 0 && diagonal < totals[to - 1] && allowsDiagonal(tile, to - 1, backEast, to, from - 1)) {
        totals[to - 1] = diagonal;
        lowered |= 1 << (x - 1);
      }
    }
    return lowered;
  }
}

/** Whether a step may leave `cell` in a diagonal direction, between two others. */
function allowsDiagonal(
  { totals, exits, steps }: Tile,
  cell: number,
  direction: number,
  one: number,
  other: number,
): boolean {
  if (exits) return ((exits[cell] >> direction) & 1) === 1;
  return steps === ALL_STEPS || !(Number.isNaN(totals[one]) || Number.isNaN(totals[other]));
}
