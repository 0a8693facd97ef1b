// Reads users' sizes, cells and goals once, before any work.
import { checkBoolean, checkLimit, checkWhole, rejectNumber } from "../common/checks";
import type { Point } from "../geometry/shapes";
import { checkPoint, checkPoints, nameOf } from "../paths/points";
import { pack, packedX, packedY, type Size } from "./points";

export const MAX_SIDE = 65_535;
const MAX_CELLS = 16_777_216;
/** No two cells are this far apart. */
const WHOLE_MAP = 100_000;

export function checkSides(width: number, height: number): void {
  checkWhole("width", width, 1, MAX_SIDE);
  checkWhole("height", height, 1, MAX_SIDE);
  if (width * height > MAX_CELLS) {
    throw new RangeError(`Expected width × height to be at most ${MAX_CELLS} cells, but it is ${width} × ${height}.`);
  }
}

export function checkInteger(name: string, value: number): number {
  return Number.isInteger(value) ? value : rejectNumber(name, value, "a whole number");
}

/** Whether (x, y) is a cell of the grid. It throws unless both are whole numbers. */
export function isInside(size: Size, x: number, y: number): boolean {
  checkInteger("x", x);
  checkInteger("y", y);
  return x >= 0 && y >= 0 && x < size.width && y < size.height;
}

export function readCell(size: Size, name: string, point: Point, index = -1): number {
  const { x, y } = checkPoint(name, point, index);
  if (!(Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < size.width && y < size.height)) {
    checkWhole(`${nameOf(name, index)}.x`, x, 0, size.width - 1);
    checkWhole(`${nameOf(name, index)}.y`, y, 0, size.height - 1);
  }
  return pack(x, y);
}

export function readCells(size: Size, name: string, points: readonly Point[]): number[] {
  const { length } = checkPoints(name, points);
  const cells: number[] = [];
  for (let i = 0; i < length; i++) cells.push(readCell(size, name, points[i], i));
  return cells;
}

export function readGoals(size: Size, goal: Point | readonly Point[]): number[] {
  return Array.isArray(goal) ? readCells(size, "goal", goal) : [readCell(size, "goal", goal as Point)];
}

/** Like `readCells`, but it leaves out points beyond the grid. */
export function readCellsInside(size: Size, name: string, points: readonly Point[]): number[] {
  const { length } = checkPoints(name, points);
  const cells: number[] = [];
  for (let i = 0; i < length; i++) {
    const { x, y } = checkPoint(name, points[i], i);
    if (!Number.isInteger(x)) checkInteger(`${name}[${i}].x`, x);
    if (!Number.isInteger(y)) checkInteger(`${name}[${i}].y`, y);
    if (isInside(size, x, y)) cells.push(pack(x, y));
  }
  return cells;
}

/** The point as a cell, or undefined if it is off the grid. */
export function readCellInside(size: Size, name: string, point: Point): number | undefined {
  const { x, y } = checkPoint(name, point);
  return isInside(size, checkInteger(`${name}.x`, x), checkInteger(`${name}.y`, y)) ? pack(x, y) : undefined;
}

export function showCell(point: number): string {
  return `(${packedX(point)}, ${packedY(point)})`;
}

/** It checks `lineOfSight` too, which goes with it. */
export function readRange({ range, lineOfSight = false }: { range?: number; lineOfSight?: boolean }): number {
  if (checkBoolean("lineOfSight", lineOfSight) && range === undefined) {
    throw new TypeError("Expected a range to go with lineOfSight, but it is undefined.");
  }
  return range === undefined ? -1 : Math.min(checkLimit("range", range), WHOLE_MAP);
}
