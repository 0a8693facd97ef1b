// Bulk input: checks rows, and writes them to the item columns. The twins are in bindings/quadtree/kernel/ts/rows.ts.
import { spanAt } from "../common/memory";
import { ROUNDING_MARGIN } from "../common/rounding";
import {
  AT_LOAD,
  CIRCLE_MARK,
  CIRCLES,
  HAS_MOVED,
  JUST_MOVED,
  MINMAX,
  MIXED,
  NO_BAD_ROW,
  POLYGON_MARK,
  ROUND,
  SIZED,
  STATIC,
} from "./constants";
import { BOTH_LANES } from "./overlap";
import { Box, Measures, RowBatch } from "./records";
import { bounds, boxAt, flagsColumn, measuresOf, motionOf, open } from "./state";

export function firstBadRow(batch: RowBatch): i32 {
  const values = batch.values;
  const format = batch.format;
  const zero = f64x2.splat(0);
  for (let row = 0, count = batch.count; row < count; row++) {
    let isGood: bool;
    if (format == CIRCLES) {
      const circle = changetype<Measures>(values + <usize>row * offsetof<Measures>());
      const farthest = max(abs(circle.x), abs(circle.y)) + circle.radius;
      isGood = circle.radius >= 0 && farthest * (1 + 2 * ROUNDING_MARGIN) < Infinity;
    } else {
      const box = boxAt(values, row);
      const size = format == MINMAX ? f64x2.sub(box.high, box.low) : box.high;
      // Zero times Infinity or NaN is NaN, so the product tells whether the numbers are finite.
      const isFinite = f64x2.eq(f64x2.mul(f64x2.add(box.low, size), zero), zero);
      isGood = i64x2.bitmask(v128.and(f64x2.ge(size, zero), isFinite)) == BOTH_LANES;
    }
    if (!isGood) return row;
  }
  return NO_BAD_ROW;
}

/** Returns whether any row is a circle. It reads a circle's row as if that had a fourth number. */
export function writeRows(block: usize, batch: RowBatch): bool {
  open(block, 0);
  const flags = flagsColumn();
  const boxes = bounds;
  const allMeasures = changetype<usize>(measuresOf(0));
  const ids = batch.ids;
  const format = batch.format;
  const time = batch.time;
  const isUpdate = time != AT_LOAD;
  const stride = format == CIRCLES ? offsetof<Measures>() : offsetof<Box>();
  let allFlags = 0;
  for (let row = 0, count = batch.count, address = batch.values; row < count; row++, address += stride) {
    const id = ids ? spanAt<i32>(ids)[row] : row;
    const oldFlags = isUpdate ? <i32>flags[id] : 0;
    if (oldFlags & STATIC) continue;
    const numbers = changetype<Box>(address);
    if (format == MIXED && numbers.maxY == POLYGON_MARK) {
      flags[id] = <u8>oldFlags;
      continue;
    }
    const box = boxAt(boxes, id);
    const oldLow = box.low;
    const oldHigh = box.high;
    const position = numbers.low;
    const measures = allMeasures + <usize>id * offsetof<Measures>();
    let kind = 0;
    if (format == MINMAX) {
      box.assign(position, numbers.high);
    } else if (format == CIRCLES || numbers.maxY == CIRCLE_MARK) {
      const radius = changetype<Measures>(address).radius;
      const radii = f64x2.splat(radius);
      const margin = f64x2.mul(f64x2.add(f64x2.abs(position), radii), f64x2.splat(radius == 0 ? 0 : ROUNDING_MARGIN));
      const reach = f64x2.add(f64x2.abs(radii), margin);
      box.assign(f64x2.sub(position, reach), f64x2.add(position, reach));
      v128.store(measures, position);
      changetype<Measures>(measures).radius = radius;
      kind = radius == 0 ? 0 : ROUND;
    } else {
      const size = numbers.high;
      box.assign(position, f64x2.add(position, size));
      v128.store(measures, size);
      kind = SIZED;
    }
    flags[id] = <u8>(isUpdate ? kind | recordMotion(id, oldFlags, shiftOf(box, oldLow, oldHigh), time) : kind);
    allFlags |= kind;
  }
  return (allFlags & ROUND) != 0;
}

/** How far the sides of the box have gone outward, which for one that keeps its size is its motion. */
@inline
function shiftOf(box: Box, oldLow: v128, oldHigh: v128): v128 {
  const zero = f64x2.splat(0);
  return f64x2.add(f64x2.pmin(zero, f64x2.sub(box.low, oldLow)), f64x2.pmax(zero, f64x2.sub(box.high, oldHigh)));
}

/** Returns the item's flags of motion. */
@inline
function recordMotion(id: i32, oldFlags: i32, shift: v128, time: f64): i32 {
  const record = motionOf(id);
  record.previouslyAt = record.updatedAt;
  record.updatedAt = time;
  if (!v128.any_true(f64x2.ne(shift, f64x2.splat(0)))) return oldFlags & HAS_MOVED;
  v128.store(changetype<usize>(record), shift);
  return HAS_MOVED | JUST_MOVED;
}
