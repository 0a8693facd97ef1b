// How much work and memory a priority queue's calls take, seen without a clock.
import { afterEach, describe, expect, test, vi } from "vitest";
import { ROOT } from "../../assembly/heap/constants";
import { seededRandom } from "../../bench/support/random";
import { IndexedPriorityQueue, PriorityQueue } from "../../bindings";
import { Instance } from "../../bindings/backend/instance";
import { TsKernel } from "../../bindings/heap/kernel/ts/ts-kernel";
import { WasmKernel } from "../../bindings/heap/kernel/wasm/wasm-kernel";
import { MAX_ID, readRows } from "../../bindings/heap/rows";
import { BACKENDS, on } from "../support/backends";
import { leaveNoSpareRoom } from "../support/memory";
import { runScript } from "../support/run-script";

const QUEUES = Object.entries({ PriorityQueue, IndexedPriorityQueue });
const KERNELS = { wasm: WasmKernel, ts: TsKernel };

const idsBelow = (count) => Uint32Array.from({ length: count }, (_, id) => id);

function filled(Queue, backend, priorities) {
  const queue = on(backend, new Queue({ backend }));
  queue.pushMany(idsBelow(priorities.length), priorities);
  return queue;
}

function expectSorted(ids, priorities) {
  expect(Float64Array.from(ids, (id) => priorities[id])).toEqual(Float64Array.from(priorities).sort());
  expect(new Set(ids).size).toBe(ids.length);
}

afterEach(() => vi.restoreAllMocks());

describe.each(BACKENDS)("on %s", (backend) => {
  test.each(QUEUES)("no pop of a %s that is being drained moves more than one entry a level", (_, Queue) => {
    const [count, levels] = [1000, 6];
    const reserve = vi.spyOn(KERNELS[backend].prototype, "reserve");
    const queue = filled(Queue, backend, Float64Array.from({ length: count }, seededRandom(1)));
    const [kernel] = reserve.mock.contexts;
    const layout = () => Array.from({ length: queue.length }, (_, at) => kernel.idAt(ROOT + at));
    let mostMoved = 0;
    while (queue.length > 0) {
      const before = layout();
      queue.pop();
      mostMoved = Math.max(mostMoved, layout().filter((id, at) => id !== before[at]).length);
    }
    expect(mostMoved).toBe(levels);
  });

  test("a pop and the push after it share one sift", () => {
    const queue = filled(PriorityQueue, backend, [3, 1, 2]);
    const sifts = ["push", "removeRoot", "replaceRoot"].map((name) => vi.spyOn(KERNELS[backend].prototype, name));
    queue.push(queue.pop(), 4);
    expect(sifts.map(({ mock }) => mock.calls.length)).toEqual([0, 0, 1]);
    expect([...queue.popMany()]).toEqual([2, 0, 1]);
  });

  test("reads between a pop and a push do not change the order of ties", () => {
    const play = (read) => {
      const random = seededRandom(6);
      const draw = () => Math.floor(3 * random());
      const queue = filled(PriorityQueue, backend, Float64Array.from({ length: 50 }, draw));
      return Array.from({ length: 500 }, () => {
        const id = queue.pop();
        read(queue);
        queue.push(id, draw());
        return id;
      });
    };
    expect(play((queue) => [queue.peek(), queue.peekPriority(), queue.popMany(0)])).toEqual(play(() => {}));
  });

  test.each(QUEUES)("%s sorts to take a quarter of its entries, and not to take fewer", (_, Queue) => {
    const queue = filled(Queue, backend, Float64Array.from({ length: 1049 }, seededRandom(2)));
    const sort = vi.spyOn(KERNELS[backend].prototype, "sort");
    queue.popMany(249);
    expect(sort).not.toHaveBeenCalled();
    queue.popMany(200);
    expect(sort).toHaveBeenCalledOnce();
  });

  test("pushMany builds its heap from the leaves up, and not by pushing each row", () => {
    const reserve = vi.spyOn(KERNELS[backend].prototype, "reserve");
    filled(PriorityQueue, backend, [2, 1, 0]);
    // One swap of the root with its least child. Three pushes would leave 2, 0, 1.
    expect([0, 1, 2].map((at) => reserve.mock.contexts[0].idAt(ROOT + at))).toEqual([2, 1, 0]);
  });

  test("a million priorities in one bucket are dealt again, where insertion would take many minutes", () => {
    const count = 1_000_003;
    const rankOf = (id) => (id * 7919) % count;
    const priorities = Float64Array.from(idsBelow(count), (id) => (id === 0 ? 0 : 1e15 + rankOf(id)));
    const ids = filled(PriorityQueue, backend, priorities).popMany();
    expect([ids.length, ids.every((id, rank) => rankOf(id) === rank)]).toEqual([count, true]);
  });

  test.each(QUEUES)("%s doubles its room, so that few pushes copy it", (_, Queue) => {
    const queue = on(backend, new Queue({ backend, capacity: 32 }));
    const reserve = vi.spyOn(KERNELS[backend].prototype, "reserve");
    for (let id = 0; id < 1024; id++) queue.push(id, id);
    expect(reserve.mock.calls.map(([capacity]) => capacity)).toEqual([64, 128, 256, 512, 1024]);
  });

  test.each(QUEUES)("%s reads each row once, before it changes", (_, Queue) => {
    const queue = on(backend, new Queue({ backend }));
    const other = on(backend, new Queue({ backend }));
    const withGetter = (get) => Object.defineProperty([3, 2, 0], 2, { get });
    const usesQueues = vi.fn(() => {
      other.pushMany(idsBelow(5000), new Float64Array(5000));
      queue.push(9, 0);
      return 1;
    });
    queue.pushMany([6, 7, 8], withGetter(usesQueues));
    expect(usesQueues).toHaveBeenCalledOnce();

    const throws = withGetter(() => {
      throw new Error("The getter failed.");
    });
    expect(() => queue.pushMany(throws, Float64Array.of(0, 0, 0))).toThrow("The getter failed.");
    expect([...queue.popMany()]).toEqual([9, 8, 7, 6]);
  });

  test.each(QUEUES)("%s names a bad row of typed arrays, and adds none", (_, Queue) => {
    const queue = on(backend, new Queue({ backend }));
    expect(() => queue.pushMany(Uint32Array.of(1, 2), Float64Array.of(1, NaN))).toThrow(/priority in row 1/);
    expect(() => queue.pushMany(Int32Array.of(1, -2), Float64Array.of(1, 2))).toThrow(/id in row 1/);
    expect(queue.length).toBe(0);
  });
});

