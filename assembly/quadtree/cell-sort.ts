// Sorts items into a uniform grid by their top left corners, row after row. The cells are sized to hold the largest.
// Each takes along its box, rounded to 16 bits a side, so that the doubles are only ever read in order.
import { hoisted, Span, spanAt } from "../common/memory";
import { TO_INTEGER } from "../common/numbers";
import { CELL_TALLNESS, ITEMS_PER_GRID_CELL, LAST_STEP, MAX_CELL_MATES, MIN_EXTENT, STEP_BITS } from "./constants";
import { bounds, boxAt } from "./state";

/** Counted in steps across the bounds of all the items. Rounding keeps order, so it hides no overlap. */
@unmanaged
export class RoundedBox {
  minX: u16;
  minY: u16;
  /** These two are counted back from the last step, so that one comparison serves all four sides. */
  fromRight: u16;
  fromBottom: u16;


  @inline get maxX(): u32 {
    return LAST_STEP - <u32>this.fromRight;
  }


  @inline get maxY(): u32 {
    return LAST_STEP - <u32>this.fromBottom;
  }

  /** Its row or its column, of so many. */
  @inline lineAmong(lines: u32, isRow: bool): u32 {
    return lineOf(isRow ? this.minY : this.minX, lines);
  }
}

export let columns: u32;
export let rows: u32;
/** No rounded box is more steps wide. */
export let widest: u32;
/** By slot. Cell c has the slots from starts[c] up to starts[c + 1]. */
export let sortedIds: Span<i32> = spanAt<i32>(0);
export let sortedBoxes: usize;
export let starts: Span<i32> = spanAt<i32>(0);
/** Room for an id for each item, which the sort leaves free. */
export let spareIds: Span<i32> = spanAt<i32>(0);

/** At half scale, so that no difference overflows. */
let origin = f64x2.splat(0);
let stepsPerLength = f64x2.splat(0);


@inline
export function roundedAt(column: usize, index: i32): RoundedBox {
  return changetype<RoundedBox>(column + <usize>index * offsetof<RoundedBox>());
}

/** The column or row of a step, of `count` in all. */
@inline
export function lineOf(step: u32, count: u32): u32 {
  return (step * count) >> STEP_BITS;
}

/**
 * `scratch` starts with the ids. False if the cells would be too crowded. Sorting by row, and then each row by column,
 * writes to few places at a time, which is quicker than one sort by cell.
 */
export function sortIntoCells(scratch: usize, count: i32): bool {
  sortedIds = spanAt<i32>(scratch);
  spareIds = spanAt<i32>(sortedIds.addressOf(count));
  sortedBoxes = spareIds.addressOf(count);
  const spareBoxes = changetype<usize>(roundedAt(sortedBoxes, count));
  fitGrid(sortedIds, count);
  if (<i32>(columns * rows) * MAX_CELL_MATES < count) return false;
  roundBoxes(sortedIds, sortedBoxes, count);

  const rowStarts = spanAt<i32>(changetype<usize>(roundedAt(spareBoxes, count)));
  starts = spanAt<i32>(rowStarts.addressOf(rows + 2));
  countLines(sortedBoxes, 0, count, true, rowStarts);
  scatter(sortedIds, sortedBoxes, spareIds, spareBoxes, 0, count, true, rowStarts);
  let squares: f64 = 0;
  for (let row: u32 = 0; row < rows; row++) {
    const inRow = spanAt<i32>(starts.addressOf(row * columns));
    squares += countLines(spareBoxes, rowStarts[row], rowStarts[row + 1], false, inRow);
    if (squares > <f64>MAX_CELL_MATES * count) return false;
    scatter(spareIds, spareBoxes, sortedIds, sortedBoxes, rowStarts[row], rowStarts[row + 1], false, inRow);
  }
  return true;
}

