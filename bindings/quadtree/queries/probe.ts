// What the searches share. Each puts its shape in the probe, a spare item that the kernel compares with the trees.
import { HAS_CIRCLES, MIXED } from "../../../assembly/quadtree/constants";
import type { Solid } from "../../geometry/solid";
import type { IdTest } from "../input/options";
import type { Rows } from "../input/rows";
import { writeRow } from "../kernel/row";
import type { Items } from "../store/items";
import { writeBounds } from "../store/shapes";

/** When a search by rank has not found enough, the next asks for this many times as many. */
export const WIDENING = 4;

/** Readies the trees and makes the probe a box or a circle. Returns the rules for the kernel. */
export function setProbe(items: Items, row: Rows, mask: number): number {
  items.trees.prepareForQuery(mask);
  const columns = items.kernel.columns();
  const round = writeRow(columns, columns.probe, row.values, 0, MIXED);
  columns.masks[columns.probe] = mask;
  return items.rules | items.trees.staleRule | (round ? HAS_CIRCLES : 0);
}

/** The same for a box round a solid, with `margin` to spare. */
export function setProbeAround(items: Items, solid: Solid, margin: number, mask: number): number {
  items.trees.prepareForQuery(mask);
  const columns = items.kernel.columns();
  writeBounds(columns, columns.probe, solid, margin);
  columns.masks[columns.probe] = mask;
  return items.rules | items.trees.staleRule;
}

/** Runs a user's test. A search cannot go on once the tree has changed, least of all in memory that was freed. */
export function accepts({ trees }: Items, test: IdTest, id: number): boolean {
  const { edits } = trees;
  const isAccepted = test(id);
  if (trees.edits === edits) return isAccepted;
  throw new TypeError("A filter must not change the quadtree, nor must oneWay. Make the change after the call.");
}

/** The ids that the kernel's `closest` finds, copied out. Their keys stay in its `found`. */
export function closestIds(items: Items, rules: number, most: number, maxKey: number, dx = 0, dy = 0): number[] {
  const { kernel } = items;
  const maxCount = Math.min(most, items.size);
  const count =
    maxCount > 0 ? kernel.closest({ rules, treeCount: items.trees.treeCount, maxCount, maxKey, dx, dy }) : 0;
  const { ids, start } = kernel.found;
  const copied: number[] = new Array(count);
  for (let i = 0; i < count; i++) copied[i] = ids[start + i] | 0;
  return copied;
}

/** Straight after `closestIds`: every item that it left out has this key or a greater one. */
export function keyOfRest({ kernel, size }: Items, count: number, most: number): number {
  return count < most || count === size ? Infinity : kernel.found.keys[kernel.found.keysStart + count - 1];
}
