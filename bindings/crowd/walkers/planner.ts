// Finds routes for those that wait, in turn, and only so many in a step. The limit is on an estimate of the effort that
// follows from the answers, so that neither the clock nor a cache can change who is served when.
import { ESCAPING, GATHERED } from "../../../assembly/crowd/constants";
import type { Circle, Point } from "../../geometry/shapes";
import type { Way } from "../ground/ground";
import { Detour } from "../routes/detour";
import { openGates } from "../routes/gates";
import { Offer } from "../routes/join";
import { distance, routeThrough, type Waypoint } from "../routes/waypoint";
import { endErrand } from "./errands";
import { setParty } from "./ranks";
import { DENSITY, setGathered, setOff, setStatus } from "./resting";
import type { Scene } from "./scene";
import { NO_RANGE, type Order, type Walker } from "./walker";

const FRAME = 1 / 60;
// Efforts, in microseconds.
/** What each frame allows: for needs that hold a walker up, or so much for each agent; and for the other needs. */
const URGENT_EFFORT = 2000;
const EFFORT_PER_AGENT = 0.3;
const PATIENT_SHARE = 0.5;
/** One long search holds up the next urgent one for no longer than a frame, and the others for this many. */
const PATIENT_DEBT = 15;
const LONG_SEARCH = 100;
const LINE_EFFORT = 3;
const SCAN_EFFORT = 0.02;
const DETOUR_TEST_EFFORT = 1;

// Lengths, in radii.
const MAX_WIDTH = 24;
/** A line to the goal must keep this far from the walls, to need no search. */
const DIRECT_CLEARANCE = 0.98;
/** A way back to a waypoint that is this much longer than the straight line may no longer be the best to the goal. */
const REJOIN_EXTRA = 12;
/** A detour leads to a waypoint at least this far on. */
const DETOUR_AHEAD = 6;
/** One that has stopped short of its goal sets off again to get this much nearer. */
const WORTH_SETTING_OFF = 2;
const MAX_KINDS = 64;
const MAX_POSTS = 512;

function endOf(route: Waypoint): Waypoint {
  let end = route;
  while (end.next) end = end.next;
  return end;
}

export class Planner {
  /** The effort that may still be spent on each queue. */
  urgentCredit = 0;
  patientCredit = 0;
  /** The sizes and terrains for which it has made a long search. The first has the map work out a view, and so fills a frame. */
  readonly searchedKinds = new Set<string>();
  readonly #scene: Scene;
  #spent = 0;
  /** Whether the last way that was found suits the whole class of its body. */
  #isShareable = true;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** For one substep of a crowd of so many. */
  plan(agents: number): void {
    const { urgent, patient, seconds } = this.#scene;
    const frame = Math.max(URGENT_EFFORT, EFFORT_PER_AGENT * agents);
    const gain = (frame * seconds) / FRAME;
    this.urgentCredit = Math.min(this.urgentCredit + gain, Math.max(gain, frame));
    this.patientCredit = Math.min(this.patientCredit + PATIENT_SHARE * gain, PATIENT_SHARE * Math.max(gain, frame));
    if (urgent.size > 0) {
      this.urgentCredit = Math.max(this.#serve(urgent, this.urgentCredit), -0.9 * frame);
    }
    if (patient.size > 0 && this.urgentCredit > 0) {
      this.patientCredit = Math.max(this.#serve(patient, this.patientCredit), -PATIENT_DEBT * PATIENT_SHARE * frame);
    }
  }

  /** Returns the credit that is left. */
  #serve(queue: Set<Walker>, credit: number): number {
    this.#spent = 0;
    for (const walker of queue) {
      if (this.#spent >= credit) break;
      // It asks again once it is out of the wall.
      if (this.#scene.has(walker, ESCAPING)) this.#scene.cancelRequest(walker);
      else this.#planFor(walker, queue, credit);
    }
    return credit - this.#spent;
  }

  #planFor(walker: Walker, queue: Set<Walker>, credit: number): void {
    const scene = this.#scene;
    const { need, waypoint } = walker;
    const from = scene.placeOf(walker);
    const local = need === "detour" ? waypoint : need === "rejoin" ? this.#rejoin(walker, from) : undefined;
    const route = local ?? this.#wholeRoute(walker, from);
    const mended = need === "detour" || walker.isBlocked ? this.#roundPosts(walker, from, route) : route;
    this.#assign(walker, mended, local === undefined);
    if (!local && route.next && this.#isShareable && (walker.order as Order).size > 1)
      this.#share(walker, from, route, queue, credit);
  }

  #search(walker: Walker, from: Point, to: Point, range: number): Way {
    const { ground, walls } = this.#scene;
    const way = ground.findWay(from, to, range, walker, (a, b, clearance) => walls.isClear(a, b, clearance, walker));
    this.#spent += way.effort;
    this.#isShareable = !way.isOwn;
    const kind = `${ground.classOf(walker.radius)} ${walker.terrain.key}`;
    if (way.effort > LONG_SEARCH && !this.searchedKinds.has(kind)) {
      if (this.searchedKinds.size >= MAX_KINDS) this.searchedKinds.clear();
      this.searchedKinds.add(kind);
      this.#spent += 2 * URGENT_EFFORT;
    }
    return way;
  }

  #wholeRoute(walker: Walker, from: Point): Waypoint {
    const scene = this.#scene;
    const { ground, walls } = scene;
    const order = walker.order as Order;
    const goal = scene.goalOf(order);
    const spot = walls.fit(goal, walker);
    this.#spent += LINE_EFFORT;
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
      this.#spent += 3 * LINE_EFFORT * points.length;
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

  #rejoin(walker: Walker, from: Point): Waypoint | undefined {
    const { waypoint } = walker;
    if (!waypoint?.next || walker.isOutdated) return undefined;
    const { points, isFound } = this.#search(walker, from, waypoint, NO_RANGE);
    if (!isFound) return undefined;
    const route = routeThrough(from, points.slice(0, -1), waypoint);
    const length = distance(from, route) + route.rest - waypoint.rest;
    return length <= distance(from, waypoint) + REJOIN_EXTRA * walker.radius ? route : undefined;
  }

  #roundPosts(walker: Walker, from: Point, route: Waypoint): Waypoint {
    const scene = this.#scene;
    const order = walker.order as Order;
    const { radius } = walker;
    const posts = this.#postsNear(walker, from);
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
    const detour = new Detour(scene.walls, walker, posts, aim);
    const { points, isFound } = detour.find(from);
    this.#spent += DETOUR_TEST_EFFORT * detour.tests + SCAN_EFFORT * scene.immovables.size;
    // A goal that is only too near a post is like one too near a wall.
    const isBeside =
      !target.next && !isCovered(aim, 0) && distance(points[points.length - 1] ?? from, aim) <= 2 * radius;
    walker.hasSoughtDetour = true;
    walker.isBlocked = !isFound && !isBeside;
    return isFound
      ? routeThrough(from, points.slice(0, -1), target)
      : routeThrough(from, points, isBeside && target.isFound);
  }

