import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import type { Options } from "./options";
import { RELEASE_BUNDLE } from "./release";
import { fullSpeedProbeMs } from "./steady";
import type { Clock, Measurement, Mode, Scene } from "./types";
import type { Job } from "./worker";

const TIMEOUT_MS = 120_000;
/** On a busy machine the background compilers would still be at work when the warm-up ends. */
const COMPILE_AT_ONCE = ["--no-concurrent-recompilation", "--no-liftoff"];

/** Where a mode keeps its worker, inputs and results, from the project's root. */
export function workFolder(mode: Mode): string {
  return join("build", "bench", mode);
}

export const PROFILE_FOLDER = join("build", "profiles");

/** Starts workers. They are bundled once and run on plain Node, so that no loader is in the picture. */
export class Launcher {
  readonly #mode: Mode;
  readonly #clock: Clock;
  readonly #isProfiling: boolean;
  readonly #fullSpeedMs: number | undefined;
  readonly #worker: string;
  readonly #releaseWorker: string;
  readonly #inputs: string;

  constructor({ mode, clock, profile, steady }: Pick<Options, "mode" | "clock" | "profile" | "steady">) {
    if (steady) this.#fullSpeedMs = fullSpeedProbeMs();
    this.#mode = mode;
    this.#clock = clock;
    this.#isProfiling = profile;
    this.#worker = join(workFolder(mode), "worker.js");
    buildSync({
      entryPoints: ["bench/harness/worker.ts"],
      outfile: this.#worker,
      bundle: true,
      packages: "external",
      platform: "node",
      format: "esm",
    });

    const source = readFileSync(this.#worker, "utf8");
    const importRelease = `import(${JSON.stringify(pathToFileURL(RELEASE_BUNDLE))})`;
    this.#releaseWorker = join(workFolder(mode), "release-worker.js");
    writeFileSync(this.#releaseWorker, source.split('import("gamestruct")').join(importRelease));

    // Inputs and their answers hold until the code that makes them changes.
    const allInputs = join(workFolder(mode), "inputs");
    const version = fingerprint(source);
    this.#inputs = join(allInputs, version);
    mkdirSync(this.#inputs, { recursive: true });
    for (const old of readdirSync(allInputs)) if (old !== version) rmSync(join(allInputs, old), { recursive: true });
  }

  /** Builds the inputs that no earlier run has, on every core, since nothing is being timed. */
  async buildInputs(suite: string, scenes: Scene[], wanted: Scene[]): Promise<void> {
    const jobs = wanted.map((scene) => this.#job(suite, scenes, scene)).filter((job) => !existsSync(job.inputFile));
    const build = async () => {
      for (let job = jobs.pop(); job; job = jobs.pop()) await this.#run(this.#worker, job, []);
    };
    await Promise.all(Array.from({ length: availableParallelism() }, build));
  }

  /** After `buildInputs`. Throws, with the worker's own message, if it fails. */
  async measure(suite: string, scenes: Scene[], scene: Scene, contender: number): Promise<Measurement> {
    const job = this.#job(suite, scenes, scene);
    const resultFile = join(workFolder(this.#mode), `result-${process.pid}.json`);
    const profile = `${suite} ${scene.name} ${scene.contenders[contender].name}`.replace(/[^\w*]+/g, "-");
    const profileFlags = [
      "--cpu-prof",
      `--cpu-prof-dir=${PROFILE_FOLDER}`,
      `--cpu-prof-name=${profile.replaceAll("*", "star")}.cpuprofile`,
    ];
    const isWarmAndBusy = this.#clock === "cpu" && !scene.measuresMemory;
    await this.#run(
      scene.contenders[contender].role === "release" ? this.#releaseWorker : this.#worker,
      { ...job, measure: { contender, resultFile, clock: this.#clock, fullSpeedMs: this.#fullSpeedMs } },
      [...(this.#isProfiling ? profileFlags : []), ...(isWarmAndBusy ? COMPILE_AT_ONCE : [])],
    );
    const measurement = JSON.parse(readFileSync(resultFile, "utf8"));
    rmSync(resultFile);
    return measurement;
  }

  #job(suite: string, scenes: Scene[], scene: Scene): Job {
    const inputFile = join(this.#inputs, fingerprint(`${suite} ${scene.name} ${process.env.GAMESTRUCT_DATA}`));
    return { mode: this.#mode, suite, scene: scenes.indexOf(scene), inputFile };
  }

  async #run(worker: string, job: Job, flags: string[]): Promise<void> {
    const args = ["--expose-gc", "--max-old-space-size=4096", ...flags, worker, JSON.stringify(job)];
    await promisify(execFile)(process.execPath, args, { env: plainEnvironment(), timeout: TIMEOUT_MS });
  }
}

/** Without NODE_OPTIONS and its kin, which would change what is measured or slow every start. */
function plainEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("NODE_")));
}

function fingerprint(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
