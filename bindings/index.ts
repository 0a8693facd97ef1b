/** @module gamestruct */
export { type Backend, type BackendOptions, isWasmSupported, setDefaultBackend } from "./backend/choice";
export * from "./collections/public";
export type { PathResult } from "./common/path-result";
export type { Circle, Point, Rect, Shape } from "./common/shapes";
export * from "./graph/public";
export * from "./grid/public";
export * from "./heap/public";
export * from "./quadtree/public";
