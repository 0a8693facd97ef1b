// Reads the totals on and round one position at a time, and tells which neighbours a way from there may go through.
import { TILE_SIDE } from "../../../assembly/grid/constants";
import { lowestBit } from "../../common/bits";
import { STEP_X, STEP_Y } from "../map/moves";
import type { FieldMap } from "./field-map";
import type { Totals } from "./totals";

/** In `totals`, after the eight directions. */
export const HERE = 8;
/** Sets of directions. */
const WESTWARD = 0b0110_0100;
const NORTHWARD = 0b1100_1000;
/** A step of a cheapest way lowers the total by its whole cost, unless rounding hides that. This share is asked for. */
const LEAST_DROP = 0.5;

export class Around {
  /** By direction, and then HERE. A typed array would be checked for detaching at each access. */
  readonly totals = Array.from({ length: HERE + 1 }, () => Infinity);
  readonly #field: Totals;
  /** For a straight and a diagonal step. */
  readonly #drops: readonly number[];

  constructor({ lattice, ground }: FieldMap, field: Totals) {
    this.#field = field;
    this.#drops = [lattice.straightCost, lattice.diagonalCost].map((cost) => LEAST_DROP * cost * ground.least);
  }

  /** For a position at which the unit fits. Returns those of its `exits` that lead well lower. */
  read(x: number, y: number, exits: number): number {
    const field = this.#field;
    const around = this.totals;
    let tile = field.homeOf(x, y);
    around[HERE] = tile === undefined ? Infinity : tile.totals[tile.indexOf(x, y)];
    if (!field.isSurelyFinal(around[HERE])) {
      around[HERE] = field.at(x, y);
      tile = field.homeOf(x, y);
    }
    if (tile === undefined) return this.#complete(x, y, exits, exits);

    const { totals } = tile;
    const here = tile.indexOf(x, y);
    // From the first row or column, some neighbours are in other tiles.
    const west = +(x > tile.left);
    const north = TILE_SIDE * +(y > tile.top);
    around[0] = totals[here + 1];
    around[1] = totals[here + TILE_SIDE];
    around[2] = totals[here - west];
    around[3] = totals[here - north];
    around[4] = totals[here + TILE_SIDE + 1];
    around[5] = totals[here + TILE_SIDE - west];
    around[6] = totals[here - north - west];
    around[7] = totals[here - north + 1];
    return this.#complete(x, y, exits, exits & ((west ? 0 : WESTWARD) | (north ? 0 : NORTHWARD)));
  }

  /** The same for a position on a wall, which has this total. */
  readOnWall(x: number, y: number, exits: number, total: number): number {
    this.totals[HERE] = total;
    return this.#complete(x, y, exits, exits);
  }

  /** Reads the totals in the `missing` directions, and returns the `exits` that lead well lower. */
  #complete(x: number, y: number, exits: number, missing: number): number {
    const around = this.totals;
    for (let rest = missing; rest !== 0; rest &= rest - 1) {
      around[lowestBit(rest)] = this.#field.peek(x + STEP_X[lowestBit(rest)], y + STEP_Y[lowestBit(rest)]);
    }
    const straights = fourBelow(around, 0, around[HERE] - this.#drops[0]);
    return exits & (straights | (fourBelow(around, 4, around[HERE] - this.#drops[1]) << 4));
  }
}

/** A bit for each of four totals that is below the limit. Which are is too irregular to branch on. */
function fourBelow(totals: number[], first: number, limit: number): number {
  const firstTwo = +(totals[first] < limit) | (+(totals[first + 1] < limit) << 1);
  return firstTwo | (+(totals[first + 2] < limit) << 2) | (+(totals[first + 3] < limit) << 3);
}
