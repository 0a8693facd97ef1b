// Times one contender, in this process.
import { largest, mean, median } from "../support/statistics";
import { type Budget, budgetFor } from "./budgets";
import type { Findings, Mode, Player, Scene, Trial, Turn } from "./types";

/**
 * Runs a trial's cases in a circle. Checking an answer spoils the processor's caches for the next case, so only the
 * first pass is checked, and that is part of the warm-up unless the contender is slow.
 */
export class Runner implements Player {
  readonly #trial: Trial;
  readonly #budget: Budget;
  readonly #now: () => number;
  readonly #scores: number[] = [];
  #next = 0;
  #renewingMs = 0;
  #checkingMs = 0;

  constructor(trial: Trial, budget: Budget, now = () => performance.now()) {
    this.#trial = trial;
    this.#budget = budget;
    this.#now = now;
  }

  async warmUp(): Promise<void> {
    const { warmUpMs, warmUpCases, warmUpCapMs } = this.#budget;
    const began = this.#now();
    for (let cases = 1; ; cases++) {
      await this.#run(1);
      const elapsed = this.#now() - began - this.#checkingMs;
      // Renewing does not count: making a grid can take far longer than a pass over its queries.
      if (elapsed >= warmUpCapMs || (elapsed - this.#renewingMs >= warmUpMs && cases >= warmUpCases)) return;
    }
  }

  /** One pass over all the cases, so every contender's times are of the same work. */
  async takeTurn(): Promise<Turn> {
    const { cases, batch = 1, takesMedianCase } = this.#trial;
    const [began, checkedBefore] = [this.#now(), this.#checkingMs];
    const elapsed = () => this.#now() - began - (this.#checkingMs - checkedBefore);
    let pass = await this.#run(cases);
    // A short pass would mostly time the refilling of the caches and predictors that the last contender has spoilt.
    if (elapsed() < this.#budget.shortPassMs) pass = await this.#run(cases);
    return {
      caseMs: takesMedianCase ? median(pass) : mean(pass),
      worstMs: cases > 1 && batch === 1 ? largest(pass) : undefined,
      tookMs: elapsed(),
    };
  }

  async finish(): Promise<Findings> {
    const { preparationMs, excesses = [] } = this.#trial;
    this.#trial.stop?.();
    const excess = excesses.length > 0 ? { mean: mean(excesses), worst: largest(excesses) } : undefined;
    return { right: mean(this.#scores), excess, preparationMs, remark: this.#trial.remark?.() };
  }

  /** Returns the time of one unit of work in each of the next `count` cases. */
  async #run(count: number): Promise<number[]> {
    const trial = this.#trial;
    const times: number[] = [];
    for (let done = 0; done < count; done++) {
      const index = this.#next++ % trial.cases;
      if (index === 0) this.#renewingMs += this.#timeOf(() => trial.renew?.());
      trial.before?.(index);
      const began = this.#now();
      let answer = trial.run(index);
      if (answer instanceof Promise) answer = await answer;
      const tookMs = this.#now() - began;
      times.push((trial.reportedMs?.(answer) ?? tookMs) / (trial.batch ?? 1));
      if (this.#scores.length === trial.cases) continue;
      this.#checkingMs += this.#timeOf(() => this.#scores.push(Number(trial.check(answer, index))));
    }
    return times;
  }

  #timeOf(work: () => void): number {
    const began = this.#now();
    work();
    return this.#now() - began;
  }
}

function heldBytes(): number {
  // The first collection only schedules the freeing of array buffers.
  for (const _ of [1, 2]) globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** For one cold turn. The peak is the operating system's, so it counts wasm memory and garbage alike. */
function memoryRunner(trial: Trial): Player {
  const runner = new Runner(trial, budgetFor("toy"));
  let memory: Pick<Findings, "addedBytes" | "keptBytes">;
  return {
    async warmUp() {},
    async takeTurn() {
      const [heldBefore, residentBefore] = [heldBytes(), process.memoryUsage.rss()];
      const turn = await runner.takeTurn();
      const addedBytes = process.resourceUsage().maxRSS * 1024 - residentBefore;
      memory = { addedBytes, keptBytes: heldBytes() - heldBefore };
      return turn;
    },
    finish: async () => ({ ...(await runner.finish()), ...memory }),
  };
}

/** Sets the contender of that name up on a scene's input. */
export async function startRunner(scene: Scene, name: string, input: unknown, mode: Mode): Promise<Player> {
  const contender = scene.contenders.find((other) => other.name === name);
  if (!contender) throw new Error(`"${scene.name}" has no contender called "${name}".`);
  const trial = await contender.start(input);
  // The garbage of setting up is not the contender's to pay for.
  globalThis.gc?.();
  return scene.measuresMemory ? memoryRunner(trial) : new Runner(trial, budgetFor(mode, scene.patience));
}
