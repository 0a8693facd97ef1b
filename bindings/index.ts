export { type Backend, type BackendOptions, isWasmSupported, setDefaultBackend } from "./backend/choice";
export { Deque } from "./collections/deque";
export { LinkedList } from "./collections/linked-list";
export type { ListIterator } from "./collections/list-iterator";
export type { ListNode } from "./collections/list-node";
export { swapRemove } from "./collections/swap-remove";
export type { PathResult } from "./common/path-result";
export type { Circle, Point, Rect, Shape } from "./common/shapes";
