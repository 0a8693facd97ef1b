import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, it } from "vitest";
import expected from "./consumer/expected.json";
import { run, tool } from "./support/projects";

const consumer = inject("consumer");
const tarball = inject("tarball");

describe("installed from npm pack", () => {
  it.each(["import.mjs", "require.cjs"])("runs on wasm, with no warning, by %s", async (file) => {
    const { stdout, stderr } = await run(`node ${file}`, consumer);
    expect(JSON.parse(stdout)).toEqual(expected);
    expect(stderr).toBe("");
  });

  it("runs on wasm under Jest with jsdom", async () => {
    const { stdout } = await run(`${tool("jest")} --env=jsdom --no-cache --no-watchman --json`, consumer);
    expect(JSON.parse(stdout)).toMatchObject({ numPassedTests: 1, numTotalTests: 1 });
  });

  it.each(["import", "require"])(
    "decodes and compiles nothing, and allocates under 64 KiB of arrays, on %s",
    async (how) => {
      const { byLoading, byUsing } = JSON.parse((await run(`node watch-globals.mjs ${how}`, consumer)).stdout);
      expect(byLoading.globals).toEqual([]);
      expect(byLoading.bytes).toBeLessThan(65_536);
      expect(byUsing.globals).toEqual(expect.arrayContaining(["WebAssembly"]));
      expect(byUsing.bytes).toBeGreaterThan(65_536);
    },
  );

  it("brings no other package, and no source or test files", () => {
    const list = (folder) => readdirSync(join(consumer, folder)).filter((name) => !name.startsWith("."));
    expect(list("node_modules")).toEqual(["gamestruct"]);
    expect(list("node_modules/gamestruct").sort()).toEqual(["LICENSE", "NOTICE", "README.md", "dist", "package.json"]);
  });

  it("is clean by publint", async () => {
    expect((await run(`${tool("publint")} run "${tarball}" --strict`, consumer)).stdout).toContain("All good!");
  });

  it("is clean by arethetypeswrong", async () => {
    expect((await run(`${tool("attw")} "${tarball}"`, consumer)).stdout).toContain("No problems found");
  });
});
