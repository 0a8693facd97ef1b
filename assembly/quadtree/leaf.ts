// A leaf keeps each box as quantised bounds: one byte for each side, counted in 255 steps across the leaf's own bounds,
// and stored side by side so that SIMD compares sixteen boxes at a time. Rounding keeps order, so the bytes never miss
// an overlap, wherever the leaf lies and whatever its size. Callers confirm the hits on the doubles.
import { hoisted } from "../common/memory";
import { TO_INTEGER } from "../common/numbers";
import { ALL_LAYERS, DEFAULT_LAYER, HAS_LAYERS, MAX_SLOTS_PER_LEAF, MIN_EXTENT } from "./constants";
import { Node } from "./records";
import { boxAt, layerOf, maskOf, quantizedBounds, rules, slotBounds, slots } from "./state";

const LAST_STEP = 255.0;
/** Rounds a step to an integer, offset by 128 so that bytes can be compared as signed numbers. */
const TO_SIGNED_BYTE = TO_INTEGER + 128;

/** The steps of a point that lies within the leaf, in bytes 0 and 8. */
@inline
function quantize(
  point: v128,
  origin: v128,
  scale: v128,
  lastStep: v128 = f64x2.splat(LAST_STEP),
  toByte: v128 = f64x2.splat(TO_SIGNED_BYTE),
): v128 {
  return f64x2.add(f64x2.pmin(f64x2.mul(f64x2.sub(point, origin), scale), lastStep), toByte);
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
  const lastStep = hoisted(f64x2.splat(LAST_STEP));
  const toByte = hoisted(f64x2.splat(TO_SIGNED_BYTE));
  const scale = f64x2.div(lastStep, size);
  leaf.assign(low, high);
  leaf.scaleX = f64x2.extract_lane(scale, 0);
  leaf.scaleY = f64x2.extract_lane(scale, 1);

  const columns = columnsOf(leaf);
  for (let i = 0; i < count; i++) {
    const box = boxAt(sorted, first + i);
    const lowSteps = quantize(box.low, low, scale, lastStep, toByte);
    const highSteps = quantize(box.high, low, scale, lastStep, toByte);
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
function columnsOf(leaf: Node): usize {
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

// A copy of one leaf's four columns at fixed places, so that a loop over them has no addresses to work out.
const COLUMN_BYTES: usize = 2 * MAX_SLOTS_PER_LEAF;
const OPEN_LEAF = memory.data(4 * 2 * MAX_SLOTS_PER_LEAF, 16);

/** For `laterMisses`. */
@inline
export function openLeaf(leaf: Node): void {
  const columns = columnsOf(leaf);
  const count = <usize>leaf.count;
  copyColumn(columns, OPEN_LEAF);
  copyColumn(columns + count, OPEN_LEAF + COLUMN_BYTES);
  copyColumn(columns + 2 * count, OPEN_LEAF + 2 * COLUMN_BYTES);
  copyColumn(columns + 3 * count, OPEN_LEAF + 3 * COLUMN_BYTES);
}


@inline
function copyColumn(from: usize, to: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
}

/** A bit for each of the sixteen entries of the open leaf from `from` on that lies clear of its entry `i`. */
@inline
export function laterMisses(i: usize, from: usize): u32 {
  const beyond = v128.or(
    i8x16.gt_s(v128.load(from, OPEN_LEAF), v128.load8_splat(i, OPEN_LEAF + 2 * COLUMN_BYTES)),
    i8x16.gt_s(v128.load(from, OPEN_LEAF + COLUMN_BYTES), v128.load8_splat(i, OPEN_LEAF + 3 * COLUMN_BYTES)),
  );
  const before = v128.or(
    i8x16.gt_s(v128.load8_splat(i, OPEN_LEAF), v128.load(from, OPEN_LEAF + 2 * COLUMN_BYTES)),
    i8x16.gt_s(v128.load8_splat(i, OPEN_LEAF + COLUMN_BYTES), v128.load(from, OPEN_LEAF + 3 * COLUMN_BYTES)),
  );
  return i8x16.bitmask(v128.or(beyond, before));
}
