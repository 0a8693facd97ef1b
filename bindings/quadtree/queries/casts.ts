// Rays and sweeps: the kernel lists obstacles in the order their bounds are met, and the exact sweep picks among them.
import { checkFinite } from "../../common/checks";
import { readMask } from "../input/options";
import { boxRow, CIRCLE_MARK, circleRow } from "../input/shape-encoding";
import { ROUND, type Tables } from "../kernel/columns";
import { crossLine, findImpact, type Impact, type Mover, type Obstacle, penetrates } from "../shapes/impact";
import type { Items } from "../store/items";
import type { Hit, QueryOptions } from "../types";
import { accepts, aim, closestIds, WIDENING } from "./searches";

export const NO_ITEM = -1;
const FIRST_BATCH = 4;
/** The relative margin round the mover's bounds, which makes the kernel's times early whatever the rounding. */
const MARGIN = 1e-14;
const MAX_NUDGES = 4;

export function raycast(
  items: Items,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  options: QueryOptions<number> | undefined,
): Hit<number> | undefined {
  if (!Number.isFinite(x1 - x0) || !Number.isFinite(y1 - y0)) {
    throw new RangeError(`The ray from ${x0}, ${y0} to ${x1}, ${y1} is longer than the largest number.`);
  }
  return sweep(items, circleRow(x0, y0, 0), NO_ITEM, x1 - x0, y1 - y0, options);
}

/** Sweeps the shape in `row`, passing through the item `self`. */
export function sweep(
  items: Items,
  row: Float64Array,
  self: number,
  dx: number,
  dy: number,
  options: QueryOptions<number> | undefined,
): Hit<number> | undefined {
  const mover = moverOf(row);
  checkFinite("dx", dx);
  checkFinite("dy", dy);
  const mask = readMask(options);
  const filter = options?.filter;
  if (dx === 0 && dy === 0) return undefined;

  const met: Obstacle[] = [];
  let first: Impact | undefined;
  let firstId = NO_ITEM;
  let firstObstacle: Obstacle | undefined;
  // A face met at the very time of the first hit.
  let face: Impact | undefined;
  for (let seen = 0, most = FIRST_BATCH; ; most *= WIDENING) {
    const ids = closestIds(items, aimAlong(items, mover, dx, dy, mask), most, first?.t ?? 1, dx, dy);
    const { lastKey } = items.kernel.results;
    for (; seen < ids.length; seen++) {
      const id = ids[seen];
      if (id === self || (filter && !accepts(items, filter, id))) continue;
      const obstacle = obstacleOf(items.kernel.tables(), id);
      met.push(obstacle);
      const impact = findImpact(mover, dx, dy, obstacle);
      if (!impact || (first && impact.t > first.t)) continue;
      if (!first || impact.t < first.t) face = undefined;
      if (!impact.isCorner && isAlongAxis(impact)) face ??= impact;
      if (first && impact.t === first.t && id > firstId) continue;
      first = impact;
      firstId = id;
      firstObstacle = obstacle;
    }
    if (ids.length < most || (first && first.t < lastKey)) break;
  }
  if (!first || !firstObstacle) return undefined;

  // At the seam between two tiles, the corner of one takes the normal of the face that the two make together.
  const opposes = face && face.normalX * dx + face.normalY * dy < 0;
  const { normalX, normalY } = first.isCorner && face && opposes ? face : first;
  const hit = { item: firstId, t: first.t, x: mover.x, y: mover.y, normalX, normalY };
  if (hit.t > 0 || penetrates(mover, mover.x, mover.y, firstObstacle)) place(hit, mover, dx, dy, firstObstacle, met);
  return hit;
}

function isAlongAxis({ normalX, normalY }: Impact): boolean {
  return normalX === 0 || normalY === 0;
}

function moverOf(row: Float64Array): Mover {
  if (row[3] === CIRCLE_MARK) return { x: row[0], y: row[1], width: 0, height: 0, radius: row[2] };
  return { x: row[0], y: row[1], width: row[2], height: row[3], radius: 0 };
}

function obstacleOf({ flags, bounds, measures }: Tables, id: number): Obstacle {
  if (flags[id] & ROUND) {
    const x = measures[3 * id];
    const y = measures[3 * id + 1];
    return { minX: x, minY: y, maxX: x, maxY: y, radius: measures[3 * id + 2] };
  }
  return {
    minX: bounds[4 * id],
    minY: bounds[4 * id + 1],
    maxX: bounds[4 * id + 2],
    maxY: bounds[4 * id + 3],
    radius: 0,
  };
}

/** The size of the numbers involved, which sets the size of their rounding errors. */
function scaleOf({ x, y, width, height, radius }: Mover, dx: number, dy: number): number {
  return Math.max(Math.abs(x), Math.abs(y), width, height, radius, Math.abs(dx), Math.abs(dy));
}

function aimAlong(items: Items, mover: Mover, dx: number, dy: number, mask: number): number {
  const rules = aim(items, boxRow(mover.x, mover.y, mover.width, mover.height), mask);
  const { bounds, probe } = items.kernel.tables();
  const margin = mover.radius + MARGIN * scaleOf(mover, dx, dy);
  bounds[4 * probe] -= margin;
  bounds[4 * probe + 1] -= margin;
  bounds[4 * probe + 2] += margin;
  bounds[4 * probe + 3] += margin;
  return rules;
}

/**
 * Sets the hit's x and y: flush with a flat face where it can be, and in any case clear of all that was met. A mover
 * that starts inside the obstacle by a mere rounding is lifted out, or it would catch on the next tile of a floor.
 */
function place(hit: Hit<number>, mover: Mover, dx: number, dy: number, obstacle: Obstacle, met: Obstacle[]): void {
  const { t, normalX, normalY } = hit;
  const blockers = met.filter((other) => other === obstacle || !penetrates(mover, mover.x, mover.y, other));
  const tryAt = (x: number, y: number): boolean => {
    for (const other of blockers) {
      // A point left exactly on a wall of no thickness could leave by either side.
      if (penetrates(mover, x, y, other) || crossLine(mover, x - mover.x, y - mover.y, other)) return false;
    }
    hit.x = x;
    hit.y = y;
    return true;
  };

  const reach = mover.radius + obstacle.radius;
  let x = mover.x + dx * t;
  let y = mover.y + dy * t;
  if (t > 0 && normalY === 0) x = normalX < 0 ? obstacle.minX - mover.width - reach : obstacle.maxX + reach;
  if (t > 0 && normalX === 0) y = normalY < 0 ? obstacle.minY - mover.height - reach : obstacle.maxY + reach;
  if (tryAt(x, y)) return;

  const rounding = Number.EPSILON * Math.max(Math.abs(x), Math.abs(y), mover.width, mover.height, reach, 1e-290);
  for (let nudges = 0, nudge = rounding; nudges < MAX_NUDGES; nudges++, nudge *= 2) {
    if (tryAt(x + normalX * nudge, y + normalY * nudge)) return;
  }
  // Wedged between two things: back off along the way it came. Failing that, the hit stays at the start.
  for (let back = t * Number.EPSILON + Number.MIN_VALUE; back < t; back *= 2) {
    if (tryAt(mover.x + dx * (t - back), mover.y + dy * (t - back))) return;
  }
}
