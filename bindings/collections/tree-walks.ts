// The traversals. They hold list cursors, which keep their place when the child under them is detached.

import { Deque } from "./deque";
import type { ListIterator } from "./list-iterator";
import type { Tree } from "./tree";
import { type StandingOf, Visit } from "./tree-visit";

export function* walkDepthFirst<T>(
  top: Tree<T>,
  order: "preorder" | "postorder",
  standingOf: StandingOf<T>,
): IterableIterator<Tree<T>> {
  if (order === "preorder" && !(yield* visitTop(top))) return;
  // A cursor for `visit` and for each visit above it, on the child that the walk has come to.
  const cursors: ListIterator<Tree<T>>[] = [top.children.getIterator()];
  let visit: Visit<T> | null = new Visit(top, null, null);
  while (visit !== null) {
    const cursor = cursors[cursors.length - 1];
    const place = cursor.node;
    if (place === null || visit.hasLeft(standingOf)) {
      if (order === "postorder" && !visit.hasLeft(standingOf)) yield visit.node;
      visit = visit.above;
      cursors.pop();
      cursors.at(-1)?.next();
      continue;
    }
    const child = place.data;
    if (order === "preorder") yield child;
    if (child.isLeaf() || cursor.node === null || visit.hasLeft(standingOf)) {
      if (order === "postorder") yield child;
      cursor.next();
    } else {
      visit = new Visit(child, place, visit);
      cursors.push(child.children.getIterator());
    }
  }
}

export function* walkLevels<T>(top: Tree<T>, standingOf: StandingOf<T>): IterableIterator<Tree<T>> {
  if (!(yield* visitTop(top))) return;
  const waiting = new Deque([new Visit(top, null, null)]);
  for (let visit = waiting.shift(); visit !== undefined; visit = waiting.shift()) {
    if (visit.node.isLeaf()) continue;
    const cursor = visit.node.children.getIterator();
    for (; cursor.node !== null && !visit.hasLeft(standingOf); cursor.next()) {
      waiting.push(new Visit(cursor.node.data, cursor.node, visit));
      yield cursor.node.data;
    }
  }
}

/** Yields the first node of a walk, and returns whether it was left where it is. */
function* visitTop<T>(top: Tree<T>): Generator<Tree<T>, boolean> {
  const parent = top.parent;
  yield top;
  return top.parent === parent;
}
