import { NOT_HELD, ROOT } from "../../assembly/heap/constants";
import type { Backend, BackendOptions } from "../backend/choice";
import { Disposer, throwDisposed } from "../backend/disposable";
import { checkOptions } from "../common/options";
import { Entries, MAX_TRACKED_ID, type PriorityQueueOptions } from "./entries";
import { type IndexedPriorityQueueJSON, readIndexedQueue, writeIndexedQueue } from "./json";
import { isEntry, readRows, rejectEntry } from "./rows";

/**
 * A priority queue that holds each id once, and changes or removes an entry in O(log n). Ids are below 16,777,216, and
 * it keeps four bytes for every id up to the highest it has held.
 *
 * @example
 * const queue = new IndexedPriorityQueue();
 * queue.push(7, 2);
 * queue.push(9, 3);
 * queue.push(9, 1); // changes its priority
 * queue.pop(); // 9
 */
export class IndexedPriorityQueue extends Disposer {
  /** What runs this queue's hot loops. */
  readonly backend: Backend;
  #entries: Entries | undefined;

  /** An empty queue. The least priority leaves first, unless `order` is "max". */
  constructor(options: PriorityQueueOptions = {}) {
    super();
    this.#entries = new Entries(options, true);
    this.backend = this.#entries.backend;
  }

  /** The queue that `toJSON` saved. It throws if `json` is damaged, or from a later version of the format. */
  static fromJSON(json: unknown, options: BackendOptions = {}): IndexedPriorityQueue {
    const { backend } = checkOptions("IndexedPriorityQueue.fromJSON", options);
    const { order, ids, priorities } = readIndexedQueue(json);
    const queue = new IndexedPriorityQueue({ order, backend });
    // Pushed in the order of a heap, each entry stays in its place.
    queue.pushMany(ids, priorities);
    return queue;
  }

  /** The number of ids held. */
  get length(): number {
    return this.#open().length;
  }

  /** Adds the id or, if it is held, changes its priority up or down. ±Infinity is fine, and NaN throws. */
  push(id: number, priority: number): void {
    const entries = this.#open();
    const { length } = entries;
    if (!isEntry(id, priority, MAX_TRACKED_ID)) rejectEntry(id, priority, MAX_TRACKED_ID);
    if (length === entries.capacity || id >= entries.idCapacity) entries.reserve(length + 1, id + 1);
    entries.length = entries.kernel.set(length, id, entries.sign * priority);
  }

  /** Removes the first id and returns it; undefined if there is none. */
  pop(): number | undefined {
    return this.length > 0 ? this.#removeAt(ROOT) : undefined;
  }

  /** The id that `pop` would return. */
  peek(): number | undefined {
    return this.#open().peek();
  }

  /** The priority of the id that `pop` would return. */
  peekPriority(): number | undefined {
    return this.length > 0 ? this.#open().priorityAt(ROOT) : undefined;
  }

  /** Pushes each row in turn, so the last row of an id wins. If any row is bad, it pushes none. */
  pushMany(ids: ArrayLike<number>, priorities: ArrayLike<number>): void {
    const rows = readRows(ids, priorities, MAX_TRACKED_ID);
    this.#open().pushMany(rows);
  }

  /** Removes the first `count` ids, or all, and returns them in order. */
  popMany(count = Infinity): Uint32Array {
    return this.#open().popMany(count);
  }

  /** Whether the id is held. */
  has(id: number): boolean {
    return this.#placeOf(id) !== NOT_HELD;
  }

  /** The priority of an id; undefined if it is not held. */
  priorityOf(id: number): number | undefined {
    const place = this.#placeOf(id);
    return place !== NOT_HELD ? this.#open().priorityAt(place) : undefined;
  }

  /** Removes an id. False if it was not held. */
  remove(id: number): boolean {
    const place = this.#placeOf(id);
    if (place !== NOT_HELD) this.#removeAt(place);
    return place !== NOT_HELD;
  }

  /** Removes all ids, and keeps the room. */
  clear(): void {
    this.#open().clear();
  }

  /** The queue as plain JSON values, for `IndexedPriorityQueue.fromJSON`. `JSON.stringify` calls it. */
  toJSON(): IndexedPriorityQueueJSON {
    return writeIndexedQueue(this.#open());
  }

  /** Frees the memory now. It is never required, and any other use afterwards throws. */
  dispose(): void {
    this.#entries?.kernel.free();
    this.#entries = undefined;
  }

  #open(): Entries {
    return this.#entries ?? throwDisposed("IndexedPriorityQueue");
  }

  #placeOf(id: number): number {
    const entries = this.#open();
    return Number.isInteger(id) && id >= 0 && id < entries.idCapacity ? entries.kernel.placeOf(id) : NOT_HELD;
  }

  #removeAt(place: number): number {
    const entries = this.#open();
    const id = entries.kernel.remove(entries.length, place);
    entries.length--;
    return id;
  }
}
