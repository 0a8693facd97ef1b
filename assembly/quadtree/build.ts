// Builds a bounding volume hierarchy over a run of slots. One counting sort by the Morton code of each centroid files
// the run into a square of cells, and the running totals of that sort are the quadrants at every level. A quadrant is
// split in two steps, top from bottom and left from right, which leaves fuller leaves. A cell that is still crowded
// gets another round, with a square fitted to it, so that clusters and outliers cost one more pass each.
import { hoisted, Span, spanAt } from "../common/memory";
import { TO_INTEGER } from "../common/numbers";
import { centroidBounds, halfCentroid, measureRun, setApart, trimCentroidBounds } from "./centroids";
import {
  ITEMS_PER_CELL,
  MAX_LEVELS,
  MAX_ROUNDS,
  MAX_STALLS,
  MIN_EXTENT,
  MIN_SAMPLED,
  NOT_YET_SORTED,
} from "./constants";
import { fillLeaf } from "./leaf";
import { BuildParams, Node } from "./records";
import { bounds, boxAt, nodeAt, open, siblingOf, slotBounds, slots } from "./state";

/** Each byte with its bits moved to the even places. */
const spreadBits = spanAt<u16>(memory.data(512, 2));
for (let byte = 1; byte < 256; byte++) spreadBits[byte] = (spreadBits[byte >> 1] << 2) | (<u16>(byte & 1));

const COPIED_AHEAD = 1024;

let slotsPerLeaf: i32;
let nextNode: i32;
let nodeLimit: i32;
let spare: Span<i32> = spanAt<i32>(0);
let codes: Span<u16> = spanAt<u16>(0);
/** The user's bounds, at half scale as centroids are. */
let hasWorld: bool;
let worldCentre = f64x2.splat(0);
let worldSize = f64x2.splat(0);

/**
 * Returns the node after the tree's last; past `nodeCapacity`, the tree is unfinished. `scratch` takes a spare id and
 * a code for each item, and then a table of cells for each round.
 */
export function build(block: usize, params: BuildParams, scratch: usize): i32 {
  open(block, params.rules);
  const first = params.first;
  const count = params.count;
  const root = params.root;
  slotsPerLeaf = params.slotsPerLeaf;
  nextNode = root + 1;
  nodeLimit = params.nodeCapacity;
  spare = spanAt<i32>(scratch);
  codes = spanAt<u16>(spare.addressOf(count));
  hasWorld = params.hasWorld;
  worldCentre = f64x2(params.worldX * 0.5 + params.worldWidth * 0.25, params.worldY * 0.5 + params.worldHeight * 0.25);
  worldSize = f64x2(params.worldWidth * 0.5, params.worldHeight * 0.5);
  const starts = spanAt<i32>(codes.addressOf((count + 1) & ~1));
  if (nextNode <= nodeLimit) buildRun(nodeAt(root), first, count, starts, 0, NOT_YET_SORTED);
  if (nextNode > nodeLimit) return nextNode;
  // Children come after their parents, so going backwards finishes them first. It also goes roughly back through the slots, so
  // their bounds can be copied a stretch at a time, and are still in the processor's cache when their leaf is filled.
  for (let index = nextNode - 1, copiedFrom = first + count; index >= root; index--) {
    const node = nodeAt(index);
    if (node.count == 0) {
      enclose(node);
      continue;
    }
    if (node.first < copiedFrom) {
      const from = max(first, node.first - COPIED_AHEAD);
      copyBounds(from, copiedFrom - from);
      copiedFrom = from;
    }
    fillLeaf(node);
  }
  return nextNode;
}

/** One long loop with no branch, so that many of its scattered reads are under way at once. */
function copyBounds(first: i32, count: i32): void {
  const ids = slots;
  const source = bounds;
  const sorted = slotBounds;
  for (let slot = first; slot < first + count; slot++) {
    const box = boxAt(source, ids[slot]);
    boxAt(sorted, slot).assign(box.low, box.high);
  }
}


@inline
function makeLeaf(node: Node, first: i32, count: i32): void {
  node.first = first;
  node.count = count;
}

