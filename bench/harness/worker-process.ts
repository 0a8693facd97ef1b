import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Findings, Player, Turn } from "./types";
import type { Job } from "./worker";

const TIMEOUT_MS = 120_000;

/** Without NODE_OPTIONS and its kin, which would change what is measured or slow every start. */
function plainEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("NODE_")));
}

/** The launcher's end of worker.ts. Each method throws, with the worker's own message, if the worker fails. */
export class WorkerProcess implements Player {
  readonly #child: ChildProcess;
  readonly #closed: Promise<unknown>;
  #errors = "";

  constructor(worker: string, job: Job, flags: string[] = []) {
    this.#child = fork(worker, [JSON.stringify(job)], {
      execArgv: ["--expose-gc", "--max-old-space-size=4096", ...flags],
      env: plainEnvironment(),
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#child.stderr?.on("data", (text) => (this.#errors += text));
    this.#closed = once(this.#child, "close");
  }

  /** Resolves with the URL of the gamestruct that the worker imports. */
  ready(): Promise<string> {
    return this.#reply();
  }

  warmUp(): Promise<void> {
    return this.#ask("warmUp");
  }

  takeTurn(): Promise<Turn> {
    return this.#ask("takeTurn");
  }

  async finish(): Promise<Findings> {
    const findings = await this.#ask<Findings>("finish");
    await this.stop();
    return findings;
  }

  async stop(): Promise<void> {
    this.#child.disconnect();
    await once(this.#child, "exit");
  }

  #ask<Reply>(method: keyof Player): Promise<Reply> {
    // A worker that has died cannot be written to, and `#reply` says why it died.
    this.#child.send(method, () => {});
    return this.#reply();
  }

  async #reply<Reply>(): Promise<Reply> {
    const timer = setTimeout(() => {
      this.#errors += `It did not answer within ${TIMEOUT_MS / 1000} s.`;
      this.#child.kill("SIGKILL");
    }, TIMEOUT_MS);
    const died = this.#closed.then(() => Promise.reject(new Error(this.#errors || "Its process ended.")));
    const [reply] = await Promise.race([once(this.#child, "message"), died]).finally(() => clearTimeout(timer));
    return reply;
  }
}
