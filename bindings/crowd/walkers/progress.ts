// After each substep: whether a walker has arrived, or is stuck and must do something about it.
import {
  ACCELERATION,
  AWAKE,
  BLOCKER,
  BY_MATE,
  BY_POST,
  CLAIM,
  DRIVE_X,
  DRIVE_Y,
  GATHERED,
  GIVES_WAY,
  HAS_TURN,
  INSISTS,
  RANK,
  SPEED,
  VELOCITY_X,
  VELOCITY_Y,
  X,
  Y,
} from "../../../assembly/crowd/constants";
import type { Waypoint } from "../routes/waypoint";
import { clearWay, standsFree } from "./errands";
import type { Guide } from "./guide";
import { promote, RETURNING, rerank } from "./ranks";
import { DENSITY, rest, setGathered, setOff, setStatus } from "./resting";
import type { Scene } from "./scene";
import type { Order, Walker } from "./walker";

// Lengths, in radii.
/** This near its goal, a walker is put on it. */
const ROUNDING = 1e-4;
/** A walker checks its progress each time that it could have walked this far, and must have gained so much. */
const CHECK_PERIOD = 6;
const LEAST_GAIN = 0.75;
/** More is asked of one that is edging round those that have gathered. */
const LEAST_GAIN_BY_GROUP = 2;
/** One that is shoved this much further off goes back: a lone walker, one of a group, and a follower. */
const LONE_SLACK = 0.05;
const GROUP_SLACK = 1;
/** A follower is "moving" again once it is this far outside the disc that its whole group needs. */
const FOLLOWER_SLACK = 3;
/** It settles for this distance at most, times the sum of its radius and that of one at rest who cannot be moved. */
const WALLED_IN = 5;

// Counts of failed checks.
/** It settles for where it is, if that is near enough. */
const SETTLE = 2;
/** It is in a deadlock. */
const DEADLOCK = 6;
/** How long the one that it was pressing on then goes first. */
const TURN = 4;
/** It has waited for a stream for long enough, and it is the stream's turn. */
const PATIENCE = 90;
const PATIENCE_PER_MATE = 4;

// Those that go back may shove others, so each does so only this often.
const LONE_RETURNS = 6;
const GROUP_RETURNS = 2;

export class Progress {
  readonly #scene: Scene;
  readonly #guide: Guide;
  readonly #walkers: readonly (Walker | undefined)[];

  constructor(scene: Scene, guide: Guide, walkers: readonly (Walker | undefined)[]) {
    this.#scene = scene;
    this.#guide = guide;
    this.#walkers = walkers;
  }

  /** For a walker that is under way. */
  review(walker: Walker, waypoint: Waypoint): void {
    const scene = this.#scene;
    const guide = this.#guide;
    const order = walker.order as Order;
    guide.measure(walker, waypoint);
    const rounding = ROUNDING * walker.radius;
    if (guide.outOfRange <= rounding) this.#gather(walker, true, true);
    else if (walker.need === "route") return;
    else if (!waypoint.next && guide.length <= rounding) this.#stopOn(walker, waypoint);
    else if (scene.has(walker, GATHERED)) this.#keepUp(walker, order);
    else if (scene.has(walker, BY_MATE) && this.#isInDisc(walker, order)) {
      this.#gather(walker, waypoint.isFound, false);
    } else if (walker.isReturning && this.#isSpotTaken(walker, order)) this.#gather(walker, waypoint.isFound, false);
    else this.#walkOn(walker, order, waypoint);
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
    if (!isAway || (order.size > 1 && this.#isInDisc(walker, order))) return false;
    if (follows || walker.returns++ < (order.size === 1 ? LONE_RETURNS : GROUP_RETURNS))
      setOff(scene, walker, !follows);
    return false;
  }

  /** The disc is the one that those who have gathered need, and so grows outward from the goal. */
  #isInDisc({ radius }: Walker, { gatheredArea, leader }: Order): boolean {
    const area = gatheredArea + radius * radius + (leader ? leader.radius * leader.radius : 0);
    return DENSITY * this.#guide.left * this.#guide.left <= area;
  }

  /** Whether it touches one that has gathered, within twice the radius that the whole group needs. */
  #isByGroup(walker: Walker, { area }: Order): boolean {
    return this.#scene.has(walker, BY_MATE) && DENSITY * this.#guide.left * this.#guide.left <= 4 * area;
  }

  /** Whether it has come up against one that has as good a right to stand there. */
  #isSpotTaken({ tag, radius }: Walker, order: Order): boolean {
    const blocker = this.#walkers[this.#scene.store.tags[tag + BLOCKER]];
    if (!blocker?.order || blocker.order.leader || !(blocker.isResting || blocker.isReturning)) return false;
    const dx = blocker.order.x - order.x;
    const dy = blocker.order.y - order.y;
    return dx * dx + dy * dy < (radius + blocker.radius) * (radius + blocker.radius) * 0.9;
  }

  #letGoFirst(blocker: Walker, walker: Walker): void {
    const { rows } = this.#scene.store;
    if (blocker.order !== walker.order && rows[blocker.row + RANK] !== rows[walker.row + RANK]) {
      this.#promote(blocker.order as Order);
      return;
    }
    // In a queue of equals all press on somebody. Only the one at its front tells of a deadlock.
    if (rows[walker.row + CLAIM] === rows[walker.row + RANK] || this.#scene.has(walker, GIVES_WAY)) return;
    walker.turnChecks = 0;
    blocker.turnChecks = TURN;
    this.#scene.mark(walker, HAS_TURN, false);
    this.#scene.mark(blocker, HAS_TURN, true);
  }

