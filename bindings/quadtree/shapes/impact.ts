// The exact sweep of one shape against another.
//
// Every shape is a box with a radius: a circle's box is a point, and a rectangle's radius is 0. The moves that make
// two shapes overlap then form a box with round corners, so one ray from the origin against that box serves all
// pairings (Ericson, Real-Time Collision Detection, 5.5.7).
import { isWithin, lengthOf } from "./distance";

export interface Mover {
  x: number;
  y: number;
  width: number;
  height: number;
  radius: number;
}

export interface Obstacle {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
  radius: number;
}

export interface Impact {
  t: number;
  normalX: number;
  normalY: number;
  /** Two boxes meet corner to corner, so either face's normal is true. */
  isCorner: boolean;
}

/** A slide along a curve comes out of the user's arithmetic this far from the tangent, and is still a slide. */
const GRAZE = 4e-15;

function impact(t: number, normalX: number, normalY: number, isCorner = false): Impact {
  // Adding 0 turns -0 into 0.
  return { t: Math.max(t, 0), normalX: normalX + 0, normalY: normalY + 0, isCorner };
}

/** The move of least length that lies within a range. */
function shortest(from: number, to: number): number {
  return from > 0 ? from : Math.min(to, 0);
}

/** With the mover put at x, y. It agrees to the bit with a query under `touching: false`. */
export function penetrates(mover: Mover, x: number, y: number, obstacle: Obstacle): boolean {
  const fromX = obstacle.minX - (x + mover.width);
  const fromY = obstacle.minY - (y + mover.height);
  const toX = obstacle.maxX - x;
  const toY = obstacle.maxY - y;
  const reach = mover.radius + obstacle.radius;
  if (reach > 0) return isWithin(shortest(fromX, toX), shortest(fromY, toY), reach, true);
  return fromX < 0 && toX > 0 && fromY < 0 && toY > 0;
}

/** How the move by dx, dy, which is not zero, is stopped by the obstacle. */
export function findImpact(mover: Mover, dx: number, dy: number, obstacle: Obstacle): Impact | undefined {
  const { x, y } = mover;
  if (penetrates(mover, x, y, obstacle)) {
    const out = wayOut(mover, x, y, dx, dy, obstacle, 0);
    const alongX = out.normalX * dx;
    const alongY = out.normalY * dy;
    return alongX + alongY < -GRAZE * (Math.abs(alongX) + Math.abs(alongY)) ? out : undefined;
  }
  const found = crossLine(mover, dx, dy, obstacle) ?? firstTouch(mover, dx, dy, obstacle);
  if (found) return found;
  // A move that falls short or grazes may still end inside, by rounding.
  return penetrates(mover, x + dx, y + dy, obstacle) ? wayOut(mover, x + dx, y + dy, -dx, -dy, obstacle, 1) : undefined;
}

/** The shortest way out from x, y. Of equally short ones, the one that dx, dy follows best. */
function wayOut(mover: Mover, x: number, y: number, dx: number, dy: number, obstacle: Obstacle, t: number): Impact {
  const fromX = obstacle.minX - (x + mover.width);
  const fromY = obstacle.minY - (y + mover.height);
  const toX = obstacle.maxX - x;
  const toY = obstacle.maxY - y;
  const gapX = shortest(fromX, toX);
  const gapY = shortest(fromY, toY);
  const gap = lengthOf(gapX, gapY);
  if (gap > 0) return impact(t, -gapX / gap, -gapY / gap);

  const depth = Math.min(-fromX, toX, -fromY, toY);
  let best = -Infinity;
  let way = impact(t, 0, 0);
  const consider = (wayDepth: number, normalX: number, normalY: number): void => {
    if (wayDepth !== depth || normalX * dx + normalY * dy <= best) return;
    best = normalX * dx + normalY * dy;
    way = impact(t, normalX, normalY);
  };
  consider(-fromY, 0, -1);
  consider(toY, 0, 1);
  consider(-fromX, -1, 0);
  consider(toX, 1, 0);
  return way;
}

