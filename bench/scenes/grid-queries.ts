import { readFileSync } from "node:fs";
import type { Point } from "gamestruct";
import { type MovingAiQuery, parseMap, parseScenario } from "../support/movingai";
import { seededRandom } from "../support/random";
import { dijkstra, evenShares, type Network, spreadTrips, walkCost } from "./dijkstra";
import { type GridMap, MAP_KINDS, mapFrom } from "./maps";

export type Diagonals = "never" | "noCornerCutting";

export interface PathQueries {
  map: GridMap;
  diagonals: Diagonals;
  /** A query's `edit` is made just before it, and stays. */
  queries: (MovingAiQuery & { edit?: Point & { wall: boolean } })[];
}

export interface FlowQueries {
  map: GridMap;
  units: Point[];
  goals: { goal: Point; costsToGoal: Float64Array }[];
}

export const cellAt = (map: GridMap, { x, y }: Point): number => y * map.width + x;
export const pointAt = (map: GridMap, cell: number): Point => ({
  x: cell % map.width,
  y: Math.floor(cell / map.width),
});

/** The legal steps of a map. `backward` gives each the cost of the step the other way. */
export function gridNetwork(map: GridMap, diagonals: Diagonals, backward = false): Network {
  const { width, height, walls, costs } = map;
  const isOpen = (x: number, y: number) => x >= 0 && y >= 0 && x < width && y < height && !walls[y * width + x];
  return {
    nodeCount: width * height,
    forEachArc(from, visit) {
      const x = from % width;
      const y = (from - x) / width;
      if (walls[from]) return;
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          const to = from + dy * width + dx;
          const isDiagonal = dx !== 0 && dy !== 0;
          if (to === from || !isOpen(x + dx, y + dy)) continue;
          if (isDiagonal && (diagonals === "never" || !isOpen(x + dx, y) || !isOpen(x, y + dy))) continue;
          visit(to, (isDiagonal ? Math.SQRT2 : 1) * (costs ? costs[backward ? from : to] : 1));
        }
      }
    },
  };
}

export function isShortest(cost: number, { length, tolerance }: Pick<MovingAiQuery, "length" | "tolerance">): boolean {
  return cost === length || Math.abs(cost - length) <= tolerance;
}

/** Whether `path` goes from start to goal by legal steps at the least cost, or is empty when there is no way. */
export function isRightPath({ map, diagonals, queries }: PathQueries, index: number, path: readonly Point[]): boolean {
  const { start, goal, length, edit } = queries[index];
  if (path.length === 0) return length === Infinity;
  const cells = path.map((point) => cellAt(map, point));
  if (cells[0] !== cellAt(map, start) || cells.at(-1) !== cellAt(map, goal)) return false;
  return isShortest(walkCost(gridNetwork(edit ? edited(map, edit) : map, diagonals), cells), queries[index]);
}

function edited(map: GridMap, edit: Point & { wall: boolean }): GridMap {
  const walls = map.walls.slice();
  walls[cellAt(map, edit)] = Number(edit.wall);
  return { ...map, walls };
}

function query(start: Point, goal: Point, length: number): MovingAiQuery {
  return { start, goal, length, tolerance: length === Infinity ? 0 : length * 1e-6 };
}

function solved(map: GridMap, diagonals: Diagonals, { start, goal }: { start: Point; goal: Point }): MovingAiQuery {
  const costs = dijkstra(gridNetwork(map, diagonals), cellAt(map, start), cellAt(map, goal));
  return query(start, goal, costs[cellAt(map, goal)]);
}

export function generatedQueries(map: GridMap, diagonals: Diagonals, count: number): PathQueries {
  const trips = spreadTrips(gridNetwork(map, diagonals), count, seededRandom(21));
  const queries = trips.map(({ start, goal, length }) => query(pointAt(map, start), pointAt(map, goal), length));
  return { map, diagonals, queries };
}

/** An even sample of a map's published queries. Their lengths are for 8-way, so 4-way ones are worked out. */
export function publishedQueries(file: string, diagonals: Diagonals, count: number): PathQueries {
  const map = parseMap(readFileSync(file, "utf8"), file);
  const all = parseScenario(readFileSync(`${file}.scen`, "utf8"), `${file}.scen`, map);
  all.sort((a, b) => a.length - b.length);
  const sample = evenShares(count).map((share) => all[Math.floor(share * all.length)]);
  return { map, diagonals, queries: diagonals === "never" ? sample.map((row) => solved(map, diagonals, row)) : sample };
}

