// Jump point search, in units of one straight step. A shortest path can always be made of legs that sweep first
// (diagonally, or vertically on a 4-way grid) and then run straight, so only the ends of such legs are recorded.
// That holds where the ground is even and no step is closed. Any other cell is a stop, and expands as in A*.
import { followLinks } from "./astar";
import { ANY_MOVE, CLOSED, CORNER_CUTTING, CORRIDOR_SHIFT, DIAGONALS, DIRECTION, EAST, EXHAUSTED } from "./constants";
import { FOUND, LEAST_GAIN, LINK_OUT, MAX_CORRIDOR, MAX_SWEEP, NEAR_CLOSED_STEP, NEVER, NONE } from "./constants";
import { PAUSED, ROW_SHIFT, VERTICALS, WEST } from "./constants";
import { estimate, isAtGoal } from "./goals";
import { bindJumpCache, Jump, JumpList, keep, prefetch, recall, startList } from "./jump-cache";
import { bitAt, cellAt, costs, flagsOf, layout, moveTable, neighbourhood, pack, rows } from "./map";
import { STEP_X, STEP_Y, stride, xOf, yOf } from "./map";
import { exitsNearClosedStep } from "./moves";
import { nodeAt, stamp } from "./nodes";
import { leastKey, pop, pushInline } from "./open-list";
import { params } from "./params";
import { finish, refused } from "./progress";
import { bitboardOf, scan, setBitboards } from "./scan";
import { indexDirtyBoxes, isNearDirtyBox } from "./dirty-boxes";

let cutsCorners: u64 = 0;
let toStops: isize = 0;
/** The directions that sweep, as bits. */
let sweeping = 0;
let sweepCost: f64 = 0;

export function prepareJumps(): void {
  const fourWay = layout().rule == NEVER;
  // With no single goal, the scans look for a cell of the border instead, which none can pass.
  if (params().onlyGoal == NONE) setBitboards(-1, -1);
  else setBitboards(params().goalX, params().goalY);
  bindJumpCache();
  indexDirtyBoxes();
  cutsCorners = u64(layout().rule >= CORNER_CUTTING);
  toStops = params().usesStops ? <isize>(layout().stopsAt - layout().boardsAt) : 0;
  sweeping = fourWay ? VERTICALS : DIAGONALS;
  sweepCost = fourWay ? 1 : params().diagonalCost / params().straightCost;
}


@inline
function movesAfter(direction: i32, cell: i32): i32 {
  return moveTable[(direction << ROW_SHIFT) | neighbourhood(cell)];
}


@inline
function isStop(cell: i32): bool {
  return cell == params().onlyGoal || (toStops != 0 && bitAt(rows + toStops, cell) != 0);
}

/**
 * Jumps straight on, and follows a corridor round each bend that leaves no choice. Only its end is recorded, with the
 * direction in which it was entered; reading the path finds the bends again.
 */
function run(list: JumpList, x: i32, y: i32, cell: i32, direction: i32): void {
  const corridor = (direction + 1) << CORRIDOR_SHIFT;
  for (let bends = 0, length = 0; ; bends++) {
    const bitboard = bitboardOf(direction);
    const distance = scan(bitboard, bitboard.bitAt(x, y), cutsCorners, toStops);
    x += abs(distance) * bitboard.stepX;
    y += abs(distance) * bitboard.stepY;
    list.cover(x, y);
    if (distance < 0) return;
    cell += distance * bitboard.stepCells;
    length += distance;
    const moves = movesAfter(direction, cell);
    if (moves & ((moves - 1) | sweeping) || isStop(cell) || length > MAX_CORRIDOR) {
      return list.add(pack(x, y), direction | select<i32>(corridor, 0, bends), 0, length);
    }
    if (moves == 0) return;
    direction = ctz(moves);
  }
}

