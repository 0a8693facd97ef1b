// Who may make whom give way.
import {
  COURSE_X,
  COURSE_Y,
  END_WALL,
  FIRST_WALL,
  GIVES_WAY,
  HOPS,
  INSISTS,
  OWN_RANK,
  RANK,
  ROW_LENGTH,
  STEERED,
  TAG_LENGTH,
} from "./constants";

/** Two go the same way if the cosine between their directions is above this. */
const SAME_WAY = 0.6;
/** A rank is passed on at most this often. So it dies out once its owner has gone, even in a ring of bodies. */
const MAX_HOPS = 32;

export function walks(bodies: Bodies, body: i32): boolean {
  return bodies.wishX[body] !== 0 || bodies.wishY[body] !== 0;
}

export function isByWall(bodies: Bodies, body: i32): boolean {
  return bodies.endWall[body] > bodies.firstWall[body];
}

/** Whether a body stands and cannot be pushed. */
export function isPost(bodies: Bodies, body: i32): boolean {
  return bodies.mass[body] === Infinity && !walks(bodies, body);
}

function goSameWay(bodies: Bodies, body: i32, other: i32): boolean {
  const ax = bodies.wishX[body];
  const ay = bodies.wishY[body];
  const bx = bodies.wishX[other];
  const by = bodies.wishY[other];
  const product = ax * bx + ay * by;
  return product > 0 && product * product > SAME_WAY * SAME_WAY * (ax * ax + ay * ay) * (bx * bx + by * by);
}

/** Wishes alone would not tell, since at a door even those that go opposite ways may both be making for its middle. */
function shareCourse(bodies: Bodies, body: i32, other: i32): boolean {
  const rows = bodies.rows;
  const a = bodies.ids[body] * ROW_LENGTH;
  const b = bodies.ids[other] * ROW_LENGTH;
  const cosine = rows[a + COURSE_X] * rows[b + COURSE_X] + rows[a + COURSE_Y] * rows[b + COURSE_Y];
  return cosine > SAME_WAY && goSameWay(bodies, body, other);
}

/**
 * Where it may be held up, a body takes the highest rank of those that go its way, so that they pass a door as one. That
 * starts only among walls: in the open, a whole ring of agents would come to have one rank.
 */
export function adoptRank(bodies: Bodies, body: i32): void {
  const id = bodies.ids[body];
  let rank = bodies.rows[id * ROW_LENGTH + OWN_RANK];
  let hops = 0;
  if (bodies.hops[body] > 0 || (bodies.flags[body] & INSISTS) !== 0 || isByWall(bodies, body)) {
    const isAmongWalls = bodies.tags[id * TAG_LENGTH + END_WALL] > bodies.tags[id * TAG_LENGTH + FIRST_WALL];
    for (let at = bodies.firstContact[body]; at < bodies.firstThreat[body]; at++) {
      const other = bodies.near[at];
      const isBetter = bodies.rank[other] > rank || (bodies.rank[other] === rank && hops > bodies.hops[other] + 1);
      const mayPassOn = bodies.hops[other] === 0 ? isAmongWalls : MAX_HOPS > bodies.hops[other];
      if (!isBetter || !mayPassOn || !shareCourse(bodies, body, other)) continue;
      rank = bodies.rank[other];
      hops = bodies.hops[other] + 1;
    }
  }
  bodies.rows[id * ROW_LENGTH + RANK] = rank;
  bodies.tags[id * TAG_LENGTH + HOPS] = hops;
}

/**
 * A body queues behind any that go its way, unless it is backing off or is stuck at the very front. One that is steered
 * and one that walks are left to their masses.
 */
export function outranks(bodies: Bodies, body: i32, other: i32): boolean {
  const claim = bodies.claim[body];
  if (claim <= bodies.rank[other] || (bodies.flags[other] & STEERED) !== 0) return false;
  if (!walks(bodies, other)) return bodies.mass[other] !== Infinity;
  if ((bodies.flags[body] & STEERED) !== 0 || bodies.claim[other] > claim) return false;
  return (bodies.flags[body] & GIVES_WAY) !== 0 || claim > bodies.rank[body] || !goSameWay(bodies, body, other);
}
