import { NEVER } from "../../../../assembly/grid/constants";
import type { Box, LowerBound } from "../../../generated/grid";
import type { Target } from "../../kernel/kernel";
import type { Lattice } from "../../map/lattice";
import type { LinkGroup } from "../../map/links";
import { addLinkBounds, leastFrom } from "../lower-bounds";
import { MAX_ESTIMATED_STEP } from "../run-input";

/** What a search back from the goals is heading for, and the estimate of the cost from there to any position. */
export class Aim implements Target {
  readonly x: number;
  readonly y: number;
  readonly perLong: number;
  readonly perShort: number;
  readonly perLength = 0;
  readonly linkScale = 1;
  /** The first is the target itself, and the rest are the ends of links that lead from it more cheaply. */
  readonly #bounds: LowerBound[];

  /** `leastCost` is that of the cheapest open cell. With 0 there is no estimate, as in Dijkstra's search. */
  constructor(lattice: Lattice, leastCost: number, x: number, y: number, links: readonly LinkGroup[]) {
    this.x = x;
    this.y = y;
    this.perLong = Math.min(lattice.straightCost * leastCost, MAX_ESTIMATED_STEP);
    const diagonal = lattice.rule === NEVER ? Infinity : lattice.diagonalCost * leastCost;
    this.perShort = Math.min(diagonal - this.perLong, this.perLong);
    this.#bounds = [{ left: x, top: y, right: x, bottom: y, rest: 0 }];
    const reversed = links.map(({ starts, ends, leastCost }) => ({ starts: ends, ends: starts, leastCost }));
    addLinkBounds(this.#bounds, this, reversed, 1);
  }

  estimate(x: number, y: number): number {
    const bounds = this.#bounds;
    let least = Infinity;
    for (let index = 0; index < bounds.length; index++) {
      const { left, top, right, bottom, rest } = bounds[index];
      const dx = Math.max(left - x, x - right, 0);
      const dy = Math.max(top - y, y - bottom, 0);
      const total = this.perLong * Math.max(dx, dy) + this.perShort * Math.min(dx, dy) + rest;
      if (total < least) least = total;
    }
    return least;
  }

  /** The least estimate of any position in a box. */
  leastIn(box: Box): number {
    return Math.min(leastFrom(this, box, this.#bounds[0]), this.leastByLinksIn(box));
  }

  /** The same for the ways that take a link. */
  leastByLinksIn(box: Box): number {
    let least = Infinity;
    for (let index = 1; index < this.#bounds.length; index++)
      least = Math.min(least, leastFrom(this, box, this.#bounds[index]));
    return least;
  }
}
