// The traversals. They hold list cursors, which keep their place when the child under them is detached.

import { Deque } from "./deque";
import type { ListIterator } from "./list-iterator";
import type { Tree } from "./tree";

/** In all trees together. While it stays the same, a walk need not ask whether its nodes are still below its top. */
let detachCount = 0;

export function countDetach(): void {
  detachCount++;
}

/** Whether a node that a walk found `level` steps below `top` has gone with an ancestor. Depths are cached. */
function hasLeft<T>(node: Tree<T>, top: Tree<T>, level: number, countAtStart: number): boolean {
  return detachCount !== countAtStart && node.depth - top.depth !== level;
}

export function* walkDepthFirst<T>(top: Tree<T>, order: "preorder" | "postorder"): IterableIterator<Tree<T>> {
  const countAtStart = detachCount;
  if (order === "preorder" && !(yield* visitTop(top))) return;
  // One cursor for each level above `cursor`, on the child that the walk is inside.
  const above: ListIterator<Tree<T>>[] = [];
  let cursor: ListIterator<Tree<T>> | undefined = top.children.getIterator();
  while (cursor !== undefined) {
    if (cursor.node === null || hasLeft(cursor.node.data, top, above.length + 1, countAtStart)) {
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
    if (order === "postorder" && cursor?.node && !hasLeft(cursor.node.data, top, above.length + 1, countAtStart)) {
      yield cursor.node.data;
    }
    cursor?.next();
  }
  if (order === "postorder") yield top;
}

export function* walkLevels<T>(top: Tree<T>): IterableIterator<Tree<T>> {
  const countAtStart = detachCount;
  if (!(yield* visitTop(top))) return;
  const waiting = new Deque([{ node: top, parent: top.parent, level: 0 }]);
  for (let next = waiting.shift(); next !== undefined; next = waiting.shift()) {
    const { node, parent, level } = next;
    if (node.parent !== parent || node.isLeaf()) continue;
    for (const cursor = node.children.getIterator(); cursor.node !== null; cursor.next()) {
      const child = cursor.node.data;
      if (hasLeft(child, top, level + 1, countAtStart)) break;
      yield child;
      if (cursor.node !== null) waiting.push({ node: child, parent: node, level: level + 1 });
    }
  }
}

/** Yields the first node of a walk, and returns whether it was left where it is. */
function* visitTop<T>(top: Tree<T>): Generator<Tree<T>, boolean> {
  const parent = top.parent;
  yield top;
  return top.parent === parent;
}
