import { checkBoolean, checkFunction, checkIterable, rejectType } from "../common/checks";
import { checkOptions } from "../common/options";
import { checkComparable, compareByDefault } from "./default-order";
import { findLeaf } from "./find-leaf";

/** Options with first values: how `from` reaches the constructor without a parameter that users would see. */
export class Prefilled<T> {
  readonly values: T[];
  readonly stable: boolean;

  constructor(values: Iterable<T>, options: { stable?: boolean } | undefined) {
    this.stable = isStable(options);
    this.values = Array.from(checkIterable("values", values));
  }
}

function isStable(options: { stable?: boolean } = {}): boolean {
  const { stable = false } = checkOptions("a heap", options);
  return checkBoolean("stable", stable);
}

/** Keeps the count of edits a small integer in every engine. */
const EDIT_MASK = 0x3fffffff;

// Every edit makes all of its comparisons first and moves values afterwards. A comparator that throws therefore
// leaves the heap as it was, and one that reads the heap finds it whole.

/** The members that `Heap` and `MinHeap` share. */
export class BinaryHeap<T> implements Iterable<T> {
  #values: T[] = [];
  /** In a stable heap, when each value arrived; the earlier one wins a tie. */
  #tickets: number[] | null;
  #nextTicket = 0;
  #edits = 0;
  readonly #compare: (a: T, b: T) => number;
  readonly #leastFirst: boolean;

  constructor(leastFirst: boolean, compare?: (a: T, b: T) => number, options?: { stable?: boolean }) {
    this.#leastFirst = leastFirst;
    this.#compare = compare === undefined ? compareByDefault : checkFunction("compare", compare);
    this.#tickets = (options instanceof Prefilled ? options.stable : isStable(options)) ? [] : null;
    if (options instanceof Prefilled) this.#heapify(options.values);
  }

  /** How many values it holds. */
  get length(): number {
    return this.#values.length;
  }

