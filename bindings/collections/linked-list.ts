import { checkIterable, rejectType } from "../common/checks";
import { ListCursor, type ListIterator } from "./list-iterator";
import { Link, type ListNode, leaveGap, survivorOf } from "./list-node";
import { positionOf } from "./position";

/** A doubly linked list: O(1) at both ends, and O(1) to insert or remove wherever you hold a node or a cursor. */
export class LinkedList<T> implements Iterable<T> {
  #head: Link<T> | null = null;
  #tail: Link<T> | null = null;
  #length = 0;

  /** Starts with `values`, head first. */
  constructor(values?: Iterable<T>) {
    if (values !== undefined) for (const value of checkIterable("values", values)) this.push(value);
  }

  /** How many values it holds. */
  get length(): number {
    return this.#length;
  }

  /** The first node; null when empty. */
  get head(): ListNode<T> | null {
    return this.#head;
  }

  /** The last node; null when empty. */
  get tail(): ListNode<T> | null {
    return this.#tail;
  }

  /** Adds a value at the tail and returns the new length. */
  push(value: T): number {
    this.#link(value, this.#tail, null);
    return this.#length;
  }

  /** Takes the value at the tail; `undefined` when empty. */
  pop(): T | undefined {
    return this.#unlink(this.#tail);
  }

  /** Adds a value at the head and returns the new length. */
  unshift(value: T): number {
    this.#link(value, null, this.#head);
    return this.#length;
  }

  /** Takes the value at the head; `undefined` when empty. */
  shift(): T | undefined {
    return this.#unlink(this.#head);
  }

  /** The value at `index`, walking from the nearer end: 0 is the head and -1 the tail. `undefined` past either. */
  at(index: number): T | undefined {
    const position = positionOf(index, this.#length);
    if (position < 0) return undefined;
    const fromTail = this.#length - 1 - position;
    const forward = position <= fromTail;
    let link = (forward ? this.#head : this.#tail) as Link<T>;
    for (let steps = Math.min(position, fromTail); steps > 0; steps--) {
      link = (forward ? link.next : link.prev) as Link<T>;
    }
    return link.data;
  }

  /** A new cursor, on the head. */
  getIterator(): ListIterator<T> {
    return new ListCursor(this);
  }

  /** Adds a value directly after a node, or after a cursor's place, and returns its node. The cursor stays. */
  insert(after: ListIterator<T> | ListNode<T>, value: T): ListNode<T> {
    const prev = after instanceof ListCursor ? this.#ownCursor("after", after).anchor() : this.#ownLink("after", after);
    return this.#link(value, prev, prev === null ? this.#head : prev.next);
  }

  /** Adds a value directly before a node, and returns its node. */
  insertBefore(node: ListNode<T>, value: T): ListNode<T> {
    const next = this.#ownLink("node", node);
    return this.#link(value, next.prev, next);
  }

  /**
   * Removes a node, or the node under a cursor, and returns its value. The cursor moves on to the next node, or off
   * the list after the tail; one that is already off removes nothing. Throws for a removed node, and for a node or
   * cursor of another list.
   */
  remove(at: ListIterator<T> | ListNode<T>): T | undefined {
    if (!(at instanceof ListCursor)) return this.#unlink(this.#ownLink("at", at));
    const link = this.#ownCursor("at", at).node;
    if (link !== null) at.next();
    return this.#unlink(link);
  }

  /** Removes every node, in O(n). */
  clear(): void {
    while (this.#head !== null) this.#unlink(this.#head);
  }

  /** The values in brackets, as in "[1,2,3]". */
  toString(): string {
    return `[${Array.from(this, String).join(",")}]`;
  }

  /** The values, head first, as the constructor takes them. */
  toJSON(): T[] {
    return [...this];
  }

  /** The values, head to tail. The list may change meanwhile: the loop goes on from the place it had reached. */
  *[Symbol.iterator](): IterableIterator<T> {
    let link = this.#head;
    while (link !== null) {
      yield link.data;
      const place: Link<T> | null = survivorOf(link, this);
      link = place === null ? this.#head : place.next;
    }
  }

  #link(value: T, prev: Link<T> | null, next: Link<T> | null): Link<T> {
    const link = new Link(this, value, prev, next);
    if (prev === null) this.#head = link;
    else prev.next = link;
    if (next === null) this.#tail = link;
    else next.prev = link;
    this.#length++;
    return link;
  }

  #unlink(link: Link<T> | null): T | undefined {
    if (link === null) return undefined;
    const { prev, next } = link;
    if (prev === null) this.#head = next;
    else prev.next = next;
    if (next === null) this.#tail = prev;
    else next.prev = prev;
    leaveGap(link, prev);
    link.prev = null;
    link.next = null;
    this.#length--;
    return link.data;
  }

  #ownLink(name: string, node: unknown): Link<T> {
    if (!(node instanceof Link)) rejectType(name, node, "a node of this list");
    if (node.holder === this) return node;
    const problem = node.holder instanceof LinkedList ? "belongs to another list" : "has been removed";
    throw new RangeError(`Expected ${name} to be a node of this list, but it ${problem}.`);
  }

  #ownCursor(name: string, cursor: ListCursor<T>): ListCursor<T> {
    if (cursor.belongsTo(this)) return cursor;
    throw new RangeError(`Expected ${name} to be a cursor of this list, but it belongs to another list.`);
  }
}
