// Jump point search, in units of one straight step. A shortest path can always be made of legs that sweep first
// (diagonally, or vertically on a 4-way grid) and then run straight, so only the ends of such legs are recorded.
import { finish, maxKey } from "./astar";
import { boxAt, costAcross, onlyGoal } from "./goals";
import { Jump, JumpList, keep, prefetch, recall, startList } from "./jump-cache";
import { CLOSED, CORRIDOR_SHIFT, DIRECTION, nodeAt, stamp } from "./nodes";
import { leastKey, NONE, pop, push } from "./open-list";
import { laneOf, scan, setLanes } from "./scan";
import { EXHAUSTED, FOUND, PAUSED } from "./status";
import { cellAt, diagonalCost, moveTable, neighbourhood, pack, rule } from "./terrain";
import { STEP_X, STEP_Y, straightCost, stride } from "./terrain";

/** A smaller gain is rounding: the same steps, added in another order. */
const LEAST_GAIN: f64 = 1e-7;
/** Past these lengths a corridor or a sweep takes its turn in the open list, so that near goals stay cheap. */
const MAX_CORRIDOR = 128;
const MAX_SWEEP = 32;

let goalX = 0;
let goalY = 0;
let cutsCorners: u64 = 0;
/** The directions that sweep, as bits. */
let sweeping = 0;
let sweepCost: f64 = 0;


@inline
function movesAfter(direction: i32, cell: i32): i32 {
  return moveTable[(direction << 9) | neighbourhood(cell)];
}

/** Jumps straight on, and on round each bend that leaves no choice. Bends are not recorded, only the way out. */
function run(list: JumpList, x: i32, y: i32, cell: i32, direction: i32): void {
  const corridor = (direction + 1) << CORRIDOR_SHIFT;
  for (let bends = 0, length = 0; ; bends++) {
    const lane = laneOf(direction);
    const distance = scan(lane, lane.bitAt(x, y), cutsCorners);
    x += abs(distance) * lane.stepX;
    y += abs(distance) * lane.stepY;
    list.cover(x, y);
    if (distance < 0) return;
    cell += distance * lane.stepCells;
    length += distance;
    const moves = movesAfter(direction, cell);
    if (moves & ((moves - 1) | sweeping) || cell == onlyGoal || length > MAX_CORRIDOR) {
      return list.add(pack(x, y), direction | select<i32>(corridor, 0, bends), 0, length);
    }
    if (moves == 0) return;
    direction = ctz(moves);
  }
}

/** Steps along, with a jump to each side. */
function sweep(list: JumpList, x: i32, y: i32, cell: i32, direction: i32): void {
  const dx = <i32>STEP_X[direction];
  const dy = <i32>STEP_Y[direction];
  const first = direction < 4 ? 0 : direction & 3;
  const second = direction < 4 ? 2 : (direction + 1) & 3;
  const onward = 1 << direction;
  const unusual = ~(onward | (1 << first) | (1 << second));
  const one = laneOf(first);
  const two = laneOf(second);
  let longestAlong = 0;
  let longestAcross = 0;
  for (let steps = 1; ; steps++) {
    x += dx;
    y += dy;
    cell += dy * stride + dx;
    const moves = movesAfter(direction, cell);
    if (moves & unusual || cell == onlyGoal || steps == MAX_SWEEP) {
      list.add(pack(x, y), direction, steps, 0);
      break;
    }
    const along = scan(one, one.bitAt(x, y), cutsCorners);
    const across = scan(two, two.bitAt(x, y), cutsCorners);
    longestAlong = max(longestAlong, abs(along));
    longestAcross = max(longestAcross, abs(across));
    if (along > 0) list.add(pack(x + along * one.stepX, y + along * one.stepY), first, steps, along);
    if (across > 0) list.add(pack(x + across * two.stepX, y + across * two.stepY), second, steps, across);
    if (!(moves & onward)) break;
  }
  list.cover(x + longestAlong * one.stepX, y + longestAlong * one.stepY);
  list.cover(x + longestAcross * two.stepX, y + longestAcross * two.stepY);
}

/** Scans stop at the goal, so a list that comes near it holds for this search alone. */
function findJumps(key: i32, x: i32, y: i32): JumpList {
  const list = startList(key, x, y);
  const cell = key >> 4;
  const moves = movesAfter(key & DIRECTION, cell);
  for (let runs = moves & ~sweeping; runs; runs &= runs - 1) run(list, x, y, cell, ctz(runs));
  for (let sweeps = moves & sweeping; sweeps; sweeps &= sweeps - 1) sweep(list, x, y, cell, ctz(sweeps));
  if (!list.isNear(goalX, goalY)) keep(list);
  return list;
}

/** Records and queues the end of each jump, unless a way as cheap is known. */
@inline
function reachAll(list: JumpList, costHere: f64, parent: i32): void {
  for (let next = list.start, end = list.end; next < end; next += offsetof<Jump>()) {
    const jump = changetype<Jump>(next);
    const x = jump.point & 0xffff;
    const y = jump.point >>> 16;
    const cost = costHere + (<i32>((jump.way >> 8) & 63) * sweepCost + <i32>(jump.way >> 14));
    const cell = cellAt(x, y);
    prefetch((cell << 4) | (jump.way & DIRECTION));
    const node = nodeAt(cell);
    if (i32(node.mark >= stamp) & i32(cost > node.cost - LEAST_GAIN)) continue;
    node.cost = cost;
    node.mark = stamp | (jump.way & 255);
    node.parent = parent;
    push(cost + costAcross(abs(x - goalX), abs(y - goalY)), cell);
  }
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
    const key = (cell << 4) | (mark & DIRECTION);
    const known = recall(key);
    reachAll(known && !known.isNear(goalX, goalY) ? known : findJumps(key, x, y), node.cost, pack(x, y));
  }
  return finish(EXHAUSTED, count, NONE);
}
