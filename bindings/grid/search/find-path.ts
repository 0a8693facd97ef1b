// Answers a request: from its goal, through the searches, to the result that the caller gets.
import { NO_LIMIT } from "../../paths/limits";
import type { PathPoint, PathResult } from "../../paths/result";
import type { Request } from "../input/request";
import type { Kernel } from "../kernel/kernel";
import type { UnitKind } from "../map/dilation";
import { evenCostOf } from "../map/ground";
import type { World } from "../map/world";
import { Context } from "./context";
import { buildAllClusters } from "./hierarchy/approximate";
import { seekNearby } from "./nearby";
import { seekPartial } from "./partial";
import { EXPANSION_WORK } from "./reachability";
import { costOfPath, type Way } from "./read-path";
import type { Outcome, Pausable } from "./run";
import { overestimateOf } from "./run-input";
import { seek } from "./seek";
import { straighten } from "./straighten";

export type Result = PathResult<PathPoint>;

/** All the searches of a request. The overlay has to be on whenever they go on. */
export function plan(context: Context): Pausable {
  const { goal, request } = context;
  return goal.isPartial ? seekPartial(context, goal) : seek(context, goal, request.approximate);
}

export function resultOf(context: Context, outcome: Outcome): Result {
  const { end } = outcome;
  const { path, cost } = context.request.straight ? straightened(context, outcome) : outcome;
  const status = end === "found" ? end : end === "outOfExpansions" ? "limit" : "unreachable";
  return { status, path, cost, expanded: context.expanded };
}

function straightened(context: Context, outcome: Outcome): Way {
  if (outcome.path.length <= 2) return outcome;
  const { request, goal, layer, ground } = context;
  const path = straighten(layer, outcome.path);
  // A line that replaces part of an inexact path may come to a goal sooner.
  if (outcome.end === "found" && (request.approximate || overestimateOf(context) > 1)) {
    path.length = 1 + path.findIndex(({ x, y }) => goal.isInRange(x, y) && context.hasSightFrom(goal, x, y));
  }
  const cost = costOfPath(layer, path, evenCostOf(ground), 0);
  return cost <= request.maxCost ? { path, cost } : outcome;
}

function answer(context: Context): Result {
  const result = context.overlay.during(context.layer, () => resultOf(context, plan(context).next().value as Outcome));
  if (result.status === "unreachable" && context.request.maxExpansions === Infinity) {
    context.view.waste(result.expanded * EXPANSION_WORK + context.wasted);
  }
  return result;
}

export function findPath(world: World, kernel: Kernel, request: Request): Result {
  return seekNearby(world, kernel, request, resultOf) ?? answer(new Context(world, kernel, request));
}

export function isReachable(world: World, kernel: Kernel, request: Request): boolean {
  if (request.maxCost < NO_LIMIT) return findPath(world, kernel, request).status === "found";
  const nearby = world.hasViewFor(request) ? undefined : seekNearby(world, kernel, request, (_, { end }) => end);
  if (nearby) return nearby === "found";
  const view = world.viewFor(request);
  const { layer } = view;
  const regions = view.regions();
  const start = layer.lattice.cellOf(request.start);
  // Regions take no notice of closed steps, the direction of links, blocked cells or a range.
  const regionsCanTell = layer.flagged === 0 && request.blocked.length === 0 && request.range < 0;
  if (regionsCanTell && regions?.isExact && (request.unitSize === 1 || layer.openBit(start))) {
    const homes = regions.homesOf(start, !layer.openBit(start));
    return request.goals.some(
      (goal) => goal === request.start || homes.includes(regions.regionOf(layer.lattice.cellOf(goal))),
    );
  }
  const withoutTurns = request.turnCost > 0 ? { ...request, turnCost: 0 } : request;
  const { status, expanded, path } = answer(new Context(world, kernel, withoutTurns, true));
  if (regionsCanTell) view.waste((expanded + path.length) * EXPANSION_WORK);
  return status === "found";
}

/** Does the work that searches would do when they first need it. */
export function prepare(world: World, kernel: Kernel, unit: UnitKind, isApproximate: boolean): void {
  const view = world.viewFor(unit);
  view.ground();
  view.labelRegions();
  if (isApproximate) buildAllClusters(view, kernel);
}
