// Inside the grid's code a cell's x and y travel as one integer, so user objects are read once, before any work.
import { checkWhole, isArrayLike, rejectNumber, rejectType } from "../common/checks";
import type { Point } from "../common/shapes";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export function pack(x: number, y: number): number {
  return (y << 16) | x;
}

export function packedX(point: number): number {
  return point & 0xffff;
}

export function packedY(point: number): number {
  return point >>> 16;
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

export function nameOf(name: string, index: number): string {
  return index < 0 ? name : `${name}[${index}]`;
}

export function checkPoint(name: string, point: Point, index = -1): Point {
  return typeof point === "object" && point !== null ? point : rejectType(nameOf(name, index), point, "a point {x, y}");
}

export function checkPoints(name: string, points: readonly Point[]): readonly Point[] {
  return isArrayLike(points) ? points : rejectType(name, points, "an array of points");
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
