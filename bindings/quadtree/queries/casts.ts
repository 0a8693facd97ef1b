// Rays and sweeps: the kernel lists obstacles in the order their bounds are met, and the exact sweep picks among them.
import { NO_ITEM, ROUNDING_MARGIN } from "../../../assembly/quadtree/constants";
import { checkFinite } from "../../common/checks";
import type { Point } from "../../common/shapes";
import type { CastRequest } from "../input/options";
import { lengthOf } from "../shapes/distance";
import { findGraze, findSeams, type Graze } from "../shapes/graze";
import { crossLine, findImpact, wayOut } from "../shapes/impact";
import { flushX, flushY, penetratesAt } from "../shapes/overlap";
import { impact } from "../shapes/ray";
import { type Impact, Solid } from "../shapes/solid";
import type { Items } from "../store/items";
import type { Hit } from "../types";
import { accepts, closestIds, keyOfRest, setProbeAround, WIDENING } from "./probe";

/** The first search asks for this many items more than the hits wanted. */
const SPARE_CANDIDATES = 3;
const MAX_NUDGES = 4;
const MIN_ROUNDED = 1e-290;

/** A shape and its motion. */
export interface Motion {
  readonly mover: Solid;
  /** The mover's id, if it is held. It never hits itself. */
  readonly self: number;
  readonly dx: number;
  readonly dy: number;
}

interface Meeting {
  id: number;
  impact: Impact;
  /** The ray is stopped between this item and another, and not by a face. */
  isSeam: boolean;
}

/** Whether the mover, put at a point, is in the way of something. */
type Blockers = (point: Point) => boolean;

const spare = /* @__PURE__ */ new Solid();
const otherSpare = /* @__PURE__ */ new Solid();

export function motionOf(mover: Solid, self: number, dx: number, dy: number): Motion {
  return { mover, self, dx: checkFinite("dx", dx), dy: checkFinite("dy", dy) };
}

export function raycast(
  items: Items,
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  request: CastRequest,
): Hit<number>[] {
  if (!Number.isFinite(x1 - x0) || !Number.isFinite(y1 - y0)) {
    throw new RangeError(`The ray from ${x0}, ${y0} to ${x1}, ${y1} is longer than the largest number.`);
  }
  return cast(items, motionOf(new Solid().moveTo(x0, y0), NO_ITEM, x1 - x0, y1 - y0), request, true);
}

/** The first `count` hits, in order of time and then id. */
export function cast(items: Items, motion: Motion, request: CastRequest, isRay = false): Hit<number>[] {
  const { mover, self, dx, dy } = motion;
  const { count, inside } = request;
  const { mask, filter } = request.selection;
  const isStill = dx === 0 && dy === 0;
  if (count === 0 || (isStill && !inside)) return [];

  // The margin makes the kernel's times early, whatever the rounding.
  const margin = ROUNDING_MARGIN * Math.max(mover.magnitude, Math.abs(dx), Math.abs(dy));
  const met: number[] = [];
  const struck: Meeting[] = [];
  const grazes: Graze[] = [];
  let meetings = struck;
  let earliest = 1;
  for (let seen = 0, most = count + SPARE_CANDIDATES, latest = 1; ; most *= WIDENING) {
    // With no motion at all, the kernel would rank by distance.
    const ids = closestIds(
      items,
      setProbeAround(items, mover, margin, mask),
      most,
      latest,
      isStill ? Number.MIN_VALUE : dx,
      dy,
    );
    const rest = keyOfRest(items, ids.length, most);
    const { keys, keysStart } = items.kernel.found;
    for (; seen < ids.length; seen++) {
      const id = ids[seen];
      if (id === self || (filter && !accepts(items, filter, id))) continue;
      const obstacle = items.shapes.obstacleOf(items.kernel.columns(), id, spare);
      const found =
        inside && penetratesAt(mover, mover.x, mover.y, obstacle)
          ? wayOut(mover, mover.x, mover.y, dx, dy, obstacle, 0)
          : findImpact(mover, dx, dy, obstacle);
      if (found) struck.push({ id, impact: found, isSeam: false });
      if (found && found.t < earliest) earliest = found.t;
      // Only what is reached by the time of the first hit can be in that one's way. A filter may have spoilt the keys.
      if (filter || keys[keysStart + seen] <= earliest) met.push(id);
      const graze = isRay && !found && findGraze(mover.x, mover.y, dx, dy, obstacle, id);
      if (graze) grazes.push(graze);
    }
    meetings = inOrder(grazes.length > 1 ? struck.concat(seamMeetings(grazes, dx, dy)) : struck);
    if (meetings.length >= count) latest = meetings[count - 1].impact.t;
    if (latest < rest) break;
  }
  return hitsOf(items, motion, meetings, Math.min(count, meetings.length), met);
}

function seamMeetings(grazes: Graze[], dx: number, dy: number): Meeting[] {
  const length = lengthOf(dx, dy);
  return findSeams(grazes).map(({ id, t }) => ({ id, impact: impact(t, -dx / length, -dy / length), isSeam: true }));
}

function compare(a: Meeting, b: Meeting): number {
  return a.impact.t - b.impact.t || a.id - b.id;
}

