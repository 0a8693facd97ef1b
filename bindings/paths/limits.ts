// The limits that every kind of search takes, read in one way.

import { checkCount, checkLimit } from "../common/checks";
import { LIMIT_SLACK } from "./tolerances";

/** The `maxCost` of a search that has none. It is finite, so that a wall and a sum that overflows are both past it. */
export const NO_LIMIT = Number.MAX_VALUE;

/** The most that a path may cost. */
export function readMaxCost(maxCost: number | undefined): number {
  return maxCost === undefined ? NO_LIMIT : Math.min(checkLimit("maxCost", maxCost) + maxCost * LIMIT_SLACK, NO_LIMIT);
}

export function readMaxExpansions(maxExpansions: number | undefined): number {
  return maxExpansions === undefined ? Infinity : checkCount("maxExpansions", maxExpansions);
}
