import { doubled } from "../common/arrays";
import { COST_SLACK } from "../paths/tolerances";
import { BucketQueue } from "./bucket-queue";
import type { Goals } from "./goals";
import { type Lattice, STEP_Q, STEP_R } from "./lattice";
import type { View } from "./view";

/** The total of a cell that is expanded or blocked, which no way can better. */
const SHUT = -1;
const FIRST_CAPACITY = 256;

export interface Trip {
  readonly view: View;
  readonly start: number;
  /** With none, the search is Dijkstra's. */
  readonly goals: Goals | undefined;
  readonly maxCost: number;
  /** Whether to go on to cells from which no goal can be within `maxCost`. */
  readonly partial: boolean;
  /** Cells that are entered but not left. */
  readonly stops?: ReadonlySet<number>;
}

/** A*, with the working space of one grid. What a run has found can be read until the next. */
export class Search {
  /** The cells that the last run expanded, in order, and what each cost to reach. */
  cells = new Int32Array(FIRST_CAPACITY);
  costs = new Float64Array(FIRST_CAPACITY);
  expanded = 0;
  readonly #lattice: Lattice;
  readonly #queue = new BucketQueue();
  /** All Infinity between runs. */
  readonly #totals: Float64Array;
  /** The direction of the step into each cell. */
  readonly #arrivals: Uint8Array;

  constructor(lattice: Lattice) {
    this.#lattice = lattice;
    this.#totals = new Float64Array(lattice.cells).fill(Infinity);
    this.#arrivals = new Uint8Array(lattice.cells);
  }

  /** Whether it came to a goal, which is then the last cell expanded. */
  run(trip: Trip): boolean {
    const totals = this.#totals;
    const { blocked = [] } = trip.view;
    for (const cell of blocked) totals[cell] = SHUT;
    const isFound = this.#expand(trip);
    const { cells, expanded } = this;
    for (let at = 0; at < expanded; at++) totals[cells[at]] = Infinity;
    for (let cell = this.#queue.pop(); cell >= 0; cell = this.#queue.pop()) totals[cell] = Infinity;
    for (const cell of blocked) totals[cell] = Infinity;
    return isFound;
  }

  /** For any expanded cell but the start. */
  cellBefore(cell: number): number {
    return cell - this.#lattice.steps[this.#arrivals[cell]];
  }

  #expand({ view, start, goals, maxCost, partial, stops }: Trip): boolean {
    const lattice = this.#lattice;
    const { steps } = lattice;
    const totals = this.#totals;
    const arrivals = this.#arrivals;
    const queue = this.#queue;
    const { closedSteps } = view.map;
    const leastCost = view.leastCost();
    const range = goals?.range ?? 0;
    const maxKey = partial ? Infinity : maxCost * COST_SLACK;
    const stepsLeft = (q: number, r: number): number => (goals ? Math.max(goals.stepsFrom(q, r) - range, 0) : 0);

    const startR = lattice.rOf(start);
    const firstKey = leastCost * stepsLeft(lattice.qOf(start, startR), startR);
    queue.begin(firstKey, leastCost);
    queue.push(start, firstKey);
    totals[start] = 0;
    this.expanded = 0;
    for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
      const total = totals[cell];
      if (total === SHUT) continue;
      totals[cell] = SHUT;
      this.#record(cell, total);
      const r = lattice.rOf(cell);
      const q = lattice.qOf(cell, r);
      if (goals !== undefined && stepsLeft(q, r) === 0 && goals.isSeenFrom(q, r)) return true;
      if (stops?.has(cell) && cell !== start) continue;

      // A cell costs the same from every side, so the three that touch the cell before were reached better from there.
      const isAllRound = cell === start || (closedSteps !== undefined && closedSteps[this.cellBefore(cell)] !== 0);
      const closed = closedSteps === undefined ? 0 : closedSteps[cell];
      let direction = isAllRound ? 0 : arrivals[cell] === 0 ? 5 : arrivals[cell] - 1;
      for (let left = isAllRound ? 6 : 3; left > 0; left--, direction = direction === 5 ? 0 : direction + 1) {
        const next = cell + steps[direction];
        const sum = total + view.groundCostOf(next);
        if (!(sum < totals[next]) || sum > maxCost || (closed >> direction) & 1) continue;
        const key = sum + leastCost * stepsLeft(q + STEP_Q[direction], r + STEP_R[direction]);
        if (key > maxKey) continue;
        totals[next] = sum;
        arrivals[next] = direction;
        queue.push(next, key);
      }
    }
    return false;
  }

  #record(cell: number, cost: number): void {
    if (this.expanded === this.cells.length) {
      this.cells = doubled(this.cells);
      this.costs = doubled(this.costs);
    }
    this.cells[this.expanded] = cell;
    this.costs[this.expanded++] = cost;
  }
}
