import type { Point } from "../../geometry/shapes";
import { distanceToEdge, norm } from "../shapes/bounds";

export function distanceBetween(a: Point, b: Point): number {
  return norm(b.x - a.x, b.y - a.y);
}

export function lengthOfPath(path: readonly Point[]): number {
  let length = 0;
  for (let i = 1; i < path.length; i++) length += distanceBetween(path[i - 1], path[i]);
  return length;
}

/** A copy with only the ends and the turns. A trip to where it starts is one point. */
export function turnsOf(path: readonly Point[], slack: number): Point[] {
  const turns = [{ x: path[0].x, y: path[0].y }];
  for (let i = 1; i < path.length; i++) {
    const { x, y } = path[i];
    const before = turns[turns.length - 1];
    const after = path[i + 1];
    const isSpare = after
      ? distanceToEdge(x, y, before.x, before.y, after.x, after.y) <= slack
      : x === before.x && y === before.y;
    if (!isSpare) turns.push({ x, y });
  }
  return turns;
}

/** As much of the path as is within `length` of its start. */
export function cutShort(path: readonly Point[], length: number): Point[] {
  const kept = [path[0]];
  for (let i = 1, left = length; i < path.length && left > 0; i++) {
    const [a, b] = [path[i - 1], path[i]];
    const share = left / distanceBetween(a, b);
    kept.push(share >= 1 ? b : { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) });
    left -= distanceBetween(a, b);
  }
  return kept;
}
