// Moves the bodies one at a time, each only to a place that is allowed with the others where they then are. So walls
// and bodies hold whatever the phases before have made of the next positions.
import {
  AWAKE,
  BURIED,
  DRIVE_X,
  DRIVE_Y,
  FLAGS,
  GIVES_WAY,
  MAX_SHIFT,
  PRESSED,
  ROW_LENGTH,
  SECONDS,
  SPEED,
  TAG_LENGTH,
  TOP_SPEED,
  VELOCITY_X,
  VELOCITY_Y,
  X,
  Y,
} from "./constants";
import { isByWall, walks } from "./right-of-way";
import { holdOffWalls } from "./walls";

// Overlaps, in the smaller radius.
/** A body is put back to this depth, */
const KEPT_DEPTH = 0.16;
/** and a move that ends deeper than this is refused. */
const MAX_DEPTH = 0.22;
/** Two that cannot be pushed would never part, so they go no deeper than bodies may rest. */
const RIGID_DEPTH = 0.04;
/** Only bodies that were put on top of each other are deeper than this. They are free until they have parted. */
const PILED_DEPTH = 0.24;

/** No body is shoved faster than this many times the crowd's top speed. */
const MAX_SHOVE = 1.4;
/** How often a move is corrected before it is given up. */
const TRIES = 4;
/** A shorter move than this, in radii, is rounding. */
const LEAST_MOVE = 1e-9;

/** Moves a body's next position out of the bodies near it. Returns whether it was in none deeper than is allowed. */
function holdOffBodies(bodies: Bodies, body: i32): boolean {
  const radius = bodies.radius[body];
  let wasClear = true;
  for (let at = bodies.firstContact[body]; at < bodies.firstThreat[body]; at++) {
    const other = bodies.near[at];
    const dx = bodies.nextX[body] - bodies.x[other];
    const dy = bodies.nextY[body] - bodies.y[other];
    const reach = radius + bodies.radius[other];
    const smaller = radius < bodies.radius[other] ? radius : bodies.radius[other];
    const isRigid = bodies.mass[body] === Infinity && bodies.mass[other] === Infinity;
    const nearest = reach - (isRigid ? RIGID_DEPTH : MAX_DEPTH) * smaller;
    if (dx * dx + dy * dy >= nearest * nearest) continue;
    const gapX = bodies.x[body] - bodies.x[other];
    const gapY = bodies.y[body] - bodies.y[other];
    const before = Math.sqrt(gapX * gapX + gapY * gapY);
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (before < reach - PILED_DEPTH * smaller || distance >= before) continue;
    wasClear = false;
    const push = (reach - (isRigid ? 0.0 : KEPT_DEPTH) * smaller - distance) / distance;
    bodies.nextX[body] += push * dx;
    bodies.nextY[body] += push * dy;
  }
  return wasClear;
}

/** Shortens a move to what one substep allows. Only a shove takes a body beyond its own speed. */
function limitMove(bodies: Bodies, body: i32, isShoved: boolean): void {
  const dx = bodies.nextX[body] - bodies.x[body];
  const dy = bodies.nextY[body] - bodies.y[body];
  const speed = isShoved ? MAX_SHOVE * bodies.numbers[TOP_SPEED] : bodies.rows[bodies.ids[body] * ROW_LENGTH + SPEED];
  const stride = speed * bodies.numbers[SECONDS];
  const most = stride < MAX_SHIFT * bodies.radius[body] ? stride : MAX_SHIFT * bodies.radius[body];
  if (dx * dx + dy * dy <= most * most) return;
  const scale = most / Math.sqrt(dx * dx + dy * dy);
  bodies.nextX[body] = bodies.x[body] + scale * dx;
  bodies.nextY[body] = bodies.y[body] + scale * dy;
}

/** Whether the next position is allowed, or could be made so. */
function findPlace(bodies: Bodies, body: i32, isShoved: boolean): boolean {
  const hasWalls = isByWall(bodies, body);
  if (hasWalls) holdOffWalls(bodies, body);
  for (let tries = 0; tries < TRIES; tries++) {
    limitMove(bodies, body, isShoved);
    const x = bodies.nextX[body];
    const y = bodies.nextY[body];
    const isOffBodies = holdOffBodies(bodies, body);
    if ((!hasWalls || holdOffWalls(bodies, body)) && isOffBodies) {
      bodies.nextX[body] = x;
      bodies.nextY[body] = y;
      return true;
    }
  }
  return false;
}

function hasWayToGo(bodies: Bodies, body: i32): boolean {
  const dx = bodies.nextX[body] - bodies.x[body];
  const dy = bodies.nextY[body] - bodies.y[body];
  const least = LEAST_MOVE * bodies.radius[body];
  return dx * dx + dy * dy > least * least;
}

/** A body that stirs wakes those that it may touch. */
function wakeContacts(bodies: Bodies, body: i32): void {
  for (let at = bodies.firstContact[body]; at < bodies.firstThreat[body]; at++) {
    const other = bodies.near[at];
    if (walks(bodies, other) || bodies.mass[other] === Infinity) continue;
    bodies.tags[bodies.ids[other] * TAG_LENGTH + FLAGS] |= AWAKE;
  }
}

export function commit(bodies: Bodies, body: i32): void {
  const rows = bodies.rows;
  const row = bodies.ids[body] * ROW_LENGTH;
  const flagsAt = bodies.ids[body] * TAG_LENGTH + FLAGS;
  const seconds = bodies.numbers[SECONDS];
  const isDriven = rows[row + DRIVE_X] !== 0 || rows[row + DRIVE_Y] !== 0;
  const mustMove = (bodies.flags[body] & (PRESSED | BURIED)) !== 0;
  const isShoved = (bodies.flags[body] & BURIED) !== 0 || bodies.firstThreat[body] > bodies.firstContact[body];
  const moves = mustMove && findPlace(bodies, body, isShoved) && hasWayToGo(bodies, body);
  rows[row + VELOCITY_X] = moves ? (bodies.nextX[body] - bodies.x[body]) / seconds : 0.0;
  rows[row + VELOCITY_Y] = moves ? (bodies.nextY[body] - bodies.y[body]) / seconds : 0.0;
  if (moves) {
    bodies.x[body] = bodies.nextX[body];
    bodies.y[body] = bodies.nextY[body];
    rows[row + X] = bodies.x[body];
    rows[row + Y] = bodies.y[body];
  }
  if (!(moves || isDriven || walks(bodies, body) || (bodies.tags[flagsAt] & GIVES_WAY) !== 0)) return;
  bodies.tags[flagsAt] |= AWAKE;
  wakeContacts(bodies, body);
}