/** Steps in a sweeping direction, and from each cell jumps along the two straight directions that go with it. */
function sweep(list: JumpList, x: i32, y: i32, cell: i32, direction: i32): void {
  const dx = <i32>STEP_X[direction];
  const dy = <i32>STEP_Y[direction];
  const first = direction < 4 ? EAST : direction & 3;
  const second = direction < 4 ? WEST : (direction + 1) & 3;
  const onward = 1 << direction;
  const unusual = ~(onward | (1 << first) | (1 << second));
  const one = bitboardOf(first);
  const two = bitboardOf(second);
  let longestAlong = 0;
  let longestAcross = 0;
  for (let steps = 1; ; steps++) {
    x += dx;
    y += dy;
    cell += dy * stride + dx;
    const moves = movesAfter(direction, cell);
    if (moves & unusual || isStop(cell) || steps == MAX_SWEEP) {
      list.add(pack(x, y), direction, steps, 0);
      break;
    }
    const along = scan(one, one.bitAt(x, y), cutsCorners, toStops);
    const across = scan(two, two.bitAt(x, y), cutsCorners, toStops);
    longestAlong = max(longestAlong, abs(along));
    longestAcross = max(longestAcross, abs(across));
    if (along > 0) list.add(pack(x + along * one.stepX, y + along * one.stepY), first, steps, along);
    if (across > 0) list.add(pack(x + across * two.stepX, y + across * two.stepY), second, steps, across);
    if (!(moves & onward)) break;
  }
  list.cover(x + longestAlong * one.stepX, y + longestAlong * one.stepY);
  list.cover(x + longestAcross * two.stepX, y + longestAcross * two.stepY);
}

/** Whether a list comes near a goal or a blocked cell, and so holds for this search alone. */
@inline
function isDirty(list: JumpList): bool {
  return list.isNear(params().goalX, params().goalY) || isNearDirtyBox(list);
}

function findJumps(key: i32, x: i32, y: i32): JumpList {
  const list = startList(key, x, y);
  const cell = key >> 4;
  let moves = movesAfter(isStop(cell) ? ANY_MOVE : key & DIRECTION, cell);
  if (flagsOf(cell) & NEAR_CLOSED_STEP) moves = exitsNearClosedStep(cell);
  for (let runs = moves & ~sweeping; runs; runs &= runs - 1) run(list, x, y, cell, ctz(runs));
  for (let sweeps = moves & sweeping; sweeps; sweeps &= sweeps - 1) sweep(list, x, y, cell, ctz(sweeps));
  if (!isDirty(list)) keep(list);
  return list;
}

/** Records and queues the end of each jump, unless a way as cheap is known. */
@inline
function reachAll(list: JumpList, costHere: f64, parent: i32): void {
  const isEven = params().evenCost > 0;
  for (let next = list.start, end = list.end; next < end; next += offsetof<Jump>()) {
    const jump = changetype<Jump>(next);
    const x = jump.point & 0xffff;
    const y = jump.point >>> 16;
    const cell = cellAt(x, y);
    const length = jump.sweepSteps * sweepCost + jump.straightSteps;
    // A jump passes no stop, so every cell that it enters costs what the last does.
    const cost = costHere + (isEven ? length : length * (costs[cell] * params().costScale));
    prefetch((cell << 4) | (jump.arrival & DIRECTION));
    const node = nodeAt(cell);
    if (i32(node.mark >= stamp) & i32(cost >= node.cost - LEAST_GAIN)) continue;
    node.cost = cost;
    node.mark = stamp | jump.arrival;
    node.parent = parent;
    pushInline(cost + estimate(x, y), cell);
  }
}

export function runJumps(budget: i32): i32 {
  let count = 0;
  while (true) {
    const cell = pop(true);
    if (cell == NONE || leastKey > params().maxKey) break;
    const node = nodeAt(cell);
    const mark = node.mark;
    if (mark & CLOSED) continue;
    const y = yOf(cell);
    const x = xOf(cell, y);
    // A way into range of a goal passes a stop, unless it starts there or comes by a link.
    const mayArrive = isStop(cell) || (mark & ANY_MOVE) != 0;
    if (mayArrive && isAtGoal(cell, x, y) && cell != refused) return finish(FOUND, count, cell);
    if (count == budget) return finish(PAUSED, count, cell);
    count++;
    node.mark = mark | CLOSED;

    const key = (cell << 4) | (mark & DIRECTION);
    const known = recall(key);
    reachAll(known && !isDirty(known) ? known : findJumps(key, x, y), node.cost, pack(x, y));
    if (flagsOf(cell) & LINK_OUT) followLinks(cell, node.cost, pack(x, y));
  }
  return finish(EXHAUSTED, count, NONE);
}
