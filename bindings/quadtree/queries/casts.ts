// Rays and sweeps: the kernel lists obstacles in the order their bounds are met, and the exact sweep picks among them.

import { ROUNDING_MARGIN } from "../../../assembly/common/rounding";
import { NO_ITEM } from "../../../assembly/quadtree/constants";
import { checkFinite } from "../../common/checks";
import { lengthOf } from "../../geometry/distance";
import { findGraze, findSeams, type Graze } from "../../geometry/graze";
import { crossLine, findImpact, wayOut } from "../../geometry/impact";
import { flushX, flushY, penetratesAt } from "../../geometry/overlap";
import type { Point } from "../../geometry/shapes";
import { Solid } from "../../geometry/solid";
import { MIN_ROUNDED } from "../../geometry/tolerances";
import type { CastRequest, Selection } from "../input/options";
import type { Items } from "../store/items";
import type { Hit } from "../types";
import { accepts, closestIds, keyOfRest, setProbeAround, WIDENING } from "./probe";
import { Ray } from "./ray";

/** The first search asks for this many items more than the hits wanted. */
const SPARE_CANDIDATES = 3;
const MAX_NUDGES = 4;

/** A shape and its motion. */
export interface Motion {
  readonly mover: Solid;
  /** The mover's id, if it is held. It never hits itself. */
  readonly self: number;
  readonly dx: number;
  readonly dy: number;
}

/** What a cast learns about the items. */
interface Findings {
  struck: Hit<number>[];
  grazes: Graze[];
  /** Those that may be in the way of the first hit. */
  met: number[];
  /** Those that the mover meets corner to corner. */
  corners: Set<number> | undefined;
  /** Those where a ray is stopped between the item and another, and not by a face. */
  seams: Set<number> | undefined;
}

/** Whether the mover, put at a point, is in the way of something. */
type Blockers = (point: Point) => boolean;

const spare = /* @__PURE__ */ new Solid();
const otherSpare = /* @__PURE__ */ new Solid();

export function motionOf(mover: Solid, self: number, dx: number, dy: number): Motion {
  return { mover, self, dx: checkFinite("dx", dx), dy: checkFinite("dy", dy) };
}

/** Which items stop a mover, by their layers and masks. */
export interface Layers {
  /** An item must be on one of these layers. */
  readonly mask: number;
  /** If the mover goes by its own layer: that, of which an item's mask must have a bit. */
  readonly ownLayer: number | undefined;
}

/** A held mover collides with what it would pair with, unless the call has a mask of its own. */
export function layersOf({ kernel }: Items, self: number, { mask, isMaskGiven }: Selection): Layers {
  if (self === NO_ITEM || isMaskGiven) return { mask, ownLayer: undefined };
  const { layers, masks } = kernel.columns();
  return { mask: masks[self], ownLayer: layers[self] };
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
  const { filter } = request.selection;
  const { mask, ownLayer } = layersOf(items, self, request.selection);
  const isStill = dx === 0 && dy === 0;
  if (count === 0 || (isStill && !inside)) return [];

  // The margin makes the kernel's times early, whatever the rounding.
  const margin = ROUNDING_MARGIN * Math.max(mover.magnitude, Math.abs(dx), Math.abs(dy));
  const ray = isRay ? new Ray(mover, dx, dy, margin) : undefined;
  const findings: Findings = { struck: [], grazes: [], met: [], corners: undefined, seams: undefined };
  const { struck, grazes } = findings;
  let hits = struck;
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
    for (let columns = items.kernel.columns(); seen < ids.length; seen++) {
      // Past the first hit, a circle adds only its own hit. A ray is no item, so it has no `self` or `ownLayer` to test.
      if (ray && !filter && keys[keysStart + seen] > earliest)
        seen = ray.meetCircles(columns, ids, seen, ids.length, struck);
      if (seen === ids.length) break;
      const id = ids[seen];
      if (id === self || (ownLayer !== undefined && !(columns.masks[id] & ownLayer))) continue;
      if (filter) {
        const isAccepted = accepts(items, filter, id);
        columns = items.kernel.columns();
        if (!isAccepted) continue;
      }
      const before = struck.length;
      if (!ray || ray.meetCircles(columns, ids, seen, seen + 1, struck) === seen) {
        meet(motion, id, items.shapes.obstacleOf(columns, id, spare), inside, isRay, findings);
      }
      // Only what is reached by the time of the first hit can be in that one's way. A filter may have spoilt the keys.
      if (!filter && keys[keysStart + seen] > earliest) continue;
      findings.met.push(id);
      if (struck.length > before && struck[before].t < earliest) earliest = struck[before].t;
    }
    hits = inOrder(grazes.length > 1 ? struck.concat(seamHits(grazes, motion, findings)) : struck);
    if (hits.length >= count) latest = hits[count - 1].t;
    if (latest < rest) break;
  }
  if (findings.corners) turnCornersToFaces(hits, findings.corners, motion);
  if (hits.length > count) hits.length = count;
  placeAll(items, hits, motion, findings);
  return hits;
}

