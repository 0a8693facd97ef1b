// The things that a game adds to a plain query, one at a time, on the same map and trips.
import { seededRandom } from "../support/random";
import { isAnEnd, solved, withBlocked } from "./grid-queries";
import { cellAt, type GridMap, isOpen, pointAt, randomOpenCell, valueNoise } from "./maps";
import type { PathQueries, Trip, TripOptions } from "./path-oracle";

export type Variation = (map: GridMap, trips: Trip[]) => { map?: GridMap; trips?: Trip[] };

const WATER = 1;
const MUD_COST = 3;

const allWith = (trips: Trip[], options: TripOptions) => trips.map((trip) => ({ ...trip, options }));

function fitsLargeUnit(map: GridMap, { start, goal }: Trip): boolean {
  return [start, goal].every(({ x, y }) => [0, 1, 2, 3].every((at) => isOpen(map, x + (at & 1), y + (at >> 1))));
}

/** Each trip's own goal, and those of the three after it. */
const fourGoals: Variation = (_, trips) => ({
  trips: trips.map((trip, index) => ({
    ...trip,
    otherGoals: [1, 2, 3].map((ahead) => trips[(index + ahead) % trips.length].goal),
  })),
});

const mud: Variation = (map) => {
  const random = seededRandom(61);
  const costs = new Float32Array(map.walls.length).fill(1);
  for (let placed = 0; placed < 10; placed++) costs[cellAt(map, randomOpenCell(map, random))] = MUD_COST;
  return { map: { ...map, costs } };
};

const closedSteps: Variation = (map) => {
  const random = seededRandom(62);
  const steps: NonNullable<GridMap["closedSteps"]> = [];
  while (steps.length < 20) {
    const from = randomOpenCell(map, random);
    const sign = random() < 0.5 ? -1 : 1;
    const to = random() < 0.5 ? { x: from.x + sign, y: from.y } : { x: from.x, y: from.y + sign };
    if (isOpen(map, to.x, to.y)) steps.push({ from, to });
  }
  return { map: { ...map, closedSteps: steps } };
};

/** Ponds over a few percent of the map, but under no trip's ends. */
function withPonds(map: GridMap, trips: Trip[]): GridMap {
  const depth = valueNoise(Math.max(map.width, map.height), 12, seededRandom(63));
  const kinds = map.walls.map((_, cell) => {
    const point = pointAt(map, cell);
    return depth(point.x, point.y) > 0.85 && !trips.some((trip) => isAnEnd(trip, point)) ? WATER : 0;
  });
  return { ...map, kinds };
}

/** By the name that the report gives each. */
export const VARIATIONS = {
  "unitSize: 2": (_, trips) => ({ trips: allWith(trips, { unitSize: 2 }) }),
  "range: 5": (_, trips) => ({ trips: allWith(trips, { range: 5 }) }),
  "four goals": fourGoals,
  partial: (_, trips) => ({ trips: allWith(trips, { partial: true }) }),
  "40 blocked": (map, trips) => ({ trips: withBlocked(map, trips, 40) }),
  "ten mud cells": mud,
  "20 closed steps": closedSteps,
  "a cost table that only bars": (map, trips) => ({
    map: withPonds(map, trips),
    trips: allWith(trips, { terrainCosts: { [WATER]: Infinity } }),
  }),
} satisfies Record<string, Variation>;

/** Every variation gets the same trips: the first `count` that have room for a large unit at both ends. */
export function varied(plain: PathQueries, variation: Variation, count: number): PathQueries {
  const queries = plain.queries.filter((query) => fitsLargeUnit(plain.map, query)).slice(0, count);
  const { map = plain.map, trips = queries } = variation(plain.map, queries);
  return solved(map, plain.diagonals, trips);
}

/** A teleporter from the map's first open cell to its last: far from most trips, and yet a short cut for a few. */
export const farOffLink: Variation = (map) => {
  const [from, to] = [map.walls.indexOf(0), map.walls.lastIndexOf(0)].map((cell) => pointAt(map, cell));
  return { map: { ...map, links: [{ from, to, cost: 1 }] } };
};

/**
 * So many cost tables in turn. They differ only for a kind of terrain that lies in one cell, so the searches are alike,
 * and what is measured is the change of table.
 */
export function tablesInTurn(plain: PathQueries, tableCount: number): PathQueries {
  const rareKind = WATER + 1;
  const map = withPonds(plain.map, plain.queries);
  map.kinds?.fill(rareKind, map.walls.indexOf(0), map.walls.indexOf(0) + 1);
  const trips = plain.queries.map((trip, index) => ({
    ...trip,
    options: { terrainCosts: { [WATER]: MUD_COST, [rareKind]: 2 + (index % tableCount) } },
  }));
  return solved(map, plain.diagonals, trips);
}
