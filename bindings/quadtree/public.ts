export { type CollideOptions, collide } from "./collide";
export { PackedQuadtree } from "./packed-quadtree";
export { Quadtree } from "./quadtree";
export type {
  Columns,
  Hit,
  ItemOptions,
  NearestOptions,
  PackedOptions,
  QuadtreeOptions,
  QueryOptions,
} from "./types";