/** Sweeps against one item, and notes what comes of it. */
function meet(
  { mover, dx, dy }: Motion,
  id: number,
  obstacle: Solid,
  inside: boolean,
  isRay: boolean,
  findings: Findings,
): void {
  const { x, y } = mover;
  const found =
    inside && penetratesAt(mover, x, y, obstacle)
      ? wayOut(mover, x, y, dx, dy, obstacle, 0)
      : findImpact(mover, dx, dy, obstacle);
  if (found) {
    findings.struck.push({ item: id, t: found.t, x, y, normalX: found.normalX, normalY: found.normalY });
    if (found.isCorner) findings.corners = (findings.corners ?? new Set<number>()).add(id);
    return;
  }
  const graze = isRay && findGraze(x, y, dx, dy, obstacle, id);
  if (graze) findings.grazes.push(graze);
}

function seamHits(grazes: Graze[], { mover: { x, y }, dx, dy }: Motion, findings: Findings): Hit<number>[] {
  const length = lengthOf(dx, dy);
  const seams = findSeams(grazes);
  findings.seams = new Set(seams.map(({ id }) => id));
  // Subtracting from 0 never gives -0.
  return seams.map(({ id, t }) => ({ item: id, t, x, y, normalX: 0 - dx / length, normalY: 0 - dy / length }));
}

function compare(a: Hit<number>, b: Hit<number>): number {
  return a.t - b.t || a.item - b.item;
}

/** They come nearly in order, so an insertion sort is quickest, until it proves otherwise. */
function inOrder(hits: Hit<number>[]): Hit<number>[] {
  for (let next = 1, movesLeft = 8 * hits.length; next < hits.length; next++) {
    const hit = hits[next];
    if (hits[next - 1].t < hit.t) continue;
    let place = next;
    for (; place > 0 && compare(hits[place - 1], hit) > 0; place--) hits[place] = hits[place - 1];
    hits[place] = hit;
    movesLeft -= next - place;
    if (movesLeft < 0) return hits.sort(compare);
  }
  return hits;
}

/** At the seam between two tiles, the corner of one takes the normal of the face that the two make together. */
function turnCornersToFaces(hits: Hit<number>[], corners: Set<number>, { dx, dy }: Motion): void {
  const isFace = ({ item, normalX, normalY }: Hit<number>): boolean =>
    !corners.has(item) && (normalX === 0 || normalY === 0) && normalX * dx + normalY * dy < 0;
  for (let first = 0, end = 0; first < hits.length; first = end) {
    while (end < hits.length && hits[end].t === hits[first].t) end++;
    const together = hits.slice(first, end);
    const face = together.find(isFace);
    if (!face) continue;
    for (const hit of together) {
      if (corners.has(hit.item)) Object.assign(hit, { normalX: face.normalX, normalY: face.normalY });
    }
  }
}

function placeAll(items: Items, hits: Hit<number>[], motion: Motion, { met, seams }: Findings): void {
  const { mover } = motion;
  const columns = items.kernel.columns();
  for (let i = 0; i < hits.length; i++) {
    // A hit that has left the start was placed as it was found.
    if (i > 0 && (hits[i].x !== mover.x || hits[i].y !== mover.y)) continue;
    const { item, t } = hits[i];
    // Only the first hit can be clear of everything, since the later ones lie beyond it.
    const others = i === 0 && met.length > 1 ? blockersAmong(items, met, mover, item) : undefined;
    const isSeam = seams?.has(item) === true;
    const obstacle = items.shapes.obstacleOf(columns, item, spare);
    if (t > 0 || penetratesAt(mover, mover.x, mover.y, obstacle)) place(hits[i], motion, obstacle, isSeam, others);
  }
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
