// When jump point search can serve, and the stops that one run of it needs.
import { NO_LIMIT } from "../../paths/limits";
import { boxNear } from "../map/boxes";
import { evenCostOf, type Ground } from "../map/ground";
import type { Layer } from "../map/layer";
import { pack, packedX, packedY } from "../map/points";
import type { Context } from "./context";
import type { Goal } from "./goal";
import type { Method } from "./methods";
import { FAILURE_SHARE } from "./reachability";
import { beginRun, type Outcome } from "./run";
import { inputFor } from "./run-input";

/** A stop expands in all directions, so with more than one to this many cells, A* is as quick as jumping. */
const CELLS_PER_STOP = 24;
/** A map may have this many whatever its size. */
const FEW_STOPS = 64;
/** Jumps tell costs apart to a fixed share of the cheapest step, which sums of far dearer moves would drown. */
const MAX_COST_RATIO = 1e4;

export function areJumpsExact(layer: Layer, { least, most }: Ground): boolean {
  const leastStep = layer.lattice.straightCost * least;
  const scalesLinks =
    layer.linkCount === 0 || (layer.linkIndex.mostCost <= MAX_COST_RATIO * leastStep && 1 / leastStep < Infinity);
  return scalesLinks && (least >= most || (most <= MAX_COST_RATIO * least && 1 / least < Infinity));
}

/** Whether jumps are the quickest exact search on this ground. */
export function suitsJumps(layer: Layer, ground: Ground): boolean {
  return ground.stops <= Math.max(FEW_STOPS, layer.lattice.cells / CELLS_PER_STOP) && areJumpsExact(layer, ground);
}

/** The positions that no jump of this run may pass, beside the layer's own stops. The kernel sees to a single goal. */
function stopsFor({ layer, overlay, ground }: Context, goal: Goal): number[] {
  const stops = goal.isOneCell ? [] : goal.entrances(layer.linkCount > 0).slice();
  if (layer.flagged === 0 && evenCostOf(ground) > 0) return stops;
  // The layer's stops were placed when the positions under the start were walls.
  for (const position of overlay.opened) {
    const { left, top, right, bottom } = boxNear(layer, position, 1, 1);
    for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) stops.push(pack(x, y));
  }
  return stops;
}

/** A single goal must be open, or a jump that ends at its wall would arrive. `seek` drops or rules out any other. */
export function runJumps(context: Context, goal: Goal, method: Method): Outcome {
  const { layer, overlay } = context;
  const goalBoxes = goal.isOneCell
    ? []
    : goal.points.map((point) => boxNear(layer, point, goal.reach + goal.span, goal.reach));
  const input = inputFor(context, goal, method, overlay.boxes.concat(goalBoxes));
  const added: number[] = [];
  try {
    for (const stop of stopsFor(context, goal)) {
      if (layer.stopBit(layer.lattice.cellOf(stop))) continue;
      layer.flipStop(packedX(stop), packedY(stop));
      added.push(stop);
    }
    input.params.usesStops = context.ground.stops > 0 || added.length > 0;
    // Jumps that pass over the layer's stops are cached under its second id.
    if (context.ignoresCosts && !input.params.usesStops && layer.stopsAt > 0) input.params.cacheId++;
    const outcome = beginRun(context, goal, input)() as Outcome;
    const sawAll = outcome.end === "exhausted" && context.request.maxCost === NO_LIMIT;
    if (sawAll) context.wasted += layer.lattice.cells * FAILURE_SHARE;
    return outcome;
  } finally {
    for (const stop of added) layer.flipStop(packedX(stop), packedY(stop));
  }
}
