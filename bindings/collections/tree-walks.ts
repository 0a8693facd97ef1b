// The traversals. They hold list cursors, which keep their place when the child under them is detached.

import { Deque } from "./deque";
import type { ListIterator } from "./list-iterator";
import type { Tree } from "./tree";

export function* walkDepthFirst<T>(top: Tree<T>, order: "preorder" | "postorder"): IterableIterator<Tree<T>> {
  if (order === "preorder" && !(yield* visitTop(top))) return;
  // One cursor for each level above `cursor`, on the child that the walk is inside.
  const above: ListIterator<Tree<T>>[] = [];
  let cursor: ListIterator<Tree<T>> | undefined = top.children.getIterator();
  while (cursor !== undefined) {
    if (cursor.node === null) {
      cursor = above.pop();
    } else {
      if (order === "preorder") yield cursor.node.data;
      const child: Tree<T> | undefined = cursor.node?.data;
      if (child !== undefined && !child.isLeaf()) {
        above.push(cursor);
        cursor = child.children.getIterator();
        continue;
      }
    }
    if (order === "postorder" && cursor?.node) yield cursor.node.data;
    cursor?.next();
  }
  if (order === "postorder") yield top;
}

export function* walkLevels<T>(top: Tree<T>): IterableIterator<Tree<T>> {
  if (!(yield* visitTop(top))) return;
  const waiting = new Deque([{ node: top, parent: top.parent }]);
  for (let next = waiting.shift(); next !== undefined; next = waiting.shift()) {
    const { node, parent } = next;
    if (node.parent !== parent || node.isLeaf()) continue;
    for (const cursor = node.children.getIterator(); cursor.node !== null; cursor.next()) {
      const child = cursor.node.data;
      yield child;
      if (cursor.node !== null) waiting.push({ node: child, parent: node });
    }
  }
}

/** Yields the first node of a walk, and returns whether it was left where it is. */
function* visitTop<T>(top: Tree<T>): Generator<Tree<T>, boolean> {
  const parent = top.parent;
  yield top;
  return top.parent === parent;
}
