// The corners of a whole layer, with an edge wherever a taut path can run from one to another.
import { OpenList } from "../../paths/open-list";
import { type Corners, STRIDE, X, Y } from "../build/corners";
import { norm } from "../shapes/bounds";

export class CornerGraph {
  /** For each corner, its first edge; and last, the number of edges. */
  readonly #firstEdges: Int32Array;
  readonly #ends: Int32Array;
  readonly #lengths: Float64Array;
  readonly #open = new OpenList();

  /** `pairs` has two corners for each edge. It is made to run both ways, since rounding can let only one end see the other. */
  constructor({ numbers, tiles }: Corners, pairs: readonly number[]) {
    const firstEdges = new Int32Array(tiles.length + 1);
    for (const corner of pairs) firstEdges[corner]++;
    for (let corner = 1; corner < firstEdges.length; corner++) firstEdges[corner] += firstEdges[corner - 1];
    this.#firstEdges = firstEdges;
    this.#ends = new Int32Array(pairs.length);
    this.#lengths = new Float64Array(pairs.length);
    for (let at = 0; at < pairs.length; at++) {
      const from = STRIDE * pairs[at];
      const to = STRIDE * pairs[at ^ 1];
      const edge = --firstEdges[pairs[at]];
      this.#ends[edge] = pairs[at ^ 1];
      this.#lengths[edge] = norm(numbers[to + X] - numbers[from + X], numbers[to + Y] - numbers[from + Y]);
    }
  }

  /** Dijkstra's search. It lowers `distances` to those from the source, and returns the corners for which it did. */
  spread(source: number, distances: Float64Array): number[] {
    const open = this.#open;
    const firstEdges = this.#firstEdges;
    const ends = this.#ends;
    const lengths = this.#lengths;
    const reached: number[] = [];
    distances[source] = 0;
    open.push(source, 0);
    while (open.length > 0) {
      const distance = open.leastKey;
      const corner = open.pop();
      if (distance > distances[corner]) continue;
      reached.push(corner);
      for (let edge = firstEdges[corner]; edge < firstEdges[corner + 1]; edge++) {
        const onward = distance + lengths[edge];
        if (onward >= distances[ends[edge]]) continue;
        distances[ends[edge]] = onward;
        open.push(ends[edge], onward);
      }
    }
    return reached;
  }
}
