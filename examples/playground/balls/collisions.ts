import { type Backend, PackedQuadtree, type Rect } from "gamestruct";
import type { Bodies } from "./bodies";

/** Finds which of many moving bodies touch. A body's id is its row in the columns. */
export class Collisions {
  readonly tree: PackedQuadtree;
  readonly #bodies: Bodies;

  constructor(bodies: Bodies, backend: Backend) {
    this.#bodies = bodies;
    // `bounds` and `leafSize` are optional. They only shape the tree, here so that it is good to look at.
    const bounds = { x: 0, y: 0, ...bodies.world };
    this.tree = new PackedQuadtree({ backend, bounds, leafSize: bodies.count > 5000 ? undefined : 16 });
    // The columns are { x, y, radius } or { x, y, width, height }: one typed array for each field.
    this.tree.load(bodies.columns);
  }

  /** Call once a frame, after the bodies have moved. */
  update(): void {
    this.tree.updateAll(this.#bodies.columns);
  }

  /** Marks every body that touches another, and returns the number of pairs. They are real overlaps, each once. */
  markTouching(marks: Uint8Array, mark: number): number {
    return this.tree.forEachPair((a, b) => {
      marks[a] = mark;
      marks[b] = mark;
    });
  }

  /** Marks every body that overlaps `area`, and returns how many do. */
  markInside(area: Rect, marks: Uint8Array, mark: number): number {
    const ids = this.tree.query(area.x, area.y, area.width, area.height);
    for (const id of ids) marks[id] = mark;
    return ids.length;
  }
}
