import type { Destination } from "../input/request";
import { pack, packedX, packedY, type Size } from "../map/points";
import { hasLineOfSight } from "../sight/line-of-sight";
import type { SightMap } from "../sight/sight-map";
import { goalTree } from "./goal-tree";

/** Listing more positions than this round the goals could cost more than the search that it might save. */
const MAX_LISTED = 4096;

/** The greatest whole number whose square root is within `range`. */
function squaredWithin(range: number): number {
  const rounded = Math.round(range * range);
  return Math.sqrt(rounded) <= range ? rounded : rounded - 1;
}

/** The positions at which a unit has arrived. */
export class Target {
  readonly goals: readonly number[];
  readonly hasRange: boolean;
  readonly needsSight: boolean;
  readonly rangeSquared: number = 0;
  /** How far right of and below its position the unit counts as being. */
  readonly span: number;
  readonly #size: Size;
  #tree: Int32Array | undefined;
  #listed: readonly number[] | undefined;

  constructor(size: Size, { goals, range, lineOfSight }: Destination, unitSize: number) {
    this.#size = size;
    this.goals = goals;
    this.hasRange = range >= 0;
    this.needsSight = lineOfSight;
    this.rangeSquared = range < 0 ? 0 : squaredWithin(range);
    this.span = range < 0 ? 0 : unitSize - 1;
  }

  get isOneCell(): boolean {
    return this.goals.length === 1 && !this.hasRange;
  }

  get tree(): Int32Array {
    this.#tree ??= goalTree(this.goals);
    return this.#tree;
  }

  /** Whether a unit at this position is within range of a goal, sight aside. */
  isInRange(x: number, y: number): boolean {
    return this.goals.some((goal) => this.#reaches(goal, x, y));
  }

  /** Calls back with each row of positions within range of a goal, whether or not the unit fits there. */
  eachRow(goal: number, visit: (y: number, left: number, right: number) => void): void {
    const reach = Math.floor(Math.sqrt(this.rangeSquared));
    const bottom = Math.min(packedY(goal) + reach, this.#size.height - 1);
    for (let y = Math.max(packedY(goal) - this.span - reach, 0); y <= bottom; y++) {
      const half = this.#halfWidth(goal, y);
      visit(y, Math.max(packedX(goal) - this.span - half, 0), Math.min(packedX(goal) + half, this.#size.width - 1));
    }
  }

  /**
   * Positions in range, of which every way to arrive from out of range passes one; undefined if they are too many.
   * Their rim is enough, unless sight can turn the unit down there or a link can carry it over.
   */
  approaches(hasLinks: boolean): readonly number[] | undefined {
    if (!this.hasRange) return this.goals.length <= MAX_LISTED ? this.goals : undefined;
    const side = 2 * Math.floor(Math.sqrt(this.rangeSquared)) + 1 + this.span;
    const isRim = !hasLinks && !this.needsSight;
    if (this.goals.length * side * (isRim ? 4 : side) > MAX_LISTED) return undefined;
    this.#listed ??= this.#list(isRim);
    return this.#listed;
  }

  /** Whether a unit at this position sees `goal` from a covered cell that is in range of it. */
  seesGoal(map: SightMap, goal: number, x: number, y: number): boolean {
    if (!this.#reaches(goal, x, y)) return false;
    const goalX = packedX(goal);
    const goalY = packedY(goal);
    for (let row = y; row <= Math.min(y + this.span, map.height - 1); row++) {
      for (let column = x; column <= Math.min(x + this.span, map.width - 1); column++) {
        const squared = (column - goalX) * (column - goalX) + (row - goalY) * (row - goalY);
        if (squared <= this.rangeSquared && hasLineOfSight(map, column, row, goalX, goalY, 1, 0)) return true;
      }
    }
    return false;
  }

  #gap(position: number, goal: number): number {
    return Math.max(goal - position - this.span, position - goal, 0);
  }

  #reaches(goal: number, x: number, y: number): boolean {
    const dx = this.#gap(x, packedX(goal));
    const dy = this.#gap(y, packedY(goal));
    return dx * dx + dy * dy <= this.rangeSquared;
  }

  /** How far the range reaches to each side in this row; -1 if not at all. */
  #halfWidth(goal: number, y: number): number {
    const dy = this.#gap(y, packedY(goal));
    return dy * dy > this.rangeSquared ? -1 : Math.floor(Math.sqrt(this.rangeSquared - dy * dy));
  }

  #list(isRim: boolean): number[] {
    const positions: number[] = [];
    for (const goal of this.goals) {
      this.eachRow(goal, (y, left, right) => {
        const inner = isRim ? Math.min(this.#halfWidth(goal, y - 1), this.#halfWidth(goal, y + 1)) : -1;
        for (let x = left; x <= right; x++) {
          if (this.#gap(x, packedX(goal)) < inner) x = packedX(goal) + inner - 1;
          else positions.push(pack(x, y));
        }
      });
    }
    return positions;
  }
}
