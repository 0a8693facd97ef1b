// A* in which a turn has a cost, so that a state is a cell and a direction. An array of all states would be too large,
// so each one reached is a label: an entry borrowed from the open list's pool, with its cost as `key`, its cell and
// direction as `item`, and its parent as `next`. A cell's node has the least cost known there, and in its mark the
// directions expanded so far.
import { ANY_MOVE, CLOSED, DIRECTION, EXHAUSTED, FOUND, LINK_OUT, NEAR_CLOSED_STEP, NONE, PAUSED } from "./constants";
import { TRACE_LENGTH } from "./constants";
import { estimate, isAtGoal } from "./goals";
import { firstLinkFrom, nextLink } from "./links";
import { bitAt, costs, flagsOf, movesOf, rows, xOf, yOf } from "./map";
import { exitsNearClosedStep } from "./moves";
import { nodeAt, stamp } from "./nodes";
import { leastKey, lendEntry, pooledEntry, pop, push } from "./open-list";
import { params } from "./params";
import { finish, noteNearest, refused, trace } from "./progress";
import { stepOf } from "./steps";

const ALL_DIRECTIONS = 255;

function addLabel(cell: i32, direction: i32, cost: f64, parent: i32): i32 {
  const index = lendEntry();
  if (index == NONE) return NONE;
  const label = pooledEntry(index);
  label.key = cost;
  label.item = (cell << 4) | direction;
  label.next = parent;
  return index;
}

export function firstLabel(start: i32): i32 {
  return addLabel(start, ANY_MOVE, 0, NONE);
}

function reach(cell: i32, direction: i32, cost: f64, parent: i32): void {
  if (cost > params().maxCost) return;
  const node = nodeAt(cell);
  if (node.mark < stamp) {
    node.mark = stamp;
    node.cost = cost;
  } else if (cost < node.cost) node.cost = cost;
  // Arriving more cheaply in another direction, and turning, would do as well.
  else if (cost >= node.cost + params().turnCost) return;
  const label = addLabel(cell, direction, cost, parent);
  const y = yOf(cell);
  if (label != NONE) push(cost + estimate(xOf(cell, y), y), label);
}

export function runTurns(budget: i32): i32 {
  const evenCost = params().evenCost;
  let count = 0;
  while (true) {
    const label = pop(false);
    if (label == NONE || leastKey > params().maxKey) break;
    const costHere = pooledEntry(label).key;
    const cell = pooledEntry(label).item >> 4;
    const arrival = pooledEntry(label).item & DIRECTION;
    const node = nodeAt(cell);
    const isFirst = !(node.mark & CLOSED);
    // The cheapest arrival at a cell tries every move. A later one can only gain by those that are no turn for it.
    const free = arrival == ANY_MOVE ? ALL_DIRECTIONS : 1 << arrival;
    if (!(free & ~node.mark)) continue;
    const y = yOf(cell);
    const x = xOf(cell, y);
    if (isFirst && isAtGoal(cell, x, y) && label != refused) return finish(FOUND, count, label);
    if (params().tracksNearest) noteNearest(label, x, y, costHere);
    if (count == budget) return finish(PAUSED, count, label);
    trace[count++ & (TRACE_LENGTH - 1)] = cell;

    const flags = flagsOf(cell);
    let moves = movesOf(cell);
    if (flags & NEAR_CLOSED_STEP) moves = exitsNearClosedStep(cell);
    if (!isFirst) moves &= free & ~node.mark;
    node.mark |= CLOSED | free;
    for (; moves != 0; moves &= moves - 1) {
      const direction = ctz(moves);
      const step = stepOf(direction);
      const nextCell = cell + step.cells;
      const stepped = costHere + step.cost * (evenCost > 0 ? evenCost : costs[nextCell]);
      reach(nextCell, direction, (free >> direction) & 1 ? stepped : stepped + params().turnCost, label);
    }
    if (!isFirst || !(flags & LINK_OUT)) continue;
    for (let link = firstLinkFrom(cell); link.cell == cell; link = nextLink(link)) {
      if (bitAt(rows, link.otherCell)) reach(link.otherCell, ANY_MOVE, costHere + link.cost, label);
    }
  }
  return finish(EXHAUSTED, count, NONE);
}
