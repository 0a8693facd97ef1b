// Checks the arguments of a call and fills in the defaults.
import {
  checkBoolean,
  checkChoice,
  checkCount,
  checkLimit,
  checkObject,
  checkSize,
  checkWhole,
} from "../common/checks";
import type { Point } from "../common/shapes";
import type { PathOptions, UnitOptions } from "./options";
import { readCell, readCellsInside, readGoals, type Size } from "./points";

export const MAX_SIDE = 65_535;
/** No two cells are this far apart. */
const WHOLE_MAP = 100_000;
const ALGORITHMS = ["auto", "astar", "jps"] as const;
const HEURISTICS = ["octile", "euclidean", "manhattan", "none"] as const;
const NO_CELLS: readonly number[] = [];

export interface Unit {
  unitSize: number;
  blocked: readonly number[];
}

export interface Route extends Unit {
  start: number;
  goals: number[];
  algorithm: (typeof ALGORITHMS)[number];
  heuristic: PathOptions["heuristic"];
  weight: number;
  maxExpansions: number;
  maxCost: number;
  partial: boolean;
  /** -1 if the unit's position must be the goal itself. */
  range: number;
}

export function readUnit(size: Size, options: UnitOptions): Unit {
  const { unitSize = 1, blocked } = checkObject("options", options);
  return {
    unitSize: checkWhole("unitSize", unitSize, 1, MAX_SIDE),
    blocked: blocked === undefined ? NO_CELLS : readCellsInside(size, "blocked", blocked),
  };
}

/** A sum that overflows is past every limit. */
export function readMaxCost(maxCost: number): number {
  return Math.min(checkLimit("maxCost", maxCost), Number.MAX_VALUE);
}

export function readRoute(size: Size, start: Point, goal: Point | readonly Point[], options: PathOptions): Route {
  return routeOf(readCell(size, "start", start), readGoals(size, goal), readUnit(size, options), options);
}

export function routeOf(start: number, goals: number[], unit: Unit, options: PathOptions): Route {
  const { algorithm, heuristic, heuristicWeight = 1, maxExpansions, maxCost, partial = false, range } = options;
  return {
    unitSize: unit.unitSize,
    blocked: unit.blocked,
    start,
    goals,
    algorithm: algorithm === undefined ? "auto" : checkChoice("algorithm", algorithm, ALGORITHMS),
    heuristic: heuristic === undefined ? undefined : checkChoice("heuristic", heuristic, HEURISTICS),
    weight: checkSize("heuristicWeight", heuristicWeight),
    maxExpansions: maxExpansions === undefined ? Infinity : checkCount("maxExpansions", maxExpansions),
    maxCost: maxCost === undefined ? Number.MAX_VALUE : readMaxCost(maxCost),
    partial: checkBoolean("partial", partial),
    range: range === undefined ? -1 : Math.min(checkLimit("range", range), WHOLE_MAP),
  };
}

function jumpObstacle(route: Route, evenCost: number): string | undefined {
  if (route.goals.length !== 1) return `one goal, but there are ${route.goals.length}`;
  if (route.unitSize !== 1) return `unitSize 1, but it is ${route.unitSize}`;
  if (route.range >= 0) return `no range, but it is ${route.range}`;
  if (route.partial) return "no partial, but it is true";
  return evenCost > 0 ? undefined : "even costs, but this grid's differ";
}

export function checkAlgorithm(route: Route, evenCost: number): void {
  const obstacle = route.algorithm === "jps" && jumpObstacle(route, evenCost);
  if (obstacle) throw new RangeError(`The algorithm "jps" needs ${obstacle}. Use "auto" or "astar".`);
}
