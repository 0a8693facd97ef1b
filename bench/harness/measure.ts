import { Bench } from "tinybench";
import { timed } from "../support/timed";
import type { Gate } from "./steady";
import type { Measurement, Mode, Scene, Trial } from "./types";

/** Each phase lasts its time and reaches its count, unless the contender is so slow that the cap comes first. */
const BUDGETS = {
  full: { warmUpMs: 200, warmUpCases: 8, warmUpCapMs: 400, sampleMs: 200, samples: 5, sampleCapMs: 600 },
  quick: { warmUpMs: 80, warmUpCases: 4, warmUpCapMs: 150, sampleMs: 60, samples: 3, sampleCapMs: 200 },
  toy: { warmUpMs: 0, warmUpCases: 1, warmUpCapMs: 0, sampleMs: 0, samples: 1, sampleCapMs: 0 },
};

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const median = (values: number[]) => Float64Array.from(values).sort()[values.length >> 1];
const largest = (values: number[]) => values.reduce((most, value) => Math.max(most, value));

/** Runs a trial's cases in a circle, and checks each case the first time it is asked to. */
class Runner {
  readonly #trial: Trial;
  readonly #scores: number[] = [];
  #next = 0;
  /** The time spent on renewing the trial so far. */
  renewingMs = 0;

  constructor(trial: Trial) {
    this.#trial = trial;
  }

  get right(): number {
    return mean(this.#scores);
  }

  /** Returns the time of one unit of work in each of the next `count` cases. */
  async run(count: number, isChecked: boolean, gate?: Gate): Promise<number[]> {
    const trial = this.#trial;
    const times: number[] = [];
    for (let done = 0; done < count; done++) {
      const index = this.#next++ % trial.cases;
      if (index === 0) this.renewingMs += timed(() => trial.renew?.())[1];
      trial.before?.(index);
      gate?.waitForFullSpeed();
      const began = performance.now();
      let answer = trial.run(index);
      if (answer instanceof Promise) answer = await answer;
      const tookMs = performance.now() - began;
      times.push((trial.reportedMs?.(answer) ?? tookMs) / (trial.batch ?? 1));
      if (isChecked && this.#scores.length < trial.cases) this.#scores.push(Number(trial.check(answer, index)));
    }
    return times;
  }
}

/** A sample is one pass over all the cases, so every contender's median is of the same work. */
export async function measureTime(trial: Trial, mode: Mode, patience = 1, gate?: Gate): Promise<Measurement> {
  const budget = BUDGETS[mode];
  const runner = new Runner(trial);

  const began = performance.now();
  let warmUps = 0;
  let elapsed = 0;
  do {
    await runner.run(1, false);
    warmUps++;
    elapsed = performance.now() - began;
  } while (elapsed < budget.warmUpCapMs && (elapsed < budget.warmUpMs || warmUps < budget.warmUpCases));

  const renewalMs = runner.renewingMs / Math.ceil(warmUps / trial.cases);
  const passMs = renewalMs + ((elapsed - runner.renewingMs) / warmUps) * trial.cases;
  const affordable = Math.ceil((budget.sampleCapMs * patience) / passMs);
  const iterations = Math.max(1, Math.min(budget.samples * patience, affordable));
  const bench = new Bench({ time: budget.sampleMs * patience, iterations, warmup: false, throws: true });
  const workingTime = () => performance.now() - (gate?.waitedMs ?? 0);
  const worstOfPasses: number[] = [];
  const sample = async () => {
    const sampleBegan = workingTime();
    const times = await runner.run(trial.cases, true, gate);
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
async function measureMemory(trial: Trial): Promise<Measurement> {
  const runner = new Runner(trial);
  const [heldBefore, residentBefore] = [heldBytes(), process.memoryUsage.rss()];
  const [medianMs] = await runner.run(1, true);
  const addedBytes = process.resourceUsage().maxRSS * 1024 - residentBefore;
  const keptBytes = heldBytes() - heldBefore;
  return { medianMs, spread: 0, samples: 1, right: runner.right, addedBytes, keptBytes };
}

/** Sets one contender up on a scene's input, and measures it in this process. */
export async function measure(scene: Scene, contender: number, input: unknown, mode: Mode, gate?: Gate) {
  const trial = await scene.contenders[contender].start(input);
  // The garbage of setting up is not the contender's to pay for.
  globalThis.gc?.();
  const measurement = await (scene.measuresMemory
    ? measureMemory(trial)
    : measureTime(trial, mode, scene.patience, gate));
  trial.stop?.();
  return measurement;
}
