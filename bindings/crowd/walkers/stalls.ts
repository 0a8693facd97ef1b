// Every few radii a walker checks that it is getting on. The more checks it fails in a row, the more it does about it.
import {
  ACCELERATION,
  BLOCKER,
  BY_MATE,
  BY_POST,
  CLAIM,
  GIVES_WAY,
  HAS_TURN,
  INSISTS,
  NOBODY,
  RANK,
  SPEED,
} from "../../../assembly/crowd/constants";
import type { Waypoint } from "../routes/waypoint";
import { Clearings, standsFree } from "./errands";
import { gather, isByGroup } from "./gathering";
import type { Guide } from "./guide";
import { promote, rerank } from "./ranks";
import type { Scene } from "./scene";
import type { Order, Walker } from "./walker";

// Lengths, in radii.
/** A walker checks its progress each time that it could have walked this far, and must have gained so much. */
export const CHECK_PERIOD = 6;
const LEAST_GAIN = 0.75;
/** More is asked of one that is edging round those that have gathered. */
const LEAST_GAIN_BY_GROUP = 2;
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

export class Stalls {
  readonly #scene: Scene;
  readonly #guide: Guide;
  readonly #walkers: readonly (Walker | undefined)[];
  readonly #promoted = new Set<Order>();
  readonly #clearings: Clearings;

  constructor(scene: Scene, guide: Guide, walkers: readonly (Walker | undefined)[]) {
    this.#scene = scene;
    this.#guide = guide;
    this.#walkers = walkers;
    this.#clearings = new Clearings(scene);
  }

  /** Does what the checks of a substep have asked of other walkers, in one pass however many asked. */
  tellOthers(): void {
    this.#clearings.sendAway(this.#walkers);
    if (this.#promoted.size === 0) return;
    for (const walker of this.#walkers) {
      if (!walker?.order || !this.#promoted.has(walker.order)) continue;
      walker.waits = 0;
      rerank(this.#scene, walker);
    }
    this.#promoted.clear();
  }

  /** For a walker that is under way, and that the guide has measured. */
  check(walker: Walker, order: Order, waypoint: Waypoint): void {
    const scene = this.#scene;
    const { rows } = scene.store;
    const { radius, row } = walker;
    const { left, line } = this.#guide;
    const pace = Math.min(rows[row + SPEED], Math.sqrt(rows[row + ACCELERATION] * radius));
    walker.checkClock -= (pace * scene.seconds) / radius;
    if (walker.checkClock > 0) return;

    const dx = line.fromX - walker.checkedX;
    const dy = line.fromY - walker.checkedY;
    const chases = order.leader ? scene.hasWish(order.leader) : walker.isDragged;
    const gain = chases ? Math.sqrt(dx * dx + dy * dy) : walker.checkedRest - left;
    walker.stalls =
      gain < (isByGroup(scene, this.#guide, walker) ? LEAST_GAIN_BY_GROUP : LEAST_GAIN) * radius
        ? walker.stalls + 1
        : 0;
    // In a deadlock it may press on several in turn, and at times on none.
    if (walker.stalls === 0) walker.blockedChecks = 0;
    else if (scene.store.tags[walker.tag + BLOCKER] !== NOBODY) walker.blockedChecks++;
    walker.checkClock = CHECK_PERIOD;
    walker.checkedX = line.fromX;
    walker.checkedY = line.fromY;
    walker.checkedRest = left;
    walker.hasSoughtDetour = walker.isDragged = false;
    scene.mark(walker, INSISTS, walker.stalls > 0 && !isByGroup(scene, this.#guide, walker));
    walker.waits = scene.has(walker, GIVES_WAY) ? walker.waits + 1 : Math.max(walker.waits - 1, 0);
    if (walker.waits > PATIENCE + PATIENCE_PER_MATE * order.size) this.#promote(order);
    if (walker.turnChecks > 0 && --walker.turnChecks === 0) scene.mark(walker, HAS_TURN, false);
    if (walker.isOutdated) scene.request(walker, "refresh");
    if (walker.stalls > 0) this.#unstick(walker, waypoint);
  }

  #unstick(walker: Walker, waypoint: Waypoint): void {
    const scene = this.#scene;
    const guide = this.#guide;
    const { stalls, radius } = walker;
    const blocker = this.#walkers[scene.store.tags[walker.tag + BLOCKER]];
    const isBlockerWalking = blocker?.order !== undefined && !scene.stands(blocker);
    const isByMate = scene.has(walker, BY_MATE);
    const isNear = isByGroup(scene, this.#guide, walker) || guide.left < radius;
    const isWalledIn =
      blocker && !isBlockerWalking && guide.left < Math.min(stalls / 4, WALLED_IN) * (radius + blocker.radius);
    const settles = stalls >= DEADLOCK ? isByMate || isNear || isWalledIn : stalls >= SETTLE && isNear;
    if (
      (settles && !waypoint.hasLinkAhead) ||
      (walker.isReturning && stalls >= DEADLOCK && !scene.has(walker, GIVES_WAY))
    ) {
      gather(scene, guide, walker, waypoint.isFound);
      // One that is alone and all but there tries again, once those in its way have moved on.
      if (walker.order?.size === 1 && !walker.order.leader && guide.left < radius) walker.restDistance = 0;
      return;
    }
    if (scene.has(walker, BY_POST)) scene.request(walker, "detour");
    if (walker.blockedChecks % (2 * DEADLOCK) === DEADLOCK && isBlockerWalking) this.#letGoFirst(blocker, walker);
    // In a long deadlock, one at rest may be in the way of the one that is in the way.
    const isByIdler =
      (blocker && standsFree(scene, blocker)) || (stalls >= 2 * DEADLOCK && walker.blockedChecks >= DEADLOCK);
    const isPlugged = isByIdler && !walker.isReturning && !isByMate;
    if (isPlugged && stalls >= DEADLOCK && stalls % SETTLE === 0) this.#clearings.add(walker, waypoint);
    if (stalls % DEADLOCK === SETTLE) guide.tryAnotherLine(walker, waypoint);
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
    this.#promoted.add(order);
  }
}
