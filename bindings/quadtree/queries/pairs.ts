// Pairs within one quadtree and between two.
import { BufferPool } from "../buffer-pool";
import { copyItem, HAS_CIRCLES, HAS_LAYERS, HELD, MUTUAL, makeTables, STRICT, type Tables } from "../kernel/columns";
import { MAX_PAIRS } from "../kernel/kernel";
import type { Items } from "../store/items";
import { sortedIds } from "./sorted-ids";

const pool = /* @__PURE__ */ new BufferPool<Uint32Array>(Uint32Array);
let carried: Tables | undefined;

function checkPairCount(count: number): number {
  if (count <= MAX_PAIRS) return count;
  throw new RangeError(`There are more than ${MAX_PAIRS} overlapping pairs, which is the limit for one call.`);
}

/** Leaves the pairs in the kernel's results, and returns their number. */
export function findPairs(items: Items): number {
  const { forest } = items;
  forest.tidy();
  return forest.movingRoot < 0
    ? 0
    : checkPairCount(items.kernel.pairs(items.rules, forest.movingRoot, forest.staticRoot));
}

export function copyPairs(items: Items): Uint32Array {
  const count = findPairs(items);
  const { ids, start } = items.kernel.results;
  return count > 0 ? ids.slice(start, start + 2 * count) : new Uint32Array(0);
}

/** Swaps the ids of each pair where that puts the lower layer first. */
export function putLowerLayerFirst(items: Items, pairs: Uint32Array, count = pairs.length / 2): Uint32Array {
  if (!(items.rules & HAS_LAYERS)) return pairs;
  const { layers } = items.kernel.tables();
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
  const { ids, start } = items.kernel.results;
  for (let i = 0; i < 2 * count; i++) pairs[i] = ids[start + i];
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
  asked.forest.prepareForQuery();
  const kinds = ((ours.rules | theirs.rules) & (HAS_CIRCLES | HAS_LAYERS)) | (ours.rules & STRICT);
  const rules = kinds | asked.forest.staleRule | MUTUAL;

  carried ??= makeTables(0);
  let pairs = new Uint32Array(64);
  let length = 0;
  for (let id = 0; id < asking.idLimit; id++) {
    const from = asking.kernel.tables();
    if (!(from.flags[id] & HELD)) continue;
    // By way of a copy, since opening one quadtree's tables may move the other's.
    copyItem(from, id, carried, 0);
    const to = asked.kernel.tables();
    copyItem(carried, 0, to, to.probe);
    const count = asked.kernel.query(rules, asked.forest.treeCount);
    if (count === 0) continue;
    const needed = 2 * checkPairCount(length / 2 + count);
    if (needed > pairs.length) {
      const longer = new Uint32Array(Math.min(2 * needed, 2 * MAX_PAIRS));
      longer.set(pairs);
      pairs = longer;
    }
    // Sorted, since the kernel's order depends on when the trees were last built.
    for (const other of sortedIds(asked.kernel.results, count, asked.idLimit)) {
      if (ours === theirs && other === id) continue;
      pairs[length++] = oursAsks ? id : other;
      pairs[length++] = oursAsks ? other : id;
    }
  }
  return pairs.slice(0, length);
}
