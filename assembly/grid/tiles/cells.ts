// The cells of the one tile that is being settled, and how they are read from the map.
import { hoisted } from "../../common/memory";
import { ALL_STEPS, ALWAYS, CORNER_CUTTING, LISTED_STEPS, NEAR_CLOSED_STEP, NEVER } from "../constants";
import { STRAIGHT_STEPS, TILE_CELLS, TILE_PITCH, TILE_SIDE, UNCUT_STEPS } from "../constants";
import { base, cellAt, costs, flagsOf, layout, movesOf, rows, stride } from "../map";
import { exitsNearClosedStep } from "../moves";

export const ROW_BYTES = 8 * TILE_SIDE;
/** A plane has a row to spare above and below. Those are walls, so that a sweep needs no test for its ends. */
const PLANE_BYTES = (TILE_SIDE + 2) * ROW_BYTES;
export const TOTALS = memory.data(4 * PLANE_BYTES + 16, 64) + ROW_BYTES;
/** At these offsets from a total are what a straight and a diagonal step into its cell cost. */
export const STRAIGHT = PLANE_BYTES;
export const DIAGONAL = 2 * PLANE_BYTES;
/** And for UNCUT_STEPS, all ones if it is a wall. */
export const WALLS = 3 * PLANE_BYTES;
/** For LISTED_STEPS: the directions in which a step may leave each cell. */
export const EXITS = memory.data(TILE_CELLS + 2 * TILE_SIDE, 16) + TILE_SIDE;
/** Stands in for every row of costs on even ground. */
const EVEN_ROW = memory.data(ROW_BYTES, 16);
/** Takes what `touchCosts` loads, or the compiler would drop the loads. */
const TOUCHED = memory.data(4, 4);
/** A pair of cells that are not reached, for each two bits of which a set one is an open cell. */
const BLANK_PAIRS = memory.data<f64>([NaN, NaN, Infinity, NaN, NaN, Infinity, Infinity, Infinity], 16);

let straightCost: f64 = 0;
let diagonalCost: f64 = 0;
/** What the planes of costs have been filled for, or 0 if each tile has its own. */
let evenCost: f64 = 0;
/** All the flags of the tile's cells, and perhaps of a few past the edge of the map. */
export let flagsInTile = 0;

export function tileTotalsAddress(): usize {
  return TOTALS;
}

export function fill(start: usize, bytes: i32, value: f64): void {
  const pair = f64x2.splat(value);
  for (let at = start; at < start + bytes; at += 16) v128.store(at, pair);
}

fill(TOTALS - ROW_BYTES, ROW_BYTES, NaN);
fill(TOTALS + TILE_SIDE * ROW_BYTES, ROW_BYTES, NaN);

/** With `even` above 0, steps cost the same in every tile, and are written here once. */
export function setTileCosts(straight: f64, diagonal: f64, even: f64): void {
  if (straight == straightCost && diagonal == diagonalCost && even == evenCost) return;
  straightCost = straight;
  diagonalCost = diagonal;
  evenCost = even;
  if (even == 0) return;
  fill(EVEN_ROW, ROW_BYTES, even);
  readCosts(EVEN_ROW, 0, TILE_SIDE);
}

/** Loads from each line of the cache that holds a tile's costs. In so short a loop the misses overlap. */
function touchCosts(first: usize, pitch: i32, height: i32): void {
  let bits = 0;
  for (let at = first; at < first + height * pitch; at += pitch) {
    bits ^= load<i32>(at) ^ load<i32>(at, 64) ^ load<i32>(at, ROW_BYTES - 8);
  }
  store<i32>(TOUCHED, bits);
}

function readCosts(first: usize, pitch: i32, height: i32): void {
  touchCosts(first, pitch, height);
  const straight = hoisted(f64x2.splat(straightCost));
  const diagonal = hoisted(f64x2.splat(diagonalCost));
  for (let y = 0, from = first, to = TOTALS; y < height; y++, from += pitch, to += ROW_BYTES) {
    readFourCosts(from, to, straight, diagonal);
    readFourCosts(from + 32, to + 32, straight, diagonal);
    readFourCosts(from + 64, to + 64, straight, diagonal);
    readFourCosts(from + 96, to + 96, straight, diagonal);
  }
}


