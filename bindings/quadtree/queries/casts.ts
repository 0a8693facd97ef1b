// Rays and sweeps: the kernel lists obstacles in the order their bounds are met, and the exact sweep picks among them.
import { NO_ITEM, ROUNDING_MARGIN } from "../../../assembly/quadtree/constants";
import { checkFinite } from "../../common/checks";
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

const spare = /* @__PURE__ */ new Solid();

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
    for (; seen < ids.length; seen++) {
      const id = ids[seen];
      if (id === self || (filter && !accepts(items, filter, id))) continue;
      met.push(id);
      const obstacle = obstacleAt(items, id);
      const found =
        inside && penetratesAt(mover, mover.x, mover.y, obstacle)
          ? wayOut(mover, mover.x, mover.y, dx, dy, obstacle, 0)
          : findImpact(mover, dx, dy, obstacle);
      if (found) struck.push({ id, impact: found, isSeam: false });
      const graze = isRay && !found && findGraze(mover.x, mover.y, dx, dy, obstacle, id);
      if (graze) grazes.push(graze);
    }
    meetings = inOrder(grazes.length > 1 ? struck.concat(seamMeetings(grazes, dx, dy)) : struck);
    if (meetings.length >= count) latest = meetings[count - 1].impact.t;
    if (latest < rest) break;
  }
  return hitsOf(items, motion, meetings, Math.min(count, meetings.length), met);
}

/** Good until the next. */
function obstacleAt({ shapes, kernel }: Items, id: number): Solid {
  return shapes.obstacleOf(kernel.columns(), id, spare);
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
  let face: Impact | undefined;
  for (let i = 0; i < count; i++) {
    const { id, impact, isSeam } = meetings[i];
    const { t } = impact;
    if (i === 0 || t !== meetings[i - 1].impact.t) face = faceAmong(meetings, i, motion);
    // At the seam between two tiles, the corner of one takes the normal of the face that the two make together.
    const { normalX, normalY } = impact.isCorner && face ? face : impact;
    hits[i] = { item: id, t, x: mover.x, y: mover.y, normalX, normalY };
    // Only the first hit can be clear of everything, since the later ones lie beyond it.
    if (t > 0 || penetratesAt(mover, mover.x, mover.y, obstacleAt(items, id)))
      place(items, hits[i], motion, isSeam, i === 0 ? met : undefined);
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
  items: Items,
  hit: Hit<number>,
  { mover, dx, dy }: Motion,
  isSeam: boolean,
  others: number[] | undefined,
): void {
  const { t, normalX, normalY } = hit;
  const obstacle = obstacleAt(items, hit.item);
  const x = t > 0 && normalY === 0 && !isSeam ? flushX(mover, obstacle, normalX) : mover.x + dx * t;
  const y = t > 0 && normalX === 0 && !isSeam ? flushY(mover, obstacle, normalY) : mover.y + dy * t;
  const { maxX, maxY, radius } = mover;
  const scale = Math.max(Math.abs(x), Math.abs(y), maxX, maxY, radius + obstacle.radius, MIN_ROUNDED);
  const rounding =
    Number.EPSILON * (mover.hull || obstacle.hull ? Math.max(scale, mover.magnitude, obstacle.magnitude) : scale);
  if (tryAt(items, hit, mover, x, y, others)) return;
  for (let nudges = 0, nudge = rounding; nudges < MAX_NUDGES; nudges++, nudge *= 2) {
    if (tryAt(items, hit, mover, x + normalX * nudge, y + normalY * nudge, others)) return;
  }
  // Wedged between two things: back off along the way it came. Failing that, the hit stays at the start.
  for (let back = t * Number.EPSILON + Number.MIN_VALUE; back < t; back *= 2) {
    if (tryAt(items, hit, mover, mover.x + dx * (t - back), mover.y + dy * (t - back), others)) return;
  }
}

/** Puts the hit at x, y if the mover is clear there. */
function tryAt(
  items: Items,
  hit: Hit<number>,
  mover: Solid,
  x: number,
  y: number,
  others: number[] | undefined,
): boolean {
  if (!isClearAt(mover, x, y, obstacleAt(items, hit.item))) return false;
  for (let i = 0; others && i < others.length; i++) {
    if (others[i] === hit.item) continue;
    const other = obstacleAt(items, others[i]);
    if (!isClearAt(mover, x, y, other) && !penetratesAt(mover, mover.x, mover.y, other)) return false;
  }
  hit.x = x;
  hit.y = y;
  return true;
}

/** A point left exactly on a wall of no thickness is not clear of it, since it could leave by either side. */
function isClearAt(mover: Solid, x: number, y: number, obstacle: Solid): boolean {
  return !penetratesAt(mover, x, y, obstacle) && !crossLine(mover, x - mover.x, y - mover.y, obstacle);
}
