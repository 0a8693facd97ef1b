import { type Link, type ListNode, survivorOf } from "./list-node";

/**
 * A cursor on a `LinkedList`. Past either end, or when its node is removed by other means, it is off the list but
 * keeps its place: `next()` and `prev()` go to the nodes beside that place. It never wraps round.
 */
export interface ListIterator<T> {
  /** The node under the cursor; null when it is off the list. */
  readonly node: ListNode<T> | null;
  /** Moves to the head. */
  start(): void;
  /** Moves to the tail. */
  end(): void;
  /** Moves one node toward the tail, or off the list after it. */
  next(): void;
  /** Moves one node toward the head, or off the list before it. */
  prev(): void;
  /** Whether the cursor is on a node: the test of a forward loop. */
  hasNext(): this is { readonly node: ListNode<T> };
  /** Whether the cursor is on a node: the test of a backward loop. */
  hasPrev(): this is { readonly node: ListNode<T> };
}

interface Ends<T> {
  readonly head: ListNode<T> | null;
  readonly tail: ListNode<T> | null;
}

export class ListCursor<T> implements ListIterator<T> {
  readonly #list: Ends<T>;
  /** The cursor is on this link, or else in the gap after it. Null is the gap before the head. */
  #link: Link<T> | null = null;
  #inGap = true;

  constructor(list: Ends<T>) {
    this.#list = list;
    this.start();
  }

  get node(): Link<T> | null {
    return !this.#inGap && this.#link?.holder === this.#list ? this.#link : null;
  }

  start(): void {
    this.#moveTo(this.#list.head);
  }

  end(): void {
    this.#moveTo(this.#list.tail);
  }

  next(): void {
    const anchor = this.anchor();
    const next = anchor === null ? this.#list.head : anchor.next;
    if (next === null) this.#inGap = true;
    else this.#moveTo(next);
  }

  prev(): void {
    const node = this.node;
    this.#moveTo(node === null ? this.anchor() : node.prev);
  }

  hasNext(): this is { readonly node: ListNode<T> } {
    return this.node !== null;
  }

  hasPrev(): this is { readonly node: ListNode<T> } {
    return this.node !== null;
  }

  belongsTo(list: Ends<T>): boolean {
    return this.#list === list;
  }

  /** The link that the cursor is on or directly after; null at the front. */
  anchor(): Link<T> | null {
    const anchor = survivorOf(this.#link, this.#list);
    if (anchor !== this.#link) {
      this.#link = anchor;
      this.#inGap = true;
    }
    return anchor;
  }

  #moveTo(node: ListNode<T> | null): void {
    this.#link = node as Link<T> | null;
    this.#inGap = node === null;
  }
}
