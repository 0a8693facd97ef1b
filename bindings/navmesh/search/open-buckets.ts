import { doubled } from "../../common/arrays";
import { OpenList } from "../../paths/open-list";

const BUCKETS = 8192;
/** So the buckets reach to five times the straight distance. Longer ways all go in the last. */
const BUCKETS_PER_DISTANCE = 2048;
const NONE = -1;

/** An open list for A*. Nodes wait unsorted in buckets of keys, and only the nearest bucket is a heap, which stays small. */
export class OpenBuckets {
  readonly #heap = new OpenList();
  readonly #heads = new Int32Array(BUCKETS).fill(NONE);
  /** For each entry: its node, and the next entry of its bucket. */
  #links = new Int32Array(128);
  #keys = new Float64Array(64);
  #entries = 0;
  #current = 0;
  #last = 0;
  #least = 0.5;
  #scale = 0.5;

  /** No key will be much less than `distance`, the straight one from the start to the goal. */
  reset(distance: number): void {
    this.#heads.fill(NONE, this.#current, this.#last + 1);
    this.#heap.length = this.#entries = this.#current = this.#last = 0;
    this.#least = distance;
    this.#scale = distance > 0 ? BUCKETS_PER_DISTANCE / distance : 0;
  }

  push(node: number, key: number): void {
    const place = (key - this.#least) * this.#scale;
    const bucket = place < 0 ? 0 : place < BUCKETS ? place | 0 : BUCKETS - 1;
    if (bucket <= this.#current) {
      this.#heap.push(node, key);
      return;
    }
    const entry = this.#entries++;
    if (entry === this.#keys.length) {
      this.#keys = doubled(this.#keys);
      this.#links = doubled(this.#links);
    }
    this.#keys[entry] = key;
    this.#links[2 * entry] = node;
    this.#links[2 * entry + 1] = this.#heads[bucket];
    this.#heads[bucket] = entry;
    this.#last = Math.max(this.#last, bucket);
  }

  /** The key of the node that `pop` would return; Infinity if there is none. Call it before each `pop`. */
  peek(): number {
    const heap = this.#heap;
    while (heap.length === 0 && this.#current < this.#last) {
      const bucket = ++this.#current;
      const links = this.#links;
      for (let entry = this.#heads[bucket]; entry !== NONE; entry = links[2 * entry + 1]) {
        heap.push(links[2 * entry], this.#keys[entry]);
      }
      this.#heads[bucket] = NONE;
    }
    return heap.leastKey;
  }

  pop(): number {
    return this.#heap.pop();
  }
}
