import type { Footprint } from "./footprint";

/** Follows straight lines from centre to centre, in whole numbers. */
export class Ruler {
  /** The dearest cell that the last measured line entered. */
  dearest = 0;
  /** That line's length times the mean cost of the cells it entered, by which smoothing compares lines. */
  effort = 0;
  readonly #unit: Footprint;
  readonly #measures: boolean;

  /** Only a ruler that `measures` reads costs, and sets `dearest` and `effort`. */
  constructor(unit: Footprint, measures = false) {
    this.#unit = unit;
    this.#measures = measures;
  }

  /** The position that the line starts from is not tested. */
  isClear(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const unit = this.#unit;
    const across = Math.abs(toX - fromX);
    const down = Math.abs(toY - fromY);
    const signX = toX > fromX ? 1 : -1;
    const signY = toY > fromY ? 1 : -1;
    const hasClosedSteps = unit.map.hasClosedSteps;
    let entered = 0;
    let total = 0;
    let dearest = 0;
    // Above 0, the line meets the side of its cell first; below 0, the top or bottom; at 0, the corner.
    let lead = across - down;
    for (let x = fromX, y = fromY; x !== toX || y !== toY; entered++) {
      const dx = lead >= 0 ? signX : 0;
      const dy = lead <= 0 ? signY : 0;
      if (!unit.fits(x + dx, y + dy)) return false;
      if ((lead === 0 || hasClosedSteps) && !unit.canCross(x, y, dx, dy)) return false;
      if (dx !== 0) lead -= 2 * down;
      if (dy !== 0) lead += 2 * across;
      x += dx;
      y += dy;
      if (!this.#measures) continue;
      const cost = unit.dearestUnder(x, y);
      if (cost > dearest) dearest = cost;
      total += cost;
    }
    if (this.#measures) {
      this.dearest = dearest;
      this.effort = entered === 0 ? 0 : Math.sqrt(across * across + down * down) * (total / entered);
    }
    return true;
  }
}
