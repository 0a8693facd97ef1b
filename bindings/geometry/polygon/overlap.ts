// Overlap and distance for polygons: where the origin lies against the difference of two shapes.

import { lengthOf } from "../distance";
import { offer } from "../ray";
import { DIRECTION_LENGTH, DIRECTION_X, DIRECTION_Y, type Separation, type Solid, VERTEX_SIZE } from "../solid";
import { SURE_MARGIN } from "../tolerances";
import { type Difference, differenceOf, EDGE_SIZE, normalXOf, normalYOf, OUTSIDE } from "./difference";

const APART = 0;
const UNSURE = 1;
const CROSSED = 2;

/** The lines of its edges alone cannot tell, for a difference of no thickness, whether the origin is past its ends. */
function boundsHoldOrigin({ minX, minY, maxX, maxY }: Solid, x: number, y: number, obstacle: Solid): boolean {
  return x + minX < obstacle.maxX && obstacle.minX < x + maxX && y + minY < obstacle.maxY && obstacle.minY < y + maxY;
}

/**
 * The separating axis test, on the edges of `a` with `b` moved by dx, dy. It is far quicker than the difference, and
 * settles all but near misses: APART if an edge has all of `b` beyond `clearance`, and CROSSED if every edge has a
 * vertex of `b` behind it by more than `margin`.
 */
function testEdges(a: number[], b: number[], dx: number, dy: number, clearance: number, margin: number): number {
  let verdict = CROSSED;
  for (let edge = 0; edge < a.length; edge += VERTEX_SIZE) {
    const directionX = a[edge + DIRECTION_X];
    const directionY = a[edge + DIRECTION_Y];
    const line = directionY * (a[edge] - dx) - directionX * (a[edge + 1] - dy);
    const behind = line - margin * a[edge + DIRECTION_LENGTH];
    let least = Infinity;
    for (let at = 0; at < b.length && least >= behind; at += VERTEX_SIZE) {
      least = Math.min(least, directionY * b[at] - directionX * b[at + 1]);
    }
    if (least < behind) continue;
    if (least > line + clearance * a[edge + DIRECTION_LENGTH]) return APART;
    verdict = UNSURE;
  }
  return verdict;
}

export function overlaps(mover: Solid, x: number, y: number, obstacle: Solid, strict: boolean): boolean {
  const reach = mover.radius + obstacle.radius;
  if (mover.hull && obstacle.hull && reach >= 0) {
    const a = mover.hull.vertices;
    const b = obstacle.hull.vertices;
    const scale = Math.abs(b[0]) + Math.abs(b[1]) + mover.hull.outline.reach + obstacle.hull.outline.reach;
    const margin = SURE_MARGIN * (scale + Math.abs(x) + Math.abs(y) + Math.abs(a[0]) + Math.abs(a[1]));
    const first = testEdges(a, b, -x, -y, reach + margin, margin);
    const second = first === APART ? APART : testEdges(b, a, x, y, reach + margin, margin);
    if (second === APART) return false;
    if (first === CROSSED && second === CROSSED) return true;
  }
  return overlapsExactly(mover, x, y, obstacle, strict);
}

function overlapsExactly(mover: Solid, x: number, y: number, obstacle: Solid, strict: boolean): boolean {
  const difference = differenceOf(mover, x, y, obstacle);
  const { edges, end, radius } = difference;
  let outside = -Infinity;
  for (let at = 0; at < end; at += EDGE_SIZE) outside = Math.max(outside, edges[at + OUTSIDE]);
  if (outside > radius) return false;
  if (outside < 0 && boundsHoldOrigin(mover, x, y, obstacle)) return true;
  const { distance } = fromOutside(difference, 0, 0);
  return strict ? distance < 0 : distance <= 0;
}

export function separation(mover: Solid, x: number, y: number, obstacle: Solid, dx: number, dy: number): Separation {
  const difference = differenceOf(mover, x, y, obstacle);
  const { edges, end, radius } = difference;
  const nearest = { distance: Infinity, normalX: 0, normalY: 0 };
  if (!boundsHoldOrigin(mover, x, y, obstacle)) return fromOutside(difference, dx, dy);
  for (let at = 0; at < end; at += EDGE_SIZE) {
    if (edges[at + OUTSIDE] >= 0) return fromOutside(difference, dx, dy);
    offer(nearest, -edges[at + OUTSIDE], normalXOf(edges, at), normalYOf(edges, at), dx, dy);
  }
  nearest.distance = -nearest.distance - radius;
  return nearest;
}

/** For an origin that is on or outside the core: the nearest of the edges' nearest points. */
function fromOutside({ edges, end, radius }: Difference, dx: number, dy: number): Separation {
  const nearest = { distance: Infinity, normalX: 0, normalY: 0 };
  for (let at = 0; at < end; at += EDGE_SIZE) {
    const next = at + EDGE_SIZE;
    const isBefore = edges[at] * edges[at + DIRECTION_X] + edges[at + 1] * edges[at + DIRECTION_Y] > 0;
    const isAfter = edges[next] * edges[at + DIRECTION_X] + edges[next + 1] * edges[at + DIRECTION_Y] < 0;
    if (isBefore || isAfter) {
      const vertex = isBefore ? at : next;
      const distance = lengthOf(edges[vertex], edges[vertex + 1]);
      offer(nearest, distance, -edges[vertex] / distance, -edges[vertex + 1] / distance, dx, dy);
    } else {
      const side = edges[at + OUTSIDE] < 0 ? -1 : 1;
      offer(nearest, side * edges[at + OUTSIDE], side * normalXOf(edges, at), side * normalYOf(edges, at), dx, dy);
    }
  }
  nearest.distance -= radius;
  return nearest;
}
