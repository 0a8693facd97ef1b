// The order of a Heap or MinHeap that was given no comparator.

import { rejectNumber, rejectType, show } from "../common/checks";

export function compareByDefault<T>(a: T, b: T): number {
  return +(a > b) - +(a < b);
}

/** Checked as a value comes in, so that even a first value, which meets no other, is refused at once. */
export function checkComparable<T>(name: string, value: T, held: T | undefined): void {
  const isString = typeof value === "string";
  if (!isString && typeof value !== "bigint" && (typeof value !== "number" || Number.isNaN(value))) {
    rejectNumber(name, value, "a number, string or bigint, as the heap has no compare function");
  }
  if (held !== undefined && isString !== (typeof held === "string")) {
    rejectType(name, value, `${isString ? "a number" : "a string"}, to compare with the ${show(held)} in the heap`);
  }
}
