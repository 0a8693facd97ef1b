import { checkFinite, checkSize } from "../common/checks";
import type { Point } from "../geometry/shapes";
import { checkPoint, nameOf } from "../paths/points";
import { MAX_COORDINATE } from "./shapes/read-shape";

/** Who is walking. */
export interface BodyOptions {
  /** Of the round body, which keeps this far from everything. Default 0. */
  radius?: number;
}

/** The options of `NavMesh.findPath`. */
export interface MeshPathOptions extends BodyOptions {
  /** On failure, return the path to the place nearest the goal that can be reached, cut short at `maxCost`. */
  partial?: boolean;
  /** A goal that is a longer walk away is "unreachable". Default: no limit. */
  maxCost?: number;
}

export function readRadius({ radius = 0 }: BodyOptions): number {
  return checkSize("radius", radius);
}

/** A checked copy. `index` is its place in a list. */
export function readPoint(name: string, point: Point, index = -1): Point {
  const { x, y } = checkPoint(name, point, index);
  const isGood = typeof x === "number" && typeof y === "number" && Math.max(Math.abs(x), Math.abs(y)) <= MAX_COORDINATE;
  if (isGood) return { x, y };
  checkFinite(`${nameOf(name, index)}.x`, x);
  checkFinite(`${nameOf(name, index)}.y`, y);
  throw new RangeError(
    `Expected ${nameOf(name, index)} to lie within ${MAX_COORDINATE} of 0, but it is at ${x}, ${y}.`,
  );
}
