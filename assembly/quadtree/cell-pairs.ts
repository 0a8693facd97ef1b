// All overlapping pairs by a uniform grid, for items that are of like size and not crowded. Each item is compared with
// those after it in its row, and with those in the row below if it reaches there. Both lie side by side in memory.
import { spanAt } from "../common/memory";
import { columns, lineOf, roundedAt, rows, sortedBoxes, sortedIds, sortIntoCells } from "./cell-sort";
import { spareIds, starts, widest } from "./cell-sort";
import { MAX_BATCH, NO_ITEM, STRICT, TOO_CROWDED } from "./constants";
import { boxesOverlap } from "./overlap";
import { cursor, endBatch, finishOutput, hasRoom, Pair, PAIR_BYTES, startOutput, stopped } from "./pair-output";
import { bounds, boxAt, open, rules } from "./state";

/** Boxes are compared with this many others at once. */
const RUN = 8;

/** A slot, and a bit for each slot of a run whose rounded box meets its own. */
@unmanaged
class Hits {
  slot: i32;
  runStart: i32;
  bits: u32;
}

const HITS_BYTES = offsetof<Hits>();
/** Hits wait here until there may be a whole batch of pairs. The last entry is only read ahead. */
const WAITING = memory.data((MAX_BATCH / RUN + 1) * offsetof<Hits>(), 16);
const WAITING_END = WAITING + (MAX_BATCH / RUN) * offsetof<Hits>();
/** The addresses of a batch's pairs whose rounded boxes only touch. */
const DOUBTFUL = memory.data(4 * MAX_BATCH, 16);

/** As `pairs`, for the `count` ids that `scratch` starts with. The pairs go to `output`. */
export function cellPairs(block: usize, scratch: usize, output: usize, callRules: i32, count: i32): i32 {
  open(block, callRules);
  if (!sortIntoCells(scratch, count)) return TOO_CROWDED;
  startOutput(output);
  let waiting = WAITING;
  for (let row: u32 = 0; row < rows && !stopped; row++) waiting = pairRow(row, waiting);
  addPairs(waiting);
  return finishOutput();
}

/** Takes and returns the end of the waiting hits. */
function pairRow(row: u32, waiting: usize): usize {
  const boxes = sortedBoxes;
  const across = columns;
  const down = rows;
  const inRow = spanAt<i32>(starts.addressOf(row * across));
  // The slots that reach the row below.
  const reachers = spareIds;
  let reacherCount = 0;
  for (let slot = inRow[0], end = inRow[across]; slot < end; slot++) {
    const box = roundedAt(boxes, slot);
    reachers[reacherCount] = slot;
    reacherCount += <i32>(lineOf(box.maxY, down) > row);
    waiting = compare(boxes, slot, slot + 1, inRow[lineOf(box.maxX, across) + 1], waiting);
  }
  const below = spanAt<i32>(inRow.addressOf(across));
  for (let i = 0; i < reacherCount; i++) {
    const box = roundedAt(boxes, reachers[i]);
    const first = below[lineOf(max(<i32>box.minX - <i32>widest, 0), across)];
    waiting = compare(boxes, reachers[i], first, below[lineOf(box.maxX, across) + 1], waiting);
  }
  return waiting;
}

/** For each side of another box, the most that it can be if the two meet. It comes twice over. */
@inline
function limitsOf(boxes: usize, slot: i32): v128 {
  const box = v128.load64_splat(changetype<usize>(roundedAt(boxes, slot)));
  return v128.not(i32x4.shuffle(box, box, 1, 0, 3, 2));
}

/** Which boxes are met cannot be predicted, so the hits are listed with no branch. */
@inline
function compare(boxes: usize, slot: i32, first: i32, end: i32, waiting: usize): usize {
  const limits = limitsOf(boxes, slot);
  do {
    const run = changetype<usize>(roundedAt(boxes, first));
    // Narrowing saturates, so any excess of any side leaves a box's lane other than 0.
    const excesses = i8x16.narrow_i16x8_s(excessesAt(run, limits), excessesAt(run + 32, limits));
    const bits = i16x8.bitmask(i16x8.eq(excesses, i16x8.splat(0))) & ~(-1 << min(end - first, RUN));
    changetype<Hits>(waiting).slot = slot;
    changetype<Hits>(waiting).runStart = first;
    changetype<Hits>(waiting).bits = bits;
    waiting += <usize>(bits != 0) * HITS_BYTES;
    if (waiting == WAITING_END) {
      addPairs(waiting);
      waiting = WAITING;
    }
    first += RUN;
  } while (first < end);
  return waiting;
}

/** A byte for each side of four boxes, which is 0 unless it is past its limit. */
@inline
function excessesAt(boxes: usize, limits: v128): v128 {
  return i8x16.narrow_i16x8_s(i16x8.sub_sat_u(v128.load(boxes), limits), i16x8.sub_sat_u(v128.load(boxes, 16), limits));
}

function addPairs(waitingEnd: usize): void {
  if (waitingEnd == WAITING || !hasRoom()) return;
  const ids = sortedIds;
  const boxes = sortedBoxes;
  let end = cursor;
  let doubtCount = 0;
  let bits = changetype<Hits>(WAITING).bits;
  for (let next = WAITING; next < waitingEnd; end += PAIR_BYTES) {
    const slot = changetype<Hits>(next).slot;
    const other = changetype<Hits>(next).runStart + ctz(bits);
    changetype<Pair>(end).assign(ids[slot], ids[other]);
    const otherBox = v128.load64_splat(changetype<usize>(roundedAt(boxes, other)));
    spanAt<usize>(DOUBTFUL)[doubtCount] = end;
    doubtCount += <i32>!i16x8.all_true(i16x8.sub_sat_u(limitsOf(boxes, slot), otherBox));
    const laterBits = changetype<Hits>(next + HITS_BYTES).bits;
    bits &= bits - 1;
    next += <usize>(bits == 0) * HITS_BYTES;
    bits = select<u32>(bits, laterBits, bits);
  }
  endBatch(doubtCount > 0 ? dropMisses(doubtCount, end) : end);
}

/** Settles the doubtful pairs on the doubles, in a loop of their own so that its scattered reads overlap. */
function dropMisses(doubtCount: i32, end: usize): usize {
  const doubtful = spanAt<usize>(DOUBTFUL);
  const boxes = bounds;
  const strict = (rules & STRICT) != 0;
  for (let i = 0; i < doubtCount; i++) {
    const pair = changetype<Pair>(doubtful[i]);
    const box = boxAt(boxes, pair.lower);
    pair.lower = select<i32>(pair.lower, NO_ITEM, boxesOverlap(box.low, box.high, boxAt(boxes, pair.higher), strict));
  }
  let kept = doubtful[0];
  for (let next = kept; next < end; next += PAIR_BYTES) {
    const isTrue = changetype<Pair>(next).lower != NO_ITEM;
    store<u64>(kept, load<u64>(next));
    kept += <usize>isTrue * PAIR_BYTES;
  }
  return kept;
}
