import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Contender } from "./types";

export const RELEASE_COMMIT = "447522b";
export const RELEASE_FOLDER = join("build", "bench", `release-${RELEASE_COMMIT}`);

/** "gamestruct wasm" gives "release wasm". */
export function releasedName(ours: string): string {
  return ours.replace("gamestruct", "release");
}

/** The same contender, in a process where "gamestruct" is the last release. */
export function released(ours: Contender): Contender {
  return { ...ours, name: releasedName(ours.name), role: "release", twinOf: ours.name };
}

/** Builds the last release with its own scripts, unless an earlier run has. They are why package.json lists terser. */
export function buildRelease(): void {
  if (existsSync(join(RELEASE_FOLDER, "package.json"))) return;
  const archive = spawnSync("git", ["archive", RELEASE_COMMIT], { maxBuffer: 2 ** 28 });
  if (archive.status !== 0)
    throw new Error(`The release is built from commit ${RELEASE_COMMIT}, which git lacks here.`);
  const folder = mkdtempSync(join(tmpdir(), "gamestruct-release-"));
  try {
    execFileSync("tar", ["-x"], { cwd: folder, input: archive.stdout });
    symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
    execFileSync(process.execPath, ["scripts/ready.js", "--no-types"], { cwd: folder, stdio: "pipe" });
    for (const name of ["dist", "package.json"])
      cpSync(join(folder, name), join(RELEASE_FOLDER, name), { recursive: true });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
