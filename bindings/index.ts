/** @module gamestruct */
export { type Backend, type BackendOptions, isWasmSupported, setDefaultBackend } from "./backend/choice";
export type { MovementRange } from "./cells/movement-range";
export * from "./collections/public";
export * from "./crowd/public";
export * from "./geometry/public";
export * from "./graph/public";
export * from "./grid/public";
export * from "./heap/public";
export * from "./hex/public";
export * from "./paths/public";
export * from "./quadtree/public";