  /** Adds a value, in O(log n). */
  push(value: T): void {
    const values = this.#values;
    if (this.#compare === compareByDefault) checkComparable("value", value, this.peek());
    const edits = this.#edits;
    const end = values.length;
    const ticket = this.#nextTicket;
    const target = this.#climb(end, value, ticket);
    this.#beginEdit(edits);
    values.push(value);
    this.#tickets?.push(this.#nextTicket++);
    this.#moveUp(end, target, value, ticket);
  }

  /** Another name for `push`. */
  enqueue(value: T): void {
    this.push(value);
  }

  /** Takes the value that leaves first, in O(log n); `undefined` when empty. */
  pop(): T | undefined {
    const values = this.#values;
    const last = values.length - 1;
    if (last < 0) return undefined;
    const first = values[0];
    if (last === 0 || this.#tickets !== null) {
      this.#removeAt(0);
      return first;
    }
    // This is `#removeAt(0)` less what only a stable heap or another index needs, and so small enough to be inlined.
    const edits = this.#edits;
    const value = values[last];
    let target = findLeaf(values, last, 0, this.#compare, this.#leastFirst === true ? 0 : 1);
    while (target > 0 && this.#order(value, values[target]) < 0) target = (target - 1) >> 1;
    this.#beginEdit(edits);
    shiftUp(values, 0, target, value);
    values.pop();
    return first;
  }

  /** Another name for `pop`. */
  dequeue(): T | undefined {
    return this.pop();
  }

  /** The value that `pop` would take; `undefined` when empty. */
  peek(): T | undefined {
    return this.#values.length === 0 ? undefined : this.#values[0];
  }

  /**
   * Puts `value` back in order after its key changed, either way, or puts `replacement` in its place. Call it after
   * each change, before the next. Finds the value in O(n); false if it is not held.
   */
  modify(value: T, replacement: T = value): boolean {
    const index = this.#indexOf(value);
    if (index < 0) return false;
    const values = this.#values;
    if (this.#compare === compareByDefault) checkComparable("replacement", replacement, values[index === 0 ? 1 : 0]);
    this.#settle(index, values.length, replacement, this.#ticketAt(index));
    return true;
  }

  /** Whether it holds `value`, as `Array.includes` tells, in O(n). */
  has(value: T): boolean {
    return this.#values.includes(value);
  }

  /** Removes one copy of `value`, in a stable heap the oldest, found in O(n); false if it is not held. */
  remove(value: T): boolean {
    const index = this.#indexOf(value);
    if (index >= 0) this.#removeAt(index);
    return index >= 0;
  }

  /** Removes every value. */
  clear(): void {
    this.#beginEdit(this.#edits);
    this.#values.length = 0;
    if (this.#tickets !== null) this.#tickets.length = 0;
  }

  /** The values in the order that they would leave. The heap does not change. */
  toSorted(): T[] {
    const copy = new BinaryHeap(this.#leastFirst, this.#compare);
    copy.#values = this.#values.slice();
    copy.#tickets = this.#tickets?.slice() ?? null;
    return Array.from({ length: copy.length }, () => copy.pop() as T);
  }

  /**
   * The values, from which `from` makes a heap that goes on as this one would, given the same `compare` and options. They
   * are in storage order, or in a stable heap in the order that they arrived.
   */
  toJSON(): T[] {
    const values = this.#values;
    const tickets = this.#tickets;
    if (tickets === null) return values.slice();
    return [...values.keys()].sort((a, b) => tickets[a] - tickets[b]).map((index) => values[index]);
  }

  /** The values as `toJSON` lists them, joined by commas. */
  toString(): string {
    return this.toJSON().map(String).join(",");
  }

  /** The values held when the loop begins, as `toJSON` lists them, which is not the order of leaving. */
  [Symbol.iterator](): IterableIterator<T> {
    return this.toJSON().values();
  }

  /** A stable heap finds the copy that arrived first, since a save keeps the order of arrival and not of storage. */
  #indexOf(value: T): number {
    const tickets = this.#tickets;
    let found = indexFrom(this.#values, value, 0);
    if (tickets === null) return found;
    for (let index = found; index >= 0; index = indexFrom(this.#values, value, index + 1)) {
      if (tickets[index] < tickets[found]) found = index;
    }
    return found;
  }

  #ticketAt(index: number): number {
    return this.#tickets === null ? 0 : this.#tickets[index];
  }

  /** Floyd's O(n) construction. */
  #heapify(values: T[]): void {
    if (this.#compare === compareByDefault) {
      for (let index = 0; index < values.length; index++) checkComparable(`values[${index}]`, values[index], values[0]);
    }
    this.#values = values;
    if (this.#tickets !== null) this.#tickets = values.map(() => this.#nextTicket++);
    // Building would move equal values about, and a saved heap has to come back as it was.
    if (this.#isInOrder()) return;
    for (let index = (values.length >> 1) - 1; index >= 0; index--) {
      const ticket = this.#ticketAt(index);
      this.#moveDown(index, this.#descend(index, values.length, values[index], ticket), values[index], ticket);
    }
  }

  #isInOrder(): boolean {
    return this.#values.every(
      (value, index) => index === 0 || !this.#precedes(value, this.#ticketAt(index), (index - 1) >> 1),
    );
  }

  #removeAt(index: number): void {
    const values = this.#values;
    const last = values.length - 1;
    if (index === last) this.#beginEdit(this.#edits);
    else this.#settle(index, last, values[last], this.#ticketAt(last));
    values.pop();
    this.#tickets?.pop();
  }

  /** Overwrites the value at `index` and restores the order of the first `length` values. */
  #settle(index: number, length: number, value: T, ticket: number): void {
    const edits = this.#edits;
    let target = index === 0 ? 0 : this.#climb(index, value, ticket);
    if (target === index) target = this.#descend(index, length, value, ticket);
    this.#beginEdit(edits);
    if (target < index) this.#moveUp(index, target, value, ticket);
    else this.#moveDown(index, target, value, ticket);
  }

  /** Negative when `a` leaves before `b`. The comparator is called directly, so that the engine can inline it. */
  #order(a: T, b: T): number {
    const compare = this.#compare;
    // An engine does not know that a field holds a boolean, and tests for `true` faster than for truth.
    const order = this.#leastFirst === true ? compare(a, b) : compare(b, a);
    return typeof order === "number" ? order : rejectType("the result of compare", order, "a number, as for sort");
  }

  /** Whether `value` leaves before the one at `index`. As in sort, NaN is a tie: Infinity - Infinity gives it. */
  #precedes(value: T, ticket: number, index: number): boolean {
    const order = this.#order(value, this.#values[index]);
    if (this.#tickets === null) return order < 0;
    return order < 0 || (!(order > 0) && ticket < this.#tickets[index]);
  }

  /** Where `value` belongs at or above `start`. It goes two levels at a time, and the last step needs no branch. */
  #climb(start: number, value: T, ticket: number): number {
    let index = start | 0;
    while (index > 2 && this.#precedes(value, ticket, (index - 3) >> 2)) index = (index - 3) >> 2;
    if (index === 0) return 0;
    const rises = +this.#precedes(value, ticket, (index - 1) >> 1);
    return (index - rises) >> rises;
  }

  /**
   * Where `value` belongs at or below `top`. It nearly always belongs near the bottom, so follow the better child
   * down to a leaf and come back up: fewer comparisons than going down with it (Wegener's bottom-up heapsort).
   */
  #descend(top: number, length: number, value: T, ticket: number): number {
    let index = this.#tickets === null ? findLeaf(this.#values, length, top, this.#compare, +!this.#leastFirst) : top;
    for (let left = 2 * index + 1; left < length; left = 2 * index + 1) {
      index = left + +(left + 1 < length && this.#precedes(this.#values[left + 1], this.#ticketAt(left + 1), left));
    }
    while (index > top && this.#precedes(value, ticket, index)) index = (index - 1) >> 1;
    return index;
  }

  /** Puts `value` at `target`, an ancestor of the free slot `start`; the values between go down a level. */
  #moveUp(start: number, target: number, value: T, ticket: number): void {
    shiftDown(this.#values, start, target, value);
    if (this.#tickets !== null) shiftDown(this.#tickets, start, target, ticket);
  }

  /** Puts `value` at `target`, a descendant of the free slot `start`; the values between go up a level. */
  #moveDown(start: number, target: number, value: T, ticket: number): void {
    shiftUp(this.#values, start, target, value);
    if (this.#tickets !== null) shiftUp(this.#tickets, start, target, ticket);
  }

  /** Call between comparing and moving, with the count of edits from before the comparisons. */
  #beginEdit(editsBefore: number): void {
    if (this.#edits !== editsBefore) throw new TypeError("A compare function must not change the heap that calls it.");
    this.#edits = (editsBefore + 1) & EDIT_MASK;
  }
}

/** As `Array.indexOf`, but it finds NaN too. */
function indexFrom<V>(values: V[], value: V, start: number): number {
  if (!Number.isNaN(value)) return values.indexOf(value, start);
  for (let index = start | 0; index < values.length; index++) if (Number.isNaN(values[index])) return index;
  return -1;
}

/** In the strides of `#climb`. If the last step is not needed, `value` overwrites what it moved. */
function shiftDown<V>(slots: V[], free: number, ancestor: number, value: V): void {
  let index = free | 0;
  for (let above = (index - 3) >> 2; above >= ancestor; above = (index - 3) >> 2) {
    slots[index] = slots[(index - 1) >> 1];
    slots[(index - 1) >> 1] = slots[above];
    index = above;
  }
  if (index > 0) slots[index] = slots[(index - 1) >> 1];
  slots[ancestor] = value;
}

function shiftUp<V>(slots: V[], free: number, descendant: number, value: V): void {
  let carried = value;
  for (let index = descendant | 0; index > free; index = (index - 1) >> 1) {
    const displaced = slots[index];
    slots[index] = carried;
    carried = displaced;
  }
  slots[free] = carried;
}
