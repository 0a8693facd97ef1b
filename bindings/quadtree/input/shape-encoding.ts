// A row is one shape as numbers in a Float64Array. Every shape takes this form on its way into the tables.
import { checkFinite, checkObject, checkSize } from "../../common/checks";
import type { Circle, Rect, Shape } from "../../common/shapes";
import { HELD, ROUND, SIZED, STATIC, type Tables } from "../kernel/columns";

/** x, y, width, height; or, for a circle, x, y, radius, CIRCLE_MARK. */
export const MIXED = 0;
export const MINMAX = 1;
export const CIRCLES = 2;
export type RowFormat = typeof MIXED | typeof MINMAX | typeof CIRCLES;
export const CIRCLE_MARK = -1;

/** The relative width of the margin round a circle's bounds: a few dozen roundings. */
const CIRCLE_MARGIN = 1e-14;

/** The row of a call that takes one shape. It does not outlast a user's callback. */
const oneRow: Float64Array = /* @__PURE__ */ new Float64Array(4);

/** False for NaN too: zero times anything but a finite number is NaN. */
export function isGoodBox(x: number, y: number, width: number, height: number): boolean {
  return width >= 0 && height >= 0 && (x + width) * 0 + (y + height) * 0 === 0;
}

export function isGoodCircle(x: number, y: number, radius: number): boolean {
  return radius >= 0 && (Math.max(Math.abs(x), Math.abs(y)) + radius) * (1 + 2 * CIRCLE_MARGIN) < Infinity;
}

/** Throws for a shape that is not good. `where` follows each field's name, as in " in row 3". */
export function rejectShape(where: string, x: number, y: number, sizes: Record<string, number>): never {
  checkFinite(`x${where}`, x);
  checkFinite(`y${where}`, y);
  for (const [name, size] of Object.entries(sizes)) checkSize(name + where, size);
  const size = Object.entries(sizes).map(([name, value]) => `${name} ${value}`);
  throw new RangeError(`The shape${where} at ${x}, ${y} with ${size.join(" and ")} reaches past the largest number.`);
}

export function boxRow(x: number, y: number, width: number, height: number, row = oneRow, at = 0): Float64Array {
  const areNumbers =
    typeof x === "number" && typeof y === "number" && typeof width === "number" && typeof height === "number";
  if (!(areNumbers && isGoodBox(x, y, width, height))) rejectShape(placeOf(row, at), x, y, { width, height });
  row[at] = x;
  row[at + 1] = y;
  row[at + 2] = width;
  row[at + 3] = height;
  return row;
}

export function circleRow(x: number, y: number, radius: number, row = oneRow, at = 0): Float64Array {
  const areNumbers = typeof x === "number" && typeof y === "number" && typeof radius === "number";
  if (!(areNumbers && isGoodCircle(x, y, radius))) rejectShape(placeOf(row, at), x, y, { radius });
  row[at] = x;
  row[at + 1] = y;
  row[at + 2] = radius;
  row[at + 3] = CIRCLE_MARK;
  return row;
}

export function shapeRow(shape: Shape, row = oneRow, at = 0): Float64Array {
  if (typeof shape !== "object" || shape === null) checkObject(`the shape${placeOf(row, at)}`, shape);
  const { x, y, width, height } = shape as Rect;
  if (width !== undefined || height !== undefined) return boxRow(x, y, width, height, row, at);
  const { radius = 0 } = shape as Circle;
  return circleRow(x, y, radius, row, at);
}

function placeOf(row: Float64Array, at: number): string {
  return row === oneRow ? "" : ` in row ${at / 4}`;
}

export function isWanted(flags: Uint8Array | undefined, row: number): boolean {
  return flags === undefined || (row < flags.length && (flags[row] & HELD) !== 0);
}

