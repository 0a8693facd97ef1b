import { spawnSync } from "node:child_process";

/**
 * Keeps a process's main thread on the first core, where `taskset` exists, since each core changes speed by itself. Its
 * background compilers and collectors stay free to use the others.
 */
export function pinToOneCore(pid: number): void {
  spawnSync("taskset", ["--cpu-list", "--pid", "0", `${pid}`]);
}
