import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LinkedList } from "../../bindings";

function walk(first, direction) {
  const values = [];
  for (let node = first; node !== null; node = node[direction]) values.push(node.data);
  return values;
}

describe("LinkedList", () => {
  it("gives the results of the classic example", () => {
    const list = new LinkedList();
    for (const value of [1, 2, 3]) list.push(value);
    const printed = [`${list}`];
    for (const step of [() => list.pop(), () => list.unshift(0), () => list.shift(), () => list.push(3)]) {
      step();
      printed.push(`${list}`);
    }
    expect(printed).toEqual(["[1,2,3]", "[1,2]", "[0,1,2]", "[1,2]", "[1,2,3]"]);
    expect(`${list.head} ${list.tail}`).toBe("1 3");

    const cursor = list.getIterator();
    const seen = [];
    for (cursor.start(); cursor.hasNext(); cursor.next()) seen.push(cursor.node.data);
    expect(seen).toEqual([1, 2, 3]);

    cursor.start();
    cursor.next();
    expect([list.remove(cursor), list.remove(cursor), `${list}`]).toEqual([2, 3, "[1]"]);
    list.insert(cursor, 2);
    expect(`${list}`).toBe("[1,2]");
    list.insert(cursor, 3);
    expect(`${list}`).toBe("[1,3,2]");
  });

  it("prints null, undefined and 0, and has no ends once its only node is removed", () => {
    expect(`${new LinkedList([null, undefined, 0])}`).toBe("[null,undefined,0]");
    const list = new LinkedList([undefined]);
    list.remove(list.head);
    expect([list.head, list.tail, list.length, `${list}`]).toEqual([null, null, 0, "[]"]);
  });

  it("matches an array with an index for a cursor", () => {
    const moves = ["start", "end", "next", "prev"];
    const edits = ["insertAtCursor", "removeAtCursor", "insert", "insertBefore", "remove", "remove", "push", "clear"];
    const step = fc.tuple(fc.constantFrom(...moves, ...edits), fc.nat());
    fc.assert(
      fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
        const list = new LinkedList([-1, -2, -3]);
        const cursor = list.getIterator();
        const nodes = [list.head, list.head.next, list.tail];
        // The cursor is on nodes[place], or in the gap after it.
        let place = 0;
        let isOn = true;
        const moveTo = (index) => {
          isOn = index >= 0 && index < nodes.length;
          place = Math.max(-1, Math.min(index, nodes.length - 1));
        };
        const added = (index, node) => {
          nodes.splice(index, 0, node);
          if (index <= place) place++;
        };
        const removed = (index) => {
          if (index === place) isOn = false;
          if (index <= place) place--;
          return nodes.splice(index, 1)[0].data;
        };
        const actions = {
          start: () => moveTo(0),
          end: () => moveTo(nodes.length - 1),
          next: () => moveTo(place + 1),
          prev: () => moveTo(isOn ? place - 1 : place),
          insertAtCursor: (value) => added(place + 1, list.insert(cursor, value)),
          removeAtCursor: () => {
            const wasOn = isOn;
            expect(list.remove(cursor)).toBe(wasOn ? removed(place) : undefined);
            if (wasOn) moveTo(place + 1);
          },
          insert: (value, index) => nodes[index] && added(index + 1, list.insert(nodes[index], value)),
          insertBefore: (value, index) => nodes[index] && added(index, list.insertBefore(nodes[index], value)),
          remove: (_, index) => nodes[index] && expect(list.remove(nodes[index])).toBe(removed(index)),
          push: (value) => added(list.push(value) - 1, list.tail),
          clear: () => {
            list.clear();
            while (nodes.length > 0) removed(0);
          },
        };
        for (const [value, [name, pick]] of steps.entries()) {
          if (moves.includes(name)) cursor[name]();
          actions[name](value, pick % nodes.length);
          const values = nodes.map((node) => node.data);
          expect(walk(list.head, "next")).toEqual(values);
          expect(walk(list.tail, "prev").reverse()).toEqual(values);
          expect(cursor.node).toBe(isOn ? nodes[place] : null);
          expect([list.length, cursor.hasNext(), cursor.hasPrev()]).toEqual([nodes.length, isOn, isOn]);
        }
      }),
    );
  });

  it("lets a backward loop remove as it goes", () => {
    const list = new LinkedList([1, 2, 3, 4, 6]);
    const cursor = list.getIterator();
    for (cursor.end(); cursor.hasPrev(); cursor.prev()) if (cursor.node.data !== 3) list.remove(cursor);
    expect([...list]).toEqual([3]);
  });

  it("goes on with a loop whose node and neighbours are removed", () => {
    const list = new LinkedList([1, 2, 3, 4, 5]);
    const seen = [];
    for (const value of list) {
      seen.push(value);
      if (value === 2) for (const node of [list.head.next, list.head, list.tail.prev.prev]) list.remove(node);
      if (value === 4) list.clear();
    }
    expect(seen).toEqual([1, 2, 4]);
  });

  it("refuses removed nodes, and the nodes and cursors of another list", () => {
    const list = new LinkedList([1, 2, 3]);
    const other = new LinkedList([4]);
    const removed = list.tail;
    list.pop();
    for (const method of ["remove", "insert", "insertBefore"]) {
      expect(() => list[method](removed, 0)).toThrow(/has been removed/);
      expect(() => list[method](other.head, 0)).toThrow(/belongs to another list/);
      expect(() => list[method](other.getIterator(), 0)).toThrow(/of this list/);
      expect(() => list[method](null, 0)).toThrow(TypeError);
    }
    expect(`${list}${other}`).toBe("[1,2][4]");
    const head = list.head;
    list.clear();
    expect(() => list.remove(head)).toThrow(/has been removed/);
  });
});
