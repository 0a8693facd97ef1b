// Turns a walker's route into its wish, before each substep.
import {
  ACCELERATION,
  AHEAD,
  AWAKE,
  BY_POSTS,
  COURSE_X,
  COURSE_Y,
  DRIVE_X,
  DRIVE_Y,
  END_WALL,
  FIRST_WALL,
  SPEED,
  WISH_X,
  WISH_Y,
  X,
  Y,
} from "../../../assembly/crowd/constants";
import { Line, NO_WALL, wallAcross } from "../ground/walls";
import type { Waypoint } from "../routes/waypoint";
import type { Scene } from "./scene";
import { NO_RANGE, type Order, type Walker } from "./walker";

// Lengths, in radii.
/** A walker this near a turn takes it, whatever it can see. */
const AT_TURN = 0.25;
/** A walker that is further than this, and a gate's length, from the leg after a turn has not taken it. */
const GATE_MARGIN = 8;
/** Its course is to the first waypoint that is at least this far on. */
const COURSE_AHEAD = 36;
/** A stalled walker is snagged if its line passes a wall by less than this; and may skip a turn that is this near. */
const SNAG = 0.8;
const SKIP = 8;
/** A follower keeps at least this far from its leader, on whom it may not press. */
const LEAST_GAP = 0.1;
/** A follower wants a new route once its leader has moved this far, or this share of what is left to walk. */
const DRIFT = 4;
const DRIFT_SHARE = 0.25;
const LAST_DRIFT = 0.25;

/** The share of its acceleration that a walker brakes with, however sharply it is turning. */
const LEAST_BRAKING = 0.3;
/** It takes a turn no faster than lets it stop within this many radii, over the squared sine of half the angle. */
const CORNERING = 0.5;

/** Its doubles are in fields, since V8 would put on the heap those that calls pass and return. */
export class Guide {
  /** From the walker that was last measured, to the point that it makes for. */
  readonly line = new Line();
  /** The length of that line, and of it with the rest of the route. */
  length = 0;
  left = 0;
  /** How much nearer its goal it must get to be in range; Infinity if it has no range. */
  outOfRange = 0;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  measure(walker: Walker, waypoint: Waypoint): void {
    const { rows } = this.#scene.store;
    const { line } = this;
    const order = walker.order as Order;
    const { leader } = order;
    const goalX = leader ? rows[leader.row + X] : order.x;
    const goalY = leader ? rows[leader.row + Y] : order.y;
    line.fromX = rows[walker.row + X];
    line.fromY = rows[walker.row + Y];
    if (leader && !waypoint.next && waypoint.isFound && walker.need !== "route") {
      line.toX = goalX;
      line.toY = goalY;
    } else {
      const isOnLeft = waypoint.onwardX * waypoint.gateY > waypoint.onwardY * waypoint.gateX;
      const share = walker.hasLostLane ? 0 : isOnLeft ? walker.lane : 1 - walker.lane;
      line.toX = waypoint.x + share * waypoint.gateX;
      line.toY = waypoint.y + share * waypoint.gateY;
    }
    const dx = line.toX - line.fromX;
    const dy = line.toY - line.fromY;
    this.length = Math.sqrt(dx * dx + dy * dy);
    this.left = this.length + waypoint.rest;
    this.outOfRange = Infinity;
    if (order.range === NO_RANGE) return;
    const toGoalX = goalX - line.fromX;
    const toGoalY = goalY - line.fromY;
    const range = leader ? leader.radius + Math.max(order.range, LEAST_GAP * walker.radius) : order.range;
    this.outOfRange = Math.sqrt(toGoalX * toGoalX + toGoalY * toGoalY) - walker.radius - range;
  }

  /** Whether a wall of the walker's own patch is across `line`. Those further off are found as it comes to them. */
  isHidden({ tag }: Walker): boolean {
    const { walls, tags } = this.#scene.store;
    const first = tags[tag + FIRST_WALL];
    const end = tags[tag + END_WALL];
    return end > first && wallAcross(walls, first, end, this.line) !== NO_WALL;
  }

