import type { BackendOptions } from "../backend/choice";
import type { Rect } from "../common/shapes";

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
  /** Only items on one of these layers. Default: all. */
  mask?: number;
  /** Only items for which this is true. It may query the tree, but must not change it. */
  filter?: (item: T) => boolean;
}

/** Options of `nearest`. */
export interface NearestOptions<T> extends QueryOptions<T> {
  /** How many items at most. Default 1. */
  count?: number;
  /** Only items this near or nearer. */
  maxDistance?: number;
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

/** How to read a flat array of shapes. */
export interface PackedOptions {
  /** "xywh" (default): x, y, width, height. "minmax": minX, minY, maxX, maxY. "circle": x, y, radius. */
  format?: "xywh" | "minmax" | "circle";
}

/** One array per field, all of one length, as entity-component systems keep them. With x and y alone, points. */
export type Columns = Record<"x" | "y", ArrayLike<number>> &
  Partial<Record<"width" | "height" | "radius" | "layer" | "mask", ArrayLike<number>>>;
