import { checkFinite } from "../common/checks";
import type { Point } from "../geometry/shapes";
import { BucketQueue } from "./bucket-queue";
import type { Goals } from "./goals";
import { type Lattice, opposite, STEP_Q, STEP_R } from "./lattice";
import type { View } from "./view";

/** A cell's move is its direction plus 1, or one of these. */
const UNREACHED = 0;
const ARRIVED = 7;

/** The cheapest way from every cell to the nearest goal, all worked out when it is made. */
export class HexField {
  readonly #lattice: Lattice;
  readonly #totals: Float64Array;
  readonly #moves: Uint8Array;

  constructor(view: View, seeds: readonly number[], maxCost: number) {
    this.#lattice = view.map.lattice;
    this.#totals = new Float64Array(this.#lattice.cells).fill(Infinity);
    this.#moves = new Uint8Array(this.#lattice.cells);
    this.#leadOutOfWalls(view, this.#flood(view, seeds, maxCost));
  }

  costAt(x: number, y: number): number {
    const cell = this.#cellNear(x, y);
    return cell < 0 ? Infinity : this.#totals[cell];
  }

  next(x: number, y: number): Point | undefined {
    const cell = this.#cellNear(x, y);
    const move = cell < 0 ? UNREACHED : this.#moves[cell];
    if (move === UNREACHED || move === ARRIVED) return undefined;
    return this.#lattice.pointOf(cell + this.#lattice.steps[move - 1]);
  }

  #cellNear(x: number, y: number): number {
    const cellX = Math.round(checkFinite("x", x));
    const cellY = Math.round(checkFinite("y", y));
    return this.#lattice.contains(cellX, cellY) ? this.#lattice.cellAt(cellX, cellY) : -1;
  }

  /**
   * Dijkstra's search back from the seeds, in order of what a step into a cell comes to, so that the first total that
   * a cell gets is final. Gives the walls that it touched.
   */
  #flood(view: View, seeds: readonly number[], maxCost: number): number[] {
    const totals = this.#totals;
    const moves = this.#moves;
    const { steps } = this.#lattice;
    const walls: number[] = [];
    const queue = new BucketQueue();
    queue.begin(0, view.leastCost());
    const reach = (cell: number, total: number, move: number): void => {
      totals[cell] = total;
      moves[cell] = move;
      const cost = view.costOf(cell);
      if (cost === Infinity) walls.push(cell);
      else if (total + cost <= maxCost) queue.push(cell, total + cost);
    };
    for (const seed of seeds) reach(seed, 0, ARRIVED);
    for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
      const total = totals[cell] + view.costOf(cell);
      for (let direction = 0; direction < 6; direction++) {
        const before = cell - steps[direction];
        if (moves[before] === UNREACHED && !view.map.isClosed(before, direction)) reach(before, total, direction + 1);
      }
    }
    return walls;
  }

  /** Breadth first into the walls, from those that have a way on. */
  #leadOutOfWalls(view: View, touched: readonly number[]): void {
    const lattice = this.#lattice;
    const moves = this.#moves;
    const walls = touched.filter((cell) => moves[cell] !== ARRIVED && lattice.isOnGrid(cell));
    for (const cell of walls) {
      const r = lattice.rOf(cell);
      const q = lattice.qOf(cell, r);
      for (let side = 0; side < 6; side++) {
        const inner = cell + lattice.steps[side];
        if (moves[inner] !== UNREACHED || !lattice.containsAxial(q + STEP_Q[side], r + STEP_R[side])) continue;
        if (!view.isWall(inner) || view.map.isClosed(inner, opposite(side))) continue;
        moves[inner] = opposite(side) + 1;
        walls.push(inner);
      }
    }
  }
}

/** The cells of arrival. With `partial`, a goal that has no open one gives way to the open cells nearest to it. */
export function seedsOf(view: View, goals: Goals, partial: boolean): number[] {
  const arrivals = new Set<number>();
  goals.forEachArrival((cell) => arrivals.add(cell));
  const seeds = new Set(arrivals);
  for (const goal of partial ? goals.cells : []) {
    if (!view.isWall(goal)) continue;
    const nearest = nearestOpen(view, goal);
    // Cells within range may all lack the sight that they need.
    const isMet =
      nearest.steps <= goals.range &&
      (nearest.cells.some((cell) => arrivals.has(cell)) || hasOpenWithin(view, arrivals, goal, goals.range));
    if (!isMet) for (const cell of nearest.cells) seeds.add(cell);
  }
  return [...seeds];
}

function hasOpenWithin(view: View, cells: ReadonlySet<number>, center: number, radius: number): boolean {
  const { lattice } = view.map;
  const r = lattice.rOf(center);
  let isFound = false;
  lattice.forEachWithin(lattice.qOf(center, r), r, radius, (cell) => {
    isFound ||= cells.has(cell) && !view.isWall(cell);
  });
  return isFound;
}

/** Ring after ring, until one has open cells or lies wholly beyond the grid. */
function nearestOpen(view: View, goal: number): { steps: number; cells: number[] } {
  const { lattice } = view.map;
  const goalR = lattice.rOf(goal);
  const goalQ = lattice.qOf(goal, goalR);
  for (let steps = 1; ; steps++) {
    const ring: number[] = [];
    for (let side = 0; side < 6; side++) {
      for (let place = 0; place < steps; place++) {
        const q = goalQ + steps * STEP_Q[side] + place * STEP_Q[side + 2];
        const r = goalR + steps * STEP_R[side] + place * STEP_R[side + 2];
        if (lattice.containsAxial(q, r)) ring.push(lattice.cellAtAxial(q, r));
      }
    }
    const cells = ring.filter((cell) => !view.isWall(cell));
    if (cells.length > 0 || ring.length === 0) return { steps, cells };
  }
}
