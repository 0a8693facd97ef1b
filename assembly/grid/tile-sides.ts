// Tells what settling a tile has lowered along each of its sides, which are numbered by their directions.
import { hoisted, spanAt } from "../common/memory";
import { EAST, FIRST_HALF, LEAST_KEY, NORTH, SECOND_HALF, SOUTH, SUMMARY_LENGTH, TILE_SIDE, WEST } from "./constants";

const ROW_BYTES = 8 * TILE_SIDE;
const LAST = TILE_SIDE - 1;
/** For each side: its totals as they were, a bit for each that has been lowered, and its summary. */
const BEFORE = memory.data(4 * ROW_BYTES, 16);
const CHANGES = memory.data(4 * 4, 16);
const SUMMARIES = memory.data(4 * SUMMARY_LENGTH * 8, 16);
/** perLong and perShort, as in SearchParams. */
const SLOPES = memory.data(32, 16);

export function tileChangesAddress(): usize {
  return CHANGES;
}

export function tileSummariesAddress(): usize {
  return SUMMARIES;
}

export function setTileSlopes(perLong: f64, perShort: f64): void {
  v128.store(SLOPES, f64x2.splat(perLong));
  v128.store(SLOPES, f64x2.splat(perShort), 16);
}

/** Two cells of a side, `step` bytes apart. */
@inline
function pairAt(first: usize, step: i32): v128 {
  return v128.load64_lane(first + step, v128.load64_zero(first), 1);
}


@inline
function leastOf(pair: v128): f64 {
  return f64x2.extract_lane(f64x2.pmin(pair, v128.shuffle<f64>(pair, pair, 1, 1)), 0);
}

export function keepSides(totals: usize): void {
  for (let along = 0; along < TILE_SIDE; along += 2) {
    const to = BEFORE + 8 * along;
    v128.store(to, v128.load(totals + 8 * along), NORTH * ROW_BYTES);
    v128.store(to, v128.load(totals + 8 * along, LAST * ROW_BYTES), SOUTH * ROW_BYTES);
    v128.store(to, pairAt(totals + ROW_BYTES * along, ROW_BYTES), WEST * ROW_BYTES);
    v128.store(to, pairAt(totals + ROW_BYTES * along + 8 * LAST, ROW_BYTES), EAST * ROW_BYTES);
  }
}

/** The aim is `aimAlong` cells along the side from its first cell, and `aimAcross` away from it. */
function compareSide(side: i32, first: usize, step: i32, aimAlong: i32, aimAcross: i32): void {
  const summary = spanAt<f64>(SUMMARIES + side * SUMMARY_LENGTH * 8);
  const across = hoisted(f64x2.splat(abs(aimAcross)));
  const none = hoisted(f64x2.splat(Infinity));
  const two = hoisted(f64x2.splat(2));
  let offsets = f64x2(-aimAlong, 1 - aimAlong);
  let keys = none;
  let changes = 0;
  for (let half = FIRST_HALF, along = 0; half <= SECOND_HALF; half++) {
    let least = none;
    for (const end = along + TILE_SIDE / 2; along < end; along += 2) {
      const totals = pairAt(first + along * step, step);
      const isLowered = f64x2.lt(totals, v128.load(BEFORE + side * ROW_BYTES + 8 * along));
      const lowered = v128.bitselect(totals, none, isLowered);
      const long = f64x2.mul(v128.load(SLOPES), f64x2.pmax(f64x2.abs(offsets), across));
      const short = f64x2.mul(v128.load(SLOPES, 16), f64x2.pmin(f64x2.abs(offsets), across));
      keys = f64x2.pmin(keys, f64x2.add(lowered, f64x2.add(long, short)));
      least = f64x2.pmin(least, lowered);
      changes |= i64x2.bitmask(isLowered) << along;
      offsets = f64x2.add(offsets, two);
    }
    summary[half] = leastOf(least);
  }
  summary[LEAST_KEY] = leastOf(keys);
  spanAt<i32>(CHANGES)[side] = changes;
}

export function compareSides(totals: usize, aimX: i32, aimY: i32): void {
  compareSide(NORTH, totals, 8, aimX, aimY);
  compareSide(SOUTH, totals + LAST * ROW_BYTES, 8, aimX, aimY - LAST);
  compareSide(WEST, totals, ROW_BYTES, aimY, aimX);
  compareSide(EAST, totals + 8 * LAST, ROW_BYTES, aimY, aimX - LAST);
}
