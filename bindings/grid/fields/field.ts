import { NONE } from "../../../assembly/grid/constants";
import { checkFinite } from "../../common/checks";
import type { Point } from "../../geometry/shapes";
import type { PathPoint } from "../../paths/result";
import type { Lattice } from "../map/lattice";
import { STEP_X, STEP_Y } from "../map/moves";
import { packedX, packedY } from "../map/points";
import { Steering, unitVector } from "./steering";
import { BY_LINK, moveOf, type Steps, UNREACHED } from "./steps";
import { WaysOut } from "./ways-out";

/**
 * The cheapest way from every cell to the nearest goal, as the grid was when the field was made. It leads out of walls
 * of any thickness too, for the unit that a tower was built on. Outside the grid no goal is reached. A position may lie
 * between cells, whose centres are at whole numbers. The field does only the work that its reads need.
 */
export interface FlowField {
  /** The cost from the nearest cell to the nearest goal; Infinity where none is reached without crossing a wall. */
  costAt(x: number, y: number): number;
  /**
   * The cell to move to from the nearest one, with `viaLink` if that is by a link; `undefined` at a goal, and where none
   * is reached.
   */
  next(x: number, y: number): PathPoint | undefined;
  /**
   * A unit vector down the field, blended so that a crowd does not file into eight lanes. `undefined` where `next` is,
   * or is a link.
   */
  direction(x: number, y: number): Point | undefined;
}

export class Field implements FlowField {
  readonly #lattice: Lattice;
  readonly #steps: Steps;
  readonly #steering: Steering;
  #waysOut: WaysOut | undefined;

  constructor(steps: Steps) {
    this.#lattice = steps.map.lattice;
    this.#steps = steps;
    this.#steering = new Steering(steps);
  }

  costAt(x: number, y: number): number {
    const cellX = Math.round(checkFinite("x", x));
    const cellY = Math.round(checkFinite("y", y));
    return this.#lattice.contains(cellX, cellY) ? this.#steps.costAt(cellX | 0, cellY | 0) : Infinity;
  }

  next(x: number, y: number): PathPoint | undefined {
    const cellX = Math.round(checkFinite("x", x));
    const cellY = Math.round(checkFinite("y", y));
    return this.#lattice.contains(cellX, cellY) ? this.#nextFrom(cellX | 0, cellY | 0) : undefined;
  }

  direction(x: number, y: number): Point | undefined {
    const nearestX = Math.round(checkFinite("x", x));
    const nearestY = Math.round(checkFinite("y", y));
    if (!this.#lattice.contains(nearestX, nearestY)) return undefined;
    const cellX = nearestX | 0;
    const cellY = nearestY | 0;
    const move = moveOf(this.#steps.entryAt(cellX, cellY));
    if (move < BY_LINK) return this.#steering.direction(x, y, cellX, cellY, move);
    const next = move === UNREACHED ? this.#stepOutOfWall(cellX, cellY) : undefined;
    return next && unitVector(next.x - x, next.y - y);
  }

  #nextFrom(x: number, y: number): PathPoint | undefined {
    const move = moveOf(this.#steps.entryAt(x, y));
    if (move < BY_LINK) return { x: x + STEP_X[move], y: y + STEP_Y[move] };
    if (move !== BY_LINK) return move === UNREACHED ? this.#stepOutOfWall(x, y) : undefined;
    const end = this.#steps.linkEnd(x, y);
    return { x: packedX(end), y: packedY(end), viaLink: true };
  }

  #stepOutOfWall(x: number, y: number): Point | undefined {
    if (this.#steps.fits(x, y)) return undefined;
    this.#waysOut ??= new WaysOut(this.#steps);
    const direction = this.#waysOut.stepFrom(x, y);
    return direction === NONE ? undefined : { x: x + STEP_X[direction], y: y + STEP_Y[direction] };
  }
}
