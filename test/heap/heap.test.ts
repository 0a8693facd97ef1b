import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Heap, MinHeap } from "../../bindings";

const byKey = (a, b) => a.key - b.key;
const drain = (heap) => Array.from({ length: heap.length }, () => heap.dequeue());

function filled(heap, values) {
  for (const value of values) heap.enqueue(value);
  return heap;
}

describe("the classic heap example", () => {
  const VALUES = [2, 6, 5, 8, 7, 4, 1, 3, 9];

  it("gives the greatest first", () => {
    const heap = filled(new Heap(), VALUES);
    expect(`${heap}`).toBe("9,8,5,7,6,4,1,2,3");
    expect([...heap]).toEqual([9, 8, 5, 7, 6, 4, 1, 2, 3]);
    expect(drain(heap)).toEqual([9, 8, 7, 6, 5, 4, 3, 2, 1]);
  });

  it("is turned round by its comparator", () => {
    expect(drain(filled(new Heap((a, b) => b - a), VALUES))).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
  });
});

describe("the default order", () => {
  it("sorts numbers, strings and bigints", () => {
    expect(drain(filled(new MinHeap(), [0, 1, 0, 2]))).toEqual([0, 0, 1, 2]);
    expect(drain(MinHeap.from([1.9, Infinity, 1.1, -1, 10, Infinity]))).toEqual([-1, 1.1, 1.9, 10, Infinity, Infinity]);
    expect(drain(MinHeap.from(["b", "", "a"]))).toEqual(["", "a", "b"]);
    expect(drain(Heap.from([2n ** 60n, 3, 2n ** 60n + 1n]))).toEqual([2n ** 60n + 1n, 2n ** 60n, 3]);
  });

  it.each([{}, Number.NaN, null, undefined])("refuses %s, even as the first value", (value) => {
    const heap = new Heap();
    expect(() => heap.push(value)).toThrow(/^Expected value to be a number, string or bigint/);
    expect(heap.length).toBe(0);
    expect(() => Heap.from([1, value])).toThrow(/values\[1\]/);
  });

  it("refuses strings among numbers", () => {
    const heap = Heap.from([1, 2]);
    expect(() => heap.push("3")).toThrow(TypeError);
    expect(() => heap.modify(2, "3")).toThrow(/^Expected replacement to be a number/);
    expect(drain(heap)).toEqual([2, 1]);
  });
});

