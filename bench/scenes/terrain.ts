// Maps whose cells differ in cost.
import { readFileSync } from "node:fs";
import { dataPath } from "../support/data";
import { parseMap } from "../support/movingai";
import { seededRandom } from "../support/random";
import { dijkstra } from "./dijkstra";
import { EIGHT_WAY, randomTrips } from "./grid-queries";
import { cellAt, type GridMap, isOpen, mapFrom, randomOpenCell, valueNoise } from "./maps";
import { gridNetwork, type PathQueries, type PathQuery, withLength } from "./path-oracle";

const REAL_TERRAIN = ["battleground", "icecrown", "swampofsorrows"];
/** Ground, trees, shallows and water. Any other tile is a wall. */
const TILE_COSTS: Record<string, number> = { ".": 1, T: 2, S: 3, W: 6 };
const ROAD_COUNT = 24;
const ROAD_COST = 0.5;

/** A Moving AI map, read with its terrain. */
export function readTerrain(file: string): GridMap {
  const text = readFileSync(file, "utf8");
  const { width, height } = parseMap(text, file);
  const tiles = [
    ...text
      .replace(/\s/g, "")
      .slice(-width * height)
      .toUpperCase(),
  ];
  return {
    width,
    height,
    walls: Uint8Array.from(tiles, (tile) => Number(!(tile in TILE_COSTS))),
    costs: Float32Array.from(tiles, (tile) => TILE_COSTS[tile] ?? 1),
  };
}

/** No walls, and whole costs from 1 to 9 in patches. */
export function hills(side: number): GridMap {
  const height = valueNoise(side, 16, seededRandom(17));
  const map = mapFrom(side, () => false);
  const costOf = (cell: number) => Math.floor(1 + 9 * height(cell % side, Math.floor(cell / side)));
  return { ...map, costs: Float32Array.from(map.walls.keys(), costOf) };
}

/** Straight roads, one cell wide, each between two random open cells. They pass under walls. */
export function withRoads(map: GridMap): GridMap {
  const random = seededRandom(18);
  const costs = map.costs?.slice() ?? new Float32Array(map.walls.length).fill(1);
  for (let road = 0; road < ROAD_COUNT; road++) {
    const [from, to] = [randomOpenCell(map, random), randomOpenCell(map, random)];
    const steps = Math.max(1, Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    for (let step = 0; step <= steps; step++) {
      const x = Math.round(from.x + ((to.x - from.x) * step) / steps);
      const y = Math.round(from.y + ((to.y - from.y) * step) / steps);
      if (isOpen(map, x, y)) costs[y * map.width + x] = ROAD_COST;
    }
  }
  return { ...map, costs };
}

/** By name: three real maps, the same with roads, and hills. Without the real data, hills with and without roads. */
export function terrainMaps(side = 512, usesRealData = true): Record<string, () => GridMap> {
  const maps: Record<string, () => GridMap> = {};
  for (const name of usesRealData ? REAL_TERRAIN : []) {
    const file = dataPath("terrain", `${name}.map`);
    if (!file) continue;
    maps[name] = () => readTerrain(file);
    maps[`${name} with roads`] = () => withRoads(readTerrain(file));
  }
  if (Object.keys(maps).length === 0) maps["hills with roads"] = () => withRoads(hills(side));
  return { ...maps, hills: () => hills(side) };
}

/**
 * Many solved trips, for judging how dear approximate paths are. Their distances are spread evenly on a logarithmic
 * scale, from 4 cells to the map's width, so that short ones count. One flood from each start solves all of its trips.
 */
export function tripsOfEveryLength(map: GridMap, startCount: number, goalsPerStart: number): PathQueries {
  const random = seededRandom(19);
  const network = gridNetwork(map, EIGHT_WAY);
  const queries = randomTrips(map, startCount).flatMap(({ start }) => {
    const costs = dijkstra(network, cellAt(map, start));
    const byGoal = new Map<number, PathQuery>();
    while (byGoal.size < goalsPerStart) {
      const distance = 4 * (map.width / 4) ** random();
      const angle = 2 * Math.PI * random();
      const goal = {
        x: Math.round(start.x + distance * Math.cos(angle)),
        y: Math.round(start.y + distance * Math.sin(angle)),
      };
      const length = isOpen(map, goal.x, goal.y) ? costs[cellAt(map, goal)] : Infinity;
      if (length < Infinity) byGoal.set(cellAt(map, goal), withLength({ start, goal }, length));
    }
    return [...byGoal.values()];
  });
  return { map, diagonals: EIGHT_WAY, queries };
}
