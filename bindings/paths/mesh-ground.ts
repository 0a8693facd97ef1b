// How a crowd sees a navigation mesh. The main entry may not import the mesh's code, so they meet here.

/** The key of the method by which a `NavMesh` gives its `MeshGround`. It is the same in every copy of the package. */
export const CROWD_GROUND: unique symbol = /* @__PURE__ */ Symbol.for("gamestruct.crowdGround");

export interface Bounds {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

export interface MeshGround {
  /** Grows with each edit that changes anything. */
  readonly version: number;
  /**
   * Calls back with each edge of the outline of the walkable ground at radius 0 that may meet the box. Open ground is on
   * the left of a→b, where cross(b − a, p − a) > 0, so a segment that is open on both sides comes once in each direction.
   * A straight wall may come in several parts, whose ends meet to within rounding. What is given depends only on what is held.
   */
  wallsIn(
    minX: number,
    minY: number,
    maxX: number,
    maxY: number,
    each: (ax: number, ay: number, bx: number, by: number) => void,
  ): void;
  /** Whether the point is on walkable ground at radius 0. */
  isOpen(x: number, y: number): boolean;
}
