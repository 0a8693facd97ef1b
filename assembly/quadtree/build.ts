// Builds a tree over a run of slots. One counting sort by the Morton code of each centre files the run into a square
// of cells, and the running totals of that sort are the quadrants at every level. A quadrant is split in two steps,
// top from bottom and left from right, which leaves fuller leaves. A cell that is still crowded gets another round,
// with a square fitted to it, so that clusters and outliers cost a pass and no more.
import { Span, spanAt } from "../common/memory";
import { TO_INTEGER } from "../common/numbers";
import { fillLeaf } from "./leaf";
import { centres, halfCentre, setApart, survey, trimCentres } from "./survey";
import { bounds, boxAt, Node, nodeAt, open, siblingOf, slotBounds, slots } from "./tables";

const MAX_LEVELS = 8;
const MAX_ROUNDS = 40;
/** A shorter run is not worth sampling. */
const MIN_SAMPLED = 128;

/** Each byte with its bits moved to the even places. */
const spreadBits = spanAt<u16>(memory.data(512, 2));
for (let byte = 1; byte < 256; byte++) spreadBits[byte] = (spreadBits[byte >> 1] << 2) | (<u16>(byte & 1));

let leafSize: i32;
let nextNode: i32;
let nodeLimit: i32;
let spare: Span<i32> = spanAt<i32>(0);
let codes: Span<u16> = spanAt<u16>(0);
/** The user's bounds, at half scale, which the first sort uses when the width is not negative. */
let worldMiddle = f64x2.splat(0);
let worldSize = f64x2.splat(0);

/** Returns the node after the tree's last; past `nodeCapacity`, the tree is unfinished. */
export function build(
  block: usize,
  scratch: usize,
  rules: i32,
  first: i32,
  count: i32,
  root: i32,
  nodeCapacity: i32,
  maxLeafSize: i32,
  x: f64,
  y: f64,
  width: f64,
  height: f64,
): i32 {
  open(block, rules);
  leafSize = maxLeafSize;
  nextNode = root + 1;
  nodeLimit = nodeCapacity;
  spare = spanAt<i32>(scratch);
  codes = spanAt<u16>(spare.addressOf(count));
  worldMiddle = f64x2(x * 0.5 + width * 0.25, y * 0.5 + height * 0.25);
  worldSize = f64x2(width * 0.5, height * 0.5);
  if (nextNode <= nodeLimit)
    buildRun(nodeAt(root), first, count, spanAt<i32>(codes.addressOf((count + 1) & ~1)), 0, -1);
  if (nextNode > nodeLimit) return nextNode;
  copyBounds(first, count);
  // Children come after their parents.
  for (let index = nextNode - 1; index >= root; index--) {
    if (nodeAt(index).count > 0) fillLeaf(nodeAt(index));
    else enclose(nodeAt(index));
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

/** `stalls` counts the sorts in a row that left most of the run in one cell; it is -1 before the first sort. */
function buildRun(node: Node, first: i32, count: i32, starts: Span<i32>, round: i32, stalls: i32): void {
  if (count <= leafSize) return makeLeaf(node, first, count);
  if (round >= MAX_ROUNDS) return buildParts(node, first, count, count >> 1, starts, round, stalls);

  survey(first, count);
  const staying = count >= MIN_SAMPLED ? setApart(first, count, spare) : 0;
  if (staying > 0) return buildParts(node, first, count, staying, starts, round + 1, stalls);
  if (centres.minX == centres.maxX && centres.minY == centres.maxY) {
    return buildParts(node, first, count, count >> 1, starts, MAX_ROUNDS, stalls);
  }

  if (stalls >= 2) trimCentres(first, count);
  const side = max(centres.maxX - centres.minX, centres.maxY - centres.minY);
  const usesWorld = stalls < 0 && f64x2.extract_lane(worldSize, 0) >= 0;
  const middle = usesWorld ? worldMiddle : f64x2.mul(f64x2.add(centres.low, centres.high), f64x2.splat(0.5));
  let levels = 1;
  while (levels < MAX_LEVELS && 8 << (2 * levels) < count) levels++;
  sortByCell(first, count, starts, levels, middle, usesWorld ? worldSize : f64x2.splat(side));
  buildCells(node, starts, 1 << (2 * levels), 0, 1 << (2 * levels), round + 1, max(stalls, 0));
}

function buildParts(node: Node, first: i32, count: i32, cut: i32, starts: Span<i32>, round: i32, stalls: i32): void {
  if (!addChildren(node)) return;
  buildRun(nodeAt(node.first), first, cut, starts, round, stalls);
  buildRun(nodeAt(node.first + 1), first + cut, count - cut, starts, round, stalls);
}

/** Afterwards cell c has the slots from starts[c] up to starts[c + 1]. */
function sortByCell(first: i32, count: i32, starts: Span<i32>, levels: i32, middle: v128, size: v128): void {
  const cellCount = 1 << (2 * levels);
  const across = <f64>(1 << levels);
  const scale = f64x2.div(f64x2.splat(across), f64x2.pmax(size, f64x2.splat(1e-300)));
  const half = f64x2.splat(across * 0.5);
  const last = f64x2.splat(across - 1);
  const ids = slots;
  const boxes = bounds;
  const unsorted = spare;
  const cells = codes;

  memory.fill(starts.addressOf(0), 0, 4 * (cellCount + 2));
  for (let i = 0; i < count; i++) {
    const id = ids[first + i];
    const position = f64x2.add(f64x2.mul(f64x2.sub(halfCentre(boxAt(boxes, id)), middle), scale), half);
    const cell = f64x2.floor(f64x2.pmin(f64x2.pmax(position, f64x2.splat(0)), last));
    const whole = f64x2.add(cell, f64x2.splat(TO_INTEGER));
    const code =
      (<i32>spreadBits[i32x4.extract_lane(whole, 0)]) | ((<i32>spreadBits[i32x4.extract_lane(whole, 2)]) << 1);
    unsorted[i] = id;
    cells[i] = <u16>code;
    starts[code + 2] += 1;
  }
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

function buildCells(node: Node, starts: Span<i32>, cellCount: i32, from: i32, to: i32, round: i32, stalls: i32): void {
  const first = starts[from];
  const count = starts[to] - first;
  if (count <= leafSize) return makeLeaf(node, first, count);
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