  hasLeaderDrifted(walker: Walker): boolean {
    const { leader } = walker.order as Order;
    if (!leader || !(this.#scene.ground.hasWalls || walker.isBlocked)) return false;
    const { rows } = this.#scene.store;
    const dx = rows[leader.row + X] - walker.plannedX;
    const dy = rows[leader.row + Y] - walker.plannedY;
    // Where the leader has stopped decides whether it can be reached, however short a way it has come.
    const isFinal = walker.isResting && !this.#scene.hasWish(leader);
    const most = isFinal ? LAST_DRIFT * walker.radius : Math.max(DRIFT * walker.radius, DRIFT_SHARE * this.left);
    return dx * dx + dy * dy > most * most;
  }

  /** For a walker that is under way. */
  lead(walker: Walker): void {
    const scene = this.#scene;
    if (!walker.waypoint) {
      scene.dropWish(walker);
      return;
    }
    this.measure(walker, walker.waypoint);
    while (walker.waypoint.next && this.#takesTurn(walker, walker.waypoint, walker.waypoint.next)) {
      walker.waypoint = walker.waypoint.next;
      // That is progress, though an outer lane may now have more left to walk.
      if (walker.waypoint.gateX !== 0 || walker.waypoint.gateY !== 0) walker.checkedRest = Infinity;
    }
    walker.lookClock -= (scene.store.rows[walker.row + SPEED] * scene.seconds) / walker.radius;
    if (walker.lookClock <= 0) this.#look(walker, walker.waypoint);
    this.#wish(walker, walker.waypoint);
  }

  /** For one that is stalled: it skips a turn that it does not need, or seeks a new way if it is snagged on a wall. */
  tryAnotherLine(walker: Walker, waypoint: Waypoint): void {
    const { next } = waypoint;
    walker.hasLostLane = true;
    this.line.clearance = SNAG * walker.radius;
    this.measure(walker, waypoint);
    if (this.isHidden(walker)) this.#scene.request(walker, "rejoin");
    else if (next?.viaLink === false && this.length < SKIP * walker.radius) {
      const { walls } = this.#scene;
      if (walls.isClear(this.#scene.placeOf(walker), next, this.line.clearance, walker)) walker.waypoint = next;
    }
    this.line.clearance = 0;
  }

  /** Whether it goes on to the next waypoint. It leaves the measures for the one that it then has. */
  #takesTurn(walker: Walker, turn: Waypoint, next: Waypoint): boolean {
    if (next.viaLink) return false;
    const { radius, hasLostLane } = walker;
    const dx = this.line.fromX - turn.x;
    const dy = this.line.fromY - turn.y;
    const near = Math.max(AT_TURN * radius, this.#scene.store.rows[walker.row + SPEED] * this.#scene.seconds);
    const isAtTarget = this.length <= near;
    if (!isAtTarget) {
      if (dx * turn.onwardX + dy * turn.onwardY < 0) return false;
      const reach = Math.abs(turn.gateX) + Math.abs(turn.gateY) + GATE_MARGIN * radius;
      const legX = next.x - turn.x;
      const legY = next.y - turn.y;
      const share = Math.min(Math.max((dx * legX + dy * legY) / (legX * legX + legY * legY), 0), 1);
      const offX = dx - share * legX;
      const offY = dy - share * legY;
      if (offX * offX + offY * offY > reach * reach) return false;
    }
    walker.hasLostLane = false;
    this.measure(walker, next);
    if (!this.isHidden(walker)) return true;
    walker.hasLostLane = true;
    this.measure(walker, next);
    if (!this.isHidden(walker) || dx * dx + dy * dy <= near * near) return true;
    walker.hasLostLane = hasLostLane || isAtTarget;
    this.measure(walker, turn);
    return false;
  }

  #look(walker: Walker, waypoint: Waypoint): void {
    const scene = this.#scene;
    walker.lookClock = 1;
    if (this.isHidden(walker)) {
      walker.hasLostLane = true;
      this.measure(walker, waypoint);
      if (this.isHidden(walker) && this.outOfRange > 0) scene.request(walker, "rejoin");
    }
    this.#setCourse(walker, waypoint);
    if (scene.has(walker, BY_POSTS) && !walker.hasSoughtDetour) scene.request(walker, "detour");
    if (this.hasLeaderDrifted(walker)) scene.request(walker, "refresh");
  }

  #setCourse({ row, radius }: Walker, waypoint: Waypoint): void {
    const { rows } = this.#scene.store;
    const { line } = this;
    let far = waypoint;
    while (far.next?.viaLink === false && this.left - far.rest < COURSE_AHEAD * radius) far = far.next;
    const dx = (far === waypoint ? line.toX : far.x) - line.fromX;
    const dy = (far === waypoint ? line.toY : far.y) - line.fromY;
    const length = Math.sqrt(dx * dx + dy * dy);
    rows[row + COURSE_X] = length > 0 ? dx / length : 0;
    rows[row + COURSE_Y] = length > 0 ? dy / length : 0;
  }

  #wish(walker: Walker, waypoint: Waypoint): void {
    const { store, seconds } = this.#scene;
    const { rows } = store;
    const { line, length } = this;
    const { row } = walker;
    const stopsHere = !waypoint.next || waypoint.next.viaLink;
    const toStop = Math.max(Math.min(stopsHere ? length : this.left, this.outOfRange), 0);
    const dx = line.toX - line.fromX;
    const dy = line.toY - line.fromY;
    let pace = Math.min(rows[row + SPEED], toStop / seconds);
    const acceleration = rows[row + ACCELERATION];
    if (acceleration < Infinity) {
      // What it needs for turning toward its target is not left for braking.
      const sideways = Math.abs(rows[row + DRIVE_X] * dy - rows[row + DRIVE_Y] * dx) / (length * rows[row + SPEED]);
      const braking = acceleration * (sideways > 0 ? Math.max(1 - 4 * sideways, LEAST_BRAKING) : 1);
      const onward = (waypoint.onwardX * waypoint.onwardX + waypoint.onwardY * waypoint.onwardY) / 4;
      const toSlow = Math.min(toStop, length + (CORNERING * walker.radius) / Math.max(1 - onward, 0));
      // The speed from which it can just stop in time, braking in whole substeps.
      const half = (braking * seconds) / 2;
      pace = Math.min(pace, Math.sqrt(2 * braking * toSlow + half * half) - half);
    }
    const scale = length > 0 ? pace / length : 0;
    rows[row + WISH_X] = scale * dx;
    rows[row + WISH_Y] = scale * dy;
    rows[row + AHEAD] = Math.min(toStop, length + 2 * walker.radius);
    this.#scene.mark(walker, AWAKE, true);
  }
}
