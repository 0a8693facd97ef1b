// The twin of assembly/grid/goals.ts.
import type { Query } from "../query";

const MAX_ESTIMATE_BOXES = 8;

function gap(position: number, extent: number, low: number, high: number): number {
  return Math.max(low - position - extent, position - high, 0);
}

export function costAcross(query: Query, dx: number, dy: number): number {
  if (query.perLength > 0) return query.perLength * Math.sqrt(dx * dx + dy * dy);
  return query.perLong * Math.max(dx, dy) + query.perShort * Math.min(dx, dy);
}

export function estimate(query: Query, x: number, y: number): number {
  const { tree, span, discount } = query;
  const first = Math.min(tree.length >> 3, MAX_ESTIMATE_BOXES);
  let least = Number.MAX_VALUE;
  for (let box = 4 * first; box < 8 * first; box += 4) {
    const cost = costAcross(query, gap(x, span, tree[box], tree[box + 2]), gap(y, span, tree[box + 1], tree[box + 3]));
    if (cost < least) least = cost;
  }
  return least > discount ? least - discount : 0;
}

/** The squared distance to the nearest goal under box `index`, or `bound` if that is less. */
export function nearestSquared(
  tree: ArrayLike<number>,
  index: number,
  x: number,
  y: number,
  extent: number,
  bound: number,
): number {
  const dx = gap(x, extent, tree[4 * index], tree[4 * index + 2]);
  const dy = gap(y, extent, tree[4 * index + 1], tree[4 * index + 3]);
  const squared = dx * dx + dy * dy;
  if (squared >= bound) return bound;
  if (index >= tree.length >> 3) return squared;
  return nearestSquared(tree, 2 * index + 1, x, y, extent, nearestSquared(tree, 2 * index, x, y, extent, bound));
}
