// The twin of assembly/grid/astar.ts.
import {
  ANY_MOVE,
  CLOSED,
  DIRECTION,
  EXHAUSTED,
  FOUND,
  LINK_OUT,
  NEAR_CLOSED_STEP,
  NONE,
  PAUSED,
  ROW_SHIFT,
  TRACE_LENGTH,
  VIA_LINK,
} from "../../../../assembly/grid/constants";
import { lowestBit } from "../../../common/bits";
import type { Layer } from "../../map/layer";
import { firstLinkAt } from "../../map/links";
import { STEP_X, STEP_Y } from "../../map/moves";
import { pack } from "../../map/points";
import { estimate, isAtGoal } from "./goals";
import type { Progress } from "./progress";

export function followLinks(
  { input, nodes, open }: Progress,
  layer: Layer,
  cell: number,
  costHere: number,
  parent: number,
): void {
  const { links, lattice } = layer;
  for (let index = firstLinkAt(links, "from", cell); index < links.length && links[index].from === cell; index++) {
    const { to } = links[index];
    const slot = nodes.slotOf(to);
    const mark = nodes.words[4 * slot + 2];
    if (!layer.openBit(to) || mark >= (nodes.stamp | CLOSED)) continue;
    const cost = costHere + links[index].cost * input.params.linkScale;
    if (mark >= nodes.stamp ? cost >= nodes.costs[2 * slot] : cost > input.params.maxCost) continue;
    nodes.record(slot, cost, VIA_LINK | ANY_MOVE, parent);
    open.push(cost + estimate(input, lattice.xOf(to), lattice.yOf(to)), to);
  }
}

export function runAstar(progress: Progress, layer: Layer, budget: number): number {
  const { input, nodes, open, trace } = progress;
  const { straightCost, diagonalCost, evenCost, maxCost, maxKey, canonical, tracksNearest } = input.params;
  const { stride, moveTable } = layer.lattice;
  const costs = layer.memory.f64;
  const firstCost = layer.costsAt >> 3;
  const { stamp } = nodes;
  let count = 0;
  while (true) {
    const cell = open.pop(nodes);
    if (cell === NONE || open.leastKey > maxKey) break;
    const slot = nodes.slotOf(cell);
    const mark = nodes.words[4 * slot + 2];
    if (mark & CLOSED) continue;
    const y = ((cell / stride) | 0) - 1;
    const x = cell - (y + 1) * stride - 1;
    const costHere = nodes.costs[2 * slot];
    if (isAtGoal(input, cell, x, y) && cell !== progress.refused) return progress.finish(FOUND, count, cell);
    if (tracksNearest) progress.noteNearest(cell, x, y, costHere);
    if (count === budget) return progress.finish(PAUSED, count, cell);
    trace[count++ & (TRACE_LENGTH - 1)] = cell;
    nodes.words[4 * slot + 2] = mark | CLOSED;

    const arrival = canonical ? mark & DIRECTION : ANY_MOVE;
    const flags = layer.flagsOf(cell);
    let moves =
      flags & NEAR_CLOSED_STEP ? layer.exits(cell) : moveTable[(arrival << ROW_SHIFT) | layer.neighbourhood(cell)];
    if (flags & LINK_OUT) followLinks(progress, layer, cell, costHere, pack(x, y));
    for (; moves !== 0; moves &= moves - 1) {
      const direction = lowestBit(moves);
      const dx = STEP_X[direction];
      const dy = STEP_Y[direction];
      const nextCell = cell + Math.imul(dy, stride) + dx;
      const next = nodes.slotOf(nextCell);
      const nextMark = nodes.words[4 * next + 2];
      if (nextMark >= (stamp | CLOSED)) continue;
      const cost =
        costHere +
        (direction < 4 ? straightCost : diagonalCost) * (evenCost > 0 ? evenCost : costs[firstCost + nextCell]);
      if (nextMark >= stamp ? cost >= nodes.costs[2 * next] : cost > maxCost) continue;
      nodes.record(next, cost, direction, pack(x, y));
      open.push(cost + estimate(input, x + dx, y + dy), nextCell);
    }
  }
  return progress.finish(EXHAUSTED, count, NONE);
}
