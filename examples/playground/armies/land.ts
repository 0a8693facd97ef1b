import { type Backend, Grid, type Point } from "gamestruct";
import { seededRandom } from "../../../bench/support/random";
import { allCells, cellsAround, hills } from "../terrain";

export const LAND = { width: 80, height: 50 };
export const [GRASS, FOREST, WATER, MOUNTAIN, ROAD, BRIDGE] = [0, 1, 2, 3, 4, 5];

const SURVEYORS_COSTS = { [FOREST]: 2, [WATER]: 6, [MOUNTAIN]: 12 };
/** Each is joined to the next by a road, and the last to the first. */
const TOWNS: Point[] = [
  { x: 8, y: 12 },
  { x: 30, y: 6 },
  { x: 49, y: 13 },
  { x: 72, y: 8 },
  { x: 70, y: 43 },
  { x: 51, y: 38 },
  { x: 32, y: 45 },
  { x: 10, y: 42 },
];

/** The middle of the river. */
export function riverAt(x: number): Point {
  return { x, y: 26 + 4 * Math.sin(x / 8) + Math.sin(x / 3) };
}

export function makeLand(backend: Backend): Grid {
  const random = seededRandom(7);
  const [coarse, fine, trees] = [hills(random, 8.5), hills(random, 3), hills(random, 5)];

  function groundAt(x: number, y: number): number {
    const fromRiver = Math.abs(y + 0.5 - riverAt(x).y);
    if (fromRiver < 2.6) return WATER;
    if (fromRiver > 5 && 0.8 * coarse(x, y) + 0.2 * fine(x, y) > 0.69) return MOUNTAIN;
    return 0.75 * trees(x, y) + 0.25 * fine(y, x) > 0.58 ? FOREST : GRASS;
  }

  const grid = new Grid(LAND.width, LAND.height, { backend });
  for (const { x, y } of allCells(LAND)) grid.setTerrain(x, y, groundAt(x, y));
  const roads = TOWNS.flatMap(
    (town, i) => grid.findPath(town, TOWNS[(i + 1) % TOWNS.length], { terrainCosts: SURVEYORS_COSTS }).path,
  );
  pave(grid, roads);
  return grid;
}

/** Lays a road three cells wide. Over water it is a bridge, which boats pass. */
export function pave(grid: Grid, cells: Point[]): void {
  for (const { x, y } of cellsAround(grid, cells, 1)) {
    grid.setTerrain(x, y, [WATER, BRIDGE].includes(grid.getTerrain(x, y)) ? BRIDGE : ROAD);
  }
}
