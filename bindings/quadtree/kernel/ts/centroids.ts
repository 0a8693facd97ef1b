// Measures a run of slots before it is sorted: where its centroids lie, and whether some items need a subtree of their
// own. Centroids are kept at half scale, so that no difference of two overflows.
import {
  HAS_LAYERS,
  NO_ITEM,
  OVERSIZE_FACTOR,
  OVERSIZE_NEIGHBOURS,
  SAMPLE_SIZE,
} from "../../../../assembly/quadtree/constants";
import type { KernelState } from "./state";

/** 2^32 divided by the golden ratio. */
const GOLDEN_FRACTION = 0x9e3779b9;
const sample = /* @__PURE__ */ new Float64Array(SAMPLE_SIZE);

/** The bounds of the centroids of the run last given to `measureRun`, and its longest side. */
export const centroidBounds = { minX: NaN, minY: NaN, maxX: NaN, maxY: NaN, longestSide: NaN };

const CENTRE_X = 0;
const CENTRE_Y = 1;
const SIDE = 2;

/** `at` is the place of a box's minX or minY. */
export function halfCentroid(bounds: Float64Array, at: number): number {
  return bounds[at] * 0.25 + bounds[at + 2] * 0.25;
}

function sideOf(bounds: Float64Array, box: number): number {
  return Math.max(bounds[box + 2] - bounds[box], bounds[box + 3] - bounds[box + 1]);
}

export function measureRun({ slots, bounds }: KernelState, first: number, count: number): void {
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  let longestSide = 0;
  for (let slot = first; slot < first + count; slot++) {
    const box = 4 * slots[slot];
    const x = halfCentroid(bounds, box);
    const y = halfCentroid(bounds, box + 1);
    if (x < minX) minX = x;
    if (y < minY) minY = y;
    if (x > maxX) maxX = x;
    if (y > maxY) maxY = y;
    if (bounds[box + 2] - bounds[box] > longestSide) longestSide = bounds[box + 2] - bounds[box];
    if (bounds[box + 3] - bounds[box + 1] > longestSide) longestSide = bounds[box + 3] - bounds[box + 1];
  }
  centroidBounds.minX = minX;
  centroidBounds.minY = minY;
  centroidBounds.maxX = maxX;
  centroidBounds.maxY = maxY;
  centroidBounds.longestSide = longestSide;
}

/** Samples are spaced by the golden ratio, so that no repeating pattern in the ids can bias them. */
function sampledId(state: KernelState, first: number, count: number, i: number): number {
  return state.slots[first + Math.floor(((Math.imul(i + 1, GOLDEN_FRACTION) >>> 0) / 4294967296) * count)];
}

function takeSortedSample(state: KernelState, first: number, count: number, measure: number): void {
  for (let i = 0; i < SAMPLE_SIZE; i++) {
    const box = 4 * sampledId(state, first, count, i);
    const value = measure === SIDE ? sideOf(state.bounds, box) : halfCentroid(state.bounds, box + measure);
    let place = i;
    for (; place > 0 && sample[place - 1] > value; place--) sample[place] = sample[place - 1];
    sample[place] = value;
  }
}

/** Narrows `centroidBounds` to about the middle three quarters of the run. */
export function trimCentroidBounds(state: KernelState, first: number, count: number): void {
  takeSortedSample(state, first, count, CENTRE_X);
  centroidBounds.minX = sample[1];
  centroidBounds.maxX = sample[SAMPLE_SIZE - 2];
  takeSortedSample(state, first, count, CENTRE_Y);
  centroidBounds.minY = sample[1];
  centroidBounds.maxY = sample[SAMPLE_SIZE - 2];
}

/** An item is oversized if it dwarfs both the usual item and the usual leaf, for it would swell every node above it. */
function sideLimit(state: KernelState, first: number, count: number): number {
  takeSortedSample(state, first, count, SIDE);
  const limit = OVERSIZE_FACTOR * sample[(SAMPLE_SIZE * 3) / 4];
  if (centroidBounds.longestSide <= limit) return limit;
  takeSortedSample(state, first, count, CENTRE_X);
  const spreadX = sample[SAMPLE_SIZE - 2] - sample[1];
  takeSortedSample(state, first, count, CENTRE_Y);
  const spreadY = sample[SAMPLE_SIZE - 2] - sample[1];
  return Math.max(limit, Math.max(spreadX, spreadY) * Math.sqrt(OVERSIZE_NEIGHBOURS / count));
}

/** Whether the item looks only for layers in `mask` and is on none of them. No two such items, say bullets, pair. */
function isSelfIgnoring({ layers, masks }: KernelState, id: number, mask: number): boolean {
  return ((layers[id] & mask) | (masks[id] & ~mask)) === 0;
}

/** An item of a self-ignoring kind that makes up a quarter of the sample, or NO_ITEM. */
function commonSelfIgnoring(state: KernelState, first: number, count: number): number {
  for (let i = 0; i < SAMPLE_SIZE; i++) {
    const id = sampledId(state, first, count, i);
    if (state.layers[id] & state.masks[id]) continue;
    let alike = 0;
    for (let j = 0; j < SAMPLE_SIZE; j++)
      alike += +isSelfIgnoring(state, sampledId(state, first, count, j), state.masks[id]);
    if (alike * 4 >= SAMPLE_SIZE) return id;
  }
  return NO_ITEM;
}

/** Moves the items of `exemplar`'s kind, or with NO_ITEM those longer than `limit`, to the end. Returns how many stay. */
function moveToEnd(
  state: KernelState,
  first: number,
  count: number,
  exemplar: number,
  limit: number,
  spare: Int32Array,
): number {
  const { slots, bounds, masks } = state;
  let kept = 0;
  let moved = 0;
  for (let slot = first; slot < first + count; slot++) {
    const id = slots[slot];
    if (exemplar !== NO_ITEM ? isSelfIgnoring(state, id, masks[exemplar]) : sideOf(bounds, 4 * id) > limit)
      spare[moved++] = id;
    else slots[first + kept++] = id;
  }
  for (let i = 0; i < moved; i++) slots[first + kept + i] = spare[i];
  return kept;
}

/** Moves items that need a subtree of their own to the end of the measured run. Returns how many stay, or 0 for all. */
export function setApart(state: KernelState, first: number, count: number, spare: Int32Array): number {
  const exemplar = state.rules & HAS_LAYERS ? commonSelfIgnoring(state, first, count) : NO_ITEM;
  const others = exemplar !== NO_ITEM ? moveToEnd(state, first, count, exemplar, 0, spare) : 0;
  if (others > 0) return others;
  const limit = sideLimit(state, first, count);
  return centroidBounds.longestSide > limit ? moveToEnd(state, first, count, NO_ITEM, limit, spare) : 0;
}
