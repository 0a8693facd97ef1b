// What a path query is, and its right answer by the manual's rules. It shares no code with the library.
import type { Point } from "gamestruct";
import { aStar, type Network, walkCost } from "./dijkstra";
import { cellAt, type GridMap, pointAt } from "./maps";

export type Diagonals = "never" | "noCornerCutting";

/** The options of `findPath` that change the right answer. */
export interface TripOptions {
  unitSize?: number;
  blocked?: Point[];
  terrainCosts?: Record<number, number>;
  range?: number;
  partial?: boolean;
}

export interface Trip {
  start: Point;
  goal: Point;
  otherGoals?: Point[];
  options?: TripOptions;
  /** Made just before the search. A wall that one trip builds, the next takes down. */
  edit?: Point & { wall: boolean };
}

export interface PathQuery extends Trip {
  /** Of the cheapest path: Infinity when there is none. */
  length: number;
  tolerance: number;
  /** For a partial path: how far from the nearest goal it ends. */
  shortfall?: number;
}

export interface PathQueries {
  map: GridMap;
  diagonals: Diagonals;
  queries: PathQuery[];
  /** Other trips, which a grid answers before it is timed, as one in a running game has. */
  earlierTrips?: Trip[];
}

/** What a unit pays to enter each position, row after row: Infinity where it does not fit. */
function entryCosts(map: GridMap, { unitSize = 1, terrainCosts = {} }: TripOptions): Float32Array {
  const { width, height, walls, costs, kinds } = map;
  const entry = costs?.slice() ?? new Float32Array(walls.length).fill(1);
  for (let cell = 0; cell < entry.length; cell++) {
    if (walls[cell]) entry[cell] = Infinity;
    else if (kinds) entry[cell] *= terrainCosts[kinds[cell]] ?? 1;
  }
  // Each pass widens the unit by one cell, to the right and down.
  for (let size = 1; size < unitSize; size++) {
    for (let cell = 0; cell < entry.length; cell++) {
      const fits = (cell % width) + 1 < width && cell < width * (height - 1);
      entry[cell] = fits
        ? Math.max(entry[cell], entry[cell + 1], entry[cell + width], entry[cell + width + 1])
        : Infinity;
    }
  }
  return entry;
}

/** Most trips are for the same map and unit as the one before. */
let latest: { map: GridMap; unit: string; entry: Float32Array } | undefined;

function entryCostsAround(map: GridMap, options: TripOptions): Float32Array {
  const { unitSize, terrainCosts, blocked = [] } = options;
  const unit = JSON.stringify([unitSize, terrainCosts]);
  if (latest?.map !== map || latest.unit !== unit) latest = { map, unit, entry: entryCosts(map, options) };
  const entry = blocked.length > 0 ? latest.entry.slice() : latest.entry;
  for (const point of blocked) entry[cellAt(map, point)] = Infinity;
  return entry;
}

/** The legal moves on a map, which must not change afterwards. Closed steps and `blocked` hold for small units only. */
export function gridNetwork(map: GridMap, diagonals: Diagonals, unit: TripOptions = {}): Network {
  const { width, height, closedSteps = [], links = [] } = map;
  const nodeCount = width * height;
  const entry = entryCostsAround(map, unit);
  const closed = new Set(closedSteps.map(({ from, to }) => cellAt(map, from) * nodeCount + cellAt(map, to)));
  const rowsWithClosed = new Set(closedSteps.flatMap(({ from: { y } }) => [y - 1, y, y + 1]));
  const canStep = (from: number, to: number) => from === to || !closed.has(from * nodeCount + to);
  const canTurn = (from: number, via: number, to: number) => canStep(from, via) && canStep(via, to);
  return {
    nodeCount,
    forEachArc(from, visit) {
      if (entry[from] === Infinity) return;
      const x = from % width;
      const y = (from - x) / width;
      const mayBeClosed = closed.size > 0 && rowsWithClosed.has(y);
      for (let dy = y > 0 ? -1 : 0; dy <= 1 && y + dy < height; dy++) {
        for (let dx = x > 0 ? -1 : 0; dx <= 1 && x + dx < width; dx++) {
          const to = from + dy * width + dx;
          const isDiagonal = dx !== 0 && dy !== 0;
          if (to === from || (isDiagonal && diagonals === "never")) continue;
          // The two ways round a diagonal step turn at these cells. For a straight step they are its own ends.
          const across = from + dx;
          const down = to - dx;
          if (entry[across] + entry[down] + entry[to] === Infinity) continue;
          if (mayBeClosed && !(canTurn(from, across, to) && canTurn(from, down, to))) continue;
          visit(to, isDiagonal ? Math.SQRT2 * entry[to] : entry[to]);
        }
      }
      for (const link of links) if (cellAt(map, link.from) === from) visit(cellAt(map, link.to), link.cost);
    },
  };
}

