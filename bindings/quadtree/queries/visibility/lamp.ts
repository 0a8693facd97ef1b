import type { Opening } from "../../../geometry/cone";
import type { Point } from "../../../geometry/shapes";
import { setTurn } from "../../../geometry/sine";
import { bearingOf, WHOLE_TURN } from "./bearings";

/** A cone of no width is given this much, so that it has one ray. */
const LEAST_SPAN = 1e-12;

/** The eye's own coordinates: it is at the origin, and its view starts along the x axis. */
export class Lamp {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  /** The bearing at which the view ends. */
  readonly span: number = WHOLE_TURN;
  // With no cone, the view starts and ends where `Math.atan2` does.
  readonly #cos: number = -1;
  readonly #sin: number = 0;

  constructor(x: number, y: number, radius: number, opening: Opening | undefined) {
    this.x = x;
    this.y = y;
    this.radius = radius;
    if (!opening) return;
    ({ x: this.#cos, y: this.#sin } = opening.firstEdge());
    if (opening.angle >= 2 * Math.PI) return;
    const turn = { cos: 1, sin: 0 };
    setTurn(turn, opening.angle);
    this.span = Math.max(bearingOf(turn.cos, turn.sin), LEAST_SPAN);
  }

  /** With `turnedY`, a direction of the world in these coordinates. */
  turnedX(dx: number, dy: number): number {
    return dx * this.#cos + dy * this.#sin;
  }

  turnedY(dx: number, dy: number): number {
    return dy * this.#cos - dx * this.#sin;
  }

  toWorld(x: number, y: number): Point {
    return { x: this.x + (x * this.#cos - y * this.#sin), y: this.y + (x * this.#sin + y * this.#cos) };
  }
}
