// Bulk input. bindings/quadtree/row.ts has the twins of these loops, and describes the formats.
import { spanAt } from "../common/memory";
import { bounds, boxAt, circleOf, flagsTable, HELD, open, ROUND, SIZED, STATIC } from "./tables";

const MINMAX = 1;
const CIRCLES = 2;
const CIRCLE_MARK = -1.0;
const CIRCLE_MARGIN = 1e-14;

/** -1 if all are good. With `heldOnly`, the rows of other ids may hold anything. */
export function firstBadRow(block: usize, rows: usize, count: i32, format: i32, heldOnly: bool): i32 {
  open(block, 0);
  const zero = f64x2.splat(0);
  for (let id = 0; id < count; id++) {
    let isGood: bool;
    if (format == CIRCLES) {
      const row = spanAt<f64>(rows + 24 * id);
      isGood = row[2] >= 0 && (max(abs(row[0]), abs(row[1])) + row[2]) * (1 + 2 * CIRCLE_MARGIN) < Infinity;
    } else {
      const row = boxAt(rows, id);
      const size = format == MINMAX ? f64x2.sub(row.high, row.low) : row.high;
      // Zero times anything but a finite number is NaN.
      const isFinite = f64x2.eq(f64x2.mul(f64x2.add(row.low, size), zero), zero);
      isGood = i64x2.bitmask(v128.and(f64x2.ge(size, zero), isFinite)) == 3;
    }
    if (!isGood && (!heldOnly || flagsTable()[id] & HELD)) return id;
  }
  return -1;
}

/** Row i goes to id i, unless that is static. Returns ROUND if any is a circle. */
export function writeRows(block: usize, rows: usize, count: i32, format: i32): i32 {
  open(block, 0);
  const flags = flagsTable();
  const boxes = bounds;
  const measures = changetype<usize>(circleOf(0));
  const stride = format == CIRCLES ? 24 : 32;
  let anyRound: u8 = 0;
  for (let id = 0, row = rows; id < count; id++, row += stride) {
    const kept = flags[id] & (HELD | STATIC);
    if (kept & STATIC) continue;
    const low = v128.load(row);
    const second = v128.load(row, 16);
    if (format == MINMAX) {
      boxAt(boxes, id).assign(low, second);
      flags[id] = kept;
    } else if (format == CIRCLES || load<f64>(row, 24) == CIRCLE_MARK) {
      const radius = load<f64>(row, 16);
      const radii = f64x2.splat(radius);
      const margin = f64x2.mul(f64x2.add(f64x2.abs(low), radii), f64x2.splat(radius == 0 ? 0 : CIRCLE_MARGIN));
      const reach = f64x2.add(f64x2.abs(radii), margin);
      boxAt(boxes, id).assign(f64x2.sub(low, reach), f64x2.add(low, reach));
      v128.store(measures + 24 * id, low);
      store<f64>(measures + 24 * id, radius, 16);
      flags[id] = kept | (radius == 0 ? 0 : ROUND);
      anyRound |= flags[id];
    } else {
      boxAt(boxes, id).assign(low, f64x2.add(low, second));
      v128.store(measures + 24 * id, second);
      flags[id] = kept | SIZED;
    }
  }
  return anyRound & ROUND;
}
