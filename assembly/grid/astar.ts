import { spanAt } from "../common/memory";
import { boxAt, costAcross, estimate, nearestSquared, onlyGoal, rangeSquared, span } from "./goals";
import { CLOSED, DIRECTION, nodeAt, stamp } from "./nodes";
import { leastKey, NONE, outOfMemory, pop, push } from "./open-list";
import { setSteps, stepOf } from "./steps";
import { EXHAUSTED, FOUND, NO_MEMORY, PAUSED } from "./status";
import {
  ANY_MOVE,
  cellAt,
  costs,
  costToEnter,
  diagonalCost,
  straightCost,
  evenCost,
  moveTable,
  neighbourhood,
  pack,
} from "./terrain";
import { stride, unitSize, wideNeighbourhood } from "./terrain";

const TRACE_LENGTH = 1024;
/** The cells that the last call expanded, if it expanded no more than fit. */
const trace = spanAt<i32>(memory.data(TRACE_LENGTH * 4));

let maxCost: f64 = 0;
export let maxKey: f64 = 0;
let canonical = false;
let partial = false;
let nearest: f64 = 0;
let nearestPossible: f64 = 0;
let nearestLeft = 0;
let end = NONE;
let expanded = 0;

export function traceAddress(): usize {
  return changetype<usize>(trace);
}

export function endCell(): i32 {
  return end;
}

export function expandedCount(): i32 {
  return expanded;
}

export function finish(status: i32, count: i32, cell: i32): i32 {
  expanded = count;
  if (status == FOUND) end = cell;
  return outOfMemory ? NO_MEMORY : status;
}

/** Starts either kind of search. The arguments are those of `Query` in bindings/grid/query.ts. */
export function begin(
  x: i32,
  y: i32,
  costLimit: f64,
  keyLimit: f64,
  isCanonical: bool,
  isPartial: bool,
  leastDistance: f64,
  cellsAtLeastDistance: i32,
): void {
  maxCost = costLimit;
  maxKey = keyLimit;
  canonical = isCanonical;
  partial = isPartial;
  nearest = f64.MAX_VALUE;
  nearestPossible = leastDistance;
  nearestLeft = cellsAtLeastDistance;
  end = cellAt(x, y);
  const node = nodeAt(end);
  node.cost = 0;
  node.mark = stamp | ANY_MOVE;
  node.parent = pack(x, y);
  push(0, end);
}

/** Keeps the best end for a partial path. True once no better one can follow. */
function noteNearest(cell: i32, x: i32, y: i32): bool {
  const squared = nearestSquared(1, x, y, 0, nearest + 1);
  if (squared < nearest || (squared == nearest && nodeAt(cell).cost < nodeAt(end).cost)) {
    nearest = squared;
    end = cell;
  }
  return squared == nearestPossible && --nearestLeft == 0;
}

/** 1 if the cell is new, or if a step of this length to it costs less than is known. */
@inline
function gains(cell: i32, costHere: f64, length: f64): i32 {
  return i32(nodeAt(cell).mark < stamp) | i32(costHere + length * costs[cell] < nodeAt(cell).cost);
}

/** On uneven ground, which moves gain cannot be predicted, so all eight are compared before any is branched on. */
@inline
function gainingMoves(cell: i32, costHere: f64): i32 {
  const above = cell - stride;
  const below = cell + stride;
  return (
    gains(cell + 1, costHere, straightCost) |
    (gains(below, costHere, straightCost) << 1) |
    (gains(cell - 1, costHere, straightCost) << 2) |
    (gains(above, costHere, straightCost) << 3) |
    (gains(below + 1, costHere, diagonalCost) << 4) |
    (gains(below - 1, costHere, diagonalCost) << 5) |
    (gains(above - 1, costHere, diagonalCost) << 6) |
    (gains(above + 1, costHere, diagonalCost) << 7)
  );
}

/** Goes on with A* for at most `budget` expansions. */
export function advance(budget: i32): i32 {
  const rowCells = stride;
  const fresh = stamp;
  const goal = onlyGoal;
  const goalX = boxAt(1).left;
  const goalY = boxAt(1).top;
  setSteps();
  let count = 0;
  while (true) {
    const cell = pop();
    if (cell == NONE || leastKey > maxKey) break;
    const node = nodeAt(cell);
    const mark = node.mark;
    if (mark & CLOSED) continue;
    const y = <i32>(<u32>cell / <u32>rowCells) - 1;
    const x = cell - (y + 1) * rowCells - 1;
    if (goal >= 0 ? cell == goal : nearestSquared(1, x, y, span, rangeSquared + 1) <= rangeSquared) {
      return finish(FOUND, count, cell);
    }
    if (partial && noteNearest(cell, x, y)) break;
    if (count == budget) {
      push(leastKey, cell);
      return finish(PAUSED, count, cell);
    }
    trace[count++ & (TRACE_LENGTH - 1)] = cell;
    node.mark = mark | CLOSED;

    const costHere = node.cost;
    const around = unitSize == 1 ? neighbourhood(cell) : wideNeighbourhood(x, y);
    const arrival = canonical ? mark & DIRECTION : ANY_MOVE;
    let moves = <i32>moveTable[(arrival << 9) | around];
    if (evenCost == 0 && unitSize == 1) moves &= gainingMoves(cell, costHere);
    for (; moves != 0; moves &= moves - 1) {
      const direction = ctz(moves);
      const step = stepOf(direction);
      const nextCell = cell + step.cells;
      const next = nodeAt(nextCell);
      if (next.mark >= (fresh | CLOSED)) continue;
      const cost = costHere + step.cost * costToEnter(nextCell);
      if (next.mark >= fresh ? cost >= next.cost : cost > maxCost) continue;
      next.cost = cost;
      next.mark = fresh | direction;
      next.parent = pack(x, y);
      const nextX = x + step.x;
      const nextY = y + step.y;
      push(cost + (goal >= 0 ? costAcross(abs(nextX - goalX), abs(nextY - goalY)) : estimate(nextX, nextY)), nextCell);
    }
  }
  return finish(EXHAUSTED, count, NONE);
}
