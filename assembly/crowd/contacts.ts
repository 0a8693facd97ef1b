// Parts bodies that are about to overlap, by moving their next positions (Weiss, Litteneker, Jiang and Terzopoulos,
// "Position-Based Multi-Agent Dynamics for Real-Time Crowd Simulation", 2017).
import { AWAKE, BURIED, FLAGS, LEADER, PRESSED, SECONDS, TAG_LENGTH, TOP_SPEED } from "./constants";
import { isByWall, walks } from "./right-of-way";
import { holdOffWalls } from "./walls";

const PASSES = 4;
// In the smaller radius.
/** Bodies with less than this between their next positions are a pair, since a shove may close it. */
const PAIR_GAP = 0.25;
/** This much of an overlap is left alone. Between bodies with no drive twice as much is, so that a crowd comes to rest. */
const SLOP = 0.02;

/** Those that stand are parted by this much more, or a large crowd would take long to ease (over-relaxation). */
const OVERSHOOT = 1.7;
/** That is only for overlaps of up to this many slops, so that a pile still parts gently. */
const EASING_DEPTH = 10.0;

/** From -0.5 to 0.5, and unlike for each id: Roberts's sequence of evenly spread points. */
function scatterX(id: i32): f64 {
  return id * 0.7548776662466927 - Math.floor(id * 0.7548776662466927) - 0.5;
}

function scatterY(id: i32): f64 {
  return id * 0.5698402909980532 - Math.floor(id * 0.5698402909980532) - 0.5;
}

/** A pile bursts evenly if each body in it takes its own way. */
function scatter(bodies: Bodies, body: i32): void {
  if (bodies.mass[body] === Infinity) return;
  const stride = 2 * bodies.numbers[TOP_SPEED] * bodies.numbers[SECONDS];
  bodies.nextX[body] += stride * scatterX(bodies.ids[body]);
  bodies.nextY[body] += stride * scatterY(bodies.ids[body]);
}

/** Brings to the front of a body's contacts those that it is about to touch, and that will not list it in turn. */
function findPairs(bodies: Bodies, body: i32): void {
  const near = bodies.near;
  const radius = bodies.radius[body];
  let end = bodies.firstContact[body];
  for (let at = end; at < bodies.firstThreat[body]; at++) {
    const other = near[at];
    if (other < body && (bodies.flags[other] & (AWAKE | BURIED)) === AWAKE) continue;
    const dx = bodies.nextX[other] - bodies.nextX[body];
    const dy = bodies.nextY[other] - bodies.nextY[body];
    const otherRadius = bodies.radius[other];
    const reach = radius + otherRadius + PAIR_GAP * (radius < otherRadius ? radius : otherRadius);
    if (dx * dx + dy * dy >= reach * reach) continue;
    near[at] = near[end];
    near[end++] = other;
  }
  bodies.endPair[body] = end;
}

function follows(bodies: Bodies, body: i32, other: i32): boolean {
  return bodies.tags[bodies.ids[body] * TAG_LENGTH + LEADER] === bodies.ids[other];
}

/** Two that cannot be pushed each take back their own part of the overlap, and no more. */
function stopShort(bodies: Bodies, body: i32, other: i32): void {
  const dx = bodies.nextX[other] - bodies.nextX[body];
  const dy = bodies.nextY[other] - bodies.nextY[body];
  const distance = Math.sqrt(dx * dx + dy * dy);
  const own = Math.max((bodies.nextX[body] - bodies.x[body]) * dx + (bodies.nextY[body] - bodies.y[body]) * dy, 0);
  const theirs = Math.max(
    (bodies.x[other] - bodies.nextX[other]) * dx + (bodies.y[other] - bodies.nextY[other]) * dy,
    0,
  );
  if (own + theirs === 0) return;
  const depth = bodies.radius[body] + bodies.radius[other] - distance;
  const scale = Math.min((depth * distance) / (own + theirs), 1) / (distance * distance);
  bodies.nextX[body] -= scale * own * dx;
  bodies.nextY[body] -= scale * own * dy;
  bodies.nextX[other] += scale * theirs * dx;
  bodies.nextY[other] += scale * theirs * dy;
}

function part(bodies: Bodies, body: i32, other: i32): void {
  let dx = bodies.nextX[other] - bodies.nextX[body];
  let dy = bodies.nextY[other] - bodies.nextY[body];
  const radius = bodies.radius[body];
  const otherRadius = bodies.radius[other];
  const slop = SLOP * (radius < otherRadius ? radius : otherRadius);
  const nearest = radius + otherRadius - slop;
  if (dx * dx + dy * dy >= nearest * nearest) return;
  const mass = bodies.mass[body];
  const otherMass = bodies.mass[other];
  if (mass === Infinity && otherMass === Infinity) {
    stopShort(bodies, body, other);
    return;
  }

  let distance = Math.sqrt(dx * dx + dy * dy);
  const depth = nearest - distance;
  if (depth <= slop && ((bodies.flags[body] | bodies.flags[other]) & PRESSED) === 0) return;
  bodies.flags[body] |= PRESSED;
  bodies.flags[other] |= PRESSED;
  if (distance < slop) {
    dx = scatterX(bodies.ids[other]) - scatterX(bodies.ids[body]);
    dy = scatterY(bodies.ids[other]) - scatterY(bodies.ids[body]);
    distance = Math.sqrt(dx * dx + dy * dy);
  }
  let share = 1 / (1 + mass / otherMass);
  // Followers would otherwise herd their leader along.
  const leads = follows(bodies, other, body);
  if (share > 0 && share < 1 && leads !== follows(bodies, body, other)) share = leads ? 0.0 : 1.0;
  const isEasing = depth < EASING_DEPTH * slop && !walks(bodies, body) && !walks(bodies, other);
  const push = (isEasing ? OVERSHOOT * depth : depth) / distance;
  bodies.nextX[body] -= share * push * dx;
  bodies.nextY[body] -= share * push * dy;
  // A sleeper knows nothing of what is round it, so it must wait for the next substep.
  if ((bodies.flags[other] & AWAKE) === 0) {
    if (share < 1) bodies.tags[bodies.ids[other] * TAG_LENGTH + FLAGS] |= AWAKE;
    return;
  }
  bodies.nextX[other] += (1 - share) * push * dx;
  bodies.nextY[other] += (1 - share) * push * dy;
}

export function solveContacts(bodies: Bodies, awakeCount: i32): void {
  const busy = bodies.spare;
  let busyCount = 0;
  for (let index = 0; index < awakeCount; index++) {
    const body = bodies.awake[index];
    if ((bodies.flags[body] & BURIED) !== 0) scatter(bodies, body);
    findPairs(bodies, body);
    const isByBoth = isByWall(bodies, body) && bodies.firstThreat[body] > bodies.firstContact[body];
    if (isByBoth || bodies.endPair[body] > bodies.firstContact[body]) busy[busyCount++] = body;
  }
  for (let pass = 0; pass < PASSES; pass++) {
    for (let index = 0; index < busyCount; index++) {
      if (isByWall(bodies, busy[index])) holdOffWalls(bodies, busy[index]);
    }
    for (let index = 0; index < busyCount; index++) {
      const body = busy[index];
      for (let at = bodies.firstContact[body]; at < bodies.endPair[body]; at++) part(bodies, body, bodies.near[at]);
    }
  }
}
