import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Deque, LinkedList, swapRemove } from "../../bindings";

describe.each([
  ["Deque", Deque],
  ["LinkedList", LinkedList],
])("%s as a queue", (_, Queue) => {
  it("does what an array does, through growth and wrapping", () => {
    const method = fc.constantFrom("push", "push", "unshift", "unshift", "pop", "shift", "shift", "at", "clear");
    const burst = fc.tuple(method, fc.integer({ min: 1, max: 24 }));
    fc.assert(
      fc.property(fc.array(fc.nat()), fc.array(burst, { maxLength: 40, size: "max" }), (first, bursts) => {
        const queue = new Queue(first);
        const model = [...first];
        let serial = 0;
        for (const [name, times] of bursts) {
          for (let time = 0; time < times; time++) {
            const argument = name === "at" ? 3 * time - times : serial++;
            if (name !== "clear") expect(queue[name](argument)).toBe(model[name](argument));
          }
          if (name === "clear") {
            queue.clear();
            model.length = 0;
          }
          expect([...queue]).toEqual(model);
          expect(queue.length).toBe(model.length);
        }
      }),
    );
  });

  it("gives undefined when empty, and keeps values that are falsy", () => {
    const queue = new Queue();
    expect([queue.pop(), queue.shift(), queue.at(0), queue.at(-1), queue.length]).toEqual([
      ...Array(4).fill(undefined),
      0,
    ]);
    expect([...new Queue([null, undefined, 0])]).toEqual([null, undefined, 0]);
  });

  it("visits values pushed during a loop", () => {
    const queue = new Queue([0]);
    const seen = [];
    for (const value of queue) {
      seen.push(value);
      if (value < 99) queue.push(value + 1);
    }
    expect(seen).toEqual([...Array(100).keys()]);
  });

  it("refuses bad input", () => {
    expect(() => new Queue(5)).toThrow(new TypeError("Expected values to be iterable, but it is 5."));
    expect(() => new Queue([1]).at(0.5)).toThrow(new RangeError("Expected index to be a whole number, but it is 0.5."));
    expect(() => new Queue([1]).at("0")).toThrow(TypeError);
  });
});

describe("a full Deque", () => {
  it("refuses one more value and keeps the rest", () => {
    const LIMIT = 2 ** 25;
    const deque = new Deque();
    for (let value = 0; value < LIMIT; value++) deque.push(value);
    for (const method of ["push", "unshift"]) expect(() => deque[method](0)).toThrow(/at most 33554432 values/);
    expect([deque.shift(), deque.pop(), deque.push(0)]).toEqual([0, LIMIT - 1, LIMIT - 1]);
  });
});

describe("swapRemove", () => {
  it("fills the gap with the last element", () => {
    const array = ["a", "b", "c", "d"];
    expect([swapRemove(array, 1), [...array]]).toEqual(["b", ["a", "d", "c"]]);
    expect([swapRemove(array, 2), [...array]]).toEqual(["c", ["a", "d"]]);
  });

  it("removes what splice removes", () => {
    fc.assert(
      fc.property(fc.array(fc.nat(), { minLength: 1 }), fc.nat(), (array, pick) => {
        const model = [...array];
        const index = pick % array.length;
        expect(swapRemove(array, index)).toBe(model.splice(index, 1)[0]);
        expect(array.sort()).toEqual(model.sort());
      }),
    );
  });

  it("refuses an index that is not there, and loses nothing", () => {
    const array = [1, 2];
    for (const index of [-1, 2, 0.5, Number.NaN]) expect(() => swapRemove(array, index)).toThrow(`it is ${index}.`);
    expect(array).toEqual([1, 2]);
    expect(() => swapRemove([], 0)).toThrow(/which is empty/);
    expect(() => swapRemove(new Int32Array(2), 0)).toThrow(TypeError);
  });
});
