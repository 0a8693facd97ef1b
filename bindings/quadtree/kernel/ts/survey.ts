// Looks over a run of slots before it is sorted: where its centres lie, and whether some items should be filed apart.
// Centres are kept at half scale, so that no difference of two overflows.
import { HAS_LAYERS } from "../columns";
import type { Store } from "./state";

const SAMPLE_SIZE = 16;
const GOLDEN_FRACTION = 0x9e3779b9;
const sample = /* @__PURE__ */ new Float64Array(SAMPLE_SIZE);

/** The range of the centres of the run last surveyed, and its longest side. */
export const centres = { minX: 0.5, minY: 0.5, maxX: 0.5, maxY: 0.5, longestSide: 0.5 };

const CENTRE_X = 0;
const CENTRE_Y = 1;
const SIDE = 2;

/** `at` is the place of a box's minX or minY. */
export function halfCentre(bounds: Float64Array, at: number): number {
  return bounds[at] * 0.25 + bounds[at + 2] * 0.25;
}

function sideOf(bounds: Float64Array, box: number): number {
  return Math.max(bounds[box + 2] - bounds[box], bounds[box + 3] - bounds[box + 1]);
}

export function survey({ slots, bounds }: Store, first: number, count: number): void {
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  let longestSide = 0;
  for (let slot = first; slot < first + count; slot++) {
    const box = 4 * slots[slot];
    const x = halfCentre(bounds, box);
    const y = halfCentre(bounds, box + 1);
    if (x < minX) minX = x;
    if (y < minY) minY = y;
    if (x > maxX) maxX = x;
    if (y > maxY) maxY = y;
    if (bounds[box + 2] - bounds[box] > longestSide) longestSide = bounds[box + 2] - bounds[box];
    if (bounds[box + 3] - bounds[box + 1] > longestSide) longestSide = bounds[box + 3] - bounds[box + 1];
  }
  centres.minX = minX;
  centres.minY = minY;
  centres.maxX = maxX;
  centres.maxY = maxY;
  centres.longestSide = longestSide;
}

/** Steps of the golden ratio do not fall in with any period of the data. */
function sampledId(store: Store, first: number, count: number, i: number): number {
  return store.slots[first + Math.floor(((Math.imul(i + 1, GOLDEN_FRACTION) >>> 0) / 4294967296) * count)];
}

function takeSortedSample(store: Store, first: number, count: number, measure: number): void {
  for (let i = 0; i < SAMPLE_SIZE; i++) {
    const box = 4 * sampledId(store, first, count, i);
    const value = measure === SIDE ? sideOf(store.bounds, box) : halfCentre(store.bounds, box + measure);
    let place = i;
    for (; place > 0 && sample[place - 1] > value; place--) sample[place] = sample[place - 1];
    sample[place] = value;
  }
}

/** Narrows `centres` to about the middle three quarters of the run. */
export function trimCentres(store: Store, first: number, count: number): void {
  takeSortedSample(store, first, count, CENTRE_X);
  centres.minX = sample[1];
  centres.maxX = sample[SAMPLE_SIZE - 2];
  takeSortedSample(store, first, count, CENTRE_Y);
  centres.minY = sample[1];
  centres.maxY = sample[SAMPLE_SIZE - 2];
}

/** An item is oversized if it dwarfs both the usual item and the usual leaf, for it would swell every node above it. */
function sideLimit(store: Store, first: number, count: number): number {
  takeSortedSample(store, first, count, SIDE);
  const limit = 4 * sample[(SAMPLE_SIZE * 3) / 4];
  if (centres.longestSide <= limit) return limit;
  takeSortedSample(store, first, count, CENTRE_X);
  const spreadX = sample[SAMPLE_SIZE - 2] - sample[1];
  takeSortedSample(store, first, count, CENTRE_Y);
  const spreadY = sample[SAMPLE_SIZE - 2] - sample[1];
  return Math.max(limit, Math.max(spreadX, spreadY) * Math.sqrt(64 / count));
}

/** Items that look only for `mask` and are not on it never pair with each other, as bullets do not. */
function isLoner({ layers, masks }: Store, id: number, mask: number): boolean {
  return ((layers[id] & mask) | (masks[id] & ~mask)) === 0;
}

/** An item whose kind of loner makes up a quarter of the sample, or -1. */
function commonLoner(store: Store, first: number, count: number): number {
  for (let i = 0; i < SAMPLE_SIZE; i++) {
    const id = sampledId(store, first, count, i);
    if (store.layers[id] & store.masks[id]) continue;
    let alike = 0;
    for (let j = 0; j < SAMPLE_SIZE; j++) alike += +isLoner(store, sampledId(store, first, count, j), store.masks[id]);
    if (alike * 4 >= SAMPLE_SIZE) return id;
  }
  return -1;
}

/** Moves the loners of the given item's kind, or with -1 the items past `limit`, to the end. Returns how many stay. */
function moveToEnd(
  store: Store,
  first: number,
  count: number,
  loner: number,
  limit: number,
  spare: Int32Array,
): number {
  const { slots, bounds, masks } = store;
  let kept = 0;
  let moved = 0;
  for (let slot = first; slot < first + count; slot++) {
    const id = slots[slot];
    if (loner >= 0 ? isLoner(store, id, masks[loner]) : sideOf(bounds, 4 * id) > limit) spare[moved++] = id;
    else slots[first + kept++] = id;
  }
  for (let i = 0; i < moved; i++) slots[first + kept + i] = spare[i];
  return kept;
}

/** Moves items that need a subtree of their own to the end of the surveyed run. Returns how many stay, or 0 for all. */
export function setApart(store: Store, first: number, count: number, spare: Int32Array): number {
  const loner = store.rules & HAS_LAYERS ? commonLoner(store, first, count) : -1;
  const others = loner >= 0 ? moveToEnd(store, first, count, loner, 0, spare) : 0;
  if (others > 0) return others;
  const limit = sideLimit(store, first, count);
  return centres.longestSide > limit ? moveToEnd(store, first, count, -1, limit, spare) : 0;
}