@inline
function readFourCosts(from: usize, to: usize, straight: v128, diagonal: v128): void {
  const west = v128.load(from);
  const east = v128.load(from, 16);
  v128.store(to, f64x2.mul(straight, west), STRAIGHT);
  v128.store(to, f64x2.mul(straight, east), STRAIGHT + 16);
  v128.store(to, f64x2.mul(diagonal, west), DIAGONAL);
  v128.store(to, f64x2.mul(diagonal, east), DIAGONAL + 16);
}

/** Makes each open cell unreached, and the rest walls. Returns whether any on the map is a wall. */
function blank(first: i32, width: i32, height: i32): bool {
  const onMap = (1 << width) - 1;
  let allOpen = onMap;
  for (let y = 0, bits = rows + (first >> 3); y < TILE_SIDE; y++, bits += stride >> 3) {
    let open = 0;
    if (y < height) allOpen &= open = (load<i32>(bits) >> (first & 7)) & onMap;
    const row = TOTALS + y * ROW_BYTES;
    blankFour(row, open << 4);
    blankFour(row + 32, open);
    blankFour(row + 64, open >> 4);
    blankFour(row + 96, open >> 8);
  }
  return allOpen != onMap;
}

/** By bits 4 to 7 of `open`. */
@inline
function blankFour(at: usize, open: i32): void {
  v128.store(at, v128.load(open & 48, BLANK_PAIRS));
  v128.store(at, v128.load((open >> 2) & 48, BLANK_PAIRS), 16);
}

function flagsIn(first: i32, height: i32): i32 {
  if (layout().flagsAt == 0) return 0;
  let flags: u64 = 0;
  for (let y = 0, at = base + layout().flagsAt + first; y < height; y++, at += stride) {
    flags |= load<u64>(at) | load<u64>(at, 8);
  }
  for (let shift = 32; shift >= 8; shift >>= 1) flags |= flags >> shift;
  return <u8>flags;
}

function stepsIn(hasWalls: bool): i32 {
  const rule = layout().rule;
  if (flagsInTile & NEAR_CLOSED_STEP) return LISTED_STEPS;
  if (rule == NEVER) return STRAIGHT_STEPS;
  if (rule == ALWAYS || !hasWalls) return ALL_STEPS;
  return rule == CORNER_CUTTING ? LISTED_STEPS : UNCUT_STEPS;
}

function listExits(first: i32, width: i32, height: i32): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0, cell = first + y * stride; x < width; x++, cell++) {
      const isNearClosedStep = flagsOf(cell) & NEAR_CLOSED_STEP;
      const exits = isNearClosedStep ? exitsNearClosedStep(cell) : movesOf(cell);
      store<u8>(y * TILE_SIDE + x, exits, EXITS);
    }
  }
}

function markWalls(): void {
  for (let at = TOTALS; at < TOTALS + 8 * TILE_CELLS; at += 32) {
    v128.store(at, f64x2.ne(v128.load(at), v128.load(at)), WALLS);
    v128.store(at, f64x2.ne(v128.load(at, 16), v128.load(at, 16)), WALLS + 16);
  }
}

/** Reads a tile, in which no cell is then reached. Returns which steps it allows. */
export function readTile(column: i32, row: i32): i32 {
  const left = column * TILE_PITCH;
  const top = row * TILE_PITCH;
  const width = min(layout().width - left, TILE_SIDE);
  const height = min(layout().height - top, TILE_SIDE);
  const first = cellAt(left, top);
  if (evenCost == 0) readCosts(costs.addressOf(first), 8 * stride, height);
  flagsInTile = flagsIn(first, height);
  const steps = stepsIn(blank(first, width, height));
  if (steps == LISTED_STEPS) listExits(first, width, height);
  if (steps == UNCUT_STEPS) markWalls();
  return steps;
}
