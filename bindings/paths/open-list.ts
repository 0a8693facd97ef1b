const FIRST_CAPACITY = 64;

/** The nodes that wait in a search: a binary min-heap with no checks. Its top is at 1, and entry 0 is unused. */
export class OpenList {
  length = 0;
  #nodes = new Int32Array(FIRST_CAPACITY);
  #keys = new Float64Array(FIRST_CAPACITY);

  /** The key of the node that `pop` would return. */
  get leastKey(): number {
    return this.length > 0 ? this.#keys[1] : Infinity;
  }

  /** The newest of equal keys goes on top, which carries a search straight across a plateau. */
  push(node: number, key: number): void {
    if (++this.length === this.#nodes.length) this.#grow();
    this.#raise(this.length, node, key);
  }

  /** Moves the hole at the top down to a leaf with no branch on the keys, then fills it with the last entry. */
  pop(): number {
    const nodes = this.#nodes;
    const keys = this.#keys;
    const top = nodes[1];
    const last = this.length--;
    let hole = 1;
    for (let child = 2; child < last; child = 2 * hole) {
      child += +(keys[child + 1] < keys[child]);
      nodes[hole] = nodes[child];
      keys[hole] = keys[child];
      hole = child;
    }
    if (hole < last) this.#raise(hole, nodes[last], keys[last]);
    return top;
  }

  /** In no order, and a node perhaps more than once. */
  nodes(): Int32Array {
    return this.#nodes.subarray(1, this.length + 1);
  }

  #raise(start: number, node: number, key: number): void {
    const nodes = this.#nodes;
    const keys = this.#keys;
    let hole = start;
    for (; hole > 1 && key <= keys[hole >> 1]; hole >>= 1) {
      nodes[hole] = nodes[hole >> 1];
      keys[hole] = keys[hole >> 1];
    }
    nodes[hole] = node;
    keys[hole] = key;
  }

  #grow(): void {
    const nodes = new Int32Array(2 * this.#nodes.length);
    const keys = new Float64Array(nodes.length);
    nodes.set(this.#nodes);
    keys.set(this.#keys);
    this.#nodes = nodes;
    this.#keys = keys;
  }
}
