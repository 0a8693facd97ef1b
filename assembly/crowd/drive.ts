// Chooses the velocity that each body makes by itself.
import {
  ACCELERATION,
  AHEAD,
  BURIED,
  CHOICE_X,
  CHOICE_Y,
  DRIVE_X,
  DRIVE_Y,
  FINDINGS,
  FLAGS,
  GIVES_WAY,
  MAX_STRIDE,
  PRESSED,
  ROW_LENGTH,
  SECONDS,
  SPEED,
  TAG_LENGTH,
} from "./constants";
import { dodge } from "./dodge";
import { giveWay } from "./give-way";
import { adoptRank, walks } from "./right-of-way";

/** Among others, a body takes about the time in which it walks this many radii to change its velocity. */
const REACTION = 0.45;
/** A body with no wish stops once it is down to this share of its speed. */
const CRAWL = 0.02;
/** Any other stops at this, or easing toward nothing would go on until its square vanished. */
const STANDSTILL = 1e-7;

export function drive(bodies: Bodies, body: i32): void {
  const rows = bodies.rows;
  const row = bodies.ids[body] * ROW_LENGTH;
  const flagsAt = bodies.ids[body] * TAG_LENGTH + FLAGS;
  const seconds = bodies.numbers[SECONDS];
  const speed = rows[row + SPEED];
  const radius = bodies.radius[body];
  bodies.tags[flagsAt] &= ~FINDINGS;
  adoptRank(bodies, body);
  dodge(bodies, body);
  giveWay(bodies, body);

  // Easing into the choice is what keeps a crowd from trembling. One that is alone, or nearly there, needs none.
  const isAmongOthers = bodies.firstWall[body] > bodies.firstContact[body];
  const givesWay = (bodies.tags[flagsAt] & GIVES_WAY) !== 0;
  const eases = isAmongOthers && (givesWay || rows[row + AHEAD] > radius);
  const stride = speed * seconds;
  const ease = eases ? stride / (stride + REACTION * radius) : 1.0;
  let changeX = ease * (bodies.numbers[CHOICE_X] - bodies.driveX[body]);
  let changeY = ease * (bodies.numbers[CHOICE_Y] - bodies.driveY[body]);
  const mostChange = rows[row + ACCELERATION] * seconds;
  const changeSquared = changeX * changeX + changeY * changeY;
  if (changeSquared > mostChange * mostChange) {
    const scale = mostChange / Math.sqrt(changeSquared);
    changeX *= scale;
    changeY *= scale;
  }
  let x = bodies.driveX[body] + changeX;
  let y = bodies.driveY[body] + changeY;

  const lengthSquared = x * x + y * y;
  const most = stride > MAX_STRIDE * radius ? (MAX_STRIDE * radius) / seconds : speed;
  const least = (walks(bodies, body) || givesWay ? STANDSTILL : CRAWL) * speed;
  const isStopping = lengthSquared <= least * least;
  const scale = isStopping ? 0.0 : lengthSquared > most * most ? most / Math.sqrt(lengthSquared) : 1.0;
  x *= scale;
  y *= scale;
  rows[row + DRIVE_X] = x;
  rows[row + DRIVE_Y] = y;
  if (!isStopping) bodies.flags[body] |= PRESSED;
  const moves = (bodies.flags[body] & BURIED) === 0 || bodies.mass[body] === Infinity;
  bodies.nextX[body] = bodies.x[body] + (moves ? x * seconds : 0.0);
  bodies.nextY[body] = bodies.y[body] + (moves ? y * seconds : 0.0);
}