test("ids that cannot be bad are not read one by one", () => {
  const priorities = Float64Array.of(1, 2);
  expect(readRows(Uint32Array.of(5, 3), priorities, MAX_ID).idLimit).toBe(2 ** 32);
  expect(readRows(Int32Array.of(5, 3), priorities, MAX_ID).idLimit).toBe(6);
  expect(() => new IndexedPriorityQueue().pushMany(Uint32Array.of(1, 2 ** 24), priorities)).toThrow(/id in row 1/);
});

test("both backends lay a heap out alike at every size, as its levels fill and empty", () => {
  const random = seededRandom(7);
  const draw = () => [-Infinity, -1, -0, 0, 2, Infinity, random()][Math.floor(7 * random())];
  for (const order of ["min", "max"]) {
    for (const count of [...Array(90).keys(), 340, 341, 342, 1365, 1366, 1500]) {
      const priorities = Float64Array.from({ length: count }, draw);
      const [onWasm, onTs] = BACKENDS.map((backend) => {
        const queue = on(backend, new PriorityQueue({ backend, order, capacity: count }));
        queue.pushMany(idsBelow(count), priorities);
        const built = queue.toJSON();
        for (const priority of priorities) queue.push(queue.pop(), priority);
        return JSON.stringify([built, queue, Array.from(priorities, () => queue.pop())]);
      });
      expect(onWasm).toBe(onTs);
    }
  }
});

describe("with no spare room in wasm memory", () => {
  leaveNoSpareRoom();

  test.each([
    ["evenly spread", (random) => random()],
    ["spread over many magnitudes", (random) => 2 ** (600 * random())],
    ["too close for a linear scale", (random) => Math.floor(300 * random()) * Number.MIN_VALUE],
    ["too far apart for one", (random) => (2 * random() - 1) * Number.MAX_VALUE],
    ["crowded into the last bucket", (random, id) => (id === 0 ? 1 : 1e6 + random())],
    ["in crowded clusters", (random, id) => Math.floor(id / 26) + random() * 1e-9],
  ])("priorities %s are sorted within the scratch space asked for", (_, draw) => {
    const random = seededRandom(3);
    const priorities = Float64Array.from({ length: 5200 }, (_, id) => draw(random, id));
    expectSorted(filled(PriorityQueue, "wasm", priorities).popMany(), priorities);
  });
});

test.each(QUEUES)("%s keeps its order of ties where wasm has no memory to sort in", (_, Queue) => {
  const random = seededRandom(4);
  const priorities = Float64Array.from({ length: 400 }, () => Math.floor(20 * random()));
  const [onWasm, onTs] = BACKENDS.map((backend) => filled(Queue, backend, priorities));
  const scratch = vi.spyOn(Instance.prototype, "scratch").mockImplementation(() => {
    throw new RangeError("There is no memory.");
  });
  const drain = (queue) => [...queue.popMany(200), queue.pop(), ...queue.popMany()];
  const ids = drain(onWasm);
  expect(scratch).toHaveBeenCalled();
  expect(ids).toEqual(drain(onTs));
  expectSorted(ids, priorities);
});

test.each(BACKENDS)("popMany pops one by one where there is no memory at all to sort in, on %s", (backend) => {
  const priorities = Float64Array.from({ length: 400 }, seededRandom(5));
  const queue = filled(PriorityQueue, backend, priorities);
  vi.spyOn(KERNELS[backend].prototype, "sort").mockImplementation(() => {
    throw new RangeError("There is no memory.");
  });
  expectSorted(queue.popMany(), priorities);
});

test("a queue that nearly fills wasm memory is drained, singly and in bulk", () => {
  const report = runScript(
    `const count = 1_300_000;
    const queue = new (await import("gamestruct")).PriorityQueue({ capacity: count });
    const rankOf = (id) => (id * 7919) % count;
    for (let id = 0; id < count; id++) queue.push(id, rankOf(id));
    const ids = Array.from({ length: 100_000 }, () => queue.pop()).concat(Array.from(queue.popMany()));
    return [queue.backend, ids.length, ids.every((id, rank) => rankOf(id) === rank)];`,
    ["--wasm-max-mem-pages=640"],
  );
  expect(report).toEqual(["wasm", 1_300_000, true]);
});
