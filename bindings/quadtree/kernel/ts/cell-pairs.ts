// All overlapping pairs by a uniform grid, in the order of assembly/quadtree/cell-pairs.ts, which explains the method.
import { STRICT, TOO_CROWDED } from "../../../../assembly/quadtree/constants";
import { boxesOverlap } from "../../../geometry/overlap";
import type { IdList } from "../kernel";
import { CellSort, lineOf } from "./cell-sort";
import { BATCH_LENGTH, type PairOutput, writePair } from "./pair-output";
import type { KernelState } from "./state";

const grid = /* @__PURE__ */ new CellSort();
/** The two slots of each pair whose rounded boxes meet, until there is a batch of them. */
const waiting = /* @__PURE__ */ new Int32Array(BATCH_LENGTH);
let waitingEnd = 0;

/** Returns the number of pairs, giving up soon after MAX_PAIRS; or else TOO_CROWDED. */
export function cellPairs(state: KernelState, output: PairOutput, ids: IdList): number {
  if (!grid.sort(state.bounds, ids)) return TOO_CROWDED;
  waitingEnd = 0;
  for (let row = 0; row < grid.rows && !output.isFull; row++) pairRow(state, output, row);
  addPairs(state, output, waitingEnd);
  return output.cursor / 2;
}

function pairRow(state: KernelState, output: PairOutput, row: number): void {
  const { sortedBoxes: boxes, ids: reachers, starts, columns, rows } = grid;
  const firstCell = row * columns;
  const below = firstCell + columns;
  let reacherCount = 0;
  for (let slot = starts[firstCell], end = starts[below]; slot < end; slot++) {
    reachers[reacherCount] = slot;
    reacherCount += +(lineOf(boxes[4 * slot + 3], rows) > row);
    compare(state, output, slot, slot + 1, starts[firstCell + lineOf(boxes[4 * slot + 2], columns) + 1]);
  }
  for (let i = 0; i < reacherCount; i++) {
    const slot = reachers[i];
    const first = starts[below + lineOf(Math.max(boxes[4 * slot] - grid.x.span, 0), columns)];
    compare(state, output, slot, first, starts[below + lineOf(boxes[4 * slot + 2], columns) + 1]);
  }
}

function compare(state: KernelState, output: PairOutput, slot: number, first: number, end: number): void {
  const boxes = grid.sortedBoxes;
  const minX = boxes[4 * slot];
  const minY = boxes[4 * slot + 1];
  const maxX = boxes[4 * slot + 2];
  const maxY = boxes[4 * slot + 3];
  let next = waitingEnd | 0;
  for (let other = first; other < end; other++) {
    const at = 4 * other;
    waiting[next] = slot;
    waiting[next + 1] = other;
    // Which boxes are met cannot be predicted, so the signs are joined with no branch.
    const depths = (maxX - boxes[at]) | (maxY - boxes[at + 1]) | (boxes[at + 2] - minX) | (boxes[at + 3] - minY);
    next += (~depths >> 31) & 2;
    if (next === BATCH_LENGTH) next = addPairs(state, output, next);
  }
  waitingEnd = next;
}

/** Whether two rounded boxes overlap by a whole step, so that the doubles need not be read. */
function surelyOverlap(boxes: Uint16Array, a: number, b: number): boolean {
  return (
    boxes[a] < boxes[b + 2] && boxes[b] < boxes[a + 2] && boxes[a + 1] < boxes[b + 3] && boxes[b + 1] < boxes[a + 3]
  );
}

/** Returns 0, as none wait any more. */
function addPairs(state: KernelState, output: PairOutput, waitingCount: number): number {
  if (output.isFull) return 0;
  output.makeRoom();
  const { sortedIds, sortedBoxes } = grid;
  const { bounds } = state;
  const { ids } = output.found;
  const strict = (state.rules & STRICT) !== 0;
  let end = output.cursor;
  for (let next = 0; next < waitingCount; next += 2) {
    const id = sortedIds[waiting[next]];
    const other = sortedIds[waiting[next + 1]];
    writePair(ids, end, id, other);
    const isSure = surelyOverlap(sortedBoxes, 4 * waiting[next], 4 * waiting[next + 1]);
    end += isSure ? 2 : 2 * boxesOverlap(bounds, 4 * id, bounds, 4 * other, strict);
  }
  output.endBatch(state, end);
  return 0;
}
