import type { Box } from "../../generated/grid";
import type { RunInput } from "../kernel/kernel";
import { boxAt, widened } from "../map/boxes";
import { evenCostOf, type Ground } from "../map/ground";
import type { Layer } from "../map/layer";
import type { Overlay } from "../map/overlay";
import { pack, packedX, packedY } from "../map/points";
import { jobFor, type Trip } from "./job";
import type { Target } from "./target";

/** A stop expands in all directions, so with more than one to this many cells, A* is as quick as jumping. */
const CELLS_PER_STOP = 24;
/** A map may have this many whatever its size. */
const FEW_STOPS = 64;
/** Jumps tell costs apart to a fixed share of the cheapest step, which sums of far dearer moves would drown. */
const MAX_COST_RATIO = 1e4;

/** Whether jump point search is the quickest exact search on this ground. */
export function suitsJumps(layer: Layer, { least, most, stops }: Ground): boolean {
  if (stops > Math.max(FEW_STOPS, layer.lattice.cells / CELLS_PER_STOP)) return false;
  const leastStep = layer.lattice.straightCost * least;
  const scalesLinks =
    layer.linkCount === 0 || (layer.linkIndex.mostCost <= MAX_COST_RATIO * leastStep && 1 / leastStep < Infinity);
  return scalesLinks && (least >= most || (most <= MAX_COST_RATIO * least && 1 / least < Infinity));
}

/** One search by jumps, with the stops that it needs for itself alone. `lift` must follow it. */
export class Jumping {
  readonly job: RunInput;
  readonly #layer: Layer;
  readonly #added: number[] = [];

  /** `ends` are the positions that no jump may pass, besides a single goal. */
  constructor(layer: Layer, trip: Trip, target: Target, ends: readonly number[], overlay: Overlay) {
    const { ground, ignoresCosts } = trip;
    const dirtyBoxes: Box[] = overlay.boxes.slice();
    this.#layer = layer;
    if (!target.isOneCell) {
      const reach = Math.floor(Math.sqrt(target.rangeSquared));
      for (const goal of target.goals)
        dirtyBoxes.push(widened(layer, boxAt(packedX(goal), packedY(goal)), reach + target.span, reach));
      for (const end of ends) this.#addStop(packedX(end), packedY(end));
    }
    // The lasting stops were placed when the positions under the start were walls.
    if (layer.flagged > 0 || evenCostOf(ground) === 0)
      for (const position of overlay.opened) this.#addStopsRound(position);
    const usesStops = ground.stops > 0 || this.#added.length > 0;
    this.job = jobFor(layer, trip, target, "jps", dirtyBoxes);
    this.job.params.usesStops = usesStops || (!target.isOneCell && layer.stopsAt > 0);
    if (ignoresCosts && !this.job.params.usesStops && layer.stopsAt > 0) this.job.params.cacheId++;
  }

  lift(): void {
    for (const point of this.#added) this.#layer.flipStop(packedX(point), packedY(point));
  }

  #addStop(x: number, y: number): void {
    const layer = this.#layer;
    if (layer.stopBit(layer.lattice.cellAt(x, y))) return;
    layer.flipStop(x, y);
    this.#added.push(pack(x, y));
  }

  #addStopsRound(position: number): void {
    const { left, top, right, bottom } = widened(this.#layer, boxAt(packedX(position), packedY(position)), 1, 1);
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) this.#addStop(x, y);
  }
}
