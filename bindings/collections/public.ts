export { Deque } from "./deque";
export { LinkedList } from "./linked-list";
export type { ListIterator } from "./list-iterator";
export type { ListNode } from "./list-node";
export { swapRemove } from "./swap-remove";
export { Tree } from "./tree";
export type { TreeIterator } from "./tree-iterator";
export type { TreeJSON } from "./tree-json";