  #promote(order: Order): void {
    promote(this.#scene, order);
    for (const walker of this.#walkers) {
      if (walker?.order !== order) continue;
      walker.waits = 0;
      rerank(this.#scene, walker);
    }
  }

  #stopOn(walker: Walker, end: Waypoint): void {
    const { rows } = this.#scene.store;
    rows[walker.row + X] = this.#guide.line.toX;
    rows[walker.row + Y] = this.#guide.line.toY;
    this.#gather(walker, end.isFound, true);
  }

  /** One whose leader is on the move has arrived, but walks on. */
  #gather(walker: Walker, isFound: boolean, stopsDead: boolean): void {
    const scene = this.#scene;
    const { leader } = walker.order as Order;
    setGathered(scene, walker, true);
    setStatus(scene, walker, isFound ? "arrived" : "unreachable");
    walker.restDistance = this.#guide.left;
    if (leader && isFound && scene.hasWish(leader)) return;
    rest(scene, walker);
    if (!stopsDead) return;
    const { rows } = scene.store;
    rows[walker.row + DRIVE_X] = rows[walker.row + DRIVE_Y] = 0;
    rows[walker.row + VELOCITY_X] = rows[walker.row + VELOCITY_Y] = 0;
  }

  #keepUp(walker: Walker, { leader }: Order): void {
    if (this.#guide.left > walker.restDistance + GROUP_SLACK * walker.radius) setGathered(this.#scene, walker, false);
    else if (!this.#scene.hasWish(leader as Walker)) rest(this.#scene, walker);
  }

  #walkOn(walker: Walker, order: Order, waypoint: Waypoint): void {
    const scene = this.#scene;
    const { rows } = scene.store;
    const { radius, row } = walker;
    const { left, outOfRange, line } = this.#guide;
    if (order.leader && walker.status !== "moving" && !walker.isReturning) {
      const disc = order.size === 1 ? 0 : Math.sqrt(order.area / DENSITY);
      if (outOfRange > disc + FOLLOWER_SLACK * radius) setStatus(scene, walker, "moving");
    }
    const pace = Math.min(rows[row + SPEED], Math.sqrt(rows[row + ACCELERATION] * radius));
    walker.checkClock -= (pace * scene.seconds) / radius;
    if (walker.checkClock > 0) return;

    const dx = line.fromX - walker.checkedX;
    const dy = line.fromY - walker.checkedY;
    const chases = order.leader !== undefined && scene.hasWish(order.leader);
    const gain = chases ? Math.sqrt(dx * dx + dy * dy) : walker.checkedRest - left;
    walker.stalls =
      gain < (this.#isByGroup(walker, order) ? LEAST_GAIN_BY_GROUP : LEAST_GAIN) * radius ? walker.stalls + 1 : 0;
    const blocker = scene.store.tags[walker.tag + BLOCKER];
    walker.blockedChecks = walker.stalls > 0 && blocker === walker.blocker ? walker.blockedChecks + 1 : 0;
    walker.blocker = blocker;
    walker.checkClock = CHECK_PERIOD;
    walker.checkedX = line.fromX;
    walker.checkedY = line.fromY;
    walker.checkedRest = left;
    walker.hasSoughtDetour = false;
    scene.mark(walker, INSISTS, walker.stalls > 0 && !this.#isByGroup(walker, order));
    walker.waits = scene.has(walker, GIVES_WAY) ? walker.waits + 1 : Math.max(walker.waits - 1, 0);
    if (walker.waits > PATIENCE + PATIENCE_PER_MATE * order.size) this.#promote(order);
    if (walker.turnChecks > 0 && --walker.turnChecks === 0) scene.mark(walker, HAS_TURN, false);
    if (walker.isOutdated) scene.request(walker, "refresh");
    if (walker.stalls > 0) this.#unstick(walker, order, waypoint);
  }

  #unstick(walker: Walker, order: Order, waypoint: Waypoint): void {
    const scene = this.#scene;
    const guide = this.#guide;
    const { stalls, radius } = walker;
    const blocker = this.#walkers[scene.store.tags[walker.tag + BLOCKER]];
    const isBlockerWalking = blocker?.order !== undefined && !blocker.isResting;
    const isByMate = scene.has(walker, BY_MATE);
    const isNear = this.#isByGroup(walker, order) || guide.left < radius;
    const isWalledIn =
      blocker && !isBlockerWalking && guide.left < Math.min(stalls / 4, WALLED_IN) * (radius + blocker.radius);
    const settles = stalls >= DEADLOCK ? isByMate || isNear || isWalledIn : stalls >= SETTLE && isNear;
    if (settles || (walker.isReturning && stalls >= DEADLOCK && !scene.has(walker, GIVES_WAY))) {
      this.#gather(walker, waypoint.isFound, false);
      return;
    }
    if (scene.has(walker, BY_POST)) scene.request(walker, "detour");
    if (walker.blockedChecks % (2 * DEADLOCK) === DEADLOCK && isBlockerWalking) this.#letGoFirst(blocker, walker);
    const isPlugged = blocker && standsFree(scene, blocker) && !walker.isReturning && !isByMate;
    if (isPlugged && stalls >= DEADLOCK && stalls % SETTLE === 0) clearWay(scene, walker, waypoint, this.#walkers);
    if (stalls % DEADLOCK === SETTLE) guide.tryAnotherLine(walker, waypoint);
  }
}
