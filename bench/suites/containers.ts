import { faster } from "../harness/targets";
import { type Contender, type Mode, peer, type Scene, type Suite, type Trial, trial } from "../harness/types";
import { isInOrder, type Priorities, randomPriorities } from "../scenes/priorities";
import { whole } from "../support/format";
import { joined, type Part } from "./parts";
import { itemsFor } from "./sizes";

function ours<Input>(name: string, start: (input: Input) => Promise<Trial>): Contender<Input> {
  return { name: `gamestruct ${name}`, role: "ours", start };
}

/** A new queue every round, so that growing it counts. */
function queueTrial(count: number, Queue: new () => { push(value: number): unknown; shift(): number | undefined }) {
  const shifted = new Int32Array(count);
  let first = 0;
  return trial({
    // A round takes three times as long if a garbage collection falls in it, so a pass is the mean of several.
    cases: Queue === Array ? 1 : 10,
    before: () => first++,
    run() {
      const queue = new Queue();
      for (let at = 0; at < count; at++) queue.push(first + at);
      for (let at = 0; at < count; at++) shifted[at] = queue.shift() as number;
    },
    check: () => shifted.every((value, at) => value === first + at),
  });
}

function queues(count: number): Part {
  const deque = ours<number>("Deque", async (size) => queueTrial(size, (await import("gamestruct")).Deque<number>));
  const list = ours<number>("LinkedList", async (size) =>
    queueTrial(size, (await import("gamestruct")).LinkedList<number>),
  );
  const denque = peer<number>("denque", async (size) => queueTrial(size, (await import("denque")).default<number>));
  const yallist = peer<number>("yallist", async (size) => queueTrial(size, (await import("yallist")).Yallist<number>));
  const array = peer<number>("Array.shift", async (size) => queueTrial(size, Array<number>));
  const scenes = [
    { name: `Push then shift ${whole(count)}`, contenders: [deque, denque, array] },
    { name: `Link then unlink ${whole(count)}`, contenders: [list, yallist] },
  ].map((scene): Scene => ({ ...scene, unit: "round", build: () => count }));
  return { scenes };
}

/** What was removed goes back on at the end before the next round, so each round removes other items. */
function removalTrial(count: number, removeFirst: (items: number[]) => number): Trial {
  const items = Array.from({ length: count }, (_, id) => id);
  const removed: number[] = [];
  return trial({
    cases: 1,
    before: () => items.push(...removed.splice(0)),
    run() {
      for (let done = 0; done < count / 1000; done++) removed.push(removeFirst(items));
    },
    check() {
      const all = new Int32Array(items.concat(removed)).sort();
      return items.length === count - count / 1000 && all.every((id, at) => id === at);
    },
  });
}

function removals(count: number): Part {
  const swap = ours<number>("swapRemove", async (size) => {
    const { swapRemove } = await import("gamestruct");
    return removalTrial(size, (items) => swapRemove(items, 0));
  });
  const splice = peer<number>("Array.splice", async (size) => removalTrial(size, (items) => items.splice(0, 1)[0]));
  const name = `Remove ${whole(count / 1000)} from the front of ${whole(count)}`;
  return { scenes: [{ name, unit: "round", build: () => count, contenders: [swap, splice] }] };
}

interface Task {
  id: number;
  priority: number;
}

const byPriority = (a: Task, b: Task) => a.priority - b.priority;

function heapTrial(input: Priorities, heap: { push(task: Task): unknown; pop(): Task | undefined }): Trial {
  const rounds = input.rounds.map(({ priorities }) => Array.from(priorities, (priority, id) => ({ id, priority })));
  const ids = new Uint32Array(rounds[0].length);
  return trial({
    cases: rounds.length,
    run(round) {
      for (const task of rounds[round]) heap.push(task);
      for (let at = 0; at < ids.length; at++) ids[at] = (heap.pop() as Task).id;
    },
    check: (_, round) => isInOrder(input, round, ids),
  });
}

function heaps(count: number): Part {
  const minHeap = ours<Priorities>("MinHeap", async (input) =>
    heapTrial(input, new (await import("gamestruct")).MinHeap(byPriority)),
  );
  const rivals = [
    peer<Priorities>("tinyqueue", async (input) =>
      heapTrial(input, new (await import("tinyqueue")).default([], byPriority)),
    ),
    peer<Priorities>("fastpriorityqueue", async (input) => {
      const heap = new (await import("fastpriorityqueue")).default<Task>((a, b) => a.priority < b.priority);
      return heapTrial(input, { push: (task) => heap.add(task), pop: () => heap.poll() });
    }),
    peer<Priorities>("heap-js", async (input) => heapTrial(input, new (await import("heap-js")).Heap(byPriority))),
  ];
  const scene: Scene = {
    name: `Fill and drain ${whole(count)} objects`,
    unit: "round",
    build: () => randomPriorities(count),
    contenders: [minHeap, ...rivals],
    patience: 4,
  };
  const target = faster(`${scene.name}: MinHeap over the best rival`, [scene], rivals, {
    ours: minHeap.name,
    atLeast: 1,
  });
  return { scenes: [scene], targets: [target] };
}

export function containersSuite(mode: Mode): Suite {
  const large = { full: 100_000, quick: 20_000, toy: 1000 }[mode];
  return joined("Containers", [queues(large), removals(10 * large), heaps(itemsFor(mode, 1000)), heaps(large)]);
}
