import type { Box, FloodParams } from "../../generated/grid";
import { LEAST_WAVE } from "../../paths/tolerances";
import { holds } from "./boxes";
import { type CostRange, evenCostOf } from "./ground";
import type { Lattice } from "./lattice";

/** With buckets narrower than any step, no cell can improve another of its own bucket. */
const BUCKETS_PER_CHEAPEST_STEP = 1.01;

/** A cell waits in the frontier for up to this many waves, past which an open list is quicker. */
const MAX_WAVE_RATIO = 16;

export interface FloodLimits {
  /** The range of what the seeds start at. */
  readonly leastTotal: number;
  readonly mostTotal: number;
  readonly maxCost: number;
  readonly followsLinks: boolean;
}

/** The part of the map that a flood fills, laid out row after row with a cell to spare on each side. */
export class Window {
  readonly box: Box;
  readonly pitch: number;
  readonly origin: number;
  readonly places: number;

  constructor(box: Box) {
    this.box = box;
    this.pitch = box.right - box.left + 3;
    this.origin = (1 - box.top) * this.pitch + 1 - box.left;
    this.places = this.pitch * (box.bottom - box.top + 3);
  }

  /** The index of a cell in the arrays of a flood; -1 outside the window. */
  placeOf(x: number, y: number): number {
    return holds(this.box, x, y) ? this.origin + y * this.pitch + x : -1;
  }

  xOf(place: number): number {
    return (place % this.pitch) + this.box.left - 1;
  }

  yOf(place: number): number {
    return Math.floor(place / this.pitch) + this.box.top - 1;
  }

  floodParams(
    lattice: Lattice,
    costs: CostRange,
    { leastTotal, mostTotal, maxCost, followsLinks }: FloodLimits,
  ): FloodParams {
    const leastStep = lattice.straightCost * costs.least;
    const isNarrow = costs.most <= MAX_WAVE_RATIO * costs.least && leastStep > LEAST_WAVE && leastStep < Infinity;
    const suitsWaves = isNarrow && leastTotal === 0 && mostTotal === 0 && !followsLinks;
    return {
      straightCost: lattice.straightCost,
      diagonalCost: lattice.diagonalCost,
      evenCost: evenCostOf(costs),
      maxCost,
      leastTotal,
      bucketsPerCost: BUCKETS_PER_CHEAPEST_STEP / leastStep,
      waveHeight: suitsWaves ? leastStep / BUCKETS_PER_CHEAPEST_STEP : 0,
      origin: this.origin,
      pitch: this.pitch,
      places: this.places,
      followsLinks,
      followsPassages: false,
    };
  }
}
