import { doubled } from "../common/arrays";
import { lowestBit } from "../common/bits";
import { OpenList } from "../paths/open-list";
import { STRAIGHT_SLACK } from "../paths/tolerances";

const BUCKETS = 1024;
const BUCKETS_PER_LEAST_STEP = 32;
const FIRST_CAPACITY = 256;
const NONE = -1;

/**
 * The cells that wait in a search whose keys never fall. Those that tie with the last key are on a stack, those a
 * little ahead are in a ring of buckets, and the rest are in a heap. A bucket whose keys all tie, as most do,
 * becomes the stack as it is.
 */
export class BucketQueue {
  readonly #heap = new OpenList();
  readonly #heads = new Int32Array(BUCKETS).fill(NONE);
  /** A bit for each bucket that is not empty. */
  readonly #filled = new Int32Array(BUCKETS >> 5);
  // The entries of the buckets, the stack and the spares are linked lists.
  #cells = new Int32Array(FIRST_CAPACITY);
  #links = new Int32Array(FIRST_CAPACITY);
  #keys = new Float64Array(FIRST_CAPACITY);
  #used = 0;
  #spare = NONE;
  #stack = NONE;
  #filledBuckets = 0;
  /** Buckets are counted from this key. */
  #origin = 0;
  #bucketsPerKey = 0;
  #current = 0;
  /** A key up to this ties with the last. */
  #tie = 0;

  /** For a new search, once the queue is empty. */
  begin(firstKey: number, leastStep: number): void {
    this.#bucketsPerKey = BUCKETS_PER_LEAST_STEP / leastStep;
    this.#restartAt(firstKey);
  }

  push(cell: number, key: number): void {
    if (key <= this.#tie) {
      this.#stack = this.#newEntry(cell, key, this.#stack);
      return;
    }
    const ahead = this.#bucketsAhead(key);
    if (ahead >= 1 && ahead < BUCKETS) {
      const bucket = (this.#current + (ahead | 0)) & (BUCKETS - 1);
      const head = this.#heads[bucket];
      if (head === NONE) {
        this.#filled[bucket >> 5] |= 1 << bucket;
        this.#filledBuckets++;
      }
      this.#heads[bucket] = this.#newEntry(cell, key, head);
    } else this.#heap.push(cell, key);
  }

  /** A cell with the least key, but for rounding; -1 if there is none. */
  pop(): number {
    const entry = this.#stack;
    if (entry === NONE) return this.#popNextKey();
    this.#stack = this.#release(entry);
    return this.#cells[entry];
  }

  #popNextKey(): number {
    const heap = this.#heap;
    if (this.#filledBuckets === 0) {
      if (heap.length === 0) return NONE;
      this.#restartAt(heap.leastKey);
      return heap.pop();
    }
    const heapAhead = this.#bucketsAhead(heap.leastKey);
    if (heapAhead >= 1) {
      const gap = this.#gapToFilled();
      this.#current += Math.min(gap, Math.floor(heapAhead)) | 0;
      if (gap <= heapAhead) this.#openBucket();
      if (this.#stack !== NONE) return this.pop();
    }
    this.#tie = heap.leastKey * STRAIGHT_SLACK;
    return heap.pop();
  }

  /** Empties the current bucket: the least keys go to the stack, and the others to the heap. */
  #openBucket(): void {
    const bucket = this.#current & (BUCKETS - 1);
    const head = this.#heads[bucket];
    this.#heads[bucket] = NONE;
    this.#filled[bucket >> 5] &= ~(1 << bucket);
    this.#filledBuckets--;
    const keys = this.#keys;
    const links = this.#links;
    let least = this.#heap.leastKey;
    let most = 0;
    for (let entry = head; entry !== NONE; entry = links[entry]) {
      if (keys[entry] < least) least = keys[entry];
      if (keys[entry] > most) most = keys[entry];
    }
    this.#tie = least * STRAIGHT_SLACK;
    if (most <= this.#tie) this.#stack = head;
    else {
      for (let entry = head; entry !== NONE; ) {
        const cell = this.#cells[entry];
        const key = keys[entry];
        entry = this.#release(entry);
        this.push(cell, key);
      }
    }
  }

  #gapToFilled(): number {
    for (let gap = 1; ; ) {
      const bucket = (this.#current + gap) & (BUCKETS - 1);
      const bits = this.#filled[bucket >> 5] >>> bucket;
      if (bits !== 0) return gap + lowestBit(bits);
      gap += 32 - (bucket & 31);
    }
  }

  #bucketsAhead(key: number): number {
    return (key - this.#origin) * this.#bucketsPerKey - this.#current;
  }

  #restartAt(key: number): void {
    this.#origin = key;
    this.#current = 0;
    this.#tie = key * STRAIGHT_SLACK;
  }

  #newEntry(cell: number, key: number, link: number): number {
    let entry = this.#spare;
    if (entry !== NONE) this.#spare = this.#links[entry];
    else {
      entry = this.#used++;
      if (entry === this.#cells.length) this.#grow();
    }
    this.#cells[entry] = cell;
    this.#keys[entry] = key;
    this.#links[entry] = link;
    return entry;
  }

  /** Gives the entry that followed it. */
  #release(entry: number): number {
    const next = this.#links[entry];
    this.#links[entry] = this.#spare;
    this.#spare = entry;
    return next;
  }

  #grow(): void {
    this.#cells = doubled(this.#cells);
    this.#links = doubled(this.#links);
    this.#keys = doubled(this.#keys);
  }
}
