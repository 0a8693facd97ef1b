// Sorts the agents into a uniform grid for each level of size. A grid is endless: its rows wrap round in a table of
// buckets, so that a row of cells is still one run of bodies.
import {
  AWAKE,
  CLAIM,
  DISC_RADIUS,
  DISC_X,
  DISC_Y,
  DRIVE_X,
  DRIVE_Y,
  EXISTS,
  FLAGS,
  HOPS,
  LEVEL_RATIO,
  LEVELS,
  MASS,
  MAX_RUNS,
  PAUSE,
  RADIUS,
  RANK,
  ROW_LENGTH,
  SMALLEST_RADIUS,
  TAG_LENGTH,
  VELOCITY_X,
  VELOCITY_Y,
  WISH_X,
  WISH_Y,
  X,
  Y,
} from "./constants";

/** The side of a cell, in the largest radius of its level. */
const CELL_SIDE = 4.0;

/** The distance in buckets from a cell to the one below: about the root of the table's size, and prime to it. */
function pitchOf(size: i32): i32 {
  return (1 << ((33 - (Math.clz32(size) as i32)) >> 1)) + 3;
}

/** A whole number, which may be huge or negative, modulo a power of two. */
function wrapped(whole: f64, size: i32): i32 {
  return (whole - Math.floor(whole / size) * size) as i32;
}

/** Finds each agent's level, and gives each level a table. Returns the count of buckets. */
function makeLevels(bodies: Bodies, idLimit: i32): i32 {
  const smallest = bodies.numbers[SMALLEST_RADIUS];
  for (let level = 0; level < LEVELS; level++) {
    bodies.levelRadii[level] = 0;
    bodies.levelSizes[level] = 0;
  }
  for (let id = 0; id < idLimit; id++) {
    if ((bodies.tags[id * TAG_LENGTH + FLAGS] & EXISTS) === 0) continue;
    const radius = bodies.rows[id * ROW_LENGTH + RADIUS];
    let level = 0;
    for (let limit = smallest * LEVEL_RATIO; radius > limit && level < LEVELS - 1; limit *= LEVEL_RATIO) level++;
    if (radius > bodies.levelRadii[level]) bodies.levelRadii[level] = radius;
    bodies.levelSizes[level] += 1;
    bodies.bucketOf[id] = level;
  }
  let buckets = 0;
  for (let level = 0; level < LEVELS; level++) {
    const count = bodies.levelSizes[level];
    bodies.levelStarts[level] = buckets;
    bodies.levelSizes[level] = count === 0 ? 0 : 2 << (32 - (Math.clz32(count) as i32));
    buckets += bodies.levelSizes[level];
  }
  return buckets;
}

function copyToBody(bodies: Bodies, id: i32, body: i32): void {
  const rows = bodies.rows;
  const row = id * ROW_LENGTH;
  bodies.flags[body] = bodies.tags[id * TAG_LENGTH + FLAGS];
  bodies.hops[body] = bodies.tags[id * TAG_LENGTH + HOPS];
  bodies.x[body] = rows[row + X];
  bodies.y[body] = rows[row + Y];
  bodies.radius[body] = rows[row + RADIUS];
  bodies.mass[body] = rows[row + MASS];
  bodies.velocityX[body] = rows[row + VELOCITY_X];
  bodies.velocityY[body] = rows[row + VELOCITY_Y];
  bodies.wishX[body] = rows[row + WISH_X];
  bodies.wishY[body] = rows[row + WISH_Y];
  bodies.driveX[body] = rows[row + DRIVE_X];
  bodies.driveY[body] = rows[row + DRIVE_Y];
  bodies.rank[body] = rows[row + RANK];
  bodies.claim[body] = rows[row + CLAIM];
  bodies.pause[body] = rows[row + PAUSE];
  bodies.nextX[body] = rows[row + X];
  bodies.nextY[body] = rows[row + Y];
}

/** A counting sort, which keeps the order of ids within a bucket. Returns how many are awake. */
export function sortBodies(bodies: Bodies, idLimit: i32): i32 {
  const buckets = bodies.buckets;
  const bucketCount = makeLevels(bodies, idLimit);
  for (let bucket = 0; bucket <= bucketCount; bucket++) buckets[bucket] = 0;
  for (let id = 0; id < idLimit; id++) {
    if ((bodies.tags[id * TAG_LENGTH + FLAGS] & EXISTS) === 0) continue;
    const level = bodies.bucketOf[id];
    const size = bodies.levelSizes[level];
    const side = CELL_SIDE * bodies.levelRadii[level];
    const column = Math.floor(bodies.rows[id * ROW_LENGTH + X] / side);
    const row = Math.floor(bodies.rows[id * ROW_LENGTH + Y] / side);
    const bucket = bodies.levelStarts[level] + wrapped(column + row * pitchOf(size), size);
    bodies.bucketOf[id] = bucket;
    buckets[bucket] += 1;
  }
  for (let bucket = 1; bucket <= bucketCount; bucket++) buckets[bucket] += buckets[bucket - 1];
  for (let id = idLimit - 1; id >= 0; id--) {
    if ((bodies.tags[id * TAG_LENGTH + FLAGS] & EXISTS) === 0) continue;
    const bucket = bodies.bucketOf[id];
    buckets[bucket] -= 1;
    bodies.ids[buckets[bucket]] = id;
  }
  let awake = 0;
  for (let body = 0; body < buckets[bucketCount]; body++) {
    copyToBody(bodies, bodies.ids[body], body);
    if ((bodies.flags[body] & AWAKE) !== 0) bodies.awake[awake++] = body;
  }
  return awake;
}

/** Lists runs of bodies that hold, once each, all those of a level whose centres are in the disc. Returns their end. */
export function findRuns(bodies: Bodies, level: i32): i32 {
  const numbers = bodies.numbers;
  const runs = bodies.runs;
  const buckets = bodies.buckets;
  const start = bodies.levelStarts[level];
  const size = bodies.levelSizes[level];
  const pitch = pitchOf(size);
  const side = CELL_SIDE * bodies.levelRadii[level];
  const left = Math.floor((numbers[DISC_X] - numbers[DISC_RADIUS]) / side);
  const top = Math.floor((numbers[DISC_Y] - numbers[DISC_RADIUS]) / side);
  const columns = Math.floor((numbers[DISC_X] + numbers[DISC_RADIUS]) / side) - left + 1;
  const rows = Math.floor((numbers[DISC_Y] + numbers[DISC_RADIUS]) / side) - top + 1;
  if (columns > pitch || rows * pitch > size || rows >= MAX_RUNS) {
    runs[0] = buckets[start];
    runs[1] = buckets[start + size];
    return 2;
  }
  let end = 0;
  let first = wrapped(left + top * pitch, size);
  for (let row = rows as i32; row > 0; row--) {
    const last = first + (columns as i32);
    runs[end++] = buckets[start + first];
    if (last > size) {
      runs[end++] = buckets[start + size];
      runs[end++] = buckets[start];
    }
    runs[end++] = buckets[start + (last > size ? last - size : last)];
    first = (first + pitch) & (size - 1);
  }
  return end;
}