describe.each([
  ["Heap", Heap, -1],
  ["MinHeap", MinHeap, 1],
])("%s", (_, Kind, sign) => {
  const key = fc.integer({ min: 0, max: 12 });
  const name = fc.constantFrom("push", "push", "push", "pop", "modify", "replace", "remove");
  const steps = fc.array(fc.tuple(name, key, fc.nat()), { maxLength: 80, size: "max" });

  it.each([false, true])("matches a sorted array (stable: %s)", (stable) => {
    fc.assert(
      fc.property(fc.array(key, { maxLength: 30 }), steps, (keys, steps) => {
        const model = keys.map((key, serial) => ({ key, serial }));
        const heap = Kind.from(model, byKey, { stable });
        let serial = model.length;
        const sorted = () => [...model].sort((a, b) => sign * byKey(a, b));
        const visible = (item) => (stable ? item : item?.key);
        for (const [name, key, pick] of steps) {
          const index = pick % model.length;
          const item = { key, serial: serial++ };
          if (name === "push") {
            heap.push(item);
            model.push(item);
          } else if (name === "pop") {
            const popped = heap.pop();
            expect(visible(popped)).toBe(visible(sorted()[0]));
            if (popped) model.splice(model.indexOf(popped), 1);
          } else if (model.length === 0) {
            expect([heap.has(item), heap.modify(item), heap.remove(item)]).toEqual([false, false, false]);
          } else if (name === "modify") {
            model[index].key = key;
            expect(heap.modify(model[index])).toBe(true);
          } else if (name === "replace") {
            expect(heap.modify(model.splice(index, 1, item)[0], item)).toBe(true);
          } else {
            const [gone] = model.splice(index, 1);
            expect([heap.has(gone), heap.remove(gone), heap.has(gone)]).toEqual([true, true, false]);
          }
          expect(heap.length).toBe(model.length);
          expect(visible(heap.peek())).toBe(visible(sorted()[0]));
        }
        const leaving = heap.toSorted();
        expect(leaving.map(visible)).toEqual(sorted().map(visible));
        expect(drain(heap)).toEqual(leaving);
      }),
    );
  });

  it("is as it was after its comparator throws, at whichever call", () => {
    fc.assert(
      fc.property(fc.boolean(), steps, (stable, steps) => {
        let callsLeft = Infinity;
        const compare = (a, b) => {
          if (callsLeft-- === 0) throw new Error("No order.");
          return a - b;
        };
        const heap = Kind.from(Array(40).keys(), compare, { stable });
        for (const [name, key, pick] of steps) {
          const before = [...heap];
          callsLeft = pick % 8;
          try {
            if (name === "replace") heap.modify(before[pick % before.length], key);
            else heap[name](key);
          } catch (error) {
            expect(error.message).toBe("No order.");
            expect([...heap]).toEqual(before);
          }
        }
        callsLeft = Infinity;
        expect(heap.toSorted()).toEqual([...heap].sort((a, b) => sign * (a - b)));
      }),
    );
  });

  it("lets its comparator read it, and loses nothing to one that changes it", () => {
    let meddle = null;
    const heap = Kind.from([1, 2, 3, 4, 5], (a, b) => {
      const action = meddle;
      meddle = null;
      action?.();
      return a - b;
    });
    meddle = () => expect([...heap].sort()).toEqual([1, 2, 3, 4, 5]);
    heap.push(6);
    meddle = () => heap.push(7);
    expect(() => heap.pop()).toThrow("A compare function must not change the heap that calls it.");
    expect(drain(heap)).toEqual([1, 2, 3, 4, 5, 6, 7].sort((a, b) => sign * (a - b)));
  });

  it("lets equal values leave in order when stable, even at Infinity", () => {
    const items = [..."abcde"].map((name) => ({ name, key: Infinity }));
    expect(drain(filled(new Kind(byKey, { stable: true }), items))).toEqual(items);
  });

  it("loops over the values it held at the start, and is then empty and usable", () => {
    const heap = Kind.from([1, 2, 3, 4], undefined, { stable: true });
    for (const value of heap) heap.remove(value);
    expect([heap.length, heap.pop(), heap.peek(), `${heap}`]).toEqual([0, undefined, undefined, ""]);
    filled(heap, [1, 2]).clear();
    expect(drain(filled(heap, [3]))).toEqual([3]);
  });

  it("builds in linear time and pops with fewer than two comparisons a level", () => {
    let calls = 0;
    const values = Array.from({ length: 4096 }, (_, index) => (index * 2654435761) % 4096);
    const heap = Kind.from(values, (a, b) => {
      calls++;
      return a - b;
    });
    expect(calls).toBeLessThan(2 * 4096);
    calls = 0;
    drain(heap);
    expect(calls).toBeLessThan(18 * 4096);
  });

  it("pops as it removes its first value, ties and all, by a way of its own", () => {
    for (const Kind of [Heap, MinHeap]) {
      const values = Array.from({ length: 3000 }, (_, id) => ({ id, key: (id * 7919) % 97 }));
      const [popped, removed] = [0, 1].map(() => Kind.from(values, byKey));
      const idsIn = (heap) => [...heap].map(({ id }) => id).join();
      while (popped.length > 0) {
        const first = removed.peek();
        removed.remove(first);
        expect(popped.pop()).toBe(first);
        if (popped.length % 100 < 5) expect(idsIn(popped)).toBe(idsIn(removed));
      }
    }
  });

  it("pushes with one comparison for two levels", () => {
    let calls = 0;
    const heap = Kind.from(Array(1023).keys(), (a, b) => {
      calls++;
      return a - b;
    });
    calls = 0;
    heap.push(-sign * 5000);
    expect([calls, heap.peek()]).toEqual([5, -sign * 5000]);
  });

  it("refuses bad arguments", () => {
    expect(() => new Kind({ stable: true })).toThrow("Expected compare to be a function, but it is an object.");
    expect(() => new Kind(byKey, { stable: 1 })).toThrow("Expected stable to be true or false, but it is 1.");
    expect(() => Kind.from(7)).toThrow("Expected values to be iterable, but it is 7.");
    expect(() => Kind.from([1, 2], (a, b) => a < b)).toThrow(/^Expected the result of compare to be a number/);
  });
});
