// Finds one walker's route. It estimates the effort from the answers, so that neither the clock nor a cache can change it.
import type { Circle, Point } from "../../geometry/shapes";
import type { Way } from "../ground/ground";
import { Detour, NEAR_ENOUGH } from "../routes/detour";
import { openGates } from "../routes/gates";
import { Skirt } from "../routes/skirt";
import { distance, routeThrough, type Waypoint } from "../routes/waypoint";
import { nearestPosts, postsFor } from "./posts";
import { DENSITY } from "./resting";
import type { Scene } from "./scene";
import { NO_RANGE, type Order, type Walker } from "./walker";

// Efforts, in microseconds.
export const LINE_EFFORT = 3;
const POST_EFFORT = 0.15;
/** The first search that is this long, for a size and terrain, also has the map work out a view. That fills a frame. */
const LONG_SEARCH = 100;
const VIEW_EFFORT = 4000;

// Lengths, in radii.
const MAX_WIDTH = 24;
/** A line to the goal must keep this far from the walls, to need no search. */
const DIRECT_CLEARANCE = 0.98;
/** A way back to a waypoint that is this much longer than the straight line may no longer be the best to the goal. */
const REJOIN_EXTRA = 12;
/** A detour leads to a waypoint at least this far on. */
const DETOUR_AHEAD = 6;

/** In cells. A shorter trip is first sought on a part of the map. */
const LONG_TRIP = 16;
/** A share of a warm-up more than fills the least that a frame allows, so that rounding cannot let in a second. */
const SHARE_EFFORT = 2500;
const MAX_KINDS = 64;

