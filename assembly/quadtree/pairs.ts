// All overlapping pairs, by joining trees with themselves and with each other.
import { HAS_STALE, MAX_SLOTS_PER_LEAF, STRICT } from "./constants";
import { candidates, laterMisses, openLeaf } from "./leaf";
import { boxesOverlap } from "./overlap";
import { cursor, dropStaleEntriesOf, endBatch, finishOutput, hasRoom, Pair, PAIR_BYTES } from "./pair-output";
import { startOutput, stopped } from "./pair-output";
import { Node } from "./records";
import { boxAt, nodeAt, open, rootOf, rules, siblingOf, slotBounds, slots } from "./state";

/** For each entry of a leaf, a bit for each entry of the same or another leaf that it may overlap. */
const HITS = memory.data((MAX_SLOTS_PER_LEAF + 1) * 4, 16);

/**
 * Writes the pairs to `scratch`, growing the memory as needed, and returns their number, giving up soon after
 * MAX_PAIRS. The top tree holds the moving items and is joined with itself first; those below it hold static ones.
 */
export function pairs(block: usize, scratch: usize, callRules: i32, treeCount: i32): i32 {
  open(block, callRules);
  startOutput(scratch);
  const moving = rootOf(treeCount - 1);
  joinSelf(moving);
  for (let tree = 0; tree < treeCount - 1; tree++) {
    if (callRules & HAS_STALE) dropStaleEntriesOf(tree);
    if (mayPair(moving, rootOf(tree))) join(moving, rootOf(tree));
  }
  return finishOutput();
}


@inline
function mayPair(a: Node, b: Node): bool {
  const isNear = boxesOverlap(a.low, a.high, b, (rules & STRICT) != 0);
  return isNear && (a.layers & b.masks) != 0 && (b.layers & a.masks) != 0;
}

function joinSelf(node: Node): void {
  // Under STRICT a pile of points does not even overlap itself.
  if (!mayPair(node, node) || stopped) return;
  if (node.count > 0) return joinLeafSelf(node);
  const left = nodeAt(node.first);
  const right = siblingOf(left);
  joinSelf(left);
  joinSelf(right);
  if (mayPair(left, right)) join(left, right);
}

function join(a: Node, b: Node): void {
  if (stopped) return;
  const bothOrNeither = a.count > 0 == b.count > 0;
  // Open the branch, or the larger of two. Of two leaves, the larger has the fewer entries near the other.
  const swaps = select<bool>(b.halfPerimeter > a.halfPerimeter, a.count > 0, bothOrNeither);
  const opened = select<Node>(b, a, swaps);
  const other = select<Node>(a, b, swaps);
  if (opened.count > 0) return joinLeaves(opened, other);
  const left = nodeAt(opened.first);
  const right = siblingOf(left);
  if (mayPair(left, other)) join(left, other);
  if (mayPair(right, other)) join(right, other);
}

function joinLeafSelf(leaf: Node): void {
  openLeaf(leaf);
  let entries: u32 = 0;
  // Backwards, with a bit in `later` for each entry after this one. One vector holds them, until there are over sixteen.
  let i = leaf.count - 2;
  let later: u32 = 1;
  for (const end = max(i - 16, -1); i > end; i--, later = 2 * later + 1) {
    entries = 2 * entries + noteHits(i, (~laterMisses(i, i + 1) & later) << (i + 1));
  }
  for (; i >= 0; i--, later = 2 * later + 1) {
    const misses = laterMisses(i, i + 1) | (laterMisses(i, i + 17) << 16);
    entries = 2 * entries + noteHits(i, (~misses & later) << (i + 1));
  }
  addPairs(entries, leaf.first, leaf.first);
}

function joinLeaves(a: Node, b: Node): void {
  const boxes = changetype<usize>(boxAt(slotBounds, a.first));
  let entries: u32 = 0;
  for (let near = candidates(a, b.low, b.high); near; near &= near - 1) {
    const box = boxAt(boxes, ctz(near));
    entries |= noteHits(ctz(near), candidates(b, box.low, box.high)) << ctz(near);
  }
  addPairs(entries, a.first, b.first);
}

// Whether an entry has hits, and whether a hit is a true overlap, cannot be predicted. So the two below never branch
// on either.

/** Returns 1 if the entry has any hits, and 0 if not. */
@inline
function noteHits(entry: i32, hits: u32): u32 {
  store<u32>(4 * entry, hits, HITS);
  return <u32>(hits != 0);
}

/** Pairs these entries of the leaf that starts at `first` with those of their hits that they truly overlap. */
@inline
function addPairs(entries: u32, first: i32, otherFirst: i32): void {
  if (entries == 0 || !hasRoom()) return;
  const ids = slots;
  const boxes = slotBounds;
  const strict = (rules & STRICT) != 0;
  let end = cursor;
  let hits = load<u32>(4 * ctz(entries), HITS);
  do {
    const slot = first + ctz(entries);
    const otherSlot = otherFirst + ctz(hits);
    const id = ids[slot];
    const otherId = ids[otherSlot];
    const box = boxAt(boxes, slot);
    const overlaps = boxesOverlap(box.low, box.high, boxAt(boxes, otherSlot), strict);
    const later = entries & (entries - 1);
    const laterHits = load<u32>(4 * ctz(later), HITS);
    changetype<Pair>(end).assign(id, otherId);
    end += <usize>overlaps * PAIR_BYTES;
    hits &= hits - 1;
    entries = select<u32>(entries, later, hits);
    hits = select<u32>(hits, laterHits, hits);
  } while (entries);
  endBatch(end);
}
