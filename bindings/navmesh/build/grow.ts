// The bands along walls that a round body's centre must keep out of.
import { addOuterArc } from "../shapes/arcs";
import { norm, type Ring } from "../shapes/bounds";
import { ANGLE_SLACK, STUB } from "../tolerances";
import { WALL_SIZE } from "./outline";

/**
 * One ring for each run of walls: along the walls, and back at `radius` from them. It may cross itself, but it winds round
 * each point of the band at least once. A run ends with the arc round its last corner, up to where the next band starts.
 */
export function bandsAlong(walls: readonly number[], radius: number): Ring[] {
  const bands: Ring[] = [];
  for (let first = 0; first < walls.length; ) {
    let last = first;
    while (last + WALL_SIZE < walls.length && runsOn(walls, last, radius)) last += WALL_SIZE;
    const band: Ring = [];
    for (let at = first; at <= last; at += WALL_SIZE) band.push(walls[at], walls[at + 1]);
    band.push(walls[last + 2], walls[last + 3]);
    for (let at = last; at >= first; at -= WALL_SIZE) addJoin(band, walls, at, radius, at === last);
    const [dx, dy] = directionOf(walls, first);
    band.push(walls[first] - radius * dy, walls[first + 1] + radius * dx);
    // A spur, well within the radius of the first corner, covers the crack that rounding leaves from the band before.
    band.push(walls[first] - radius * (0.8 * dx - 0.3 * dy), walls[first + 1] - radius * (0.8 * dy + 0.3 * dx));
    bands.push(band);
    first = last + WALL_SIZE;
  }
  return bands;
}

function directionOf(walls: readonly number[], at: number): [number, number] {
  const dx = walls[at + 2] - walls[at];
  const dy = walls[at + 3] - walls[at + 1];
  return [dx / norm(dx, dy), dy / norm(dx, dy)];
}

/** Whether the next wall in the list joins this one's run. None joins a stub, whose direction may be mostly rounding. */
function runsOn(walls: readonly number[], at: number, radius: number): boolean {
  const next = at + WALL_SIZE;
  if (norm(walls[at + 2] - walls[at], walls[at + 3] - walls[at + 1]) < STUB * radius) return false;
  if (walls[at + 2] !== walls[next] || walls[at + 3] !== walls[next + 1]) return false;
  const [dx, dy] = directionOf(walls, next);
  return walls[at + 4] === dx && walls[at + 5] === dy;
}

/** The far side of the band at the end of a wall, coming from the wall that follows it. */
function addJoin(band: Ring, walls: readonly number[], at: number, radius: number, isLast: boolean): void {
  const [x, y, nextX, nextY] = walls.slice(at + 2, at + WALL_SIZE);
  const [dx, dy] = directionOf(walls, at);
  const turn = dx * nextY - dy * nextX;
  const isStraight = Math.abs(turn) <= ANGLE_SLACK && dx * nextX + dy * nextY > 0;
  // The tip of a segment turns right back, by a turn that rounding may put either side of 0.
  const isHollow = turn > ANGLE_SLACK;
  if (isLast !== isHollow) band.push(x - radius * nextY, y + radius * nextX);
  if (!isHollow) {
    if (!(isLast && isStraight)) addOuterArc(band, x, y, radius, -nextY, nextX, -dy, dx);
    return;
  }
  // In a hollow corner the two bands overlap. Going by the corner itself keeps both whole, however short their walls.
  if (!isLast) band.push(x, y);
  band.push(x - radius * dy, y + radius * dx);
}
