import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { IndexedPriorityQueue, PriorityQueue } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { evictAll } from "../support/memory";

const QUEUES = Object.entries({ PriorityQueue, IndexedPriorityQueue });

const priority = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ noNaN: true }), fc.constantFrom(-0, Infinity));
const SPREADS = [
  (random) => random(),
  (random) => Math.floor(random() * 8) - 4,
  (random) => (random() < 0.01 ? 1e12 : random()),
  (random) => (random() < 0.05 ? -Infinity : random()),
  (random) => (random() - 0.5) * 1.7e308 * 2,
  () => 5,
];
const step = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(fc.constant("push"), fc.nat(60), priority) },
  { weight: 3, arbitrary: fc.tuple(fc.constant("pop")) },
  { weight: 2, arbitrary: fc.tuple(fc.constant("remove"), fc.nat(60)) },
  { weight: 2, arbitrary: fc.tuple(fc.constant("pushMany"), fc.nat(400), fc.constantFrom(...SPREADS), fc.nat()) },
  { weight: 4, arbitrary: fc.tuple(fc.constantFrom("popMany", "popSingly"), fc.nat(300)) },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom("clear", "evict")) },
);

/** Plays the steps against a plain list of entries, and returns every id that left. */
function play(Queue, backend, order, steps) {
  const queue = on(backend, new Queue({ backend, order, capacity: 0 }));
  const tracks = Queue === IndexedPriorityQueue;
  const left = [];
  let model = [];
  const best = () => Math[order](...model.map((entry) => entry.priority));
  const add = (id, priority) => {
    if (tracks) model = model.filter((entry) => entry.id !== id);
    model.push({ id, priority: priority + 0 });
  };
  const take = (id) => {
    const first = best();
    const at = model.findIndex((entry) => entry.id === id && entry.priority === first);
    if (at < 0) expect.unreachable(`${id} left, but does not have the first priority, ${first}`);
    model.splice(at, 1);
    left.push(id);
  };

  for (const [name, a, b, seed] of steps) {
    const peeked = queue.peek();
    if (name === "push") {
      queue.push(a, b);
      add(a, b);
    } else if (name === "pop") {
      expect(queue.pop()).toBe(peeked);
      if (model.length > 0) take(peeked);
      else expect(peeked).toBeUndefined();
    } else if (name === "pushMany") {
      const random = seededRandom(seed);
      const ids = Array.from({ length: a }, () => Math.floor(random() * 900));
      const priorities = ids.map(() => b(random));
      queue.pushMany(seed % 2 ? Uint32Array.from(ids) : ids, seed % 3 ? Float64Array.from(priorities) : priorities);
      for (const [row, id] of ids.entries()) add(id, priorities[row]);
    } else if (name === "popMany") {
      const ids = queue.popMany(a);
      expect(ids.length).toBe(Math.min(a, model.length));
      if (ids.length > 0) expect(ids[0]).toBe(peeked);
      ids.forEach(take);
    } else if (name === "popSingly") {
      for (let i = Math.min(a, model.length); i > 0; i--) take(queue.pop());
    } else if (name === "remove" && tracks) {
      const held = model.find((entry) => entry.id === a);
      expect([queue.has(a), queue.priorityOf(a), queue.remove(a)]).toEqual([!!held, held?.priority, !!held]);
      model = model.filter((entry) => entry !== held);
    } else if (name === "clear") {
      queue.clear();
      model = [];
    } else if (name === "evict") {
      evictAll();
    }
    expect(queue.length).toBe(model.length);
    expect(queue.peekPriority()).toBe(model.length > 0 ? best() : undefined);
  }
  queue.popMany().forEach(take);
  expect(model).toEqual([]);
  return left;
}

test.each(QUEUES)("%s follows a plain list, and its backends agree on ties", (_, Queue) => {
  const steps = fc.array(step, { maxLength: 40, size: "max" });
  fc.assert(
    fc.property(fc.constantFrom("min", "max"), steps, (order, script) => {
      expect(play(Queue, "wasm", order, script)).toEqual(play(Queue, "ts", order, script));
    }),
    { numRuns: 120 },
  );
});

