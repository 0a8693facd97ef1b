// Sight over a short range and with no thin walls, a row of cells at a time: all is seen but the shadows of the walls.
import { lowestBit } from "../../common/bits";
import type { Opening } from "../../geometry/cone";
import type { SeenBytes } from "./seen-bytes";
import { CROSSED, PINCHED, SHADOWS, shadowOf, shadowTable, TABLE_REACH, TABLE_ROWS, TOUCHED } from "./shadow-tables";
import { cutsCorners, type SightMap } from "./sight-map";

const EYE = 1 << TABLE_REACH;
/** Each takes in the eye's column. */
const LEFT_HALF = 2 * EYE - 1;
const RIGHT_HALF = -EYE;
/** Arrays of rows have the eye's here, and a row to spare at each end. */
const MIDDLE = TABLE_ROWS;
const ROWS = 2 * MIDDLE + 1;

/** By row, a bit for each cell. The eye's column is EYE, and higher bits lie to its right. */
interface Workspace {
  inRange: Int32Array;
  /** Those in range that the cone holds, or all of them. */
  inCone: Int32Array;
  open: Int32Array;
  /** Those that a line from the eye comes to. */
  lit: Int32Array;
  /** Not by row: the places in the table of the shadows cast so far. */
  shadows: Int32Array;
}

let workspace: Workspace | undefined;

/** The cells one step further from the eye's column. */
function outward(cells: number): number {
  return ((cells & RIGHT_HALF) << 1) | ((cells & LEFT_HALF) >>> 1);
}

/** The open cells that steps away from the eye's column lead to from `seeds`. */
function spread(seeds: number, open: number): number {
  const right = seeds & open & RIGHT_HALF;
  let left = seeds & open & LEFT_HALF;
  // To the left in strides of 1, 2, 4 and 8, each over only those cells that start so long a run of open ones.
  const two = open & (open >>> 1);
  const four = two & (two >>> 2);
  left |= open & (left >>> 1);
  left |= two & (left >>> 2);
  left |= four & (left >>> 4);
  left |= four & (four >>> 4) & (left >>> 8);
  // A carry runs along open cells to the right.
  return left | right | (((open + right) ^ open) & open);
}

function widened(cells: number): number {
  return cells | (cells << 1) | (cells >>> 1);
}

/** The cells of a row that are on a grid of this width, for an eye at x. */
function cellsOnGrid(x: number, width: number): number {
  const offLeft = Math.max(TABLE_REACH - x, 0);
  const end = Math.min(TABLE_REACH + width - x, 2 * TABLE_REACH + 1);
  return (-1 << offLeft) & (-1 >>> (32 - end));
}

/** Lists `first + i` for each bit i, after `count` others, and returns the new count. */
function addEach(list: Int32Array, count: number, first: number, bits: number): number {
  for (let rest = bits; rest !== 0; rest &= rest - 1) list[count++] = first + lowestBit(rest);
  return count;
}

/** Only the latest one made is valid. */
export class NearSight {
  readonly #map: SightMap;
  readonly #reach: number;
  readonly #cutsCorners: boolean;
  /** Whether two walls that meet at a corner block a line that either alone would not. */
  readonly #pinches: boolean;
  readonly #table = shadowTable();
  readonly #rows: Workspace;

  static suits(map: SightMap, maxSquared: number): boolean {
    return !map.hasClosedSteps && maxSquared < TABLE_ROWS * TABLE_ROWS;
  }

  constructor(map: SightMap, maxSquared: number, opening: Opening | undefined) {
    const rows = (): Int32Array => new Int32Array(ROWS);
    workspace ??= { inRange: rows(), inCone: rows(), open: rows(), lit: rows(), shadows: new Int32Array(SHADOWS) };
    this.#map = map;
    this.#reach = Math.sqrt(maxSquared) | 0;
    this.#cutsCorners = cutsCorners(map);
    this.#pinches = map.diagonal === "cornerCutting";
    this.#rows = workspace;
    for (let dy = -this.#reach; dy <= this.#reach; dy++) {
      const half = Math.sqrt(maxSquared - dy * dy) | 0;
      let cells = ((2 << (2 * half)) - 1) << (TABLE_REACH - half);
      workspace.inRange[MIDDLE + dy] = cells;
      for (let dx = -half; opening && dx <= half; dx++) if (!opening.holds(dx, dy)) cells ^= 1 << (TABLE_REACH + dx);
      workspace.inCone[MIDDLE + dy] = cells;
    }
  }

  /** Marks what is in sight of (x, y), and the walls that touch the open cells among that. */
  reveal(x: number, y: number, seen: SeenBytes): void {
    const { width, height } = this.#map;
    const { inCone, open, lit } = this.#rows;
    const onGrid = cellsOnGrid(x, width);
    const first = MIDDLE - this.#lookAlong(x, y, -1, Math.min(this.#reach, y));
    const last = MIDDLE + this.#lookAlong(x, y, 1, Math.min(this.#reach, height - 1 - y));
    let above = 0;
    let level = widened(lit[first] & open[first]);
    for (let row = first, at = (y + first - MIDDLE) * width + x - TABLE_REACH; row <= last; row++, at += width) {
      const below = row < last ? widened(lit[row + 1] & open[row + 1]) : 0;
      seen.mark(at, (lit[row] | ((above | level | below) & ~open[row])) & inCone[row] & onGrid);
      above = level;
      level = below;
    }
  }

  /**
   * Fills in `open` and `lit` for the eye's row and up to `depth` more, up or down. It returns how many more, since it
   * stops at a row that no line gets through. A line only ever steps away from the eye, so a wall need only cast its
   * shadow if such steps lead up to it.
   */
  #lookAlong(x: number, y: number, sign: number, depth: number): number {
    const { inRange, open, lit, shadows } = this.#rows;
    const map = this.#map;
    const table = this.#table;
    const cutsCorners = this.#cutsCorners;
    const left = Math.max(x - TABLE_REACH, 0);
    for (let row = 0, at = MIDDLE, count = 0, reached = EYE; ; row++, at += sign) {
      const range = inRange[at];
      const floors = (map.openBits(left, y + sign * row) << (left - x + TABLE_REACH)) & range;
      const clear = row === 0 ? floors | EYE : floors;
      const diagonal = cutsCorners && row > 0 ? outward(reached) : 0;
      const entered = reached | diagonal;
      reached = spread(entered, clear);
      const met = (entered | outward(reached)) & range;
      count = addEach(shadows, count, shadowOf(cutsCorners ? CROSSED : TOUCHED, row, 0), met & ~clear);
      if (this.#pinches) {
        count = addEach(shadows, count, shadowOf(PINCHED, row, 0), diagonal & ~open[at - sign] & ~outward(clear));
      }
      let dark = 0;
      for (let i = 0, first = row * SHADOWS; i < count; i++) dark |= table[(first + shadows[i]) | 0];
      open[at] = floors;
      lit[at] = met & ~dark;
      if (row === depth || reached === 0) return row;
    }
  }
}
