// How a traversal learns that a node has been taken from where it was found, alone or with an ancestor.

import type { ListNode } from "./list-node";
import type { Tree } from "./tree";

/** The time, counted in the detachments of all trees together. */
export const clock = { now: 0 };

/** What a traversal needs of a node's private state. */
export type StandingOf<T> = (node: Tree<T>) => {
  /** In its parent's list. Every adoption gives it a new one. */
  place: ListNode<Tree<T>> | null;
  /** Neither it nor an ancestor has been detached since this time. */
  stillSince: number;
};

/** A node as a traversal found it. */
export class Visit<T> {
  readonly node: Tree<T>;
  /** Null for the node that the traversal began at, which may move freely. */
  readonly above: Visit<T> | null;
  readonly #place: ListNode<Tree<T>> | null;
  #hasLeft = false;
  #checkedAt = clock.now;

  /** `above` has not left. */
  constructor(node: Tree<T>, place: ListNode<Tree<T>> | null, above: Visit<T> | null) {
    this.node = node;
    this.above = above;
    this.#place = place;
  }

  /** Whether this node or one on the way down to it has lost its place, wherever it is now. */
  hasLeft(standingOf: StandingOf<T>): boolean {
    if (this.#checkedAt !== clock.now) this.#check(standingOf);
    return this.#hasLeft;
  }

  /** Climbs only through nodes that have moved, so that pruning a deep tree does not cost its depth at every step. */
  #check(standingOf: StandingOf<T>): void {
    const moved: Visit<T>[] = [];
    let visit: Visit<T> = this;
    while (visit.above !== null && !visit.#hasLeft && standingOf(visit.node).stillSince > visit.#checkedAt) {
      moved.push(visit);
      visit = visit.above;
    }
    let hasLeft = visit.#hasLeft;
    for (const below of moved.reverse()) {
      hasLeft ||= standingOf(below.node).place !== below.#place;
      below.#hasLeft = hasLeft;
      below.#checkedAt = clock.now;
    }
    this.#checkedAt = clock.now;
  }
}
