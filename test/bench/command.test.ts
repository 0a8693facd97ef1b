import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { RELEASE_COMMIT } from "../../bench/harness/release";
import { SUITES } from "../../bench/suites";

function bench(...args) {
  return spawnSync(process.execPath, ["--import", "tsx", "bench/main.ts", ...args], { encoding: "utf8" });
}

describe("npm run bench", { tags: ["soak"] }, () => {
  it.each(Object.keys(SUITES))("runs every contender of %s at toy size, and our answers are right", (name) => {
    const { status, stdout, stderr } = bench(name, "--toy");
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    const ours = SUITES[name]("toy").scenes.flatMap(({ contenders }) =>
      contenders.filter(({ role }) => role === "ours"),
    );
    expect(stdout.match(/^ {2}gamestruct .* 100%$/gm)).toHaveLength(ours.length);
    // Those two are inexact, and rot.js has no costs. Any other peer that is wrong has been set up wrongly.
    const wrong = stdout.match(/^.* \d\d?%$/gm) ?? [];
    expect(wrong.filter((line) => !/easystarjs|fast-astar|rot\.js/.test(line))).toEqual([]);
  });

  it("runs only what the filters name", () => {
    const { stdout } = bench("heap", "--toy", "--scene", "drain 1,000", "--only", "HEAPIFY,typed");
    expect(stdout).toContain("\n2 measurements");
    expect(stdout).not.toContain("gamestruct");
  });

  it("times a contender in a process of its own, but for a toy run", () => {
    const { status, stdout } = bench("heap", "--quick", "--scene", "drain 1,000", "--only", "heapify");
    expect(stdout).toMatch(/^ {2}heapify +[\d.]+ [µm]s .* 100%/m);
    expect(status).toBe(0);
  });

  // A shallow clone cannot build the release.
  const lacksRelease = spawnSync("git", ["cat-file", "-e", RELEASE_COMMIT]).status !== 0;

  it.skipIf(lacksRelease)("sets our contenders, and no rival, beside the release", () => {
    const { status, stdout, stderr } = bench("heap", "--quick", "--release", "--scene", "drain 1,000");
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(stdout).toMatch(/drain 1,000: TypeScript \(in bulk\)( +[\d.]+ [µm]s){2} +[\d.]+×/);
    expect(stdout).toContain("Over the release, all 4 rows");
    expect(stdout).toContain("\n8 measurements");
  });

  it.each([
    [["heaps"], 'There is no suite called "heaps".'],
    [["--fast"], "--fast"],
    [["--toy", "--write"], "not fit for --write"],
    [["--release", "--write"], "not fit for --write"],
    [["--core", "--toy"], "The release is there to be timed"],
    [["--starts", "0"], "--starts takes a count"],
    [["--toy", "--scene", "nothing like it"], "No scene and contender match"],
  ])("refuses %j", (args, message) => {
    const { status, stderr } = bench(...args);
    expect(stderr).toContain(message);
    expect(status).toBe(1);
  });
});
