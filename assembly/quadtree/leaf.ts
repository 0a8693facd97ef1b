// A leaf keeps each box as quantised bounds: one byte for each side, counted in 255 steps across the leaf's own bounds,
// and stored side by side so that SIMD compares sixteen boxes at a time. Rounding keeps order, so the bytes never miss
// an overlap, wherever the leaf lies and whatever its size. Callers confirm the hits on the doubles.
import { TO_INTEGER } from "../common/numbers";
import { ALL_LAYERS, DEFAULT_LAYER, HAS_LAYERS, MIN_EXTENT } from "./constants";
import { Node } from "./records";
import { boxAt, layerOf, maskOf, quantizedBounds, rules, slotBounds, slots } from "./state";

const LAST_STEP = 255.0;
/** Rounds a step to an integer, offset by 128 so that bytes can be compared as signed numbers. */
const TO_SIGNED_BYTE = TO_INTEGER + 128;

/** The steps of a point that lies within the leaf, in bytes 0 and 8. */
@inline
function quantize(point: v128, origin: v128, scale: v128): v128 {
  const position = f64x2.pmin(f64x2.mul(f64x2.sub(point, origin), scale), f64x2.splat(LAST_STEP));
  return f64x2.add(position, f64x2.splat(TO_SIGNED_BYTE));
}

/** For a leaf that knows its slots, once their bounds have been copied there. */
export function fillLeaf(leaf: Node): void {
  const first = leaf.first;
  const count = leaf.count;
  const sorted = slotBounds;
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  for (let slot = first; slot < first + count; slot++) {
    low = f64x2.pmin(low, boxAt(sorted, slot).low);
    high = f64x2.pmax(high, boxAt(sorted, slot).high);
  }
  // The scale is kept above 0 and finite, so that no step is NaN.
  const size = f64x2.pmax(f64x2.pmin(f64x2.sub(high, low), f64x2.splat(f64.MAX_VALUE)), f64x2.splat(MIN_EXTENT));
  const scale = f64x2.div(f64x2.splat(LAST_STEP), size);
  leaf.assign(low, high);
  leaf.scaleX = f64x2.extract_lane(scale, 0);
  leaf.scaleY = f64x2.extract_lane(scale, 1);

  const columns = columnsOf(leaf);
  for (let i = 0; i < count; i++) {
    const box = boxAt(sorted, first + i);
    const lowSteps = quantize(box.low, low, scale);
    const highSteps = quantize(box.high, low, scale);
    v128.store8_lane(columns + i, lowSteps, 0);
    v128.store8_lane(columns + count + i, lowSteps, 8);
    v128.store8_lane(columns + 2 * count + i, highSteps, 0);
    v128.store8_lane(columns + 3 * count + i, highSteps, 8);
  }
  uniteLayers(leaf);
}

function uniteLayers(leaf: Node): void {
  let layers = DEFAULT_LAYER;
  let masks = ALL_LAYERS;
  if (rules & HAS_LAYERS) {
    layers = masks = 0;
    for (let slot = leaf.first; slot < leaf.first + leaf.count; slot++) {
      layers |= layerOf(slots[slot]);
      masks |= maskOf(slots[slot]);
    }
  }
  leaf.layers = layers;
  leaf.masks = masks;
}


@inline
export function columnsOf(leaf: Node): usize {
  return quantizedBounds + 4 * <usize>leaf.first;
}

/** A bit for each of sixteen entries whose quantised bounds lie clear of the given ones. */
@inline
function misses(columns: usize, count: i32, minX: v128, minY: v128, maxX: v128, maxY: v128): u32 {
  const beyond = v128.or(i8x16.gt_s(v128.load(columns), maxX), i8x16.gt_s(v128.load(columns + count), maxY));
  const before = v128.or(
    i8x16.gt_s(minX, v128.load(columns + 2 * count)),
    i8x16.gt_s(minY, v128.load(columns + 3 * count)),
  );
  return i8x16.bitmask(v128.or(beyond, before));
}


@inline
function hits(columns: usize, count: i32, minX: v128, minY: v128, maxX: v128, maxY: v128): u32 {
  const missed =
    misses(columns, count, minX, minY, maxX, maxY) | (misses(columns + 16, count, minX, minY, maxX, maxY) << 16);
  return ~missed & (u32.MAX_VALUE >> (32 - count));
}

/** A bit for each entry of the leaf that may meet the box. */
@inline
export function candidates(leaf: Node, low: v128, high: v128): u32 {
  const origin = leaf.low;
  const lowSteps = quantize(f64x2.pmax(low, origin), origin, leaf.scale);
  const highSteps = quantize(f64x2.pmax(high, origin), origin, leaf.scale);
  return hits(
    columnsOf(leaf),
    leaf.count,
    i8x16.splat(<i8>i32x4.extract_lane(lowSteps, 0)),
    i8x16.splat(<i8>i32x4.extract_lane(lowSteps, 2)),
    i8x16.splat(<i8>i32x4.extract_lane(highSteps, 0)),
    i8x16.splat(<i8>i32x4.extract_lane(highSteps, 2)),
  );
}

/** A bit for each entry that overlaps the box by a whole step, and so needs no confirming. */
@inline
export function certainties(leaf: Node, low: v128, high: v128): u32 {
  const origin = leaf.low;
  const lowSteps = quantize(f64x2.pmax(low, origin), origin, leaf.scale);
  const highSteps = quantize(f64x2.pmax(high, origin), origin, leaf.scale);
  const minX = <i8>i32x4.extract_lane(lowSteps, 0);
  const minY = <i8>i32x4.extract_lane(lowSteps, 2);
  const maxX = <i8>i32x4.extract_lane(highSteps, 0);
  const maxY = <i8>i32x4.extract_lane(highSteps, 2);
  const canShrink = max(minX, minY) < i8.MAX_VALUE && min(maxX, maxY) > i8.MIN_VALUE;
  const within = hits(
    columnsOf(leaf),
    leaf.count,
    i8x16.splat(minX + 1),
    i8x16.splat(minY + 1),
    i8x16.splat(maxX - 1),
    i8x16.splat(maxY - 1),
  );
  return select<u32>(within, 0, canShrink);
}

/** A bit for each later entry of the leaf that may meet its entry `i`. */
@inline
export function laterCandidates(columns: usize, count: i32, i: i32): u32 {
  const all = hits(
    columns,
    count,
    v128.load8_splat(columns + i),
    v128.load8_splat(columns + count + i),
    v128.load8_splat(columns + 2 * count + i),
    v128.load8_splat(columns + 3 * count + i),
  );
  return all & (-2 << i);
}
