// The twin of assembly/grid/goals.ts.
import { NONE } from "../../../../assembly/grid/constants";
import type { SearchParams } from "../../../generated/grid";
import type { RunInput } from "../kernel";

function gap(position: number, extent: number, low: number, high: number): number {
  return Math.max(low - position - extent, position - high, 0);
}

function costAcross(params: SearchParams, dx: number, dy: number): number {
  if (params.perLength > 0) return params.perLength * Math.sqrt(dx * dx + dy * dy);
  return params.perLong * Math.max(dx, dy) + params.perShort * Math.min(dx, dy);
}

function estimateByBounds({ params, lowerBounds }: RunInput, x: number, y: number): number {
  let least = Number.MAX_VALUE;
  for (let index = 0; index < lowerBounds.length; index++) {
    const { left, top, right, bottom, rest } = lowerBounds[index];
    const total = costAcross(params, gap(x, 0, left, right), gap(y, 0, top, bottom)) + rest;
    if (total < least) least = total;
  }
  return Math.max(least, 0);
}

export function estimate(input: RunInput, x: number, y: number): number {
  if (input.lowerBounds.length > 0) return estimateByBounds(input, x, y);
  return costAcross(input.params, Math.abs(x - input.params.goalX), Math.abs(y - input.params.goalY));
}

export function nearestSquared(
  tree: Int32Array,
  box: number,
  x: number,
  y: number,
  extent: number,
  bound: number,
): number {
  const dx = gap(x, extent, tree[4 * box], tree[4 * box + 2]);
  const dy = gap(y, extent, tree[4 * box + 1], tree[4 * box + 3]);
  const squared = dx * dx + dy * dy;
  if (squared >= bound) return bound;
  if (8 * box >= tree.length) return squared;
  return nearestSquared(tree, 2 * box + 1, x, y, extent, nearestSquared(tree, 2 * box, x, y, extent, bound));
}

export function isAtGoal({ params, goalTree }: RunInput, cell: number, x: number, y: number): boolean {
  if (params.onlyGoal !== NONE) return cell === params.onlyGoal;
  return nearestSquared(goalTree, 1, x, y, params.span, params.rangeSquared + 1) <= params.rangeSquared;
}
