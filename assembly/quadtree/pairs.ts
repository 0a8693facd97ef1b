// All overlapping pairs, by joining trees with themselves and with each other.
import { growTo } from "../common/memory";
import { candidates, columnsOf, laterCandidates } from "./leaf";
import { boxesMeet, boxesOverlap, layersAgree, shapesOverlap } from "./overlap";
import {
  boxAt,
  HAS_CIRCLES,
  HAS_LAYERS,
  Node,
  nodeAt,
  open,
  rules,
  siblingOf,
  slotBounds,
  slots,
  STRICT,
} from "./tables";

const MAX_PAIRS = 1 << 25;
const OUT_OF_MEMORY = -1;
/** Two leaves give at most 32 × 32 pairs. */
const LEAF_OUTPUT: usize = 32 * 32 * 8;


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

const MATCHES = memory.data(33 * offsetof<Match>(), 8);

let output: usize;
let cursor: usize;
/** Up to here the cursor is sure of room for two more leaves. */
let safeEnd: usize;
let stopped: bool;

/** Writes the pairs to `scratch` and returns their number, giving up soon after MAX_PAIRS. A missing root is -1. */
export function pairs(block: usize, scratch: usize, callRules: i32, movingRoot: i32, staticRoot: i32): i32 {
  open(block, callRules);
  output = cursor = safeEnd = scratch;
  stopped = false;
  const moving = nodeAt(movingRoot);
  joinSelf(moving);
  if (staticRoot >= 0 && mayPair(moving, nodeAt(staticRoot))) join(moving, nodeAt(staticRoot));
  const count = <i32>((cursor - output) >> 3);
  return stopped && count <= MAX_PAIRS ? OUT_OF_MEMORY : count;
}


@inline
function hasRoom(): bool {
  return cursor < safeEnd || makeRoom();
}

function makeRoom(): bool {
  const wanted = cursor + ((cursor - output) >> 3) + LEAF_OUTPUT;
  stopped = cursor - output > <usize>MAX_PAIRS * 8 || !growTo(wanted + LEAF_OUTPUT);
  if (!stopped) safeEnd = min(wanted, output + <usize>MAX_PAIRS * 8 + 8);
  return !stopped;
}


@inline
function mayPair(a: Node, b: Node): bool {
  return boxesMeet(a.low, a.high, b) && (a.layers & b.masks) != 0 && (b.layers & a.masks) != 0;
}

function joinSelf(node: Node): void {
  if (!(node.layers & node.masks) || stopped) return;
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
  const swaps = select<bool>(b.girth > a.girth, a.count > 0, bothOrNeither);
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
  for (let i = 0; i < count - 1; i++) last = note(last, first + i, laterCandidates(columns, count, i));
  addPairs(last, first);
}

function joinLeaves(a: Node, b: Node): void {
  let last = MATCHES;
  for (let near = candidates(a, b.low, b.high); near; near &= near - 1) {
    const slot = a.first + ctz(near);
    const box = boxAt(slotBounds, slot);
    last = note(last, slot, candidates(b, box.low, box.high));
  }
  addPairs(last, b.first);
}

// Whether a slot has hits, and whether a hit is a true overlap, cannot be predicted. So the two below always write,
// and move on only if what they wrote counts.

@inline
function note(end: usize, slot: i32, hits: u32): usize {
  changetype<Match>(end).slot = slot;
  changetype<Match>(end).hits = hits;
  return end + ((<usize>(hits != 0)) << 3);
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
    end += (<usize>boxesOverlap(box.low, box.high, boxAt(boxes, otherSlot), strict)) << 3;
    hits &= hits - 1;
    const following = changetype<Match>(next + 8).hits;
    next += (<usize>(hits == 0)) << 3;
    hits = select<u32>(hits, following, hits);
  } while (next < matchesEnd);
  cursor = rules & (HAS_LAYERS | HAS_CIRCLES) ? keepTruePairs(cursor, end) : end;
}

function keepTruePairs(start: usize, end: usize): usize {
  let kept = start;
  for (let next = start; next < end; next += 8) {
    const pair = changetype<Pair>(next);
    if (rules & HAS_LAYERS && !layersAgree(pair.lower, pair.higher)) continue;
    const overlaps = !(rules & HAS_CIRCLES) || shapesOverlap(pair.lower, pair.higher);
    store<u64>(kept, load<u64>(next));
    kept += (<usize>overlaps) << 3;
  }
  return kept;
}
