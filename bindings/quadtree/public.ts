export { type CollideOptions, collide } from "./collide";
export { PackedQuadtree } from "./packed-quadtree";
export { Quadtree } from "./quadtree";
export { Polygon, type PolygonOptions } from "./shapes/polygon/polygon";
export type {
  Columns,
  Hit,
  ItemOptions,
  NearestOptions,
  PackedOptions,
  QuadtreeOptions,
  QueryOptions,
} from "./types";
