// Of two bodies that are about to touch, only one may press on. The other waits, or backs off if it is outranked. So a
// crowd builds up no pressure, and the highest rank in a jam gets on.
import {
  AHEAD,
  BLOCKER,
  BY_MATE,
  BY_POST,
  CHOICE_X,
  CHOICE_Y,
  CLAIM,
  FLAGS,
  GATHERED,
  GIVES_WAY,
  HAS_TURN,
  INSISTS,
  LEADER,
  NOBODY,
  NORMAL_X,
  NORMAL_Y,
  PARTY,
  PAUSE,
  RANK,
  ROOM,
  ROW_LENGTH,
  SECONDS,
  SPEED,
  STEERED,
  TAG_LENGTH,
} from "./constants";
import { isByWall, isPost, outranks, walks } from "./right-of-way";

/** A gap of less than this, in the smaller radius, counts as touching. */
const TOUCH = 0.4;
/** A body backs off at this share of the speed at which another comes on, so the wave dies out along a queue. */
const BACKING = 0.7;
const BACKING_IN_JAM = 0.9;
/** One that backs off also steps aside, at up to this share of that speed. */
const SIDESTEP = 0.7;
/** One that gives way in a jam then pauses for as long as it takes to walk this many radii. That keeps a lane open. */
const PAUSE_RADII = 12.0;
// Ranks are whole. Among equals, the body that is stuck at the front of the queue claims a fraction more, which differs
// by its id in case two fronts meet; and one that has been given a turn claims more than any front.
const FRONT_CLAIM = 0.25;
const TIE_BREAKS = 1024;
const TURN_CLAIM = 0.75;
/** A follower within this many radii of its range may press on those that have gathered, to get there. */
const HORDE_FRONT = 8.0;
/** Slower than this many radii a second, another is not coming on at all. */
const LEAST_URGE = 1e-9;

function tagOf(bodies: Bodies, body: i32, field: i32): i32 {
  return bodies.tags[bodies.ids[body] * TAG_LENGTH + field];
}

/** Takes on another's claim, and what is left of its pause. That shortens at each hop, so a ring cannot keep it up. */
function yieldTo(bodies: Bodies, body: i32, other: i32): void {
  const rows = bodies.rows;
  const row = bodies.ids[body] * ROW_LENGTH;
  const pause = bodies.pause[other] - 2 * bodies.numbers[SECONDS];
  if (pause > rows[row + PAUSE]) rows[row + PAUSE] = pause;
  if (bodies.claim[other] > rows[row + CLAIM]) rows[row + CLAIM] = bodies.claim[other];
}

/** Turns the choice away from one that comes on and outranks the body. Returns whether it had to. */
function backOff(bodies: Bodies, body: i32, other: i32): boolean {
  const numbers = bodies.numbers;
  const flags = bodies.flags[other];
  const isBacking = (flags & GIVES_WAY) !== 0;
  const urgeX = isBacking ? bodies.driveX[other] : bodies.wishX[other];
  const urgeY = isBacking ? bodies.driveY[other] : bodies.wishY[other];
  const normalX = numbers[NORMAL_X];
  const normalY = numbers[NORMAL_Y];
  const excess = -(urgeX * normalX + urgeY * normalY) - numbers[ROOM];
  if (excess <= LEAST_URGE * bodies.radius[body] || !outranks(bodies, other, body)) return false;
  if (tagOf(bodies, body, LEADER) === bodies.ids[other] || tagOf(bodies, other, LEADER) === bodies.ids[body])
    return false;
  const isInJam = (flags & INSISTS) !== 0 || bodies.pause[other] > 0;
  const hasPlace = (bodies.flags[body] & GATHERED) !== 0 && tagOf(bodies, other, PARTY) === tagOf(bodies, body, PARTY);
  if (hasPlace && !isInJam) return false;

  const massRatio = bodies.mass[body] > bodies.mass[other] ? bodies.mass[body] / bodies.mass[other] : 1.0;
  const retreat = excess * (isInJam ? BACKING_IN_JAM : (2 * BACKING) / (1 + massRatio));
  const change = numbers[CHOICE_X] * normalX + numbers[CHOICE_Y] * normalY + retreat;
  if (change <= 0) return false;
  const across = (urgeX * normalY - urgeY * normalX) / Math.sqrt(urgeX * urgeX + urgeY * urgeY);
  const aside = (across > 0 ? 1 - across : -1 - across) * SIDESTEP * retreat;
  numbers[CHOICE_X] -= change * normalX + aside * normalY;
  numbers[CHOICE_Y] -= change * normalY - aside * normalX;

  yieldTo(bodies, body, other);
  const row = bodies.ids[body] * ROW_LENGTH;
  const isHeldUp = ((flags | bodies.flags[body]) & INSISTS) !== 0;
  const isAtNarrows = isByWall(bodies, body) || bodies.rows[row + PAUSE] > 0;
  if (!isBacking && isHeldUp && isAtNarrows && bodies.rank[other] > bodies.rank[body] && bodies.rows[row + SPEED] > 0) {
    bodies.rows[row + PAUSE] = (PAUSE_RADII * bodies.radius[body]) / bodies.rows[row + SPEED];
  }
  return true;
}

/** A follower that is shoved always closes up again, so a horde that pressed in from all sides would churn for ever. */
function isAtBackOfHorde(bodies: Bodies, body: i32, other: i32): boolean {
  if ((bodies.flags[other] & GATHERED) === 0 || tagOf(bodies, body, LEADER) === NOBODY) return false;
  const isFar = bodies.rows[bodies.ids[body] * ROW_LENGTH + AHEAD] > HORDE_FRONT * bodies.radius[body];
  return isFar && (bodies.flags[body] & INSISTS) === 0 && tagOf(bodies, other, PARTY) === tagOf(bodies, body, PARTY);
}

