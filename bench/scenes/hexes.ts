// Trips on maps of hexagons whose odd rows are shifted right.
import type { Point } from "gamestruct";
import { seededRandom } from "../support/random";
import { cellAt, type GridMap, isOpen, mapFrom, pointAt, randomOpenCell, valueNoise } from "./maps";

export interface HexTrips {
  map: GridMap;
  trips: { start: Point; goal: Point; cost: number }[];
}

const costOf = (map: GridMap, cell: Point): number => map.costs?.[cellAt(map, cell)] ?? 1;

function openNeighbours(map: GridMap, { x, y }: Point): Point[] {
  const left = x - 1 + (y & 1);
  const around = [y - 1, y + 1].flatMap((row) => [left, left + 1].map((column) => ({ x: column, y: row })));
  return [{ x: x - 1, y }, { x: x + 1, y }, ...around].filter((cell) => isOpen(map, cell.x, cell.y));
}

/** Lakes, and ground whose cost follows from a second noise, or from chance alone. */
export function countryside(side: number, cost?: (height: number, chance: number) => number): GridMap {
  const random = seededRandom(31);
  const [depth, height] = [valueNoise(side, 9, random), valueNoise(side, 14, random)];
  const map = mapFrom(side, (x, y) => depth(x, y) > 0.72);
  if (!cost) return map;
  return {
    ...map,
    costs: Float32Array.from(map.walls, (_, at) => cost(height(at % side, Math.floor(at / side)), random())),
  };
}

/** Random trips that can be made, priced by Bellman and Ford's method. */
export function hexTrips(map: GridMap, count: number): HexTrips {
  const random = seededRandom(32);
  const ways = Array.from(map.walls, (_, at) => openNeighbours(map, pointAt(map, at)).map((cell) => cellAt(map, cell)));
  const trips: HexTrips["trips"] = [];
  while (trips.length < count) {
    const [start, goal] = [randomOpenCell(map, random), randomOpenCell(map, random)];
    const totals = new Float64Array(ways.length).fill(Infinity);
    const waiting = new Set([cellAt(map, start)]);
    totals[cellAt(map, start)] = 0;
    for (const cell of waiting) {
      waiting.delete(cell);
      for (const next of ways[cell]) {
        const total = totals[cell] + (map.costs?.[next] ?? 1);
        if (total >= totals[next]) continue;
        totals[next] = total;
        waiting.add(next);
      }
    }
    const cost = totals[cellAt(map, goal)];
    if (cost < Infinity) trips.push({ start, goal, cost });
  }
  return { map, trips };
}

/** Whether the path joins the trip's ends by steps, as cheaply as can be. */
export function isCheapest({ map, trips }: HexTrips, path: Point[], index: number): boolean {
  const { start, goal, cost } = trips[index];
  const isSame = (a: Point, b: Point): boolean => a.x === b.x && a.y === b.y;
  if (path.length === 0 || !isSame(path[0], start) || !isSame(path[path.length - 1], goal)) return false;
  const stepCost = (to: Point, at: number): number =>
    openNeighbours(map, path[at]).some((cell) => isSame(cell, to)) ? costOf(map, to) : Infinity;
  return path.slice(1).reduce((sum, to, at) => sum + stepCost(to, at), 0) <= cost * (1 + 1e-6);
}
