import { expect, it } from "vitest";
import { heapGrowth } from "../support/run-script";

const TURNS = "for (let turn = 0; turn < 500_000; turn++)";
const LEAVE_CURSOR = "const list = new LinkedList([1, 2, 3]); const held = list.getIterator();";

it.each([
  ["tail", "held.end();", "list.unshift(turn); list.pop();"],
  ["head", "", "list.push(turn); list.shift();"],
  ["middle", "held.next();", "list.insert(list.head, turn); list.remove(list.tail.prev);"],
])("holds no removed nodes for a cursor left on a list's %s", (_, move, turn) => {
  expect(heapGrowth("LinkedList", `${LEAVE_CURSOR} ${move} ${TURNS} { ${turn} }`)).toBeLessThan(2e6);
});

it("lets go of a removed head, though a cursor is left on the node removed after it", () => {
  // In a function, so that no temporary of the script's own keeps the array.
  const work = `const held = (() => {
      const list = new LinkedList([new Uint8Array(1e7), 2, 3]);
      const cursor = list.getIterator();
      cursor.next();
      list.remove(list.head.next);
      list.shift();
      return cursor;
    })();`;
  expect(heapGrowth("LinkedList", work)).toBeLessThan(2e6);
});

it("holds no detached nodes for a cursor left on a tree's last child", () => {
  const work = `const tree = new Tree(0);
    tree.appendChild(1);
    tree.appendChild(2);
    const held = tree.getIterator();
    held.childEnd();
    ${TURNS} { tree.prependChild(turn); tree.children.at(-1).detach(); }`;
  expect(heapGrowth("Tree", work)).toBeLessThan(2e6);
});

it("lets go of the values taken from a deque", () => {
  const work = `const held = new Deque();
    for (let turn = 0; turn < 100; turn++) held.push(new Uint8Array(100_000));
    while (held.shift()) held.pop();`;
  expect(heapGrowth("Deque", work)).toBeLessThan(2e6);
});