function tripNetwork(map: GridMap, diagonals: Diagonals, { options = {}, edit }: Trip): Network {
  return gridNetwork(
    map,
    diagonals,
    edit?.wall ? { ...options, blocked: [...(options.blocked ?? []), edit] } : options,
  );
}

type Metric = (across: number, down: number) => number;

const straightLine: Metric = (across, down) => Math.sqrt(across * across + down * down);
const OPEN_GROUND: Record<Diagonals, Metric> = {
  never: (across, down) => across + down,
  noCornerCutting: (across, down) => Math.max(across, down) + (Math.SQRT2 - 1) * Math.min(across, down),
};

/** The distance from a cell to the trip's nearest goal. */
function distanceToGoals(
  { width }: GridMap,
  { goal, otherGoals = [] }: Trip,
  metric: Metric,
): (cell: number) => number {
  const goals = [goal, ...otherGoals];
  return (cell) => {
    const x = cell % width;
    const y = (cell - x) / width;
    let least = Infinity;
    for (let at = 0; at < goals.length; at++) {
      least = Math.min(least, metric(Math.abs(goals[at].x - x), Math.abs(goals[at].y - y)));
    }
    return least;
  };
}

export function withLength(trip: Trip, length: number): PathQuery {
  return { ...trip, length, tolerance: Number.isFinite(length) ? length * 1e-6 : 0 };
}

/** Makes the function that gives a trip its right answer. */
export function solver(map: GridMap, diagonals: Diagonals): (trip: Trip) => PathQuery {
  const cheapestCell = map.costs?.reduce((least, cost) => Math.min(least, cost)) ?? 1;
  return (trip) => {
    const { range = 0, partial, terrainCosts = {} } = trip.options ?? {};
    // A link can beat any estimate.
    const leastRate = map.links ? 0 : cheapestCell * Math.min(1, ...Object.values(terrainCosts));
    const distance = distanceToGoals(map, trip, straightLine);
    const walk = distanceToGoals(map, trip, OPEN_GROUND[diagonals]);
    const { costs, goalCost } = aStar(
      tripNetwork(map, diagonals, trip),
      cellAt(map, trip.start),
      (cell) => distance(cell) <= range,
      (cell) => leastRate * Math.max(0, walk(cell) - Math.SQRT2 * range),
    );
    if (goalCost < Infinity || !partial) return withLength(trip, goalCost);

    const reached = [...costs.keys()].filter((cell) => costs[cell] < Infinity);
    const end = reached.reduce((best, cell) =>
      (distance(cell) - distance(best) || costs[cell] - costs[best]) < 0 ? cell : best,
    );
    return { ...withLength(trip, costs[end]), shortfall: distance(end) };
  };
}

/** What `path` costs: Infinity if it is empty, and NaN unless it goes by legal moves from the start to a right end. */
export function pathCost({ map, diagonals, queries }: PathQueries, index: number, path: readonly Point[]): number {
  if (path.length === 0) return Infinity;
  const query = queries[index];
  const cells = path.map((point) => cellAt(map, point));
  const reach = query.shortfall ?? query.options?.range ?? 0;
  const hasRightEnds =
    cells[0] === cellAt(map, query.start) &&
    distanceToGoals(map, query, straightLine)(cells[cells.length - 1]) <= reach;
  return hasRightEnds ? walkCost(tripNetwork(map, diagonals, query), cells) : Number.NaN;
}

export function isShortest(cost: number, { length, tolerance }: Pick<PathQuery, "length" | "tolerance">): boolean {
  return cost === length || Math.abs(cost - length) <= tolerance;
}

/** Whether `path` goes from start to goal by legal moves at the least cost, or is empty when there is no way. */
export function isRightPath(input: PathQueries, index: number, path: readonly Point[]): boolean {
  return isShortest(pathCost(input, index, path), input.queries[index]);
}

/** The cells of the map's largest joined area. */
export function mainland(map: GridMap): Point[] {
  const network = gridNetwork(map, "never");
  const isSeen = map.walls.slice();
  let largest: number[] = [];
  for (let first = isSeen.indexOf(0); first >= 0; first = isSeen.indexOf(0, first)) {
    const area = [first];
    isSeen[first] = 1;
    for (const cell of area) {
      network.forEachArc(cell, (to) => {
        if (!isSeen[to]) area.push(to);
        isSeen[to] = 1;
      });
    }
    if (area.length > largest.length) largest = area;
  }
  return largest.map((cell) => pointAt(map, cell));
}