  /** Its own leader and those of its order that have gathered are what it is making for. */
  #postsNear(walker: Walker, from: Point): Circle[] {
    const scene = this.#scene;
    const isAim = (other: Walker): boolean =>
      other === walker.order?.leader || (other.order === walker.order && scene.has(other, GATHERED));
    return [...scene.immovables]
      .filter((other) => other !== walker && scene.stands(other) && !isAim(other))
      .map((other) => ({ ...scene.placeOf(other), radius: other.radius, id: other.id }))
      .sort((a, b) => distance(from, a) - a.radius - (distance(from, b) - b.radius) || a.id - b.id)
      .slice(0, MAX_POSTS);
  }

  #share(first: Walker, from: Point, route: Waypoint, queue: Set<Walker>, credit: number): void {
    const scene = this.#scene;
    const { ground } = scene;
    const offer = new Offer(ground, scene.walls, from, route, first);
    const sizeClass = ground.classOf(first.radius);
    // Handing a route on is so much cheaper than another search that it may overdraw.
    const limit = Math.max(credit, this.#spent) + URGENT_EFFORT;
    for (const walker of queue) {
      this.#spent += SCAN_EFFORT;
      if (this.#spent > limit) return;
      if (walker.order !== first.order || walker.need === "detour" || walker.isBlocked) continue;
      const place = scene.placeOf(walker);
      if (!offer.isNear(place) || scene.has(walker, ESCAPING) || walker.terrain.key !== first.terrain.key) continue;
      if (ground.classOf(walker.radius) !== sizeClass) continue;
      this.#spent += LINE_EFFORT;
      const entry = offer.entryFor(place, walker);
      if (entry) this.#assign(walker, entry, true);
    }
  }

  #assign(walker: Walker, route: Waypoint, isWhole: boolean): void {
    const scene = this.#scene;
    const goal = scene.goalOf(walker.order as Order);
    scene.cancelRequest(walker);
    if (isWhole || walker.isBlocked) Object.assign(walker, { plannedX: goal.x, plannedY: goal.y, isOutdated: false });
    if (walker.isResting) {
      const gain = distance(endOf(walker.waypoint as Waypoint), goal) - distance(endOf(route), goal);
      if (!route.isFound && gain < WORTH_SETTING_OFF * walker.radius) return;
      endErrand(scene, walker);
      setOff(scene, walker, false);
      setStatus(scene, walker, "moving");
    }
    if (!route.isFound) setGathered(scene, walker, false);
    if (route !== walker.waypoint) walker.hasLostLane = false;
    walker.waypoint = route;
    setParty(scene, walker);
  }
}
