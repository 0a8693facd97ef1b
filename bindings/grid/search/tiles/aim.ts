import { NEVER } from "../../../../assembly/grid/constants";
import type { Box, LowerBound } from "../../../generated/grid";
import type { Target } from "../../kernel/tile-run";
import type { Lattice } from "../../map/lattice";
import type { LinkGroup } from "../../map/links";
import { addLinkBounds, leastFrom } from "../lower-bounds";
import { MAX_ESTIMATED_STEP } from "../run-input";

/** What a search back from the goals is heading for, and the estimate of the cost from there to any position. */
export class Aim implements Target {
  readonly perLong: number;
  readonly perShort: number;
  readonly perLength = 0;
  readonly linkScale = 1;
  readonly bounds: LowerBound[];

  /** `leastCost` is that of the cheapest open cell. With 0 there is no estimate, as in Dijkstra's search. */
  constructor(lattice: Lattice, leastCost: number, x: number, y: number, links: readonly LinkGroup[]) {
    this.perLong = Math.min(lattice.straightCost * leastCost, MAX_ESTIMATED_STEP);
    const diagonal = lattice.rule === NEVER ? Infinity : lattice.diagonalCost * leastCost;
    this.perShort = Math.min(diagonal - this.perLong, this.perLong);
    this.bounds = [{ left: x, top: y, right: x, bottom: y, rest: 0 }];
    const reversed = links.map(({ starts, ends, leastCost }) => ({ starts: ends, ends: starts, leastCost }));
    addLinkBounds(this.bounds, this, reversed, 1);
  }

  estimate(x: number, y: number): number {
    const { bounds } = this;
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

  leastIn(box: Box, first: number): number {
    let least = Infinity;
    for (let index = first; index < this.bounds.length; index++)
      least = Math.min(least, leastFrom(this, box, this.bounds[index]));
    return least;
  }
}
