// Reads the arguments of `fieldOfView` and `reveal`.

import { readCell } from "../../cells/input";
import { checkIterable, rejectType } from "../../common/checks";
import { Opening } from "../../geometry/cone";
import type { Point } from "../../geometry/shapes";
import type { Size } from "../map/points";
import type { SightOptions } from "../options";

export function readCone({ cone }: SightOptions): Opening | undefined {
  return cone === undefined ? undefined : new Opening(cone);
}

export function readEyes(size: Size, eyes: Iterable<Point>): number[] {
  const cells: number[] = [];
  for (const eye of checkIterable("eyes", eyes)) cells.push(readCell(size, "eyes", eye, cells.length));
  return cells;
}

export function checkSeen({ width, height }: Size, seen: Uint8Array): Uint8Array {
  // Unlike instanceof, this also takes an array from another frame or a test's sandbox.
  if (!(ArrayBuffer.isView(seen) && seen.BYTES_PER_ELEMENT === 1)) rejectType("seen", seen, "a Uint8Array");
  if (seen.length === width * height) return seen;
  throw new RangeError(`Expected seen to have a byte for each of ${width * height} cells, but it has ${seen.length}.`);
}
