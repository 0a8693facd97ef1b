// Reads users' points once, before any work.

import { checkObject, checkWhole, rejectNumber } from "../../common/checks";
import type { Box } from "../../generated/grid";
import type { Point, Rect } from "../../geometry/shapes";
import { checkPoint, checkPoints, nameOf } from "../../paths/points";
import type { PathPoint } from "../../paths/result";
import { directionOf } from "../map/moves";
import { pack, packedX, packedY, type Size } from "../map/points";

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

export function readPath(size: Size, path: readonly PathPoint[]): PathPoint[] {
  return readCells(size, "path", path).map((point, index) => {
    const x = packedX(point);
    const y = packedY(point);
    return path[index].viaLink === true ? { x, y, viaLink: true } : { x, y };
  });
}

/** The point as a cell, or undefined if it is off the grid. */
export function readCellInside(size: Size, name: string, point: Point): number | undefined {
  const { x, y } = checkPoint(name, point);
  return isInside(size, checkInteger(`${name}.x`, x), checkInteger(`${name}.y`, y)) ? pack(x, y) : undefined;
}

/** The cells of `area` that are on the grid. The box is inside out if there are none. */
export function readArea(size: Size, area: Rect): Box {
  const { x, y, width, height } = checkObject("area", area);
  const right = Math.min(checkInteger("area.x", x) + checkExtent("area.width", width), size.width) - 1;
  const bottom = Math.min(checkInteger("area.y", y) + checkExtent("area.height", height), size.height) - 1;
  return { left: Math.max(x, 0), top: Math.max(y, 0), right, bottom };
}

function checkExtent(name: string, value: number): number {
  return Number.isInteger(value) && value >= 0 ? value : rejectNumber(name, value, "a whole number, 0 or more");
}

/** The straight direction from one cell to another that shares a side with it. */
export function readSide(from: number, to: number): number {
  const dx = packedX(to) - packedX(from);
  const dy = packedY(to) - packedY(from);
  if (Math.abs(dx) + Math.abs(dy) === 1) return directionOf(dx, dy);
  throw new RangeError(`Expected from and to to share a side, but they are ${showCell(from)} and ${showCell(to)}.`);
}

export function showCell(point: number): string {
  return `(${packedX(point)}, ${packedY(point)})`;
}
