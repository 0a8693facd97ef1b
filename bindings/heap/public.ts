export { Heap, MinHeap } from "./heap";
export { IndexedPriorityQueue } from "./indexed-priority-queue";
export type { IndexedPriorityQueueJSON, PriorityQueueJSON } from "./json";
export { PriorityQueue } from "./priority-queue";
