import { ROOT } from "../../assembly/heap/constants";
import type { Backend, BackendOptions } from "../backend/choice";
import { Disposer, throwDisposed } from "../backend/disposable";
import { checkOptions } from "../common/options";
import { Entries, type PriorityQueueOptions } from "./entries";
import { type PriorityQueueJSON, readQueue, writeQueue } from "./json";
import { isEntry, MAX_ID, readRows, rejectEntry } from "./rows";

/**
 * A heap of 32-bit unsigned ids with double priorities, on typed arrays. It grows, and an id may be in it many times.
 * To change or remove entries, use `IndexedPriorityQueue`; to hold other values, `MinHeap`.
 *
 * @example
 * const queue = new PriorityQueue();
 * queue.push(7, 2.5);
 * queue.push(9, 1.5);
 * queue.pop(); // 9
 */
export class PriorityQueue extends Disposer {
  /** What runs this queue's hot loops. */
  readonly backend: Backend;
  #entries: Entries | undefined;

  /** An empty queue. The least priority leaves first, unless `order` is "max". */
  constructor(options: PriorityQueueOptions = {}) {
    super();
    this.#entries = new Entries(options, false);
    this.backend = this.#entries.backend;
  }

  /** The queue that `toJSON` saved. It throws if `json` is damaged, or from a later version of the format. */
  static fromJSON(json: unknown, options: BackendOptions = {}): PriorityQueue {
    const { backend } = checkOptions("PriorityQueue.fromJSON", options);
    const { order, ids, priorities, isRootVacant } = readQueue(json);
    const queue = new PriorityQueue({ order, backend, capacity: ids.length + Number(isRootVacant) });
    // An entry that nothing can pass holds the root, and `pop` then leaves that vacant.
    if (isRootVacant) queue.push(0, order === "min" ? -Infinity : Infinity);
    // Pushed in the order of a heap, each entry stays in its place. `pushMany` would be free to move them.
    for (let row = 0; row < ids.length; row++) queue.push(ids[row], priorities[row]);
    if (isRootVacant) queue.pop();
    return queue;
  }

  /** The number of entries. */
  get length(): number {
    return this.#open().length;
  }

  /** Adds an entry. ±Infinity is a fine priority, and NaN throws. */
  push(id: number, priority: number): void {
    const entries = this.#open();
    const { length } = entries;
    if (!isEntry(id, priority, MAX_ID)) rejectEntry(id, priority, MAX_ID);
    if (entries.isRootVacant) {
      entries.kernel.replaceRoot(length + 1, id, entries.sign * priority);
      entries.isRootVacant = false;
    } else {
      if (length === entries.capacity) entries.reserve(length + 1, 0);
      entries.kernel.push(length, id, entries.sign * priority);
    }
    entries.length = length + 1;
  }

  /** Removes the first entry and returns its id; undefined if there is none. */
  pop(): number | undefined {
    const entries = this.#open();
    const { length } = entries;
    if (length === 0) return undefined;
    const id = entries.isRootVacant ? entries.kernel.removeRoot(length + 1) : entries.kernel.idAt(ROOT);
    entries.isRootVacant = length > 1;
    entries.length = length - 1;
    return id;
  }

  /** The id that `pop` would return. */
  peek(): number | undefined {
    return this.#open().peek();
  }

  /** The priority of the entry that `pop` would remove. */
  peekPriority(): number | undefined {
    const entries = this.#open();
    return entries.length > 0 ? entries.priorityAt(entries.firstPlace()) : undefined;
  }

  /** Adds an entry for each row, faster than `push` would. If any row is bad, it adds none. */
  pushMany(ids: ArrayLike<number>, priorities: ArrayLike<number>): void {
    const rows = readRows(ids, priorities, MAX_ID);
    this.#open().pushMany(rows);
  }

  /** Removes the first `count` entries, or all, and returns their ids in order. */
  popMany(count = Infinity): Uint32Array {
    return this.#open().popMany(count);
  }

  /** Removes all entries, and keeps the room. */
  clear(): void {
    this.#open().clear();
  }

  /** The queue as plain JSON values, for `PriorityQueue.fromJSON`. `JSON.stringify` calls it. */
  toJSON(): PriorityQueueJSON {
    return writeQueue(this.#open());
  }

  /** Frees the memory now. It is never required, and any other use afterwards throws. */
  dispose(): void {
    this.#entries?.kernel.free();
    this.#entries = undefined;
  }

  #open(): Entries {
    return this.#entries ?? throwDisposed("PriorityQueue");
  }
}
