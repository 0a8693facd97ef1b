// The way round a barrier of posts that is too long to search. It heads for the target, and where it is stopped keeps one
// hand on the barrier until it is nearer than it has ever been (after Lumelsky and Stepanov's Bug algorithms). It takes
// steps of one radius along the axes, so its work grows only with the barrier's outline.
import type { Circle, Point } from "../../geometry/shapes";
import { farthestSkip } from "../../paths/farthest";
import type { Body } from "../ground/ground";
import { squaredGap, type Walls } from "../ground/walls";
import { distance } from "./waypoint";

/** Clockwise from the east. */
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];
/** It gives up after walking this many times round all the posts, as it must then be following the map's walls. */
const MAX_OUTLINES = 2;
/** Lines keep this share of the radius from the walls, as a body that is pressed against one does. */
const WALL_CLEARANCE = 0.98;
/** In radii. A range that ends just where the body touches a post must not be lost to rounding. */
const RANGE_SLACK = 1e-6;
// Efforts, in microseconds: of filing a post, of a line that is tested, and of each post that it is tested with.
const FILING_EFFORT = 0.3;
const TEST_EFFORT = 0.4;
const POST_EFFORT = 0.01;

function lengthOf(from: Point, points: readonly Point[]): number {
  return points.reduce((sum, point, index) => sum + distance(points[index - 1] ?? from, point), 0);
}

export class Skirt {
  effort = 0;
  readonly #walls: Walls;
  readonly #body: Body;
  readonly #posts: readonly Circle[];
  readonly #maxSteps: number;
  /** Each square lists the posts that a line could meet within half a side of it. */
  readonly #squares = new Map<number, Circle[]>();
  readonly #side: number;

  constructor(walls: Walls, body: Body, posts: readonly Circle[]) {
    this.#walls = walls;
    this.#body = body;
    this.#posts = posts;
    this.#side = 2 * (body.radius + posts.reduce((most, { radius }) => Math.max(most, radius), 0));
    this.#maxSteps = MAX_OUTLINES * posts.reduce((sum, { radius }) => sum + 8 * (radius / body.radius + 1), 0);
    for (const post of posts) {
      for (let square = 0; square < 9; square++) {
        const key = this.#keyAt(post.x, post.y, (square % 3) - 1, Math.floor(square / 3) - 1);
        if (!this.#squares.get(key)?.push(post)) this.#squares.set(key, [post]);
      }
    }
    this.effort = FILING_EFFORT * posts.length;
  }

  /**
   * The turns of the better way by either hand, which ends on the target or else as near it as either came. Its last leg
   * may be blocked within `stopsAt` of the target.
   */
  find(from: Point, target: Point, stopsAt: number): { points: Point[]; isFound: boolean } {
    const trails = [1, -1].map((hand) => this.#trail(from, target, stopsAt, hand));
    const gapOf = (trail: Point[]): number => distance(trail[trail.length - 1], target);
    const least = Math.min(...trails.map(gapOf));
    const [points] = trails
      .filter((trail) => gapOf(trail) === least)
      .map((trail) => this.#tightened(this.#tightened(trail)).slice(1))
      .sort((a, b) => lengthOf(from, a) - lengthOf(from, b));
    return { points, isFound: least === 0 };
  }

  #missesPosts(from: Point, to: Point): boolean {
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const pieces = Math.ceil(distance(from, to) / this.#side);
    for (let piece = 0.5; piece < pieces; piece++) {
      // A target may be any distance off, with nothing but empty squares on the way.
      if (piece > this.#posts.length) return this.#misses(this.#posts, from, dx, dy);
      const near = this.#squares.get(this.#keyAt(from.x + (dx * piece) / pieces, from.y + (dy * piece) / pieces, 0, 0));
      if (!near) this.effort += POST_EFFORT;
      else if (!this.#misses(near, from, dx, dy)) return false;
    }
    return true;
  }

  /** Whether a line keeps the body off some posts. It may leave one that it starts in. */
  #misses(posts: readonly Circle[], from: Point, dx: number, dy: number): boolean {
    this.effort += POST_EFFORT * posts.length;
    for (const { x, y, radius } of posts) {
      const reach = radius + this.#body.radius;
      const isAhead = (x - from.x) * dx + (y - from.y) * dy > 0;
      if (isAhead && squaredGap(x - from.x, y - from.y, dx, dy) < reach * reach) return false;
    }
    return true;
  }

  /** Each step of the walk, as far as the nearest that it comes to the target. `hand` is 1 to turn clockwise at a barrier, or -1. */
  #trail(from: Point, target: Point, stopsAt: number, hand: number): Point[] {
    const { radius } = this.#body;
    const trail = [from];
    const pointAt = (column: number, row: number): Point => ({ x: from.x + column * radius, y: from.y + row * radius });
    let nearest = Infinity;
    let stepsToNearest = 1;
    /** Where it first set off along the present barrier, and in which direction. */
    let firstStep = "";
    for (let column = 0, row = 0, heading = 0; trail.length < this.#maxSteps; ) {
      const here = trail[trail.length - 1];
      const isNearest = distance(here, target) < nearest;
      if (isNearest && this.#canWalkInRange(here, target, stopsAt)) return [...trail, target];
      const [dx, dy] = [target.x - here.x, target.y - here.y];
      const toward = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? 0 : 2) : dy > 0 ? 1 : 3;
      heading = isNearest ? toward : (heading - hand) & 3;
      for (let turns = 0; !this.#isClear(here, pointAt(column + STEP_X[heading], row + STEP_Y[heading])); turns++) {
        if (turns === 3) return trail;
        heading = (heading + hand) & 3;
      }
      const step = `${column} ${row} ${heading}`;
      if (isNearest) [nearest, stepsToNearest, firstStep] = [distance(here, target), trail.length, step];
      else if (step === firstStep) break;
      column += STEP_X[heading];
      row += STEP_Y[heading];
      trail.push(pointAt(column, row));
    }
    return trail.slice(0, stepsToNearest);
  }

  /** The ground that is in range may be a ring so thin that no step lands on it. */
  #canWalkInRange(from: Point, target: Point, stopsAt: number): boolean {
    if (stopsAt <= 0) return this.#isClear(from, target);
    const share = 1 - (stopsAt + RANGE_SLACK * this.#body.radius) / distance(from, target);
    if (share <= 0) return true;
    return this.#isClear(from, { x: from.x + share * (target.x - from.x), y: from.y + share * (target.y - from.y) });
  }

  #tightened(points: readonly Point[]): Point[] {
    const kept = [points[0]];
    for (let from = 0; from < points.length - 1; kept.push(points[from])) {
      from = farthestSkip(from, points.length - 1, (to) => this.#isClear(points[from], points[to]));
    }
    return kept;
  }

  #isClear(from: Point, to: Point): boolean {
    this.effort += TEST_EFFORT;
    return this.#missesPosts(from, to) && this.#walls.isClear(from, to, WALL_CLEARANCE * this.#body.radius, this.#body);
  }

  /** Squares that share a key only share a list. */
  #keyAt(x: number, y: number, across: number, down: number): number {
    return (Math.floor(x / this.#side) + across + 32_749 * (Math.floor(y / this.#side) + down)) | 0;
  }
}