function fitGrid(ids: Span<i32>, count: i32): void {
  const boxes = bounds;
  const half = hoisted(f64x2.splat(0.5));
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  let longest = f64x2.splat(0);
  for (let i = 0; i < count; i++) {
    const box = boxAt(boxes, ids[i]);
    const from = f64x2.mul(box.low, half);
    const to = f64x2.mul(box.high, half);
    low = f64x2.pmin(low, from);
    high = f64x2.pmax(high, to);
    longest = f64x2.pmax(longest, f64x2.sub(to, from));
  }
  const size = f64x2.pmax(f64x2.sub(high, low), f64x2.splat(MIN_EXTENT));
  origin = low;
  stepsPerLength = f64x2.div(f64x2.splat(LAST_STEP), size);
  // Rounding the two ends can add a step, and the sums another.
  const spans = f64x2.add(f64x2.floor(f64x2.mul(longest, stepsPerLength)), f64x2.splat(2));
  const most = f64x2.div(f64x2.splat(LAST_STEP + 1), spans);
  const cells = <f64>(count / ITEMS_PER_GRID_CELL);
  const evenRows = sqrt((cells / CELL_TALLNESS) * (f64x2.extract_lane(size, 1) / f64x2.extract_lane(size, 0)));
  rows = <u32>max(min(min(evenRows, cells), f64x2.extract_lane(most, 1)), 1);
  columns = <u32>max(min(cells / rows, f64x2.extract_lane(most, 0)), 1);
  widest = <u32>f64x2.extract_lane(spans, 0);
}

function roundBoxes(ids: Span<i32>, rounded: usize, count: i32): void {
  const boxes = bounds;
  const half = hoisted(f64x2.splat(0.5));
  const from = hoisted(origin);
  const scale = hoisted(stepsPerLength);
  const toInteger = hoisted(f64x2.splat(TO_INTEGER));
  const farSides = hoisted(i32x4(0, -1, 0, 0));
  for (let i = 0; i < count; i++) {
    const box = boxAt(boxes, ids[i]);
    const low = f64x2.add(f64x2.mul(f64x2.sub(f64x2.mul(box.low, half), from), scale), toInteger);
    const high = f64x2.add(f64x2.mul(f64x2.sub(f64x2.mul(box.high, half), from), scale), toInteger);
    const steps = i32x4.shuffle(low, high, 0, 2, 4, 6);
    const sides = v128.xor(i16x8.narrow_i32x4_u(steps, steps), farSides);
    v128.store64_lane(changetype<usize>(roundedAt(rounded, i)), sides, 0);
  }
}

/**
 * The first half of a counting sort by row or by column: line n will start at firsts[n + 1]. Returns the sum of the
 * squares of the lines' counts.
 */
@inline
function countLines(boxes: usize, first: i32, end: i32, byRow: bool, firsts: Span<i32>): f64 {
  const lines = byRow ? rows : columns;
  memory.fill(firsts.addressOf(1), 0, 4 * lines);
  for (let slot = first; slot < end; slot++) firsts[roundedAt(boxes, slot).lineAmong(lines, byRow) + 1] += 1;
  let squares: i64 = 0;
  firsts[0] = first;
  for (let line: u32 = 1; line <= lines; line++) {
    const count = firsts[line];
    firsts[line] = first;
    first += count;
    squares += <i64>count * count;
  }
  return <f64>squares;
}

/** The second half. Afterwards line n has the slots from firsts[n] up to firsts[n + 1]. */
@inline
function scatter(
  ids: Span<i32>,
  boxes: usize,
  toIds: Span<i32>,
  toBoxes: usize,
  first: i32,
  end: i32,
  byRow: bool,
  firsts: Span<i32>,
): void {
  const lines = byRow ? rows : columns;
  for (let from = first; from < end; from++) {
    const box = roundedAt(boxes, from);
    const line = box.lineAmong(lines, byRow);
    const slot = firsts[line + 1];
    firsts[line + 1] = slot + 1;
    toIds[slot] = ids[from];
    store<u64>(changetype<usize>(roundedAt(toBoxes, slot)), load<u64>(changetype<usize>(box)));
  }
}
