import { onBothBackends, peer, type Trial, trial } from "../harness/types";
import { isInOrder, type Priorities } from "../scenes/priorities";

export const BULK = " (in bulk)";

interface Queue {
  push(id: number, priority: number): void;
  pop(): number | undefined;
}

const sizeOf = ({ rounds }: Priorities) => rounds[0].order.length;

export function singleCalls(input: Priorities, queue: Queue): Trial {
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
export function steadyState(input: Priorities, queue: Queue): Trial {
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

/** The time of a round is that of its slowest call. */
export function slowestCall(input: Priorities, queue: Queue): Trial {
  let slowestMs = 0;
  let lastEnd = 0;
  const lap = <Result>(result: Result) => {
    const now = performance.now();
    slowestMs = Math.max(slowestMs, now - lastEnd);
    lastEnd = now;
    return result;
  };
  return {
    ...singleCalls(input, { push: (id, priority) => lap(queue.push(id, priority)), pop: () => lap(queue.pop()) }),
    before() {
      slowestMs = 0;
      lastEnd = performance.now();
    },
    reportedMs: () => slowestMs,
  };
}

export type Work = (input: Priorities, queue: Queue) => Trial;

export const ourSingle = (work: Work) =>
  onBothBackends<Priorities>(async (input, backend) => {
    const { PriorityQueue } = await import("gamestruct");
    return work(input, new PriorityQueue({ backend, capacity: sizeOf(input) }));
  });

export const ourBulk = onBothBackends<Priorities>(async (input, backend) => {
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

export const typedFlatQueue = (work: Work) =>
  peer<Priorities>("flatqueue (typed arrays)", async (input) =>
    work(input, new (await import("flatqueue")).default(sizeOf(input))),
  );

export const otherQueues = (work: Work) => [
  peer<Priorities>("flatqueue", async (input) => work(input, new (await import("flatqueue")).default())),
  peer<Priorities>("heapify", async (input) => {
    const { MinQueue } = await import("heapify");
    // Its types allow only Uint32Array, though its manual allows any.
    const priorityType = Float64Array as unknown as Uint32ArrayConstructor;
    return work(input, new MinQueue(sizeOf(input), [], [], Uint32Array, priorityType));
  }),
];
