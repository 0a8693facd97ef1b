// All overlapping pairs, by joining trees with themselves and with each other.
import { growTo } from "../common/memory";
import {
  HAS_CIRCLES,
  HAS_LAYERS,
  HAS_STALE,
  MAX_PAIRS,
  MAX_SLOTS_PER_LEAF,
  NO_TREE,
  OUT_OF_MEMORY,
  STRICT,
} from "./constants";
import { candidates, laterMisses, openLeaf } from "./leaf";
import { boxesOverlap, layersAgree, shapesOverlap } from "./overlap";
import { Node } from "./records";
import { boxAt, nodeAt, open, rootOf, rules, siblingOf, slotBounds, slots, treeOf } from "./state";

const PAIR_BYTES = offsetof<Pair>();
/** The most that joining two leaves can write. */
const LEAF_OUTPUT = <usize>(MAX_SLOTS_PER_LEAF * MAX_SLOTS_PER_LEAF) * PAIR_BYTES;


@unmanaged
class Pair {
  lower: i32;
  higher: i32;
}

/** For each entry of a leaf, a bit for each entry of the same or another leaf that it may overlap. */
const HITS = memory.data((MAX_SLOTS_PER_LEAF + 1) * 4, 16);

let output: usize;
let cursor: usize;
/** While the cursor is below this, there is room for all the pairs of two more leaves. */
let safeEnd: usize;
let stopped: bool;
/** The static tree being joined, if it may hold stale entries. */
let staleTree: i32;

/**
 * Writes the pairs to `scratch`, growing the memory as needed, and returns their number, giving up soon after
 * MAX_PAIRS. The top tree holds the moving items and is joined with itself first; those below it hold static ones.
 */
export function pairs(block: usize, scratch: usize, callRules: i32, treeCount: i32): i32 {
  open(block, callRules);
  output = cursor = safeEnd = scratch;
  stopped = false;
  staleTree = NO_TREE;
  const moving = rootOf(treeCount - 1);
  joinSelf(moving);
  for (let tree = 0; tree < treeCount - 1; tree++) {
    if (callRules & HAS_STALE) staleTree = tree;
    if (mayPair(moving, rootOf(tree))) join(moving, rootOf(tree));
  }
  const count = <i32>((cursor - output) / PAIR_BYTES);
  return stopped && count <= MAX_PAIRS ? OUT_OF_MEMORY : count;
}


@inline
function hasRoom(): bool {
  return cursor < safeEnd || makeRoom();
}

/** Grows the output by an eighth. */
function makeRoom(): bool {
  const wanted = cursor + ((cursor - output) >> 3) + LEAF_OUTPUT;
  stopped = cursor - output > <usize>MAX_PAIRS * PAIR_BYTES || !growTo(wanted + LEAF_OUTPUT);
  if (!stopped) safeEnd = min(wanted, output + <usize>(MAX_PAIRS + 1) * PAIR_BYTES);
  return !stopped;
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
    changetype<Pair>(end).lower = min(id, otherId);
    changetype<Pair>(end).higher = max(id, otherId);
    end += <usize>overlaps * PAIR_BYTES;
    hits &= hits - 1;
    entries = select<u32>(entries, later, hits);
    hits = select<u32>(hits, laterHits, hits);
  } while (entries);
  cursor = rules & ~STRICT ? keepTruePairs(cursor, end) : end;
}

function keepTruePairs(start: usize, end: usize): usize {
  let kept = start;
  for (let next = start; next < end; next += PAIR_BYTES) {
    const pair = changetype<Pair>(next);
    if (staleTree != NO_TREE && treeOf(pair.lower) != staleTree && treeOf(pair.higher) != staleTree) continue;
    if (rules & HAS_LAYERS && !layersAgree(pair.lower, pair.higher)) continue;
    const overlaps = !(rules & HAS_CIRCLES) || shapesOverlap(pair.lower, pair.higher);
    store<u64>(kept, load<u64>(next));
    kept += <usize>overlaps * PAIR_BYTES;
  }
  return kept;
}
