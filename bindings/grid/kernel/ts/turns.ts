// The twin of assembly/grid/turns.ts, which explains the labels.
import {
  ANY_MOVE,
  CLOSED,
  DIAGONALS,
  DIRECTION,
  EXHAUSTED,
  FOUND,
  LINK_OUT,
  NONE,
  PAUSED,
  STRAIGHTS,
  TRACE_LENGTH,
} from "../../../../assembly/grid/constants";
import { lowestBit } from "../../../common/bits";
import type { Layer } from "../../map/layer";
import { firstLinkAt } from "../../map/links";
import { estimate, isAtGoal } from "./goals";
import type { OpenList } from "./open-list";
import type { Progress } from "./progress";

export function firstLabel(open: OpenList, start: number): number {
  return open.lend(0, (start << 4) | ANY_MOVE, NONE);
}

export function runTurns(progress: Progress, layer: Layer, budget: number): number {
  const { input, nodes, open, trace } = progress;
  const { straightCost, diagonalCost, evenCost, turnCost, maxCost, maxKey, tracksNearest } = input.params;
  const { lattice, links } = layer;

  const reach = (cell: number, direction: number, cost: number, parent: number): void => {
    if (cost > maxCost) return;
    const slot = nodes.slotOf(cell);
    if (nodes.words[4 * slot + 2] < nodes.stamp) nodes.record(slot, cost, 0, 0);
    else if (cost < nodes.costs[2 * slot]) nodes.costs[2 * slot] = cost;
    else if (cost >= nodes.costs[2 * slot] + turnCost) return;
    const label = open.lend(cost, (cell << 4) | direction, parent);
    open.push(cost + estimate(input, lattice.xOf(cell), lattice.yOf(cell)), label);
  };

  let count = 0;
  while (true) {
    const label = open.pop(undefined);
    if (label === NONE || open.leastKey > maxKey) break;
    const { key: costHere, item } = open.lent(label);
    const cell = item >> 4;
    const slot = nodes.slotOf(cell);
    const mark = nodes.words[4 * slot + 2];
    const isFirst = !(mark & CLOSED);
    const free = (item & DIRECTION) === ANY_MOVE ? STRAIGHTS | DIAGONALS : 1 << (item & DIRECTION);
    if (!(free & ~mark)) continue;
    const x = lattice.xOf(cell);
    const y = lattice.yOf(cell);
    if (isFirst && isAtGoal(input, cell, x, y) && label !== progress.refused)
      return progress.finish(FOUND, count, label);
    if (tracksNearest) progress.noteNearest(label, x, y, costHere);
    if (count === budget) return progress.finish(PAUSED, count, label);
    trace[count++ & (TRACE_LENGTH - 1)] = cell;

    nodes.words[4 * slot + 2] = mark | CLOSED | free;
    for (let moves = layer.exits(cell) & (isFirst ? -1 : free & ~mark); moves !== 0; moves &= moves - 1) {
      const direction = lowestBit(moves);
      const next = lattice.neighbour(cell, direction);
      const stepped = costHere + (direction < 4 ? straightCost : diagonalCost) * (evenCost || layer.costOf(next));
      reach(next, direction, (free >> direction) & 1 ? stepped : stepped + turnCost, label);
    }
    if (!isFirst || !(layer.flagsOf(cell) & LINK_OUT)) continue;
    for (let index = firstLinkAt(links, "from", cell); index < links.length && links[index].from === cell; index++) {
      if (layer.openBit(links[index].to)) reach(links[index].to, ANY_MOVE, costHere + links[index].cost, label);
    }
  }
  return progress.finish(EXHAUSTED, count, NONE);
}
