// Seeded path queries. No list holds a trip twice, so a grid that is asked each once learns nothing from the last.
import { readFileSync } from "node:fs";
import type { Point } from "gamestruct";
import { parseMap, parseScenario } from "../support/movingai";
import { seededRandom } from "../support/random";
import { evenShares } from "./dijkstra";
import { cellAt, type GridMap, MAP_KINDS, mapFrom, randomOpenCell } from "./maps";
import {
  type Diagonals,
  mainland,
  type PathQueries,
  type PathQuery,
  solver,
  type Trip,
  withLength,
} from "./path-oracle";

export const EIGHT_WAY = "noCornerCutting";

export function solved(map: GridMap, diagonals: Diagonals, trips: Trip[]): PathQueries {
  return { map, diagonals, queries: trips.map(solver(map, diagonals)) };
}

/** Trips between random cells that are joined. */
export function randomTrips(map: GridMap, count: number, seed = 21): Trip[] {
  const random = seededRandom(seed);
  const cells = mainland(map);
  const anyCell = () => cells[Math.floor(random() * cells.length)];
  const trips = new Map<string, Trip>();
  while (trips.size < count) {
    const [start, goal] = [anyCell(), anyCell()];
    if (start !== goal) trips.set(JSON.stringify([start, goal]), { start, goal });
  }
  return [...trips.values()];
}

/** Adds earlier trips, with the options of the queries, and other ends than any of them. */
export function afterOtherTrips(input: PathQueries, count: number): PathQueries {
  const { map, queries } = input;
  const earlierTrips = randomTrips(map, count, 26)
    .filter(({ start, goal }) => !queries.some((query) => isAnEnd(query, start) || isAnEnd(query, goal)))
    .map((trip, index) => ({ ...trip, options: queries[index % queries.length].options }));
  return { ...input, earlierTrips };
}

/** Makes the first half of the queries earlier trips. */
export function halfAsHistory(input: PathQueries): PathQueries {
  const half = input.queries.length >> 1;
  return { ...input, earlierTrips: input.queries.slice(0, half), queries: input.queries.slice(half) };
}

export function generatedQueries(map: GridMap, diagonals: Diagonals, count: number): PathQueries {
  return solved(map, diagonals, randomTrips(map, count));
}

/** An even sample of a map's published queries. Their lengths are for 8-way, so 4-way ones are worked out. */
export function publishedQueries(file: string, diagonals: Diagonals, count: number): PathQueries {
  const map = parseMap(readFileSync(file, "utf8"), file);
  const all = parseScenario(readFileSync(`${file}.scen`, "utf8"), `${file}.scen`, map);
  all.sort((a, b) => a.length - b.length);
  const queries = evenShares(count).map((share) => all[Math.floor(share * all.length)]);
  return diagonals === "never" ? solved(map, diagonals, queries) : { map, diagonals, queries };
}

export function isAnEnd({ start, goal }: Trip, { x, y }: Point): boolean {
  return (x === start.x && y === start.y) || (x === goal.x && y === goal.y);
}

function openCellBetweenEnds(map: GridMap, trip: Trip, random: () => number, near?: Point): Point {
  for (;;) {
    const point = randomOpenCell(map, random, near);
    if (!isAnEnd(trip, point)) return point;
  }
}

/** The same trips, with a wall built before each even one and taken down before the next. */
export function withToggledWalls(map: GridMap, trips: Trip[]): Trip[] {
  const random = seededRandom(24);
  const spots = trips.map((trip) => openCellBetweenEnds(map, trip, random));
  return trips.map((trip, index) => ({ ...trip, edit: { ...spots[index - (index % 2)], wall: index % 2 === 0 } }));
}

/** The same trips, each with other units in the way: a quarter near its start, a quarter near its goal, half anywhere. */
export function withBlocked(map: GridMap, trips: Trip[], count: number): Trip[] {
  const random = seededRandom(25);
  return trips.map((trip) => {
    const centres = [trip.start, trip.goal, undefined, undefined];
    const blocked = Array.from({ length: count }, (_, at) => openCellBetweenEnds(map, trip, random, centres[at % 4]));
    return { ...trip, options: { ...trip.options, blocked } };
  });
}

/** From all over the map to one open cell in a ring of walls. */
export function sealedGoalQueries(side: number, count: number): PathQueries {
  const map = MAP_KINDS.city(side);
  const goal = { x: side / 2, y: side / 2 };
  for (const dy of [-1, 0, 1]) {
    for (const dx of [-1, 0, 1]) map.walls[cellAt(map, goal) + dy * side + dx] = Number(dx !== 0 || dy !== 0);
  }
  const starts = new Set(randomTrips(map, count).map(({ start }) => start));
  return { map, diagonals: EIGHT_WAY, queries: [...starts].map((start) => withLength({ start, goal }, Infinity)) };
}

/** The same trips of ten steps whatever the side: the map repeats one tile, and each trip is in another copy of it. */
export function shortQueries(side: number, wallShare: number, count = 64): PathQueries {
  const random = seededRandom(22);
  const below = (limit: number) => Math.floor(random() * limit);
  const tileSide = 64;
  const tile = mapFrom(tileSide, () => random() < wallShare);
  const solve = solver(tile, EIGHT_WAY);
  const trips = new Map<string, PathQuery>();
  while (trips.size < count) {
    const start = { x: 20 + below(24), y: 20 + below(24) };
    const [far, near] = [random() < 0.5 ? -10 : 10, below(21) - 10];
    const [dx, dy] = random() < 0.5 ? [far, near] : [near, far];
    const trip = solve({ start, goal: { x: start.x + dx, y: start.y + dy } });
    // A way that left the tile would be longer than this.
    if (trip.length < 16) trips.set(JSON.stringify(trip), trip);
  }
  const queries = [...trips.values()].map((trip) => {
    const [left, top] = [below(side / tileSide) * tileSide, below(side / tileSide) * tileSide];
    const [start, goal] = [trip.start, trip.goal].map(({ x, y }) => ({ x: left + x, y: top + y }));
    return { ...trip, start, goal };
  });
  const map = mapFrom(side, (x, y) => tile.walls[(y % tileSide) * tileSide + (x % tileSide)] === 1);
  return { map, diagonals: EIGHT_WAY, queries };
}

/** A wall hides the goal, open only at the far end, so that A* floods most of the map. */
export function floodQuery(side: number): PathQueries {
  const last = side - 1;
  const map = mapFrom(side, (x, y) => x === last - 2 && y < last);
  const octile = (long: number, short: number) => long + (Math.SQRT2 - 1) * short;
  const length = octile(last, last - 3) + 2 + octile(last, 1);
  const trip = { start: { x: 0, y: 0 }, goal: { x: last, y: 0 } };
  return { map, diagonals: EIGHT_WAY, queries: [withLength(trip, length)] };
}
