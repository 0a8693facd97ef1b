// Settles one tile: lowers each cell's total until no step within the tile improves one. It sweeps down and up, two
// cells at a time, over only the rows that have changed. A wall's total is NaN. `pmin` keeps its first argument unless
// the second is less, so a wall neither takes a total nor passes one on.
import { hoisted, spanAt } from "../common/memory";
import { ALL_STEPS, EAST, LISTED_STEPS, NORTH, SOUTH, STRAIGHT_STEPS, TILE_CELLS, TILE_SIDE } from "./constants";
import { NORTH_EAST, NORTH_WEST, SOUTH_EAST, SOUTH_WEST, UNCUT_STEPS, WEST } from "./constants";
import { compareSides, keepSides } from "./tile-sides";

const ROW_BYTES = 8 * TILE_SIDE;
/** The totals, and at these offsets from each what a straight and a diagonal step into its cell cost. */
const TOTALS = memory.data(3 * 8 * TILE_CELLS, 64);
const STRAIGHT = 8 * TILE_CELLS;
const DIAGONAL = 16 * TILE_CELLS;
/** For LISTED_STEPS: the directions in which a step may leave each cell. */
const EXITS = memory.data(TILE_CELLS, 16);
/** Stands in for every row of costs on even ground. */
const EVEN_ROW = memory.data(ROW_BYTES, 16);
let straightCost: f64 = 0;
let diagonalCost: f64 = 0;

export function tileTotalsAddress(): usize {
  return TOTALS;
}

export function tileExitsAddress(): usize {
  return EXITS;
}

/** With an `evenCost` above 0, the costs of the steps are the same in every tile, and are written here once. */
export function setTileCosts(straight: f64, diagonal: f64, evenCost: f64): void {
  straightCost = straight;
  diagonalCost = diagonal;
  if (evenCost == 0) return;
  for (let x = 0; x < TILE_SIDE; x++) spanAt<f64>(EVEN_ROW)[x] = evenCost;
  readCosts(EVEN_ROW, 0, TILE_SIDE);
}

/** In a loop of its own the misses of the cache overlap, which in the sweeps they would not. */
function readCosts(costs: usize, costPitch: i32, rows: i32): void {
  const straight = hoisted(f64x2.splat(straightCost));
  const diagonal = hoisted(f64x2.splat(diagonalCost));
  for (let at = 0; at < ROW_BYTES; at += 32) {
    for (let y = 0, from = costs + at, to = TOTALS + at; y < rows; y++, from += costPitch, to += ROW_BYTES) {
      const first = v128.load(from);
      const second = v128.load(from, 16);
      v128.store(to, f64x2.mul(straight, first), STRAIGHT);
      v128.store(to, f64x2.mul(straight, second), STRAIGHT + 16);
      v128.store(to, f64x2.mul(diagonal, first), DIAGONAL);
      v128.store(to, f64x2.mul(diagonal, second), DIAGONAL + 16);
    }
  }
}

/** The second lane of one pair and the first of the next. */
@inline
function between(left: v128, right: v128): v128 {
  return v128.shuffle<f64>(left, right, 1, 2);
}


@inline
function secondOf(pair: v128): v128 {
  return v128.shuffle<f64>(pair, pair, 1, 1);
}

/** All ones, which make NaN of what they are joined to, for each of a pair of cells that is a wall. */
@inline
function wallsAt(pair: usize): v128 {
  return f64x2.ne(v128.load(pair), v128.load(pair));
}

