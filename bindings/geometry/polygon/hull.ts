// Makes outlines, and puts them in the world.

import { lengthOf, magnitudeOf } from "../distance";
import type { Point } from "../shapes";
import { setTurn } from "../sine";
import { COS, DIRECTION_LENGTH, DIRECTION_X, DIRECTION_Y, type Outline, SIN, type Solid, VERTEX_SIZE } from "../solid";

export const MAX_POINTS = 64;

const turn = { cos: NaN, sin: NaN };

/** The `vertices` of an outline, for points that are in its order. */
export function verticesOf(points: readonly Point[]): number[] {
  // The NaN makes it an array of plain doubles. One from `flatMap` would hold a box for each number.
  const vertices = [NaN];
  vertices.pop();
  for (const [i, { x, y }] of points.entries()) {
    const next = points[(i + 1) % points.length];
    const edgeX = next.x - x;
    const edgeY = next.y - y;
    const unit = edgeX === 0 || edgeY === 0 ? Math.abs(edgeX + edgeY) : magnitudeOf(edgeX, edgeY);
    vertices.push(x, y, edgeX / unit, edgeY / unit, lengthOf(edgeX / unit, edgeY / unit));
  }
  return vertices.slice();
}

/** Whether a direction's angle is half a turn or more. */
function isPastHalfway(x: number, y: number): boolean {
  return y < 0 || (y === 0 && x < 0);
}

export function place(solid: Solid, outline: Outline, x: number, y: number, rotation: number): Solid {
  const local = outline.vertices;
  const { length } = local;
  if (solid.hull?.vertices.length !== length)
    solid.hull = { outline, pose: [NaN, NaN, NaN, NaN, NaN], vertices: local.slice(), halfway: 0 };
  const { hull } = solid;
  const { vertices } = hull;
  setTurn(turn, rotation);
  const { cos, sin } = turn;

  // The edge with the least angle is the first one short of halfway that follows one past it.
  let from = 0;
  for (let at = length - VERTEX_SIZE, nextIsPast = true; at >= -VERTEX_SIZE; at -= VERTEX_SIZE) {
    const edge = at < 0 ? length - VERTEX_SIZE : at;
    const directionX = local[edge + DIRECTION_X];
    const directionY = local[edge + DIRECTION_Y];
    const isPast = isPastHalfway(cos * directionX - sin * directionY, sin * directionX + cos * directionY);
    if (isPast && !nextIsPast) {
      from = at + VERTEX_SIZE;
      break;
    }
    nextIsPast = isPast;
  }

  let halfway = 0;
  for (let at = 0; at < length; at += VERTEX_SIZE) {
    const directionX = cos * local[from + DIRECTION_X] - sin * local[from + DIRECTION_Y];
    const directionY = sin * local[from + DIRECTION_X] + cos * local[from + DIRECTION_Y];
    vertices[at] = x + (cos * local[from] - sin * local[from + 1]);
    vertices[at + 1] = y + (sin * local[from] + cos * local[from + 1]);
    vertices[at + DIRECTION_X] = directionX;
    vertices[at + DIRECTION_Y] = directionY;
    vertices[at + DIRECTION_LENGTH] = local[from + DIRECTION_LENGTH];
    if (!isPastHalfway(directionX, directionY)) halfway += VERTEX_SIZE;
    from = from + VERTEX_SIZE < length ? from + VERTEX_SIZE : 0;
  }
  const { pose } = hull;
  pose[0] = x;
  pose[1] = y;
  pose[COS] = cos;
  pose[SIN] = sin;
  hull.outline = outline;
  hull.halfway = halfway;
  solid.radius = outline.radius;
  return fitBounds(solid, vertices);
}

function fitBounds(solid: Solid, vertices: number[]): Solid {
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let at = 0; at < vertices.length; at += VERTEX_SIZE) {
    minX = Math.min(minX, vertices[at]);
    minY = Math.min(minY, vertices[at + 1]);
    maxX = Math.max(maxX, vertices[at]);
    maxY = Math.max(maxY, vertices[at + 1]);
  }
  return solid.setCore(minX, minY, maxX, maxY, solid.radius);
}
