// The exact tests for boxes and circles, as SIMD. They agree to the bit with bindings/geometry/overlap.ts.
import { HUGE_LENGTH, RESCALE, TINY_LENGTH } from "../common/rounding";
import { ROUND, STRICT } from "./constants";
import { Box } from "./records";
import { bounds, boxAt, flagsOf, layerOf, maskOf, measuresOf, rules } from "./state";

/** The bitmask of a comparison that holds for both x and y. */
export const BOTH_LANES = 0b11;


@inline
export function safeScale(length: f64): f64 {
  return length > HUGE_LENGTH ? 1 / RESCALE : length < TINY_LENGTH ? RESCALE : 1;
}


@inline
export function boxesMeet(low: v128, high: v128, other: Box): bool {
  return i64x2.bitmask(v128.and(f64x2.le(low, other.high), f64x2.le(other.low, high))) == BOTH_LANES;
}


@inline
export function boxesOverlap(low: v128, high: v128, other: Box, strict: bool): bool {
  if (!strict) return boxesMeet(low, high, other);
  return i64x2.bitmask(v128.and(f64x2.lt(low, other.high), f64x2.lt(other.low, high))) == BOTH_LANES;
}

/** From a point to a box, along each axis; 0 where it is within the box's range. */
@inline
export function gapsTo(point: v128, box: Box): v128 {
  return f64x2.pmax(f64x2.pmax(f64x2.sub(box.low, point), f64x2.sub(point, box.high)), f64x2.splat(0));
}


@inline
export function squaredLength(vector: v128): f64 {
  const squares = f64x2.mul(vector, vector);
  return f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1);
}


@inline
export function centreOf(id: i32): v128 {
  return v128.load(changetype<usize>(measuresOf(id)));
}


@inline
export function layersAgree(a: i32, b: i32): bool {
  return (layerOf(a) & maskOf(b)) != 0 && (layerOf(b) & maskOf(a)) != 0;
}

/** For two items whose bounds overlap: whether they still do once circles are taken as round. */
export function shapesOverlap(a: i32, b: i32): bool {
  const circle = flagsOf(a) & ROUND ? a : b;
  if (!(flagsOf(circle) & ROUND)) return true;
  const other = a + b - circle;
  let reach = measuresOf(circle).radius;
  let gaps: v128;
  if (flagsOf(other) & ROUND) {
    reach += measuresOf(other).radius;
    gaps = f64x2.sub(centreOf(circle), centreOf(other));
  } else {
    gaps = gapsTo(centreOf(circle), boxAt(bounds, other));
  }
  const scale = safeScale(reach);
  const distance = squaredLength(f64x2.mul(gaps, f64x2.splat(scale)));
  reach *= scale;
  return rules & STRICT ? distance < reach * reach : distance <= reach * reach;
}
