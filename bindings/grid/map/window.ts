import type { Box, FloodParams } from "../../generated/grid";
import { holds } from "./boxes";
import type { Shape } from "./shape";
import { type CostRange, evenCostOf } from "./survey";

/** With buckets narrower than any step, no cell can improve another of its own bucket. */
const BUCKETS_PER_CHEAPEST_STEP = 1.01;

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

  /** -1 outside. */
  placeOf(x: number, y: number): number {
    return holds(this.box, x, y) ? this.origin + y * this.pitch + x : -1;
  }

  floodParams(
    shape: Shape,
    ground: CostRange,
    leastTotal: number,
    maxCost: number,
    followsLinks: boolean,
  ): FloodParams {
    return {
      straightCost: shape.straightCost,
      diagonalCost: shape.diagonalCost,
      evenCost: evenCostOf(ground),
      maxCost,
      leastTotal,
      bucketsPerCost: BUCKETS_PER_CHEAPEST_STEP / (shape.straightCost * ground.least),
      origin: this.origin,
      pitch: this.pitch,
      places: this.places,
      followsLinks,
    };
  }
}