export class Router {
  /** The effort so far. The planner resets it. */
  spent = 0;
  /** Whether the last way that was found suits the whole class of its body. */
  isShareable = true;
  /** The sizes and terrains for which it has made a long search. */
  readonly searchedKinds = new Set<string>();
  /** How many shares of the warm-up under way are done. */
  warmUpShares = 0;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /**
   * A first long search would stall the game, so what it needs of the map is worked out first, a share each frame.
   * Returns whether the walker must wait for that.
   */
  warmsUpFor(walker: Walker): boolean {
    const scene = this.#scene;
    const { ground } = scene;
    if (walker.need !== "route" || !ground.warmUp || this.searchedKinds.has(this.#kindOf(walker))) return false;
    if (distance(scene.placeOf(walker), scene.goalOf(walker.order as Order)) < LONG_TRIP * ground.grain) return false;
    if (ground.warmUp(walker, this.warmUpShares)) {
      this.warmUpShares++;
      this.spent += SHARE_EFFORT;
      return true;
    }
    if (this.warmUpShares > 0) this.#noteSearched(walker);
    this.warmUpShares = 0;
    return false;
  }

  wholeRoute(walker: Walker, from: Point): Waypoint {
    const scene = this.#scene;
    const { ground, walls } = scene;
    const order = walker.order as Order;
    const goal = scene.goalOf(order);
    const spot = walls.fit(goal, walker);
    this.spent += LINE_EFFORT;
    if (spot && ground.isEven(walker.terrain) && walls.isClear(from, spot, DIRECT_CLEARANCE * walker.radius, walker)) {
      return routeThrough(from, [spot], true);
    }
    const { points, isFound } = this.#search(walker, from, spot ?? goal, order.range - distance(goal, spot ?? goal));
    // With no range to stop it, it would press for ever toward a goal at which it does not fit.
    if (isFound && !spot && order.range === NO_RANGE && points.length > 0) {
      const last = points[points.length - 1];
      if (distance(last, goal) === 0) points[points.length - 1] = ground.nearestPlace(goal, walker) ?? last;
    }
    if (!isFound) points.push(...this.#edgeToward(walker, points[points.length - 1] ?? from, goal));
    const route = routeThrough(from, points, isFound);
    if (order.size > 1) {
      const width = Math.min(2 * Math.sqrt(order.area / DENSITY), MAX_WIDTH * walker.radius);
      openGates(ground, walls, from, route, width, walker);
      this.spent += 3 * LINE_EFFORT * points.length;
    }
    return route;
  }

  /** A way on a grid ends in the middle of a square, from which a round body can get a little nearer. */
  #edgeToward(walker: Walker, end: Point, goal: Point): Point[] {
    const { ground, walls } = this.#scene;
    const share =
      Math.min(ground.grain / 2 - 0.01 * Math.min(ground.grain, walker.radius), distance(end, goal)) /
      distance(end, goal);
    if (!(share > 0)) return [];
    const edge = walls.fit({ x: end.x + share * (goal.x - end.x), y: end.y + share * (goal.y - end.y) }, walker);
    return edge && distance(edge, goal) < distance(end, goal) ? [edge] : [];
  }

  /** A way back to its waypoint, if that is still worth going by. */
  rejoin(walker: Walker, from: Point): Waypoint | undefined {
    const { waypoint } = walker;
    if (!waypoint?.next || walker.isOutdated) return undefined;
    const { points, isFound } = this.#search(walker, from, waypoint, NO_RANGE);
    if (!isFound) return undefined;
    const route = routeThrough(from, points.slice(0, -1), waypoint);
    const length = distance(from, route) + route.rest - waypoint.rest;
    return length <= distance(from, waypoint) + REJOIN_EXTRA * walker.radius ? route : undefined;
  }

  /** The route with its start bent round the posts near it, or cut short where they shut the way. */
  roundPosts(walker: Walker, from: Point, route: Waypoint): Waypoint {
    const scene = this.#scene;
    const order = walker.order as Order;
    const { radius } = walker;
    const posts = postsFor(scene, walker);
    const isCovered = (point: Point, by: number): boolean =>
      posts.some((post) => distance(post, point) < post.radius + by);
    let target = route;
    while (
      target.next?.viaLink === false &&
      (isCovered(target, radius) || distance(from, target) < DETOUR_AHEAD * radius)
    ) {
      target = target.next;
    }
    const aim = order.leader && !target.next && target.isFound ? scene.goalOf(order) : target;
    const stopsAt = target.next ? 0 : this.#rangeFrom(aim, walker);
    const { points, isFound } = this.#wayRound(posts, walker, from, aim, stopsAt);
    // A goal that is only too near a post is like one too near a wall.
    const isBeside =
      !target.next && !isCovered(aim, 0) && distance(points[points.length - 1] ?? from, aim) <= 2 * radius;
    walker.hasSoughtDetour = true;
    walker.isBlocked = !isFound && !isBeside;
    walker.isOnDetour = !isFound || points.length > 1;
    return isFound
      ? routeThrough(from, points.slice(0, -1), target)
      : routeThrough(from, points, isBeside && target.isFound);
  }

  /** A walker whose centre is this near a point is in range of its goal. At most 0 if there is no such distance. */
  #rangeFrom(point: Point, walker: Walker): number {
    const order = walker.order as Order;
    if (order.range === NO_RANGE) return 0;
    return walker.radius + order.range + (order.leader?.radius ?? 0) - distance(point, this.#scene.goalOf(order));
  }

  #wayRound(posts: Circle[], walker: Walker, from: Point, to: Point, stopsAt: number): Pick<Way, "points" | "isFound"> {
    const { walls, immovables } = this.#scene;
    const near = nearestPosts(posts, from);
    const detour = new Detour(walls, walker, near, to);
    const way = detour.find(from);
    const gapAfter = (points: Point[]): number => distance(points[points.length - 1] ?? from, to);
    // The search cannot end on a goal that a post covers, and may then stop short of a place that is in range.
    const isOutOfRange = stopsAt > 0 && gapAfter(way.points) > stopsAt;
    // A barrier may go on where the posts that were searched end.
    const isDoubtful = way.isFound
      ? near !== posts && detour.runsInto(posts, from, way.points.slice(0, -1))
      : detour.hasGivenUp || isOutOfRange;
    this.spent += detour.effort + POST_EFFORT * immovables.size;
    if (!isDoubtful) return way;
    const skirt = new Skirt(walls, walker, posts);
    const skirted = skirt.find(from, to, stopsAt);
    this.spent += skirt.effort;
    const isNearer = gapAfter(skirted.points) + NEAR_ENOUGH * walker.radius < gapAfter(way.points);
    return skirted.isFound || isNearer ? skirted : way;
  }

  #search(walker: Walker, from: Point, to: Point, range: number): Way {
    const { ground, walls } = this.#scene;
    const way = ground.findWay(from, to, range, walker, (a, b, clearance) => walls.isClear(a, b, clearance, walker));
    this.spent += way.effort;
    this.isShareable = !way.isOwn;
    if (way.effort > LONG_SEARCH && !this.searchedKinds.has(this.#kindOf(walker))) {
      this.#noteSearched(walker);
      this.spent += VIEW_EFFORT;
    }
    return way;
  }

  #kindOf({ radius, terrain }: Walker): string {
    return `${this.#scene.ground.classOf(radius)} ${terrain.key}`;
  }

  #noteSearched(walker: Walker): void {
    if (this.searchedKinds.size >= MAX_KINDS) this.searchedKinds.clear();
    this.searchedKinds.add(this.#kindOf(walker));
  }
}
