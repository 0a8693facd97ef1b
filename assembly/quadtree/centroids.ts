// Measures a run of slots before it is sorted: where its centroids lie, and whether some items need a subtree of their
// own. Centroids are kept at half scale, so that no difference of two overflows.
import { hoisted, Span, spanAt } from "../common/memory";
import { HAS_LAYERS, NO_ITEM, OVERSIZE_FACTOR, OVERSIZE_NEIGHBOURS, SAMPLE_SIZE } from "./constants";
import { Box } from "./records";
import { bounds, boxAt, layerOf, maskOf, rules, slots } from "./state";

/** 2^32 divided by the golden ratio. */
const GOLDEN_FRACTION: u32 = 0x9e3779b9;
const sample = spanAt<f64>(memory.data(SAMPLE_SIZE * 8, 8));

/** The bounds of the centroids of the run last given to `measureRun`. */
export const centroidBounds = changetype<Box>(memory.data(offsetof<Box>(), 16));
let longestSide: f64;

enum Measure {
  CentreX,
  CentreY,
  Side,
}


@inline
export function halfCentroid(box: Box, quarter: v128 = f64x2.splat(0.25)): v128 {
  return f64x2.add(f64x2.mul(box.low, quarter), f64x2.mul(box.high, quarter));
}


@inline
function sideOf(box: Box): f64 {
  return max(box.maxX - box.minX, box.maxY - box.minY);
}

export function measureRun(first: i32, count: i32): void {
  const ids = slots;
  const boxes = bounds;
  const quarter = hoisted(f64x2.splat(0.25));
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  let sides = f64x2.splat(0);
  for (let slot = first; slot < first + count; slot++) {
    const box = boxAt(boxes, ids[slot]);
    const centre = halfCentroid(box, quarter);
    low = f64x2.pmin(low, centre);
    high = f64x2.pmax(high, centre);
    sides = f64x2.pmax(sides, f64x2.sub(box.high, box.low));
  }
  centroidBounds.assign(low, high);
  longestSide = max(f64x2.extract_lane(sides, 0), f64x2.extract_lane(sides, 1));
}

/** Samples are spaced by the golden ratio, so that no repeating pattern in the ids can bias them. */
function sampledId(first: i32, count: i32, i: i32): i32 {
  return slots[first + <i32>(((<u32>(i + 1) * GOLDEN_FRACTION) / 4294967296.0) * count)];
}

function takeSortedSample(first: i32, count: i32, measure: Measure): void {
  for (let i = 0; i < SAMPLE_SIZE; i++) {
    const box = boxAt(bounds, sampledId(first, count, i));
    let value = sideOf(box);
    if (measure == Measure.CentreX) value = f64x2.extract_lane(halfCentroid(box), 0);
    if (measure == Measure.CentreY) value = f64x2.extract_lane(halfCentroid(box), 1);
    let place = i;
    for (; place > 0 && sample[place - 1] > value; place--) sample[place] = sample[place - 1];
    sample[place] = value;
  }
}

/** Narrows `centroidBounds` to about the middle three quarters of the run. */
export function trimCentroidBounds(first: i32, count: i32): void {
  takeSortedSample(first, count, Measure.CentreX);
  centroidBounds.minX = sample[1];
  centroidBounds.maxX = sample[SAMPLE_SIZE - 2];
  takeSortedSample(first, count, Measure.CentreY);
  centroidBounds.minY = sample[1];
  centroidBounds.maxY = sample[SAMPLE_SIZE - 2];
}

/** An item is oversized if it dwarfs both the usual item and the usual leaf, for it would swell every node above it. */
function sideLimit(first: i32, count: i32): f64 {
  takeSortedSample(first, count, Measure.Side);
  const limit = OVERSIZE_FACTOR * sample[(SAMPLE_SIZE * 3) / 4];
  if (longestSide <= limit) return limit;
  takeSortedSample(first, count, Measure.CentreX);
  const spreadX = sample[SAMPLE_SIZE - 2] - sample[1];
  takeSortedSample(first, count, Measure.CentreY);
  const spreadY = sample[SAMPLE_SIZE - 2] - sample[1];
  return max(limit, max(spreadX, spreadY) * sqrt(<f64>OVERSIZE_NEIGHBOURS / count));
}

/** Whether the item looks only for layers in `mask` and is on none of them. No two such items, say bullets, pair. */
@inline
function isSelfIgnoring(id: i32, mask: i32): bool {
  return ((layerOf(id) & mask) | (maskOf(id) & ~mask)) == 0;
}

/** An item of a self-ignoring kind that makes up a quarter of the sample, or NO_ITEM. */
function commonSelfIgnoring(first: i32, count: i32): i32 {
  for (let i = 0; i < SAMPLE_SIZE; i++) {
    const id = sampledId(first, count, i);
    if (layerOf(id) & maskOf(id)) continue;
    let alike = 0;
    for (let j = 0; j < SAMPLE_SIZE; j++) alike += <i32>isSelfIgnoring(sampledId(first, count, j), maskOf(id));
    if (alike * 4 >= SAMPLE_SIZE) return id;
  }
  return NO_ITEM;
}

/**
 * Moves the items of `exemplar`'s kind, or with NO_ITEM those longer than `limit`, to the end. Returns how many stay.
 */
function moveToEnd(first: i32, count: i32, exemplar: i32, limit: f64, spare: Span<i32>): i32 {
  const ids = slots;
  let kept = 0;
  let moved = 0;
  for (let slot = first; slot < first + count; slot++) {
    const id = ids[slot];
    const moves = <i32>(exemplar != NO_ITEM ? isSelfIgnoring(id, maskOf(exemplar)) : sideOf(boxAt(bounds, id)) > limit);
    spare[moved] = id;
    ids[first + kept] = id;
    moved += moves;
    kept += 1 - moves;
  }
  memory.copy(ids.addressOf(first + kept), spare.addressOf(0), 4 * moved);
  return kept;
}

/**
 * Moves items that need a subtree of their own to the end of the measured run. Returns how many stay, or 0 if none need
 * move.
 */
export function setApart(first: i32, count: i32, spare: Span<i32>): i32 {
  const exemplar = rules & HAS_LAYERS ? commonSelfIgnoring(first, count) : NO_ITEM;
  const others = exemplar != NO_ITEM ? moveToEnd(first, count, exemplar, 0, spare) : 0;
  if (others > 0) return others;
  const limit = sideLimit(first, count);
  return longestSide > limit ? moveToEnd(first, count, NO_ITEM, limit, spare) : 0;
}
