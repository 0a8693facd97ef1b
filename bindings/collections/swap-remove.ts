import { checkWhole, rejectNumber, rejectType } from "../common/checks";

/**
 * Removes `array[index]` in O(1) and returns it. The last element takes its place, so the order is not kept.
 * Throws if there is no such index, as with the -1 of a failed `indexOf`.
 */
export function swapRemove<T>(array: T[], index: number): T {
  if (!Array.isArray(array)) rejectType("array", array, "a plain array");
  if (array.length === 0) rejectNumber("index", index, "inside the array, which is empty");
  const removed = array[checkWhole("index", index, 0, array.length - 1)];
  const last = array.pop() as T;
  if (index < array.length) array[index] = last;
  return removed;
}
