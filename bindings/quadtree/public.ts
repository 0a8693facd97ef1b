export { type CollideOptions, collide } from "./collide";
export { PackedQuadtree } from "./packed-quadtree";
export { penetration } from "./penetration";
export { Quadtree } from "./quadtree";
export type {
  Columns,
  Hit,
  ItemOptions,
  Move,
  MoveOptions,
  NearestOptions,
  PackedOptions,
  QuadtreeOptions,
  QueryOptions,
  RayOptions,
  VisibilityOptions,
} from "./types";
