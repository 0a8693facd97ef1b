/** A larger buffer is left to the garbage collector. */
const MAX_KEPT_BYTES = 64 << 20;

/** Working buffers that may be held while users' callbacks run, and so cannot be simply shared. */
export class BufferPool {
  readonly #spares: Uint32Array[] = [];

  /** At least `length` long, with anything in it. */
  take(length: number): Uint32Array {
    const spare = this.#spares.pop();
    return spare && spare.length >= length ? spare : new Uint32Array(length + (length >> 3));
  }

  /** Optional: a buffer that is not given back, as when a callback throws, is just garbage. */
  give(buffer: Uint32Array): void {
    if (buffer.byteLength <= MAX_KEPT_BYTES) this.#spares.push(buffer);
  }
}