describe.each(BACKENDS)("on %s", (backend) => {
  test("priorities are ordered as numbers, and the largest id comes back whole", () => {
    const queue = on(backend, new PriorityQueue({ backend }));
    queue.pushMany([1, 2, 3], [1.9, 1.1, -1]);
    queue.push(4_294_967_295, -0);
    queue.push(5, Infinity);
    expect(queue.pop()).toBe(3);
    expect([queue.peek(), queue.peekPriority()]).toEqual([4_294_967_295, 0]);
    expect([queue.pop(), ...queue.popMany(), queue.pop()]).toEqual([4_294_967_295, 2, 1, 5, undefined]);
  });

  test.each(QUEUES)("%s keeps its entries as it outgrows the shared memory", (_, Queue) => {
    const queue = on(backend, new Queue({ backend }));
    const count = 1_500_007;
    for (let id = 0; id < count; id++) queue.push(id, (id * 7919) % count);
    const ids = [queue.pop(), queue.pop(), ...queue.popMany(1000)].concat(Array.from(queue.popMany()));
    expect(ids.length).toBe(count);
    expect(ids.every((id, rank) => (id * 7919) % count === rank)).toBe(true);
  });

  test.each(QUEUES)("%s refuses bad input by name and loses nothing", (_, Queue) => {
    const queue = on(backend, new Queue({ backend }));
    queue.push(1, 1);
    expect(() => queue.push(2, NaN)).toThrow(/priority .* NaN/);
    expect(() => queue.push(2, "1")).toThrow(TypeError);
    for (const id of [-1, 1.5, 2 ** 32, NaN]) expect(() => queue.push(id, 0)).toThrow(RangeError);
    expect(() => queue.push(1n, 0)).toThrow(/id .* 1n/);
    expect(() => queue.pushMany([2, 3], [0, NaN])).toThrow(/priority in row 1/);
    expect(() => queue.pushMany([2, 3], [0])).toThrow(/2 rows/);
    expect(() => queue.pushMany({ length: 2 ** 25 + 1 }, { length: 2 ** 25 + 1 })).toThrow(/at most 33554432/);
    expect(() => queue.popMany(-1)).toThrow(/count .* -1/);
    expect(() => new Queue({ backend, order: "up" })).toThrow(/order .* "up"/);
    expect(() => new Queue({ backend, capacity: 2 ** 25 + 1 })).toThrow(/capacity/);
    expect([...queue.popMany()]).toEqual([1]);
  });

  test("indexed ids stop below 16,777,216, and any other value is just not held", () => {
    const queue = on(backend, new IndexedPriorityQueue({ backend }));
    queue.push(3, 2);
    queue.push(16_777_215, 1);
    expect(() => queue.push(16_777_216, 0)).toThrow(/id .* 16777216/);
    for (const id of [-1, 3.5, NaN, "3", 2 ** 40]) {
      expect([queue.has(id), queue.priorityOf(id), queue.remove(id)]).toEqual([false, undefined, false]);
    }
    expect([...queue.popMany()]).toEqual([16_777_215, 3]);
  });

  test.each(QUEUES)("%s gives results that later calls leave alone", (_, Queue) => {
    const queue = on(backend, new Queue({ backend }));
    queue.pushMany([1, 2, 3, 4], [1, 2, 3, 4]);
    const first = queue.popMany(2);
    queue.popMany(2);
    expect([...first]).toEqual([1, 2]);
    expect(first.buffer.byteLength).toBe(8);
  });

  test.each(QUEUES)("%s may be disposed twice, and not used after", (_, Queue) => {
    const queue = on(backend, new Queue({ backend }));
    queue[Symbol.dispose]();
    queue.dispose();
    for (const use of [() => queue.length, () => queue.push(1, 1), () => queue.pop(), () => queue.clear()]) {
      expect(use).toThrow(/disposed/);
    }
  });
});
