export { Heap, MinHeap } from "./heap";
export { IndexedPriorityQueue } from "./indexed-priority-queue";
export { PriorityQueue } from "./priority-queue";
