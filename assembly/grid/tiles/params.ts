// What the caller writes before a stretch of a search by tiles, and the estimates that follow from it.
import { LowerBound, TileParams } from "../records";

const PARAMS = memory.data(offsetof<TileParams>(), 16);

export function tileParamsAddress(): usize {
  return PARAMS;
}


@inline
export function params(): TileParams {
  return changetype<TileParams>(PARAMS);
}

/** The first is the position that the search aims at. The rest are the ends of links that lead from it more cheaply. */
@inline
export function boundAt(index: i32): LowerBound {
  return changetype<LowerBound>(params().bounds + index * offsetof<LowerBound>());
}

/** The least estimate of any position in a box, by the bounds from `first` on. */
export function leastEstimate(first: i32, left: i32, top: i32, right: i32, bottom: i32): f64 {
  let least = Infinity;
  for (let index = first; index < params().boundCount; index++) {
    const bound = boundAt(index);
    const dx = max(max(bound.left - right, left - bound.right), 0);
    const dy = max(max(bound.top - bottom, top - bound.bottom), 0);
    least = min(least, params().perLong * max(dx, dy) + params().perShort * min(dx, dy) + bound.rest);
  }
  return least;
}
