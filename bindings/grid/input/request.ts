// Checks the options of a call and fills in the defaults.
import {
  checkArrayLike,
  checkBoolean,
  checkChoice,
  checkFinite,
  checkLimit,
  checkObject,
  checkSize,
  checkWhole,
  rejectNumber,
  rejectType,
  show,
} from "../../common/checks";
import { readMaxCost, readMaxExpansions } from "../../paths/limits";
import type { Size } from "../map/points";
import { type CostTable, KINDS, type Unit } from "../map/unit";
import type { GoalOptions, LineOptions, PathOptions, UnitOptions } from "../options";
import { readCellsInside } from "./points";
import { isCost, rejectCost } from "./tiles";

export const MAX_SIDE = 65_535;
/** No two cells are this far apart. */
const WHOLE_MAP = 100_000;
const ALGORITHMS = ["auto", "astar", "jps"] as const;
const HEURISTICS = ["octile", "euclidean", "manhattan", "none"] as const;
const NOTHING: readonly number[] = [];

/** What counts as having arrived. */
export interface Destination {
  /** Packed points. */
  readonly goals: readonly number[];
  /** -1 if the unit's position must be a goal itself. */
  readonly range: number;
  readonly lineOfSight: boolean;
}

export interface Route extends Unit, Destination {
  readonly start: number;
  readonly algorithm: (typeof ALGORITHMS)[number];
  readonly heuristic: PathOptions["heuristic"];
  readonly weight: number;
  readonly maxExpansions: number;
  readonly maxCost: number;
  readonly partial: boolean;
  readonly straight: boolean;
  readonly turnCost: number;
  readonly approximate: boolean;
}

function readCostTable(table: NonNullable<UnitOptions["terrainCosts"]>): CostTable {
  // A Map has no keys of its own, so it would pass for an empty table.
  if (checkObject("terrainCosts", table) instanceof Map) rejectType("terrainCosts", table, "a plain object, not a Map");
  const entries: number[] = [];
  // Whole keys come first, and in rising order.
  for (const key of Object.keys(table)) {
    const kind = Number(key);
    if (!(Number.isInteger(kind) && kind >= 0 && kind < KINDS && String(kind) === key)) {
      throw new RangeError(`Expected each key of terrainCosts to be a kind from 0 to 255, but one is ${show(key)}.`);
    }
    const factor = table[kind];
    if (!isCost(factor)) rejectCost(`terrainCosts[${kind}]`, factor);
    if (factor !== 1) entries.push(kind, factor);
  }
  return entries;
}

export function readUnit(size: Size, options: UnitOptions): Unit {
  const { unitSize = 1, blocked, terrainCosts } = options;
  return {
    unitSize: checkWhole("unitSize", unitSize, 1, MAX_SIDE),
    costTable: terrainCosts === undefined ? NOTHING : readCostTable(terrainCosts),
    blocked: blocked === undefined ? NOTHING : readCellsInside(size, "blocked", blocked),
  };
}

export function readClearance({ clearance = 0 }: LineOptions): number {
  const isValid = typeof clearance === "number" && clearance >= 0 && clearance <= 0.5;
  return isValid ? clearance : rejectNumber("clearance", clearance, "a number from 0 to 0.5");
}

export function readGoalCosts(goalCosts: ArrayLike<number> | undefined, count: number): number[] {
  if (goalCosts === undefined) return new Array<number>(count).fill(0);
  if (checkArrayLike("goalCosts", goalCosts).length !== count) {
    throw new RangeError(
      `Expected goalCosts to have one cost for each of ${count} goals, but it has ${goalCosts.length}.`,
    );
  }
  // Adding 0 turns -0 into 0.
  return Array.from(goalCosts, (cost, index) => checkFinite(`goalCosts[${index}]`, cost) + 0);
}

export function readDestination(goals: readonly number[], { range, lineOfSight = false }: GoalOptions): Destination {
  if (checkBoolean("lineOfSight", lineOfSight) && range === undefined) {
    throw new TypeError("Expected a range to go with lineOfSight, but it is undefined.");
  }
  return { goals, range: range === undefined ? -1 : Math.min(checkLimit("range", range), WHOLE_MAP), lineOfSight };
}

export function readRoute(start: number, destination: Destination, unit: Unit, options: PathOptions): Route {
  const { algorithm, heuristic, heuristicWeight = 1, maxExpansions, maxCost, turnCost } = options;
  const { partial = false, straight = false, approximate = false } = options;
  const route: Route = {
    unitSize: unit.unitSize,
    costTable: unit.costTable,
    blocked: unit.blocked,
    start,
    goals: destination.goals,
    range: destination.range,
    lineOfSight: destination.lineOfSight,
    algorithm: algorithm === undefined ? "auto" : checkChoice("algorithm", algorithm, ALGORITHMS),
    heuristic: heuristic === undefined ? undefined : checkChoice("heuristic", heuristic, HEURISTICS),
    weight: checkSize("heuristicWeight", heuristicWeight),
    maxExpansions: readMaxExpansions(maxExpansions),
    maxCost: readMaxCost(maxCost),
    partial: checkBoolean("partial", partial),
    straight: checkBoolean("straight", straight),
    turnCost: turnCost === undefined ? 0 : checkSize("turnCost", turnCost),
    approximate: checkBoolean("approximate", approximate),
  };
  if (route.turnCost > 0 && straight) {
    throw new RangeError(`Expected no turnCost with straight, which takes many turns, but it is ${turnCost}.`);
  }
  return route;
}

function jumpObstacle(route: Route, isEven: boolean): string | undefined {
  if (route.goals.length !== 1) return `one goal, but there are ${route.goals.length}`;
  if (route.unitSize !== 1) return `unitSize 1, but it is ${route.unitSize}`;
  if (route.range >= 0) return `no range, but it is ${route.range}`;
  if (route.partial) return "no partial, but it is true";
  if (route.turnCost > 0) return `no turnCost, but it is ${route.turnCost}`;
  return isEven ? undefined : "even costs, but this grid's differ";
}

export function checkAlgorithm(route: Route, isEven: boolean): void {
  const obstacle = route.algorithm === "jps" && jumpObstacle(route, isEven);
  if (obstacle) throw new RangeError(`The algorithm "jps" needs ${obstacle}. Use "auto" or "astar".`);
}
