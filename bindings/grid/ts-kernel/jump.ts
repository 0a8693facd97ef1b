// The twin of assembly/grid/jump.ts, which explains the method.
import { EXHAUSTED, FOUND, PAUSED } from "../kernel";
import { CORNER_CUTTING, moveTable, NEVER, STEP_X, STEP_Y } from "../moves";
import { pack } from "../points";
import type { Query } from "../query";
import { ROWS_AT, type Terrain } from "../terrain";
import type { TsSearcher } from "./astar";
import { costAcross } from "./goals";
import { CLOSED, DIRECTION, type Nodes } from "./nodes";
import { NONE, type OpenList } from "./open-list";
import { scanDown, scanUp } from "./scan";
import { lowestBit, neighbourhood } from "./terrain";

const LEAST_GAIN = 1e-7;
const MAX_BENDS = 32;

export class JumpSearch {
  readonly #searcher: TsSearcher;
  readonly #nodes: Nodes;
  readonly #open: OpenList;
  readonly #terrain: Terrain;
  readonly #query: Query;
  readonly #table: Uint8Array;
  readonly #goalX: number = 0;
  readonly #goalY: number = 0;
  readonly #goalInColumns: number = 0;
  readonly #sweeping: number = 0;
  readonly #sweepCost: number = 0;

  constructor(searcher: TsSearcher, terrain: Terrain, query: Query) {
    this.#searcher = searcher;
    this.#nodes = searcher.nodes;
    this.#open = searcher.open;
    this.#terrain = terrain;
    this.#query = query;
    this.#table = moveTable(terrain.rule);
    this.#goalX = query.tree[4];
    this.#goalY = query.tree[5];
    this.#goalInColumns = terrain.columnBitAt(this.#goalX, this.#goalY);
    this.#sweeping = terrain.rule === NEVER ? 0b1010 : 0xf0;
    this.#sweepCost = terrain.rule === NEVER ? 1 : terrain.diagonalCost / terrain.straightCost;
  }

  jump(budget: number): number {
    const nodes = this.#nodes;
    const open = this.#open;
    const { stride } = this.#terrain;
    const { onlyGoal, maxKey } = this.#query;
    let count = 0;
    while (true) {
      const cell = open.pop(nodes);
      if (cell === NONE || open.leastKey > maxKey) break;
      const mark = nodes.words[4 * cell + 2];
      if (mark & CLOSED) continue;
      if (cell === onlyGoal) return this.#searcher.finish(FOUND, count, cell);
      if (count === budget) return this.#searcher.finish(PAUSED, count, cell);
      count++;
      nodes.words[4 * cell + 2] = mark | CLOSED;

      const y = ((cell / stride) | 0) - 1;
      const x = cell - (y + 1) * stride - 1;
      const cost = nodes.costs[2 * cell];
      const horizon = this.#keyOf(x, y, cost) * 1.125 + 8;
      for (let moves = this.#movesAfter(mark & DIRECTION, cell); moves !== 0; moves &= moves - 1) {
        const direction = lowestBit(moves);
        if (this.#sweeping & (1 << direction)) this.#sweep(x, y, direction, cost, horizon);
        else this.#run(x, y, direction, cost, pack(x, y));
      }
    }
    return this.#searcher.finish(EXHAUSTED, count, NONE);
  }

  #movesAfter(direction: number, cell: number): number {
    return this.#table[(direction << 9) | neighbourhood(this.#terrain.view, this.#terrain.stride, cell)];
  }

  #keyOf(x: number, y: number, cost: number): number {
    return cost + costAcross(this.#query, Math.abs(x - this.#goalX), Math.abs(y - this.#goalY));
  }

  #scan(x: number, y: number, direction: number): number {
    const terrain = this.#terrain;
    const vertical = direction & 1;
    const lines = vertical ? terrain.columnsAt : ROWS_AT;
    const lineBytes = (vertical ? terrain.columnStride : terrain.stride) >> 3;
    const from = vertical ? terrain.columnBitAt(x, y) : terrain.cellAt(x, y);
    const goal = vertical ? this.#goalInColumns : this.#query.onlyGoal;
    const cutsCorners = terrain.rule >= CORNER_CUTTING;
    if (direction < 2) return scanUp(terrain.view, lines, lineBytes, from, goal, cutsCorners);
    return scanDown(terrain.view, lines, lineBytes, from, goal, cutsCorners);
  }

  #improve(cell: number, cost: number, direction: number, parent: number): boolean {
    const nodes = this.#nodes;
    if (nodes.words[4 * cell + 2] >= nodes.stamp && cost > nodes.costs[2 * cell] - LEAST_GAIN) return false;
    nodes.record(cell, cost, direction, parent);
    return true;
  }

  #run(x: number, y: number, direction: number, cost: number, parent: number): void {
    for (let bends = 0; ; bends++) {
      const distance = this.#scan(x, y, direction);
      if (distance === 0) return;
      x += Math.imul(distance, STEP_X[direction]);
      y += Math.imul(distance, STEP_Y[direction]);
      cost += distance;
      const cell = this.#terrain.cellAt(x, y);
      if (!this.#improve(cell, cost, direction, parent)) return;
      const moves = this.#movesAfter(direction, cell);
      if (cell === this.#query.onlyGoal || moves & (moves - 1) || moves & this.#sweeping || bends === MAX_BENDS) {
        this.#open.push(this.#keyOf(x, y, cost), cell);
        return;
      }
      if (moves === 0) return;
      direction = lowestBit(moves);
      this.#nodes.words[4 * cell + 2] |= CLOSED;
      parent = pack(x, y);
    }
  }

  #sweep(x: number, y: number, direction: number, cost: number, horizon: number): void {
    const parent = pack(x, y);
    const dx = STEP_X[direction];
    const dy = STEP_Y[direction];
    const first = direction < 4 ? 0 : direction & 3;
    const second = direction < 4 ? 2 : (direction + 1) & 3;
    const usual = (1 << direction) | (1 << first) | (1 << second);
    while (true) {
      x += dx;
      y += dy;
      cost += this.#sweepCost;
      const cell = this.#terrain.cellAt(x, y);
      const moves = this.#movesAfter(direction, cell);
      const key = this.#keyOf(x, y, cost);
      if (cell === this.#query.onlyGoal || moves & ~usual || key > horizon) {
        if (this.#improve(cell, cost, direction, parent)) this.#open.push(key, cell);
        return;
      }
      if (moves & (1 << first)) this.#run(x, y, first, cost, parent);
      if (moves & (1 << second)) this.#run(x, y, second, cost, parent);
      if (!(moves & (1 << direction))) return;
    }
  }
}
