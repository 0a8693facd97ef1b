// A heap with four children to a node: half the levels of a binary one, and siblings share a cache line.
import { Span, spanAt } from "../common/memory";
import { KEYS_OFFSET } from "./constants";
import { HeapLayout } from "./records";

/** Fills the last set of siblings, so that a node always has four to choose from. */
export const NO_KEY: i64 = i64.MAX_VALUE;

/** A block: its layout, the keys, the ids, and the places by id. */
@unmanaged
export class Heap extends HeapLayout {

  @inline get keys(): Span<i64> {
    return spanAt<i64>(changetype<usize>(this) + KEYS_OFFSET);
  }


  @inline get ids(): Span<i32> {
    return spanAt<i32>(changetype<usize>(this) + this.idsOffset);
  }
  /** By id: its place, if the heap tracks them. */
  @inline get places(): Span<i32> {
    return spanAt<i32>(changetype<usize>(this) + this.placesOffset);
  }
}


@inline
export function firstChildOf(place: i32): i32 {
  return 4 * place - 8;
}


@inline
export function parentOf(place: i32): i32 {
  return (place >> 2) + 2;
}

/**
 * A priority's bits as an integer that sorts as the double does, since wasm can pick the less of two integers with no
 * branch.
 */
@inline
function flipNegative(bits: i64): i64 {
  return bits ^ ((bits >> 63) >>> 1);
}


@inline
export function keyOf(priority: f64): i64 {
  const bits = reinterpret<i64>(priority);
  return select<i64>(0, flipNegative(bits), bits == i64.MIN_VALUE); // -0 is 0
}


@inline
export function priorityOf(key: i64): f64 {
  return reinterpret<f64>(flipNegative(key));
}

/** `keyOf` for two priorities. */
@inline
export function keysOf(priorities: v128): v128 {
  const bits = f64x2.add(priorities, f64x2.splat(0)); // -0 + 0 is 0
  return v128.xor(bits, i64x2.shr_u(i64x2.shr_s(bits, 63), 1));
}
