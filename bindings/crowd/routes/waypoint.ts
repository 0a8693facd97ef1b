import type { Point } from "../../geometry/shapes";
import type { PathPoint } from "../../paths/result";

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/** A turn of a route, or its end. Routes are lists that never change once made, so agents can share their tails. */
export class Waypoint {
  readonly x: number;
  readonly y: number;
  /** It is reached by a link, from the waypoint before. */
  readonly viaLink: boolean;
  /** False if the route only leads as near to the goal as it can. */
  readonly isFound: boolean;
  readonly next: Waypoint | undefined;
  /** The length of the route from here on. */
  readonly rest: number;
  /** `rest` counts a link as nothing, so it may be short while the goal is far off. */
  readonly hasLinkAhead: boolean;
  /** Midway between the headings before and after the turn. An agent has passed once it is on this side. */
  onwardX = 0;
  onwardY = 0;
  /** A group takes the turn abreast, along a line that leads this far outward from it. */
  gateX = 0;
  gateY = 0;

  constructor({ x, y, viaLink }: PathPoint, next: Waypoint | undefined, isFound: boolean) {
    this.x = x;
    this.y = y;
    this.viaLink = viaLink === true;
    this.isFound = isFound;
    this.next = next;
    this.rest = next ? next.rest + (next.viaLink ? 0 : distance(this, next)) : 0;
    this.hasLinkAhead = next !== undefined && (next.viaLink || next.hasLinkAhead);
  }
}

/** The route from a place through the points and then on along `tail`. With neither, it ends where it starts. */
export function routeThrough(from: Point, points: readonly PathPoint[], tail: Waypoint | boolean): Waypoint {
  const isFound = typeof tail === "boolean" ? tail : tail.isFound;
  let next = typeof tail === "boolean" ? undefined : tail;
  for (let index = points.length - 1; index >= 0; index--) {
    const point = points[index];
    const before = points[index - 1] ?? from;
    const waypoint = new Waypoint(point, next, isFound);
    if (next) {
      const [lengthIn, lengthOut] = [distance(before, point) || 1, distance(point, next) || 1];
      waypoint.onwardX = (point.x - before.x) / lengthIn + (next.x - point.x) / lengthOut;
      waypoint.onwardY = (point.y - before.y) / lengthIn + (next.y - point.y) / lengthOut;
    }
    next = waypoint;
  }
  return next ?? new Waypoint({ x: from.x, y: from.y }, undefined, isFound);
}