/** They come nearly in order, so an insertion sort is quickest, until it proves otherwise. */
function inOrder(meetings: Meeting[]): Meeting[] {
  for (let next = 1, movesLeft = 8 * meetings.length; next < meetings.length; next++) {
    const meeting = meetings[next];
    let place = next;
    for (; place > 0 && compare(meetings[place - 1], meeting) > 0; place--) meetings[place] = meetings[place - 1];
    meetings[place] = meeting;
    movesLeft -= next - place;
    if (movesLeft < 0) return meetings.sort(compare);
  }
  return meetings;
}

function hitsOf(items: Items, motion: Motion, meetings: Meeting[], count: number, met: number[]): Hit<number>[] {
  const { mover } = motion;
  const hits: Hit<number>[] = new Array(count);
  const columns = items.kernel.columns();
  let firstAtTime = 0;
  // Null until it has been looked for.
  let face: Impact | undefined | null = null;
  for (let i = 0; i < count; i++) {
    const { id, impact, isSeam } = meetings[i];
    const { t } = impact;
    if (t !== meetings[firstAtTime].impact.t) {
      firstAtTime = i;
      face = null;
    }
    if (impact.isCorner && face === null) face = faceAmong(meetings, firstAtTime, motion);
    // At the seam between two tiles, the corner of one takes the normal of the face that the two make together.
    const { normalX, normalY } = impact.isCorner && face ? face : impact;
    hits[i] = { item: id, t, x: mover.x, y: mover.y, normalX, normalY };
    const obstacle = items.shapes.obstacleOf(columns, id, spare);
    // Only the first hit can be clear of everything, since the later ones lie beyond it.
    const others = i === 0 && met.length > 1 ? blockersAmong(items, met, mover, id) : undefined;
    if (t > 0 || penetratesAt(mover, mover.x, mover.y, obstacle)) place(hits[i], motion, obstacle, isSeam, others);
  }
  return hits;
}

/** A flat face that opposes the motion, among the meetings from `first` on that come at one time. */
function faceAmong(meetings: Meeting[], first: number, { dx, dy }: Motion): Impact | undefined {
  for (let i = first; i < meetings.length && meetings[i].impact.t === meetings[first].impact.t; i++) {
    const { impact } = meetings[i];
    const isFlat = !impact.isCorner && (impact.normalX === 0 || impact.normalY === 0);
    if (isFlat && impact.normalX * dx + impact.normalY * dy < 0) return impact;
  }
  return undefined;
}

/**
 * Sets the hit's x and y: flush with a flat face where it can be, and in any case clear of its item and the `others`. A
 * mover that starts inside the item by a mere rounding is lifted out, or it would catch on the next tile of a floor.
 */
function place(
  hit: Hit<number>,
  { mover, dx, dy }: Motion,
  obstacle: Solid,
  isSeam: boolean,
  others: Blockers | undefined,
): void {
  const { t, normalX, normalY } = hit;
  const x = t > 0 && normalY === 0 && !isSeam ? flushX(mover, obstacle, normalX) : mover.x + dx * t;
  const y = t > 0 && normalX === 0 && !isSeam ? flushY(mover, obstacle, normalY) : mover.y + dy * t;
  let scale = Math.max(Math.abs(x), Math.abs(y), mover.maxX, mover.maxY, mover.radius + obstacle.radius, MIN_ROUNDED);
  if (mover.hull || obstacle.hull) scale = Math.max(scale, mover.magnitude, obstacle.magnitude);
  for (let nudges = 0, nudge = 0; nudges <= MAX_NUDGES; nudges++, nudge = 2 * nudge || Number.EPSILON * scale) {
    hit.x = nudge > 0 ? x + normalX * nudge : x;
    hit.y = nudge > 0 ? y + normalY * nudge : y;
    if (isClearAt(mover, hit, obstacle) && !others?.(hit)) return;
  }
  // Wedged between two things: back off along the way it came. Failing that, the hit stays at the start.
  for (let back = t * Number.EPSILON + Number.MIN_VALUE; back < t; back *= 2) {
    hit.x = mover.x + dx * (t - back);
    hit.y = mover.y + dy * (t - back);
    if (isClearAt(mover, hit, obstacle) && !others?.(hit)) return;
  }
  hit.x = mover.x;
  hit.y = mover.y;
}

/** Those that the mover starts in do not count. */
function blockersAmong({ shapes, kernel }: Items, met: number[], mover: Solid, except: number): Blockers {
  return (point) =>
    met.some((id) => {
      const other = shapes.obstacleOf(kernel.columns(), id, otherSpare);
      return id !== except && !isClearAt(mover, point, other) && !penetratesAt(mover, mover.x, mover.y, other);
    });
}

/** A point left exactly on a wall of no thickness is not clear of it, since it could leave by either side. */
function isClearAt(mover: Solid, { x, y }: Point, obstacle: Solid): boolean {
  if (penetratesAt(mover, x, y, obstacle)) return false;
  return mover.radius + obstacle.radius > 0 || !crossLine(mover, x - mover.x, y - mover.y, obstacle);
}
