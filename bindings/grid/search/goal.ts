import type { GoalRequest } from "../input/request";
import { mortonCode, pack, packedX, packedY, type Size, squaredWithin } from "../map/points";
import { hasLineOfSight } from "../sight/line-of-sight";
import type { SightMap } from "../sight/sight-map";

/** Listing more positions than this round the goals could cost more than the search that it might save. */
const MAX_LISTED = 4096;

/**
 * Boxes (left, top, right, bottom) round one goal or more, so that the nearest is found without a look at each.
 * Box 1 holds them all, box n holds 2n and 2n + 1, and the second half of the boxes are the goals themselves.
 */
function goalTree(goals: readonly number[]): Int32Array {
  const leaves = 1 << (32 - Math.clz32(goals.length - 1));
  const sorted = leaves > 2 ? goals.slice().sort((a, b) => mortonCode(a) - mortonCode(b)) : goals;
  const tree = new Int32Array(8 * leaves);
  for (let leaf = 0; leaf < leaves; leaf++) {
    const goal = sorted[Math.floor((leaf * sorted.length) / leaves)];
    const at = 4 * (leaves + leaf);
    tree[at] = tree[at + 2] = packedX(goal);
    tree[at + 1] = tree[at + 3] = packedY(goal);
  }
  for (let at = 4 * (leaves - 1); at > 0; at -= 4) {
    for (let side = 0; side < 4; side++) {
      tree[at + side] = (side < 2 ? Math.min : Math.max)(tree[2 * at + side], tree[2 * at + 4 + side]);
    }
  }
  return tree;
}

/** The positions at which a unit has arrived. */
export class Goal {
  /** The packed cells that the caller named. */
  readonly points: readonly number[];
  readonly hasRange: boolean;
  readonly needsSight: boolean;
  /** Whether the nearest position will do, if none of these can be reached. */
  readonly isPartial: boolean;
  readonly rangeSquared: number = 0;
  /** How many cells the range reaches along a row or a column. */
  readonly reach: number;
  /** How far right of and below its position the unit counts as being. */
  readonly span: number;
  readonly #size: Size;
  #tree: Int32Array | undefined;
  #entrances: readonly number[] | undefined;

  constructor(size: Size, { goals, range, lineOfSight }: GoalRequest, unitSize: number, isPartial = false) {
    this.isPartial = isPartial;
    this.#size = size;
    this.points = goals;
    this.hasRange = range >= 0;
    this.needsSight = lineOfSight;
    this.rangeSquared = range < 0 ? 0 : squaredWithin(range);
    this.reach = Math.sqrt(this.rangeSquared) | 0;
    this.span = range < 0 ? 0 : unitSize - 1;
  }

  get isOneCell(): boolean {
    return this.points.length === 1 && !this.hasRange;
  }

  get tree(): Int32Array {
    this.#tree ??= goalTree(this.points);
    return this.#tree;
  }

  /** Whether a unit at this position is within range of a goal, sight aside. */
  isInRange(x: number, y: number): boolean {
    return this.points.some((goal) => this.#reaches(goal, x, y));
  }

  /** Calls back with each row of positions within range of a goal, whether or not the unit fits there. */
  eachRow(goal: number, visit: (y: number, left: number, right: number) => void): void {
    const bottom = Math.min(packedY(goal) + this.reach, this.#size.height - 1);
    for (let y = Math.max(packedY(goal) - this.span - this.reach, 0); y <= bottom; y++) {
      const half = this.#halfWidth(goal, y);
      visit(y, Math.max(packedX(goal) - this.span - half, 0), Math.min(packedX(goal) + half, this.#size.width - 1));
    }
  }

  /** Whether the entrances are few enough to list. */
  canListEntrances(hasLinks: boolean): boolean {
    const side = 2 * this.reach + 1 + this.span;
    const forEachPoint = this.hasRange ? side * (hasLinks || this.needsSight ? side : 4) : 1;
    return this.points.length * forEachPoint <= MAX_LISTED;
  }

  /**
   * Positions in range, one of which lies on every way to arrive from out of range. The rim of the range is enough,
   * unless the unit may have to go further in for its sight, or a link can carry it over the rim.
   */
  entrances(hasLinks: boolean): readonly number[] {
    this.#entrances ??= this.hasRange ? this.#list(!hasLinks && !this.needsSight) : this.points;
    return this.#entrances;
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
    for (const goal of this.points) {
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
