// The exact sweep of one shape against another.
//
// Polygons aside, every shape is a box with a radius, and a mover's box starts at its x, y. The moves that make two
// shapes overlap then form a box with round corners, so one ray from the origin against that box serves all pairings
// (Ericson, Real-Time Collision Detection, 5.5.7).
import { penetratesAt, separationAt } from "./overlap";
import { entryTime, exitTime, goesInto, impact, touchCircle } from "./ray";
import { type Impact, polygonGeometry, type Solid } from "./solid";

/** How the move by dx, dy is stopped by the obstacle. */
export function findImpact(mover: Solid, dx: number, dy: number, obstacle: Solid): Impact | undefined {
  const { x, y } = mover;
  if (penetratesAt(mover, x, y, obstacle)) {
    const out = wayOut(mover, x, y, dx, dy, obstacle, 0);
    return goesInto(out.normalX, out.normalY, dx, dy) ? out : undefined;
  }
  const geometry = polygonGeometry(mover, obstacle);
  const found = geometry ? geometry.firstTouch(mover, dx, dy, obstacle) : touchBoxes(mover, dx, dy, obstacle);
  if (found) return found;
  // A move that falls short or grazes may still end inside, by rounding.
  return penetratesAt(mover, x + dx, y + dy, obstacle)
    ? wayOut(mover, x + dx, y + dy, -dx, -dy, obstacle, 1)
    : undefined;
}

/** An impact at time `t` whose normal is the shortest way out from x, y. */
export function wayOut(mover: Solid, x: number, y: number, dx: number, dy: number, obstacle: Solid, t: number): Impact {
  const { normalX, normalY } = separationAt(mover, x, y, obstacle, dx, dy);
  return impact(t, normalX, normalY);
}

/**
 * Where neither shape has any thickness along an axis, there is no inside to enter, and the mover is stopped for
 * crossing a line. The line's ends count, so that nothing slips through the joint of two.
 */
export function crossLine(mover: Solid, dx: number, dy: number, obstacle: Solid): Impact | undefined {
  const geometry = polygonGeometry(mover, obstacle);
  if (geometry) return geometry.crossLine(mover, dx, dy, obstacle);
  const { minX, minY, maxX, maxY } = obstacle;
  const isThinX = minX === maxX && mover.maxX === 0;
  const isThinY = minY === maxY && mover.maxY === 0;
  if (isThinX === isThinY || mover.radius + obstacle.radius !== 0) return undefined;
  const t = isThinX
    ? crossingTime(mover.x, dx, minX, minY - (mover.y + mover.maxY), maxY - mover.y, dy)
    : crossingTime(mover.y, dy, minY, minX - (mover.x + mover.maxX), maxX - mover.x, dx);
  if (t > 1) return undefined;
  return isThinX ? impact(t, -Math.sign(dx), 0) : impact(t, 0, -Math.sign(dy));
}

/** When `start` gets to `line`, if the sideways move is then within from..to. Above 1 for a miss. */
function crossingTime(start: number, motion: number, line: number, from: number, to: number, sideways: number): number {
  if (motion === 0 || Math.sign(line - start) !== Math.sign(motion)) return Infinity;
  const t = (line - start) / motion;
  const isBetween =
    sideways === 0 ? from <= 0 && to >= 0 : entryTime(from, to, sideways) <= t && t <= exitTime(from, to, sideways);
  if (!isBetween) return Infinity;
  // The sum may reach the line although the quotient falls short.
  return (start + motion - line) * Math.sign(motion) >= 0 ? Math.min(t, 1) : t;
}

function touchBoxes(mover: Solid, dx: number, dy: number, obstacle: Solid): Impact | undefined {
  const fromX = obstacle.minX - (mover.x + mover.maxX);
  const fromY = obstacle.minY - (mover.y + mover.maxY);
  const toX = obstacle.maxX - mover.x;
  const toY = obstacle.maxY - mover.y;
  const reach = mover.radius + obstacle.radius;
  if (reach > 0 && fromX === toX && fromY === toY) return touchCircle(fromX, fromY, reach, dx, dy);
  const crossing = reach === 0 && crossLine(mover, dx, dy, obstacle);
  if (crossing) return crossing;

  const entryX = entryTime(fromX - reach, toX + reach, dx);
  const entryY = entryTime(fromY - reach, toY + reach, dy);
  const exitX = exitTime(fromX - reach, toX + reach, dx);
  const exitY = exitTime(fromY - reach, toY + reach, dy);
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
