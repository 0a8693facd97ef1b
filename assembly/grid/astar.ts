import { ANY_MOVE, CLOSED, DIRECTION, EXHAUSTED, FOUND, LINK_OUT, NEAR_CLOSED_STEP, NONE, PAUSED } from "./constants";
import { ROW_SHIFT, TRACE_LENGTH, VIA_LINK } from "./constants";
import { estimate, isAtGoal } from "./goals";
import { firstLinkFrom, nextLink } from "./links";
import { bitAt, costs, flagsOf, moveTable, neighbourhood, pack, rows, stride, xOf, yOf } from "./map";
import { exitsNearClosedStep } from "./moves";
import { nodeAt, stamp } from "./nodes";
import { leastKey, pop, push, pushInline } from "./open-list";
import { params } from "./params";
import { finish, noteNearest, refused, trace } from "./progress";
import { stepOf } from "./steps";

/** 1 if a step of this length would improve the cell: it is not yet reached, or only by a dearer way. */
@inline
function gains(cell: i32, costHere: f64, length: f64): i32 {
  return i32(nodeAt(cell).mark < stamp) | i32(costHere + length * costs[cell] < nodeAt(cell).cost);
}

/**
 * The directions, as bits, in which a step would improve the neighbour. On uneven ground that cannot be predicted, so
 * all eight are compared before any is branched on.
 */
@inline
function gainingMoves(cell: i32, costHere: f64): i32 {
  const above = cell - stride;
  const below = cell + stride;
  const straightCost = params().straightCost;
  const diagonalCost = params().diagonalCost;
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

/** Records and queues the end of each link from `cell`, unless a way as cheap is known. Jumps use this too. */
export function followLinks(cell: i32, costHere: f64, parent: i32): void {
  for (let link = firstLinkFrom(cell); link.cell == cell; link = nextLink(link)) {
    const next = nodeAt(link.otherCell);
    if (!bitAt(rows, link.otherCell) || next.mark >= (stamp | CLOSED)) continue;
    const cost = costHere + link.cost * params().linkScale;
    if (next.mark >= stamp ? cost >= next.cost : cost > params().maxCost) continue;
    next.cost = cost;
    next.mark = stamp | VIA_LINK | ANY_MOVE;
    next.parent = parent;
    const y = yOf(link.otherCell);
    push(cost + estimate(xOf(link.otherCell, y), y), link.otherCell);
  }
}

export function runAstar(budget: i32): i32 {
  const fresh = stamp;
  const evenCost = params().evenCost;
  let count = 0;
  while (true) {
    const cell = pop(true);
    if (cell == NONE || leastKey > params().maxKey) break;
    const node = nodeAt(cell);
    const mark = node.mark;
    if (mark & CLOSED) continue;
    const y = yOf(cell);
    const x = xOf(cell, y);
    const costHere = node.cost;
    if (isAtGoal(cell, x, y) && cell != refused) return finish(FOUND, count, cell);
    if (params().tracksNearest) noteNearest(cell, x, y, costHere);
    if (count == budget) return finish(PAUSED, count, cell);
    trace[count++ & (TRACE_LENGTH - 1)] = cell;
    node.mark = mark | CLOSED;

    const arrival = params().canonical ? mark & DIRECTION : ANY_MOVE;
    let moves = <i32>moveTable[(arrival << ROW_SHIFT) | neighbourhood(cell)];
    const flags = flagsOf(cell);
    if (flags & NEAR_CLOSED_STEP) moves = exitsNearClosedStep(cell);
    if (flags & LINK_OUT) followLinks(cell, costHere, pack(x, y));
    if (evenCost == 0) moves &= gainingMoves(cell, costHere);
    for (; moves != 0; moves &= moves - 1) {
      const direction = ctz(moves);
      const step = stepOf(direction);
      const nextCell = cell + step.cells;
      const next = nodeAt(nextCell);
      if (next.mark >= (fresh | CLOSED)) continue;
      const cost = costHere + step.cost * (evenCost > 0 ? evenCost : costs[nextCell]);
      if (next.mark >= fresh ? cost >= next.cost : cost > params().maxCost) continue;
      next.cost = cost;
      next.mark = fresh | direction;
      next.parent = pack(x, y);
      pushInline(cost + estimate(x + step.x, y + step.y), nextCell);
    }
  }
  return finish(EXHAUSTED, count, NONE);
}
