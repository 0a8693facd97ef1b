// Pairs within one quadtree and between two.
import {
  HAS_CIRCLES,
  HAS_LAYERS,
  MAX_PAIRS,
  PROBE_IS_ITEM,
  STRICT,
  TOO_CROWDED,
} from "../../../assembly/quadtree/constants";
import { copyItem, type ItemColumns, makeColumns } from "../kernel/columns";
import type { Items } from "../store/items";
import { BufferPool } from "./buffer-pool";
import { keepTrueHits, keepTruePairs } from "./narrow-phase";
import { sortPairs } from "./pair-order";
import { sortedIds } from "./sorted-ids";

/** The pairs of so many moving items are first sought by a uniform grid, which is quicker than building a tree. */
const MIN_FOR_GRID = 256;

const pool = /* @__PURE__ */ new BufferPool();
let carried: ItemColumns | undefined;

function checkPairCount(count: number): number {
  if (count <= MAX_PAIRS) return count;
  throw new RangeError(`There are more than ${MAX_PAIRS} overlapping pairs, which is the limit for one call.`);
}

/** Leaves the pairs in the kernel's `found`, and returns their number. */
export function findPairs(items: Items): number {
  const { kernel, trees, statics } = items;
  if (items.moving.size === 0) return 0;
  if (statics.size === 0 && items.moving.size >= MIN_FOR_GRID) {
    const count = kernel.cellPairs(items.rules, items.moving);
    if (count !== TOO_CROWDED) return keepTruePairs(items, checkPairCount(count));
  }
  trees.prepareForPairs();
  const count = keepTruePairs(items, checkPairCount(kernel.pairs(items.rules | trees.staleRule, trees.treeCount)));
  if (statics.size === 0) return count;
  const { ids, start } = kernel.found;
  const end = start + 2 * count;
  let firstWithStatic = end;
  while (firstWithStatic > start && (statics.has(ids[firstWithStatic - 2]) || statics.has(ids[firstWithStatic - 1]))) {
    firstWithStatic -= 2;
  }
  // The moving tree is built afresh, but the static ones are patched, so their pairs come in an order that has a history.
  sortPairs(ids, firstWithStatic, end, items.idLimit);
  return count;
}

export function copyPairs(items: Items): Uint32Array {
  const count = findPairs(items);
  const { ids, start } = items.kernel.found;
  return count > 0 ? ids.slice(start, start + 2 * count) : new Uint32Array(0);
}

/** Swaps the ids of each pair where that puts the lower layer first. */
export function putLowerLayerFirst(items: Items, pairs: Uint32Array, count = pairs.length / 2): Uint32Array {
  if (!(items.rules & HAS_LAYERS)) return pairs;
  const { layers } = items.kernel.columns();
  for (let at = 0; at < 2 * count; at += 2) {
    const a = pairs[at];
    const b = pairs[at + 1];
    if (layers[a] >>> 0 <= layers[b] >>> 0) continue;
    pairs[at] = b;
    pairs[at + 1] = a;
  }
  return pairs;
}

/** Visits a copy of the pairs that `findPairs` has just found, since a visit may do anything. */
export function visitPairs(
  items: Items,
  count: number,
  visit: (a: number, b: number) => void,
  byLayer: boolean,
): number {
  const pairs = pool.take(2 * count);
  const { ids, start } = items.kernel.found;
  if (count > 0) pairs.set(ids.subarray(start, start + 2 * count));
  if (byLayer) putLowerLayerFirst(items, pairs, count);
  const time = items.clock;
  let visited = 0;
  for (let at = 0; at < 2 * count; at += 2) {
    const a = pairs[at];
    const b = pairs[at + 1];
    if (items.clock !== time && (items.wasRemovedSince(a, time) || items.wasRemovedSince(b, time))) continue;
    visit(a, b);
    visited++;
  }
  pool.give(pairs);
  return visited;
}

/** Each item of the smaller quadtree is a query on the larger. Ours comes first in each pair. */
export function pairsBetween(ours: Items, theirs: Items): Uint32Array {
  const oursAsks = ours.size <= theirs.size;
  const asking = oursAsks ? ours : theirs;
  const asked = oursAsks ? theirs : ours;
  asked.trees.prepareForQuery();
  const kinds = ((ours.rules | theirs.rules) & (HAS_CIRCLES | HAS_LAYERS)) | (ours.rules & STRICT);
  const rules = kinds | asked.trees.staleRule | PROBE_IS_ITEM;

  carried ??= makeColumns(0);
  let pairs = new Uint32Array(64);
  let length = 0;
  for (const id of asking.heldIds().sort()) {
    // By way of a copy, since opening one quadtree's columns may move the other's.
    copyItem(asking.kernel.columns(), id, carried, 0);
    const to = asked.kernel.columns();
    copyItem(carried, 0, to, to.probe);
    const candidates = asked.kernel.query(rules, asked.trees.treeCount);
    const count = keepTrueHits(asked, candidates, asking.shapes.polygons.solidOf(id), ours.settings.touching);
    if (count === 0) continue;
    const needed = 2 * checkPairCount(length / 2 + count);
    if (needed > pairs.length) {
      const longer = new Uint32Array(Math.min(2 * needed, 2 * MAX_PAIRS));
      longer.set(pairs);
      pairs = longer;
    }
    // Sorted, since the kernel's order depends on when the trees were last built.
    for (const other of sortedIds(asked.kernel.found, count, asked.idLimit)) {
      if (ours === theirs && other === id) continue;
      pairs[length++] = oursAsks ? id : other;
      pairs[length++] = oursAsks ? other : id;
    }
  }
  return pairs.slice(0, length);
}