/** -1 if all are good. With `flags`, the rows of ids that are not held may hold anything. */
export function firstBadRow(values: Float64Array, count: number, format: RowFormat, flags?: Uint8Array): number {
  if (format === CIRCLES) {
    for (let row = 0, at = 0; row < count; row++, at += 3) {
      if (!isGoodCircle(values[at], values[at + 1], values[at + 2]) && isWanted(flags, row)) return row;
    }
    return -1;
  }
  for (let at = 0; at < count << 2; at += 4) {
    const x = values[at];
    const y = values[at | 1];
    const width = format === MINMAX ? values[at | 2] - x : values[at | 2];
    const height = format === MINMAX ? values[at | 3] - y : values[at | 3];
    if (!isGoodBox(x, y, width, height) && isWanted(flags, at >> 2)) return at >> 2;
  }
  return -1;
}

/** Row i goes to id i, unless that is static. Returns ROUND if any is a circle. */
export function writeRows(tables: Tables, rows: Float64Array, count: number, format: RowFormat): number {
  const stride = format === CIRCLES ? 3 : 4;
  let anyRound = 0;
  for (let id = 0; id < count; id++) {
    if (!(tables.flags[id] & STATIC)) anyRound |= writeRow(tables, id, rows, stride * id, format);
  }
  return anyRound;
}

/** Writes a row that has been checked. Returns ROUND for a circle, and 0 for a box or a point. */
export function writeRow(tables: Tables, id: number, row: Float64Array, at: number, format: RowFormat): number {
  if (format === CIRCLES || (format === MIXED && row[at + 3] === CIRCLE_MARK)) return writeCircle(tables, id, row, at);
  const { bounds, measures, flags } = tables;
  const x = row[at];
  const y = row[at + 1];
  const third = row[at + 2];
  const fourth = row[at + 3];
  const box = id << 2;
  bounds[box] = x;
  bounds[box | 1] = y;
  bounds[box | 2] = format === MINMAX ? third : x + third;
  bounds[box | 3] = format === MINMAX ? fourth : y + fourth;
  flags[id] = (flags[id] & (HELD | STATIC)) | (format === MINMAX ? 0 : SIZED);
  if (format === MINMAX) return 0;
  measures[3 * id] = third;
  measures[3 * id + 1] = fourth;
  return 0;
}

function writeCircle({ bounds, measures, flags }: Tables, id: number, row: Float64Array, at: number): number {
  const x = row[at];
  const y = row[at + 1];
  const radius = row[at + 2];
  const round = radius === 0 ? 0 : ROUND;
  const reachX = round ? radius + (Math.abs(x) + radius) * CIRCLE_MARGIN : 0;
  const reachY = round ? radius + (Math.abs(y) + radius) * CIRCLE_MARGIN : 0;
  bounds[4 * id] = x - reachX;
  bounds[4 * id + 1] = y - reachY;
  bounds[4 * id + 2] = x + reachX;
  bounds[4 * id + 3] = y + reachY;
  measures[3 * id] = x;
  measures[3 * id + 1] = y;
  measures[3 * id + 2] = radius;
  flags[id] = (flags[id] & (HELD | STATIC)) | round;
  return round;
}

/** The row of an item that is held. */
export function itemRow({ bounds, measures, flags }: Tables, id: number): Float64Array {
  if (flags[id] & ROUND) return circleRow(measures[3 * id], measures[3 * id + 1], measures[3 * id + 2]);
  const x = bounds[4 * id];
  const y = bounds[4 * id + 1];
  if (flags[id] & SIZED) return boxRow(x, y, measures[3 * id], measures[3 * id + 1]);
  return boxRow(x, y, sizeWithin(x, bounds[4 * id + 2]), sizeWithin(y, bounds[4 * id + 3]));
}

/** The size is a rounded difference, which must not carry the box into what it only touches. */
function sizeWithin(min: number, max: number): number {
  const size = max - min;
  return min + size > max ? size * (1 - Number.EPSILON) : size;
}
