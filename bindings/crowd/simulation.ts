import {
  ATTENDED,
  AWAKE,
  ESCAPING,
  FLAGS,
  MAX_STRIDE,
  SECONDS,
  SMALLEST_RADIUS,
  TAG_LENGTH,
  TOP_SPEED,
  X,
  Y,
} from "../../assembly/crowd/constants";
import type { Circle, Point } from "../geometry/shapes";
import type { Ground } from "./ground/ground";
import type { KernelClass } from "./kernel/kernel";
import { Store } from "./kernel/store";
import { checkFooting, headForExit, runErrand } from "./walkers/escape";
import { Guide } from "./walkers/guide";
import { crossLink } from "./walkers/links";
import { Orders } from "./walkers/orders";
import { Planner } from "./walkers/planner";
import { Progress } from "./walkers/progress";
import { Roster, type Traits } from "./walkers/roster";
import { Scene } from "./walkers/scene";
import type { Order, Walker } from "./walkers/walker";

/** A stride that is over the limit by rounding alone gets no further substep. */
const STRIDE_SLACK = 1 - 1e-9;

/** A crowd's parts, and its step. */
export class Simulation {
  readonly scene: Scene;
  readonly roster: Roster;
  readonly orders: Orders;
  readonly planner: Planner;
  /** The map's version at the last step. */
  mapVersion: number;
  /** Nothing will move until the crowd or its map is changed. */
  #isStill = false;
  readonly #guide: Guide;
  readonly #progress: Progress;
  readonly #landed: Circle[] = [];

  constructor(Kernel: KernelClass, ground: Ground) {
    this.scene = new Scene(new Store(Kernel), ground);
    this.roster = new Roster(this.scene);
    this.orders = new Orders(this.scene);
    this.planner = new Planner(this.scene);
    this.mapVersion = ground.version;
    this.#guide = new Guide(this.scene);
    this.#progress = new Progress(this.scene, this.#guide, this.roster.walkers);
  }

  /** Every call that changes the crowd starts here. */
  open(): this {
    this.scene.store.open();
    this.#isStill = false;
    return this;
  }

  /** Leaves those that have finished in the scene. */
  step(seconds: number): void {
    const { scene, roster } = this;
    scene.store.open();
    this.#noticeChanges();
    roster.measure();
    const substeps = Math.max(Math.ceil((STRIDE_SLACK * seconds * roster.haste) / MAX_STRIDE), 1);
    scene.seconds = seconds / substeps;
    scene.store.numbers[SECONDS] = scene.seconds;
    scene.store.numbers[SMALLEST_RADIUS] = roster.smallestRadius;
    scene.store.numbers[TOP_SPEED] = roster.topSpeed;
    for (let substep = 0; substep < substeps; substep++) {
      scene.walls.patches.tidy();
      this.planner.plan(roster.size);
      if (this.#isStill) continue;
      const isWaiting = this.#makeWishes();
      const awakeCount = scene.store.move(roster.walkers.length);
      this.#review();
      this.#isStill = awakeCount === 0 && !isWaiting && scene.urgent.size + scene.patient.size === 0;
    }
  }

  add(traits: Traits): Walker {
    this.roster.checkRoomFor(traits.radius);
    const walker = this.roster.add(traits);
    if (this.scene.ground.hasWalls) this.scene.placed.add(walker);
    return walker;
  }

  remove(walker: Walker): void {
    const { scene, orders } = this;
    const { status } = walker;
    for (const follower of walker.followers ?? []) orders.steer(follower, 0, 0);
    scene.noteLeaving(walker);
    orders.steer(walker, 0, 0);
    walker.status = status;
    scene.placed.delete(walker);
    this.roster.remove(walker);
  }

  place(walker: Walker, at: Point): void {
    const { scene } = this;
    scene.noteLeaving(walker);
    scene.store.rows[walker.row + X] = at.x;
    scene.store.rows[walker.row + Y] = at.y;
    scene.mark(walker, AWAKE, true);
    if (scene.ground.hasWalls) scene.placed.add(walker);
    this.orders.restart(walker);
  }

  #noticeChanges(): void {
    const { scene, roster } = this;
    const { version } = scene.ground;
    const isEdited = version !== this.mapVersion;
    if (!isEdited && !scene.hasLostPost && scene.placed.size === 0) return;
    if (isEdited) scene.walls.patches.clear();
    const changed = isEdited || scene.hasLostPost ? roster.walkers : [...scene.placed].sort((a, b) => a.id - b.id);
    for (const walker of changed) {
      if (!walker) continue;
      if (isEdited || scene.placed.has(walker)) checkFooting(scene, walker, false);
      if (!walker.order || !(isEdited || (scene.hasLostPost && walker.isBlocked))) continue;
      walker.isOutdated = true;
      if (walker.isResting && walker.status === "unreachable") scene.request(walker, "refresh");
    }
    scene.placed.clear();
    scene.hasLostPost = false;
    this.mapVersion = version;
    this.#isStill = false;
  }

  /** Returns whether a clock is running for any that rests. Flags are far quicker to go through than walkers. */
  #makeWishes(): boolean {
    const { store } = this.scene;
    const { walkers } = this.roster;
    let isWaiting = false;
    for (let id = 0; id < walkers.length; id++) {
      if ((store.tags[id * TAG_LENGTH + FLAGS] & (AWAKE | ATTENDED)) === 0) continue;
      if (this.#makeWish(walkers[id] as Walker)) isWaiting = true;
    }
    return isWaiting;
  }

  #makeWish(walker: Walker): boolean {
    const { scene } = this;
    const isEscaping = scene.has(walker, ESCAPING);
    let isWaiting = false;
    if (isEscaping) headForExit(scene, walker);
    else if (walker.errandClock > 0) runErrand(scene, walker);
    else if (walker.isResting && walker.waypoint) isWaiting = this.#progress.watch(walker, walker.waypoint);
    const isUnderWay = walker.order !== undefined && !walker.isResting;
    if (scene.ground.hasWalls && (isUnderWay || scene.has(walker, AWAKE))) scene.findWalls(walker);
    if (isUnderWay && !isEscaping) {
      this.#guide.lead(walker);
      if (walker.waypoint) this.#progress.walkOn(walker, walker.order as Order, walker.waypoint);
    }
    const isBusy = isUnderWay || isEscaping || isWaiting || walker.errandClock > 0;
    scene.mark(walker, ATTENDED, isBusy || walker.order?.leader !== undefined);
    return isWaiting;
  }

  #review(): void {
    const { scene } = this;
    const { walkers } = this.roster;
    if (this.#landed.length > 0) this.#landed.length = 0;
    for (let id = 0; id < walkers.length; id++) {
      const flags = scene.store.tags[id * TAG_LENGTH + FLAGS];
      if ((flags & ATTENDED) === 0 || ((flags & ESCAPING) === 0 && !this.#progress.mayHaveArrived(id))) continue;
      const walker = walkers[id] as Walker;
      if (scene.has(walker, ESCAPING)) checkFooting(scene, walker, true);
      else if (walker.waypoint && !walker.isResting) {
        const { next } = walker.waypoint;
        this.#progress.review(walker, walker.waypoint);
        const isAtLink = next?.viaLink && this.#guide.length <= walker.radius;
        if (isAtLink && !walker.isResting && walker.need !== "route") crossLink(scene, walker, next, this.#landed);
      }
    }
    this.#progress.stalls.tellOthers();
  }
}
