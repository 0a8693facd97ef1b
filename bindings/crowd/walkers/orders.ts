import { ACCELERATION, DRIVE_X, DRIVE_Y, LEADER, NOBODY, OWN_RANK } from "../../../assembly/crowd/constants";
import type { Point } from "../../geometry/shapes";
import { distance, Waypoint } from "../routes/waypoint";
import { endErrand } from "./errands";
import { rankOf, rerank, setParty } from "./ranks";
import { forgetStalls, setGathered, setOff, setStatus } from "./resting";
import type { Scene } from "./scene";
import { Order, Walker } from "./walker";

const ORIGIN = { x: 0, y: 0 };
/** Its multiples, modulo 1, are spread evenly. */
const GOLDEN_RATIO = 0.6180339887498949;

/** A new goal that is within this many radii of the last is the same one, dragged. */
const DRAG = 8;

function isDrag({ order, status, radius }: Walker, next: Order): boolean {
  if (!order || status !== "moving" || order.leader || next.leader) return false;
  return distance(order, next) <= DRAG * radius;
}

function keyOf({ x, y, leader, range }: Pick<Order, "x" | "y" | "leader" | "range">): string {
  return `${leader ? leader.id : `${x} ${y}`} ${range}`;
}

/** Gives and ends orders. All who are sent to one goal have one order, even by separate calls, and so gather round it. */
export class Orders {
  readonly #scene: Scene;
  readonly #byGoal = new Map<string, Order>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  give(walkers: readonly Walker[], goal: Point | Walker, range: number): void {
    const scene = this.#scene;
    const [point, leader] = goal instanceof Walker ? [ORIGIN, goal] : [goal, undefined];
    const known = this.#byGoal.get(keyOf({ x: point.x, y: point.y, leader, range }));
    if (known && walkers.some((walker) => walker.order === known && !walker.isResting)) known.isRepeated = true;
    // A game that repeats an order each frame wants nothing stirred up. One that gives it anew awaits an arrival.
    const isAnew = known?.size === 1 && !leader && !known.isRepeated;
    const starting = walkers.filter((walker) => !known || walker.order !== known || isAnew);
    if (starting.length === 0) return;
    const order = known ?? new Order(++scene.serial, point, leader, range);
    // A goal that is dragged would otherwise always be the latest order, and give way to all.
    if (!known && isDrag(starting[0], order)) order.precedence = (starting[0].order as Order).precedence;
    const direct = scene.ground.hasWalls ? undefined : new Waypoint(point, undefined, true);
    for (const walker of starting) {
      const isDragged = isDrag(walker, order);
      scene.noteLeaving(walker);
      this.#leave(walker);
      this.enlist(walker, order);
      order.area += walker.radius * walker.radius;
      if (isDragged) this.#drag(walker, direct);
      // Until it has its new route it keeps to the old, so that a group does not stop at each new order.
      else this.#start(walker, direct ?? (walker.isResting ? undefined : walker.waypoint));
    }
    if (!direct) this.#giveLanes(starting, scene.goalOf(order));
  }

  /** For one that has been put somewhere else. */
  restart(walker: Walker): void {
    const { order } = walker;
    if (order) this.#start(walker, this.#scene.ground.hasWalls ? undefined : new Waypoint(order, undefined, true));
    else endErrand(this.#scene, walker);
  }

  /** Counts a walker among those of an order. */
  enlist(walker: Walker, order: Order): void {
    if (order.size++ === 0) this.#byGoal.set(keyOf(order), order);
    walker.order = order;
    if (!order.leader) return;
    order.leader.followers ??= new Set();
    order.leader.followers.add(walker);
    this.#scene.store.tags[walker.tag + LEADER] = order.leader.id;
  }

  /** With no velocity, it stops. */
  steer(walker: Walker, vx: number, vy: number): void {
    const scene = this.#scene;
    const moves = vx !== 0 || vy !== 0;
    endErrand(scene, walker);
    if (moves) scene.noteLeaving(walker);
    this.#leave(walker);
    scene.cancelRequest(walker);
    forgetStalls(scene, walker);
    walker.waypoint = undefined;
    walker.isResting = walker.isReturning = false;
    walker.steerX = vx;
    walker.steerY = vy;
    setStatus(scene, walker, moves ? "moving" : "idle");
    const hadWish = scene.hasWish(walker);
    scene.dropWish(walker);
    setParty(scene, walker);
    rerank(scene, walker);
    const { rows } = scene.store;
    if (moves || !hadWish || rows[walker.row + ACCELERATION] < Infinity) return;
    rows[walker.row + DRIVE_X] = rows[walker.row + DRIVE_Y] = 0;
  }

  #start(walker: Walker, waypoint: Waypoint | undefined): void {
    const scene = this.#scene;
    endErrand(scene, walker);
    walker.waypoint = waypoint;
    walker.steerX = walker.steerY = 0;
    walker.returns = 0;
    walker.isBlocked = walker.isOnDetour = walker.isDragged = walker.isOutdated = false;
    setOff(scene, walker, false);
    setStatus(scene, walker, "moving");
    setParty(scene, walker);
    if (scene.ground.hasWalls) scene.request(walker, "route");
    else scene.cancelRequest(walker);
  }

  /** It goes on with whatever it is doing about those in its way, which a fresh start each frame would undo. */
  #drag(walker: Walker, direct: Waypoint | undefined): void {
    const scene = this.#scene;
    walker.isDragged = true;
    if (walker.need === "detour") walker.isOnDetour = true;
    if (direct && !walker.isOnDetour) walker.waypoint = direct;
    else scene.request(walker, "route");
    if (scene.store.rows[walker.row + OWN_RANK] !== rankOf(scene, walker)) rerank(scene, walker);
    setParty(scene, walker);
  }

  #leave(walker: Walker): void {
    const { order } = walker;
    if (!order) return;
    setGathered(this.#scene, walker, false);
    order.area -= walker.radius * walker.radius;
    order.leader?.followers?.delete(walker);
    if (--order.size === 0) this.#byGoal.delete(keyOf(order));
    walker.order = undefined;
    this.#scene.store.tags[walker.tag + LEADER] = NOBODY;
  }

  /** Each keeps its side of the group. One that is sent by itself may yet join others, so it takes any. */
  #giveLanes(walkers: readonly Walker[], goal: Point): void {
    const places = walkers.map((walker) => this.#scene.placeOf(walker));
    const headingX = goal.x - places.reduce((sum, { x }) => sum + x, 0) / places.length;
    const headingY = goal.y - places.reduce((sum, { y }) => sum + y, 0) / places.length;
    const sides = places.map(({ x, y }) => headingX * (y - goal.y) - headingY * (x - goal.x));
    const least = sides.reduce((a, b) => Math.min(a, b));
    const spread = sides.reduce((a, b) => Math.max(a, b)) - least;
    for (const [index, walker] of walkers.entries()) {
      walker.lane = spread > 0 ? (sides[index] - least) / spread : (walker.id * GOLDEN_RATIO) % 1;
    }
  }
}
