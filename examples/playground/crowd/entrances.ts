import type { Point } from "gamestruct";
import { allCells } from "../terrain";
import type { Guide } from "./guide";

/** Units that set out nearer the goal than this would do little but arrive. */
const SHORTEST_TRIP = 8;

/** Where units come onto the map: the first open cells met on the way in from each edge. */
export function entrances(guide: Guide): Point[] {
  const { width, height } = guide.grid;
  const cells: Point[] = [];
  const comeIn = (x: number, y: number, dx: number, dy: number): void => {
    for (; x >= 0 && y >= 0 && x < width && y < height; x += dx, y += dy) {
      if (guide.grid.isWall(x, y)) continue;
      cells.push({ x, y });
      return;
    }
  };
  for (let x = 0; x < width; x++) {
    comeIn(x, 0, 0, 1);
    comeIn(x, height - 1, 0, -1);
  }
  for (let y = 0; y < height; y++) {
    comeIn(0, y, 1, 0);
    comeIn(width - 1, y, -1, 0);
  }
  return fitToStartFrom(guide, cells);
}

export function startingCells(guide: Guide): Point[] {
  const open = allCells(guide.grid).filter(({ x, y }) => !guide.grid.isWall(x, y));
  return fitToStartFrom(guide, open);
}

/** Those far enough from the goal, and of these the ones that lead to it, if any do. */
function fitToStartFrom(guide: Guide, cells: Point[]): Point[] {
  const far = cells.filter(({ x, y }) => guide.costToGoal(x, y) >= SHORTEST_TRIP);
  const joined = far.filter(({ x, y }) => Number.isFinite(guide.costToGoal(x, y)));
  return joined.length > 0 ? joined : far;
}
