// All overlapping pairs, by joining trees with themselves and with each other.
import { HAS_STALE, STRICT } from "../../../../assembly/quadtree/constants";
import { lowestBit } from "../../../common/bits";
import { boxesOverlap } from "../../../geometry/overlap";
import { COUNT, FIRST, LAYERS, MASKS, NODE_DOUBLES, NODE_INTS } from "../nodes";
import { candidates, laterCandidates } from "./leaf";
import { type PairOutput, writePair } from "./pair-output";
import type { KernelState } from "./state";

let output: PairOutput;

/** Returns the number of pairs, giving up soon after MAX_PAIRS. */
export function pairs(state: KernelState, list: PairOutput, treeCount: number): number {
  output = list;
  const moving = state.roots[treeCount - 1];
  joinSelf(state, moving);
  for (let tree = 0; tree < treeCount - 1; tree++) {
    if (state.rules & HAS_STALE) output.staleTree = tree;
    if (mayPair(state, moving, state.roots[tree])) join(state, moving, state.roots[tree]);
  }
  return output.cursor / 2;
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
  if (!mayPair(state, node, node) || output.isFull) return;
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
  if (output.isFull) return;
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
  output.makeRoom();
  let end = output.cursor;
  for (let i = 0; i < count - 1; i++) {
    const hits = laterCandidates(state.quantizedBounds, first, count, i);
    if (hits) end = addPairs(state, end, first + i, first, hits);
  }
  output.endBatch(state, end);
}

function joinLeaves(state: KernelState, a: number, b: number): void {
  output.makeRoom();
  const firstOfA = state.links[NODE_INTS * a + FIRST];
  const firstOfB = state.links[NODE_INTS * b + FIRST];
  let end = output.cursor;
  for (let near = candidates(state, a, state.nodes, NODE_DOUBLES * b); near; near &= near - 1) {
    const slot = firstOfA + lowestBit(near);
    const hits = candidates(state, b, state.slotBounds, 4 * slot);
    if (hits) end = addPairs(state, end, slot, firstOfB, hits);
  }
  output.endBatch(state, end);
}

/** Pairs `slot` with each hit whose bounds it truly overlaps. Returns the new end of the output. */
function addPairs(
  { slots, slotBounds, rules }: KernelState,
  end: number,
  slot: number,
  first: number,
  hits: number,
): number {
  const { ids } = output.found;
  const strict = (rules & STRICT) !== 0;
  const id = slots[slot];
  for (; hits; hits &= hits - 1) {
    const otherSlot = first + lowestBit(hits);
    writePair(ids, end, id, slots[otherSlot]);
    end += 2 * boxesOverlap(slotBounds, 4 * slot, slotBounds, 4 * otherSlot, strict);
  }
  return end;
}
