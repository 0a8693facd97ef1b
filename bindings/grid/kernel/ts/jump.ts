// The twin of assembly/grid/jump.ts, which explains the method. It scans afresh each time, where that has a cache.
import {
  ANY_MOVE,
  CLOSED,
  CORNER_CUTTING,
  CORRIDOR_SHIFT,
  DIAGONALS,
  DIRECTION,
  EAST,
  EXHAUSTED,
  FOUND,
  LEAST_GAIN,
  LINK_OUT,
  MAX_CORRIDOR,
  MAX_SWEEP,
  NEVER,
  NONE,
  PAUSED,
  ROW_SHIFT,
  VERTICALS,
  WEST,
} from "../../../../assembly/grid/constants";
import { lowestBit } from "../../../common/bits";
import type { SearchParams } from "../../../generated/grid";
import type { Layer } from "../../map/layer";
import { STEP_X, STEP_Y } from "../../map/moves";
import { pack } from "../../map/points";
import { followLinks } from "./astar";
import { estimate, isAtGoal } from "./goals";
import type { Progress } from "./progress";
import { scan } from "./scan";

/** For a dense store of nodes, in which a cell is its own slot. */
export class JumpSearch {
  readonly #progress: Progress;
  readonly #layer: Layer;
  readonly #params: SearchParams;
  readonly #goalBits: number[];
  readonly #cutsCorners: number = 0;
  readonly #toStops: number = 0;
  readonly #sweeping: number = 0;
  readonly #sweepCost: number = 0;

  constructor(progress: Progress, layer: Layer) {
    const { params } = progress.input;
    this.#progress = progress;
    this.#layer = layer;
    this.#params = params;
    this.#goalBits = layer.lattice.bitboards.map((bitboard) =>
      params.onlyGoal === NONE ? 0 : bitboard.bitAt(params.goalX, params.goalY),
    );
    this.#cutsCorners = +(layer.rule >= CORNER_CUTTING);
    this.#toStops = params.usesStops ? layer.stopsAt - layer.boardsAt : 0;
    this.#sweeping = layer.rule === NEVER ? VERTICALS : DIAGONALS;
    this.#sweepCost = layer.rule === NEVER ? 1 : params.diagonalCost / params.straightCost;
  }

  run(budget: number): number {
    const progress = this.#progress;
    const layer = this.#layer;
    const { input, nodes, open } = progress;
    const { stride } = layer;
    let count = 0;
    while (true) {
      const cell = open.pop(nodes);
      if (cell === NONE || open.leastKey > this.#params.maxKey) break;
      const mark = nodes.words[4 * cell + 2];
      if (mark & CLOSED) continue;
      const y = ((cell / stride) | 0) - 1;
      const x = cell - (y + 1) * stride - 1;
      const isStop = this.#isStop(cell);
      const mayArrive = isStop || (mark & ANY_MOVE) !== 0;
      if (mayArrive && isAtGoal(input, cell, x, y) && cell !== progress.refused)
        return progress.finish(FOUND, count, cell);
      if (count === budget) return progress.finish(PAUSED, count, cell);
      count++;
      nodes.words[4 * cell + 2] = mark | CLOSED;

      const cost = nodes.costs[2 * cell];
      const moves = isStop || mark & ANY_MOVE ? layer.exits(cell) : this.#movesAfter(mark & DIRECTION, cell);
      for (let runs = moves & ~this.#sweeping; runs !== 0; runs &= runs - 1)
        this.#runStraight(x, y, lowestBit(runs), cost);
      for (let sweeps = moves & this.#sweeping; sweeps !== 0; sweeps &= sweeps - 1) {
        this.#sweep(x, y, lowestBit(sweeps), cost);
      }
      if (layer.flagsOf(cell) & LINK_OUT) followLinks(progress, layer, cell, cost, pack(x, y));
    }
    return progress.finish(EXHAUSTED, count, NONE);
  }

  #movesAfter(direction: number, cell: number): number {
    return this.#layer.lattice.moveTable[(direction << ROW_SHIFT) | this.#layer.neighbourhood(cell)];
  }

  #isStop(cell: number): boolean {
    return cell === this.#params.onlyGoal || (this.#toStops !== 0 && this.#layer.stopBit(cell) !== 0);
  }

  #scan(x: number, y: number, direction: number): number {
    const bitboard = this.#layer.lattice.bitboards[direction];
    return scan(
      this.#layer.memory.view,
      bitboard,
      bitboard.bitAt(x, y),
      this.#goalBits[direction],
      this.#cutsCorners,
      this.#toStops,
    );
  }

  #reach(x: number, y: number, costHere: number, length: number, arrival: number, parent: number): void {
    const { input, nodes, open } = this.#progress;
    const { evenCost, costScale } = this.#params;
    const cell = this.#layer.lattice.cellAt(x, y);
    const cost = costHere + (evenCost > 0 ? length : length * (this.#layer.costOf(cell) * costScale));
    if (nodes.words[4 * cell + 2] >= nodes.stamp && cost >= nodes.costs[2 * cell] - LEAST_GAIN) return;
    nodes.record(cell, cost, arrival, parent);
    open.push(cost + estimate(input, x, y), cell);
  }

  #runStraight(x: number, y: number, direction: number, cost: number): void {
    const parent = pack(x, y);
    const corridor = (direction + 1) << CORRIDOR_SHIFT;
    for (let bends = 0, length = 0; ; bends++) {
      const distance = this.#scan(x, y, direction);
      if (distance === 0) return;
      x += Math.imul(distance, STEP_X[direction]);
      y += Math.imul(distance, STEP_Y[direction]);
      length += distance;
      const cell = this.#layer.lattice.cellAt(x, y);
      const moves = this.#movesAfter(direction, cell);
      if (moves & ((moves - 1) | this.#sweeping) || this.#isStop(cell) || length > MAX_CORRIDOR) {
        this.#reach(x, y, cost, length, direction | (bends > 0 ? corridor : 0), parent);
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
    const first = direction < 4 ? EAST : direction & 3;
    const second = direction < 4 ? WEST : (direction + 1) & 3;
    const unusual = ~((1 << direction) | (1 << first) | (1 << second));
    for (let steps = 1; ; steps++) {
      x += dx;
      y += dy;
      const cell = this.#layer.lattice.cellAt(x, y);
      const moves = this.#movesAfter(direction, cell);
      if (moves & unusual || this.#isStop(cell) || steps === MAX_SWEEP) {
        this.#reach(x, y, cost, steps * this.#sweepCost, direction, parent);
        return;
      }
      for (let side = first; ; side = second) {
        const distance = this.#scan(x, y, side);
        if (distance !== 0) {
          const toX = x + Math.imul(distance, STEP_X[side]);
          const toY = y + Math.imul(distance, STEP_Y[side]);
          this.#reach(toX, toY, cost, steps * this.#sweepCost + distance, side, parent);
        }
        if (side === second) break;
      }
      if (!(moves & (1 << direction))) return;
    }
  }
}
