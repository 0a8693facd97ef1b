// Shares of the radius. A body is kept a hair inside its own radius, so that it fits a passage of just its width.
const KEPT_OFF = 0.996;
const NEAREST = 0.992;

/**
 * Moves a body's next position out of the walls near it. Returns whether none of them was nearer than is allowed. One
 * that has just dropped off a ledge overlaps it, and may stay as near as it is.
 */
export function holdOffWalls(bodies: Bodies, body: i32): boolean {
  const walls = bodies.walls;
  const radius = bodies.radius[body];
  let x = bodies.nextX[body];
  let y = bodies.nextY[body];
  let wasClear = true;
  for (let at = bodies.firstWall[body]; at < bodies.endWall[body]; at++) {
    const wall = bodies.near[at];
    const alongX = walls[wall + 2] - walls[wall];
    const alongY = walls[wall + 3] - walls[wall + 1];
    const lengthSquared = alongX * alongX + alongY * alongY;
    const share = shareAlong((x - walls[wall]) * alongX + (y - walls[wall + 1]) * alongY, lengthSquared);
    const offX = x - walls[wall] - share * alongX;
    const offY = y - walls[wall + 1] - share * alongY;
    const offSquared = offX * offX + offY * offY;
    if (offSquared >= KEPT_OFF * KEPT_OFF * radius * radius) continue;

    const startX = bodies.x[body] - walls[wall];
    const startY = bodies.y[body] - walls[wall + 1];
    const startShare = shareAlong(startX * alongX + startY * alongY, lengthSquared);
    const gapX = startX - startShare * alongX;
    const gapY = startY - startShare * alongY;
    const before = Math.sqrt(gapX * gapX + gapY * gapY);
    const isOverlapping = before < 0.999 * NEAREST * radius;
    const keptOff = isOverlapping ? before + (KEPT_OFF - NEAREST) * radius : KEPT_OFF * radius;
    const hasCrossed = share > 0 && share < 1 && alongX * offY - alongY * offX <= 0;
    const distance = hasCrossed ? -Math.sqrt(offSquared) : Math.sqrt(offSquared);
    if (distance >= keptOff) continue;
    const allowed = isOverlapping ? before : NEAREST * radius;
    if (distance < allowed) wasClear = false;
    const length = Math.sqrt(lengthSquared);
    x += (keptOff - distance) * (distance > 0 ? offX / distance : -alongY / length);
    y += (keptOff - distance) * (distance > 0 ? offY / distance : alongX / length);
  }
  bodies.nextX[body] = x;
  bodies.nextY[body] = y;
  return wasClear;
}

/** How far along a wall its nearest point is, from 0 to 1. */
function shareAlong(product: f64, lengthSquared: f64): f64 {
  return product <= 0 ? 0.0 : product >= lengthSquared ? 1.0 : product / lengthSquared;
}
