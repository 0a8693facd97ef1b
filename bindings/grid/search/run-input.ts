// Puts a request, a goal and a method in the terms of the kernel's loops.

import { ASTAR, COUNT_TURNS, JUMP_POINTS, NEVER, NONE } from "../../../assembly/grid/constants";
import type { Box, SearchParams } from "../../generated/grid";
import { NO_LIMIT } from "../../paths/limits";
import { COST_SLACK, DIAGONAL_NUDGE, FINER, TIE_BREAK } from "../../paths/tolerances";
import type { RunInput } from "../kernel/kernel";
import { evenCostOf } from "../map/ground";
import { packedX, packedY } from "../map/points";
import type { Context } from "./context";
import type { Goal } from "./goal";
import { boundsFor } from "./lower-bounds";
import type { Method } from "./methods";

/** Keeps every estimate finite. */
export const MAX_ESTIMATED_STEP = 1e300;
const JUMP_BUCKETS_PER_STEP = 8;
/** A step raises a key by at most twice its cost, and the ring of 1,024 buckets should span that. */
const BUCKETS_PER_DEAREST_STEP = 500;
const BUCKETS_PER_CHEAPEST_STEP = 2;
const NO_TREE = /* @__PURE__ */ new Int32Array(0);
const NO_BOXES: readonly Box[] = [];

/** The most by which the request's own estimate can overstate a cost, as a factor. */
export function overestimateOf({ request, layer }: Context): number {
  return Math.max(request.weight, 1) * (request.heuristic === "manhattan" && layer.rule !== NEVER ? 2 : 1);
}

/**
 * Whether a run keeps the position nearest a partial goal, which only A* can. That is worth it where a failure has seen
 * all within the limits at its true cost, or has used up `maxExpansions`.
 */
function keepsNearest({ request }: Context, goal: Goal, { search, estimate, budget }: Method): boolean {
  if (!goal.isPartial || search !== "astar" || budget < Infinity) return false;
  return estimate !== "asked" || request.maxExpansions < Infinity;
}

/** With no goals it is a run over everything within `maxCost`. */
export function inputFor(context: Context, goal: Goal, method: Method, dirtyBoxes = NO_BOXES): RunInput {
  const { request, ground, layer } = context;
  const { lattice } = layer;
  const { straightCost } = lattice;
  const jumps = method.search === "jumps";
  const isDijkstra = method.estimate === "none";
  const fourWay = lattice.rule === NEVER;
  const fineness = request.turnCost > 0 ? FINER : 1;
  const isNudged = lattice.diagonalCost === straightCost && !fourWay && !isDijkstra;
  const diagonalCost = isNudged ? straightCost * (1 + DIAGONAL_NUDGE * fineness) : lattice.diagonalCost;
  const tieBreak = 1 + TIE_BREAK * fineness * (isNudged ? FINER : 1);
  const slant = diagonalCost / straightCost;
  const leastStep = straightCost * ground.least;
  const evenCost = evenCostOf(ground);

  const overestimate = method.estimate === "asked" ? overestimateOf(context) : 1;
  const tightest = fourWay ? "manhattan" : "octile";
  let heuristic = isDijkstra ? "none" : (request.heuristic ?? tightest);
  if (overestimate === 1 && heuristic === "manhattan") heuristic = tightest;
  const weight = overestimate > 1 && request.weight > 1 ? request.weight : Math.min(request.weight, 1) * tieBreak;
  const step = heuristic === "none" ? 0 : Math.min((jumps ? 1 : leastStep) * weight || 0, MAX_ESTIMATED_STEP);
  const isEuclidean = heuristic === "euclidean";

  const tracksNearest = keepsNearest(context, goal, method);
  const limit = isDijkstra ? request.maxCost : Math.min(request.maxCost * COST_SLACK, NO_LIMIT);
  // A weighted run skips no cell for its cost, so that a limit which its path is within does not change that path.
  const skipsDearCells = !jumps && (overestimate === 1 || tracksNearest);
  const stopsEarly = request.maxCost < NO_LIMIT && !tracksNearest;
  // Pruning moves as jumps do needs each cell to be expanded by a shortest way, and only gains where few ways tie.
  const hasFewTies = !fourWay && slant > 1.2 && slant < 1.8;
  const firstGoal = goal.points[0] ?? 0;

  const params: SearchParams = {
    straightCost,
    diagonalCost,
    evenCost,
    costScale: 1 / ground.least,
    linkScale: context.ignoresCosts ? 0 : jumps ? 1 / leastStep : 1,
    turnCost: request.turnCost,
    perLong: isEuclidean ? 0 : step,
    perShort: isEuclidean ? 0 : heuristic === "octile" ? step * (slant - 1) : step,
    perLength: isEuclidean ? step * (fourWay ? 1 : Math.min(1, slant * Math.SQRT1_2)) : 0,
    rangeSquared: goal.rangeSquared,
    maxCost: skipsDearCells ? limit : NO_LIMIT,
    maxKey: stopsEarly ? (limit * overestimate) / (jumps ? leastStep : 1) : Infinity,
    bucketsPerCost: jumps
      ? JUMP_BUCKETS_PER_STEP
      : Math.max(BUCKETS_PER_DEAREST_STEP / (diagonalCost * ground.most), BUCKETS_PER_CHEAPEST_STEP / leastStep),
    loop: jumps ? JUMP_POINTS : request.turnCost > 0 ? COUNT_TURNS : ASTAR,
    startX: packedX(request.start),
    startY: packedY(request.start),
    // With no goals, a cell of the border stands in, since no run comes there.
    onlyGoal: goal.isOneCell ? lattice.cellOf(firstGoal) : goal.points.length === 0 ? 0 : NONE,
    goalX: packedX(firstGoal),
    goalY: packedY(firstGoal),
    span: goal.span,
    cacheId: layer.id,
    canonical: !jumps && !isDijkstra && overestimate === 1 && evenCost > 0 && hasFewTies,
    tracksNearest,
    usesStops: false,
  };

  const goalTree = params.onlyGoal === NONE || tracksNearest ? goal.tree : NO_TREE;
  return { params, goalTree, lowerBounds: boundsFor(params, goal, layer.linkIndex.groups, weight), dirtyBoxes };
}
