// Queries by overlap and by distance.
import { checkCount, checkLimit } from "../../common/checks";
import { readMask } from "../input/options";
import { circleRow, MIXED, writeRow } from "../input/shape-encoding";
import { HAS_CIRCLES } from "../kernel/columns";
import type { Items } from "../store/items";
import type { NearestOptions, QueryOptions } from "../types";
import { sortedIds } from "./sorted-ids";

/** When a filter turns down too many, the next search asks for this many times as many. */
export const WIDENING = 4;

/** Readies the trees and puts the row in the probe. Returns the rules for the kernel. */
export function aim(items: Items, row: Float64Array, mask: number): number {
  items.forest.prepareForQuery();
  const tables = items.kernel.tables();
  const round = writeRow(tables, tables.probe, row, 0, MIXED);
  tables.masks[tables.probe] = mask;
  return items.rules | items.forest.staleRule | (round ? HAS_CIRCLES : 0);
}

/** Runs a user's filter. A search cannot go on once the tree has changed, least of all in memory that was freed. */
export function accepts({ forest }: Items, filter: (id: number) => boolean, id: number): boolean {
  const { edits } = forest;
  const isAccepted = filter(id);
  if (forest.edits === edits) return isAccepted;
  throw new TypeError("A filter must not change the quadtree. Make the change after the search has returned.");
}

export function overlapping(items: Items, row: Float64Array, options: QueryOptions<number> | undefined): number[] {
  const rules = aim(items, row, readMask(options));
  const count = items.kernel.query(rules, items.forest.treeCount);
  const ids = sortedIds(items.kernel.results, count, items.idLimit);
  const filter = options?.filter;
  return filter ? ids.filter((id) => accepts(items, filter, id)) : ids;
}

/** The kernel's `closest`, copied out. */
export function closestIds(items: Items, rules: number, most: number, maxKey: number, dx = 0, dy = 0): number[] {
  const { kernel } = items;
  const wanted = Math.min(most, items.size);
  const count = wanted > 0 ? kernel.closest(rules, items.forest.treeCount, wanted, maxKey, dx, dy) : 0;
  const { ids, start } = kernel.results;
  const found: number[] = new Array(count);
  for (let i = 0; i < count; i++) found[i] = ids[start + i] | 0;
  return found;
}

export function nearest(items: Items, x: number, y: number, options: NearestOptions<number> | undefined): number[] {
  const mask = readMask(options);
  const count = options?.count === undefined ? 1 : checkCount("count", options.count);
  const maxDistance = options?.maxDistance === undefined ? Infinity : checkLimit("maxDistance", options.maxDistance);
  const filter = options?.filter;
  if (!filter) return closestIds(items, aim(items, circleRow(x, y, 0), mask), count, maxDistance);

  // A filter may query the tree, so it runs between searches and never inside one. Each search begins as the last did.
  const accepted: number[] = [];
  for (let seen = 0, most = count + 1; ; most *= WIDENING) {
    const ids = closestIds(items, aim(items, circleRow(x, y, 0), mask), most, maxDistance);
    for (; seen < ids.length && accepted.length < count; seen++) {
      if (accepts(items, filter, ids[seen])) accepted.push(ids[seen]);
    }
    if (accepted.length === count || ids.length < most) return accepted;
  }
}
