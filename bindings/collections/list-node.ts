/** One value's place in a `LinkedList`. Keep it to insert beside it, or to remove it, in O(1). Prints as its data. */
export interface ListNode<T> {
  /** The value. It may be replaced. */
  data: T;
  /** The node after this one; null at the tail and once removed. */
  readonly next: ListNode<T> | null;
  /** The node before this one; null at the head and once removed. */
  readonly prev: ListNode<T> | null;
}

export class Link<T> implements ListNode<T> {
  // Declared and not defined, so that making a link writes each field once.
  declare data: T;
  declare next: Link<T> | null;
  declare prev: Link<T> | null;
  /**
   * The list, while the link is in it. After removal, the link that came before it, which lets a cursor left here
   * find its place. A trail that led forward would keep everything that ever passed through a queue alive.
   */
  declare holder: object | null;

  constructor(list: object, data: T, prev: Link<T> | null, next: Link<T> | null) {
    this.data = data;
    this.next = next;
    this.prev = prev;
    this.holder = list;
  }

  toString(): string {
    return String(this.data);
  }
}

/** `link` if it is in `list`, or else the nearest link before its old place that still is. Null is the front. */
export function survivorOf<T>(link: Link<T> | null, list: object): Link<T> | null {
  let survivor = link;
  while (survivor !== null && survivor.holder !== list) survivor = survivor.holder as Link<T> | null;
  return survivor;
}
