// Passes totals into a tile through its sides, which are numbered by their directions, and out again.
import { hoisted, spanAt } from "../../common/memory";
import { EAST, NORTH, SOUTH, TILE_PITCH, TILE_SIDE, WEST } from "../constants";
import { fill, ROW_BYTES, TOTALS } from "./cells";
import { params } from "./params";

/** For each side, the address of the totals known along it, or 0. */
export const KNOWN = spanAt<usize>(memory.data(4 * sizeof<usize>(), 16));
/** Those totals along one side that are below the known ones. The others are NaN. */
const LOWERED = memory.data(ROW_BYTES, 16);
/** Stands in for a side along which nothing is known. */
const UNKNOWN = memory.data(ROW_BYTES, 16);
fill(UNKNOWN, ROW_BYTES, Infinity);

/** The least of LOWERED in each half of the side. */
export let firstHalf: f64 = 0;
export let secondHalf: f64 = 0;

/** The bytes from one total of a side to the next. */
@inline
function stepOf(side: i32): i32 {
  return side & 1 ? 8 : ROW_BYTES;
}

/** The address of the first total of a side. */
@inline
function firstOf(side: i32): usize {
  return TOTALS + TILE_PITCH * (side < WEST ? stepOf(side ^ 1) : 0);
}


@inline
function pairAt(first: usize, step: i32): v128 {
  return v128.load64_lane(first + step, v128.load64_zero(first), 1);
}


@inline
function leastOf(pair: v128): f64 {
  return f64x2.extract_lane(f64x2.pmin(pair, v128.shuffle<f64>(pair, pair, 1, 1)), 0);
}

/** Returns a bit for each cell along the side that gains. */
@inline
function takeSide(side: i32): i32 {
  const step = stepOf(side);
  const known = KNOWN[side];
  if (known == 0) return 0;
  let gains = 0;
  for (let along = 0, at = firstOf(side); along < TILE_SIDE; along += 2, at += 2 * step) {
    const before = step == 8 ? v128.load(at) : pairAt(at, step);
    const after = f64x2.pmin(before, v128.load(known + 8 * along));
    if (step == 8) v128.store(at, after);
    else {
      v128.store64_lane(at, after, 0);
      v128.store64_lane(at + step, after, 1);
    }
    gains |= i64x2.bitmask(f64x2.lt(after, before)) << along;
  }
  return gains;
}

/** Lowers a tile's outer totals to those known. Returns a bit for each row that gains. */
export function takeSides(): i32 {
  const firstAndLast = i32(takeSide(NORTH) != 0) | (i32(takeSide(SOUTH) != 0) << TILE_PITCH);
  return firstAndLast | takeSide(WEST) | takeSide(EAST);
}


@inline
function comparePair(first: usize, step: i32, known: usize, along: i32): v128 {
  const totals = pairAt(first + along * step, step);
  const lowered = v128.or(totals, f64x2.ge(totals, v128.load(known + 8 * along)));
  v128.store(LOWERED + 8 * along, lowered);
  return lowered;
}


@inline
function compareHalf(first: usize, step: i32, known: usize, along: i32): f64 {
  let least = f64x2.pmin(f64x2.splat(Infinity), comparePair(first, step, known, along));
  least = f64x2.pmin(least, comparePair(first, step, known, along + 2));
  least = f64x2.pmin(least, comparePair(first, step, known, along + 4));
  return leastOf(f64x2.pmin(least, comparePair(first, step, known, along + 6)));
}

/** Finds the tile's totals along a side that are below the known ones, and returns the least. */
export function compareSide(side: i32): f64 {
  const known = KNOWN[side] ? KNOWN[side] : UNKNOWN;
  firstHalf = compareHalf(firstOf(side), stepOf(side), known, 0);
  secondHalf = compareHalf(firstOf(side), stepOf(side), known, TILE_SIDE / 2);
  return firstHalf < secondHalf ? firstHalf : secondHalf;
}

/**
 * Writes those to `known`, and returns the least with its estimate added. The search aims at (aimX, aimY), counted from
 * the tile's first cell.
 */
export function giveSide(side: i32, known: usize, aimX: i32, aimY: i32): f64 {
  const aimAlong = side & 1 ? aimX : aimY;
  const aimAcross = (side & 1 ? aimY : aimX) - (side < WEST ? TILE_PITCH : 0);
  const across = hoisted(f64x2.splat(abs(aimAcross)));
  const two = hoisted(f64x2.splat(2));
  const perLong = f64x2.splat(params().perLong);
  const perShort = f64x2.splat(params().perShort);
  let offsets = f64x2(-aimAlong, 1 - aimAlong);
  let keys = f64x2.splat(Infinity);
  for (let at = 0; at < ROW_BYTES; at += 16) {
    const lowered = v128.load(at, LOWERED);
    const distances = f64x2.abs(offsets);
    const long = f64x2.mul(perLong, f64x2.pmax(distances, across));
    const short = f64x2.mul(perShort, f64x2.pmin(distances, across));
    keys = f64x2.pmin(keys, f64x2.add(lowered, f64x2.add(long, short)));
    v128.store(known + at, f64x2.pmin(v128.load(known + at), lowered));
    offsets = f64x2.add(offsets, two);
  }
  return leastOf(keys);
}
