import fc from "fast-check";
import { expect } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Grid } from "../../bindings";
import { BACKENDS, on } from "./backends";
import { countTurns, DIAGONALS, distance, forgiving, key, ModelGrid } from "./grid-oracle";

const STEP_COSTS = [{}, {}, {}, { straightCost: 10, diagonalCost: 14 }, { diagonalCost: 1 }, { diagonalCost: 2 }];
const PALETTES = [
  [1],
  [1],
  [1],
  [2.5],
  [1, 1, 1, 3],
  [1, 2, 5, 9],
  [0.1, 0.3, 0.7],
  [1e-9, 1, 1e9],
  [1e-300],
  [1e290, 3e290],
];

const WALL_SHARES = [0, 0.02, 0.1, 0.2, 0.3, 0.45];

/** A random map, held by the model and by a grid on each backend, with random edits and options for it. */
export class Scene {
  constructor(seed, { maxSide = 14, even = false, size, palettes = PALETTES, walls: wallShares = WALL_SHARES } = {}) {
    this.random = seededRandom(seed);
    const [width, height] = size ?? [1 + this.below(maxSide), 1 + this.below(maxSide)];
    const steps = this.chance(0.1) ? { diagonalCost: 1 + this.random() } : this.pick(STEP_COSTS);
    this.options = { diagonals: this.pick(DIAGONALS), ...steps };
    this.palette = even ? [1] : this.pick(palettes);
    this.model = new ModelGrid(width, height, this.options);
    this.grids = BACKENDS.map((backend) => on(backend, new Grid(width, height, { ...this.options, backend })));
    const walls = this.pick(wallShares);
    for (const { x, y } of this.model.cells()) {
      this.apply("setCost", x, y, this.chance(walls) ? Infinity : this.pick(this.palette));
    }
  }

  below(limit) {
    return Math.floor(this.random() * limit);
  }

  chance(share) {
    return this.random() < share;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  point() {
    return { x: this.below(this.model.width), y: this.below(this.model.height) };
  }

  points(most) {
    return Array.from({ length: this.below(most + 1) }, () => this.point());
  }

  goals() {
    return this.chance(0.7) ? this.point() : this.points(this.pick([3, 20]));
  }

  apply(method, ...args) {
    for (const target of [this.model, ...this.grids]) target[method](...args);
  }

  edit() {
    const { x, y } = this.point();
    const cost = this.chance(0.4) ? Infinity : this.pick(this.palette);
    if (this.chance(0.6)) this.apply("setWall", x, y, this.chance(0.5));
    else if (this.chance(0.7)) this.apply("setCost", x, y, cost);
    else this.apply("fill", { x: x - 2, y: y - 2, width: this.below(6), height: this.below(6) }, cost);
  }

  unit() {
    return {
      unitSize: this.chance(0.25) ? 2 + this.below(3) : undefined,
      blocked: this.chance(0.25) ? [...this.points(6), { x: -1, y: 0 }] : undefined,
    };
  }

  goalOptions() {
    return this.unit();
  }

  /** Often exactly the cost of a cell in `reached`, or just below it: by a forgivable amount, or by more. */
  costLimit(reached) {
    return this.pick([...reached.values()]).cost * this.pick([1, 1, 1 - Number.EPSILON, 1 - 1e-11, 1.3]);
  }

  pathOptions(start, goal) {
    const unit = this.unit();
    const maybe = (share, choose) => (this.chance(share) ? choose() : undefined);
    const limit = () => {
      const reached = this.model.seenBy(unit, start).reach([start]);
      const toGoal = reached.get(key(goal));
      return this.costLimit(toGoal && this.chance(0.6) ? [toGoal] : reached);
    };
    return {
      ...unit,
      algorithm: maybe(0.4, () => this.pick(["astar", "astar", "jps"])),
      heuristic: maybe(0.3, () => this.pick(["octile", "euclidean", "manhattan", "none"])),
      heuristicWeight: maybe(0.2, () => this.pick([0, 0.5, 1.5, 4])),
      maxExpansions: maybe(0.15, () => this.below(30)),
      maxCost: maybe(0.25, limit),
      partial: maybe(0.3, () => true),
      range: maybe(0.2, () => this.pick([0, 0.5, 1, Math.SQRT2, 2.5, Math.sqrt(13)])),
    };
  }

  /** A new grid with the same cells, which nothing has read yet. */
  rebuilt() {
    const { costs, walls, kinds, closedSteps, links, width } = this.model;
    const terrain = (_, x, y) => kinds[y * width + x];
    const grid = Grid.fromFlat(costs, width, { ...this.options, cost: Number, terrain });
    for (const [i, { x, y }] of this.model.cells().entries()) grid.setWall(x, y, walls[i]);
    for (const { from, to } of closedSteps.values()) grid.setStep(from, to, false);
    for (const { from, to, cost } of links.values()) grid.addLink(from, to, cost);
    return grid;
  }

  /** Asks both backends, which must agree to the bit. */
  ask(question) {
    const [wasm, ts] = this.grids.map(question);
    expect(JSON.stringify(ts)).toBe(JSON.stringify(wasm));
    return wasm;
  }
}

/** Runs `check` on `numRuns` scenes, each made from a seed that a failure reports. */
export function forSeeds(numRuns, makeScene, check) {
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => check(makeScene(seed))),
    { numRuns },
  );
}

/** Holds a result against Dijkstra's search on the model. */
export function checkResult(model, start, goal, options, result) {
  const { turnCost, partial, maxExpansions = Infinity, maxCost = Infinity, heuristicWeight = 1 } = options;
  const goals = [goal].flat();
  const seen = model.seenBy(options, start);
  const reached = [
    ...(turnCost ? seen.reachWithTurns(start, turnCost, maxCost) : seen.reach([start], maxCost)).values(),
  ];
  const toGoal = (cell) => Math.min(...goals.map((each) => distance(cell, each)));
  const arrives = (cell) => goals.some((each) => model.isAtGoal(cell, each, options));
  const best = reached.find(arrives);
  const overestimates = options.heuristic === "manhattan" && model.diagonals !== "never";
  const allowance = Math.max(heuristicWeight, 1) * (overestimates ? 2 : 1) * (1 + 1e-6);

  expect(result.expanded).toBeLessThanOrEqual(maxExpansions);
  if (result.status === "limit") expect(result.expanded).toBe(maxExpansions);
  else expect(result.status).toBe(best ? "found" : "unreachable");
  if (result.status !== "found" && (!partial || goals.length === 0)) {
    expect([result.path, result.cost]).toEqual([[], Infinity]);
    return;
  }
  const end = result.path.at(-1);
  expect(result.path[0]).toEqual(start);
  const trueCost = seen.pathCost(result.path) + (turnCost ? turnCost * countTurns(result.path) : 0);
  if (turnCost && trueCost > 0) expect(result.cost / trueCost).toBeCloseTo(1, 12);
  else expect(result.cost).toBe(trueCost);
  expect(result.cost).toBeLessThanOrEqual(Math.min(forgiving(maxCost), Number.MAX_VALUE));
  if (result.status === "found") {
    expect(result.path.findIndex(arrives)).toBe(result.path.length - 1);
    expect(result.cost).toBeLessThanOrEqual(best.cost * allowance);
  } else if (result.status === "unreachable") {
    const nearest = reached.reduce((a, b) => (toGoal(b) < toGoal(a) ? b : a));
    expect(toGoal(end)).toBe(toGoal(nearest));
    expect(result.cost).toBeLessThanOrEqual(nearest.cost * allowance);
  }
}
