export { type Backend, type BackendOptions, isWasmSupported, setDefaultBackend } from "./backend/choice";
export type { PathResult } from "./common/path-result";
export type { Circle, Point, Rect, Shape } from "./common/shapes";