/** Every query is for one open cell in a ring of walls. */
export function sealedGoalQueries(side: number, count: number): PathQueries {
  const map = MAP_KINDS.city(side);
  const goal = { x: side / 2, y: side / 2 };
  for (const dy of [-1, 0, 1]) {
    for (const dx of [-1, 0, 1]) map.walls[cellAt(map, goal) + dy * side + dx] = Number(dx !== 0 || dy !== 0);
  }
  const { diagonals, queries } = generatedQueries(map, "noCornerCutting", count);
  return { map, diagonals, queries: queries.map(({ start }) => solved(map, diagonals, { start, goal })) };
}

/** The same queries, with a wall built before each even one and taken down before the next. */
export function withToggledWalls({ map, diagonals, queries }: PathQueries): PathQueries {
  const spots = randomOpenCells(map, queries.length);
  const toggled = queries.map((row, index) => {
    const edit = { ...spots[index >> 1], wall: index % 2 === 0 };
    return { ...solved(edited(map, edit), diagonals, row), edit };
  });
  return { map, diagonals, queries: toggled };
}

/** The same trips of ten steps whatever the side: the map repeats one tile, and each trip is in another copy of it. */
export function shortQueries(side: number, wallShare: number): PathQueries {
  const random = seededRandom(22);
  const below = (limit: number) => Math.floor(random() * limit);
  const tileSide = 64;
  const tile = mapFrom(tileSide, () => random() < wallShare);
  const diagonals = "noCornerCutting";
  const trips: MovingAiQuery[] = [];
  while (trips.length < 64) {
    const start = { x: 20 + below(24), y: 20 + below(24) };
    const [far, near] = [random() < 0.5 ? -10 : 10, below(21) - 10];
    const [dx, dy] = random() < 0.5 ? [far, near] : [near, far];
    const trip = solved(tile, diagonals, { start, goal: { x: start.x + dx, y: start.y + dy } });
    // A way that left the tile would be longer than this.
    if (trip.length < 16) trips.push(trip);
  }
  const queries = trips.map(({ start, goal, length }) => {
    const [left, top] = [below(side / tileSide) * tileSide, below(side / tileSide) * tileSide];
    return query({ x: left + start.x, y: top + start.y }, { x: left + goal.x, y: top + goal.y }, length);
  });
  const map = mapFrom(side, (x, y) => tile.walls[(y % tileSide) * tileSide + (x % tileSide)] === 1);
  return { map, diagonals, queries };
}

/** A wall hides the goal, open only at the far end, so that A* floods most of the map. */
export function floodQuery(side: number): PathQueries {
  const last = side - 1;
  const map = mapFrom(side, (x, y) => x === last - 2 && y < last);
  const octile = (long: number, short: number) => long + (Math.SQRT2 - 1) * short;
  const length = octile(last, last - 3) + 2 + octile(last, 1);
  return { map, diagonals: "noCornerCutting", queries: [query({ x: 0, y: 0 }, { x: last, y: 0 }, length)] };
}

export function flowQueries(map: GridMap, unitCount: number): FlowQueries {
  const towardGoal = gridNetwork(map, "noCornerCutting", true);
  const goals = spreadTrips(towardGoal, 4, seededRandom(23)).map(({ start }) => ({
    goal: pointAt(map, start),
    costsToGoal: dijkstra(towardGoal, start),
  }));
  return { map, units: randomOpenCells(map, unitCount), goals };
}

/** The share of units whose step begins a cheapest way to the goal, or who rightly have none. */
export function shareOfRightSteps({ map, units, goals }: FlowQueries, index: number, steps: (Point | undefined)[]) {
  const network = gridNetwork(map, "noCornerCutting");
  const { costsToGoal } = goals[index];
  const right = units.filter((unit, at) => {
    const [from, step] = [cellAt(map, unit), steps[at]];
    const length = costsToGoal[from];
    if (!step) return length === 0 || length === Infinity;
    const cost = walkCost(network, [from, cellAt(map, step)]) + costsToGoal[cellAt(map, step)];
    return Math.abs(cost - length) <= length * 1e-6;
  });
  return right.length / units.length;
}

function randomOpenCells(map: GridMap, count: number): Point[] {
  const random = seededRandom(24);
  const points: Point[] = [];
  while (points.length < count) {
    const cell = Math.floor(random() * map.walls.length);
    if (!map.walls[cell]) points.push(pointAt(map, cell));
  }
  return points;
}
