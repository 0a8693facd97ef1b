import { Tree } from "../../bindings";

export const dataOf = (nodes) => Array.from(nodes, (node) => node.data);

/** 0 over 1, 2 and 4; 1 over 3; 4 over 6 and 5. */
export function classicTree() {
  const tree = new Tree(0);
  const cursor = tree.getIterator();
  cursor.appendChild(1);
  cursor.appendChild(2);
  cursor.down();
  cursor.appendChild(3);
  cursor.up();
  cursor.appendChild(4);
  cursor.childEnd();
  cursor.down();
  cursor.prependChild(5);
  cursor.prependChild(6);
  return tree;
}

/** One node to a level, each holding its depth. */
export function chain(count) {
  const root = new Tree(0);
  let tip = root;
  for (let depth = 1; depth < count; depth++) tip = tip.appendChild(depth);
  return { root, tip };
}
