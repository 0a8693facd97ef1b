// With several goals, a range or links, the estimate is the least over a few lowerBounds: boxes from which the rest of the
// way is known to cost at least so much. It never overestimates, and never drops by more than a move costs.
import type { Box, LowerBound, SearchParams } from "../../generated/grid";
import type { LinkGroup } from "../map/links";
import { packedX, packedY } from "../map/points";
import type { Target } from "./target";

/** Every estimate looks at each bound, so more goals than this share boxes. A power of two. */
const MAX_GOAL_BOUNDS = 8;

function costAcross({ perLong, perShort, perLength }: SearchParams, dx: number, dy: number): number {
  return perLength * Math.sqrt(dx * dx + dy * dy) + perLong * Math.max(dx, dy) + perShort * Math.min(dx, dy);
}

/** The estimate by one bound from the nearest cell of a box. */
function leastFrom(params: SearchParams, box: Box, bound: LowerBound): number {
  const dx = Math.max(bound.left - box.right, box.left - bound.right, 0);
  const dy = Math.max(bound.top - box.bottom, box.top - bound.bottom, 0);
  return costAcross(params, dx, dy) + bound.rest;
}

/** The same from the farthest. */
function mostFrom(params: SearchParams, box: Box, bound: LowerBound): number {
  return leastFrom(params, { left: box.right, top: box.bottom, right: box.left, bottom: box.top }, bound);
}

function goalBounds(target: Target, rest: number): LowerBound[] {
  const { goals, span } = target;
  const bound = (left: number, top: number, right: number, bottom: number): LowerBound => ({
    left: left - span,
    top: top - span,
    right,
    bottom,
    rest,
  });
  if (goals.length <= MAX_GOAL_BOUNDS) {
    return goals.map((goal) => bound(packedX(goal), packedY(goal), packedX(goal), packedY(goal)));
  }
  const { tree } = target;
  return Array.from({ length: MAX_GOAL_BOUNDS }, (_, index) => {
    const at = 4 * (MAX_GOAL_BOUNDS + index);
    return bound(tree[at], tree[at + 1], tree[at + 2], tree[at + 3]);
  });
}

/** Dijkstra's search back from the goals over the groups of links, leaving out those that lower no estimate. */
function addLinkBounds(
  lowerBounds: LowerBound[],
  params: SearchParams,
  groups: readonly LinkGroup[],
  linkWeight: number,
): void {
  const waiting = groups.map((group) => ({ group, rest: Infinity }));
  let counted = 0;
  while (waiting.length > 0) {
    let best = 0;
    for (let index = 0; index < waiting.length; index++) {
      const { ends, leastCost } = waiting[index].group;
      for (let other = counted; other < lowerBounds.length; other++) {
        const rest = leastCost * linkWeight + Math.max(leastFrom(params, ends, lowerBounds[other]), 0);
        waiting[index].rest = Math.min(waiting[index].rest, rest);
      }
      if (waiting[index].rest < waiting[best].rest) best = index;
    }
    counted = lowerBounds.length;
    const [{ group, rest }] = waiting.splice(best, 1);
    const { left, top, right, bottom } = group.starts;
    if (lowerBounds.every((bound) => rest < mostFrom(params, group.starts, bound)))
      lowerBounds.push({ left, top, right, bottom, rest });
  }
}

/**
 * `discount` is the most that the estimate can be from the edge of the range to a goal. `linkWeight` turns a link's
 * cost into the estimate's units.
 */
export function lowerBoundsFor(
  params: SearchParams,
  target: Target,
  groups: readonly LinkGroup[],
  discount: number,
  linkWeight: number,
): LowerBound[] {
  if (target.goals.length === 0 || (target.isOneCell && groups.length === 0)) return [];
  const lowerBounds = goalBounds(target, -discount);
  if (groups.length > 0) addLinkBounds(lowerBounds, params, groups, linkWeight);
  return target.isOneCell && lowerBounds.length === 1 ? [] : lowerBounds;
}
