// Puts a route in the terms of the search loops.
import { ASTAR, COUNT_TURNS, JUMP_POINTS, NEVER, NONE } from "../../../assembly/grid/constants";
import type { Box, SearchParams } from "../../generated/grid";
import { NO_LIMIT } from "../../paths/limits";
import type { Route } from "../input/request";
import type { RunInput } from "../kernel/kernel";
import { evenCostOf, type Ground } from "../map/ground";
import type { Layer } from "../map/layer";
import { packedX, packedY } from "../map/points";
import { lowerBoundsFor } from "./lower-bounds";
import type { Target } from "./target";

/** "exact" is Dijkstra's search, which adds up costs in the cheapest order and so settles a limit to the last bit. */
export type Method = "astar" | "jps" | "exact";

/** A route on the map as it is. */
export interface Trip {
  readonly route: Route;
  readonly ground: Ground;
  /** Whether any path will do, so that `ground` is taken as plain whatever the layer's costs. */
  readonly ignoresCosts: boolean;
}

/** Overstating the estimate by this share breaks ties toward the goal, and outweighs rounding. */
const TIE_BREAK = 1e-7;
/** Where both kinds of step cost the same, a diagonal one is sought as dearer by this share, so that none is needless. */
const DIAGONAL_NUDGE = 5e-7;
/** A tie-break shrinks by this factor so as not to outweigh a nudge, and both so as not to outweigh a small turn cost. */
const FINER = 1e-3;
/** So that neither those nor rounding hides a path that is just within `maxCost`. */
const COST_SLACK = 1 + 1e-6;
/** Keeps every estimate finite. */
const MAX_ESTIMATED_STEP = 1e300;
const JUMP_BUCKETS_PER_STEP = 8;
/** A step raises a key by at most twice its cost, and the ring of 1,024 buckets should span that. */
const BUCKETS_PER_DEAREST_STEP = 500;
const BUCKETS_PER_CHEAPEST_STEP = 2;
const NO_TREE = /* @__PURE__ */ new Int32Array(0);
const NO_BOXES: readonly Box[] = [];

/** With no goals it is a search of everything within `maxCost`. */
export function jobFor(layer: Layer, trip: Trip, target: Target, method: Method, dirtyBoxes = NO_BOXES): RunInput {
  const { route, ground } = trip;
  const { lattice } = layer;
  const { straightCost } = lattice;
  const jumps = method === "jps";
  const fourWay = lattice.rule === NEVER;
  const fineness = route.turnCost > 0 ? FINER : 1;
  const isNudged = lattice.diagonalCost === straightCost && !fourWay && method !== "exact";
  const diagonalCost = isNudged ? straightCost * (1 + DIAGONAL_NUDGE * fineness) : lattice.diagonalCost;
  const tieBreak = 1 + TIE_BREAK * fineness * (isNudged ? FINER : 1);
  const slant = diagonalCost / straightCost;
  const leastStep = straightCost * ground.least;
  const evenCost = evenCostOf(ground);

  const isLimited = route.maxCost < NO_LIMIT;
  const tightest = fourWay ? "manhattan" : "octile";
  let heuristic = method === "exact" ? "none" : (route.heuristic ?? tightest);
  if (isLimited && heuristic === "manhattan") heuristic = tightest;
  const weight = route.weight > 1 && !isLimited ? route.weight : Math.min(route.weight, 1) * tieBreak;
  const step = heuristic === "none" ? 0 : Math.min((jumps ? 1 : leastStep) * weight || 0, MAX_ESTIMATED_STEP);
  const isEuclidean = heuristic === "euclidean";
  const slackLimit = Math.min(route.maxCost * COST_SLACK, NO_LIMIT);
  const tracksNearest = route.partial && !jumps;
  const firstGoal = target.goals[0] ?? 0;

  const params: SearchParams = {
    straightCost,
    diagonalCost,
    evenCost,
    costScale: 1 / ground.least,
    linkScale: trip.ignoresCosts ? 0 : jumps ? 1 / leastStep : 1,
    turnCost: route.turnCost,
    perLong: isEuclidean ? 0 : step,
    perShort: isEuclidean ? 0 : heuristic === "octile" ? step * (slant - 1) : step,
    perLength: isEuclidean ? step * (fourWay ? 1 : Math.min(1, slant * Math.SQRT1_2)) : 0,
    rangeSquared: target.rangeSquared,
    maxCost: jumps ? NO_LIMIT : method === "exact" ? route.maxCost : slackLimit,
    maxKey: !isLimited || tracksNearest ? Infinity : slackLimit / (jumps ? leastStep : 1),
    bucketsPerCost: jumps
      ? JUMP_BUCKETS_PER_STEP
      : Math.max(BUCKETS_PER_DEAREST_STEP / (diagonalCost * ground.most), BUCKETS_PER_CHEAPEST_STEP / leastStep),
    loop: jumps ? JUMP_POINTS : route.turnCost > 0 ? COUNT_TURNS : ASTAR,
    startX: packedX(route.start),
    startY: packedY(route.start),
    // With no goal, it is a cell of the border.
    onlyGoal: target.isOneCell ? lattice.cellOf(firstGoal) : target.goals.length === 0 ? 0 : NONE,
    goalX: packedX(firstGoal),
    goalY: packedY(firstGoal),
    span: target.span,
    cacheId: layer.id,
    // Pruning relies on each cell being expanded by a shortest way, and is only a gain where ties are few.
    canonical:
      method === "astar" &&
      evenCost > 0 &&
      weight <= tieBreak &&
      heuristic !== "manhattan" &&
      !fourWay &&
      slant > 1.2 &&
      slant < 1.8,
    tracksNearest,
    usesStops: false,
  };

  const steepest = heuristic === "octile" ? Math.sqrt(1 + (slant - 1) * (slant - 1)) : Math.SQRT2;
  const discount = Math.sqrt(target.rangeSquared) * (params.perLength + params.perLong * steepest);
  return {
    params,
    goalTree: params.onlyGoal === NONE || tracksNearest ? target.tree : NO_TREE,
    lowerBounds:
      step > 0 ? lowerBoundsFor(params, target, layer.linkIndex.groups, discount, params.linkScale * weight) : [],
    dirtyBoxes,
  };
}
