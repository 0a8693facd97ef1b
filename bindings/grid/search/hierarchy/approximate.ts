// `approximate`: decides whether the hierarchy can help with a route, and turns its way into a path.

import { NO_LIMIT } from "../../../paths/limits";
import type { PathPoint } from "../../../paths/result";
import type { Route } from "../../input/request";
import type { Kernel } from "../../kernel/kernel";
import { evenCostOf, type Ground } from "../../map/ground";
import { pack, packedX, packedY } from "../../map/points";
import type { UnitView } from "../../map/unit-view";
import { jobFor } from "../job";
import type { Journey, Result } from "../journey";
import { suitsJumps } from "../jumping";
import { costOfPath } from "../read-path";
import type { Target } from "../target";
import { avoidBlocked } from "./detours";
import { CLUSTER_SIDE, Hierarchy } from "./hierarchy";
import { type Leg, PortalSearch } from "./portal-search";
import { tighten } from "./tighten";

/** Each cluster that holds a goal costs a flood, and among many goals one is near anyway. */
const MAX_GOAL_CLUSTERS = 12;
const MAX_GOALS = 64;
/** The portals' costs are float32, so a step's must lie between this and its inverse. */
const LEAST_STEP = 1e-20;

export function allowsApproximate(route: Route): boolean {
  const isLimited = route.maxCost < NO_LIMIT || route.maxExpansions < Infinity;
  return route.approximate && !isLimited && route.turnCost === 0 && !route.straight && route.algorithm !== "jps";
}

/** On even ground the exact search is about as quick, and its paths have the shapes that the manual promises. */
function suitsPortals({ layer }: UnitView, ground: Ground): boolean {
  const { straightCost, diagonalCost } = layer.lattice;
  const isInRange = straightCost * ground.least > LEAST_STEP && diagonalCost * ground.most < 1 / LEAST_STEP;
  return isInRange && Math.max(layer.width, layer.height) > CLUSTER_SIDE && !suitsJumps(layer, ground);
}

function hierarchyOf(view: UnitView, kernel: Kernel): Hierarchy {
  view.hierarchy ??= new Hierarchy(view.layer, kernel);
  return view.hierarchy as Hierarchy;
}

export function buildAllClusters(view: UnitView, kernel: Kernel): void {
  if (!suitsPortals(view, view.ground())) return;
  const hierarchy = hierarchyOf(view, kernel);
  for (let id = 0; id < hierarchy.count; id++) hierarchy.cluster(id);
}

/** The positions at which the unit has arrived, by cluster; undefined if they are spread over too many. */
function goalsByCluster(hierarchy: Hierarchy, journey: Journey, target: Target): Map<number, number[]> | undefined {
  const byCluster = new Map<number, number[]>();
  const add = (position: number): void => {
    const id = hierarchy.clusterOf(position);
    if (!byCluster.get(id)?.push(position)) byCluster.set(id, [position]);
  };
  if (target.goals.length > MAX_GOALS || Math.sqrt(target.rangeSquared) + target.span > CLUSTER_SIDE) return undefined;
  for (const goal of target.goals) {
    target.eachRow(goal, (y, left, right) => {
      for (let x = left; x <= right; x++)
        if (journey.canStandAt(pack(x, y)) && journey.accepts(target, x, y)) add(pack(x, y));
    });
    if (byCluster.size > MAX_GOAL_CLUSTERS) return undefined;
  }
  return byCluster;
}

function pathOf(legs: readonly Leg[]): PathPoint[] {
  const path = new Array<PathPoint>(legs.reduce((sum, leg) => sum + leg.points.length, 0));
  let filled = 0;
  for (const { points } of legs) {
    const x = packedX(points[0]);
    const y = packedY(points[0]);
    path[filled] = filled++ === 0 ? { x, y } : { x, y, viaLink: true };
    for (let i = 1; i < points.length; i++) path[filled++] = { x: packedX(points[i]), y: packedY(points[i]) };
  }
  return path;
}

/** A way to one goal may graze another, or pass its own on the way to a portal. */
function endAtFirstGoal(path: PathPoint[], hierarchy: Hierarchy, goals: ReadonlyMap<number, number[]>): void {
  let cluster = -1;
  let positions: number[] | undefined;
  for (let i = 0; i < path.length; i++) {
    const point = pack(path[i].x, path[i].y);
    if (hierarchy.clusterOf(point) !== cluster) {
      cluster = hierarchy.clusterOf(point);
      positions = goals.get(cluster);
    }
    if (positions?.includes(point)) path.length = i + 1;
  }
}

/** A path that may be a little dearer than the cheapest, or undefined to leave the route to the exact search. */
export function approximate(view: UnitView, kernel: Kernel, journey: Journey, target: Target): Result | undefined {
  const { route, ground, setting } = journey;
  const { layer, overlay } = setting;
  if (overlay.opened.length > 0 || !layer.openBit(layer.lattice.cellOf(route.start)) || !suitsPortals(view, ground))
    return undefined;
  const hierarchy = hierarchyOf(view, kernel);
  const goals = goalsByCluster(hierarchy, journey, target);
  if (!goals?.size || goals.has(hierarchy.clusterOf(route.start))) return undefined;

  const search = new PortalSearch(hierarchy, kernel, jobFor(layer, journey, target, "astar"), goals);
  let legs: Leg[] | undefined;
  // Clusters outlast the call, so they know nothing of its `blocked` cells.
  overlay.toggle(layer);
  try {
    legs = search.find(route.start, layer.lattice.straightCost * ground.least);
    for (const leg of legs ?? []) tighten(layer, leg);
  } finally {
    overlay.toggle(layer);
  }
  journey.expanded += search.expanded;
  if (!legs) return undefined;
  const path = overlay.flipped.length > 0 ? avoidBlocked(journey, pathOf(legs)) : pathOf(legs);
  if (!path) return undefined;
  endAtFirstGoal(path, hierarchy, goals);
  return { status: "found", path, cost: costOfPath(layer, path, evenCostOf(ground), 0), expanded: journey.expanded };
}
