// A ray among circles, of which a piercing shot may meet hundreds. The plain cases are settled straight from the columns.
import { HUGE_LENGTH, TINY_LENGTH } from "../../../assembly/common/rounding";
import { ROUND } from "../../../assembly/quadtree/constants";
import { lengthOf } from "../../geometry/distance";
import type { Point } from "../../geometry/shapes";
import { CLEAR_MISS, GRAZE, MIN_ROUNDED } from "../../geometry/tolerances";
import type { ItemColumns } from "../kernel/columns";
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
  readonly #margin: number;

  /** `margin` covers the rounding of its coordinates. */
  constructor({ x, y }: Point, dx: number, dy: number, margin: number) {
    this.#x = x;
    this.#y = y;
    this.#dx = dx;
    this.#dy = dy;
    this.#length = lengthOf(dx, dy);
    this.#margin = margin;
  }

  /**
   * Adds the hits on `ids` from `first` up to `end`, each placed just clear of its circle. Returns where it stopped: at
   * `end`, or at a case that is not plain. That is another shape, a circle by which the ray starts or ends, one that it
   * grazes or meets square on, or one that is huge or tiny.
   */
  meetCircles(
    { flags, measures }: ItemColumns,
    ids: number[],
    first: number,
    end: number,
    hits: Hit<number>[],
  ): number {
    const startX = this.#x;
    const startY = this.#y;
    const dx = this.#dx;
    const dy = this.#dy;
    const length = this.#length;
    const unitX = dx / length;
    const unitY = dy / length;
    const margin = 4 * this.#margin;
    for (let rank = first; rank < end; rank++) {
      const id = ids[rank];
      if (!(flags[id] & ROUND)) return rank;
      const centreX = measures[3 * id];
      const centreY = measures[3 * id + 1];
      const radius = measures[3 * id + 2];
      const along = (centreX - startX) * unitX + (centreY - startY) * unitY;
      const aside = (centreY - startY) * unitX - (centreX - startX) * unitY;
      const clear = CLEAR_MISS * radius + margin;
      if (Math.abs(aside) > clear) continue;
      if (radius < TINY_LENGTH || radius > HUGE_LENGTH) return rank;

      // The sums of `touchCircle`, so that either way gives the same time and normal.
      const across = aside / radius;
      const halfChord = Math.sqrt((1 - across) * (1 + across));
      const t = (along - halfChord * radius) / length;
      const normalX = across * unitY - halfChord * unitX;
      const normalY = -across * unitX - halfChord * unitY;
      if (!(along > clear && Math.abs(across) < 1 - GRAZE && t <= 1 && normalX * normalY !== 0)) return rank;

      // Rounding leaves half of all points inside, so the nudge is multiplied in and not branched on.
      const rimX = startX + dx * t;
      const rimY = startY + dy * t;
      const nudge = 2 * Number.EPSILON * (Math.abs(rimX) + Math.abs(rimY) + along + MIN_ROUNDED);
      const isInside = +(squared(centreX - rimX, centreY - rimY) < radius * radius);
      const staysInside = +(
        squared(centreX - (rimX + normalX * nudge), centreY - (rimY + normalY * nudge)) <
        radius * radius
      );
      if (isInside & staysInside) return rank;
      const x = rimX + normalX * nudge * isInside;
      const y = rimY + normalY * nudge * isInside;
      hits.push({ item: id, t, x, y, normalX, normalY });
    }
    return end;
  }
}
