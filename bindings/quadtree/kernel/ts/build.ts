// Builds a tree over a run of slots, exactly as assembly/quadtree/build.ts does, which explains the method.
import {
  ITEMS_PER_CELL,
  MAX_LEVELS,
  MAX_ROUNDS,
  MAX_STALLS,
  MIN_EXTENT,
  MIN_SAMPLED,
  NOT_YET_SORTED,
} from "../../../../assembly/quadtree/constants";
import type { BuildRequest } from "../kernel";
import { enclose, makeBranch } from "../nodes";
import { centroidBounds, halfCentroid, measureRun, setApart, trimCentroidBounds } from "./centroids";
import { fillLeaf } from "./leaf";
import { type KernelState, reserveNodes } from "./state";

let running: BuildRequest;
let nextNode = 0;
let spare: Int32Array;
let codes: Uint16Array;
const startsByRound: Int32Array[] = [];
/** The middle and size of the square being sorted into, at half scale. */
const frame = { x: NaN, y: NaN, width: NaN, height: NaN };

/** Returns the node after the tree's last. */
export function build(state: KernelState, request: BuildRequest): number {
  const { first, count, root } = request;
  running = request;
  nextNode = root;
  if (!(spare?.length >= count)) {
    spare = new Int32Array(count + (count >> 2));
    codes = new Uint16Array(spare.length);
  }
  buildRun(state, addNodes(state, 1), first, count, 0, NOT_YET_SORTED);
  return nextNode;
}

/** `stalls` counts the sorts in a row that left most of the run in one cell. */
function buildRun(state: KernelState, node: number, first: number, count: number, round: number, stalls: number): void {
  if (count <= running.slotsPerLeaf) {
    fillLeaf(state, node, first, count);
    return;
  }
  let cut = count >> 1;
  let partsRound = MAX_ROUNDS;
  if (round < MAX_ROUNDS) {
    measureRun(state, first, count);
    const staying = count >= MIN_SAMPLED ? setApart(state, first, count, spare) : 0;
    if (staying > 0) {
      cut = staying;
      partsRound = round + 1;
    } else if (centroidBounds.minX !== centroidBounds.maxX || centroidBounds.minY !== centroidBounds.maxY) {
      sortRun(state, node, first, count, round, stalls);
      return;
    }
  }
  const left = addChildren(state, node);
  buildRun(state, left, first, cut, partsRound, stalls);
  buildRun(state, left + 1, first + cut, count - cut, partsRound, stalls);
  enclose(state, node);
}

function sortRun(state: KernelState, node: number, first: number, count: number, round: number, stalls: number): void {
  if (stalls >= MAX_STALLS) trimCentroidBounds(state, first, count);
  const world = stalls === NOT_YET_SORTED ? running.world : undefined;
  const side = Math.max(centroidBounds.maxX - centroidBounds.minX, centroidBounds.maxY - centroidBounds.minY);
  frame.x = world ? world.x * 0.5 + world.width * 0.25 : (centroidBounds.minX + centroidBounds.maxX) * 0.5;
  frame.y = world ? world.y * 0.5 + world.height * 0.25 : (centroidBounds.minY + centroidBounds.maxY) * 0.5;
  frame.width = world ? world.width * 0.5 : side;
  frame.height = world ? world.height * 0.5 : side;
  let levels = 1;
  while (levels < MAX_LEVELS && ITEMS_PER_CELL << (2 * levels) < count) levels++;
  const cellCount = 1 << (2 * levels);
  if (!(startsByRound[round]?.length >= cellCount + 2)) startsByRound[round] = new Int32Array(cellCount + 2);
  const starts = startsByRound[round];
  sortByCell(state, first, count, starts, levels);
  buildCells(state, node, starts, cellCount, 0, cellCount, round + 1, Math.max(stalls, 0));
}

/** The bits of a byte, moved to the even places. */
function spreadBits(byte: number): number {
  const nibbles = (byte | (byte << 4)) & 0x0f0f;
  const twos = (nibbles | (nibbles << 2)) & 0x3333;
  return (twos | (twos << 1)) & 0x5555;
}

function clampedCell(position: number, last: number): number {
  return position < last ? (position > 0 ? position | 0 : 0) : last;
}

/** A counting sort by Morton code. Afterwards cell c has the slots from starts[c] up to starts[c + 1]. */
function sortByCell(
  { slots, bounds }: KernelState,
  first: number,
  count: number,
  starts: Int32Array,
  levels: number,
): void {
  const cellCount = 1 << (2 * levels);
  const across = 1 << levels;
  const half = across * 0.5;
  const { x, y } = frame;
  const scaleX = across / Math.max(frame.width, MIN_EXTENT);
  const scaleY = across / Math.max(frame.height, MIN_EXTENT);
  const unsorted = spare;
  const cells = codes;

  starts.fill(0, 0, cellCount + 2);
  for (let i = 0; i < count; i++) {
    const id = slots[first + i];
    const column = clampedCell((halfCentroid(bounds, 4 * id) - x) * scaleX + half, across - 1);
    const row = clampedCell((halfCentroid(bounds, 4 * id + 1) - y) * scaleY + half, across - 1);
    const code = spreadBits(column) | (spreadBits(row) << 1);
    unsorted[i] = id;
    cells[i] = code;
    starts[code + 2]++;
  }
  starts[0] = first;
  for (let cell = 1; cell <= cellCount; cell++) starts[cell] += starts[cell - 1];
  for (let i = 0; i < count; i++) slots[starts[cells[i] + 1]++] = unsorted[i];
}

function buildCells(
  state: KernelState,
  node: number,
  starts: Int32Array,
  cellCount: number,
  from: number,
  to: number,
  round: number,
  stalls: number,
): void {
  const first = starts[from];
  const count = starts[to] - first;
  while (count > running.slotsPerLeaf && to - from > 1) {
    const middle = (from + to) >> 1;
    if (starts[middle] === first) from = middle;
    else if (starts[middle] === first + count) to = middle;
    else {
      const left = addChildren(state, node);
      buildCells(state, left, starts, cellCount, from, middle, round, stalls);
      buildCells(state, left + 1, starts, cellCount, middle, to, round, stalls);
      enclose(state, node);
      return;
    }
  }
  const stalled = 2 * count > starts[cellCount] - starts[0];
  buildRun(state, node, first, count, round, stalled ? stalls + 1 : 0);
}

function addNodes(state: KernelState, count: number): number {
  nextNode += count;
  reserveNodes(state, nextNode);
  return nextNode - count;
}

function addChildren(state: KernelState, node: number): number {
  const left = addNodes(state, 2);
  makeBranch(state, node, left);
  return left;
}