/** `stalls` counts the sorts in a row that left most of the run in one cell. */
function buildRun(node: Node, first: i32, count: i32, starts: Span<i32>, round: i32, stalls: i32): void {
  if (count <= slotsPerLeaf) return makeLeaf(node, first, count);
  if (round >= MAX_ROUNDS) return buildParts(node, first, count, count >> 1, starts, round, stalls);

  measureRun(first, count);
  const staying = count >= MIN_SAMPLED ? setApart(first, count, spare) : 0;
  if (staying > 0) return buildParts(node, first, count, staying, starts, round + 1, stalls);
  if (centroidBounds.minX == centroidBounds.maxX && centroidBounds.minY == centroidBounds.maxY) {
    return buildParts(node, first, count, count >> 1, starts, MAX_ROUNDS, stalls);
  }

  if (stalls >= MAX_STALLS) trimCentroidBounds(first, count);
  const side = max(centroidBounds.maxX - centroidBounds.minX, centroidBounds.maxY - centroidBounds.minY);
  const usesWorld = hasWorld && stalls == NOT_YET_SORTED;
  const middle = usesWorld
    ? worldCentre
    : f64x2.mul(f64x2.add(centroidBounds.low, centroidBounds.high), f64x2.splat(0.5));
  let levels = 1;
  while (levels < MAX_LEVELS && ITEMS_PER_CELL << (2 * levels) < count) levels++;
  sortByCell(first, count, starts, levels, middle, usesWorld ? worldSize : f64x2.splat(side));
  buildCells(node, starts, 1 << (2 * levels), 0, 1 << (2 * levels), round + 1, max(stalls, 0));
}

function buildParts(node: Node, first: i32, count: i32, cut: i32, starts: Span<i32>, round: i32, stalls: i32): void {
  if (!addChildren(node)) return;
  buildRun(nodeAt(node.first), first, cut, starts, round, stalls);
  buildRun(nodeAt(node.first + 1), first + cut, count - cut, starts, round, stalls);
}

/** A counting sort by Morton code. Afterwards cell c has the slots from starts[c] up to starts[c + 1]. */
function sortByCell(first: i32, count: i32, starts: Span<i32>, levels: i32, middle: v128, size: v128): void {
  const cellCount = 1 << (2 * levels);
  const across = <f64>(1 << levels);
  const quarter = hoisted(f64x2.splat(0.25));
  const scale = hoisted(f64x2.div(f64x2.splat(across), f64x2.pmax(size, f64x2.splat(MIN_EXTENT))));
  const half = hoisted(f64x2.splat(across * 0.5));
  const last = hoisted(f64x2.splat(across - 1));
  const toInteger = hoisted(f64x2.splat(TO_INTEGER));
  const ids = slots;
  const boxes = bounds;
  const unsorted = spare;
  const cells = codes;
  const spread = spreadBits;

  memory.copy(unsorted.addressOf(0), ids.addressOf(first), 4 * count);
  for (let i = 0; i < count; i++) {
    const centroid = halfCentroid(boxAt(boxes, unsorted[i]), quarter);
    const position = f64x2.add(f64x2.mul(f64x2.sub(centroid, middle), scale), half);
    const cell = f64x2.add(f64x2.floor(f64x2.pmin(f64x2.pmax(position, f64x2.splat(0)), last)), toInteger);
    cells[i] = spread[i32x4.extract_lane(cell, 0)] | (spread[i32x4.extract_lane(cell, 2)] << 1);
  }
  memory.fill(starts.addressOf(0), 0, 4 * (cellCount + 2));
  for (let i = 0; i < count; i++) starts[<i32>cells[i] + 2] += 1;
  starts[0] = first;
  for (let cell = 1, total = first; cell <= cellCount; cell++) {
    total += starts[cell];
    starts[cell] = total;
  }
  for (let i = 0; i < count; i++) {
    const cursor = <i32>cells[i] + 1;
    const slot = starts[cursor];
    starts[cursor] = slot + 1;
    ids[slot] = unsorted[i];
  }
}

/** Makes the subtree for the sorted cells `from` up to `to`, skipping each split that leaves one half empty. */
function buildCells(node: Node, starts: Span<i32>, cellCount: i32, from: i32, to: i32, round: i32, stalls: i32): void {
  const first = starts[from];
  const count = starts[to] - first;
  if (count <= slotsPerLeaf) return makeLeaf(node, first, count);
  while (to - from > 1) {
    const middle = (from + to) >> 1;
    if (starts[middle] == first) from = middle;
    else if (starts[middle] == first + count) to = middle;
    else {
      if (!addChildren(node)) return;
      buildCells(nodeAt(node.first), starts, cellCount, from, middle, round, stalls);
      buildCells(nodeAt(node.first + 1), starts, cellCount, middle, to, round, stalls);
      return;
    }
  }
  const stalled = 2 * count > starts[cellCount] - starts[0];
  buildRun(node, first, count, spanAt<i32>(starts.addressOf(cellCount + 2)), round, stalled ? stalls + 1 : 0);
}


@inline
function addChildren(node: Node): bool {
  node.first = nextNode;
  node.count = 0;
  nextNode += 2;
  return nextNode <= nodeLimit;
}

function enclose(node: Node): void {
  const left = nodeAt(node.first);
  const right = siblingOf(left);
  node.assign(f64x2.pmin(left.low, right.low), f64x2.pmax(left.high, right.high));
  node.layers = left.layers | right.layers;
  node.masks = left.masks | right.masks;
}
