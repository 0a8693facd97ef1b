import { checkObject } from "../common/checks";
import { penetratesAt, separationAt } from "../geometry/overlap";
import type { Shape } from "../geometry/shapes";
import { moverOf, obstacleOf, shapeRow } from "./input/shape-encoding";

/**
 * The shortest move that parts two shapes: `a` goes `depth` along the normal, which points out of `b`. After it they
 * overlap by a rounding error at most. Undefined if they only touch, or are apart.
 *
 * @example
 * const push = penetration(ball, wall);
 * if (push) {
 *   ball.x += push.normalX * push.depth;
 *   ball.y += push.normalY * push.depth;
 * }
 */
export function penetration(a: Shape, b: Shape): { depth: number; normalX: number; normalY: number } | undefined {
  const mover = moverOf(shapeRow(checkObject("a", a)));
  const obstacle = obstacleOf(shapeRow(checkObject("b", b)));
  if (!penetratesAt(mover, mover.x, mover.y, obstacle)) return undefined;
  const { distance, normalX, normalY } = separationAt(mover, mover.x, mover.y, obstacle);
  // The square root may round the last bit of an overlap away.
  return { depth: Math.max(-distance, Number.MIN_VALUE), normalX, normalY };
}
