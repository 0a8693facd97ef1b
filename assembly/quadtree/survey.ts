// Looks over a run of slots before it is sorted: where its centres lie, and whether some items should be filed apart.
// Centres are kept at half scale, so that no difference of two overflows.
import { Span, spanAt } from "../common/memory";
import { Box, bounds, boxAt, HAS_LAYERS, layerOf, maskOf, rules, slots } from "./tables";

const SAMPLE_SIZE = 16;
const GOLDEN_FRACTION: u32 = 0x9e3779b9;
const sample = spanAt<f64>(memory.data(SAMPLE_SIZE * 8, 8));

/** The range of the centres of the run last surveyed. */
export const centres = changetype<Box>(memory.data(offsetof<Box>(), 16));
let longestSide: f64;

enum Measure {
  CentreX,
  CentreY,
  Side,
}


@inline
export function halfCentre(box: Box): v128 {
  return f64x2.add(f64x2.mul(box.low, f64x2.splat(0.25)), f64x2.mul(box.high, f64x2.splat(0.25)));
}


@inline
function sideOf(box: Box): f64 {
  return max(box.maxX - box.minX, box.maxY - box.minY);
}

export function survey(first: i32, count: i32): void {
  const ids = slots;
  const boxes = bounds;
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  let sides = f64x2.splat(0);
  for (let slot = first; slot < first + count; slot++) {
    const box = boxAt(boxes, ids[slot]);
    const centre = halfCentre(box);
    low = f64x2.pmin(low, centre);
    high = f64x2.pmax(high, centre);
    sides = f64x2.pmax(sides, f64x2.sub(box.high, box.low));
  }
  centres.assign(low, high);
  longestSide = max(f64x2.extract_lane(sides, 0), f64x2.extract_lane(sides, 1));
}

/** Steps of the golden ratio do not fall in with any period of the data. */
function sampledId(first: i32, count: i32, i: i32): i32 {
  return slots[first + <i32>(((<u32>(i + 1) * GOLDEN_FRACTION) / 4294967296.0) * count)];
}

function takeSortedSample(first: i32, count: i32, measure: Measure): void {
  for (let i = 0; i < SAMPLE_SIZE; i++) {
    const box = boxAt(bounds, sampledId(first, count, i));
    let value = sideOf(box);
    if (measure == Measure.CentreX) value = f64x2.extract_lane(halfCentre(box), 0);
    if (measure == Measure.CentreY) value = f64x2.extract_lane(halfCentre(box), 1);
    let place = i;
    for (; place > 0 && sample[place - 1] > value; place--) sample[place] = sample[place - 1];
    sample[place] = value;
  }
}

/** Narrows `centres` to about the middle three quarters of the run. */
export function trimCentres(first: i32, count: i32): void {
  takeSortedSample(first, count, Measure.CentreX);
  centres.minX = sample[1];
  centres.maxX = sample[SAMPLE_SIZE - 2];
  takeSortedSample(first, count, Measure.CentreY);
  centres.minY = sample[1];
  centres.maxY = sample[SAMPLE_SIZE - 2];
}

/** An item is oversized if it dwarfs both the usual item and the usual leaf, for it would swell every node above it. */
function sideLimit(first: i32, count: i32): f64 {
  takeSortedSample(first, count, Measure.Side);
  const limit = 4 * sample[(SAMPLE_SIZE * 3) / 4];
  if (longestSide <= limit) return limit;
  takeSortedSample(first, count, Measure.CentreX);
  const spreadX = sample[SAMPLE_SIZE - 2] - sample[1];
  takeSortedSample(first, count, Measure.CentreY);
  const spreadY = sample[SAMPLE_SIZE - 2] - sample[1];
  return max(limit, max(spreadX, spreadY) * sqrt(64.0 / count));
}

/** Items that look only for `mask` and are not on it never pair with each other, as bullets do not. */
@inline
function isLoner(id: i32, mask: i32): bool {
  return ((layerOf(id) & mask) | (maskOf(id) & ~mask)) == 0;
}

/** An item whose kind of loner makes up a quarter of the sample, or -1. */
function commonLoner(first: i32, count: i32): i32 {
  for (let i = 0; i < SAMPLE_SIZE; i++) {
    const id = sampledId(first, count, i);
    if (layerOf(id) & maskOf(id)) continue;
    let alike = 0;
    for (let j = 0; j < SAMPLE_SIZE; j++) alike += <i32>isLoner(sampledId(first, count, j), maskOf(id));
    if (alike * 4 >= SAMPLE_SIZE) return id;
  }
  return -1;
}

/** Moves the loners of the given item's kind, or with -1 the items past `limit`, to the end. Returns how many stay. */
function moveToEnd(first: i32, count: i32, loner: i32, limit: f64, spare: Span<i32>): i32 {
  const ids = slots;
  let kept = 0;
  let moved = 0;
  for (let slot = first; slot < first + count; slot++) {
    const id = ids[slot];
    const moves = <i32>(loner >= 0 ? isLoner(id, maskOf(loner)) : sideOf(boxAt(bounds, id)) > limit);
    spare[moved] = id;
    ids[first + kept] = id;
    moved += moves;
    kept += 1 - moves;
  }
  memory.copy(ids.addressOf(first + kept), spare.addressOf(0), 4 * moved);
  return kept;
}

/** Moves items that need a subtree of their own to the end of the surveyed run. Returns how many stay, or 0 for all. */
export function setApart(first: i32, count: i32, spare: Span<i32>): i32 {
  const loner = rules & HAS_LAYERS ? commonLoner(first, count) : -1;
  const others = loner >= 0 ? moveToEnd(first, count, loner, 0, spare) : 0;
  if (others > 0) return others;
  const limit = sideLimit(first, count);
  return longestSide > limit ? moveToEnd(first, count, -1, limit, spare) : 0;
}
