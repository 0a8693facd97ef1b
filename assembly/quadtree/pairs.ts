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
import { candidates, columnsOf, laterCandidates } from "./leaf";
import { boxesOverlap, layersAgree, shapesOverlap } from "./overlap";
import { Node } from "./records";
import { boxAt, nodeAt, open, rootOf, rules, siblingOf, slotBounds, slots, treeOf } from "./state";

const PAIR_BYTES = offsetof<Pair>();
const MATCH_BYTES = offsetof<Match>();
/** The most that joining two leaves can write. */
const LEAF_OUTPUT = <usize>(MAX_SLOTS_PER_LEAF * MAX_SLOTS_PER_LEAF) * PAIR_BYTES;


@unmanaged
class Pair {
  lower: i32;
  higher: i32;
}

/** A slot, and a bit for each entry of a leaf that it may overlap. */
@unmanaged
class Match {
  slot: i32;
  hits: u32;
}

/** One for each entry of a leaf, and one more that `addPairs` reads ahead into. */
const MATCHES = memory.data((MAX_SLOTS_PER_LEAF + 1) * offsetof<Match>(), 8);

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
  const first = leaf.first;
  const count = leaf.count;
  const columns = columnsOf(leaf);
  let last = MATCHES;
  for (let i = 0; i < count - 1; i++) last = addMatch(last, first + i, laterCandidates(columns, count, i));
  addPairs(last, first);
}

function joinLeaves(a: Node, b: Node): void {
  let last = MATCHES;
  for (let near = candidates(a, b.low, b.high); near; near &= near - 1) {
    const slot = a.first + ctz(near);
    const box = boxAt(slotBounds, slot);
    last = addMatch(last, slot, candidates(b, box.low, box.high));
  }
  addPairs(last, b.first);
}

// Whether a slot has hits, and whether a hit is a true overlap, cannot be predicted. So the two below always write,
// and move on only if what they wrote counts.

@inline
function addMatch(end: usize, slot: i32, hits: u32): usize {
  changetype<Match>(end).slot = slot;
  changetype<Match>(end).hits = hits;
  return end + <usize>(hits != 0) * MATCH_BYTES;
}

/** Pairs the slot of each match with those of its hits, in the leaf that starts at `first`, that it truly overlaps. */
@inline
function addPairs(matchesEnd: usize, first: i32): void {
  if (matchesEnd == MATCHES || !hasRoom()) return;
  const ids = slots;
  const boxes = slotBounds;
  const strict = (rules & STRICT) != 0;
  let end = cursor;
  let next = MATCHES;
  let hits = changetype<Match>(next).hits;
  do {
    const slot = changetype<Match>(next).slot;
    const otherSlot = first + ctz(hits);
    const pair = changetype<Pair>(end);
    pair.lower = min(ids[slot], ids[otherSlot]);
    pair.higher = max(ids[slot], ids[otherSlot]);
    const box = boxAt(boxes, slot);
    end += <usize>boxesOverlap(box.low, box.high, boxAt(boxes, otherSlot), strict) * PAIR_BYTES;
    hits &= hits - 1;
    const following = changetype<Match>(next + MATCH_BYTES).hits;
    next += <usize>(hits == 0) * MATCH_BYTES;
    hits = select<u32>(hits, following, hits);
  } while (next < matchesEnd);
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