/** The same for each that has no exit in a direction. */
@inline
function barredAt(pair: usize, direction: i32): v128 {
  const both = v128.load16_splat(EXITS + ((pair - TOTALS) >> 3));
  const exits = i8x16.shuffle(both, both, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
  return i64x2.eq(v128.and(exits, i64x2.splat(1 << direction)), i64x2.splat(0));
}


@inline
function straightOffers(pair: usize): v128 {
  return f64x2.add(v128.load(pair), v128.load(pair, STRAIGHT));
}

/** What a pair of cells offers by diagonal steps. Without corner cutting, the cells across from them must be open. */
@inline
function diagonalOffers(from: usize, to: usize, steps: i32): v128 {
  const offers = f64x2.add(v128.load(from), v128.load(from, DIAGONAL));
  return steps == UNCUT_STEPS ? v128.or(offers, wallsAt(to)) : offers;
}

/**
 * Lowers a pair of cells by the pair across from them, and by the diagonal offers of that pair and of those on each side
 * of it. Returns all ones for each that gains.
 */
@inline
function lowerPair(from: usize, to: usize, west: v128, middle: v128, east: v128, steps: i32): v128 {
  let straight = straightOffers(from);
  let fromWest = between(west, middle);
  let fromEast = between(middle, east);
  if (steps == LISTED_STEPS) {
    straight = v128.or(straight, barredAt(to, to > from ? NORTH : SOUTH));
    fromWest = v128.or(fromWest, barredAt(to, to > from ? NORTH_WEST : SOUTH_WEST));
    fromEast = v128.or(fromEast, barredAt(to, to > from ? NORTH_EAST : SOUTH_EAST));
  }
  const before = v128.load(to);
  let after = f64x2.pmin(before, straight);
  if (steps != STRAIGHT_STEPS) {
    const slanted = f64x2.pmin(f64x2.pmin(after, fromWest), fromEast);
    after = steps == UNCUT_STEPS ? f64x2.pmin(after, v128.or(slanted, wallsAt(from))) : slanted;
  }
  v128.store(to, after);
  return f64x2.lt(after, before);
}

/** Offers a row's totals to the row above or below it. Returns whether any was taken. */
@inline
function offerAcross(from: usize, to: usize, steps: i32): bool {
  const none = f64x2.splat(Infinity);
  const a = diagonalOffers(from, to, steps);
  const b = diagonalOffers(from + 16, to + 16, steps);
  let gains = lowerPair(from, to, none, a, b, steps);
  const c = diagonalOffers(from + 32, to + 32, steps);
  gains = v128.or(gains, lowerPair(from + 16, to + 16, a, b, c, steps));
  const d = diagonalOffers(from + 48, to + 48, steps);
  gains = v128.or(gains, lowerPair(from + 32, to + 32, b, c, d, steps));
  const e = diagonalOffers(from + 64, to + 64, steps);
  gains = v128.or(gains, lowerPair(from + 48, to + 48, c, d, e, steps));
  const f = diagonalOffers(from + 80, to + 80, steps);
  gains = v128.or(gains, lowerPair(from + 64, to + 64, d, e, f, steps));
  const g = diagonalOffers(from + 96, to + 96, steps);
  gains = v128.or(gains, lowerPair(from + 80, to + 80, e, f, g, steps));
  const h = diagonalOffers(from + 112, to + 112, steps);
  gains = v128.or(gains, lowerPair(from + 96, to + 96, f, g, h, steps));
  return v128.any_true(v128.or(gains, lowerPair(from + 112, to + 112, g, h, none, steps)));
}

/** Carries totals along a row, cell by cell in the first lane, away from the side that `back` points to. */
@inline
function carryAlong(row: usize, back: i32, isListed: bool): void {
  let offer = f64x2.splat(Infinity);
  for (let done = 0; done < ROW_BYTES; done += 16) {
    const pair = back == WEST ? row + done : row + ROW_BYTES - 16 - done;
    const totals = v128.load(pair);
    const costs = v128.load(pair, STRAIGHT);
    if (isListed) offer = v128.or(offer, nearOf(barredAt(pair, back), back));
    const near = f64x2.pmin(nearOf(totals, back), offer);
    offer = f64x2.add(near, nearOf(costs, back));
    if (isListed) offer = v128.or(offer, nearOf(barredAt(pair, back), back ^ 2));
    const far = f64x2.pmin(nearOf(totals, back ^ 2), offer);
    offer = f64x2.add(far, nearOf(costs, back ^ 2));
    v128.store(pair, back == WEST ? v128.shuffle<f64>(near, far, 0, 2) : v128.shuffle<f64>(far, near, 0, 2));
  }
}

/** Puts in the first lane that cell of a pair which lies toward a side. */
@inline
function nearOf(pair: v128, side: i32): v128 {
  return side == WEST ? pair : secondOf(pair);
}

function carryEast(row: usize): void {
  carryAlong(row, WEST, false);
}

function carryWest(row: usize): void {
  carryAlong(row, EAST, false);
}

/** Settles the steps within a row. Carrying is slow, since each cell waits for the last, so it first looks for a gain. */
function settleRow(row: usize, isListed: bool): void {
  let eastward = i64x2.splat(0);
  let westward = eastward;
  let totals = v128.load(row);
  let offers = straightOffers(row);
  let fromWest = between(f64x2.splat(Infinity), offers);
  for (let at = 16; at < ROW_BYTES; at += 16) {
    const following = straightOffers(row + at);
    const fromEast = between(offers, following);
    eastward = v128.or(eastward, f64x2.lt(fromWest, totals));
    westward = v128.or(westward, f64x2.lt(fromEast, totals));
    totals = v128.load(row + at);
    offers = following;
    fromWest = fromEast;
  }
  const gainsEast = v128.any_true(v128.or(eastward, f64x2.lt(fromWest, totals)));
  const gainsWest = v128.any_true(v128.or(westward, f64x2.lt(secondOf(offers), totals)));
  if (gainsEast && !isListed) carryEast(row);
  if (gainsWest && !isListed) carryWest(row);
  if (gainsEast && isListed) carryAlong(row, WEST, true);
  if (gainsWest && isListed) carryAlong(row, EAST, true);
}

// One function for each kind of tile, so that its loop holds no test of the kind.

function offerStraight(from: usize, to: usize): bool {
  return offerAcross(from, to, STRAIGHT_STEPS);
}

function offerAll(from: usize, to: usize): bool {
  return offerAcross(from, to, ALL_STEPS);
}

function offerUncut(from: usize, to: usize): bool {
  return offerAcross(from, to, UNCUT_STEPS);
}

function offerListed(from: usize, to: usize): bool {
  return offerAcross(from, to, LISTED_STEPS);
}


@inline
function offer(from: usize, to: usize, steps: i32): bool {
  if (steps == ALL_STEPS) return offerAll(from, to);
  if (steps == UNCUT_STEPS) return offerUncut(from, to);
  return steps == STRAIGHT_STEPS ? offerStraight(from, to) : offerListed(from, to);
}

function sweep(rows: i32, changed: i32, goesUp: bool, steps: i32): void {
  // Sets of rows: those that are not settled within themselves, and those with offers for the way that the sweep goes,
  // and for the way back.
  let unsettled = changed;
  let ahead = changed;
  let behind = changed;
  for (let step = goesUp ? -1 : 1; (ahead | behind) != 0; step = -step) {
    while (ahead != 0) {
      const y = step > 0 ? ctz(ahead) : 31 - clz(ahead);
      const row = TOTALS + y * ROW_BYTES;
      if (unsettled & (1 << y)) settleRow(row, steps == LISTED_STEPS);
      unsettled &= ~(1 << y);
      ahead ^= 1 << y;
      if (<u32>(y + step) >= <u32>rows || !offer(row, row + step * ROW_BYTES, steps)) continue;
      unsettled |= 1 << (y + step);
      ahead |= 1 << (y + step);
      behind |= 1 << (y + step);
    }
    ahead = behind;
    behind = 0;
  }
}

/**
 * `costs` is the address of the first cell's cost, or 0 on even ground. `rows` of the tile are on the map, and `changed` has a bit for each.
 * The estimate aims at (aimX, aimY), counted from the first cell.
 */
export function settleTile(
  costs: usize,
  costPitch: i32,
  rows: i32,
  changed: i32,
  goesUp: bool,
  steps: i32,
  aimX: i32,
  aimY: i32,
): void {
  if (costs != 0) readCosts(costs, costPitch, rows);
  keepSides(TOTALS);
  sweep(rows, changed, goesUp, steps);
  compareSides(TOTALS, aimX, aimY);
}
