// Jump point search, in units of one straight step. A shortest path can always be made of legs that sweep first
// (diagonally, or vertically on a 4-way grid) and then run straight, so only the ends of such legs are recorded.
import { finish, maxKey } from "./astar";
import { boxAt, costAcross, onlyGoal } from "./goals";
import { CLOSED, DIRECTION, nodeAt, stamp } from "./nodes";
import { leastKey, NONE, pop, push } from "./open-list";
import { scanDown, scanUp } from "./scan";
import { EXHAUSTED, FOUND, PAUSED } from "./status";
import { cellAt, columns, columnStride, diagonalCost, moveTable, neighbourhood, pack, rows, rule } from "./terrain";
import { STEP_X, STEP_Y, straightCost, stride } from "./terrain";

/** A smaller gain is rounding: the same steps, added in another order. */
const LEAST_GAIN: f64 = 1e-7;
/** A corridor is followed for this many bends before it must take its turn in the open list. */
const MAX_BENDS = 32;

let goalX = 0;
let goalY = 0;
let goalInColumns = 0;
let cutsCorners = false;
/** The directions that sweep, as bits. */
let sweeping = 0;
let sweepCost: f64 = 0;


@inline
function keyOf(x: i32, y: i32, cost: f64): f64 {
  return cost + costAcross(abs(x - goalX), abs(y - goalY));
}


@inline
function scan(x: i32, y: i32, direction: i32): i32 {
  const vertical = direction & 1;
  const lines = select<usize>(columns, rows, vertical);
  const lineBytes = select<i32>(columnStride, stride, vertical) >> 3;
  const from = select<i32>((x + 1) * columnStride + y + 1, cellAt(x, y), vertical);
  const goal = select<i32>(goalInColumns, onlyGoal, vertical);
  if (direction < 2) return scanUp(lines, lineBytes, from, goal, cutsCorners);
  return scanDown(lines, lineBytes, from, goal, cutsCorners);
}

/** Records a way to `cell`, unless one as cheap is known. */
@inline
function improve(cell: i32, cost: f64, direction: i32, parent: i32): bool {
  const node = nodeAt(cell);
  if (node.mark >= stamp && cost > node.cost - LEAST_GAIN) return false;
  node.cost = cost;
  node.mark = stamp | direction;
  node.parent = parent;
  return true;
}

/** Jumps straight on, and on round each bend that leaves no choice. */
function run(x: i32, y: i32, direction: i32, cost: f64, parent: i32): void {
  for (let bends = 0; ; bends++) {
    const distance = scan(x, y, direction);
    if (distance == 0) return;
    x += distance * STEP_X[direction];
    y += distance * STEP_Y[direction];
    cost += distance;
    const cell = cellAt(x, y);
    if (!improve(cell, cost, direction, parent)) return;
    const moves = <i32>moveTable[(direction << 9) | neighbourhood(cell)];
    if (cell == onlyGoal || moves & (moves - 1) || moves & sweeping || bends == MAX_BENDS) {
      push(keyOf(x, y, cost), cell);
      return;
    }
    if (moves == 0) return;
    direction = ctz(moves);
    nodeAt(cell).mark |= CLOSED;
    parent = pack(x, y);
  }
}

/** Steps along, with a run to each side. Past `horizon` it waits in the open list, so that near goals stay cheap. */
function sweep(x: i32, y: i32, direction: i32, cost: f64, horizon: f64): void {
  const parent = pack(x, y);
  const dx = <i32>STEP_X[direction];
  const dy = <i32>STEP_Y[direction];
  const first = direction < 4 ? 0 : direction & 3;
  const second = direction < 4 ? 2 : (direction + 1) & 3;
  const usual = (1 << direction) | (1 << first) | (1 << second);
  while (true) {
    x += dx;
    y += dy;
    cost += sweepCost;
    const cell = cellAt(x, y);
    const moves = <i32>moveTable[(direction << 9) | neighbourhood(cell)];
    const key = keyOf(x, y, cost);
    if (cell == onlyGoal || moves & ~usual || key > horizon) {
      if (improve(cell, cost, direction, parent)) push(key, cell);
      return;
    }
    if (moves & (1 << first)) run(x, y, first, cost, parent);
    if (moves & (1 << second)) run(x, y, second, cost, parent);
    if (!(moves & (1 << direction))) return;
  }
}

/** Runs the search that `begin` started, for at most `budget` expansions. */
export function jump(budget: i32): i32 {
  goalX = boxAt(1).left;
  goalY = boxAt(1).top;
  goalInColumns = (goalX + 1) * columnStride + goalY + 1;
  cutsCorners = rule >= 2;
  sweeping = rule == 0 ? 0b1010 : 0xf0;
  sweepCost = rule == 0 ? 1 : diagonalCost / straightCost;
  let count = 0;
  while (true) {
    const cell = pop();
    if (cell == NONE || leastKey > maxKey) break;
    const node = nodeAt(cell);
    const mark = node.mark;
    if (mark & CLOSED) continue;
    if (cell == onlyGoal) return finish(FOUND, count, cell);
    if (count == budget) return finish(PAUSED, count, cell);
    count++;
    node.mark = mark | CLOSED;

    const y = <i32>(<u32>cell / <u32>stride) - 1;
    const x = cell - (y + 1) * stride - 1;
    const cost = node.cost;
    const horizon = keyOf(x, y, cost) * 1.125 + 8;
    for (let moves = <i32>moveTable[((mark & DIRECTION) << 9) | neighbourhood(cell)]; moves != 0; moves &= moves - 1) {
      const direction = ctz(moves);
      if (sweeping & (1 << direction)) sweep(x, y, direction, cost, horizon);
      else run(x, y, direction, cost, pack(x, y));
    }
  }
  return finish(EXHAUSTED, count, NONE);
}
