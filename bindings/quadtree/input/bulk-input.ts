// Turns bulk input into rows. All of it is checked before anything is changed.
import { checkArrayLike, checkChoice, checkFinite, checkObject, isArrayLike, rejectType } from "../../common/checks";
import type { Shape } from "../../common/shapes";
import { BufferPool } from "../buffer-pool";
import { MAX_ITEMS } from "../kernel/kernel";
import type { Columns, PackedOptions } from "../types";
import { checkBitSet, isBitSet } from "./options";
import {
  boxRow,
  CIRCLES,
  circleRow,
  isWanted,
  MINMAX,
  MIXED,
  type RowFormat,
  rejectShape,
  shapeRow,
} from "./shape-encoding";

export interface Rows {
  values: Float64Array;
  count: number;
  stride: number;
  format: RowFormat;
  layers: ArrayLike<number> | undefined;
  masks: ArrayLike<number> | undefined;
  isPooled: boolean;
  /** Otherwise the kernel has yet to look for a bad row. */
  isChecked: boolean;
}

const FORMATS = ["xywh", "minmax", "circle"] as const;
const pool = /* @__PURE__ */ new BufferPool<Float64Array>(Float64Array);

export function checkItemCount(count: number): number {
  if (count <= MAX_ITEMS) return count;
  throw new RangeError(`A quadtree holds at most ${MAX_ITEMS} items, but this call needs ${count}.`);
}

export function releaseRows(rows: Rows): void {
  if (rows.isPooled) pool.give(rows.values);
}

function pooledRows(count: number): Rows {
  const values = pool.take(4 * checkItemCount(count));
  return {
    values,
    count,
    stride: 4,
    format: MIXED,
    layers: undefined,
    masks: undefined,
    isPooled: true,
    isChecked: true,
  };
}

/** One row for each item. */
export function readShapes<T>(items: readonly T[], shapeOf: ((item: T) => Shape) | undefined): Rows {
  const rows = pooledRows(items.length);
  for (let i = 0; i < rows.count; i++) shapeRow(shapeOf ? shapeOf(items[i]) : (items[i] as Shape), rows.values, 4 * i);
  return rows;
}

/** With `flags`, only the rows of the ids held are looked at. */
export function readRows(shapes: ArrayLike<number> | Columns, options: PackedOptions, flags?: Uint8Array): Rows {
  const { format = "xywh" } = checkObject("options", options);
  checkChoice("format", format, FORMATS);
  if (isArrayLike(shapes)) return readFlat(shapes as ArrayLike<number>, format, flags);
  if (typeof shapes !== "object" || shapes === null || !("x" in shapes)) {
    rejectType("shapes", shapes, "an array of numbers or an object of columns");
  }
  return readColumns(shapes, flags);
}

function readFlat(shapes: ArrayLike<number>, formatName: (typeof FORMATS)[number], flags?: Uint8Array): Rows {
  const format = formatName === "circle" ? CIRCLES : formatName === "minmax" ? MINMAX : MIXED;
  const stride = format === CIRCLES ? 3 : 4;
  const count = checkItemCount(Math.floor(shapes.length / stride));
  const isPooled = !(shapes instanceof Float64Array);
  const values = isPooled ? pool.take(stride * count + stride) : shapes;
  if (shapes instanceof Float32Array || shapes instanceof Int32Array) values.set(shapes);
  else if (isPooled) copyNumbers(shapes, values, stride, flags);
  if (shapes.length !== stride * count) {
    throw new RangeError(
      `Expected shapes to have ${stride} numbers for each "${formatName}" row, but its length is ${shapes.length}.`,
    );
  }
  return { values, count, stride, format, layers: undefined, masks: undefined, isPooled, isChecked: false };
}

function copyNumbers(shapes: ArrayLike<number>, values: Float64Array, stride: number, flags?: Uint8Array): void {
  for (let i = 0; i < shapes.length; i++) {
    const value = shapes[i];
    if (typeof value === "number") values[i] = value;
    else if (isWanted(flags, Math.floor(i / stride))) {
      rejectType(`shapes[${i}], in row ${Math.floor(i / stride)},`, value, "a number");
    }
  }
}

export function rejectRow({ values, stride, format }: Rows, badRow: number): never {
  const row = values.subarray(stride * badRow);
  const where = ` in row ${badRow}`;
  const [x, y, third, fourth] = row;
  if (format === CIRCLES) rejectShape(where, x, y, { radius: third });
  if (format === MIXED) rejectShape(where, x, y, { width: third, height: fourth });
  for (const [i, name] of ["minX", "minY", "maxX", "maxY"].entries()) checkFinite(name + where, row[i]);
  rejectShape(where, x, y, { "maxX - minX": third - x, "maxY - minY": fourth - y });
}

function readColumns(columns: Columns, flags?: Uint8Array): Rows {
  const { x, y, width, height, radius, layer, mask } = columns;
  const count = checkArrayLike("the column x", x).length;
  const isRect = width !== undefined || height !== undefined;
  checkColumn("y", y, count);
  if (isRect) {
    checkColumn("width", width, count);
    checkColumn("height", height, count);
  } else if (radius !== undefined) checkColumn("radius", radius, count);

  const rows = pooledRows(count);
  for (let row = 0; row < count; row++) {
    if (!isWanted(flags, row)) continue;
    if (width && height) boxRow(x[row], y[row], width[row], height[row], rows.values, 4 * row);
    else circleRow(x[row], y[row], radius ? radius[row] : 0, rows.values, 4 * row);
  }
  if (layer !== undefined) rows.layers = checkBitColumn("layer", layer, count, flags);
  if (mask !== undefined) rows.masks = checkBitColumn("mask", mask, count, flags);
  return rows;
}

function checkColumn(name: string, column: ArrayLike<number> | undefined, count: number): void {
  const { length } = checkArrayLike(`the column ${name}`, column as ArrayLike<number>);
  if (length !== count) {
    throw new RangeError(`Expected the column ${name} to have ${count} rows, as x has, but it has ${length}.`);
  }
}

function checkBitColumn(name: string, column: ArrayLike<number>, count: number, flags?: Uint8Array): ArrayLike<number> {
  checkColumn(name, column, count);
  for (let row = 0; row < count; row++) {
    if (!isBitSet(column[row]) && isWanted(flags, row)) checkBitSet(`${name} in row ${row}`, column[row]);
  }
  return column;
}
