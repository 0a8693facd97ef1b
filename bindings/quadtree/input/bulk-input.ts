// Turns bulk input into rows. All of it is read, once, before anything is changed.
import { CIRCLES, MINMAX, MIXED } from "../../../assembly/quadtree/constants";
import { checkArrayLike, checkChoice, checkFinite, isArrayLike, rejectNumber, rejectType } from "../../common/checks";
import { checkPointColumns } from "../../geometry/look-alikes";
import type { Shape } from "../../geometry/shapes";
import { strideOf } from "../kernel/row";
import type { Columns, PackedOptions } from "../types";
import { checkBitSet, isBitSet } from "./options";
import { checkItemCount, Rows } from "./rows";
import { boxRow, circleRow, placeOf, rejectShape, shapeRow } from "./shape-encoding";

const FORMATS = ["xywh", "minmax", "circle"] as const;

/** Chooses which of the input's rows are read, when the option `ids` does not. */
export type ChooseRows = (rowCount: number) => Rows;

/** Reads the shape of the object with each row's id. */
export function readShapes<T>(
  rows: Rows,
  objects: readonly T[],
  shapeOf: ((item: T) => Shape) | undefined,
  onShape?: (id: number, shape: Shape) => void,
): void {
  const { count, ids } = rows;
  rows.makeValues();
  for (let row = 0; row < count; row++) {
    const id = ids ? ids[row] : row;
    const shape = shapeOf ? shapeOf(objects[id]) : (objects[id] as Shape);
    shapeRow(shape, rows, row);
    onShape?.(id, shape);
  }
}

export function readRows(shapes: ArrayLike<number> | Columns, options: PackedOptions, chooseRows: ChooseRows): Rows {
  const { format = "xywh", ids } = options;
  checkChoice("format", format, FORMATS);
  const choose: ChooseRows = ids === undefined ? chooseRows : (rowCount) => readIds(ids, rowCount);
  if (isArrayLike(shapes)) return readFlat(shapes as ArrayLike<number>, format, choose);
  if (typeof shapes !== "object" || shapes === null || !("x" in shapes)) {
    rejectType("shapes", shapes, "an array of numbers or an object of columns");
  }
  if (options.format !== undefined) {
    throw new TypeError(`Expected no format with columns, whose names tell the shape, but it is "${format}".`);
  }
  return readColumns(shapes, choose);
}

function readIds(given: ArrayLike<number>, rowCount: number): Rows {
  const rows = Rows.take(checkArrayLike("ids", given).length);
  const { count, live } = rows;
  live.reserve(rowCount);
  for (let row = 0; row < count; row++) {
    const id = given[row];
    if (!(typeof id === "number" && (id | 0) === id && id >= 0 && id < rowCount)) {
      rejectNumber(`ids[${row}]`, id, `the number of one of the ${rowCount} rows of shapes`);
    }
    if (!live.add(id)) throw new RangeError(`Expected ids to hold each id once, but ids[${row}] repeats ${id}.`);
  }
  // In rising order, so that the input and the tree are each gone through once from end to end.
  const ids = rows.makeColumn("ids");
  live.writeTo(ids, 0);
  rows.idLimit = count > 0 ? ids[count - 1] + 1 : 0;
  rows.hasLiveIds = true;
  return rows;
}

function readFlat(shapes: ArrayLike<number>, formatName: (typeof FORMATS)[number], choose: ChooseRows): Rows {
  const format = formatName === "circle" ? CIRCLES : formatName === "minmax" ? MINMAX : MIXED;
  const stride = strideOf(format);
  const { length } = shapes;
  const rowCount = checkItemCount(Math.floor(length / stride));
  if (length !== stride * rowCount) {
    // An array of rows, each an array, is better told by its first entry than by its length.
    if (typeof shapes[0] !== "number") rejectType("shapes[0], in row 0,", shapes[0], "a number");
    throw new RangeError(
      `Expected shapes to have ${stride} numbers for each "${formatName}" row, but its length is ${length}.`,
    );
  }
  const rows = choose(rowCount);
  rows.format = format;
  rows.isChecked = false;
  if (rows.ids) copyNumbers(shapes, rows, stride);
  else if (shapes instanceof Float64Array) rows.values = shapes;
  else if (shapes instanceof Float32Array || shapes instanceof Int32Array) {
    rows.makeValues().set(shapes.subarray(0, stride * rows.count));
  } else copyNumbers(shapes, rows, stride);
  return rows;
}

function copyNumbers(shapes: ArrayLike<number>, rows: Rows, stride: number): void {
  const { count, ids } = rows;
  const values = rows.makeValues();
  for (let row = 0, at = 0; row < count; row++) {
    const id = ids ? ids[row] : row;
    for (let i = stride * id, end = i + stride; i < end; i++) {
      const value = shapes[i];
      values[at++] = typeof value === "number" ? value : rejectType(`shapes[${i}], in row ${id},`, value, "a number");
    }
  }
}

export function rejectRow(rows: Rows, badRow: number): never {
  const { values, format } = rows;
  const row = values.subarray(strideOf(format) * badRow);
  const where = placeOf(rows, badRow);
  const [x, y, third, fourth] = row;
  if (format === CIRCLES) rejectShape(where, x, y, { radius: third });
  if (format === MIXED) rejectShape(where, x, y, { width: third, height: fourth });
  for (const [i, name] of ["minX", "minY", "maxX", "maxY"].entries()) checkFinite(name + where, row[i]);
  rejectShape(where, x, y, { "maxX - minX": third - x, "maxY - minY": fourth - y });
}

function readColumns(columns: Columns, choose: ChooseRows): Rows {
  const { x, y, width, height, radius, layer, mask } = columns;
  const rowCount = checkArrayLike("the column x", x).length;
  checkColumn("y", y, rowCount);
  if (width !== undefined || height !== undefined) {
    checkColumn("width", width, rowCount);
    checkColumn("height", height, rowCount);
  } else if (radius !== undefined) checkColumn("radius", radius, rowCount);
  else checkPointColumns(columns);
  if (layer !== undefined) checkColumn("layer", layer, rowCount);
  if (mask !== undefined) checkColumn("mask", mask, rowCount);

  const rows = choose(checkItemCount(rowCount));
  const { count, ids } = rows;
  rows.makeValues();
  for (let row = 0; row < count; row++) {
    const id = ids ? ids[row] : row;
    if (width && height) boxRow(x[id], y[id], width[id], height[id], rows, row);
    else circleRow(x[id], y[id], radius ? radius[id] : 0, rows, row);
  }
  if (layer !== undefined) copyBits("layer", layer, rows, rows.makeColumn("layers"));
  if (mask !== undefined) copyBits("mask", mask, rows, rows.makeColumn("masks"));
  return rows;
}

function checkColumn(name: string, column: ArrayLike<number> | undefined, count: number): void {
  const { length } = checkArrayLike(`the column ${name}`, column as ArrayLike<number>);
  if (length !== count) {
    throw new RangeError(`Expected the column ${name} to have ${count} rows, as x has, but it has ${length}.`);
  }
}

function copyBits(name: string, column: ArrayLike<number>, { count, ids }: Rows, target: Int32Array): void {
  for (let row = 0; row < count; row++) {
    const id = ids ? ids[row] : row;
    const bits = column[id];
    target[row] = isBitSet(bits) ? bits : checkBitSet(`${name} in row ${id}`, bits);
  }
}
