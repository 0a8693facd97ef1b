// With several goals, a range or links, the estimate is the least over a few beacons: boxes from which the rest of the
// way is known to cost at least so much. It never overestimates, and never drops by more than a move costs.
import type { Beacon, Box, SearchParams } from "../../generated/grid";
import type { LinkGroup } from "../map/links";
import { packedX, packedY } from "../map/points";
import type { Target } from "./target";

/** Every estimate looks at each beacon, so more goals than this share boxes. A power of two. */
const MAX_GOAL_BEACONS = 8;

function costAcross({ perLong, perShort, perLength }: SearchParams, dx: number, dy: number): number {
  return perLength * Math.sqrt(dx * dx + dy * dy) + perLong * Math.max(dx, dy) + perShort * Math.min(dx, dy);
}

/** The estimate by one beacon from the nearest cell of a box. */
function leastFrom(params: SearchParams, box: Box, beacon: Beacon): number {
  const dx = Math.max(beacon.left - box.right, box.left - beacon.right, 0);
  const dy = Math.max(beacon.top - box.bottom, box.top - beacon.bottom, 0);
  return costAcross(params, dx, dy) + beacon.rest;
}

/** The same from the farthest. */
function mostFrom(params: SearchParams, box: Box, beacon: Beacon): number {
  return leastFrom(params, { left: box.right, top: box.bottom, right: box.left, bottom: box.top }, beacon);
}

function goalBeacons(target: Target, rest: number): Beacon[] {
  const { goals, span } = target;
  const beacon = (left: number, top: number, right: number, bottom: number): Beacon => ({
    left: left - span,
    top: top - span,
    right,
    bottom,
    rest,
  });
  if (goals.length <= MAX_GOAL_BEACONS) {
    return goals.map((goal) => beacon(packedX(goal), packedY(goal), packedX(goal), packedY(goal)));
  }
  const { tree } = target;
  return Array.from({ length: MAX_GOAL_BEACONS }, (_, index) => {
    const at = 4 * (MAX_GOAL_BEACONS + index);
    return beacon(tree[at], tree[at + 1], tree[at + 2], tree[at + 3]);
  });
}

/** Dijkstra's search back from the goals over the groups of links, leaving out those that lower no estimate. */
function addLinkBeacons(
  beacons: Beacon[],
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
      for (let other = counted; other < beacons.length; other++) {
        const rest = leastCost * linkWeight + Math.max(leastFrom(params, ends, beacons[other]), 0);
        waiting[index].rest = Math.min(waiting[index].rest, rest);
      }
      if (waiting[index].rest < waiting[best].rest) best = index;
    }
    counted = beacons.length;
    const [{ group, rest }] = waiting.splice(best, 1);
    const { left, top, right, bottom } = group.starts;
    if (beacons.every((beacon) => rest < mostFrom(params, group.starts, beacon)))
      beacons.push({ left, top, right, bottom, rest });
  }
}

/**
 * `discount` is the most that the estimate can be from the edge of the range to a goal. `linkWeight` turns a link's
 * cost into the estimate's units.
 */
export function beaconsFor(
  params: SearchParams,
  target: Target,
  groups: readonly LinkGroup[],
  discount: number,
  linkWeight: number,
): Beacon[] {
  if (target.goals.length === 0 || (target.isOneCell && groups.length === 0)) return [];
  const beacons = goalBeacons(target, -discount);
  if (groups.length > 0) addLinkBeacons(beacons, params, groups, linkWeight);
  return target.isOneCell && beacons.length === 1 ? [] : beacons;
}
