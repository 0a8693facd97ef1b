// Chooses and runs the searches behind `findPath`, `isReachable` and `movementRange`.
import type { PathResult } from "../common/path-result";
import type { Point } from "../common/shapes";
import { PAUSED, TRACE_LENGTH } from "./kernel";
import { overlay, undo } from "./overlay";
import { packedX, packedY } from "./points";
import { type Ground, type Method, Query } from "./query";
import { noPath, readPath } from "./read-path";
import { checkAlgorithm, type Route } from "./request";
import type { Terrain } from "./terrain";
import { PLAIN_GROUND, type World } from "./world";

/** More than any search can use, and still a small integer. */
const NO_BUDGET = 0x3fffffff;
/** A* gets a short try at a goal this near, since one jump may scan the whole width of the map. */
const NEAR_CELLS = 16;
const NEAR_BUDGET = 48;
/** About how many cells can be labelled in the time of one expansion. */
const EXPANSION_WORK = 32;

/** The goals that a search has to consider. The route's overlay must be in place. */
export function goalsWorthSeeking(terrain: Terrain, route: Route): number[] {
  if (route.partial || route.range >= 0) return route.goals;
  return route.goals.filter((goal) => canStandAt(terrain, route, goal));
}

/** Whether a search's slack let in a path that an exact one has to confirm or replace. */
export function isOverLimit(result: PathResult<Point>, route: Route): boolean {
  return result.path.length > 0 && result.cost > route.maxCost;
}

function canStandAt(terrain: Terrain, route: Route, goal: number): boolean {
  return goal === route.start || terrain.fits(packedX(goal), packedY(goal), route.unitSize);
}

function isNear(a: number, b: number): boolean {
  return Math.abs(packedX(a) - packedX(b)) <= NEAR_CELLS && Math.abs(packedY(a) - packedY(b)) <= NEAR_CELLS;
}

/** One call's attempts at a route. */
class Attempts {
  expanded = 0;
  jumped = false;
  readonly #world: World;
  readonly #ground: Ground;
  readonly #route: Route;
  /** Regions may only save time, so they are not asked where that could turn "limit" into "unreachable". */
  readonly #mayReach: boolean;
  readonly #nearest: [squared: number, count: number] | undefined;

  constructor(world: World, ground: Ground, route: Route) {
    this.#world = world;
    this.#ground = ground;
    this.#route = route;
    const regions = route.maxExpansions === Infinity ? world.regions : undefined;
    this.#mayReach = regions?.mayReach(world.kernel.open(), route) ?? true;
    if (!this.#mayReach && route.partial && route.goals.length === 1 && route.unitSize === 1) {
      this.#nearest = regions?.nearestTo(world.kernel.open(), route.start, route.goals[0]);
    }
  }

  solve(): PathResult<Point> {
    const route = this.#route;
    if (!this.#mayReach && !route.partial) return noPath("unreachable", 0);
    const terrain = this.#world.kernel.open();
    const flipped = overlay(terrain, route, route.start);
    try {
      const goals = goalsWorthSeeking(terrain, route);
      if (goals.length === 0) return noPath("unreachable", 0);
      const result = this.#quickest(terrain, goals);
      return isOverLimit(result, route) ? this.#run(goals, "exact") : result;
    } finally {
      if (flipped.length > 0) undo(this.#world.kernel.open(), flipped);
    }
  }

  #quickest(terrain: Terrain, goals: number[]): PathResult<Point> {
    const route = this.#route;
    if (route.algorithm !== "auto") return this.#run(goals, route.algorithm);
    const canJump = this.#ground.even > 0 && goals.length === 1 && route.unitSize === 1 && route.range < 0;
    if (canJump && this.#mayReach && route.maxExpansions === Infinity && canStandAt(terrain, route, goals[0])) {
      let result = isNear(route.start, goals[0]) ? this.#run(goals, "astar", NEAR_BUDGET) : undefined;
      if (result === undefined || result.status === "limit") result = this.#run(goals, "jps");
      if (result.status === "found" || !route.partial) return result;
    }
    return this.#run(goals, "astar");
  }

  #run(goals: number[], method: Method, limit = NO_BUDGET): PathResult<Point> {
    const { kernel } = this.#world;
    const terrain = kernel.open();
    const searcher = kernel.searcher();
    const query = new Query(terrain, this.#ground, this.#route, goals, method);
    if (this.#nearest) [query.leastDistance, query.cellsAtLeastDistance] = this.#nearest;
    const budget = Math.min(this.#route.maxExpansions - this.expanded, limit) | 0;
    searcher.begin(terrain, query);
    const outcome = method === "jps" ? searcher.jump(terrain, query, budget) : searcher.advance(terrain, query, budget);
    this.expanded += searcher.expanded;
    this.jumped ||= method === "jps";
    // The search may have grown the memory under the terrain's views.
    return readPath(searcher, kernel.open(), query, outcome, this.expanded);
  }
}

function solve(world: World, ground: Ground, route: Route): PathResult<Point> {
  const attempts = new Attempts(world, ground, route);
  const result = attempts.solve();
  if (result.status === "unreachable" && route.maxExpansions === Infinity) {
    // Jumps that found nothing have scanned much that they never expanded.
    const scanned = attempts.jumped && route.maxCost === Number.MAX_VALUE ? world.shape.cells >> 3 : 0;
    world.waste(result.expanded * EXPANSION_WORK + scanned);
  }
  return result;
}

export function findPath(world: World, route: Route): PathResult<Point> {
  const ground = world.ground(route.unitSize);
  checkAlgorithm(route, ground.even);
  return solve(world, ground, route);
}

export function isReachable(world: World, route: Route): boolean {
  const isPlain = route.unitSize === 1 && route.blocked.length === 0;
  if (isPlain && world.regions?.isExact) return world.regions.mayReach(world.kernel.open(), route);
  const { status, expanded, path } = solve(world, PLAIN_GROUND, route);
  if (isPlain) world.waste((expanded + path.length) * EXPANSION_WORK);
  return status === "found";
}

export function movementRange(world: World, route: Route): (Point & { cost: number })[] {
  const ground = world.ground(route.unitSize);
  const terrain = world.kernel.open();
  const searcher = world.kernel.searcher();
  const query = new Query(terrain, ground, route, [], "exact");
  const cells: (Point & { cost: number })[] = [];
  const flipped = overlay(terrain, route, route.start);
  try {
    searcher.begin(terrain, query);
    for (let outcome = PAUSED; outcome === PAUSED; ) {
      outcome = searcher.advance(terrain, query, TRACE_LENGTH);
      for (let i = 0; i < searcher.expanded; i++) {
        const cell = searcher.traced(i);
        cells.push({ x: terrain.xOf(cell), y: terrain.yOf(cell), cost: searcher.costOf(cell) });
      }
    }
    return cells;
  } finally {
    undo(world.kernel.open(), flipped);
  }
}
