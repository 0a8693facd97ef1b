import { doubled } from "../common/arrays";
import { lowestBit } from "../common/bits";
import { COST_SLACK } from "../paths/tolerances";
import { BucketQueue } from "./bucket-queue";
import type { Goals } from "./goals";
import { ALL_STEPS, type Lattice, STEP_Q, STEP_R } from "./lattice";
import type { View } from "./view";

/** The total of a cell that is expanded or blocked, which no way can better. */
const SHUT = -1;
/** Keys are rounded to a "grain", of which the cheapest step has this many. */
const GRAINS_PER_LEAST_STEP = 4;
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
  /** While its objects live, a garbage collection does not discard the code that was compiled for them. */
  lastTrip: Trip | undefined;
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
    this.lastTrip = trip;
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
    const grain = leastCost / GRAINS_PER_LEAST_STEP;
    const perGrain = 1 / grain;
    const maxKey = partial ? Infinity : maxCost * COST_SLACK;

    this.#begin(start, goals, leastCost);
    for (let cell = start; cell >= 0; cell = queue.pop()) {
      const total = totals[cell];
      if (total === SHUT) continue;
      totals[cell] = SHUT;
      if (this.expanded === this.cells.length) this.#grow();
      this.cells[this.expanded] = cell;
      this.costs[this.expanded++] = total;
      const r = lattice.rOf(cell);
      const q = lattice.qOf(cell, r);
      if (goals !== undefined && goals.stepsLeft(q, r) === 0 && goals.isSeenFrom(q, r)) return true;
      if (stops?.has(cell) && cell !== start) continue;

      // A cell costs the same from every side, so the three that touch the cell before were reached better from there.
      const isAllRound = cell === start || (closedSteps !== undefined && closedSteps[this.cellBefore(cell)] !== 0);
      const last = arrivals[cell] + 7;
      // Which steps better a total is too erratic for branches.
      let gains = 0;
      for (let direction = last - (isAllRound ? 5 : 2); direction <= last; direction++) {
        const next = cell + steps[direction];
        gains |= +(total + view.groundCostOf(next) < totals[next]) << direction;
      }
      gains = (gains | (gains >> 6) | (gains >> 12)) & ALL_STEPS;
      if (closedSteps !== undefined) gains &= ~closedSteps[cell];

      for (; gains !== 0; gains &= gains - 1) {
        const direction = lowestBit(gains);
        const next = cell + steps[direction];
        const cost = view.groundCostOf(next);
        const sum = total + cost;
        const left = goals === undefined ? 0 : goals.stepsLeft(q + STEP_Q[direction], r + STEP_R[direction]);
        const key = sum + leastCost * left;
        if (sum > maxCost || key > maxKey) continue;
        totals[next] = sum;
        arrivals[next] = direction;
        // A step into dear ground raises a key by a grain or more, so no cell within the same grain can better this one.
        // Its key may then be rounded down, which makes the ties that the queue is quick with.
        const rounded = cost >= leastCost + grain && left > 0 ? Math.floor(key * perGrain) * grain : key;
        // With the tiniest costs, the rounding overflows.
        queue.push(next, rounded < Infinity ? rounded : key);
      }
    }
    return false;
  }

  #begin(start: number, goals: Goals | undefined, leastCost: number): void {
    const r = this.#lattice.rOf(start);
    this.#queue.begin(leastCost * (goals?.stepsLeft(this.#lattice.qOf(start, r), r) ?? 0), leastCost);
    this.#totals[start] = 0;
    this.expanded = 0;
  }

  #grow(): void {
    this.cells = doubled(this.cells);
    this.costs = doubled(this.costs);
  }
}
