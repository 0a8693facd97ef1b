// The items that rank first by a key, ties going to the lowest id. For a probe at rest the key is the distance from
// its corner to the item; for a cast it is the time at which its bounds first meet the item's.
import { Span, spanAt } from "../common/memory";
import { MAX_SAFE_SQUARE, MIN_SAFE_SQUARE, ROUNDING_MARGIN } from "../common/rounding";
import { HAS_CIRCLES, MAX_SLOTS_PER_LEAF, ROUND } from "./constants";
import { candidates } from "./leaf";
import { centreOf, gapsTo, safeScale, squaredLength } from "./overlap";
import { Box, ClosestParams, Node } from "./records";
import {
  bounds,
  boxAt,
  flagsOf,
  isWanted,
  maskOf,
  measuresOf,
  nodeAt,
  open,
  probe,
  rootOf,
  rules,
  siblingOf,
  slotBounds,
  slots,
} from "./state";

/** A circle's distance may round to a hair less than that of its bounds. */
const SLACK = 1 + ROUNDING_MARGIN;
/** An insertion sort gives up after this many moves for each item. */
const MAX_MOVES = 8;

const entryTimes = spanAt<f64>(memory.data(8 * MAX_SLOTS_PER_LEAF, 8));

let isCast: bool;
let motion = f64x2.splat(0);
/** All ones in the lane of an axis on which the probe moves toward lesser coordinates. */
let isBackward = f64x2.splat(0);
/**
 * The best items so far. They are unordered until there are `maxCount`, and from then on a heap with the worst on top.
 */
let ids: Span<i32> = spanAt<i32>(0);
let keys: Span<f64> = spanAt<f64>(0);
let count: i32;
let maxCount: i32;
/** An item with a greater key cannot be among the best. */
let cutoff: f64;

/** Writes the keys to `scratch`, and the ids after room for `maxCount` keys, both best first. Returns their number. */
export function closest(block: usize, params: ClosestParams, scratch: usize): i32 {
  open(block, params.rules);
  // Adding 0 turns -0 into 0.
  motion = f64x2.add(f64x2(params.dx, params.dy), f64x2.splat(0));
  isBackward = f64x2.lt(motion, f64x2.splat(0));
  isCast = params.dx != 0 || params.dy != 0;
  maxCount = params.maxCount;
  cutoff = params.maxKey;
  keys = spanAt<f64>(scratch);
  ids = spanAt<i32>(keys.addressOf(maxCount));
  count = 0;
  for (let tree = 0; tree < params.treeCount; tree++) visit(rootOf(tree), keyOf(rootOf(tree)), tree);
  if (count < maxCount) {
    if (sortByInsertion()) return count;
    makeHeap();
  }
  // Heapsort: the worst goes to the end, again and again.
  for (let last = count - 1; last > 0; last--) {
    const id = ids[last];
    const key = keys[last];
    ids[last] = ids[0];
    keys[last] = keys[0];
    sink(id, key, 0, last);
  }
  return count;
}


@inline
function lengthOf(vector: v128): f64 {
  const squared = squaredLength(vector);
  if (squared > MIN_SAFE_SQUARE && squared < MAX_SAFE_SQUARE) return sqrt(squared);
  const scale = safeScale(max(abs(f64x2.extract_lane(vector, 0)), abs(f64x2.extract_lane(vector, 1))));
  return sqrt(squaredLength(f64x2.mul(vector, f64x2.splat(scale)))) / scale;
}

/**
 * When the probe first meets the box, and when it last does. On an axis with no motion the times are infinite, with the
 * right signs; or NaN where the boxes just touch, which `pmax` and `pmin` pass over.
 */
@inline
function passage(box: Box): v128 {
  const mover = boxAt(bounds, probe);
  const toStart = f64x2.div(f64x2.sub(box.low, mover.high), motion);
  const toEnd = f64x2.div(f64x2.sub(box.high, mover.low), motion);
  const enters = f64x2.pmax(f64x2.splat(0), v128.bitselect(toEnd, toStart, isBackward));
  const exits = f64x2.pmin(f64x2.splat(Infinity), v128.bitselect(toStart, toEnd, isBackward));
  const enter = f64x2.pmax(enters, f64x2.shuffle(enters, enters, 1, 0));
  const exit = f64x2.pmin(exits, f64x2.shuffle(exits, exits, 1, 0));
  return f64x2.shuffle(enter, exit, 0, 2);
}

/** Infinity for a miss. */
@inline
function entryTime(box: Box): f64 {
  const times = passage(box);
  const enter = f64x2.extract_lane(times, 0);
  return enter <= f64x2.extract_lane(times, 1) ? enter : Infinity;
}

