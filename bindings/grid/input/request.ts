// Checks the options of a call and fills in the defaults.

import { readCostTable } from "../../cells/costs";
import { MAX_SIDE, readCellsInside, readRange } from "../../cells/input";
import {
  checkArrayLike,
  checkBoolean,
  checkChoice,
  checkFinite,
  checkSize,
  checkWhole,
  rejectNumber,
} from "../../common/checks";
import { readMaxCost, readMaxExpansions } from "../../paths/limits";
import type { Size } from "../map/points";
import type { Unit } from "../map/unit";
import type { LineOptions, PathOptions, UnitOptions } from "../options";

const ALGORITHMS = ["auto", "astar", "jps"] as const;
const HEURISTICS = ["octile", "euclidean", "manhattan", "none"] as const;
const NOTHING: readonly number[] = [];

/** What a caller asks of a search: its arguments, checked, and with their defaults. Points are packed. */
export interface Request extends Unit {
  readonly start: number;
  readonly goals: readonly number[];
  /** -1 if the unit's position must be a goal itself. */
  readonly range: number;
  readonly lineOfSight: boolean;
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

/** The part of a request that says where the unit has arrived. */
export type GoalRequest = Pick<Request, "goals" | "range" | "lineOfSight">;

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

export function readRequest(start: number, goals: readonly number[], unit: Unit, options: PathOptions): Request {
  const { algorithm, heuristic, heuristicWeight = 1, maxExpansions, maxCost, turnCost } = options;
  const { partial = false, straight = false, approximate = false } = options;
  const request: Request = {
    unitSize: unit.unitSize,
    costTable: unit.costTable,
    blocked: unit.blocked,
    start,
    goals,
    range: readRange(options),
    lineOfSight: options.lineOfSight === true,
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
  if (request.turnCost > 0 && straight) {
    throw new RangeError(`Expected no turnCost with straight, which takes many turns, but it is ${turnCost}.`);
  }
  return request;
}
