// The corners of a layer, at which paths turn. Their numbers lie side by side, since a search reads little else.
import { lengthened } from "../../common/arrays";
import { norm } from "../shapes/bounds";
import type { Tile } from "./tile";

export const X = 0;
export const Y = 1;
/** The length of the way that a search found to it, and that search's mark. */
export const COST = 2;
export const MARK = 3;
/** The x and y of the unit direction along each of its walls. Open ground is right of the first, and left of the second. */
export const FIRST = 4;
export const SECOND = 6;
export const STRIDE = 8;

/** They stand for the ends of a search. */
export const START = 0;
export const GOAL = 1;

export const NO_VIEW = 0;

/** The tiles that a view has looked at, and for each a set of bits that stands for its polygons in sight. */
export interface Cover {
  readonly tiles: Tile[];
  readonly polygonBits: number[];
}

export class Corners {
  /** It is replaced as tiles are built. */
  numbers = new Float64Array(16 * STRIDE);
  /** For each corner, the shortest way to it that a search found. `search/arrivals.ts` fills them in. */
  arrivals = new Int32Array(16);
  /** For each corner that a search has turned at, the least cosine from a wall at which a taut path can leave it. */
  leastCosines = new Float64Array(16);
  /** For each corner, one of the polygons round it. */
  readonly tiles: (Tile | undefined)[] = [undefined, undefined];
  readonly polygons = [0, 0];
  /** Two for each corner, one for each wall. `search/views.ts` fills them in. */
  viewStarts = new Int32Array(32);
  readonly covers: (Cover | undefined)[] = [undefined, undefined, undefined, undefined];

  readonly #free: number[] = [];

  /** The directions of its walls are the four numbers from `at`. */
  add(tile: Tile, edge: number, directions: readonly number[], at: number): number {
    const corner = this.#free.pop() ?? this.tiles.length;
    if (corner === this.arrivals.length) {
      this.arrivals = lengthened(this.arrivals, 2 * corner);
      this.leastCosines = lengthened(this.leastCosines, 2 * corner);
      this.viewStarts = lengthened(this.viewStarts, 4 * corner);
      this.numbers = lengthened(this.numbers, 2 * corner * STRIDE);
    }
    const { numbers } = this;
    numbers[STRIDE * corner + X] = tile.points[2 * edge];
    numbers[STRIDE * corner + Y] = tile.points[2 * edge + 1];
    for (let i = 0; i < 4; i++) numbers[STRIDE * corner + FIRST + i] = directions[at + i];
    this.tiles[corner] = tile;
    this.polygons[corner] = tile.polygonOf[edge];
    this.#dropViews(corner);
    return corner;
  }

  #dropViews(corner: number): void {
    for (let view = 2 * corner; view < 2 * corner + 2; view++) {
      this.viewStarts[view] = NO_VIEW;
      this.covers[view] = undefined;
    }
  }

  release({ corners }: Tile): void {
    for (const corner of corners) {
      this.tiles[corner] = undefined;
      this.#dropViews(corner);
      this.#free.push(corner);
    }
  }

  /** Whether a path that leaves it along dx, dy bends round it, give or take `slack`, and not away from it. */
  isTaut(corner: number, dx: number, dy: number, slack: number): boolean {
    const { numbers } = this;
    const at = STRIDE * corner;
    const first = dx * numbers[at + FIRST + X] + dy * numbers[at + FIRST + Y];
    const second = dx * numbers[at + SECOND + X] + dy * numbers[at + SECOND + Y];
    return corner === START || Math.max(first, second) + slack >= this.leastCosines[corner] * norm(dx, dy);
  }

  /** A path that comes along dx, dy can only turn round it if both its walls lie to one side, give or take `slack`. */
  isTangent(corner: number, dx: number, dy: number, slack: number): boolean {
    const { numbers } = this;
    const at = STRIDE * corner;
    const first = dx * numbers[at + FIRST + Y] - dy * numbers[at + FIRST + X];
    const second = dx * numbers[at + SECOND + Y] - dy * numbers[at + SECOND + X];
    return Math.min(first, second) >= -slack || Math.max(first, second) <= slack;
  }
}
