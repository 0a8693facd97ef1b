import { PriorityQueue } from "gamestruct";
import { whole } from "../../bench/support/format";
import { seededRandom } from "../../bench/support/random";
import { compare, heading, onBothBackends, timed } from "./terminal";

const EVENTS = 100_000;

export function drainHeap(): boolean {
  heading("3. Priority queue", `${whole(EVENTS)} events go in at random, and come out soonest first.`);
  const ids = Uint32Array.from({ length: EVENTS }, (_, id) => id);
  const dueTimes = Float64Array.from(ids, seededRandom(1));

  const runs = onBothBackends((backend) => {
    const queue = new PriorityQueue({ backend });
    return () => {
      queue.pushMany(ids, dueTimes);
      return queue.popMany();
    };
  }, 4);
  runs.push(timed("sorting", () => ids.slice().sort((a, b) => dueTimes[a] - dueTimes[b]), 2));

  return compare(runs, (order) => `events ${order.subarray(0, 3).join(", ")}, … ${order.at(-1)}`);
}
