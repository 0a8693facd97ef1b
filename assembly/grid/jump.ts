// Jump point search, in units of one straight step. A shortest path can always be made of legs that sweep first
// (diagonally, or vertically on a 4-way grid) and then run straight, so only the ends of such legs are recorded.
import { finish, maxKey } from "./astar";
import { boxAt, costAcross, onlyGoal } from "./goals";
import { CLOSED, CORRIDOR_SHIFT, DIRECTION, nodeAt, stamp } from "./nodes";
import { leastKey, NONE, pop, push } from "./open-list";
import { laneOf, scan, setLanes } from "./scan";
import { EXHAUSTED, FOUND, PAUSED } from "./status";
import { cellAt, diagonalCost, moveTable, neighbourhood, pack, rule } from "./terrain";
import { STEP_X, STEP_Y, straightCost, stride } from "./terrain";

/** A smaller gain is rounding: the same steps, added in another order. */
const LEAST_GAIN: f64 = 1e-7;
/** A corridor is followed for this many bends before it must take its turn in the open list. */
const MAX_BENDS = 32;

let goalX = 0;
let goalY = 0;
let cutsCorners: u64 = 0;
/** The directions that sweep, as bits. */
let sweeping = 0;
let sweepCost: f64 = 0;


@inline
function keyOf(x: i32, y: i32, cost: f64): f64 {
  return cost + costAcross(abs(x - goalX), abs(y - goalY));
}


@inline
function movesAfter(direction: i32, cell: i32): i32 {
  return moveTable[(direction << 9) | neighbourhood(cell)];
}

/** Records and queues a way to (x, y), unless one as cheap is known. */
function reach(x: i32, y: i32, cost: f64, arrival: i32, parent: i32): void {
  const cell = cellAt(x, y);
  const node = nodeAt(cell);
  if (node.mark >= stamp && cost > node.cost - LEAST_GAIN) return;
  node.cost = cost;
  node.mark = stamp | arrival;
  node.parent = parent;
  push(keyOf(x, y, cost), cell);
}

/** Jumps straight on, and on round each bend that leaves no choice. Bends are not recorded, only the way out. */
@inline
function run(x: i32, y: i32, cell: i32, direction: i32, cost: f64): void {
  const parent = pack(x, y);
  const corridor = (direction + 1) << CORRIDOR_SHIFT;
  for (let bends = 0, length = 0; ; bends++) {
    const lane = laneOf(direction);
    const distance = scan(lane, lane.bitAt(x, y), cutsCorners);
    if (distance == 0) break;
    x += distance * lane.stepX;
    y += distance * lane.stepY;
    cell += distance * lane.stepCells;
    length += distance;
    const moves = movesAfter(direction, cell);
    if ((moves & ((moves - 1) | sweeping)) | (<i32>(cell == onlyGoal)) | (<i32>(bends == MAX_BENDS))) {
      reach(x, y, cost + length, direction | select<i32>(corridor, 0, bends), parent);
      break;
    }
    if (moves == 0) break;
    direction = ctz(moves);
  }
}

/**
 * Steps along, with a jump to each side. Once it has gone `detour` steps that do not head straight for the goal, it
 * waits in the open list, so that near goals stay cheap.
 */
function sweep(x: i32, y: i32, cell: i32, direction: i32, cost: f64, detour: i32): void {
  const dx = <i32>STEP_X[direction];
  const dy = <i32>STEP_Y[direction];
  const first = direction < 4 ? 0 : direction & 3;
  const second = direction < 4 ? 2 : (direction + 1) & 3;
  const onward = 1 << direction;
  const unusual = ~(onward | (1 << first) | (1 << second));
  const one = laneOf(first);
  const two = laneOf(second);
  const oneStep = dx * one.perX + dy * one.perY;
  const twoStep = dx * two.perX + dy * two.perY;
  const cellStep = dy * stride + dx;
  const toGoalY = (goalY - y) * dy;
  const lastStep = max(direction < 4 ? toGoalY : min(toGoalY, (goalX - x) * dx), 0) + detour;
  let oneBit = one.bitAt(x, y);
  let twoBit = two.bitAt(x, y);
  for (let steps = 1; ; steps++) {
    cell += cellStep;
    oneBit += oneStep;
    twoBit += twoStep;
    const moves = movesAfter(direction, cell);
    if (moves & unusual || cell == onlyGoal || steps == lastStep) {
      return reach(x + steps * dx, y + steps * dy, cost + steps * sweepCost, direction, pack(x, y));
    }
    const along = scan(one, oneBit, cutsCorners);
    if (along) reachSideways(x, y, cost, steps, direction, along, first);
    const across = scan(two, twoBit, cutsCorners);
    if (across) reachSideways(x, y, cost, steps, direction, across, second);
    if (!(moves & onward)) return;
  }
}


@inline
function reachSideways(x: i32, y: i32, cost: f64, steps: i32, direction: i32, distance: i32, side: i32): void {
  const toX = x + steps * STEP_X[direction] + distance * STEP_X[side];
  const toY = y + steps * STEP_Y[direction] + distance * STEP_Y[side];
  reach(toX, toY, cost + steps * sweepCost + distance, side, pack(x, y));
}

/** Runs the search that `begin` started, for at most `budget` expansions. */
export function jump(budget: i32): i32 {
  goalX = boxAt(1).left;
  goalY = boxAt(1).top;
  setLanes(goalX, goalY);
  cutsCorners = u64(rule >= 2);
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
    const detour = 8 + ((<i32>min(leastKey, 65536)) >> 4);
    const moves = movesAfter(mark & DIRECTION, cell);
    for (let runs = moves & ~sweeping; runs; runs &= runs - 1) run(x, y, cell, ctz(runs), cost);
    for (let sweeps = moves & sweeping; sweeps; sweeps &= sweeps - 1) sweep(x, y, cell, ctz(sweeps), cost, detour);
  }
  return finish(EXHAUSTED, count, NONE);
}
