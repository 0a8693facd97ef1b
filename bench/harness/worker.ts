// One job in one process: build a scene's input, or measure one contender on it.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { SUITES } from "../suites";
import { CLOCKS, measure } from "./measure";
import { Gate } from "./steady";
import type { Clock, Mode } from "./types";

export interface Job {
  mode: Mode;
  suite: string;
  scene: number;
  inputFile: string;
  /** Without it, the job is to write `inputFile`. */
  measure?: { contender: number; resultFile: string; clock: Clock; fullSpeedMs?: number };
}

const job: Job = JSON.parse(process.argv[2]);
const scene = SUITES[job.suite](job.mode).scenes[job.scene];

if (job.measure) {
  const { contender, resultFile, clock, fullSpeedMs } = job.measure;
  const input = deserialize(readFileSync(job.inputFile));
  const gate = fullSpeedMs ? new Gate(fullSpeedMs) : undefined;
  writeFileSync(
    resultFile,
    JSON.stringify(await measure(scene, contender, input, job.mode, { now: CLOCKS[clock], gate })),
  );
} else {
  // Inputs are kept between runs, so an interrupted run must not leave half of one.
  writeFileSync(`${job.inputFile}.part`, serialize(scene.build()));
  renameSync(`${job.inputFile}.part`, job.inputFile);
}

// Left to end by itself, Node can deadlock with its background compiler: github.com/nodejs/node/issues/54918.
process.exit(0);
