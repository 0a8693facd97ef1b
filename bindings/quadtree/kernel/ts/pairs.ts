// All overlapping pairs, by joining trees with themselves and with each other.
import {
  HAS_CIRCLES,
  HAS_LAYERS,
  HAS_STALE,
  MAX_PAIRS,
  MAX_SLOTS_PER_LEAF,
  NO_TREE,
  STRICT,
} from "../../../../assembly/quadtree/constants";
import { lowestBit } from "../../../common/bits";
import { boxesOverlap } from "../../../geometry/overlap";
import type { Found } from "../kernel";
import { COUNT, FIRST, LAYERS, MASKS, NODE_DOUBLES, NODE_INTS } from "../nodes";
import { candidates, laterCandidates } from "./leaf";
import { itemsOverlap, layersAgree } from "./overlap";
import type { KernelState } from "./state";

/** The most that joining two leaves can write. */
const LEAF_OUTPUT = 2 * MAX_SLOTS_PER_LEAF * MAX_SLOTS_PER_LEAF;

let output: Found;
let cursor = 0;
/** The static tree being joined, if it may hold stale entries. */
let staleTree = NO_TREE;

/** Writes the pairs to `found.ids`, lengthening it as needed. Returns their number, giving up soon after MAX_PAIRS. */
export function pairs(state: KernelState, found: Found, treeCount: number): number {
  output = found;
  cursor = 0;
  staleTree = NO_TREE;
  const moving = state.roots[treeCount - 1];
  joinSelf(state, moving);
  for (let tree = 0; tree < treeCount - 1; tree++) {
    if (state.rules & HAS_STALE) staleTree = tree;
    if (mayPair(state, moving, state.roots[tree])) join(state, moving, state.roots[tree]);
  }
  return cursor / 2;
}

function makeRoom(): void {
  if (cursor + LEAF_OUTPUT <= output.ids.length) return;
  const wanted = 2 * cursor + 2 * LEAF_OUTPUT;
  const ids = new Uint32Array(wanted > MAX_PAIRS ? 2 * MAX_PAIRS + LEAF_OUTPUT : wanted);
  ids.set(output.ids);
  output.ids = ids;
}

function mayPair({ nodes, links, rules }: KernelState, a: number, b: number): boolean {
  return (
    boxesOverlap(nodes, NODE_DOUBLES * a, nodes, NODE_DOUBLES * b, (rules & STRICT) !== 0) === 1 &&
    (links[NODE_INTS * a + LAYERS] & links[NODE_INTS * b + MASKS]) !== 0 &&
    (links[NODE_INTS * b + LAYERS] & links[NODE_INTS * a + MASKS]) !== 0
  );
}

function halfPerimeter(nodes: Float64Array, node: number): number {
  return (
    nodes[NODE_DOUBLES * node + 2] -
    nodes[NODE_DOUBLES * node] +
    (nodes[NODE_DOUBLES * node + 3] - nodes[NODE_DOUBLES * node + 1])
  );
}

function joinSelf(state: KernelState, node: number): void {
  const { links } = state;
  // Under STRICT a pile of points does not even overlap itself.
  if (!mayPair(state, node, node) || cursor > 2 * MAX_PAIRS) return;
  const first = links[NODE_INTS * node + FIRST];
  if (links[NODE_INTS * node + COUNT] > 0) {
    joinLeafSelf(state, first, links[NODE_INTS * node + COUNT]);
    return;
  }
  joinSelf(state, first);
  joinSelf(state, first + 1);
  if (mayPair(state, first, first + 1)) join(state, first, first + 1);
}

function join(state: KernelState, a: number, b: number): void {
  if (cursor > 2 * MAX_PAIRS) return;
  const { nodes, links } = state;
  const aIsLeaf = links[NODE_INTS * a + COUNT] > 0;
  const bIsLeaf = links[NODE_INTS * b + COUNT] > 0;
  // Open the branch, or the larger of two. Of two leaves, the larger has the fewer entries near the other.
  const swaps = aIsLeaf === bIsLeaf ? halfPerimeter(nodes, b) > halfPerimeter(nodes, a) : aIsLeaf;
  const opened = swaps ? b : a;
  const other = swaps ? a : b;
  if (aIsLeaf && bIsLeaf) {
    joinLeaves(state, opened, other);
    return;
  }
  const left = links[NODE_INTS * opened + FIRST];
  if (mayPair(state, left, other)) join(state, left, other);
  if (mayPair(state, left + 1, other)) join(state, left + 1, other);
}

function joinLeafSelf(state: KernelState, first: number, count: number): void {
  makeRoom();
  let end = cursor;
  for (let i = 0; i < count - 1; i++) {
    const hits = laterCandidates(state.quantizedBounds, first, count, i);
    if (hits) end = addPairs(state, end, first + i, first, hits);
  }
  cursor = state.rules & ~STRICT ? keepTruePairs(state, cursor, end) : end;
}

function joinLeaves(state: KernelState, a: number, b: number): void {
  makeRoom();
  const firstOfA = state.links[NODE_INTS * a + FIRST];
  const firstOfB = state.links[NODE_INTS * b + FIRST];
  let end = cursor;
  for (let near = candidates(state, a, state.nodes, NODE_DOUBLES * b); near; near &= near - 1) {
    const slot = firstOfA + lowestBit(near);
    const hits = candidates(state, b, state.slotBounds, 4 * slot);
    if (hits) end = addPairs(state, end, slot, firstOfB, hits);
  }
  cursor = state.rules & ~STRICT ? keepTruePairs(state, cursor, end) : end;
}

/** Pairs `slot` with each hit whose bounds it truly overlaps. Returns the new end of the output. */
function addPairs(
  { slots, slotBounds, rules }: KernelState,
  end: number,
  slot: number,
  first: number,
  hits: number,
): number {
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

function keepTruePairs(state: KernelState, start: number, end: number): number {
  const { ids } = output;
  let kept = start;
  for (let next = start; next < end; next += 2) {
    const lower = ids[next];
    const higher = ids[next + 1];
    if (staleTree !== NO_TREE && state.treeOfItem[lower] !== staleTree && state.treeOfItem[higher] !== staleTree)
      continue;
    if (state.rules & HAS_LAYERS && !layersAgree(state, lower, higher)) continue;
    if (state.rules & HAS_CIRCLES && !itemsOverlap(state, lower, higher)) continue;
    ids[kept++] = lower;
    ids[kept++] = higher;
  }
  return kept;
}
