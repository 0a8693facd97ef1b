// Gets the body out of what it starts in and was not pushed by: a wall that it was put in, say.
//
// Each obstacle's own shortest way out may lead into the next tile of a floor. So several offsets are tried, shortest
// first, and one is taken only if it ends clear of everything and passes through nothing new.

import { lengthOf } from "../../../geometry/distance";
import { flushX, flushY, penetratesAt, separationAt } from "../../../geometry/overlap";
import type { Point } from "../../../geometry/shapes";
import type { Separation } from "../../../geometry/solid";
import type { Hit } from "../../types";
import type { Body, Neighbour } from "./body";
import { addHit } from "./hits";

/** A body that cannot get clear within this many times its deepest overlap is crushed. */
const MAX_DEPTHS = 4;
/** Offsets are worked out from this many of the nearest surfaces. */
const MAX_SURFACES = 8;

interface Surface extends Separation {
  neighbour: Neighbour;
}

function surfaceOf({ solid }: Body, neighbour: Neighbour): Surface {
  const { distance, normalX, normalY } = separationAt(solid, solid.x, solid.y, neighbour.solid);
  return { distance, normalX, normalY, neighbour };
}

/** A crushed body stays where it is. Either way, what it overlapped is added to `hits`. */
export function pushOut(body: Body, hits: Hit<number>[]): void {
  const { solid } = body;
  let overlaps: Surface[] | undefined;
  for (const neighbour of body.neighbours) {
    if (
      neighbour.isOneWay ||
      body.presses?.has(neighbour.id) ||
      !penetratesAt(solid, solid.x, solid.y, neighbour.solid)
    )
      continue;
    const surface = surfaceOf(body, neighbour);
    // Half a skin, so that no sweep starts on the very edge of what it forgives.
    if (surface.distance >= -body.skin / 2) continue;
    overlaps ??= [];
    overlaps.push(surface);
  }
  if (!overlaps) return;

  const offset = body.presses ? undefined : findWayOut(body, overlaps);
  if (offset) solid.moveTo(solid.x + offset.x, solid.y + offset.y);
  const surfaces = overlaps.map(({ neighbour }) => surfaceOf(body, neighbour));
  for (const { neighbour, normalX, normalY } of surfaces) body.makeFlush(neighbour, normalX, normalY);
  for (const surface of surfaces) addHit(body, surface, 0, hits);
}

function findWayOut(body: Body, overlaps: Surface[]): Point | undefined {
  const deepest = overlaps.reduce((a, b) => (b.distance < a.distance ? b : a));
  const limit = -MAX_DEPTHS * deepest.distance;
  const overlapped = new Set(overlaps.map(({ neighbour }) => neighbour.id));
  const leadsClear = ({ x, y }: Point): boolean =>
    lengthOf(x, y) <= limit &&
    !body.sweep(x, y, ({ neighbour }) => !neighbour.isOneWay && !overlapped.has(neighbour.id)) &&
    !overlaps.some(({ neighbour }) => body.isInside(neighbour, body.solid.x + x, body.solid.y + y));

  // Straight up out of a floor, so that a rising slope does not shed its rider.
  const { up } = body.request;
  const lift = -deepest.distance / body.rise(deepest.normalX, deepest.normalY);
  const plain = up && body.isFloor(deepest) ? { x: up.x * lift, y: up.y * lift } : offsetFrom(deepest);
  if (leadsClear(plain)) return plain;

  body.gather(0, 0, limit);
  const surfaces = body.neighbours
    .filter(({ isOneWay }) => !isOneWay)
    .map((neighbour) => surfaceOf(body, neighbour))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_SURFACES);
  const offsets = offsetsAlongAxes(body, overlaps);
  for (const [i, surface] of surfaces.entries()) {
    if (surface.distance >= 0) break;
    offsets.push(offsetFrom(surface), ...surfaces.slice(i + 1).map((other) => offsetFromBoth(surface, other)));
  }
  return offsets
    .filter(({ x, y }) => lengthOf(x, y) <= limit)
    .sort((a, b) => lengthOf(a.x, a.y) - lengthOf(b.x, b.y))
    .find(leadsClear);
}

function offsetFrom({ distance, normalX, normalY }: Separation): Point {
  return { x: -distance * normalX, y: -distance * normalY };
}

/** To where the body touches both surfaces, as in a wedge. Not finite if they are parallel. */
function offsetFromBoth(a: Separation, b: Separation): Point {
  const determinant = a.normalX * b.normalY - a.normalY * b.normalX;
  return {
    x: (b.distance * a.normalY - a.distance * b.normalY) / determinant,
    y: (a.distance * b.normalX - b.distance * a.normalX) / determinant,
  };
}

/** Past the bounds of all that it overlaps, in each of the four directions. */
function offsetsAlongAxes({ solid }: Body, overlaps: Surface[]): Point[] {
  return [-1, 1].flatMap((sign) => {
    let x = 0;
    let y = 0;
    for (const { neighbour } of overlaps) {
      x = Math.max(x, sign * (flushX(solid, neighbour.solid, sign) - solid.x));
      y = Math.max(y, sign * (flushY(solid, neighbour.solid, sign) - solid.y));
    }
    return [
      { x: 0, y: sign * y },
      { x: sign * x, y: 0 },
    ];
  });
}
