// Whether two shapes overlap, and how deeply. assembly/quadtree/overlap.ts has the SIMD twins for boxes and circles.
import { isWithin, lengthOf } from "./distance";
import { offer } from "./ray";
import type { Point } from "./shapes";
import { polygonGeometry, type Separation, type Solid, VERTEX_SIZE } from "./solid";

/** 1 or 0, found without branching. A box is given as a column and the place of its first number there. */
export function boxesOverlap(one: Float64Array, a: number, two: Float64Array, b: number, strict: boolean): number {
  if (strict) {
    return +(one[a] < two[b + 2]) & +(one[a + 1] < two[b + 3]) & +(two[b] < one[a + 2]) & +(two[b + 1] < one[a + 3]);
  }
  return +(one[a] <= two[b + 2]) & +(one[a + 1] <= two[b + 3]) & +(two[b] <= one[a + 2]) & +(two[b + 1] <= one[a + 3]);
}

/** The move of least length that lies within a range. */
function shortest(from: number, to: number): number {
  return from > 0 ? from : Math.min(to, 0);
}

/** With the mover put at x, y. It agrees to the bit with a query under `touching: false`. */
export function penetratesAt(mover: Solid, x: number, y: number, obstacle: Solid): boolean {
  const geometry = polygonGeometry(mover, obstacle);
  if (geometry) return geometry.overlaps(mover, x, y, obstacle, true);
  const fromX = obstacle.minX - (x + mover.maxX);
  const fromY = obstacle.minY - (y + mover.maxY);
  const toX = obstacle.maxX - x;
  const toY = obstacle.maxY - y;
  const reach = mover.radius + obstacle.radius;
  // Between two circles there is no choice of moves, and so no branch to mispredict.
  if (reach > 0 && fromX === toX && fromY === toY) return isWithin(fromX, fromY, reach, true);
  if (reach > 0) return isWithin(shortest(fromX, toX), shortest(fromY, toY), reach, true);
  return fromX < reach && toX > -reach && fromY < reach && toY > -reach;
}

/** With the mover put at x, y. Of equally short ways out, it takes the one that dx, dy follows best. */
export function separationAt(mover: Solid, x: number, y: number, obstacle: Solid, dx = 0, dy = 0): Separation {
  const geometry = polygonGeometry(mover, obstacle);
  if (geometry) return geometry.separation(mover, x, y, obstacle, dx, dy);
  const fromX = obstacle.minX - (x + mover.maxX);
  const fromY = obstacle.minY - (y + mover.maxY);
  const toX = obstacle.maxX - x;
  const toY = obstacle.maxY - y;
  const reach = mover.radius + obstacle.radius;
  const gapX = shortest(fromX, toX);
  const gapY = shortest(fromY, toY);
  if (gapX !== 0 || gapY !== 0) {
    const gap = lengthOf(gapX, gapY);
    return { distance: gap - reach, normalX: 0 - gapX / gap, normalY: 0 - gapY / gap };
  }
  const nearest = { distance: Infinity, normalX: 0, normalY: 0 };
  offer(nearest, -fromY, 0, -1, dx, dy);
  offer(nearest, toY, 0, 1, dx, dy);
  offer(nearest, -fromX, -1, 0, dx, dy);
  offer(nearest, toX, 1, 0, dx, dy);
  nearest.distance = -nearest.distance - reach;
  return nearest;
}

/** The corner of an obstacle's core that lies farthest in a direction. */
export function farthestCorner({ minX, minY, maxX, maxY, hull }: Solid, alongX: number, alongY: number): Point {
  if (!hull) return { x: alongX < 0 ? minX : maxX, y: alongY < 0 ? minY : maxY };
  const { vertices } = hull;
  let best = 0;
  for (let at = VERTEX_SIZE; at < vertices.length; at += VERTEX_SIZE) {
    if ((vertices[at] - vertices[best]) * alongX + (vertices[at + 1] - vertices[best + 1]) * alongY > 0) best = at;
  }
  return { x: vertices[best], y: vertices[best + 1] };
}

/** The mover's x when it rests against the obstacle's left or right side, as the normal says. */
export function flushX(mover: Solid, obstacle: Solid, normalX: number): number {
  const reach = mover.radius + obstacle.radius;
  return normalX < 0 ? obstacle.minX - mover.maxX - reach : obstacle.maxX - mover.minX + reach;
}

export function flushY(mover: Solid, obstacle: Solid, normalY: number): number {
  const reach = mover.radius + obstacle.radius;
  return normalY < 0 ? obstacle.minY - mover.maxY - reach : obstacle.maxY - mover.minY + reach;
}
