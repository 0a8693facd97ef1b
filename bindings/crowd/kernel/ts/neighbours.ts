// Lists what is near each body that is awake. The twin of assembly/crowd/neighbours.ts.
import {
  BERTH,
  CONTACT_REACH,
  END_WALL,
  FIRST_WALL,
  IGNORES_WALLS,
  LEVELS,
  LOOK_AHEAD,
  LOOK_RADIUS,
  MAX_SHIFT,
  TAG_LENGTH,
  WALL_LENGTH,
} from "../../../../assembly/crowd/constants";
import { look, markIfBuried } from "../../../../assembly/crowd/look";
import type { Columns } from "../columns";

/** How many of one body's threats are waiting in `spare`. */
let threatCount = 0;

/** Adds the contacts in the runs to `near` and the threats to `spare`. Returns the end of `near`, or -1 if it is full. */
function scanRuns(bodies: Columns, body: number, runsEnd: number, used: number, capacity: number): number {
  const { near, spare: threats, runs, x: xs, y: ys, radius: radii, velocityX, velocityY } = bodies;
  const x = xs[body];
  const y = ys[body];
  const radius = radii[body];
  const wishX = bodies.wishX[body];
  const wishY = bodies.wishY[body];
  const pace = Math.sqrt(wishX * wishX + wishY * wishY);
  // With no wish, the disc that it looks at is empty.
  const aheadX = pace > 0 ? (LOOK_AHEAD * wishX) / pace : Infinity;
  const aheadY = pace > 0 ? (LOOK_AHEAD * wishY) / pace : Infinity;
  let count = threatCount;
  for (let run = 0; run < runsEnd; run += 2) {
    const end = runs[run + 1];
    if (used + end - runs[run] >= capacity) return -1;
    for (let other = runs[run]; other < end; other++) {
      if (other === body) continue;
      const dx = xs[other] - x;
      const dy = ys[other] - y;
      const reach = radii[other] + radius;
      const reachSquared = reach * reach;
      near[used] = other;
      used += +(dx * dx + dy * dy < CONTACT_REACH * CONTACT_REACH * reachSquared);

      const offX = dx - aheadX * reach;
      const offY = dy - aheadY * reach;
      const isSeen = +(offX * offX + offY * offY < LOOK_RADIUS * LOOK_RADIUS * reachSquared);
      const closingX = wishX - velocityX[other];
      const closingY = wishY - velocityY[other];
      const nears = +(closingX * dx + closingY * dy > 0);
      const miss = closingX * dy - closingY * dx;
      const allowed = BERTH * BERTH * reachSquared * (closingX * closingX + closingY * closingY);
      threats[count] = other;
      count += isSeen & nears & +(miss * miss < allowed);
    }
  }
  threatCount = count;
  return used;
}

/** Adds the walls that face a body and whose boxes it can reach. */
function scanWalls(bodies: Columns, body: number, first: number, end: number, used: number): number {
  const { walls, near } = bodies;
  const x = bodies.x[body];
  const y = bodies.y[body];
  const reach = (1 + MAX_SHIFT) * bodies.radius[body];
  for (let wall = first; wall < end; wall += WALL_LENGTH) {
    const fromX = walls[wall];
    const fromY = walls[wall + 1];
    const toX = walls[wall + 2];
    const toY = walls[wall + 3];
    if ((fromX > x + reach && toX > x + reach) || (fromX < x - reach && toX < x - reach)) continue;
    if ((fromY > y + reach && toY > y + reach) || (fromY < y - reach && toY < y - reach)) continue;
    if ((toX - fromX) * (y - fromY) >= (toY - fromY) * (x - fromX)) near[used++] = wall;
  }
  return used;
}

/** Returns how much of `near` it has filled, or -1 if that needs to be longer. */
export function findNeighbours(bodies: Columns, awakeCount: number, capacity: number): number {
  let used = 0;
  for (let index = 0; index < awakeCount; index++) {
    const body = bodies.awake[index];
    bodies.firstContact[body] = used;
    threatCount = 0;
    const isBuried = markIfBuried(bodies, body);
    for (let level = 0; level < LEVELS && !isBuried; level++) {
      if (bodies.levelSizes[level] === 0) continue;
      used = scanRuns(bodies, body, look(bodies, body, level), used, capacity);
      if (used < 0) return -1;
    }
    const tag = bodies.ids[body] * TAG_LENGTH;
    const firstWall = bodies.tags[tag + FIRST_WALL];
    const endWall = bodies.flags[body] & IGNORES_WALLS ? firstWall : bodies.tags[tag + END_WALL];
    if (used + threatCount + (endWall - firstWall) / WALL_LENGTH >= capacity) return -1;
    bodies.firstThreat[body] = used;
    for (let threat = 0; threat < threatCount; threat++) bodies.near[used++] = bodies.spare[threat];
    bodies.firstWall[body] = used;
    if (endWall > firstWall) used = scanWalls(bodies, body, firstWall, endWall, used);
    bodies.endWall[body] = used;
  }
  return used;
}
