// Overlap and distance for polygons: where the origin lies against the difference of two shapes.

import { lengthOf } from "../distance";
import { offer } from "../ray";
import { DIRECTION_X, DIRECTION_Y, OVERLAPPING, POSE_SIZE, type Separation, type Solid, UNSURE } from "../solid";
import { type Difference, differenceOf, EDGE_SIZE, normalXOf, normalYOf, OUTSIDE } from "./difference";
import { compareEdges } from "./posed";

const poses = /* @__PURE__ */ new Float64Array(2 * POSE_SIZE);

/** The lines of its edges alone cannot tell, for a difference of no thickness, whether the origin is past its ends. */
function boundsHoldOrigin({ minX, minY, maxX, maxY }: Solid, x: number, y: number, obstacle: Solid): boolean {
  return x + minX < obstacle.maxX && obstacle.minX < x + maxX && y + minY < obstacle.maxY && obstacle.minY < y + maxY;
}

export function overlaps(mover: Solid, x: number, y: number, obstacle: Solid, strict: boolean): boolean {
  // The quick test goes by the outlines' own radii. `move` may have drawn a mover's edges in, or padded a thin one.
  if (mover.hull && obstacle.hull && mover.radius + obstacle.radius >= 0 && mover.radius <= mover.hull.outline.radius) {
    for (let i = 0; i < mover.hull.pose.length; i++) {
      poses[i] = mover.hull.pose[i];
      poses[POSE_SIZE + i] = obstacle.hull.pose[i];
    }
    poses[0] += x;
    poses[1] += y;
    const verdict = compareEdges(mover.hull.outline, 0, obstacle.hull.outline, POSE_SIZE, poses);
    if (verdict !== UNSURE) return verdict === OVERLAPPING;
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
