import { type Backend, Grid, type Point } from "gamestruct";
import { seededRandom } from "../../../bench/support/random";
import { hills } from "../terrain";

export const LAND = { width: 320, height: 200 };
export const [GRASS, FOREST, WATER, MOUNTAIN, ROAD, BRIDGE] = [0, 1, 2, 3, 4, 5];
const NEVER = Number.POSITIVE_INFINITY;

/** What each kind of ground costs each kind of unit. Ground that is left out costs 1. */
export const TERRAIN_COSTS = {
  infantry: { [FOREST]: 1.5, [WATER]: NEVER, [MOUNTAIN]: 4, [ROAD]: 0.75, [BRIDGE]: 0.75 },
  cavalry: { [FOREST]: 5, [WATER]: NEVER, [MOUNTAIN]: NEVER, [ROAD]: 0.375, [BRIDGE]: 0.375 },
  boats: { [GRASS]: NEVER, [FOREST]: NEVER, [MOUNTAIN]: NEVER, [ROAD]: NEVER },
} satisfies Record<string, Record<number, number>>;
export type Kind = keyof typeof TERRAIN_COSTS;

const SURVEYORS_COSTS = { [FOREST]: 2, [WATER]: 6, [MOUNTAIN]: 12, [ROAD]: 0.5, [BRIDGE]: 0.5 };

/** Each is joined to the next by a road, and the last to the first. */
export const TOWNS: Point[] = [
  { x: 10, y: 42 },
  { x: 118, y: 18 },
  { x: 196, y: 52 },
  { x: 292, y: 24 },
  { x: 296, y: 176 },
  { x: 204, y: 150 },
  { x: 128, y: 182 },
  { x: 22, y: 170 },
  { x: 84, y: 60 },
];

function riverAt(x: number): number {
  return 104 + 24 * Math.sin(x / 31) + 8 * Math.sin(x / 11);
}

export const HARBOURS: Point[] = [6, 80, 160, 240, 313].map((x) => ({ x, y: Math.round(riverAt(x)) }));

export function makeLand(backend: Backend): Grid {
  const random = seededRandom(7);
  const [coarse, fine, trees] = [hills(random, 34), hills(random, 8), hills(random, 17)];

  function groundAt(x: number, y: number): number {
    const fromRiver = Math.abs(y - riverAt(x));
    const height = Math.min(0.78 * coarse(x, y) + 0.22 * fine(x, y), 0.14 + fromRiver / 36);
    if (height < 0.27) return WATER;
    if (height > 0.69) return MOUNTAIN;
    return 0.75 * trees(x, y) + 0.25 * fine(y, x) > 0.55 ? FOREST : GRASS;
  }

  const grid = new Grid(LAND.width, LAND.height, { backend });
  for (let y = 0; y < LAND.height; y++) for (let x = 0; x < LAND.width; x++) grid.setTerrain(x, y, groundAt(x, y));
  TOWNS.forEach((town, i) => {
    pave(grid, grid.findPath(town, TOWNS[(i + 1) % TOWNS.length], { terrainCosts: SURVEYORS_COSTS }).path);
  });
  return grid;
}

/** Lays a road two cells wide, so that it can be followed diagonally. Over water it is a bridge, which boats pass. */
export function pave(grid: Grid, cells: Point[]): void {
  for (const cell of cells) {
    for (let y = Math.max(cell.y - 1, 0); y <= cell.y; y++) {
      for (let x = Math.max(cell.x - 1, 0); x <= cell.x; x++) {
        grid.setTerrain(x, y, [WATER, BRIDGE].includes(grid.getTerrain(x, y)) ? BRIDGE : ROAD);
      }
    }
  }
}
