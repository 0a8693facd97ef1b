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
  /** The list, while the link is in it. After removal, the gap that it left; null for the gap before the head. */
  declare holder: object | null;
  /** Where links have been removed directly after this one. */
  declare gap: Gap | null;

  constructor(list: object, data: T, prev: Link<T> | null, next: Link<T> | null) {
    this.data = data;
    this.next = next;
    this.prev = prev;
    this.holder = list;
    this.gap = null;
  }

  toString(): string {
    return String(this.data);
  }
}

/**
 * The place of removed links, by which a cursor left on one finds its way. Gaps that meet are merged as disjoint sets,
 * by rank, so a forgotten cursor keeps a few gaps alive and no other link that has been removed.
 */
class Gap {
  /** The link before it, or the gap that it was merged into; null at the front of the list. */
  holder: object | null = null;
  rank = 0;
}

function merged(a: Gap | null, b: Gap | null): Gap {
  if (a === null || b === null) return a ?? b ?? new Gap();
  if (a.rank < b.rank) return merged(b, a);
  if (a.rank === b.rank) a.rank++;
  b.holder = a;
  return a;
}

/** Marks `link` as removed from directly after `prev`. */
export function leaveGap<T>(link: Link<T>, prev: Link<T> | null): void {
  if (prev === null) {
    if (link.gap !== null) link.gap.holder = null;
    link.holder = null;
  } else {
    const gap = merged(prev.gap, link.gap);
    gap.holder = prev;
    link.holder = prev.gap = gap;
  }
  link.gap = null;
}

/** `link` if it is in `list`, or else the nearest link before its old place that still is. Null is the front. */
export function survivorOf<T>(link: Link<T> | null, list: object): Link<T> | null {
  let place: Link<T> | Gap | null = link;
  while (place !== null && place.holder !== list) place = place.holder as Link<T> | Gap | null;
  return place as Link<T> | null;
}