/** A bit for each entry that may meet the bounds of the part of the cast that goes through the leaf. */
@inline
function candidatesOnPath(leaf: Node): u32 {
  const mover = boxAt(bounds, probe);
  const times = passage(leaf);
  const from = f64x2.mul(motion, f64x2.splat(f64x2.extract_lane(times, 0)));
  const to = f64x2.mul(motion, f64x2.splat(min(f64x2.extract_lane(times, 1), cutoff)));
  const largest = f64x2.pmax(f64x2.pmax(f64x2.abs(mover.low), f64x2.abs(mover.high)), f64x2.abs(motion));
  const margin = f64x2.mul(largest, f64x2.splat(4 * ROUNDING_MARGIN));
  return candidates(
    leaf,
    f64x2.add(f64x2.sub(mover.low, margin), f64x2.pmin(from, to)),
    f64x2.add(f64x2.add(mover.high, margin), f64x2.pmax(from, to)),
  );
}


@inline
function distanceTo(box: Box): f64 {
  return lengthOf(gapsTo(boxAt(bounds, probe).low, box));
}


@inline
function keyOf(box: Box): f64 {
  return isCast ? entryTime(box) : distanceTo(box);
}

function visit(node: Node, key: f64, tree: i32): void {
  if (key > cutoff * SLACK || !(node.layers & maskOf(probe))) return;
  if (node.count > 0) return isCast ? castThroughLeaf(node, tree) : visitLeaf(node, tree);
  const left = nodeAt(node.first);
  const right = siblingOf(left);
  const leftKey = keyOf(left);
  const rightKey = keyOf(right);
  if (leftKey <= rightKey) {
    visit(left, leftKey, tree);
    visit(right, rightKey, tree);
  } else {
    visit(right, rightKey, tree);
    visit(left, leftKey, tree);
  }
}

/** Which entries are met cannot be predicted, so all are timed first, with no branch. */
function castThroughLeaf(leaf: Node, tree: i32): void {
  const first = leaf.first;
  const boxes = changetype<usize>(boxAt(slotBounds, first));
  let met: u32 = 0;
  for (let left = candidatesOnPath(leaf); left; left &= left - 1) {
    const times = passage(boxAt(boxes, ctz(left)));
    const enter = f64x2.extract_lane(times, 0);
    entryTimes[ctz(left)] = enter;
    met |= (<u32>(enter <= f64x2.extract_lane(times, 1))) << ctz(left);
  }
  for (; met; met &= met - 1) {
    const id = slots[first + ctz(met)];
    const key = entryTimes[ctz(met)];
    if (key <= cutoff && isWanted(id, tree)) offer(id, key);
  }
}

function visitLeaf(leaf: Node, tree: i32): void {
  for (let slot = leaf.first; slot < leaf.first + leaf.count; slot++) {
    let key = distanceTo(boxAt(slotBounds, slot));
    if (key > cutoff * SLACK) continue;
    const id = slots[slot];
    if (!isWanted(id, tree)) continue;
    if (rules & HAS_CIRCLES && flagsOf(id) & ROUND) {
      key = max(0, lengthOf(f64x2.sub(centreOf(id), boxAt(bounds, probe).low)) - measuresOf(id).radius);
    }
    if (key <= cutoff) offer(id, key);
  }
}


@inline
function isWorse(place: i32, id: i32, key: f64): bool {
  return keys[place] >= key && (keys[place] > key || ids[place] > id);
}


@inline
function offer(id: i32, key: f64): void {
  if (count < maxCount) {
    ids[count] = id;
    keys[count] = key;
    if (++count < maxCount) return;
    makeHeap();
  } else if (isWorse(0, id, key)) {
    sink(id, key, 0, count);
  }
  cutoff = keys[0];
}

/** Nearer nodes are visited first, so items come nearly in order. False if they did not, and are still unsorted. */
function sortByInsertion(): bool {
  let movesLeft = MAX_MOVES * count;
  for (let next = 1; next < count && movesLeft >= 0; next++) {
    const id = ids[next];
    const key = keys[next];
    let place = next;
    for (; place > 0 && isWorse(place - 1, id, key); place--) {
      ids[place] = ids[place - 1];
      keys[place] = keys[place - 1];
    }
    ids[place] = id;
    keys[place] = key;
    movesLeft -= next - place;
  }
  return movesLeft >= 0;
}

function makeHeap(): void {
  for (let place = (count >> 1) - 1; place >= 0; place--) sink(ids[place], keys[place], place, count);
}

/** Puts an item in the heap of `size` at `place`, or as far below that as it belongs. */
function sink(id: i32, key: f64, place: i32, size: i32): void {
  for (let child = 2 * place + 1; child < size; child = 2 * place + 1) {
    if (child + 1 < size && isWorse(child + 1, ids[child], keys[child])) child++;
    if (!isWorse(child, id, key)) break;
    ids[place] = ids[child];
    keys[place] = keys[child];
    place = child;
  }
  ids[place] = id;
  keys[place] = key;
}
