// `approximate`: decides whether the hierarchy can help, and turns its way into a path.

import type { PathPoint } from "../../../paths/result";
import { LEAST_STEP } from "../../../paths/tolerances";
import type { Kernel } from "../../kernel/kernel";
import { evenCostOf, type Ground } from "../../map/ground";
import type { Layer } from "../../map/layer";
import { pack, packedX, packedY } from "../../map/points";
import type { UnitView } from "../../map/unit-view";
import type { Context } from "../context";
import type { Goal } from "../goal";
import { suitsJumps } from "../jumps";
import type { Method } from "../methods";
import { costOfPath } from "../read-path";
import type { Outcome } from "../run";
import { inputFor } from "../run-input";
import { avoidBlocked } from "./detours";
import { CLUSTER_SIDE, Hierarchy } from "./hierarchy";
import { type Leg, PortalSearch } from "./portal-search";
import { tighten } from "./tighten";

/** Each cluster that holds a goal costs a flood, and among many goals one is near anyway. */
const MAX_GOAL_CLUSTERS = 12;
const MAX_GOALS = 64;
/** A way through portals gets cheaper when it is tightened, so they are searched to this many times `maxCost`. */
const LIMIT_MARGIN = 2;

const hierarchies = /* @__PURE__ */ new WeakMap<UnitView, Hierarchy>();

/** On even ground the exact search is about as quick, and its paths have the shapes that the manual promises. */
export function suitsPortals(layer: Layer, ground: Ground): boolean {
  const { straightCost, diagonalCost } = layer.lattice;
  const isInRange = straightCost * ground.least > LEAST_STEP && diagonalCost * ground.most < 1 / LEAST_STEP;
  return isInRange && Math.max(layer.width, layer.height) > CLUSTER_SIDE && !suitsJumps(layer, ground);
}

/** It has caught up with the view's edits. */
export function hierarchyOf(view: UnitView, kernel: Kernel): Hierarchy {
  const hierarchy = hierarchies.get(view) ?? new Hierarchy(view, kernel);
  hierarchies.set(view, hierarchy);
  hierarchy.catchUp();
  return hierarchy;
}

export function buildAllClusters(view: UnitView, kernel: Kernel): void {
  if (!suitsPortals(view.layer, view.ground())) return;
  const hierarchy = hierarchyOf(view, kernel);
  for (let id = 0; id < hierarchy.count; id++) hierarchy.cluster(id);
}

/** The positions at which the unit has arrived, by cluster; undefined if they are spread over too many. */
function goalsByCluster(hierarchy: Hierarchy, context: Context, goal: Goal): Map<number, number[]> | undefined {
  const byCluster = new Map<number, number[]>();
  const add = (position: number): void => {
    const id = hierarchy.clusterOf(position);
    if (!byCluster.get(id)?.push(position)) byCluster.set(id, [position]);
  };
  if (goal.points.length > MAX_GOALS || goal.reach + goal.span > CLUSTER_SIDE) return undefined;
  for (const point of goal.points) {
    goal.eachRow(point, (y, left, right) => {
      for (let x = left; x <= right; x++)
        if (context.canStandAt(pack(x, y)) && context.hasSightFrom(goal, x, y)) add(pack(x, y));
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

/** Cuts a path short at the first goal on it, since it may pass one on its way to a portal or to another goal. */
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

/** A path that may be a little dearer than the cheapest, or undefined to leave the goal to the next method. */
export function runPortals(context: Context, goal: Goal, method: Method): Outcome | undefined {
  const { request, ground, layer, overlay, kernel } = context;
  if (overlay.opened.length > 0 || !layer.openBit(layer.lattice.cellOf(request.start))) return undefined;
  const hierarchy = hierarchyOf(context.view, kernel);
  const goals = goalsByCluster(hierarchy, context, goal);
  if (!goals?.size || goals.has(hierarchy.clusterOf(request.start))) return undefined;

  const input = inputFor(context, goal, method);
  const search = new PortalSearch(hierarchy, kernel, input, goals);
  // Clusters outlast the call, so they know nothing of its `blocked` cells.
  const legs = overlay.without(layer, () => {
    const found = search.find(
      request.start,
      layer.lattice.straightCost * ground.least,
      LIMIT_MARGIN * input.params.maxKey,
    );
    for (const leg of found ?? []) tighten(layer, leg);
    return found;
  });
  context.expanded += search.expanded;
  if (!legs) return undefined;
  const path = overlay.flipped.length > 0 ? avoidBlocked(context, pathOf(legs)) : pathOf(legs);
  if (!path) return undefined;
  endAtFirstGoal(path, hierarchy, goals);
  return { end: "found", path, cost: costOfPath(layer, path, evenCostOf(ground), 0) };
}
