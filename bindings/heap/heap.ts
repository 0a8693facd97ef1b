import { BinaryHeap, Prefilled } from "./binary-heap";

/** A binary heap of any values. The GREATEST leaves first, as in C++ and Rust; see `MinHeap` for the least. */
export class Heap<T> extends BinaryHeap<T> {
  /**
   * @param compare As for `Array.sort`. The default orders numbers, strings and bigints, and refuses anything else.
   * @param options With `stable`, equal values leave first in, first out.
   */
  constructor(compare?: (a: T, b: T) => number, options?: { stable?: boolean }) {
    super(false, compare, options);
  }

  /** A heap of `values`, built in O(n). The other arguments are the constructor's. */
  static from<T>(values: Iterable<T>, compare?: (a: T, b: T) => number, options?: { stable?: boolean }): Heap<T> {
    return new Heap(compare, new Prefilled(values, options));
  }
}

/** A binary heap of any values. The LEAST leaves first, as in most JavaScript heaps; see `Heap` for the greatest. */
export class MinHeap<T> extends BinaryHeap<T> {
  /**
   * @param compare As for `Array.sort`. The default orders numbers, strings and bigints, and refuses anything else.
   * @param options With `stable`, equal values leave first in, first out.
   */
  constructor(compare?: (a: T, b: T) => number, options?: { stable?: boolean }) {
    super(true, compare, options);
  }

  /** A heap of `values`, built in O(n). The other arguments are the constructor's. */
  static from<T>(values: Iterable<T>, compare?: (a: T, b: T) => number, options?: { stable?: boolean }): MinHeap<T> {
    return new MinHeap(compare, new Prefilled(values, options));
  }
}
