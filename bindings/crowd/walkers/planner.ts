// Gives routes to those that wait, in turn, and only so many in a step. The limit is on the router's estimate of its effort.
import { ESCAPING } from "../../../assembly/crowd/constants";
import type { Point } from "../../geometry/shapes";
import { Offer } from "../routes/join";
import { distance, type Waypoint } from "../routes/waypoint";
import { endErrand } from "./errands";
import { setParty } from "./ranks";
import { setGathered, setOff, setStatus } from "./resting";
import { LINE_EFFORT, Router } from "./router";
import type { Scene } from "./scene";
import type { Order, Walker } from "./walker";

const FRAME = 1 / 60;
// Efforts, in microseconds.
/** What each frame allows: for needs that hold a walker up, or so much for each agent; and for the other needs. */
const URGENT_EFFORT = 2000;
const EFFORT_PER_AGENT = 0.3;
const PATIENT_SHARE = 0.5;
/** One long search holds up the next urgent one for no longer than a frame, and the others for this many. */
const PATIENT_DEBT = 15;
const SCAN_EFFORT = 0.02;

/** One that has stopped short of its goal sets off again to get this many radii nearer. */
const WORTH_SETTING_OFF = 2;

function endOf(route: Waypoint): Waypoint {
  let end = route;
  while (end.next) end = end.next;
  return end;
}

/** A new route that ignored the posts would lead it back into those that it is going round. */
function mindsPosts({ need, isOnDetour }: Walker): boolean {
  return need === "detour" || isOnDetour;
}

export class Planner {
  /** The effort that may still be spent on each queue. */
  urgentCredit = 0;
  patientCredit = 0;
  readonly router: Router;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.router = new Router(scene);
    this.#scene = scene;
  }

  /** For one substep of a crowd of so many. */
  plan(agents: number): void {
    const { urgent, patient, seconds } = this.#scene;
    const frame = Math.max(URGENT_EFFORT, EFFORT_PER_AGENT * agents);
    const gain = (frame * seconds) / FRAME;
    // Credit is not saved up, or a step could spend two frames' worth.
    this.urgentCredit = Math.min(this.urgentCredit, 0) + gain;
    this.patientCredit = Math.min(this.patientCredit, 0) + PATIENT_SHARE * gain;
    if (urgent.size > 0) {
      this.urgentCredit = Math.max(this.#serve(urgent, this.urgentCredit), -0.9 * frame);
    }
    if (patient.size > 0 && this.urgentCredit > 0) {
      this.patientCredit = Math.max(this.#serve(patient, this.patientCredit), -PATIENT_DEBT * PATIENT_SHARE * frame);
    }
  }

  /** Returns the credit that is left. */
  #serve(queue: Set<Walker>, credit: number): number {
    this.router.spent = 0;
    for (const walker of queue) {
      if (this.router.spent >= credit) break;
      // It asks again once it is out of the wall.
      if (this.#scene.has(walker, ESCAPING)) this.#scene.cancelRequest(walker);
      // Shares of a warm-up are counted for one kind of body, so no other may take the next.
      else if (this.router.warmsUpFor(walker)) break;
      else this.#planFor(walker, queue, credit);
    }
    return credit - this.router.spent;
  }

  #planFor(walker: Walker, queue: Set<Walker>, credit: number): void {
    const scene = this.#scene;
    const { need, waypoint } = walker;
    const from = scene.placeOf(walker);
    const local = need === "detour" ? waypoint : need === "rejoin" ? this.router.rejoin(walker, from) : undefined;
    const route = local ?? this.router.wholeRoute(walker, from);
    const mended = mindsPosts(walker) ? this.router.roundPosts(walker, from, route) : route;
    this.#assign(walker, mended, local === undefined);
    if (!local && route.next && this.router.isShareable && (walker.order as Order).size > 1)
      this.#share(walker, from, route, queue, credit);
  }

  #share(first: Walker, from: Point, route: Waypoint, queue: Set<Walker>, credit: number): void {
    const scene = this.#scene;
    const { ground } = scene;
    const offer = new Offer(ground, scene.walls, from, route, first);
    const sizeClass = ground.classOf(first.radius);
    // Handing a route on is so much cheaper than another search that it may overdraw.
    const limit = Math.max(credit, this.router.spent) + URGENT_EFFORT;
    for (const walker of queue) {
      this.router.spent += SCAN_EFFORT;
      if (this.router.spent > limit) return;
      if (walker.order !== first.order || mindsPosts(walker)) continue;
      const place = scene.placeOf(walker);
      if (!offer.isNear(place) || scene.has(walker, ESCAPING) || walker.terrain.key !== first.terrain.key) continue;
      if (ground.classOf(walker.radius) !== sizeClass) continue;
      this.router.spent += LINE_EFFORT;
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
