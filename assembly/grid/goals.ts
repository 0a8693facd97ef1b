// The goals, as the tree of boxes that bindings/grid/search/goal.ts builds, and the estimate of the cost to one.
import { NONE } from "./constants";
import { params, space } from "./params";
import { LowerBound, Box } from "./records";


@inline
function gap(position: i32, extent: i32, low: i32, high: i32): i32 {
  return max(max(low - position - extent, position - high), 0);
}


@inline
export function costAcross(dx: i32, dy: i32): f64 {
  if (params().perLength > 0) return params().perLength * sqrt<f64>(<f64>dx * dx + <f64>dy * dy);
  return params().perLong * max(dx, dy) + params().perShort * min(dx, dy);
}

function estimateByBounds(x: i32, y: i32): f64 {
  let least = f64.MAX_VALUE;
  for (let index = 0, count = space().lowerBoundCount; index < count; index++) {
    const bound = changetype<LowerBound>(space().lowerBounds + index * offsetof<LowerBound>());
    const across = costAcross(gap(x, 0, bound.left, bound.right), gap(y, 0, bound.top, bound.bottom));
    least = select<f64>(across + bound.rest, least, across + bound.rest < least);
  }
  return least > 0 ? least : 0;
}


@inline
export function estimate(x: i32, y: i32): f64 {
  if (space().lowerBoundCount > 0) return estimateByBounds(x, y);
  return costAcross(abs(x - params().goalX), abs(y - params().goalY));
}

/** The squared distance to the nearest goal under box `index`, or `bound` if that is less. */
export function nearestSquared(index: i32, x: i32, y: i32, extent: i32, bound: f64): f64 {
  const box = changetype<Box>(space().goalTree + index * offsetof<Box>());
  const dx = <f64>gap(x, extent, box.left, box.right);
  const dy = <f64>gap(y, extent, box.top, box.bottom);
  const squared = dx * dx + dy * dy;
  if (squared >= bound) return bound;
  if (index >= space().goalLeaves) return squared;
  return nearestSquared(2 * index + 1, x, y, extent, nearestSquared(2 * index, x, y, extent, bound));
}


@inline
export function isAtGoal(cell: i32, x: i32, y: i32): bool {
  if (params().onlyGoal != NONE) return cell == params().onlyGoal;
  return nearestSquared(1, x, y, params().span, params().rangeSquared + 1) <= params().rangeSquared;
}
