// One job in one process: build a scene's input, or play one contender on it, a turn at a time as the launcher asks.
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { SUITES } from "../suites";
import { pinToOneCore } from "./pin";
import { startRunner } from "./runner";
import type { Mode, Player } from "./types";

export interface Job {
  mode: Mode;
  suite: string;
  scene: number;
  inputFile: string;
  /** Without it, the job is to write `inputFile`. */
  contender?: string;
}

const job: Job = JSON.parse(process.argv[2]);
const scene = SUITES[job.suite](job.mode).scenes[job.scene];

// Left to end by itself, Node can deadlock with its background compiler: github.com/nodejs/node/issues/54918.
process.on("disconnect", () => process.exit(0));

if (job.contender) {
  const runner = await startRunner(scene, job.contender, deserialize(readFileSync(job.inputFile)), job.mode);
  process.on("message", async (method: keyof Player) => {
    const reply = await runner[method]();
    // Not sooner, since several workers warm up at once.
    if (method === "warmUp" && !scene.startsProcesses) pinToOneCore(process.pid);
    process.send?.(reply ?? null);
  });
} else {
  // Inputs are kept between runs, so an interrupted run must not leave half of one.
  writeFileSync(`${job.inputFile}.part`, serialize(scene.build()));
  renameSync(`${job.inputFile}.part`, job.inputFile);
}
// It is ready, and says which gamestruct it has.
process.send?.(import.meta.resolve("gamestruct"));
