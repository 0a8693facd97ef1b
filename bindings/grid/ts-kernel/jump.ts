// The twin of assembly/grid/jump.ts, which explains the method. It scans afresh each time, where that has a cache.

import { lowestBit } from "../../common/bits";
import { CORRIDOR_SHIFT, EXHAUSTED, FOUND, PAUSED } from "../kernel";
import { CORNER_CUTTING, moveTable, NEVER, STEP_X, STEP_Y } from "../moves";
import { pack } from "../points";
import type { Query } from "../query";
import type { Terrain } from "../terrain";
import type { TsSearcher } from "./astar";
import { costAcross } from "./goals";
import { CLOSED, DIRECTION, type Nodes } from "./nodes";
import { NONE, type OpenList } from "./open-list";
import { scan } from "./scan";
import { neighbourhood } from "./terrain";

const LEAST_GAIN = 1e-7;
const MAX_CORRIDOR = 128;
const MAX_SWEEP = 32;

export class JumpSearch {
  readonly #searcher: TsSearcher;
  readonly #nodes: Nodes;
  readonly #open: OpenList;
  readonly #terrain: Terrain;
  readonly #query: Query;
  readonly #table: Uint8Array;
  readonly #goalX: number = 0;
  readonly #goalY: number = 0;
  readonly #goalBits: number[];
  readonly #cutsCorners: number = 0;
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
    this.#goalBits = terrain.lanes.map((lane) => lane.bitAt(this.#goalX, this.#goalY));
    this.#cutsCorners = +(terrain.rule >= CORNER_CUTTING);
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
      const moves = this.#movesAfter(mark & DIRECTION, cell);
      for (let runs = moves & ~this.#sweeping; runs !== 0; runs &= runs - 1) this.#run(x, y, lowestBit(runs), cost);
      for (let sweeps = moves & this.#sweeping; sweeps !== 0; sweeps &= sweeps - 1) {
        this.#sweep(x, y, lowestBit(sweeps), cost);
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
    const { view, lanes } = this.#terrain;
    return scan(view, lanes[direction], lanes[direction].bitAt(x, y), this.#goalBits[direction], this.#cutsCorners);
  }

  #reach(x: number, y: number, cost: number, arrival: number, parent: number): void {
    const nodes = this.#nodes;
    const cell = this.#terrain.cellAt(x, y);
    if (nodes.words[4 * cell + 2] >= nodes.stamp && cost > nodes.costs[2 * cell] - LEAST_GAIN) return;
    nodes.record(cell, cost, arrival, parent);
    this.#open.push(this.#keyOf(x, y, cost), cell);
  }

  #run(x: number, y: number, direction: number, cost: number): void {
    const parent = pack(x, y);
    const corridor = (direction + 1) << CORRIDOR_SHIFT;
    for (let bends = 0, length = 0; ; bends++) {
      const distance = this.#scan(x, y, direction);
      if (distance === 0) return;
      x += Math.imul(distance, STEP_X[direction]);
      y += Math.imul(distance, STEP_Y[direction]);
      length += distance;
      const cell = this.#terrain.cellAt(x, y);
      const moves = this.#movesAfter(direction, cell);
      if (moves & ((moves - 1) | this.#sweeping) || cell === this.#query.onlyGoal || length > MAX_CORRIDOR) {
        this.#reach(x, y, cost + length, direction | (bends > 0 ? corridor : 0), parent);
        return;
      }
      if (moves === 0) return;
      direction = lowestBit(moves);
    }
  }

  #sweep(x: number, y: number, direction: number, cost: number): void {
    const parent = pack(x, y);
    const dx = STEP_X[direction];
    const dy = STEP_Y[direction];
    const first = direction < 4 ? 0 : direction & 3;
    const second = direction < 4 ? 2 : (direction + 1) & 3;
    const unusual = ~((1 << direction) | (1 << first) | (1 << second));
    for (let steps = 1; ; steps++) {
      x += dx;
      y += dy;
      const cell = this.#terrain.cellAt(x, y);
      const moves = this.#movesAfter(direction, cell);
      if (moves & unusual || cell === this.#query.onlyGoal || steps === MAX_SWEEP) {
        this.#reach(x, y, cost + steps * this.#sweepCost, direction, parent);
        return;
      }
      for (let side = first; ; side = second) {
        const distance = this.#scan(x, y, side);
        if (distance !== 0) {
          const toX = x + Math.imul(distance, STEP_X[side]);
          const toY = y + Math.imul(distance, STEP_Y[side]);
          this.#reach(toX, toY, cost + (steps * this.#sweepCost + distance), side, parent);
        }
        if (side === second) break;
      }
      if (!(moves & (1 << direction))) return;
    }
  }
}
