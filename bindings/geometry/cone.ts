import { checkFinite, checkObject, rejectNumber } from "../common/checks";
import type { Point } from "./shapes";
import { setTurn } from "./sine";
import { CONE_EDGE, WHOLE_TURN_SLACK } from "./tolerances";

/** The directions in which an eye looks. Its edges are part of it. */
export interface Cone {
  /** With `y`, the direction of its middle, of any length above 0. */
  x: number;
  /** With `x`, the direction of its middle. */
  y: number;
  /** The whole opening in radians, from 0 to 2π. */
  angle: number;
}

const MAX_ANGLE = 2 * Math.PI * WHOLE_TURN_SLACK;

/** A cone that has been checked, with the cosine and sine of half its angle. */
export class Opening {
  readonly angle: number;
  readonly #x: number;
  readonly #y: number;
  readonly #half = { cos: 1, sin: 0 };

  constructor(cone: Cone) {
    const { x, y, angle } = checkObject("cone", cone);
    const length = Math.max(Math.abs(checkFinite("cone.x", x)), Math.abs(checkFinite("cone.y", y)));
    if (length === 0) throw new RangeError("Expected cone to have a direction, but its x and y are both 0.");
    if (!(typeof angle === "number" && angle >= 0 && angle <= MAX_ANGLE)) {
      rejectNumber("cone.angle", angle, "a number of radians from 0 to 2π");
    }
    this.angle = angle;
    this.#x = x / length;
    this.#y = y / length;
    setTurn(this.#half, Math.min(angle / 2, Math.PI));
  }

  /** A unit vector along the edge from which it opens, as the x axis turns toward the y axis. */
  firstEdge(): Point {
    const { cos, sin } = this.#half;
    const length = Math.sqrt(this.#x * this.#x + this.#y * this.#y);
    return { x: (this.#x * cos + this.#y * sin) / length, y: (this.#y * cos - this.#x * sin) / length };
  }

  /** Whether it holds the point that lies this far from its tip. */
  holds(dx: number, dy: number): boolean {
    const { cos, sin } = this.#half;
    const ahead = dx * this.#x + dy * this.#y;
    const aside = Math.abs(dx * this.#y - dy * this.#x);
    // The sine of the angle to the nearer edge cannot tell ahead from straight behind.
    if (cos > 0 && aside < -ahead) return false;
    return ahead * sin - aside * cos >= -CONE_EDGE * (Math.abs(ahead) + aside);
  }
}