/** When a move enters the open range from..to. One that is at rest on this axis is inside always or never. */
function entry(from: number, to: number, motion: number): number {
  if (motion === 0) return from < 0 && to > 0 ? -Infinity : Infinity;
  return (motion > 0 ? from : to) / motion;
}

function exit(from: number, to: number, motion: number): number {
  return motion === 0 ? Infinity : (motion > 0 ? to : from) / motion;
}

/**
 * Where neither shape has any thickness along an axis, there is no inside to enter, and the mover is stopped for
 * crossing a line. The line's ends count, so that nothing slips through the joint of two.
 */
export function crossLine(mover: Mover, dx: number, dy: number, obstacle: Obstacle): Impact | undefined {
  const { minX, minY, maxX, maxY } = obstacle;
  const isThinX = minX === maxX && mover.width === 0;
  const isThinY = minY === maxY && mover.height === 0;
  if (isThinX === isThinY || mover.radius + obstacle.radius > 0) return undefined;
  const t = isThinX
    ? crossingTime(mover.x, dx, minX, minY - (mover.y + mover.height), maxY - mover.y, dy)
    : crossingTime(mover.y, dy, minY, minX - (mover.x + mover.width), maxX - mover.x, dx);
  if (t > 1) return undefined;
  return isThinX ? impact(t, -Math.sign(dx), 0) : impact(t, 0, -Math.sign(dy));
}

/** When `start` gets to `line`, if the sideways move is then within from..to. Above 1 for a miss. */
function crossingTime(start: number, motion: number, line: number, from: number, to: number, sideways: number): number {
  if (motion === 0 || Math.sign(line - start) !== Math.sign(motion)) return Infinity;
  const t = (line - start) / motion;
  const isBetween =
    sideways === 0 ? from <= 0 && to >= 0 : entry(from, to, sideways) <= t && t <= exit(from, to, sideways);
  if (!isBetween) return Infinity;
  // The sum may reach the line although the quotient falls short.
  return (start + motion - line) * Math.sign(motion) >= 0 ? Math.min(t, 1) : t;
}

function firstTouch(mover: Mover, dx: number, dy: number, obstacle: Obstacle): Impact | undefined {
  const fromX = obstacle.minX - (mover.x + mover.width);
  const fromY = obstacle.minY - (mover.y + mover.height);
  const toX = obstacle.maxX - mover.x;
  const toY = obstacle.maxY - mover.y;
  const reach = mover.radius + obstacle.radius;
  if (reach > 0 && fromX === toX && fromY === toY) return touchCircle(fromX, fromY, reach, dx, dy);

  const entryX = entry(fromX - reach, toX + reach, dx);
  const entryY = entry(fromY - reach, toY + reach, dy);
  const exitX = exit(fromX - reach, toX + reach, dx);
  const exitY = exit(fromY - reach, toY + reach, dy);
  const t = Math.max(entryX, entryY, 0);
  if (!(entryX < exitY && entryY < exitX && exitX > 0 && exitY > 0 && t <= 1)) return undefined;

  if (reach > 0) {
    const isBesideX = dx * t < fromX || dx * t > toX;
    const isBesideY = dy * t < fromY || dy * t > toY;
    if (isBesideX && isBesideY) {
      return touchCircle(dx * t < fromX ? fromX : toX, dy * t < fromY ? fromY : toY, reach, dx, dy);
    }
  }
  return entryX > entryY ? impact(t, -Math.sign(dx), 0) : impact(t, 0, -Math.sign(dy), entryX === entryY);
}

/** A ray from the origin against a circle, measured along and across the ray, which stays accurate from afar. */
function touchCircle(x: number, y: number, radius: number, dx: number, dy: number): Impact | undefined {
  const length = lengthOf(dx, dy);
  const unitX = dx / length;
  const unitY = dy / length;
  const along = x * unitX + y * unitY;
  const across = (y * unitX - x * unitY) / radius;
  if (!(along > 0 && Math.abs(across) < 1 - GRAZE)) return undefined;
  const halfChord = Math.sqrt((1 - across) * (1 + across));
  const t = (along - halfChord * radius) / length;
  if (t > 1) return undefined;
  return impact(t, across * unitY - halfChord * unitX, -across * unitX - halfChord * unitY);
}
