// The goals, as the tree of boxes that bindings/grid/goal-tree.ts builds, and the estimate of the cost to reach one.

@unmanaged
class Box {
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
}

/** The estimate looks at one level of the tree, with at most this many boxes. */
const MAX_ESTIMATE_BOXES = 8;

let tree: usize = 0;
let leaves = 0;
/** How far right of and below its position a unit counts as being. */
export let span = 0;
export let rangeSquared: f64 = 0;
/** The one cell that ends the search, or -1 if the tree has to be asked. */
export let onlyGoal = -1;

let perLong: f64 = 0;
let perShort: f64 = 0;
let perLength: f64 = 0;
let discount: f64 = 0;

export function setGoals(address: usize, leafCount: i32, unitSpan: i32, squaredRange: f64, goalCell: i32): void {
  tree = address;
  leaves = leafCount;
  span = unitSpan;
  rangeSquared = squaredRange;
  onlyGoal = goalCell;
}

export function setHeuristic(long: f64, short: f64, length: f64, rangeDiscount: f64): void {
  perLong = long;
  perShort = short;
  perLength = length;
  discount = rangeDiscount;
}


@inline
export function boxAt(index: i32): Box {
  return changetype<Box>(tree + ((<usize>index) << 4));
}


@inline
function gap(position: i32, extent: i32, low: i32, high: i32): i32 {
  return max(max(low - position - extent, position - high), 0);
}


@inline
export function costAcross(dx: i32, dy: i32): f64 {
  if (perLength > 0) return perLength * sqrt<f64>(<f64>dx * dx + <f64>dy * dy);
  return perLong * max(dx, dy) + perShort * min(dx, dy);
}

export function estimate(x: i32, y: i32): f64 {
  const first = min(leaves, MAX_ESTIMATE_BOXES);
  let least = f64.MAX_VALUE;
  for (let index = first; index < 2 * first; index++) {
    const box = boxAt(index);
    const cost = costAcross(gap(x, span, box.left, box.right), gap(y, span, box.top, box.bottom));
    if (cost < least) least = cost;
  }
  return least > discount ? least - discount : 0;
}

/** The squared distance to the nearest goal under box `index`, or `bound` if that is less. */
export function nearestSquared(index: i32, x: i32, y: i32, extent: i32, bound: f64): f64 {
  const box = boxAt(index);
  const dx = <f64>gap(x, extent, box.left, box.right);
  const dy = <f64>gap(y, extent, box.top, box.bottom);
  const squared = dx * dx + dy * dy;
  if (squared >= bound) return bound;
  if (index >= leaves) return squared;
  return nearestSquared(2 * index + 1, x, y, extent, nearestSquared(2 * index, x, y, extent, bound));
}
