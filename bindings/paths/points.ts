// Checks of the points that users pass. `index` is a point's place in a list, or -1 for one that stands alone.
import { isArrayLike, rejectType } from "../common/checks";
import type { Point } from "../geometry/shapes";

export function nameOf(name: string, index: number): string {
  return index < 0 ? name : `${name}[${index}]`;
}

export function checkPoint(name: string, point: Point, index = -1): Point {
  return typeof point === "object" && point !== null ? point : rejectType(nameOf(name, index), point, "a point {x, y}");
}

export function checkPoints(name: string, points: readonly Point[]): readonly Point[] {
  return isArrayLike(points) ? points : rejectType(name, points, "an array of points");
}
