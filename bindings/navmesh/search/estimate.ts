import { X, Y } from "../build/corners";
import type { Tile } from "../build/tile";
import { norm } from "../shapes/bounds";
import { EDGE, LEFT, RIGHT } from "./sight";

/**
 * The length of the shortest line from a root at x, y to the goal by way of an interval, with no regard to walls. The
 * interval's numbers start at `at`, and the goal is measured from the root.
 */
export function estimate(
  tile: Tile,
  intervals: Float64Array,
  at: number,
  x: number,
  y: number,
  goalX: number,
  goalY: number,
): number {
  // Seen from the root, the edge runs from p on the right to the left.
  const { points } = tile;
  const edge = intervals[at + EDGE] | 0;
  const next = tile.after(edge);
  const px = points[2 * edge] - x;
  const py = points[2 * edge + 1] - y;
  const dx = points[2 * next] - points[2 * edge];
  const dy = points[2 * next + 1] - points[2 * edge + 1];
  // A goal on the root's side of the edge is as far by way of it as its mirror image is.
  const mirror = Math.max(0, (2 * (dx * (goalY - py) - dy * (goalX - px))) / (dx * dx + dy * dy));
  goalX += mirror * dy;
  goalY -= mirror * dx;
  const isRight = intervals[at + RIGHT + X] * goalY < intervals[at + RIGHT + Y] * goalX;
  if (!isRight && intervals[at + LEFT + X] * goalY <= intervals[at + LEFT + Y] * goalX) return norm(goalX, goalY);
  const ray = at + (isRight ? RIGHT : LEFT);
  const toRay = intervals[ray + Y] * px - intervals[ray + X] * py;
  const share = toRay > 0 ? toRay / Math.max(intervals[ray + X] * dy - intervals[ray + Y] * dx, toRay) : 0;
  const endX = px + share * dx;
  const endY = py + share * dy;
  return norm(endX, endY) + norm(goalX - endX, goalY - endY);
}
