import type { Point } from "gamestruct";
import { parseMap } from "../../../bench/support/movingai";
import { seededRandom } from "../../../bench/support/random";
import { longWalk, sampleCells } from "../long-walk";
import { COSTS, hills, makeTerrain, type Terrain, toGrid } from "../terrain";

/** A terrain, and a first walk to show on it. */
export interface Level {
  terrain: Terrain;
  start: Point;
  goal: Point;
}

export const LEVEL_NAMES = {
  restaurant: "Restaurant, 20 × 20",
  marsh: "Marsh, 128 × 128",
  caves: "Caves, 512 × 512",
  empty: "Empty room, 20 × 20",
};

export function makeLevel(name: keyof typeof LEVEL_NAMES): Level {
  const random = seededRandom(12);
  if (name === "restaurant") return room(80, random);
  if (name === "empty") return room(0, random);
  if (name === "marsh") {
    const [rock, water] = [hills(random, 7), hills(random, 12)];
    const ground = (x: number, y: number): number => (water(x, y) > 0.6 ? COSTS.mud : COSTS.floor);
    return withLongWalk(makeTerrain(128, 128, (x, y) => (rock(x, y) > 0.72 ? COSTS.wall : ground(x, y))));
  }
  const [coarse, fine] = [hills(random, 26), hills(random, 9)];
  const isRock = (x: number, y: number): boolean => 0.7 * coarse(x, y) + 0.3 * fine(x, y) > 0.53;
  return withLongWalk(makeTerrain(512, 512, (x, y) => (isRock(x, y) ? COSTS.wall : COSTS.floor)));
}

/** Reads a Moving AI .map file, and throws if it is not one. */
export function readLevel(text: string, fileName: string): Level {
  const { width, height, walls } = parseMap(text, fileName);
  const terrain = makeTerrain(width, height, (x, y) => (walls[y * width + x] ? COSTS.wall : COSTS.floor));
  return withLongWalk(terrain, fileName);
}

function room(tables: number, random: () => number): Level {
  const terrain = makeTerrain(20, 20, () => COSTS.floor);
  const [start, goal] = [
    { x: 2, y: 17 },
    { x: 17, y: 2 },
  ];
  const places = new Set<number>();
  while (places.size < tables) {
    places.add(Math.floor(random() * terrain.costs.length));
    for (const { x, y } of [start, goal]) places.delete(y * terrain.width + x);
  }
  for (const place of places) terrain.costs[place] = COSTS.wall;
  return { terrain, start, goal };
}

function withLongWalk(terrain: Terrain, name = "The map"): Level {
  const grid = toGrid(terrain);
  const ends = longWalk(grid, sampleCells(grid));
  if (!ends) throw new RangeError(`${name} has no open cell to stand on.`);
  return { terrain, ...ends };
}
