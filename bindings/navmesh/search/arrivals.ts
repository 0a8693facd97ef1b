// The ways by which a search has reached each corner. All that tie are kept, and the choice among them is made at the end by
// their geometry, so a path does not depend on the order of the search, and so not on whether it had landmarks.
import { doubled } from "../../common/arrays";
import type { Point } from "../../geometry/shapes";
import { COST, type Corners, GOAL, START, STRIDE, X, Y } from "../build/corners";
import { norm } from "../shapes/bounds";
import { SAME_LENGTH } from "../tolerances";

const NONE = -1;

export class Arrivals {
  readonly #corners: Corners;
  /** For each arrival: the corner that it came from, and the next of the same corner. A corner's first is its shortest. */
  #links = new Int32Array(128);
  #costs = new Float64Array(64);
  #count = 0;

  constructor(corners: Corners) {
    this.#corners = corners;
  }

  reset(): void {
    this.#count = 0;
  }

  /** A way that is shorter than any before it. */
  addShortest(corner: number, parent: number, cost: number, isFirst: boolean): void {
    const { arrivals } = this.#corners;
    arrivals[corner] = this.#add(parent, cost, isFirst ? NONE : arrivals[corner]);
  }

  addTie(corner: number, parent: number, cost: number): void {
    const next = 2 * this.#corners.arrivals[corner] + 1;
    const tie = this.#add(parent, cost, this.#links[next]);
    this.#links[next] = tie;
  }

  /** The corner before it on its shortest way. */
  parentOf(corner: number): number {
    return this.#links[2 * this.#corners.arrivals[corner]];
  }

  readPath(): Point[] {
    const { numbers } = this.#corners;
    const path: Point[] = [];
    for (let corner = GOAL; ; corner = this.#chooseParent(corner)) {
      path.push({ x: numbers[STRIDE * corner + X], y: numbers[STRIDE * corner + Y] });
      if (corner === START) return path.reverse();
    }
  }

  #add(parent: number, cost: number, next: number): number {
    const arrival = this.#count++;
    if (arrival === this.#costs.length) {
      this.#costs = doubled(this.#costs);
      this.#links = doubled(this.#links);
    }
    this.#costs[arrival] = cost;
    this.#links[2 * arrival] = parent;
    this.#links[2 * arrival + 1] = next;
    return arrival;
  }

  /** Of the ways that tie, the one with the longest last leg; and of those, the one from the least x, and then y. */
  #chooseParent(corner: number): number {
    const { numbers, arrivals } = this.#corners;
    const links = this.#links;
    const at = STRIDE * corner;
    let chosen = this.parentOf(corner);
    for (let tie = links[2 * arrivals[corner] + 1]; tie !== NONE; tie = links[2 * tie + 1]) {
      const a = STRIDE * links[2 * tie];
      const b = STRIDE * chosen;
      // Two corners at one place could each be the other's parent.
      if (this.#costs[tie] > numbers[at + COST] * (1 + SAME_LENGTH) || numbers[a + COST] >= numbers[at + COST])
        continue;
      const gain =
        norm(numbers[a + X] - numbers[at + X], numbers[a + Y] - numbers[at + Y]) -
        norm(numbers[b + X] - numbers[at + X], numbers[b + Y] - numbers[at + Y]);
      if ((gain || numbers[b + X] - numbers[a + X] || numbers[b + Y] - numbers[a + Y]) > 0) chosen = links[2 * tie];
    }
    return chosen;
  }
}
