// Reads the points and areas that only a grid of squares takes.
import { checkInteger, readCell, showCell } from "../../cells/input";
import { checkObject, rejectNumber } from "../../common/checks";
import type { Box } from "../../generated/grid";
import type { Rect } from "../../geometry/shapes";
import { checkPoints } from "../../paths/points";
import type { PathPoint } from "../../paths/result";
import { directionOf } from "../map/moves";
import { packedX, packedY, type Size } from "../map/points";

export function readPath(size: Size, path: readonly PathPoint[]): PathPoint[] {
  const { length } = checkPoints("path", path);
  const points: PathPoint[] = [];
  for (let index = 0; index < length; index++) {
    const point = readCell(size, "path", path[index], index);
    const x = packedX(point);
    const y = packedY(point);
    points.push(path[index].viaLink === true ? { x, y, viaLink: true } : { x, y });
  }
  return points;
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
