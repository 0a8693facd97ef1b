// A row is one shape as numbers. One row at a time is not worth a call into wasm, so both backends use these.
import { ROUNDING_MARGIN } from "../../../assembly/common/rounding";
import { CIRCLE_MARK, CIRCLES, MINMAX, MIXED, ROUND, SIZED, STATIC } from "../../../assembly/quadtree/constants";
import type { ItemColumns } from "./columns";

/** How many numbers a row has. */
export function strideOf(format: number): number {
  return format === CIRCLES ? 3 : 4;
}

/** False for NaN too: zero times anything but a finite number is NaN. */
export function isGoodBox(x: number, y: number, width: number, height: number): boolean {
  return width >= 0 && height >= 0 && (x + width) * 0 + (y + height) * 0 === 0;
}

export function isGoodCircle(x: number, y: number, radius: number): boolean {
  return radius >= 0 && (Math.max(Math.abs(x), Math.abs(y)) + radius) * (1 + 2 * ROUNDING_MARGIN) < Infinity;
}

/** Writes a row that has been checked. Returns ROUND for a circle, and 0 for a box or a point. */
export function writeRow(columns: ItemColumns, id: number, row: Float64Array, at: number, format: number): number {
  if (format === CIRCLES || (format === MIXED && row[at + 3] === CIRCLE_MARK)) return writeCircle(columns, id, row, at);
  const { bounds, measures, flags } = columns;
  const x = row[at];
  const y = row[at + 1];
  const third = row[at + 2];
  const fourth = row[at + 3];
  const box = id << 2;
  bounds[box] = x;
  bounds[box | 1] = y;
  bounds[box | 2] = format === MINMAX ? third : x + third;
  bounds[box | 3] = format === MINMAX ? fourth : y + fourth;
  flags[id] = (flags[id] & STATIC) | (format === MINMAX ? 0 : SIZED);
  if (format === MINMAX) return 0;
  measures[3 * id] = third;
  measures[3 * id + 1] = fourth;
  return 0;
}

function writeCircle({ bounds, measures, flags }: ItemColumns, id: number, row: Float64Array, at: number): number {
  const x = row[at];
  const y = row[at + 1];
  const radius = row[at + 2];
  const round = radius === 0 ? 0 : ROUND;
  const reachX = round ? radius + (Math.abs(x) + radius) * ROUNDING_MARGIN : 0;
  const reachY = round ? radius + (Math.abs(y) + radius) * ROUNDING_MARGIN : 0;
  bounds[4 * id] = x - reachX;
  bounds[4 * id + 1] = y - reachY;
  bounds[4 * id + 2] = x + reachX;
  bounds[4 * id + 3] = y + reachY;
  measures[3 * id] = x;
  measures[3 * id + 1] = y;
  measures[3 * id + 2] = radius;
  flags[id] = (flags[id] & STATIC) | round;
  return round;
}
