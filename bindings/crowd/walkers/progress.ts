// Whether a walker has arrived, and whether one at rest must set off again.
import {
  AHEAD,
  AWAKE,
  BLOCKER,
  BY_MATE,
  CLAIM,
  FLAGS,
  GATHERED,
  OWN_RANK,
  RADIUS,
  ROW_LENGTH,
  SPEED,
  TAG_LENGTH,
  X,
  Y,
} from "../../../assembly/crowd/constants";
import type { Waypoint } from "../routes/waypoint";
import { gather, isInDisc, stopDead } from "./gathering";
import type { Guide } from "./guide";
import { RETURNING } from "./ranks";
import { DENSITY, rest, setGathered, setOff, setStatus } from "./resting";
import type { Scene } from "./scene";
import { CHECK_PERIOD, Stalls } from "./stalls";
import type { Order, Walker } from "./walker";

// Lengths, in radii.
/** This near its goal, a walker is put on it. */
const ROUNDING = 1e-4;
/** From further than this, no substep takes a walker to its goal or within a radius of a link. */
const NEAR_STOP = 1.9;
/** One that is shoved this much further off goes back: a lone walker, one of a group, and a follower. */
const LONE_SLACK = 0.05;
const GROUP_SLACK = 1;
/** A follower is "moving" again once it is this far outside the disc that its whole group needs. */
const FOLLOWER_SLACK = 3;
/** One that goes back may stop short of where it stood by this, times the sum of its radius and its blocker's. */
const NEAR_SPOT = 3;

// Those that go back may shove others, so each does so only this often.
const LONE_RETURNS = 6;
const GROUP_RETURNS = 2;

export class Progress {
  readonly stalls: Stalls;
  readonly #scene: Scene;
  readonly #guide: Guide;
  readonly #walkers: readonly (Walker | undefined)[];

  constructor(scene: Scene, guide: Guide, walkers: readonly (Walker | undefined)[]) {
    this.stalls = new Stalls(scene, guide, walkers);
    this.#scene = scene;
    this.#guide = guide;
    this.#walkers = walkers;
  }

  /** Whether the walker with this id could have arrived in the substep. This reads only the kernel's memory. */
  mayHaveArrived(id: number): boolean {
    const { rows, tags } = this.#scene.store;
    const row = id * ROW_LENGTH;
    if ((tags[id * TAG_LENGTH + FLAGS] & (GATHERED | BY_MATE)) !== 0) return true;
    return rows[row + AHEAD] < NEAR_STOP * rows[row + RADIUS] || rows[row + OWN_RANK] === RETURNING;
  }

  /** After a substep, for a walker that is under way. */
  review(walker: Walker, waypoint: Waypoint): void {
    const scene = this.#scene;
    const guide = this.#guide;
    const order = walker.order as Order;
    guide.measure(walker, waypoint);
    const rounding = ROUNDING * walker.radius;
    if (guide.outOfRange <= rounding) this.#finish(walker, true);
    else if (walker.need === "route") return;
    else if (!waypoint.next && guide.length <= rounding) this.#stopOn(walker, waypoint);
    else if (scene.has(walker, GATHERED)) this.#keepUp(walker, order);
    else if (scene.has(walker, BY_MATE) && isInDisc(guide, walker)) {
      gather(scene, guide, walker, waypoint.isFound);
    } else if (walker.isReturning && this.#isSpotTaken(walker, order)) gather(scene, guide, walker, waypoint.isFound);
  }

  /** For a walker that rests. Returns whether it has to be watched again, even if nothing moves. */
  watch(walker: Walker, waypoint: Waypoint): boolean {
    const scene = this.#scene;
    const guide = this.#guide;
    const order = walker.order as Order;
    const follows = order.leader !== undefined && walker.status === "arrived";
    if (order.leader && !follows) {
      guide.measure(walker, waypoint);
      if (guide.hasLeaderDrifted(walker)) scene.request(walker, "refresh");
    }
    if (!follows) {
      // It waits until those that shoved it have gone by.
      const speed = scene.store.rows[walker.row + SPEED];
      if (scene.has(walker, AWAKE)) walker.checkClock = CHECK_PERIOD;
      if (scene.store.rows[walker.row + CLAIM] > RETURNING) walker.returns = 0;
      if (walker.checkClock <= 0 || speed === 0) return false;
      walker.checkClock -= (speed * scene.seconds) / walker.radius;
      if (walker.checkClock > 0) return true;
    }
    guide.measure(walker, waypoint);
    const slack = (order.size === 1 ? LONE_SLACK : GROUP_SLACK) * walker.radius;
    const isAway = guide.left > walker.restDistance + slack && guide.outOfRange > slack;
    if (!isAway || (order.size > 1 && isInDisc(guide, walker))) return false;
    if (follows || walker.returns++ < (order.size === 1 ? LONE_RETURNS : GROUP_RETURNS))
      setOff(scene, walker, !follows);
    return false;
  }

  /** Whether it has come up against one that has as good a right to stand there. */
  #isSpotTaken({ tag, radius, restDistance }: Walker, order: Order): boolean {
    const blocker = this.#walkers[this.#scene.store.tags[tag + BLOCKER]];
    if (!blocker?.order || blocker.order.leader || !(blocker.isResting || blocker.isReturning)) return false;
    // Two that have been shoved far off together are only in each other's way.
    if (this.#guide.left > restDistance + NEAR_SPOT * (radius + blocker.radius)) return false;
    const dx = blocker.order.x - order.x;
    const dy = blocker.order.y - order.y;
    return dx * dx + dy * dy < (radius + blocker.radius) * (radius + blocker.radius) * 0.9;
  }

  #stopOn(walker: Walker, end: Waypoint): void {
    const { rows } = this.#scene.store;
    rows[walker.row + X] = this.#guide.line.toX;
    rows[walker.row + Y] = this.#guide.line.toY;
    this.#finish(walker, end.isFound);
  }

  #finish(walker: Walker, isFound: boolean): void {
    gather(this.#scene, this.#guide, walker, isFound);
    if (walker.isResting) stopDead(this.#scene, walker);
  }

  #keepUp(walker: Walker, { leader }: Order): void {
    if (this.#guide.left > walker.restDistance + GROUP_SLACK * walker.radius) setGathered(this.#scene, walker, false);
    else if (!this.#scene.hasWish(leader as Walker)) rest(this.#scene, walker);
  }

  /** Before a substep, for a walker that the guide has just led. */
  walkOn(walker: Walker, order: Order, waypoint: Waypoint): void {
    if (walker.need === "route" || this.#scene.has(walker, GATHERED)) return;
    if (order.leader && walker.status !== "moving" && !walker.isReturning) {
      const disc = order.size === 1 ? 0 : Math.sqrt(order.area / DENSITY);
      if (this.#guide.outOfRange > disc + FOLLOWER_SLACK * walker.radius) setStatus(this.#scene, walker, "moving");
    }
    this.stalls.check(walker, order, waypoint);
  }
}
