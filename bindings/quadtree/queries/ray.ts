// A ray among circles, of which a piercing shot may meet hundreds. The plain cases are settled straight from the columns.
import { HUGE_LENGTH, TINY_LENGTH } from "../../../assembly/common/rounding";
import { lengthOf } from "../../geometry/distance";
import type { Point } from "../../geometry/shapes";
import { CLEAR_MISS, GRAZE, MIN_ROUNDED } from "../../geometry/tolerances";
import type { Hit } from "../types";

function squared(x: number, y: number): number {
  return x * x + y * y;
}

export class Ray {
  readonly #x: number;
  readonly #y: number;
  readonly #dx: number;
  readonly #dy: number;
  readonly #length: number;
  readonly #unitX: number;
  readonly #unitY: number;
  readonly #margin: number;

  /** `margin` covers the rounding of its coordinates. */
  constructor({ x, y }: Point, dx: number, dy: number, margin: number) {
    this.#x = x;
    this.#y = y;
    this.#dx = dx;
    this.#dy = dy;
    this.#length = lengthOf(dx, dy);
    this.#unitX = dx / this.#length;
    this.#unitY = dy / this.#length;
    this.#margin = margin;
  }

  /**
   * Adds the hit on a circle, if there is one, and places it just clear of the circle. False, with nothing added, if the
   * case is not plain: the ray starts or ends by the circle, grazes it or meets it square on, or the radius is huge or tiny.
   */
  meetCircle(measures: Float64Array, id: number, hits: Hit<number>[]): boolean {
    const unitX = this.#unitX;
    const unitY = this.#unitY;
    const centreX = measures[3 * id];
    const centreY = measures[3 * id + 1];
    const radius = measures[3 * id + 2];
    const along = (centreX - this.#x) * unitX + (centreY - this.#y) * unitY;
    const aside = (centreY - this.#y) * unitX - (centreX - this.#x) * unitY;
    const clear = CLEAR_MISS * radius + 4 * this.#margin;
    if (Math.abs(aside) > clear) return true;
    if (radius < TINY_LENGTH || radius > HUGE_LENGTH) return false;

    // The sums of `touchCircle`, so that either way gives the same time and normal.
    const across = aside / radius;
    const halfChord = Math.sqrt((1 - across) * (1 + across));
    const t = (along - halfChord * radius) / this.#length;
    const normalX = across * unitY - halfChord * unitX;
    const normalY = -across * unitX - halfChord * unitY;
    if (!(along > clear && Math.abs(across) < 1 - GRAZE && t <= 1 && normalX * normalY !== 0)) return false;

    // Rounding leaves half of all points inside, so the nudge is multiplied in and not branched on.
    const rimX = this.#x + this.#dx * t;
    const rimY = this.#y + this.#dy * t;
    const nudge = 2 * Number.EPSILON * (Math.abs(rimX) + Math.abs(rimY) + along + MIN_ROUNDED);
    const isInside = +(squared(centreX - rimX, centreY - rimY) < radius * radius);
    const staysInside = +(
      squared(centreX - (rimX + normalX * nudge), centreY - (rimY + normalY * nudge)) <
      radius * radius
    );
    if (isInside & staysInside) return false;
    const x = rimX + normalX * nudge * isInside;
    const y = rimY + normalY * nudge * isInside;
    hits.push({ item: id, t, x, y, normalX, normalY });
    return true;
  }
}
