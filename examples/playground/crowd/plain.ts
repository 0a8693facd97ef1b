import type { Point } from "gamestruct";
import { seededRandom } from "../../../bench/support/random";
import type { Size } from "../size";
import { COSTS, cellsAround, hills, makeTerrain, type Terrain } from "../terrain";

export interface Plain {
  terrain: Terrain;
  /** A cell. */
  goal: Point;
}

/** Clear round the goal and along the edges. */
export function rockyPlain({ width, height }: Size): Plain {
  const goal = { x: width >> 1, y: height >> 1 };
  const rock = hills(seededRandom(5), 5.5);
  const isClear = (x: number, y: number): boolean =>
    Math.hypot(x - goal.x, y - goal.y) < 12 || Math.min(x, y, width - 1 - x, height - 1 - y) < 2;
  const costAt = (x: number, y: number): number => (isClear(x, y) || rock(x, y) < 0.7 ? COSTS.floor : COSTS.wall);
  return { terrain: makeTerrain(width, height, costAt), goal };
}

/** The same picture at another size. A cell takes the dearest of those that it covers, so that no wall is breached. */
export function stretched(old: Plain, { width, height }: Size): Plain {
  const [scaleX, scaleY] = [old.terrain.width / width, old.terrain.height / height];
  const oldCost = (x: number, y: number): number => old.terrain.costs[y * old.terrain.width + x];
  const terrain = makeTerrain(width, height, (x, y) => {
    const columns = covered(x, old.terrain.width, width);
    return Math.max(...covered(y, old.terrain.height, height).flatMap((row) => columns.map((at) => oldCost(at, row))));
  });
  const goal = { x: Math.floor((old.goal.x + 0.5) / scaleX), y: Math.floor((old.goal.y + 0.5) / scaleY) };
  // The goal keeps its neighbours, or a wall beside it could bury it or be opened by it.
  for (const near of cellsAround(old.terrain, [old.goal], 1)) {
    const [x, y] = [goal.x + near.x - old.goal.x, goal.y + near.y - old.goal.y];
    if (x >= 0 && y >= 0 && x < width && y < height) terrain.costs[y * width + x] = oldCost(near.x, near.y);
  }
  return { terrain, goal };
}

/** Which cells of a row `oldLength` long lie under this cell of one `length` long. */
function covered(cell: number, oldLength: number, length: number): number[] {
  const first = Math.floor((cell * oldLength) / length);
  return Array.from({ length: Math.ceil(((cell + 1) * oldLength) / length) - first }, (_, i) => first + i);
}
