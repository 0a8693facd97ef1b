import type { Mode } from "../harness/types";
import { dataPath } from "../support/data";

/** How many items stand in for `count` in a mode. */
export function itemsFor(mode: Mode, count: number): number {
  return mode === "toy" ? count / 100 : count;
}

/** A file of real data, if there is any. A toy run uses none. */
export function realFile(mode: Mode, ...parts: string[]): string | undefined {
  return mode === "toy" ? undefined : dataPath(...parts);
}

/** Queries that are timed on each map. */
export const QUERIES_PER_MAP = { full: 20, quick: 4, toy: 4 };

/** Other queries that a grid has answered by then. */
export const EARLIER_TRIPS = { full: 100, quick: 20, toy: 2 };

export const MAP_SIDE = { full: 512, quick: 256, toy: 48 };
