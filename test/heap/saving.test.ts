import { describe, expect, it } from "vitest";
import { IndexedPriorityQueue, PriorityQueue } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { expectClearOrValid } from "../support/mutation";
import { expectToResume, savedFile, throughText } from "../support/saves";

const PRIORITIES = [-Infinity, -0, 0, 0.1, 1, 1, 1, 2, Infinity];
const drain = (queue) => Array.from({ length: queue.length }, () => [queue.peekPriority(), queue.pop()]);

/** One random call. There are few priorities, so nearly every answer is a tie. */
function act(queue, below) {
  const priority = () => PRIORITIES[below(PRIORITIES.length)];
  const ids = (count) => Array.from({ length: count }, () => below(200));
  const actions = [
    () => ids(2).map((id) => queue.push(id, priority())),
    () => queue.pop(),
    () => queue.pop(),
    () => [queue.peek(), queue.peekPriority(), queue.length],
    () => ids(1).map((id) => queue.remove?.(id)),
    () => [ids(below(50))].map((many) => queue.pushMany(many, many.map(priority))),
    () => queue.popMany(below(60)),
  ];
  return actions[below(actions.length)]();
}

describe.each([
  {
    Queue: PriorityQueue,
    file: "priority-queue-v1.json",
    leaving: [
      [-Infinity, 9],
      [1.5, 7],
      [1.5, 4_294_967_295],
      [1.5, 7],
      [Infinity, 0],
    ],
    damage: [[{ isRootVacant: undefined }, "json.isRootVacant to be true or false, but it is undefined"]],
  },
  {
    Queue: IndexedPriorityQueue,
    file: "indexed-priority-queue-v1.json",
    leaving: [
      [Infinity, 70_000],
      [2.5, 4],
      [2.5, 1],
      [-3, 2],
      [-Infinity, 0],
    ],
    damage: [
      [{ ids: [0, 5, 0], priorities: [1, 2, 3] }, "json.ids to hold each id once, but it repeats 0"],
      [{ ids: [2 ** 24], priorities: [1] }, "json.ids[0] to be a whole number from 0 to 16777215"],
    ],
  },
])("a saved $Queue.name", ({ Queue, file, leaving, damage }) => {
  const SAVED = savedFile(file);

  describe.each(BACKENDS)("restored on %s", (backend) => {
    const restore = (json) => on(backend, Queue.fromJSON(json, { backend }));

    it("opens from version 1, and is written the same", () => {
      const queue = restore(SAVED);
      expect(throughText(queue)).toEqual(SAVED);
      expect(drain(queue)).toEqual(leaving);
    });

    it.each(BACKENDS.flatMap((from) => ["min", "max"].map((order) => [from, order])))(
      "goes on as the original on %s would, with the order %s",
      (from, order) => expectToResume({ make: () => on(from, new Queue({ backend: from, order })), restore, act }),
    );

    it("opens with its entries in any order", () => {
      const queue = restore({ ...SAVED, ids: SAVED.ids.toReversed(), priorities: SAVED.priorities.toReversed() });
      expect(drain(queue).map(([priority]) => priority)).toEqual(leaving.map(([priority]) => priority));
    });

    it("is refused clearly or works, however it is damaged", () =>
      expectClearOrValid({
        damage: (mutator) => mutator.json(SAVED),
        load: restore,
        clear: /damaged|later version/,
        check(queue) {
          const sign = queue.toJSON().order === "min" ? 1 : -1;
          const priorities = drain(queue).map(([priority]) => sign * priority);
          expect(priorities).toEqual(priorities.toSorted((a, b) => a - b));
        },
      }));
  });

  it.each([
    [{ format: "gamestruct/grid" }, 'priority queue, or it is damaged: its format is "gamestruct/grid"'],
    [{ version: 2 }, "saved by a later version"],
    [{ order: undefined }, "json.order"],
    [{ ids: [1], priorities: [] }, "json.priorities.length to be 1, as that of json.ids is, but it is 0"],
    [{ ids: [1, -1], priorities: [0, 0] }, "json.ids[1] to be a whole number from 0"],
    [{ ids: [1], priorities: [null] }, 'json.priorities[0] to be a number, "Infinity" or "-Infinity", but it is null'],
    ...damage,
  ])("says what is wrong with %j", (change, message) => {
    expect(() => Queue.fromJSON({ ...SAVED, ...change })).toThrow(message);
  });

  it("cannot be saved once it is disposed", () => {
    const queue = new Queue();
    queue.dispose();
    expect(() => JSON.stringify(queue)).toThrow("disposed");
  });
});
