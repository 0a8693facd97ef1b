// Bulk input: checks rows, and writes them to the item columns. The twins are in bindings/quadtree/kernel/ts/rows.ts.
import { spanAt } from "../common/memory";
import { ROUNDING_MARGIN } from "../common/rounding";
import {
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
import { bounds, boxAt, flagsColumn, measuresOf, motionsColumn, open } from "./state";

// Each loop is compiled once for each format, so that it does not ask which it has at every row.

export function firstBadRow(batch: RowBatch): i32 {
  if (batch.format == CIRCLES) return firstBadCircle(batch);
  return batch.format == MINMAX ? firstBadBox(batch, MINMAX) : firstBadBox(batch, MIXED);
}

function firstBadCircle(batch: RowBatch): i32 {
  const values = batch.values;
  for (let row = 0, count = batch.count; row < count; row++) {
    const circle = changetype<Measures>(values + <usize>row * offsetof<Measures>());
    const farthest = max(abs(circle.x), abs(circle.y)) + circle.radius;
    if (!(circle.radius >= 0 && farthest * (1 + 2 * ROUNDING_MARGIN) < Infinity)) return row;
  }
  return NO_BAD_ROW;
}


@inline
function firstBadBox(batch: RowBatch, format: i32): i32 {
  const values = batch.values;
  const zero = f64x2.splat(0);
  for (let row = 0, count = batch.count; row < count; row++) {
    const box = boxAt(values, row);
    const size = format == MINMAX ? f64x2.sub(box.high, box.low) : box.high;
    // Zero times anything but a finite number is NaN.
    if (i64x2.bitmask(f64x2.ge(size, f64x2.mul(f64x2.add(box.low, size), zero))) != BOTH_LANES) return row;
  }
  return NO_BAD_ROW;
}

/** Returns whether any row is a circle. It reads a circle's row as if that had a fourth number. */
export function writeRows(block: usize, batch: RowBatch): bool {
  open(block, 0);
  if (batch.format == MINMAX) return batch.isUpdate ? write(batch, MINMAX, true) : write(batch, MINMAX, false);
  if (batch.format == CIRCLES) return batch.isUpdate ? write(batch, CIRCLES, true) : write(batch, CIRCLES, false);
  return batch.isUpdate ? write(batch, MIXED, true) : write(batch, MIXED, false);
}


@inline
function write(batch: RowBatch, format: i32, isUpdate: bool): bool {
  const flags = flagsColumn();
  const boxes = bounds;
  const allMeasures = changetype<usize>(measuresOf(0));
  const motions = motionsColumn();
  const ids = batch.ids;
  const stride = format == CIRCLES ? offsetof<Measures>() : offsetof<Box>();
  let allFlags = 0;
  let address = batch.values;
  for (let row = batch.firstRow, end = row + batch.count; row < end; row++, address += stride) {
    const id = ids ? spanAt<i32>(ids)[row] : row;
    const oldFlags = isUpdate ? <i32>flags[id] : 0;
    if (oldFlags & STATIC) continue;
    const numbers = changetype<Box>(address);
    if (format == MIXED && numbers.maxY == POLYGON_MARK) {
      flags[id] = <u8>oldFlags;
      continue;
    }
    const measures = allMeasures + <usize>id * offsetof<Measures>();
    let low = numbers.low;
    let high = numbers.high;
    let kind = 0;
    if (format == CIRCLES || (format == MIXED && numbers.maxY == CIRCLE_MARK)) {
      const radius = changetype<Measures>(address).radius;
      const radii = f64x2.splat(radius);
      const margin = f64x2.mul(f64x2.add(f64x2.abs(low), radii), f64x2.splat(radius == 0 ? 0 : ROUNDING_MARGIN));
      const reach = f64x2.add(f64x2.abs(radii), margin);
      v128.store(measures, low);
      changetype<Measures>(measures).radius = radius;
      high = f64x2.add(low, reach);
      low = f64x2.sub(low, reach);
      kind = radius == 0 ? 0 : ROUND;
    } else if (format == MIXED) {
      v128.store(measures, high);
      high = f64x2.add(low, high);
      kind = SIZED;
    }
    const box = boxAt(boxes, id);
    if (isUpdate) kind |= recordMotion(motions + <usize>id * sizeof<v128>(), oldFlags, shiftOf(box, low, high));
    box.assign(low, high);
    flags[id] = <u8>kind;
    allFlags |= kind;
  }
  return (allFlags & ROUND) != 0;
}

/** How far the sides of a box go outward, which for one that keeps its size is its motion. */
@inline
function shiftOf(box: Box, low: v128, high: v128): v128 {
  const zero = f64x2.splat(0);
  return f64x2.add(f64x2.pmin(zero, f64x2.sub(low, box.low)), f64x2.pmax(zero, f64x2.sub(high, box.high)));
}

/** Returns the item's flags of motion. */
@inline
function recordMotion(motion: usize, oldFlags: i32, shift: v128): i32 {
  if (!v128.any_true(f64x2.ne(shift, f64x2.splat(0)))) return oldFlags & HAS_MOVED;
  v128.store(motion, shift);
  return HAS_MOVED | JUST_MOVED;
}
