import { cutsCorners, isThinWall, type SightMap, type StepBarrier } from "./sight-map";

/**
 * Where a square unit can stand and step. Its position is its top-left cell. Walls under it at the two positions it is
 * made with count as open. `barrier` is what stops it between cells: thin walls for sight, any closed step for walking.
 */
export class Footprint {
  readonly map: SightMap;
  readonly size: number;
  readonly #barrier: StepBarrier;
  readonly #cutsCorners: boolean;
  /** Whether it may pass a corner point between two walls. */
  readonly #squeezes: boolean;
  readonly #fromX: number;
  readonly #fromY: number;
  readonly #toX: number;
  readonly #toY: number;

  constructor(
    map: SightMap,
    size: number,
    barrier: StepBarrier,
    fromX: number,
    fromY: number,
    toX = fromX,
    toY = fromY,
  ) {
    this.map = map;
    this.size = size;
    this.#barrier = barrier;
    this.#cutsCorners = cutsCorners(map);
    this.#squeezes = map.diagonal === "always";
    this.#fromX = fromX;
    this.#fromY = fromY;
    this.#toX = toX;
    this.#toY = toY;
  }

  /** Whether the unit covers no wall, and not both sides of a thin wall. */
  fits(x: number, y: number): boolean {
    return this.size === 1 ? !this.map.isWall(x, y) || this.#isExcused(x, y) : this.#fitsLarge(x, y);
  }

  /** Whether the two positions are neighbours, with no wall in the box round both and no closed step on the map. */
  stepsInTheOpen(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const { map, size } = this;
    if (map.hasClosedSteps || Math.abs(toX - fromX) > 1 || Math.abs(toY - fromY) > 1) return false;
    return map.isOpenIn(
      Math.min(fromX, toX),
      Math.min(fromY, toY),
      Math.max(fromX, toX) + size,
      Math.max(fromY, toY) + size,
    );
  }

  dearestUnder(x: number, y: number): number {
    const { map, size } = this;
    if (size === 1) return map.costAt(x, y);
    let dearest = 0;
    for (let row = y; row < y + size; row++) {
      for (let column = x; column < x + size; column++) dearest = Math.max(dearest, map.costAt(column, row));
    }
    return dearest;
  }

  /** Whether the side or corner point that leads to (x + dx, y + dy) can be passed, whatever lies beyond it. */
  canCross(x: number, y: number, dx: number, dy: number): boolean {
    if (this.map.hasClosedSteps) return this.#canCrossSteps(x, y, dx, dy);
    if (dx === 0 || dy === 0 || this.#squeezes) return true;
    const fitsAcross = this.fits(x + dx, y);
    return this.#cutsCorners ? fitsAcross || this.fits(x, y + dy) : fitsAcross && this.fits(x, y + dy);
  }

  /** Whether `barrier` bars the straight step (dx, dy) for any covered cell. Those off the grid have no steps. */
  meets(barrier: StepBarrier, x: number, y: number, dx: number, dy: number): boolean {
    const { map, size } = this;
    const right = Math.min(x + size, map.width - Math.max(dx, 0));
    const bottom = Math.min(y + size, map.height - Math.max(dy, 0));
    for (let row = y; row < bottom; row++) {
      for (let column = x; column < right; column++) if (barrier(map, column, row, dx, dy)) return true;
    }
    return false;
  }

  #canCrossSteps(x: number, y: number, dx: number, dy: number): boolean {
    if (dx === 0 || dy === 0) return !this.meets(this.#barrier, x, y, dx, dy);
    const acrossFirst = this.#hasWayRound(x, y, dx, 0, 0, dy);
    if (this.#cutsCorners) return acrossFirst || this.#hasWayRound(x, y, 0, dy, dx, 0);
    return acrossFirst && this.#hasWayRound(x, y, 0, dy, dx, 0);
  }

  #hasWayRound(x: number, y: number, firstX: number, firstY: number, thenX: number, thenY: number): boolean {
    if (!this.#squeezes && !this.fits(x + firstX, y + firstY)) return false;
    if (this.meets(this.#barrier, x, y, firstX, firstY)) return false;
    return !this.meets(this.#barrier, x + firstX, y + firstY, thenX, thenY);
  }

  #fitsLarge(x: number, y: number): boolean {
    const { map, size } = this;
    const right = x + size;
    const bottom = y + size;
    if (right > map.width || bottom > map.height) return false;
    for (let row = y; row < bottom; row++) {
      for (let column = x; column < right; column++) {
        if (map.isWall(column, row) && !this.#isExcused(column, row)) return false;
        if (!map.hasClosedSteps) continue;
        if (column + 1 < right && isThinWall(map, column, row, 1, 0)) return false;
        if (row + 1 < bottom && isThinWall(map, column, row, 0, 1)) return false;
      }
    }
    return true;
  }

  #isExcused(x: number, y: number): boolean {
    return this.#covers(x - this.#fromX, y - this.#fromY) || this.#covers(x - this.#toX, y - this.#toY);
  }

  #covers(column: number, row: number): boolean {
    return column >= 0 && row >= 0 && column < this.size && row < this.size;
  }
}
