// The twin of assembly/grid/tiles.ts. A tile has only one settled state, so the order of the work need not be the same.
import {
  ALL_STEPS,
  EAST,
  FIRST_HALF,
  LEAST_KEY,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  SECOND_HALF,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  STRAIGHT_STEPS,
  SUMMARY_LENGTH,
  TILE_SHIFT,
  TILE_SIDE,
  WEST,
} from "../../../../assembly/grid/constants";
import { lowestBit } from "../../../common/bits";
import type { Layer } from "../../map/layer";
import type { StepCosts, Sweeper, Target, TileCells } from "../kernel";

const LAST = TILE_SIDE - 1;

export class TsSweeper implements Sweeper {
  readonly changes = new Int32Array(4);
  readonly summaries = new Float64Array(4 * SUMMARY_LENGTH);
  readonly #target: Target;
  /** For each row, a bit for each cell that has been lowered. */
  readonly #lowered = new Int32Array(TILE_SIDE);
  /** The same for those that have offers for the row below, for the row above, and for their own. */
  readonly #down = new Int32Array(TILE_SIDE);
  readonly #up = new Int32Array(TILE_SIDE);
  readonly #along = new Int32Array(TILE_SIDE);
  readonly #straightCost: number;
  readonly #diagonalCost: number;
  readonly #costs: Float64Array;
  /** The index of the cost of cell (0, 0), and what a step across and a step down add to it. */
  readonly #origin: number;
  readonly #perX: number;
  readonly #perY: number;

  constructor(layer: Layer, { straightCost, diagonalCost, evenCost }: StepCosts, target: Target) {
    this.#target = target;
    this.#straightCost = straightCost;
    this.#diagonalCost = diagonalCost;
    this.#costs = evenCost > 0 ? new Float64Array(TILE_SIDE).fill(evenCost) : layer.memory.f64;
    this.#origin = evenCost > 0 ? 0 : (layer.costsAt >> 3) + layer.lattice.cellAt(0, 0);
    this.#perX = evenCost > 0 ? 0 : 1;
    this.#perY = this.#perX * layer.stride;
  }

  settle(tile: TileCells): void {
    const { totals, rows } = tile;
    const lowered = this.#lowered;
    const down = this.#down;
    const up = this.#up;
    const along = this.#along;
    for (let y = 0; y < TILE_SIDE; y++) {
      let reached = 0;
      if ((tile.changedRows >> y) & 1) {
        for (let x = 0; x < TILE_SIDE; x++) reached |= +(totals[(y << TILE_SHIFT) + x] < Infinity) << x;
      }
      down[y] = up[y] = along[y] = reached;
      lowered[y] = 0;
    }
    const first = this.#origin + tile.left * this.#perX + tile.top * this.#perY;
    for (let step = tile.goesUp ? -1 : 1, quiet = 0; quiet < 2; step = -step, quiet++) {
      const offers = step > 0 ? down : up;
      for (let y = step > 0 ? 0 : rows - 1; y >= 0 && y < rows; y += step) {
        if (offers[y] === 0) continue;
        quiet = 0;
        if (along[y] !== 0) this.#lower(y, this.#settleRow(tile, y, first + y * this.#perY, along[y]));
        if (y + step >= 0 && y + step < rows) {
          this.#lower(y + step, this.#offerAcross(tile, y, step, first + y * this.#perY, offers[y]));
        }
        offers[y] = along[y] = 0;
      }
    }
    const { changes } = this;
    changes[NORTH] = lowered[0];
    changes[SOUTH] = lowered[LAST];
    changes[WEST] = changes[EAST] = 0;
    for (let y = 0; y < rows; y++) {
      changes[WEST] |= (lowered[y] & 1) << y;
      changes[EAST] |= (lowered[y] >> LAST) << y;
    }
    for (let side = 0; side < 4; side++) this.#summarize(tile, side);
  }

  /** The twin of assembly/grid/tile-sides.ts. */
  #summarize({ totals, left, top }: TileCells, side: number): void {
    const { summaries } = this;
    const target = this.#target;
    const first = side * SUMMARY_LENGTH;
    summaries[first + FIRST_HALF] = summaries[first + SECOND_HALF] = summaries[first + LEAST_KEY] = Infinity;
    for (let rest = this.changes[side]; rest !== 0; rest &= rest - 1) {
      const along = lowestBit(rest);
      const x = side & 1 ? along : side === EAST ? LAST : 0;
      const y = side & 1 ? (side === SOUTH ? LAST : 0) : along;
      const dx = Math.abs(left + x - target.x);
      const dy = Math.abs(top + y - target.y);
      const total = totals[(y << TILE_SHIFT) + x];
      const key = total + (target.perLong * Math.max(dx, dy) + target.perShort * Math.min(dx, dy));
      const half = first + (2 * along < TILE_SIDE ? FIRST_HALF : SECOND_HALF);
      if (total < summaries[half]) summaries[half] = total;
      if (key < summaries[first + LEAST_KEY]) summaries[first + LEAST_KEY] = key;
    }
  }

  #lower(y: number, cells: number): void {
    this.#lowered[y] |= cells;
    this.#down[y] |= cells;
    this.#up[y] |= cells;
    this.#along[y] |= cells;
  }

  /** Carries the totals of some cells along their row. Returns the cells that it lowers. */
  #settleRow({ totals, exits }: TileCells, y: number, costsAt: number, cells: number): number {
    const costs = this.#costs;
    const straightCost = this.#straightCost;
    const row = y << TILE_SHIFT;
    let lowered = 0;
    for (let x = lowestBit(cells); x < LAST; x++) {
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
  #offerAcross(tile: TileCells, y: number, step: number, costsAt: number, cells: number): number {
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
      if (x < LAST && diagonal < totals[to + 1] && allowsDiagonal(tile, to + 1, backWest, to, from + 1)) {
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
  { totals, exits, steps }: TileCells,
  cell: number,
  direction: number,
  one: number,
  other: number,
): boolean {
  if (exits) return ((exits[cell] >> direction) & 1) === 1;
  return steps === ALL_STEPS || !(Number.isNaN(totals[one]) || Number.isNaN(totals[other]));
}
