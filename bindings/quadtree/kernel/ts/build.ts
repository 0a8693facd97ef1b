// Builds a tree over a run of slots, exactly as assembly/quadtree/build.ts does, which explains the method.
import { MAX_ROUNDS, type TreeShape } from "../kernel";
import { fillLeaf } from "./leaf";
import { COUNT, FIRST, LAYERS, MASKS, type Store } from "./state";
import { centres, halfCentre, setApart, survey, trimCentres } from "./survey";

const MAX_LEVELS = 8;
/** A shorter run is not worth sampling. */
const MIN_SAMPLED = 128;

let shape: TreeShape;
let nextNode = 0;
let spare: Int32Array;
let codes: Uint16Array;
const startsByRound: Int32Array[] = [];
/** The middle and size of the square being sorted into, at half scale. */
const frame = { x: 0.5, y: 0.5, width: 0.5, height: 0.5 };

/** Returns the node after the tree's last. */
export function build(store: Store, first: number, count: number, root: number, treeShape: TreeShape): number {
  shape = treeShape;
  nextNode = root;
  if (!(spare?.length >= count)) {
    spare = new Int32Array(count + (count >> 2));
    codes = new Uint16Array(spare.length);
  }
  buildRun(store, addNodes(store, 1), first, count, 0, -1);
  return nextNode;
}

/** `stalls` counts the sorts in a row that left most of the run in one cell; it is -1 before the first sort. */
function buildRun(store: Store, node: number, first: number, count: number, round: number, stalls: number): void {
  if (count <= shape.slotsPerLeaf) {
    fillLeaf(store, node, first, count);
    return;
  }
  let cut = count >> 1;
  let partsRound = MAX_ROUNDS;
  if (round < MAX_ROUNDS) {
    survey(store, first, count);
    const staying = count >= MIN_SAMPLED ? setApart(store, first, count, spare) : 0;
    if (staying > 0) {
      cut = staying;
      partsRound = round + 1;
    } else if (centres.minX !== centres.maxX || centres.minY !== centres.maxY) {
      sortRun(store, node, first, count, round, stalls);
      return;
    }
  }
  const left = addChildren(store, node);
  buildRun(store, left, first, cut, partsRound, stalls);
  buildRun(store, left + 1, first + cut, count - cut, partsRound, stalls);
  enclose(store, node);
}

function sortRun(store: Store, node: number, first: number, count: number, round: number, stalls: number): void {
  if (stalls >= 2) trimCentres(store, first, count);
  const world = stalls < 0 ? shape.bounds : undefined;
  const side = Math.max(centres.maxX - centres.minX, centres.maxY - centres.minY);
  frame.x = world ? world.x * 0.5 + world.width * 0.25 : (centres.minX + centres.maxX) * 0.5;
  frame.y = world ? world.y * 0.5 + world.height * 0.25 : (centres.minY + centres.maxY) * 0.5;
  frame.width = world ? world.width * 0.5 : side;
  frame.height = world ? world.height * 0.5 : side;
  let levels = 1;
  while (levels < MAX_LEVELS && 8 << (2 * levels) < count) levels++;
  const cellCount = 1 << (2 * levels);
  if (!(startsByRound[round]?.length >= cellCount + 2)) startsByRound[round] = new Int32Array(cellCount + 2);
  const starts = startsByRound[round];
  sortByCell(store, first, count, starts, levels);
  buildCells(store, node, starts, cellCount, 0, cellCount, round + 1, Math.max(stalls, 0));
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

/** Afterwards cell c has the slots from starts[c] up to starts[c + 1]. */
function sortByCell({ slots, bounds }: Store, first: number, count: number, starts: Int32Array, levels: number): void {
  const cellCount = 1 << (2 * levels);
  const across = 1 << levels;
  const half = across * 0.5;
  const { x, y } = frame;
  const scaleX = across / Math.max(frame.width, 1e-300);
  const scaleY = across / Math.max(frame.height, 1e-300);
  const unsorted = spare;
  const cells = codes;

  starts.fill(0, 0, cellCount + 2);
  for (let i = 0; i < count; i++) {
    const id = slots[first + i];
    const column = clampedCell((halfCentre(bounds, 4 * id) - x) * scaleX + half, across - 1);
    const row = clampedCell((halfCentre(bounds, 4 * id + 1) - y) * scaleY + half, across - 1);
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
  store: Store,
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
  while (count > shape.slotsPerLeaf && to - from > 1) {
    const middle = (from + to) >> 1;
    if (starts[middle] === first) from = middle;
    else if (starts[middle] === first + count) to = middle;
    else {
      const left = addChildren(store, node);
      buildCells(store, left, starts, cellCount, from, middle, round, stalls);
      buildCells(store, left + 1, starts, cellCount, middle, to, round, stalls);
      enclose(store, node);
      return;
    }
  }
  const stalled = 2 * count > starts[cellCount] - starts[0];
  buildRun(store, node, first, count, round, stalled ? stalls + 1 : 0);
}

function addNodes(store: Store, count: number): number {
  nextNode += count;
  if (16 * nextNode > store.links.length) {
    const links = new Int32Array(32 * nextNode);
    links.set(store.links);
    store.links = links;
    store.nodes = new Float64Array(links.buffer);
  }
  return nextNode - count;
}

function addChildren(store: Store, node: number): number {
  const left = addNodes(store, 2);
  store.links[16 * node + FIRST] = left;
  store.links[16 * node + COUNT] = 0;
  return left;
}

function enclose({ nodes, links }: Store, node: number): void {
  const left = links[16 * node + FIRST];
  const right = left + 1;
  nodes[8 * node] = Math.min(nodes[8 * left], nodes[8 * right]);
  nodes[8 * node + 1] = Math.min(nodes[8 * left + 1], nodes[8 * right + 1]);
  nodes[8 * node + 2] = Math.max(nodes[8 * left + 2], nodes[8 * right + 2]);
  nodes[8 * node + 3] = Math.max(nodes[8 * left + 3], nodes[8 * right + 3]);
  links[16 * node + LAYERS] = links[16 * left + LAYERS] | links[16 * right + LAYERS];
  links[16 * node + MASKS] = links[16 * left + MASKS] | links[16 * right + MASKS];
}
