// The exact tests, on doubles. A box is given as a table and the place of its first number there.
import { gapTo, isWithin } from "../../shapes/distance";
import { ROUND, STRICT } from "../columns";
import type { Store } from "./state";

/** 1 or 0, found without branching. */
export function boxesMeet(one: Float64Array, a: number, two: Float64Array, b: number): number {
  return +(one[a] <= two[b + 2]) & +(one[a + 1] <= two[b + 3]) & +(two[b] <= one[a + 2]) & +(two[b + 1] <= one[a + 3]);
}

export function boxesOverlap(one: Float64Array, a: number, two: Float64Array, b: number, strict: boolean): number {
  if (!strict) return boxesMeet(one, a, two, b);
  return +(one[a] < two[b + 2]) & +(one[a + 1] < two[b + 3]) & +(two[b] < one[a + 2]) & +(two[b + 1] < one[a + 3]);
}

export function layersAgree({ layers, masks }: Store, a: number, b: number): boolean {
  return (layers[a] & masks[b]) !== 0 && (layers[b] & masks[a]) !== 0;
}

/** For two items whose bounds overlap: whether they still do once circles are taken as round. */
export function shapesOverlap({ flags, measures, bounds, rules }: Store, a: number, b: number): boolean {
  const circle = flags[a] & ROUND ? a : b;
  if (!(flags[circle] & ROUND)) return true;
  const other = a + b - circle;
  const x = measures[3 * circle];
  const y = measures[3 * circle + 1];
  const isRound = flags[other] & ROUND;
  const gapX = isRound ? x - measures[3 * other] : gapTo(x, bounds[4 * other], bounds[4 * other + 2]);
  const gapY = isRound ? y - measures[3 * other + 1] : gapTo(y, bounds[4 * other + 1], bounds[4 * other + 3]);
  const reach = measures[3 * circle + 2] + (isRound ? measures[3 * other + 2] : 0);
  return isWithin(gapX, gapY, reach, (rules & STRICT) !== 0);
}
