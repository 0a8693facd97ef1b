import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** The last release, which runs as one more contender. */
export const RELEASE_COMMIT = "2cec512";
export const RELEASE_BUNDLE = join("build", "bench", `release-${RELEASE_COMMIT}.js`);

/** Builds the last release with its own scripts, unless an earlier run has, and says whether it can run. */
export function buildRelease(): boolean {
  if (existsSync(RELEASE_BUNDLE)) return true;
  const archive = spawnSync("git", ["archive", RELEASE_COMMIT], { maxBuffer: 2 ** 28 });
  if (archive.status !== 0) {
    console.log(`Git does not have commit ${RELEASE_COMMIT} here, so the release is skipped.`);
    return false;
  }
  const folder = mkdtempSync(join(tmpdir(), "gamestruct-release-"));
  try {
    execFileSync("tar", ["-x"], { cwd: folder, input: archive.stdout });
    symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
    execFileSync(process.execPath, ["scripts/ready.js", "--no-types"], { cwd: folder, stdio: "pipe" });
    copyFileSync(join(folder, "dist", "index.js"), RELEASE_BUNDLE);
  } finally {
    rmSync(folder, { recursive: true });
  }
  return true;
}
