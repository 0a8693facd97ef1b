// Where a body looks for its neighbours.
import { BURIED, CONTACT_REACH, DISC_RADIUS, DISC_X, DISC_Y, LEVELS, LOOK_AHEAD, LOOK_RADIUS } from "./constants";
import { findRuns } from "./sort";

// A body is buried if its bucket is this full, and so many of the first in it overlap the body by half or more.
const CROWDED_BUCKET = 32;
const SAMPLE = 256;
const PILE = 12;

/** Lists the runs that hold a body's contacts and threats in one level. Returns their end. */
export function look(bodies: Bodies, body: i32, level: i32): i32 {
  const wishX = bodies.wishX[body];
  const wishY = bodies.wishY[body];
  const reach = bodies.radius[body] + bodies.levelRadii[level];
  const pace = Math.sqrt(wishX * wishX + wishY * wishY);
  const shift = pace > 0 ? (LOOK_AHEAD * reach) / pace : 0.0;
  bodies.numbers[DISC_X] = bodies.x[body] + shift * wishX;
  bodies.numbers[DISC_Y] = bodies.y[body] + shift * wishY;
  bodies.numbers[DISC_RADIUS] = reach * (pace > 0 ? LOOK_RADIUS : CONTACT_REACH);
  return findRuns(bodies, level);
}

/** Marks a body that is deep in a pile. It then looks at nobody, or the pile would cost the square of its size. */
export function markIfBuried(bodies: Bodies, body: i32): boolean {
  const bucket = bodies.bucketOf[bodies.ids[body]];
  const first = bodies.buckets[bucket];
  const count = bodies.buckets[bucket + 1] - first;
  if (count < CROWDED_BUCKET) return false;
  const end = first + (count > SAMPLE ? SAMPLE : count);
  let deep = 0;
  for (let other = first; other < end && deep < PILE; other++) {
    const dx = bodies.x[other] - bodies.x[body];
    const dy = bodies.y[other] - bodies.y[body];
    if (dx * dx + dy * dy < bodies.radius[body] * bodies.radius[other]) deep++;
  }
  if (deep === PILE) bodies.flags[body] |= BURIED;
  return deep === PILE;
}

/**
 * Whether nobody but one body overlaps the disc, after a substep. A body has by then moved from its cell by less than
 * its radius.
 */
export function isVacant(bodies: Bodies, ownId: i32): boolean {
  const radius = bodies.numbers[DISC_RADIUS];
  for (let level = 0; level < LEVELS; level++) {
    if (bodies.levelSizes[level] === 0) continue;
    bodies.numbers[DISC_RADIUS] = radius + 2 * bodies.levelRadii[level];
    const end = findRuns(bodies, level);
    for (let run = 0; run < end; run += 2) {
      for (let body = bodies.runs[run]; body < bodies.runs[run + 1]; body++) {
        const dx = bodies.x[body] - bodies.numbers[DISC_X];
        const dy = bodies.y[body] - bodies.numbers[DISC_Y];
        const reach = radius + bodies.radius[body];
        if (dx * dx + dy * dy < reach * reach && bodies.ids[body] !== ownId) return false;
      }
    }
  }
  return true;
}
