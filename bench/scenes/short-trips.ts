// Trips of ten cells on maps that may be very large, each for a unit of its own.
import type { Point } from "gamestruct";
import { seededRandom } from "../support/random";
import { dijkstra } from "./dijkstra";
import { EIGHT_WAY } from "./grid-queries";
import { cellAt, type GridMap, mapFrom, valueNoise } from "./maps";
import { gridNetwork, type TripOptions } from "./path-oracle";
import { hills } from "./terrain";

export interface ShortTrips {
  map: GridMap;
  trips: { start: Point; goal: Point; unit: TripOptions; cost: number }[];
}

export const WATER = 1;
const WALL_SHARE = 0.03;

/** Scattered walls, on even ground or on hills. */
export function countryside(side: number, hasCosts: boolean): GridMap {
  const random = seededRandom(91);
  return { ...mapFrom(side, () => random() < WALL_SHARE), costs: hasCosts ? hills(side).costs : undefined };
}

export function withLakes(map: GridMap): GridMap {
  const depth = valueNoise(map.width, 12, seededRandom(92));
  const kindOf = (cell: number) => (depth(cell % map.width, Math.floor(cell / map.width)) > 0.65 ? WATER : 0);
  return { ...map, kinds: map.walls.map((_, cell) => kindOf(cell)) };
}

export function shortTrips(map: GridMap, units: TripOptions[]): ShortTrips {
  const random = seededRandom(93);
  const inside = (side: number) => 10 + Math.floor(random() * (side - 22));
  const trips = units.map((unit) => {
    const network = gridNetwork(map, EIGHT_WAY, unit);
    for (;;) {
      const start = { x: inside(map.width), y: inside(map.height) };
      const goal = { x: start.x + 10, y: start.y + Math.floor(random() * 21) - 10 };
      const cost = dijkstra(network, cellAt(map, start), cellAt(map, goal))[cellAt(map, goal)];
      if (cost < Infinity) return { start, goal, unit, cost };
    }
  });
  return { map, trips };
}
