export { type Backend, type BackendOptions, isWasmSupported, setDefaultBackend } from "./backend/choice";
export { Deque } from "./collections/deque";
export { LinkedList } from "./collections/linked-list";
export type { ListIterator } from "./collections/list-iterator";
export type { ListNode } from "./collections/list-node";
export { swapRemove } from "./collections/swap-remove";
export { Tree } from "./collections/tree";
export type { TreeIterator } from "./collections/tree-iterator";
export type { TreeJSON } from "./collections/tree-json";
export type { PathResult } from "./common/path-result";
export type { Circle, Point, Rect, Shape } from "./common/shapes";
export { Graph } from "./graph/graph";
export type { FlowField } from "./grid/flow-field";
export { Grid } from "./grid/grid";
export type { GridOptions, PathOptions, UnitOptions } from "./grid/options";
export { PathFollower } from "./grid/path-follower";
export type { Search } from "./grid/search";
export { Heap, MinHeap } from "./heap/heap";
export { IndexedPriorityQueue } from "./heap/indexed-priority-queue";
export { PriorityQueue } from "./heap/priority-queue";
export { type CollideOptions, collide } from "./quadtree/collide";
export { PackedQuadtree } from "./quadtree/packed-quadtree";
export { Quadtree } from "./quadtree/quadtree";
export type {
  Columns,
  Hit,
  ItemOptions,
  NearestOptions,
  PackedOptions,
  QuadtreeOptions,
  QueryOptions,
} from "./quadtree/types";
