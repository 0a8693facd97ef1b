import { describe, expect, it } from "vitest";
import { Deque, Heap, LinkedList, MinHeap } from "../../bindings";
import { expectToResume, savedFile, throughText } from "../support/saves";

const SAVED = savedFile("arrays.json");
/** Values that differ in their last digit alone are ties. */
const byTens = (a, b) => Math.floor(a / 10) - Math.floor(b / 10);
const drain = (heap) => Array.from({ length: heap.length }, () => heap.pop());

describe.each([Deque, LinkedList])("a saved $name", (Kind) => {
  it("is an array of its values, first to last", () => {
    const list = new Kind(SAVED.list);
    list.unshift(list.pop());
    expect(JSON.stringify({ list, none: new Kind() })).toBe('{"list":[{"hp":3},"knight",7],"none":[]}');
  });

  it("goes on as the original would", () => {
    const act = (list, below) => [list[["push", "push", "unshift", "pop", "shift"][below(5)]](below(99)), list.at(3)];
    expectToResume({ make: () => new Kind(), restore: (array) => new Kind(array), act });
  });
});

describe.each([Heap, MinHeap])("a saved $name", (Kind) => {
  function act(heap, below) {
    const actions = [
      () => [1, 2, 3].map(() => heap.push(below(30))),
      () => heap.pop(),
      () => heap.remove(below(30)),
      () => heap.modify(below(30), below(30)),
      () => [[...heap], `${heap}`, heap.toSorted()],
    ];
    return actions[below(actions.length)]();
  }

  it.each([false, true])("goes on as the original would, ties and copies too (stable: %s)", (stable) => {
    const restore = (array) => Kind.from(array, byTens, { stable });
    expectToResume({ make: () => new Kind(byTens, { stable }), restore, act });
  });

  it("gives an array that is the caller's own", () => {
    const heap = Kind.from([1]);
    heap.toJSON().push(2);
    expect(heap.toJSON()).toEqual([1]);
  });

  it("removes the oldest copy of a value from a stable heap, NaN too", () => {
    for (const twice of [5, NaN]) {
      const heap = Kind.from([1, twice, 2, twice, 3], () => 0, { stable: true });
      heap.pop();
      heap.remove(twice);
      expect(drain(heap)).toEqual([2, twice, 3]);
    }
  });
});

it("opens the saved arrays of heaps, and writes them the same", () => {
  const plain = MinHeap.from(SAVED.minHeap, byTens);
  const stable = MinHeap.from(SAVED.stableMinHeap, byTens, { stable: true });
  expect(throughText([plain, stable])).toEqual([SAVED.minHeap, SAVED.stableMinHeap]);
  expect(drain(plain).map((value) => Math.floor(value / 10))).toEqual([0, 0, 0, 1, 2]);
  expect(drain(stable)).toEqual([3, 1, 2, 15, 27, 21]);
});
