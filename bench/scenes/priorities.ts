import { seededRandom } from "../support/random";

export interface Priorities {
  /** Id i has `priorities[i]`, and no two are equal. `order` has the ids, least priority first. */
  rounds: { priorities: Float64Array; order: Uint32Array }[];
}

/** Small inputs get more rounds, or the processor would learn their branches by heart. */
export function roundsFor(count: number): number {
  return Math.max(2, Math.min(32, Math.floor(64_000 / count)));
}

/** Each turns a number in [0, 1) into a priority. */
export const SPREADS = {
  even: (share: number) => share * 1000,
  /** Half are below 8, and one in a thousand is above 10⁹, as with timers that are mostly due soon. */
  uneven: (share: number) => (1 - share) ** -3,
};

export function randomPriorities(count: number, spread = SPREADS.even, roundCount = roundsFor(count)): Priorities {
  const random = seededRandom(41);
  const rounds = Array.from({ length: roundCount }, () => {
    const priorities = Float64Array.from({ length: count }, () => spread(random()));
    const order = Uint32Array.from(priorities.keys()).sort((a, b) => priorities[a] - priorities[b]);
    return { priorities, order };
  });
  return { rounds };
}

export function isInOrder({ rounds }: Priorities, index: number, ids: Uint32Array): boolean {
  const { order } = rounds[index];
  return ids.length === order.length && order.every((id, at) => id === ids[at]);
}
