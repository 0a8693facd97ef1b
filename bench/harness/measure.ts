import { Bench } from "tinybench";
import type { Gate } from "./steady";
import type { Measurement, Mode, Scene, Trial } from "./types";

/** Each phase lasts its time and reaches its count, unless the contender is so slow that the cap comes first. */
const BUDGETS = {
  full: { warmUpMs: 200, warmUpCases: 8, warmUpCapMs: 600, sampleMs: 200, samples: 5, sampleCapMs: 600 },
  quick: { warmUpMs: 80, warmUpCases: 4, warmUpCapMs: 250, sampleMs: 60, samples: 3, sampleCapMs: 200 },
  toy: { warmUpMs: 0, warmUpCases: 1, warmUpCapMs: 0, sampleMs: 0, samples: 1, sampleCapMs: 0 },
};

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const median = (values: number[]) => Float64Array.from(values).sort()[values.length >> 1];
const largest = (values: number[]) => values.reduce((most, value) => Math.max(most, value));

/** By the name of each: what it reads, in milliseconds. */
export const CLOCKS = {
  wall: () => performance.now(),
  cpu() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
};

export interface Timing {
  /** Default: the wall clock. */
  now?: () => number;
  gate?: Gate;
}

/**
 * Runs a trial's cases in a circle. Checking an answer spoils the processor's caches for the next case, so only the
 * first pass is checked, and that is part of the warm-up unless the contender is slow.
 */
class Runner {
  readonly #trial: Trial;
  readonly #now: () => number;
  readonly #scores: number[] = [];
  #next = 0;
  /** The time spent on renewing the trial so far. */
  renewingMs = 0;
  checkingMs = 0;

  constructor(trial: Trial, now = CLOCKS.wall) {
    this.#trial = trial;
    this.#now = now;
  }

  get right(): number {
    return mean(this.#scores);
  }

  /** Returns the time of one unit of work in each of the next `count` cases. */
  async run(count: number, gate?: Gate): Promise<number[]> {
    const trial = this.#trial;
    const times: number[] = [];
    for (let done = 0; done < count; done++) {
      const index = this.#next++ % trial.cases;
      if (index === 0) this.renewingMs += this.#timeOf(() => trial.renew?.());
      trial.before?.(index);
      gate?.waitForFullSpeed();
      const began = this.#now();
      let answer = trial.run(index);
      if (answer instanceof Promise) answer = await answer;
      const tookMs = this.#now() - began;
      times.push((trial.reportedMs?.(answer) ?? tookMs) / (trial.batch ?? 1));
      if (this.#scores.length === trial.cases) continue;
      this.checkingMs += this.#timeOf(() => this.#scores.push(Number(trial.check(answer, index))));
    }
    return times;
  }

  #timeOf(work: () => void): number {
    const began = this.#now();
    work();
    return this.#now() - began;
  }
}

/** A sample is one pass over all the cases, so every contender's median is of the same work. */
export async function measureTime(trial: Trial, mode: Mode, patience = 1, timing: Timing = {}): Promise<Measurement> {
  const { gate } = timing;
  // Work that reports its own time may be done in another process, which the processor clock does not see.
  const now = trial.reportedMs ? CLOCKS.wall : (timing.now ?? CLOCKS.wall);
  const budget = BUDGETS[mode];
  const runner = new Runner(trial, now);
  const workingTime = () => now() - runner.checkingMs - (gate?.waitedMs ?? 0);

  // Renewing does not count towards the warm-up: making a grid can take far longer than a pass over its queries.
  const began = workingTime();
  let warmUps = 0;
  let elapsed = 0;
  do {
    await runner.run(1);
    warmUps++;
    elapsed = workingTime() - began;
  } while (
    elapsed < budget.warmUpCapMs * patience &&
    (elapsed - runner.renewingMs < budget.warmUpMs * patience || warmUps < budget.warmUpCases)
  );

  // Nor does it count towards the cap on samples, or quick work on a grid that is slow to make would get one cold sample.
  const passMs = ((elapsed - runner.renewingMs) / warmUps) * trial.cases;
  const affordable = Math.ceil((budget.sampleCapMs * patience) / passMs);
  const iterations = Math.max(1, Math.min(budget.samples * patience, affordable));
  const bench = new Bench({ time: budget.sampleMs * patience, iterations, warmup: false, throws: true });
  const worstOfPasses: number[] = [];
  const sample = async () => {
    const sampleBegan = workingTime();
    const times = await runner.run(trial.cases, gate);
    worstOfPasses.push(largest(times));
    const overriddenDuration = trial.takesMedianCase ? median(times) : mean(times);
    return { overriddenDuration, overriddenIterationCost: workingTime() - sampleBegan };
  };
  const [{ result }] = await bench.add("trial", sample, { async: true }).run();
  if (result.state !== "completed") throw new Error(`The measurement ended as "${result.state}".`);

  const { p50, mad, samplesCount } = result.latency;
  const { cases, batch = 1, preparationMs, excesses = [] } = trial;
  return {
    medianMs: p50,
    spread: mad / p50,
    samples: samplesCount,
    worstMs: cases > 1 && batch === 1 ? median(worstOfPasses) : undefined,
    right: runner.right,
    excess: excesses.length > 0 ? { mean: mean(excesses), worst: largest(excesses) } : undefined,
    preparationMs,
  };
}

function heldBytes(): number {
  // The first collection only schedules the freeing of array buffers.
  for (const _ of [1, 2]) globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** One cold case. The peak is the operating system's, so it counts wasm memory and garbage alike. */
async function measureMemory(trial: Trial, { now }: Timing): Promise<Measurement> {
  const runner = new Runner(trial, now);
  const [heldBefore, residentBefore] = [heldBytes(), process.memoryUsage.rss()];
  const [medianMs] = await runner.run(1);
  const addedBytes = process.resourceUsage().maxRSS * 1024 - residentBefore;
  const keptBytes = heldBytes() - heldBefore;
  return { medianMs, spread: 0, samples: 1, right: runner.right, addedBytes, keptBytes };
}

/** Sets one contender up on a scene's input, and measures it in this process. */
export async function measure(scene: Scene, contender: number, input: unknown, mode: Mode, timing: Timing = {}) {
  const trial = await scene.contenders[contender].start(input);
  // The garbage of setting up is not the contender's to pay for.
  globalThis.gc?.();
  const measurement = await (scene.measuresMemory
    ? measureMemory(trial, timing)
    : measureTime(trial, mode, scene.patience, timing));
  trial.stop?.();
  return measurement;
}
