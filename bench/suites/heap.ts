import { faster } from "../harness/targets";
import { type Mode, onBothBackends, peer, type Scene, type Suite, type Trial, TS, trial, WASM } from "../harness/types";
import { nativeQueue } from "../native/contenders";
import { isInOrder, type Priorities, randomPriorities } from "../scenes/priorities";
import { whole } from "../support/format";
import { joined, type Part } from "./parts";
import { itemsFor } from "./sizes";

const BULK = " (in bulk)";

interface Queue {
  push(id: number, priority: number): void;
  pop(): number | undefined;
}

const sizeOf = ({ rounds }: Priorities) => rounds[0].order.length;

function singleCalls(input: Priorities, queue: Queue): Trial {
  const ids = new Uint32Array(sizeOf(input));
  return trial({
    cases: input.rounds.length,
    run(round) {
      const { priorities } = input.rounds[round];
      for (let id = 0; id < priorities.length; id++) queue.push(id, priorities[id]);
      for (let at = 0; at < ids.length; at++) ids[at] = queue.pop() as number;
    },
    check: (_, round) => isInOrder(input, round, ids),
  });
}

/** Each id that leaves comes back later, as events in a scheduler do, so the queue is never filled or drained. */
function steadyState(input: Priorities, queue: Queue): Trial {
  const times = Float64Array.from(input.rounds[0].priorities);
  const popped = new Float64Array(times.length);
  for (const [id, time] of times.entries()) queue.push(id, time);
  return trial({
    cases: input.rounds.length,
    run(round) {
      const delays = input.rounds[round].priorities;
      for (let at = 0; at < delays.length; at++) {
        const id = queue.pop() as number;
        popped[at] = times[id];
        times[id] += delays[at];
        queue.push(id, times[id]);
      }
    },
    check: () =>
      popped.every((time, at) => at === 0 || time >= popped[at - 1]) &&
      times.every((time) => time >= popped[popped.length - 1]),
  });
}

type Work = (input: Priorities, queue: Queue) => Trial;

const ourSingle = (work: Work) =>
  onBothBackends<Priorities>(async (input, backend) => {
    const { PriorityQueue } = await import("gamestruct");
    return work(input, new PriorityQueue({ backend, capacity: sizeOf(input) }));
  });

const ourBulk = onBothBackends<Priorities>(async (input, backend) => {
  const queue = new (await import("gamestruct")).PriorityQueue({ backend, capacity: sizeOf(input) });
  const ids = Uint32Array.from(input.rounds[0].order.keys());
  return trial({
    cases: input.rounds.length,
    run(round) {
      queue.pushMany(ids, input.rounds[round].priorities);
      return queue.popMany();
    },
    check: (popped, round) => isInOrder(input, round, popped),
  });
}, BULK);

const rivalsAt = (work: Work) => [
  peer<Priorities>("flatqueue", async (input) => work(input, new (await import("flatqueue")).default())),
  peer<Priorities>("flatqueue (typed arrays)", async (input) =>
    work(input, new (await import("flatqueue")).default(sizeOf(input))),
  ),
  peer<Priorities>("heapify", async (input) => {
    const { MinQueue } = await import("heapify");
    // Its types allow only Uint32Array, though its manual allows any.
    const priorityType = Float64Array as unknown as Uint32ArrayConstructor;
    return work(input, new MinQueue(sizeOf(input), [], [], Uint32Array, priorityType));
  }),
];

function fillAndDrain(count: number): Part {
  const rivals = rivalsAt(singleCalls);
  const scene: Scene = {
    name: `Fill and drain ${whole(count)}`,
    unit: "round",
    build: () => randomPriorities(count),
    contenders: [...ourSingle(singleCalls), ...ourBulk, ...rivals, nativeQueue],
  };
  const target = (calls: string, ours: string, atLeast: number, isAim = false) =>
    faster(`${whole(count)}: ${calls} over the best of flatqueue and heapify`, {
      scenes: [scene],
      ours,
      rivals,
      atLeast,
      isAim,
    });
  return {
    scenes: [
      scene,
      {
        ...scene,
        name: `Pop one and push one, ${whole(count)} held`,
        contenders: [...ourSingle(steadyState), ...rivalsAt(steadyState)],
      },
    ],
    targets: [
      target("wasm single calls", WASM, 1.1),
      target("the aim for wasm single calls", WASM, 2, true),
      target("TypeScript single calls", TS, 0.9),
      target("wasm in bulk", WASM + BULK, 1.4),
      target("TypeScript in bulk", TS + BULK, 1),
    ],
  };
}

export function heapSuite(mode: Mode): Suite {
  return joined(
    "Priority queue",
    [1000, 100_000].map((count) => fillAndDrain(itemsFor(mode, count))),
  );
}
