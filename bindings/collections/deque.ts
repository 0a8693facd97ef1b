import { checkIterable } from "../common/checks";
import { positionOf } from "./position";

/** A power of two, as every capacity is, so that a mask wraps an index round. */
const FIRST_CAPACITY = 16;
/** V8 turns an array that is lengthened past this into a hash table, which ends the process for lack of memory. */
const MAX_CAPACITY = 33_554_432;

/** A double-ended queue on a ring buffer: O(1) at both ends and by index. Use it in place of `Array.shift`. */
export class Deque<T> implements Iterable<T> {
  #slots: (T | undefined)[] = new Array(FIRST_CAPACITY);
  #mask = FIRST_CAPACITY - 1;
  #head = 0;
  #length = 0;

  /** Starts with `values`, front first. */
  constructor(values?: Iterable<T>) {
    if (values !== undefined) for (const value of checkIterable("values", values)) this.push(value);
  }

  /** How many values it holds. */
  get length(): number {
    return this.#length;
  }

  /** Adds a value at the back and returns the new length. */
  push(value: T): number {
    const length = this.#length;
    if (length > this.#mask) this.#grow();
    this.#slots[(this.#head + length) & this.#mask] = value;
    this.#length = length + 1;
    return length + 1;
  }

  /** Takes the value at the back; `undefined` when empty. */
  pop(): T | undefined {
    if (this.#length === 0) return undefined;
    return this.#take((this.#head + --this.#length) & this.#mask);
  }

  /** Adds a value at the front and returns the new length. */
  unshift(value: T): number {
    if (this.#length > this.#mask) this.#grow();
    this.#head = (this.#head - 1) & this.#mask;
    this.#slots[this.#head] = value;
    return ++this.#length;
  }

  /** Takes the value at the front; `undefined` when empty. */
  shift(): T | undefined {
    if (this.#length === 0) return undefined;
    const head = this.#head;
    this.#head = (head + 1) & this.#mask;
    this.#length--;
    return this.#take(head);
  }

  /** The value at `index`, in O(1): 0 is the front and -1 the back. `undefined` past either end. */
  at(index: number): T | undefined {
    const position = positionOf(index, this.#length);
    return position < 0 ? undefined : this.#slots[(this.#head + position) & this.#mask];
  }

  /** Removes every value and gives the buffer back. */
  clear(): void {
    this.#slots = new Array(FIRST_CAPACITY);
    this.#mask = FIRST_CAPACITY - 1;
    this.#head = 0;
    this.#length = 0;
  }

  /** The values, front first, as the constructor takes them. */
  toJSON(): T[] {
    return [...this];
  }

  /** Front to back. Like an array's iterator it goes by index, so it also visits values pushed meanwhile. */
  *[Symbol.iterator](): IterableIterator<T> {
    for (let index = 0; index < this.#length; index++) yield this.#slots[(this.#head + index) & this.#mask] as T;
  }

  #take(slot: number): T | undefined {
    const slots = this.#slots;
    const value = slots[slot];
    slots[slot] = undefined;
    return value;
  }

  /** Doubles a full ring in place. Only the values that had wrapped round to the start have to move. */
  #grow(): void {
    const slots = this.#slots;
    const capacity = slots.length;
    if (capacity === MAX_CAPACITY) throw new RangeError(`A Deque holds at most ${MAX_CAPACITY} values, and is full.`);
    slots.length = 2 * capacity;
    for (let slot = 0; slot < this.#head; slot++) slots[capacity + slot] = this.#take(slot);
    this.#mask = 2 * capacity - 1;
  }
}
