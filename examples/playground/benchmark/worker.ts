import type { Backend } from "gamestruct";
import { INPUTS, WORKLOADS } from "./workloads";

export interface Request {
  workload: keyof typeof WORKLOADS;
  backend: Backend;
}

export interface Measurement {
  backend: Backend;
  /** Of one run, in milliseconds. */
  median: number;
  answers: string;
}

/** A number is the share of the work done so far. */
export type Reply = number | Measurement;

const ROUNDS = 12;
/** These first rounds give the engine time to optimise, and are not counted. */
const WARM_UP_ROUNDS = 4;
const ROUND_MILLISECONDS = 80;

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  const job = WORKLOADS[data.workload].prepare(data.backend);
  const answers = Array.from({ length: INPUTS }, (_, input) => job.run(input)).join();
  const times: number[] = [];
  for (let round = 0, runs = 0; round < ROUNDS; round++) {
    const began = performance.now();
    const runsBefore = runs;
    // A round is many runs long, because a browser's clock is coarse.
    do job.run(runs++ % INPUTS);
    while (performance.now() - began < ROUND_MILLISECONDS);
    if (round >= WARM_UP_ROUNDS) times.push((performance.now() - began) / (runs - runsBefore));
    postMessage(((round + 1) / ROUNDS) satisfies Reply);
  }
  const median = times.sort((a, b) => a - b)[times.length >> 1];
  postMessage({ backend: job.backend, median, answers } satisfies Reply);
});
