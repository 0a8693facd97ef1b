// With several goals, a range or links, the estimate is the least over a few lower bounds: boxes from which the rest of
// the way is known to cost at least so much. It never overestimates, and never drops by more than a move costs.
import type { Box, LowerBound, SearchParams } from "../../generated/grid";
import { boxAt } from "../map/boxes";
import type { LinkGroup } from "../map/links";
import { packedX, packedY } from "../map/points";
import type { Goal } from "./goal";

/** Every estimate looks at each bound, so more goals than this share boxes. A power of two. */
const MAX_GOAL_BOUNDS = 8;

type Slopes = Pick<SearchParams, "perLong" | "perShort" | "perLength" | "linkScale">;

/** The estimate by one bound from the nearest cell of a box. */
export function leastFrom({ perLong, perShort, perLength }: Slopes, box: Box, bound: LowerBound): number {
  const dx = Math.max(bound.left - box.right, box.left - bound.right, 0);
  const dy = Math.max(bound.top - box.bottom, box.top - bound.bottom, 0);
  const across = perLength * Math.sqrt(dx * dx + dy * dy) + perLong * Math.max(dx, dy) + perShort * Math.min(dx, dy);
  return across + bound.rest;
}

/** The same from the farthest, which is the nearest of the box turned inside out. */
function mostFrom(params: Slopes, box: Box, bound: LowerBound): number {
  return leastFrom(params, { left: box.right, top: box.bottom, right: box.left, bottom: box.top }, bound);
}

function boxesRound(goal: Goal): Box[] {
  if (goal.points.length <= MAX_GOAL_BOUNDS) return goal.points.map((point) => boxAt(packedX(point), packedY(point)));
  return Array.from({ length: MAX_GOAL_BOUNDS }, (_, index) => {
    const [left, top, right, bottom] = goal.tree.subarray(4 * (MAX_GOAL_BOUNDS + index));
    return { left, top, right, bottom };
  });
}

/** Dijkstra's search back from the goals over the groups of links, leaving out those that lower no estimate. */
export function addLinkBounds(
  bounds: LowerBound[],
  params: Slopes,
  groups: readonly LinkGroup[],
  weight: number,
): void {
  const waiting = groups.map((group) => ({ group, rest: Infinity }));
  for (let counted = 0; waiting.length > 0; ) {
    let best = 0;
    for (let index = 0; index < waiting.length; index++) {
      const { ends, leastCost } = waiting[index].group;
      for (let other = counted; other < bounds.length; other++) {
        const rest = leastCost * (params.linkScale * weight) + Math.max(leastFrom(params, ends, bounds[other]), 0);
        waiting[index].rest = Math.min(waiting[index].rest, rest);
      }
      if (waiting[index].rest < waiting[best].rest) best = index;
    }
    counted = bounds.length;
    const [{ group, rest }] = waiting.splice(best, 1);
    const { left, top, right, bottom } = group.starts;
    const isUseful = bounds.every((bound) => rest < mostFrom(params, group.starts, bound));
    if (isUseful) bounds.push({ left, top, right, bottom, rest });
  }
}

/** None if the estimate can aim at one cell. `weight` is the one that the estimate in `params` has. */
export function boundsFor(
  params: SearchParams,
  goal: Goal,
  groups: readonly LinkGroup[],
  weight: number,
): LowerBound[] {
  const { perLong, perShort, perLength } = params;
  if (goal.points.length === 0 || (goal.isOneCell && groups.length === 0) || perLong + perLength === 0) return [];
  // The unit arrives at the rim of the range, so the most that the estimate can be from there is taken off.
  const steepest = perLength || perLong * Math.sqrt(1 + (perShort / perLong) * (perShort / perLong));
  const rest = -Math.sqrt(goal.rangeSquared) * steepest;
  const bounds = boxesRound(goal).map(({ left, top, right, bottom }) => {
    return { left: left - goal.span, top: top - goal.span, right, bottom, rest };
  });
  addLinkBounds(bounds, params, groups, weight);
  return goal.isOneCell && bounds.length === 1 ? [] : bounds;
}
