import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { inParallel } from "../support/parallel";
import type { Options } from "./options";
import { buildRelease, RELEASE_FOLDER } from "./release";
import type { Contender, Mode, Player } from "./types";
import type { Job } from "./worker";
import { WorkerProcess } from "./worker-process";

/** Where a mode keeps its worker, inputs and results, from the project's root. */
export function workFolder(mode: Mode): string {
  return join("build", "bench", mode);
}

export const PROFILE_FOLDER = join("build", "profiles");

/** A scene, as a worker finds it. */
export interface Place {
  suite: string;
  index: number;
  name: string;
}

/** Starts workers. They are bundled once and run on plain Node, so that no loader is in the picture. */
export class Launcher {
  readonly #mode: Mode;
  readonly #isProfiling: boolean;
  readonly #worker: string;
  /** A copy inside the release's package, where the name "gamestruct" means that package. */
  readonly #releaseWorker = join(RELEASE_FOLDER, "worker.js");
  readonly #inputs: string;

  constructor({ mode, profile, release }: Pick<Options, "mode" | "profile" | "release">) {
    this.#mode = mode;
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
    if (release) {
      buildRelease();
      copyFileSync(this.#worker, this.#releaseWorker);
    }

    // Inputs and their answers hold until the code that makes them changes.
    const allInputs = join(workFolder(mode), "inputs");
    const version = fingerprint(readFileSync(this.#worker, "utf8"));
    this.#inputs = join(allInputs, version);
    mkdirSync(this.#inputs, { recursive: true });
    for (const old of readdirSync(allInputs)) if (old !== version) rmSync(join(allInputs, old), { recursive: true });
  }

  /** Builds the inputs that no earlier run has. */
  async buildInputs(places: Place[]): Promise<void> {
    const jobs = places.map((place) => this.#job(place)).filter((job) => !existsSync(job.inputFile));
    await inParallel(jobs, async (job) => {
      const worker = new WorkerProcess(this.#worker, job);
      await worker.ready();
      await worker.stop();
    });
  }

  /** After `buildInputs`. */
  async start(place: Place, { name, twinOf }: Contender): Promise<Player> {
    const profile = `${place.suite} ${place.name} ${name}`.replaceAll("*", "star").replace(/\W+/g, "-");
    const profileFlags = ["--cpu-prof", `--cpu-prof-dir=${PROFILE_FOLDER}`, `--cpu-prof-name=${profile}.cpuprofile`];
    const worker = new WorkerProcess(
      twinOf ? this.#releaseWorker : this.#worker,
      { ...this.#job(place), contender: twinOf ?? name },
      this.#isProfiling ? profileFlags : [],
    );
    // The wrong package would give a ratio of 1, which nobody would doubt.
    const loaded = await worker.ready();
    if (loaded.startsWith(pathToFileURL(join(twinOf ? RELEASE_FOLDER : ".", "dist")).href)) return worker;
    await worker.stop();
    throw new Error(`It would have measured ${loaded}.`);
  }

  #job({ suite, index, name }: Place): Job {
    const inputFile = join(this.#inputs, fingerprint(`${suite} ${name} ${process.env.GAMESTRUCT_DATA}`));
    return { mode: this.#mode, suite, scene: index, inputFile };
  }
}

function fingerprint(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}
