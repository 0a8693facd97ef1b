// All overlapping pairs, by joining trees with themselves and with each other.
import { lowestBit } from "../../../common/bits";
import { HAS_CIRCLES, HAS_LAYERS, STRICT } from "../columns";
import { MAX_PAIRS, type Results } from "../kernel";
import { candidates, laterCandidates } from "./leaf";
import { boxesMeet, boxesOverlap, layersAgree, shapesOverlap } from "./overlap";
import { COUNT, FIRST, LAYERS, MASKS, type Store } from "./state";

/** Two leaves give at most 32 × 32 pairs. */
const LEAF_OUTPUT = 32 * 32 * 2;

let output: Results;
let cursor = 0;

/** Returns the number of pairs, giving up soon after MAX_PAIRS. A missing root is -1. */
export function pairs(store: Store, results: Results, movingRoot: number, staticRoot: number): number {
  output = results;
  cursor = 0;
  joinSelf(store, movingRoot);
  if (staticRoot >= 0 && mayPair(store, movingRoot, staticRoot)) join(store, movingRoot, staticRoot);
  return cursor / 2;
}

function makeRoom(): void {
  if (cursor + LEAF_OUTPUT <= output.ids.length) return;
  const wanted = 2 * cursor + 2 * LEAF_OUTPUT;
  const ids = new Uint32Array(wanted > MAX_PAIRS ? 2 * MAX_PAIRS + LEAF_OUTPUT : wanted);
  ids.set(output.ids);
  output.ids = ids;
}

function mayPair({ nodes, links }: Store, a: number, b: number): boolean {
  return (
    boxesMeet(nodes, 8 * a, nodes, 8 * b) === 1 &&
    (links[16 * a + LAYERS] & links[16 * b + MASKS]) !== 0 &&
    (links[16 * b + LAYERS] & links[16 * a + MASKS]) !== 0
  );
}

function girth(nodes: Float64Array, node: number): number {
  return nodes[8 * node + 2] - nodes[8 * node] + (nodes[8 * node + 3] - nodes[8 * node + 1]);
}

function joinSelf(store: Store, node: number): void {
  const { links } = store;
  if (!(links[16 * node + LAYERS] & links[16 * node + MASKS]) || cursor > 2 * MAX_PAIRS) return;
  const first = links[16 * node + FIRST];
  if (links[16 * node + COUNT] > 0) {
    joinLeafSelf(store, first, links[16 * node + COUNT]);
    return;
  }
  joinSelf(store, first);
  joinSelf(store, first + 1);
  if (mayPair(store, first, first + 1)) join(store, first, first + 1);
}

function join(store: Store, a: number, b: number): void {
  if (cursor > 2 * MAX_PAIRS) return;
  const { nodes, links } = store;
  const aIsLeaf = links[16 * a + COUNT] > 0;
  const bIsLeaf = links[16 * b + COUNT] > 0;
  // Open the branch, or the larger of two. Of two leaves, the larger has the fewer entries near the other.
  const swaps = aIsLeaf === bIsLeaf ? girth(nodes, b) > girth(nodes, a) : aIsLeaf;
  const opened = swaps ? b : a;
  const other = swaps ? a : b;
  if (aIsLeaf && bIsLeaf) {
    joinLeaves(store, opened, other);
    return;
  }
  const left = links[16 * opened + FIRST];
  if (mayPair(store, left, other)) join(store, left, other);
  if (mayPair(store, left + 1, other)) join(store, left + 1, other);
}

function joinLeafSelf(store: Store, first: number, count: number): void {
  makeRoom();
  let end = cursor;
  for (let i = 0; i < count - 1; i++) {
    const hits = laterCandidates(store.marks, first, count, i);
    if (hits) end = addPairs(store, end, first + i, first, hits);
  }
  cursor = store.rules & (HAS_LAYERS | HAS_CIRCLES) ? keepTruePairs(store, cursor, end) : end;
}

function joinLeaves(store: Store, a: number, b: number): void {
  makeRoom();
  const firstOfA = store.links[16 * a + FIRST];
  const firstOfB = store.links[16 * b + FIRST];
  let end = cursor;
  for (let near = candidates(store, a, store.nodes, 8 * b); near; near &= near - 1) {
    const slot = firstOfA + lowestBit(near);
    const hits = candidates(store, b, store.slotBounds, 4 * slot);
    if (hits) end = addPairs(store, end, slot, firstOfB, hits);
  }
  cursor = store.rules & (HAS_LAYERS | HAS_CIRCLES) ? keepTruePairs(store, cursor, end) : end;
}

/** Pairs `slot` with each hit whose bounds it truly overlaps. Returns the new end of the output. */
function addPairs({ slots, slotBounds, rules }: Store, end: number, slot: number, first: number, hits: number): number {
  const { ids } = output;
  const strict = (rules & STRICT) !== 0;
  const id = slots[slot];
  for (; hits; hits &= hits - 1) {
    const otherSlot = first + lowestBit(hits);
    const other = slots[otherSlot];
    // Ordered and written without branches, since neither outcome can be predicted.
    const excess = (id - other) & ((other - id) >> 31);
    ids[end] = id - excess;
    ids[end + 1] = other + excess;
    end += 2 * boxesOverlap(slotBounds, 4 * slot, slotBounds, 4 * otherSlot, strict);
  }
  return end;
}

function keepTruePairs(store: Store, start: number, end: number): number {
  const { ids } = output;
  let kept = start;
  for (let next = start; next < end; next += 2) {
    const lower = ids[next];
    const higher = ids[next + 1];
    if (store.rules & HAS_LAYERS && !layersAgree(store, lower, higher)) continue;
    if (store.rules & HAS_CIRCLES && !shapesOverlap(store, lower, higher)) continue;
    ids[kept++] = lower;
    ids[kept++] = higher;
  }
  return kept;
}
