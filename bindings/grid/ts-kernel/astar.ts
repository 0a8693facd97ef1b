// The twin of assembly/grid/astar.ts.

import { lowestBit } from "../../common/bits";
import { EXHAUSTED, FOUND, PAUSED, type Searcher, TRACE_LENGTH } from "../kernel";
import { ANY_MOVE, moveTable, STEP_X, STEP_Y } from "../moves";
import { pack, packedX, packedY } from "../points";
import type { Query } from "../query";
import type { Terrain } from "../terrain";
import { costAcross, estimate, nearestSquared } from "./goals";
import { JumpSearch } from "./jump";
import { CLOSED, DIRECTION, Nodes } from "./nodes";
import { NONE, OpenList } from "./open-list";
import { neighbourhood, wideNeighbourhood } from "./terrain";

export class TsSearcher implements Searcher {
  readonly nodes = new Nodes();
  readonly open = new OpenList();
  end = NONE;
  expanded = 0;
  readonly #trace = new Int32Array(TRACE_LENGTH);
  readonly #sparse: boolean;
  #nearest = 0;
  #nearestLeft = 0;

  /** A sparse searcher runs A* only. */
  constructor(sparse: boolean) {
    this.#sparse = sparse;
  }

  begin(terrain: Terrain, query: Query): void {
    this.nodes.reset(terrain.cells, this.#sparse);
    this.open.reset(query.bucketsPerCost);
    this.#nearest = Number.MAX_VALUE;
    this.#nearestLeft = query.cellsAtLeastDistance;
    this.end = terrain.cellAt(packedX(query.start), packedY(query.start));
    this.nodes.record(this.nodes.slotOf(this.end), 0, ANY_MOVE, query.start);
    this.open.push(0, this.end);
  }

  costOf(cell: number): number {
    return this.nodes.costs[2 * this.nodes.slotOf(cell)];
  }

  parentOf(cell: number): number {
    return this.nodes.words[4 * this.nodes.slotOf(cell) + 3];
  }

  markOf(cell: number): number {
    return this.nodes.words[4 * this.nodes.slotOf(cell) + 2];
  }

  traced(index: number): number {
    return this.#trace[index];
  }

  finish(status: number, count: number, cell: number): number {
    this.expanded = count;
    if (status === FOUND) this.end = cell;
    return status;
  }

  jump(terrain: Terrain, query: Query, budget: number): number {
    return new JumpSearch(this, terrain, query).jump(budget);
  }

  advance(terrain: Terrain, query: Query, budget: number): number {
    const { nodes, open } = this;
    const { stride, view, straightCost, diagonalCost } = terrain;
    const { tree, onlyGoal, span, rangeSquared, unitSize, evenCost, maxCost, maxKey, canonical, partial } = query;
    const table = moveTable(terrain.rule);
    const fresh = nodes.stamp;
    const goalX = tree[4];
    const goalY = tree[5];
    let count = 0;
    while (true) {
      const cell = open.pop(nodes);
      if (cell === NONE || open.leastKey > maxKey) break;
      const slot = nodes.slotOf(cell);
      const mark = nodes.words[4 * slot + 2];
      if (mark & CLOSED) continue;
      const y = ((cell / stride) | 0) - 1;
      const x = cell - (y + 1) * stride - 1;
      if (onlyGoal >= 0 ? cell === onlyGoal : nearestSquared(tree, 1, x, y, span, rangeSquared + 1) <= rangeSquared) {
        return this.finish(FOUND, count, cell);
      }
      if (partial && this.#noteNearest(query, cell, x, y)) break;
      if (count === budget) {
        open.push(open.leastKey, cell);
        return this.finish(PAUSED, count, cell);
      }
      this.#trace[count++ & (TRACE_LENGTH - 1)] = cell;
      nodes.words[4 * slot + 2] = mark | CLOSED;

      const costHere = nodes.costs[2 * slot];
      const around = unitSize === 1 ? neighbourhood(view, stride, cell) : wideNeighbourhood(terrain, x, y, unitSize);
      const arrival = canonical ? mark & DIRECTION : ANY_MOVE;
      for (let moves = table[(arrival << 9) | around]; moves !== 0; moves &= moves - 1) {
        const direction = lowestBit(moves);
        const dx = STEP_X[direction];
        const dy = STEP_Y[direction];
        const nextCell = cell + dy * stride + dx;
        const next = nodes.slotOf(nextCell);
        const nextMark = nodes.words[4 * next + 2];
        if (nextMark >= (fresh | CLOSED)) continue;
        const ground = evenCost > 0 ? evenCost : terrain.dearestUnder(nextCell, unitSize);
        const cost = costHere + (direction < 4 ? straightCost : diagonalCost) * ground;
        if (nextMark >= fresh ? cost >= nodes.costs[2 * next] : cost > maxCost) continue;
        nodes.record(next, cost, direction, pack(x, y));
        const rest =
          onlyGoal >= 0
            ? costAcross(query, Math.abs(x + dx - goalX), Math.abs(y + dy - goalY))
            : estimate(query, x + dx, y + dy);
        open.push(cost + rest, nextCell);
      }
    }
    return this.finish(EXHAUSTED, count, NONE);
  }

  /** Keeps the best end for a partial path. True once no better one can follow. */
  #noteNearest(query: Query, cell: number, x: number, y: number): boolean {
    const squared = nearestSquared(query.tree, 1, x, y, 0, this.#nearest + 1);
    if (squared < this.#nearest || (squared === this.#nearest && this.costOf(cell) < this.costOf(this.end))) {
      this.#nearest = squared;
      this.end = cell;
    }
    return squared === query.leastDistance && --this.#nearestLeft === 0;
  }
}
