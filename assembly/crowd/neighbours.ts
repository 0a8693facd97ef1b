// Lists what is near each body that is awake, testing two others at once. Its twin is in bindings/crowd/kernel/ts/.
import { hoisted } from "../common/memory";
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
} from "./constants";
import { look, markIfBuried } from "./look";

/** How many of one body's threats are waiting in `spare`. */
let threatCount = 0;


@inline
function dot(ax: v128, ay: v128, bx: v128, by: v128): v128 {
  return f64x2.add(f64x2.mul(ax, bx), f64x2.mul(ay, by));
}

/** Adds the contacts in the runs to `near` and the threats to `spare`. Returns the end of `near`, or -1 if it is full. */
function scanRuns(bodies: Bodies, body: i32, runsEnd: i32, used: i32, capacity: i32): i32 {
  const near = bodies.near;
  const threats = bodies.spare;
  const xs = bodies.x;
  const ys = bodies.y;
  const radii = bodies.radius;
  const velocitiesX = bodies.velocityX;
  const velocitiesY = bodies.velocityY;
  const x = f64x2.splat(xs[body]);
  const y = f64x2.splat(ys[body]);
  const radius = f64x2.splat(radii[body]);
  const wishX = f64x2.splat(bodies.wishX[body]);
  const wishY = f64x2.splat(bodies.wishY[body]);
  const pace = Math.sqrt(bodies.wishX[body] * bodies.wishX[body] + bodies.wishY[body] * bodies.wishY[body]);
  // With no wish, the disc that it looks at is empty.
  const aheadX = hoisted(f64x2.splat(pace > 0 ? (LOOK_AHEAD * bodies.wishX[body]) / pace : Infinity));
  const aheadY = hoisted(f64x2.splat(pace > 0 ? (LOOK_AHEAD * bodies.wishY[body]) / pace : Infinity));
  const contactReach = hoisted(f64x2.splat(CONTACT_REACH * CONTACT_REACH));
  const lookRadius = hoisted(f64x2.splat(LOOK_RADIUS * LOOK_RADIUS));
  const berth = hoisted(f64x2.splat(BERTH * BERTH));
  let count = threatCount;
  for (let run = 0; run < runsEnd; run += 2) {
    const end = bodies.runs[run + 1];
    if (used + end - bodies.runs[run] >= capacity) return -1;
    for (let other = bodies.runs[run]; other < end; other += 2) {
      const dx = f64x2.sub(v128.load(xs.addressOf(other)), x);
      const dy = f64x2.sub(v128.load(ys.addressOf(other)), y);
      const reach = f64x2.add(v128.load(radii.addressOf(other)), radius);
      const reachSquared = f64x2.mul(reach, reach);
      const isContact = f64x2.lt(dot(dx, dy, dx, dy), f64x2.mul(contactReach, reachSquared));

      const offX = f64x2.sub(dx, f64x2.mul(aheadX, reach));
      const offY = f64x2.sub(dy, f64x2.mul(aheadY, reach));
      const isSeen = f64x2.lt(dot(offX, offY, offX, offY), f64x2.mul(lookRadius, reachSquared));
      const closingX = f64x2.sub(wishX, v128.load(velocitiesX.addressOf(other)));
      const closingY = f64x2.sub(wishY, v128.load(velocitiesY.addressOf(other)));
      const nears = f64x2.gt(dot(closingX, closingY, dx, dy), f64x2.splat(0));
      const miss = f64x2.sub(f64x2.mul(closingX, dy), f64x2.mul(closingY, dx));
      const allowed = f64x2.mul(f64x2.mul(berth, reachSquared), dot(closingX, closingY, closingX, closingY));
      const isThreat = v128.and(v128.and(isSeen, nears), f64x2.lt(f64x2.mul(miss, miss), allowed));

      // Each is written, and kept only if it counts: which do is too irregular to branch on.
      const lanes = i32(other !== body) | ((i32(other + 1 !== body) & i32(other + 1 < end)) << 1);
      const contactBits = i64x2.bitmask(isContact) & lanes;
      const threatBits = i64x2.bitmask(isThreat) & lanes;
      near[used] = other;
      used += contactBits & 1;
      near[used] = other + 1;
      used += contactBits >> 1;
      threats[count] = other;
      count += threatBits & 1;
      threats[count] = other + 1;
      count += threatBits >> 1;
    }
  }
  threatCount = count;
  return used;
}

/** Adds the walls that face a body and whose boxes it can reach. */
function scanWalls(bodies: Bodies, body: i32, first: i32, end: i32, used: i32): i32 {
  const centre = f64x2(bodies.x[body], bodies.y[body]);
  const reach = f64x2.splat((1 + MAX_SHIFT) * bodies.radius[body]);
  const low = hoisted(f64x2.sub(centre, reach));
  const high = hoisted(f64x2.add(centre, reach));
  for (let wall = first; wall < end; wall += WALL_LENGTH) {
    const from = v128.load(bodies.walls.addressOf(wall));
    const to = v128.load(bodies.walls.addressOf(wall + 2));
    if (v128.any_true(v128.or(f64x2.gt(f64x2.pmin(from, to), high), f64x2.lt(f64x2.pmax(from, to), low)))) continue;
    const along = f64x2.sub(to, from);
    const off = f64x2.sub(centre, from);
    const products = f64x2.mul(along, v128.shuffle<f64>(off, off, 1, 0));
    if (f64x2.extract_lane(products, 0) >= f64x2.extract_lane(products, 1)) bodies.near[used++] = wall;
  }
  return used;
}

/** Returns how much of `near` it has filled, or -1 if that needs to be longer. */
export function findNeighbours(bodies: Bodies, awakeCount: i32, capacity: i32): i32 {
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
