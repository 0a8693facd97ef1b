// Where a trip starts and ends on the mesh, when the body does not fit at the points that were given.
import type { Point } from "../../geometry/shapes";
import type { Layer } from "../build/layer";
import { locate, type Place } from "../locate/locate";
import { WallPoints } from "../locate/nearest";
import { areJoined, reachesInto } from "../locate/regions";
import { depthLimitAt, isTrulyOpen, isWayOut } from "../locate/shapes-at";
import { ON_LINE } from "../tolerances";
import { isInSight } from "./clear";
import { searchOf } from "./polyanya";
import { lengthOfPath } from "./polyline";

export interface Departure {
  /** From the start to `place`. */
  readonly lead: readonly Point[];
  readonly place: Place;
}

/** Undefined if the body fits nowhere that it could get to. */
export function departureFrom(layer: Layer, start: Point): Departure | undefined {
  const place = locate(layer, start);
  if (place.spots.length > 0) return { lead: [start], place };
  const { base } = layer;
  const open = locate(base, start);
  if (open.spots.length > 0) return walkToRoom(layer, open);

  const depth = depthLimitAt(base, start);
  const isExit = (to: Point): boolean => isWayOut(base, start, to);
  const direct = depth > 0 ? new WallPoints(layer, start).find(isExit, depth + 2 * layer.radius) : undefined;
  if (direct) return { lead: [start, direct], place: direct };
  const exit = new WallPoints(base, start).find(isExit, depth);
  // With no exit it is outside the area, or walled in among other obstacles, and has to cross something.
  const edge = exit ?? new WallPoints(base, start).next();
  const onward = edge && (layer === base ? { lead: [edge], place: edge } : walkToRoom(layer, edge));
  if (onward) return { lead: [start, ...onward.lead], place: onward.place };
  const nearest = exit ? undefined : new WallPoints(layer, start).next();
  return nearest && { lead: [start, nearest], place: nearest };
}

/** From open ground to the place where the body fits that is the shortest walk away. */
function walkToRoom(layer: Layer, from: Place): Departure | undefined {
  const { base } = layer;
  const places = new WallPoints(layer, from, (leaf) => reachesInto(base, from, leaf));
  let best: Departure | undefined;
  let least = Infinity;
  for (let place = places.next(); place; place = places.next(least - ON_LINE * base.tolerance)) {
    const to = locate(base, place);
    const lead = areJoined(base, from, to) ? searchOf(base).run(from, to, least).path : undefined;
    if (!lead) continue;
    best = { lead, place };
    least = lengthOfPath(lead);
  }
  return best;
}

/** The goal, or the place that stands for one too near a wall. Undefined if neither can be reached. */
export function arrivalAt(layer: Layer, from: Place, goal: Point): Place | undefined {
  const place = locate(layer, goal);
  if (place.spots.length > 0) return areJoined(layer, from, place) ? place : undefined;
  const { base } = layer;
  let open: Place | undefined = locate(base, goal);
  let reach = 2 * layer.radius + ON_LINE * base.tolerance;
  if (open.spots.length === 0) {
    const edge = isTrulyOpen(base, goal) ? new WallPoints(base, goal).next() : undefined;
    if (!edge) return undefined;
    open = edge;
    reach += edge.distance;
  }
  const eye = open;
  const willDo = (near: Place): boolean => areJoined(layer, from, near) && isInSight(base, eye, locate(base, near));
  return new WallPoints(layer, goal).find(willDo, reach);
}

/** The place nearest the goal that can be reached. */
export function nearestArrival(layer: Layer, from: Place, goal: Point): Place {
  const places = new WallPoints(layer, goal, (leaf) => reachesInto(layer, from, leaf));
  return places.find((near) => areJoined(layer, from, near)) ?? from;
}
