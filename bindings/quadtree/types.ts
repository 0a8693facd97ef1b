import type { BackendOptions } from "../backend/choice";
import type { Cone } from "../geometry/cone";
import type { Point, Rect } from "../geometry/shapes";

/** How a quadtree is set up. None of it is needed: the tree fits itself to what it holds. */
export interface QuadtreeOptions extends BackendOptions {
  /** Whether shapes that only touch overlap. Default true. Casts ignore it. */
  touching?: boolean;
  /** The area that is cut into quadrants first. Items outside it still collide. */
  bounds?: Rect;
  /** The depth of the deepest quadrant that `cells()` lists. */
  maxDepth?: number;
  /** A quadrant with more items than this is split. Default 32, which is the fastest. */
  leafSize?: number;
}

/** Two items pair when each one's mask has a bit of the other's layer, and they are not both static. */
export interface ItemOptions {
  /** The layers it is on, as 32 bits, signed or not. Default 1. */
  layer?: number;
  /** The layers it collides with. Default: all. */
  mask?: number;
  /** Scenery: it never pairs with other scenery, and costs nothing while it stays put. Default false. */
  static?: boolean;
}

/** Narrows what a query or a cast may find. */
export interface QueryOptions<T> {
  /** Only items on one of these layers. Default: all, or for a held mover those that it would pair with. */
  mask?: number;
  /** Only items for which this is true. It may query the tree, but must not change it. */
  filter?: (item: T) => boolean;
}

/** Options of `visibility`. Only the items that they select cast shadows. */
export interface VisibilityOptions<T> extends QueryOptions<T> {
  /** The directions in which the eye looks. Default: all round. */
  cone?: Cone;
}

/** Options of `nearest`. */
export interface NearestOptions<T> extends QueryOptions<T> {
  /** How many items at most. Default 1. */
  count?: number;
  /** Only items this near or nearer. */
  maxDistance?: number;
}

/** Options of `raycast` and `raycastAll`. */
export interface RayOptions<T> extends QueryOptions<T> {
  /** A shape that the ray starts in is a hit at t = 0, whichever way the ray points. Default false. */
  inside?: boolean;
}

/** Options of `move`. */
export interface MoveOptions<T> extends QueryOptions<T> {
  /** For a side view: `{ x: 0, y: -1 }` on a screen. `maxSlope`, `snap`, `stepHeight` and `oneWay` need it. */
  up?: Point;
  /** Rise over run. Up to this is floor, and steeper is wall. Default 1. */
  maxSlope?: number;
  /** A mover that was on a floor, and is not going up, keeps to one this far below. Default 0. */
  snap?: number;
  /** A mover on a floor walks up a ledge this high, if it fits there. Default 0. */
  stepHeight?: number;
  /** A mover that would clip a corner by this much or less slips past it: a door's edge, or a ceiling's. Default 0. */
  nudge?: number;
  /** True for shelves, which a mover jumps up through and lands on. It must not change the tree. */
  oneWay?: (item: T) => boolean;
}

/** How a character's move ends. */
export interface Move<T> {
  /** Where the mover's shape ends up. */
  x: number;
  /** With `x`, where the mover's shape ends up. */
  y: number;
  /** The motion made. Add it to a sprite whose shape is offset. */
  dx: number;
  /** With `dx`, the motion made. */
  dy: number;
  /** What it met, in order. What pushed it out comes first, at t = 0. */
  hits: Hit<T>[];
  /** What holds it up at the end. Without `up` there is none. */
  floor: Hit<T> | undefined;
}

/** Where a ray or a moving shape is first stopped. */
export interface Hit<T> {
  /** What it hit. */
  item: T;
  /** The fraction of the motion done, 0 to 1. */
  t: number;
  /** Where the mover then is. Put there, it does not penetrate. */
  x: number;
  /** With `x`, where the mover then is. */
  y: number;
  /** The unit normal, which points out of `item`. */
  normalX: number;
  /** With `normalX`, the unit normal. */
  normalY: number;
}

/** How to read shapes in bulk. */
export interface PackedOptions {
  /** "xywh" (default): x, y, width, height. "minmax": minX, minY, maxX, maxY. "circle": x, y, radius. */
  format?: "xywh" | "minmax" | "circle";
  /** The live entities. Only their rows are read, and the tree then holds exactly these ids. */
  ids?: ArrayLike<number>;
}

/** One array per field, all of one length, as entity-component systems keep them. With x and y alone, points. */
export type Columns = Record<"x" | "y", ArrayLike<number>> &
  Partial<Record<"width" | "height" | "radius" | "layer" | "mask", ArrayLike<number>>>;
