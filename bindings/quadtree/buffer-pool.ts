/** A larger buffer is left to the garbage collector. */
const MAX_KEPT_BYTES = 64 << 20;

/** Working buffers that are held while users' callbacks run, and so cannot be simply shared. */
export class BufferPool<T extends Float64Array | Uint32Array> {
  readonly #spares: T[] = [];
  readonly #Type: new (
    length: number,
  ) => T;

  constructor(Type: new (length: number) => T) {
    this.#Type = Type;
  }

  /** At least `length` long, with anything in it. */
  take(length: number): T {
    const spare = this.#spares.pop();
    return spare && spare.length >= length ? spare : new this.#Type(length + (length >> 3));
  }

  /** Optional: a buffer that is not given back, as when a callback throws, is just garbage. */
  give(buffer: T): void {
    if (buffer.byteLength <= MAX_KEPT_BYTES) this.#spares.push(buffer);
  }
}