/** Of two equals, the one that has the other more squarely before it is behind, and may not. */
function mayPress(bodies: Bodies, body: i32, other: i32): boolean {
  if (tagOf(bodies, body, LEADER) === bodies.ids[other]) return false;
  if (isAtBackOfHorde(bodies, body, other)) return false;
  if (outranks(bodies, body, other)) return true;
  const normalX = bodies.numbers[NORMAL_X];
  const normalY = bodies.numbers[NORMAL_Y];
  const isBacking = (bodies.flags[other] & GIVES_WAY) !== 0;
  const urgeX = isBacking ? bodies.driveX[other] : bodies.wishX[other];
  const urgeY = isBacking ? bodies.driveY[other] : bodies.wishY[other];
  const coming = -(urgeX * normalX + urgeY * normalY);
  if (((bodies.flags[body] | bodies.flags[other]) & STEERED) !== 0 && coming >= 0) return true;
  return coming >= bodies.wishX[body] * normalX + bodies.wishY[body] * normalY && !outranks(bodies, other, body);
}

/** Holds the choice back, so that the gap to another closes no faster than there is room for. Returns whether it had to. */
function waitFor(bodies: Bodies, other: i32): boolean {
  const numbers = bodies.numbers;
  const normalX = numbers[NORMAL_X];
  const normalY = numbers[NORMAL_Y];
  const leaving = bodies.velocityX[other] * normalX + bodies.velocityY[other] * normalY;
  const excess =
    numbers[CHOICE_X] * normalX + numbers[CHOICE_Y] * normalY - numbers[ROOM] - (leaving > 0 ? leaving : 0.0);
  if (excess <= 0) return false;
  numbers[CHOICE_X] -= excess * normalX;
  numbers[CHOICE_Y] -= excess * normalY;
  return true;
}

function setClaim(bodies: Bodies, body: i32, givesWay: boolean, isFront: boolean): void {
  const rows = bodies.rows;
  const row = bodies.ids[body] * ROW_LENGTH;
  const rank = rows[row + RANK];
  const whole = Math.floor(rows[row + CLAIM]);
  // A fraction counts only within its own queue, so those of a lower rank do not pass it on.
  if (givesWay && whole > rank) rows[row + CLAIM] = whole;
  else if ((bodies.flags[body] & HAS_TURN) !== 0) rows[row + CLAIM] = rank + TURN_CLAIM;
  else if (!givesWay) {
    const extra = FRONT_CLAIM + (FRONT_CLAIM * (bodies.ids[body] % TIE_BREAKS)) / TIE_BREAKS;
    rows[row + CLAIM] = isFront ? rank + extra : rank;
  }
}

export function giveWay(bodies: Bodies, body: i32): void {
  const rows = bodies.rows;
  const numbers = bodies.numbers;
  const row = bodies.ids[body] * ROW_LENGTH;
  const tag = bodies.ids[body] * TAG_LENGTH;
  const radius = bodies.radius[body];
  const rank = rows[row + RANK];
  const isPaused = bodies.pause[body] > numbers[SECONDS] && bodies.claim[body] > rank;
  rows[row + PAUSE] = isPaused ? bodies.pause[body] - numbers[SECONDS] : 0.0;
  rows[row + CLAIM] = isPaused ? bodies.claim[body] : rank;
  if (isPaused) {
    numbers[CHOICE_X] = 0;
    numbers[CHOICE_Y] = 0;
  }
  let findings = 0;
  let blocker = NOBODY;
  let waits = false;
  for (let at = bodies.firstContact[body]; at < bodies.firstThreat[body]; at++) {
    const other = bodies.near[at];
    const dx = bodies.x[other] - bodies.x[body];
    const dy = bodies.y[other] - bodies.y[body];
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance === 0) continue;
    const smaller = radius < bodies.radius[other] ? radius : bodies.radius[other];
    const gap = (distance - radius - bodies.radius[other]) / smaller;
    const isTouching = gap < TOUCH;
    numbers[NORMAL_X] = dx / distance;
    numbers[NORMAL_Y] = dy / distance;
    numbers[ROOM] = gap > 0 ? gap * rows[row + SPEED] : 0.0;
    const isGathered = (bodies.flags[other] & GATHERED) !== 0;
    if (isTouching && isGathered && tagOf(bodies, other, PARTY) === bodies.tags[tag + PARTY]) findings |= BY_MATE;
    const isAhead = bodies.wishX[body] * dx + bodies.wishY[body] * dy > 0;
    const joinsPause = bodies.pause[other] > 0 && isAhead && bodies.claim[other] > rank && walks(bodies, other);
    if (joinsPause) yieldTo(bodies, body, other);

    if (bodies.claim[other] > bodies.rank[body] && backOff(bodies, body, other)) findings |= GIVES_WAY;
    else if (numbers[CHOICE_X] * dx + numbers[CHOICE_Y] * dy > 0) {
      if (isTouching && isAhead && isPost(bodies, other)) findings |= BY_POST;
      if (!mayPress(bodies, body, other)) waits = waitFor(bodies, other) || waits;
      else if (isTouching) blocker = bodies.ids[other];
    }
  }
  if (rows[row + PAUSE] > 0) findings |= GIVES_WAY;
  const isFront = (bodies.flags[body] & INSISTS) !== 0 && blocker !== NOBODY && !waits && isByWall(bodies, body);
  setClaim(bodies, body, (findings & GIVES_WAY) !== 0, isFront);
  bodies.tags[tag + FLAGS] |= findings;
  bodies.tags[tag + BLOCKER] = blocker;
}
