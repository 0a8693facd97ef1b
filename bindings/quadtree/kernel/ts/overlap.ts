// Whether two items pair, once their bounds are known to overlap.
import { ROUND, STRICT } from "../../../../assembly/quadtree/constants";
import { gapTo, isWithin } from "../../../geometry/distance";
import type { KernelState } from "./state";

export function layersAgree({ layers, masks }: KernelState, a: number, b: number): boolean {
  return (layers[a] & masks[b]) !== 0 && (layers[b] & masks[a]) !== 0;
}

/** For two items whose bounds overlap: whether they still do once circles are taken as round. */
export function itemsOverlap({ flags, measures, bounds, rules }: KernelState, a: number, b: number): boolean {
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
