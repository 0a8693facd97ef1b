import { WALL_LENGTH } from "../../../assembly/crowd/constants";
import type { Point } from "../../geometry/shapes";
import type { Store } from "../kernel/store";
import type { Body, Ground } from "./ground";
import { Patch, Patches } from "./patches";

export const NO_WALL = -1;
/** A long line is tested against at most this many patches, which are then larger. */
const MAX_PIECES = 64;
/** A body fits where it is this share of its radius from all walls. */
const FITS = 0.99001;
const FIT_PASSES = 8;

/** A body's centre on its way from one point to another, which must keep `clearance` from the walls. */
export class Line {
  fromX = 0;
  fromY = 0;
  toX = 0;
  toY = 0;
  clearance = 0;
}

/** The square of the distance from a point to the segment from the origin to (alongX, alongY). */
export function squaredGap(x: number, y: number, alongX: number, alongY: number): number {
  const product = x * alongX + y * alongY;
  const share = product <= 0 ? 0 : Math.min(product / (alongX * alongX + alongY * alongY), 1);
  return (x - share * alongX) * (x - share * alongX) + (y - share * alongY) * (y - share * alongY);
}

/** The first of a stretch of walls that the line runs into, or NO_WALL. */
export function wallAcross(walls: Float64Array, first: number, end: number, line: Line): number {
  const { fromX, fromY, clearance } = line;
  const dx = line.toX - fromX;
  const dy = line.toY - fromY;
  const least = clearance * clearance;
  for (let wall = first; wall < end; wall += WALL_LENGTH) {
    const ax = walls[wall] - fromX;
    const ay = walls[wall + 1] - fromY;
    const bx = walls[wall + 2] - fromX;
    const by = walls[wall + 3] - fromY;
    if (ax * by < ay * bx) continue;
    const endsBehind = (bx - ax) * (dy - ay) < (by - ay) * (dx - ax);
    if (endsBehind && (dx * ay - dy * ax) * (dx * by - dy * bx) <= 0) return wall;
    if (least === 0) continue;
    if (squaredGap(ax, ay, dx, dy) < least || squaredGap(bx, by, dx, dy) < least) return wall;
    if (squaredGap(dx - ax, dy - ay, bx - ax, by - ay) < least) return wall;
  }
  return NO_WALL;
}

/** Questions about lines and places, answered from the same walls that the kernel holds bodies off. */
export class Walls {
  readonly patches: Patches;
  readonly #store: Store;
  readonly #ground: Ground;
  readonly #patch = new Patch();
  readonly #line = new Line();

  constructor(store: Store, ground: Ground) {
    this.patches = new Patches(store, ground);
    this.#store = store;
    this.#ground = ground;
  }

  /** `clearance` is at most the body's radius. */
  isClear(from: Point, to: Point, clearance: number, body: Body): boolean {
    return this.#across(from, to, clearance, body) === NO_WALL;
  }

  /** The two ends of a wall that is in the way. */
  across(from: Point, to: Point, clearance: number, body: Body): Point[] | undefined {
    const wall = this.#across(from, to, clearance, body);
    const { walls } = this.#store;
    return wall === NO_WALL ? undefined : [wall, wall + 2].map((at) => ({ x: walls[at], y: walls[at + 1] }));
  }

  #across(from: Point, to: Point, clearance: number, body: Body): number {
    const [patch, line] = [this.#patch, this.#line];
    Object.assign(line, { fromX: from.x, fromY: from.y, toX: to.x, toY: to.y, clearance });
    const span = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
    patch.side = this.patches.sideFor(body.radius);
    while (2 * span > MAX_PIECES * patch.side) patch.side *= 2;
    const pieces = Math.floor((2 * span) / patch.side) + 1;
    for (let piece = 0.5, tested = NO_WALL; piece < pieces; piece++) {
      patch.x = from.x + ((to.x - from.x) * piece) / pieces;
      patch.y = from.y + ((to.y - from.y) * piece) / pieces;
      this.patches.find(patch, body.terrain);
      if (patch.first === patch.end || patch.first === tested) continue;
      tested = patch.first;
      const wall = wallAcross(this.#store.walls, patch.first, patch.end, line);
      if (wall !== NO_WALL) return wall;
    }
    return NO_WALL;
  }

  /** The point itself if the body fits there; or else a place beside it, if the walls push it to one. */
  fit(point: Point, body: Body): Point | undefined {
    if (this.#ground.costAt(point, body.terrain) === Infinity) return undefined;
    const place = { x: point.x, y: point.y };
    for (let pass = 0; pass < FIT_PASSES; pass++) {
      if (this.#pushOut(place, body)) continue;
      return pass === 0 ? point : this.isClear(point, place, 0, body) ? place : undefined;
    }
    return undefined;
  }

  /** Moves a place off the wall that the body is deepest in. Returns false if it fits as it is. */
  #pushOut(place: { x: number; y: number }, { radius, terrain }: Body): boolean {
    const patch = this.#patch;
    patch.x = place.x;
    patch.y = place.y;
    patch.side = this.patches.sideFor(radius);
    this.patches.find(patch, terrain);
    const { walls } = this.#store;
    let least = FITS * radius;
    let [outX, outY] = [0, 0];
    for (let wall = patch.first; wall < patch.end; wall += WALL_LENGTH) {
      const alongX = walls[wall + 2] - walls[wall];
      const alongY = walls[wall + 3] - walls[wall + 1];
      const x = place.x - walls[wall];
      const y = place.y - walls[wall + 1];
      if (alongX * y < alongY * x) continue;
      const distance = Math.sqrt(squaredGap(x, y, alongX, alongY));
      if (distance >= least) continue;
      least = distance;
      const length = Math.sqrt(alongX * alongX + alongY * alongY);
      const share = Math.max(Math.min((x * alongX + y * alongY) / (length * length), 1), 0);
      const isAtEnd = distance > 0 && (share === 0 || share === 1);
      outX = isAtEnd ? (x - share * alongX) / distance : -alongY / length;
      outY = isAtEnd ? (y - share * alongY) / distance : alongX / length;
    }
    place.x += (radius - least) * outX;
    place.y += (radius - least) * outY;
    return outX !== 0 || outY !== 0;
  }
}
