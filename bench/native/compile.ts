import { execFileSync, spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const SOURCE = "bench/native/textbook.cpp";
export const NATIVE_PROGRAM = "build/bench/textbook";

/** Undefined when there is no g++ on PATH. */
export function compilerVersion(): string | undefined {
  const { status, stdout } = spawnSync("g++", ["--version"], { encoding: "utf8" });
  return status === 0 ? stdout.split("\n")[0] : undefined;
}

/** Builds the C++ contenders if they are out of date, and says whether they can run. */
export function compileNative(): boolean {
  if (compilerVersion() === undefined) {
    console.log("There is no g++ on PATH, so the C++ contenders are skipped.");
    return false;
  }
  const builtAt = statSync(NATIVE_PROGRAM, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (builtAt < statSync(SOURCE).mtimeMs) {
    execFileSync("g++", ["-std=c++17", "-O3", "-march=native", SOURCE, "-o", NATIVE_PROGRAM]);
  }
  return true;
}
