// A lower bound on the rest of a way that knows of walls, from each corner's distances to a few far ones (Goldberg and
// Harrelson, SODA 2005): no way between two places is shorter than the difference of their distances to a third.
import { GOAL } from "../build/corners";
import type { Layer } from "../build/layer";
import type { Place } from "../locate/locate";
import { norm } from "../shapes/bounds";
import { ANGLE_SLACK, ON_LINE } from "../tolerances";
import type { CornerGraph } from "./corner-graph";
import { fanOf } from "./fan";
import { raysBetween, Sight } from "./sight";

/** In each part of the graph that is joined. */
const COUNT = 16;

export class Landmarks extends Sight {
  /** For each corner, its distance to each landmark of its part. */
  readonly #distances: Float64Array;
  // For each landmark, a corner is at least as far from the goal as its distance is under the least or over the most. They
  // differ, since the graph has only taut legs, and so some of its ways are longer than the true ones.
  readonly #least = new Float64Array(COUNT);
  readonly #most = new Float64Array(COUNT);

  constructor(layer: Layer, graph: CornerGraph) {
    super(layer);
    const count = layer.corners.tiles.length;
    this.#distances = new Float64Array(COUNT * count);
    const toLatest = new Float64Array(count).fill(Infinity);
    const toAny = new Float64Array(count).fill(Infinity);
    for (let first = 0; first < count; first++) {
      if (toAny[first] < Infinity) continue;
      const part = graph.spread(first, toAny);
      // Each is the corner that is farthest from those before it.
      for (let landmark = 0; landmark < COUNT; landmark++) {
        const source = part.reduce((a, b) => (toAny[b] > toAny[a] ? b : a));
        for (const corner of graph.spread(source, toLatest)) {
          this.#distances[COUNT * corner + landmark] = toLatest[corner];
          toAny[corner] = Math.min(landmark > 0 ? toAny[corner] : Infinity, toLatest[corner]);
          toLatest[corner] = Infinity;
        }
      }
    }
  }

  /** Looks all round the goal for the corners at which a path to it can make its last turn. */
  aimAt({ x, y, spots }: Place): void {
    this.#least.fill(Infinity);
    this.#most.fill(-Infinity);
    for (const spot of spots) this.lookFrom(GOAL, fanOf(this.layer, spot, x, y), raysBetween(0, 0, 0, 0));
    for (let interval = 0; interval < this.tiles.length; interval++) this.expand(interval);
    this.tiles = [];
  }

  /** No path from the corner to the goal is shorter. */
  boundFrom(corner: number): number {
    const distances = this.#distances;
    const least = this.#least;
    const most = this.#most;
    let bound = 0;
    for (let landmark = 0; landmark < COUNT; landmark++) {
      const distance = distances[COUNT * corner + landmark];
      if (least[landmark] - distance > bound) bound = least[landmark] - distance;
      if (distance - most[landmark] > bound) bound = distance - most[landmark];
    }
    return bound - ON_LINE * this.layer.tolerance;
  }

  protected see(_root: number, corner: number, dx: number, dy: number): void {
    const { corners, tolerance } = this.layer;
    const leg = norm(dx, dy);
    if (!corners.isTangent(corner, dx, dy, 2 * (ON_LINE * tolerance + 2 * ANGLE_SLACK * leg))) return;
    for (let landmark = 0; landmark < COUNT; landmark++) {
      const distance = this.#distances[COUNT * corner + landmark];
      if (distance + leg < this.#least[landmark]) this.#least[landmark] = distance + leg;
      if (distance - leg > this.#most[landmark]) this.#most[landmark] = distance - leg;
    }
  }

  protected enter(): void {}
}
