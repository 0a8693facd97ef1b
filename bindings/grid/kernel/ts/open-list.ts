// The twin of assembly/grid/open-list.ts, which explains the three tiers.

import { BUCKETS, NONE } from "../../../../assembly/grid/constants";
import { doubled } from "../../../common/arrays";
import { lowestBit } from "../../../common/bits";
import type { Entry } from "../../../generated/grid";
import type { Nodes } from "./nodes";

const FIRST_CAPACITY = 64;

export class OpenList {
  /** The key of the entry last taken, or of the one in front. */
  leastKey = 0;
  #front = NONE;

  #heapKeys = new Float64Array(FIRST_CAPACITY);
  #heapItems = new Int32Array(FIRST_CAPACITY);
  #heapSize = 0;

  #poolKeys = new Float64Array(FIRST_CAPACITY);
  #poolItems = new Int32Array(FIRST_CAPACITY);
  #poolNext = new Int32Array(FIRST_CAPACITY);
  #poolSize = 0;
  #firstFree = NONE;

  readonly #heads = new Int32Array(BUCKETS);
  readonly #occupied = new Int32Array(BUCKETS / 32);
  #bucketed = 0;
  #base = 0;
  #scale = 0;
  #current = 0;
  #draining = NONE;

  reset(bucketsPerCost: number, firstKey: number): void {
    if (this.#bucketed > 0) this.#occupied.fill(0);
    this.#heapSize = this.#poolSize = this.#bucketed = 0;
    this.#firstFree = this.#draining = this.#front = NONE;
    this.#base = this.leastKey = firstKey;
    this.#current = 0;
    this.#scale = bucketsPerCost;
  }

  insert(key: number, item: number): void {
    const place = (key - this.#base) * this.#scale;
    if (!(place >= this.#current + 1 && place < this.#current + BUCKETS)) {
      this.#pushHeap(key, item);
      return;
    }
    let index = this.#firstFree;
    if (index !== NONE) this.#firstFree = this.#poolNext[index];
    else index = this.#newPoolEntry();
    const bucket = place & (BUCKETS - 1);
    const word = this.#occupied[bucket >> 5];
    this.#poolKeys[index] = key;
    this.#poolItems[index] = item;
    this.#poolNext[index] = word & (1 << bucket) ? this.#heads[bucket] : NONE;
    this.#heads[bucket] = index;
    this.#occupied[bucket >> 5] = word | (1 << bucket);
    this.#bucketed++;
  }

  push(key: number, item: number): void {
    if (key > this.leastKey) {
      this.insert(key, item);
    } else {
      if (this.#front !== NONE) this.insert(this.leastKey, this.#front);
      this.#front = item;
      this.leastKey = key;
    }
  }

  /** Stores an entry that is never queued, until the search ends. */
  lend(key: number, item: number, next: number): number {
    const index = this.#newPoolEntry();
    this.#poolKeys[index] = key;
    this.#poolItems[index] = item;
    this.#poolNext[index] = next;
    return index;
  }

  lent(index: number): Entry {
    return { key: this.#poolKeys[index], item: this.#poolItems[index], next: this.#poolNext[index] };
  }

  /** The item with the least key, or NONE. Given `nodes`, items are cells, and most that are closed are left out. */
  pop(nodes: Nodes | undefined): number {
    const first = this.#front;
    if (first !== NONE) {
      this.#front = NONE;
      return first;
    }
    while (this.#bucketed > 0 && !this.#heapIsDue()) {
      this.#openNextBucket();
      while (this.#draining !== NONE) {
        const item = this.#takeDrained();
        if (!nodes?.isClosed(item)) this.#pushHeap(this.leastKey, item);
      }
    }
    return this.#takeFromHeap();
  }

  /** Any item of the first bucket, or NONE. */
  popRoughly(): number {
    if (this.#draining === NONE && this.#bucketed > 0 && !this.#heapIsDue()) this.#openNextBucket();
    return this.#draining !== NONE && !this.#heapIsDue() ? this.#takeDrained() : this.#takeFromHeap();
  }

  #newPoolEntry(): number {
    if (this.#poolSize === this.#poolKeys.length) {
      [this.#poolKeys, this.#poolItems, this.#poolNext] = [
        doubled(this.#poolKeys),
        doubled(this.#poolItems),
        doubled(this.#poolNext),
      ];
    }
    return this.#poolSize++;
  }

  #growHeap(): void {
    [this.#heapKeys, this.#heapItems] = [doubled(this.#heapKeys), doubled(this.#heapItems)];
  }

  #siftUp(from: number, key: number, item: number): void {
    const keys = this.#heapKeys;
    const items = this.#heapItems;
    let index = from;
    while (index > 0) {
      const parent = (index - 1) >> 1;
      if (keys[parent] < key) break;
      keys[index] = keys[parent];
      items[index] = items[parent];
      index = parent;
    }
    keys[index] = key;
    items[index] = item;
  }

  #pushHeap(key: number, item: number): void {
    if (this.#heapSize === this.#heapKeys.length) this.#growHeap();
    this.#siftUp(this.#heapSize++, key, item);
  }

  #popHeap(): number {
    const keys = this.#heapKeys;
    const items = this.#heapItems;
    const item = items[0];
    this.leastKey = keys[0];
    const size = --this.#heapSize;
    let hole = 0;
    for (let child = 1; child < size; child = 2 * hole + 1) {
      child += +(keys[child + 1] < keys[child]);
      keys[hole] = keys[child];
      items[hole] = items[child];
      hole = child;
    }
    this.#siftUp(hole, keys[size], items[size]);
    return item;
  }

  #heapIsDue(): boolean {
    return this.#heapSize > 0 && (this.#heapKeys[0] - this.#base) * this.#scale < this.#current + 1;
  }

  #openNextBucket(): void {
    const occupied = this.#occupied;
    const from = (this.#current + 1) & (BUCKETS - 1);
    let bucket = from;
    let bits = (occupied[bucket >> 5] >>> bucket) | 0;
    while (bits === 0) {
      bucket = ((bucket | 31) + 1) & (BUCKETS - 1);
      bits = occupied[bucket >> 5];
    }
    bucket += lowestBit(bits);
    occupied[bucket >> 5] &= ~(1 << bucket);
    this.#current += ((bucket - from) & (BUCKETS - 1)) + 1;
    this.#draining = this.#heads[bucket];
  }

  #takeDrained(): number {
    const index = this.#draining;
    this.#draining = this.#poolNext[index];
    this.#poolNext[index] = this.#firstFree;
    this.#firstFree = index;
    this.#bucketed--;
    this.leastKey = this.#poolKeys[index];
    return this.#poolItems[index];
  }

  #takeFromHeap(): number {
    if (this.#heapSize === 0) return NONE;
    const item = this.#popHeap();
    if (this.#bucketed === 0) {
      this.#base = this.leastKey;
      this.#current = 0;
    }
    return item;
  }
}
