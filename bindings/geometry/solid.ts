// What the exact tests work on. Every shape is a convex core with a radius round it: a circle's core is a point, a
// capsule's is a segment, and a rectangle's radius is 0.

/** The key under which a `Polygon` keeps its outline. It is the same in every copy of the package. */
export const OUTLINE: unique symbol = /* @__PURE__ */ Symbol.for("gamestruct.polygon");

/** A polygon stays this near the origin, so that sums of products with its coordinates are finite. */
export const MAX_POLYGON_REACH = 1e300;

export class Solid {
  /** Where a mover is. Its core is measured from here, so these two move it. An obstacle has them at 0. */
  x = 0;
  y = 0;
  /** The bounds of the core. Without a hull they are the core. */
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;
  /** Below 0, it draws every edge of the core in. */
  radius = 0;
  hull: Hull | undefined = undefined;

  setCore(minX: number, minY: number, maxX: number, maxY: number, radius: number): this {
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    this.radius = radius;
    return this;
  }

  moveTo(x: number, y: number): this {
    this.x = x;
    this.y = y;
    return this;
  }

  /** The largest of its numbers, which sets the size of its rounding errors. */
  get magnitude(): number {
    return Math.max(Math.abs(this.x), Math.abs(this.y), -this.minX, -this.minY, this.maxX, this.maxY, this.radius);
  }
}

// The numbers of a vertex: its position, and the direction of the edge that leaves it. A direction is the edge scaled
// by a power of two, and not a unit vector, so that products of whole coordinates stay exact.
export const VERTEX_SIZE = 5;
export const DIRECTION_X = 2;
export const DIRECTION_Y = 3;
export const DIRECTION_LENGTH = 4;

/** A polygon's fixed form, before it is turned and moved. */
export interface Outline {
  /** Each edge turns from the one before as the x axis turns toward the y axis. */
  readonly vertices: readonly number[];
  readonly radius: number;
  /** No part of the shape is farther than this from its x, y. */
  readonly reach: number;
  /** The core is at least this wide, whichever way it is measured. */
  readonly thickness: number;
  /** The mean of its corners, which lies within the core. */
  readonly centreX: number;
  readonly centreY: number;
  /** The shape holds a circle of the first radius about that centre, and lies within one of the second. */
  readonly innerRadius: number;
  readonly outerRadius: number;
  readonly geometry: PolygonGeometry;
}

// The numbers of a pose, which says where an outline is: x, y, the rotation, and that angle's cosine and sine.
export const ROTATION = 2;
export const COS = 3;
export const SIN = 4;
// `enclose` adds the outline's centre there, and its inner and outer radius with a margin for rounding.
export const CENTRE_X = 5;
export const CENTRE_Y = 6;
export const INNER_RADIUS = 7;
export const OUTER_RADIUS = 8;
export const POSE_SIZE = 9;

// What a quick test of two polygons can find.
export const APART = 0;
export const OVERLAPPING = 1;
export const UNSURE = 2;

/** An outline that has been turned and moved. */
export interface Hull {
  outline: Outline;
  pose: number[];
  /** In order of their edges' angles, from 0 up. */
  vertices: number[];
  /** The place in `vertices` of the first edge whose angle is half a turn or more. */
  halfway: number;
}

/** How far apart two shapes are, or below 0 how deep in each other. The normal points out of the obstacle. */
export interface Separation {
  distance: number;
  normalX: number;
  normalY: number;
}

export interface Impact {
  t: number;
  normalX: number;
  normalY: number;
  /** The shapes meet corner to corner, so the normal of either face is true. */
  isCorner: boolean;
  /** They meet on an arc and not on a flat face. */
  isCurved: boolean;
}

/** The tests in which a polygon takes part. They are reached through its outline, so a bundler drops them with it. */
export interface PolygonGeometry {
  /** Makes the solid's core the outline, turned and then moved to x, y. */
  place(solid: Solid, outline: Outline, x: number, y: number, rotation: number): Solid;
  /** Fills in the pose at `at` from its x, y and rotation, and writes bounds that are a hair wide from `box` on. */
  enclose(outline: Outline, poses: Float64Array, at: number, bounds: Float64Array, box: number): void;
  /** APART or OVERLAPPING for all but near misses, which are UNSURE. It needs neither outline to be placed. */
  compare(a: Outline, atA: number, b: Outline, atB: number, poses: Float64Array): number;
  /** With the mover put at x, y, as for `separation`. */
  overlaps(mover: Solid, x: number, y: number, obstacle: Solid, strict: boolean): boolean;
  /** Of equally short ways out, it takes the one that dx, dy follows best. */
  separation(mover: Solid, x: number, y: number, obstacle: Solid, dx: number, dy: number): Separation;
  /** For shapes that do not start inside each other. */
  firstTouch(mover: Solid, dx: number, dy: number, obstacle: Solid): Impact | undefined;
  /** For a move that takes one shape of no thickness through another, or to within a rounding error of it. */
  crossLine(mover: Solid, dx: number, dy: number, obstacle: Solid): Impact | undefined;
}

/** Undefined if neither is a polygon. */
export function polygonGeometry(a: Solid, b: Solid): PolygonGeometry | undefined {
  return (a.hull ?? b.hull)?.outline.geometry;
}
