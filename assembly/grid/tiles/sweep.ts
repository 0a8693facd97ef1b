// Lowers each total of a tile until no step within the tile improves one. It sweeps down and up, two cells at a time,
// over only the rows that have changed. A wall's total is NaN. `pmin` keeps its first argument unless the second is less,
// so a wall neither takes a total nor passes one on. The loops over a row are written out, since V8 unrolls too little.
import { pinned } from "../../common/memory";
import { ALL_STEPS, EAST, LISTED_STEPS, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST } from "../constants";
import { SOUTH_WEST, STRAIGHT_STEPS, TILE_SIDE, UNCUT_STEPS, WEST } from "../constants";
import { DIAGONAL, EXITS, ROW_BYTES, STRAIGHT, TOTALS, WALLS } from "./cells";

/** The second lane of one pair and the first of the next. */
@inline
function between(left: v128, right: v128): v128 {
  return v128.shuffle<f64>(left, right, 1, 2);
}

/** All ones, which make NaN of what they are joined to, for each of a pair of cells that has no exit in a direction. */
@inline
function barredAt(pair: usize, direction: i32): v128 {
  const both = v128.load16_splat(EXITS + ((<i32>(pair - TOTALS)) >> 3));
  const exits = i8x16.shuffle(both, both, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
  return i64x2.eq(v128.and(exits, i64x2.splat(1 << direction)), i64x2.splat(0));
}


@inline
function straightOffers(row: usize, at: i32): v128 {
  return f64x2.add(v128.load(row + at), v128.load(row + at, STRAIGHT));
}


@inline
function diagonalOffers(row: usize, at: i32): v128 {
  return f64x2.add(v128.load(row + at), v128.load(row + at, DIAGONAL));
}

/**
 * Lowers a pair of cells by three offers from the next row, of which the first counts for all where no step is barred.
 * Returns all ones for each that gains.
 */
@inline
function lowerPair(to: usize, isBelow: bool, straight: v128, fromWest: v128, fromEast: v128, steps: i32): v128 {
  if (steps == LISTED_STEPS) {
    straight = v128.or(straight, barredAt(to, isBelow ? NORTH : SOUTH));
    fromWest = v128.or(fromWest, barredAt(to, isBelow ? NORTH_WEST : SOUTH_WEST));
    fromEast = v128.or(fromEast, barredAt(to, isBelow ? NORTH_EAST : SOUTH_EAST));
  } else if (steps == UNCUT_STEPS) {
    fromWest = v128.or(fromWest, v128.load(to, WALLS - 8));
    fromEast = v128.or(fromEast, v128.load(to, WALLS + 8));
  }
  const before = v128.load(to);
  let after = f64x2.pmin(before, straight);
  if (steps == LISTED_STEPS || steps == UNCUT_STEPS) after = f64x2.pmin(f64x2.pmin(after, fromWest), fromEast);
  v128.store(to, after);
  return f64x2.lt(after, before);
}

/**
 * Lowers the pairs above and below a pair of cells, given its diagonal offers and those of the pairs beside it. Returns
 * ones in the first half for gains above, and in the second for gains below.
 */
@inline
function offerPair(row: usize, at: i32, west: v128, middle: v128, east: v128, steps: i32): v128 {
  let best = straightOffers(row, at);
  let fromWest = between(west, middle);
  let fromEast = between(middle, east);
  if (steps == ALL_STEPS) best = f64x2.pmin(f64x2.pmin(f64x2.pmin(f64x2.splat(Infinity), best), fromWest), fromEast);
  if (steps == UNCUT_STEPS) {
    fromWest = v128.or(fromWest, v128.load(row + at, WALLS));
    fromEast = v128.or(fromEast, v128.load(row + at, WALLS));
  }
  const above = lowerPair(row - ROW_BYTES + at, false, best, fromWest, fromEast, steps);
  return i16x8.narrow_i32x4_s(above, lowerPair(row + at + ROW_BYTES, true, best, fromWest, fromEast, steps));
}

/** Offers a row's totals to the rows above and below it. Returns 1 if the one above gains, plus 4 if the other does. */
@inline
function offerAcross(row: usize, steps: i32): i32 {
  const none = f64x2.splat(Infinity);
  const a = diagonalOffers(row, 0);
  const b = diagonalOffers(row, 16);
  let gains = offerPair(row, 0, none, a, b, steps);
  const c = diagonalOffers(row, 32);
  gains = pinned(v128.or(gains, offerPair(row, 16, a, b, c, steps)));
  const d = diagonalOffers(row, 48);
  gains = v128.or(gains, offerPair(row, 32, b, c, d, steps));
  const e = diagonalOffers(row, 64);
  gains = pinned(v128.or(gains, offerPair(row, 48, c, d, e, steps)));
  const f = diagonalOffers(row, 80);
  gains = v128.or(gains, offerPair(row, 64, d, e, f, steps));
  const g = diagonalOffers(row, 96);
  gains = pinned(v128.or(gains, offerPair(row, 80, e, f, g, steps)));
  const h = diagonalOffers(row, 112);
  gains = v128.or(gains, offerPair(row, 96, f, g, h, steps));
  const lanes = i32x4.bitmask(v128.or(gains, offerPair(row, 112, g, h, none, steps)));
  return (lanes | (lanes >> 1)) & 5;
}

/** Puts in the first lane that cell of a pair which lies toward a side. */
@inline
function nearOf(pair: v128, side: i32): v128 {
  return side == WEST ? pair : v128.shuffle<f64>(pair, pair, 1, 1);
}

/** Carries an offer in the first lane through a pair, away from the side that `back` points to. Returns the next. */
@inline
function carryPair(row: usize, done: i32, offer: v128, back: i32, isListed: bool): v128 {
  const pair = row + (back == WEST ? done : ROW_BYTES - 16 - done);
  const totals = v128.load(pair);
  const costs = v128.load(pair, STRAIGHT);
  if (isListed) offer = v128.or(offer, nearOf(barredAt(pair, back), back));
  const near = f64x2.pmin(nearOf(totals, back), offer);
  offer = f64x2.add(near, nearOf(costs, back));
  if (isListed) offer = v128.or(offer, nearOf(barredAt(pair, back), back ^ 2));
  const far = f64x2.pmin(nearOf(totals, back ^ 2), offer);
  v128.store(pair, back == WEST ? v128.shuffle<f64>(near, far, 0, 2) : v128.shuffle<f64>(far, near, 0, 2));
  return f64x2.add(far, nearOf(costs, back ^ 2));
}


@inline
function carryHalf(row: usize, done: i32, offer: v128, back: i32): v128 {
  offer = carryPair(row, done + 16, carryPair(row, done, offer, back, false), back, false);
  return carryPair(row, done + 48, carryPair(row, done + 32, offer, back, false), back, false);
}

function carryEast(row: usize): void {
  carryHalf(row, 64, carryHalf(row, 0, f64x2.splat(Infinity), WEST), WEST);
}

function carryWest(row: usize): void {
  carryHalf(row, 64, carryHalf(row, 0, f64x2.splat(Infinity), EAST), EAST);
}


@inline
function carryListed(row: usize, back: i32): void {
  for (let done = 0, offer = f64x2.splat(Infinity); done < ROW_BYTES; done += 16)
    offer = carryPair(row, done, offer, back, true);
}

/**
 * Given the straight offers of a pair and of those beside it: ones in the first half if a cell would gain by the one
 * west of it, and in the second by the one east.
 */
@inline
function gainsAlong(pair: usize, west: v128, middle: v128, east: v128): v128 {
  const totals = v128.load(pair);
  return i16x8.narrow_i32x4_s(f64x2.lt(between(west, middle), totals), f64x2.lt(between(middle, east), totals));
}

/** Settles the steps within a row. Carrying is slow, since each cell waits for the last, so it first looks for a gain. */
function settleRow(row: usize, isListed: bool): void {
  const none = f64x2.splat(Infinity);
  const a = straightOffers(row, 0);
  const b = straightOffers(row, 16);
  const c = straightOffers(row, 32);
  let along = pinned(v128.or(gainsAlong(row, none, a, b), gainsAlong(row + 16, a, b, c)));
  const d = straightOffers(row, 48);
  const e = straightOffers(row, 64);
  along = pinned(v128.or(along, v128.or(gainsAlong(row + 32, b, c, d), gainsAlong(row + 48, c, d, e))));
  const f = straightOffers(row, 80);
  const g = straightOffers(row, 96);
  along = pinned(v128.or(along, v128.or(gainsAlong(row + 64, d, e, f), gainsAlong(row + 80, e, f, g))));
  const h = straightOffers(row, 112);
  const gains = i32x4.bitmask(
    v128.or(along, v128.or(gainsAlong(row + 96, f, g, h), gainsAlong(row + 112, g, h, none))),
  );
  const gainsEast = (gains & 0b0011) != 0;
  const gainsWest = (gains & 0b1100) != 0;
  if (gainsEast && !isListed) carryEast(row);
  if (gainsWest && !isListed) carryWest(row);
  if (gainsEast && isListed) carryListed(row, WEST);
  if (gainsWest && isListed) carryListed(row, EAST);
}

// One function for each kind of tile, so that it holds no test of the kind.

function offerStraight(row: usize): i32 {
  return offerAcross(row, STRAIGHT_STEPS);
}

function offerAll(row: usize): i32 {
  return offerAcross(row, ALL_STEPS);
}

function offerUncut(row: usize): i32 {
  return offerAcross(row, UNCUT_STEPS);
}

function offerListed(row: usize): i32 {
  return offerAcross(row, LISTED_STEPS);
}


@inline
function offer(row: usize, steps: i32): i32 {
  if (steps == ALL_STEPS) return offerAll(row);
  if (steps == UNCUT_STEPS) return offerUncut(row);
  return steps == STRAIGHT_STEPS ? offerStraight(row) : offerListed(row);
}

/** `changed` has a bit for each row in which a total has been lowered. */
export function sweep(changed: i32, goesUp: bool, steps: i32): void {
  for (let step = goesUp ? -1 : 1; changed != 0; step = -step) {
    for (let y = step > 0 ? ctz(changed) : 31 - clz(changed); <u32>y < <u32>TILE_SIDE; y += step) {
      if (!((changed >> y) & 1)) continue;
      const row = TOTALS + y * ROW_BYTES;
      settleRow(row, steps == LISTED_STEPS);
      changed = (changed ^ (1 << y)) | ((offer(row, steps) << y) >> 1);
    }
  }
}
