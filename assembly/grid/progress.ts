// What the three search loops have in common: where the search stands, and how it ends.
import { spanAt } from "../common/memory";
import { FOUND, NO_MEMORY, NONE, TRACE_LENGTH } from "./constants";
import { nearestSquared } from "./goals";
import { leastKey, outOfMemory, push } from "./open-list";

/** The cells that the last call expanded, if it expanded no more than fit. */
export const trace = spanAt<i32>(memory.data(TRACE_LENGTH * 4));

/** The item last reported as FOUND. A caller that goes on has turned it down, so it is expanded like any other. */
export let refused = NONE;
let nearest: f64 = 0;
let nearestCost: f64 = 0;
let nearestItem = NONE;
let expanded = 0;

export function traceAddress(): usize {
  return changetype<usize>(trace);
}

export function foundItem(): i32 {
  return refused;
}

export function nearestFoundItem(): i32 {
  return nearestItem;
}

export function expandedCount(): i32 {
  return expanded;
}

export function resetProgress(startItem: i32): void {
  refused = NONE;
  nearest = f64.MAX_VALUE;
  nearestItem = startItem;
  push(0, startItem);
}

/** Ends a call of `advance`. `item`, which was taken but not expanded, goes back to the front of the open list. */
export function finish(status: i32, count: i32, item: i32): i32 {
  expanded = count;
  if (status == FOUND) refused = item;
  if (item != NONE) push(leastKey, item);
  return outOfMemory ? NO_MEMORY : status;
}

/** Keeps the item nearest a goal, and of equals the cheapest, as the end of a partial path. */
export function noteNearest(item: i32, x: i32, y: i32, cost: f64): void {
  const squared = nearestSquared(1, x, y, 0, nearest + 1);
  if (squared > nearest || (squared == nearest && cost >= nearestCost)) return;
  nearest = squared;
  nearestCost = cost;
  nearestItem = item;
}
