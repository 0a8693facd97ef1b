import {
  AHEAD,
  AWAKE,
  COURSE_X,
  COURSE_Y,
  END_WALL,
  FIRST_WALL,
  FLAGS,
  MASS,
  SPEED,
  WISH_X,
  WISH_Y,
  X,
  Y,
} from "../../../assembly/crowd/constants";
import type { Point } from "../../geometry/shapes";
import type { Ground } from "../ground/ground";
import { Patch } from "../ground/patches";
import { Walls } from "../ground/walls";
import type { Store } from "../kernel/store";
import type { Need, Order, Walker } from "./walker";

/** What all parts of a crowd work on. */
export class Scene {
  readonly store: Store;
  readonly ground: Ground;
  readonly walls: Walls;
  /** Those of infinite mass, which are posts while they stand. */
  readonly immovables = new Set<Walker>();
  /** Those that have been added or placed since the last step. */
  readonly placed = new Set<Walker>();
  /** Whether a post has gone since the last step. */
  hasLostPost = false;
  /** Those that wait for the planner, in turn: with a need that holds them up, and with one that does not. */
  readonly urgent = new Set<Walker>();
  readonly patient = new Set<Walker>();
  /** Those whose status has become "arrived" or "unreachable" in this step. */
  readonly finished = new Set<Walker>();
  /** The last number that was given to an order or a promotion. */
  serial = 0;
  /** The length of the substep. */
  seconds = 0;
  readonly #patch = new Patch();

  constructor(store: Store, ground: Ground) {
    this.store = store;
    this.ground = ground;
    this.walls = new Walls(store, ground);
  }

  placeOf({ row }: Walker): Point {
    return { x: this.store.rows[row + X], y: this.store.rows[row + Y] };
  }

  goalOf(order: Order): Point {
    return order.leader ? this.placeOf(order.leader) : { x: order.x, y: order.y };
  }

  has(walker: Walker, flag: number): boolean {
    return (this.store.tags[walker.tag + FLAGS] & flag) !== 0;
  }

  mark(walker: Walker, flag: number, isSet: boolean): void {
    const { tags } = this.store;
    tags[walker.tag + FLAGS] = isSet ? tags[walker.tag + FLAGS] | flag : tags[walker.tag + FLAGS] & ~flag;
  }

  hasWish({ row }: Walker): boolean {
    return this.store.rows[row + WISH_X] !== 0 || this.store.rows[row + WISH_Y] !== 0;
  }

  /** Whether it has nowhere to go, or no speed to go there at. */
  stands(walker: Walker): boolean {
    return walker.order ? walker.isResting || this.store.rows[walker.row + SPEED] === 0 : !this.hasWish(walker);
  }

  /** Leaves it with the velocity that it is steered at, which is none unless it is. */
  dropWish(walker: Walker): void {
    const { rows } = this.store;
    // Scaled first, so that no square overflows.
    const unit = Math.max(Math.abs(walker.steerX), Math.abs(walker.steerY));
    const x = unit > 0 ? walker.steerX / unit : 0;
    const y = unit > 0 ? walker.steerY / unit : 0;
    const most = rows[walker.row + SPEED] / Math.sqrt(x * x + y * y);
    rows[walker.row + WISH_X] = unit > most ? most * x : walker.steerX;
    rows[walker.row + WISH_Y] = unit > most ? most * y : walker.steerY;
    rows[walker.row + AHEAD] = Infinity;
    rows[walker.row + COURSE_X] = rows[walker.row + COURSE_Y] = 0;
    this.mark(walker, AWAKE, true);
  }

  /** For when it is about to move, go, or become lighter. */
  noteLeaving(walker: Walker): void {
    if (this.store.rows[walker.row + MASS] === Infinity && this.stands(walker)) this.hasLostPost = true;
  }

  /** A need for a first route outweighs the others, and a refresh gives way to any. */
  request(walker: Walker, need: Need): void {
    if (walker.need !== "nothing" && walker.need !== "refresh" && need !== "route") return;
    walker.need = need;
    if (need !== "refresh") this.patient.delete(walker);
    (need === "refresh" ? this.patient : this.urgent).add(walker);
  }

  cancelRequest(walker: Walker): void {
    if (walker.need !== "nothing") (walker.need === "refresh" ? this.patient : this.urgent).delete(walker);
    walker.need = "nothing";
  }

  /** Gives it, and the kernel, the patch of walls that it is in. */
  findWalls(walker: Walker): void {
    const { patches } = this.walls;
    const patch = this.#patch;
    if (walker.patchSide === 0) walker.patchSide = patches.sideFor(walker.radius);
    patch.x = this.store.rows[walker.row + X];
    patch.y = this.store.rows[walker.row + Y];
    patch.side = walker.patchSide;
    const column = Math.floor(patch.x / patch.side) | 0;
    const row = Math.floor(patch.y / patch.side) | 0;
    const isCurrent = walker.patchGeneration === patches.generation;
    if (isCurrent && column === walker.patchColumn && row === walker.patchRow) return;
    patches.find(patch, walker.terrain);
    walker.patchColumn = column;
    walker.patchRow = row;
    walker.patchGeneration = patches.generation;
    this.store.tags[walker.tag + FIRST_WALL] = patch.first;
    this.store.tags[walker.tag + END_WALL] = patch.end;
  }
}
