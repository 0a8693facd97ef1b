import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { describe, expect, inject, it } from "vitest";
import expected from "./consumer/expected.json";
import play from "./consumer/play.cjs";
import { ROOT, run, tool } from "./support/projects";

const consumer = inject("consumer");
const tarball = inject("tarball");
const readInstalled = (file) => readFileSync(join(consumer, "node_modules/gamestruct", file), "utf8");

describe("installed from npm pack", () => {
  it.each(["import.mjs", "require.cjs"])("runs on wasm, with no warning, by %s", async (file) => {
    const { stdout, stderr } = await run(`node ${file}`, consumer);
    expect(JSON.parse(stdout)).toEqual(expected);
    expect(stderr).toBe("");
  });

  it("has no script that a package manager would run or warn about, while the checkout keeps its own", () => {
    const installScripts = (manifest) =>
      Object.keys(JSON.parse(manifest).scripts).filter((name) => /^(pre|post)?(install|prepare)$/.test(name));
    expect(installScripts(readInstalled("package.json"))).toEqual([]);
    expect(installScripts(readFileSync(join(ROOT, "package.json"), "utf8"))).toEqual(["prepare"]);
  });

  it("gives gamestruct/levels the main entry's own classes, by import and by require", async () => {
    const { stdout } = await run("node levels.mjs", consumer);
    expect(JSON.parse(stdout)).toEqual(Array(2).fill([true, "ts", false, true]));
  });

  it("runs gamestruct/navmesh with the main entry's polygons, by import and by require", async () => {
    const { stdout, stderr } = await run("node navmesh.mjs", consumer);
    expect([JSON.parse(stdout), stderr]).toEqual([Array(2).fill([["NavMesh"], "92.111", "98.785", true]), ""]);
  });

  it("keeps the libraries of gamestruct/navmesh out of the other entries, and has their licences", () => {
    const entries = ["index.js", "levels.js", "navmesh.js"];
    expect(entries.filter((file) => /Clipper|Delaunator/.test(readInstalled(`dist/${file}`)))).toEqual(["navmesh.js"]);
    const bundled = readInstalled("dist/navmesh.js").matchAll(/node_modules\/((?:@[\w-]+\/)?[\w-]+)/g);
    const names = [...new Set(Array.from(bundled, ([, name]) => name))];
    expect(names.filter((name) => readInstalled("NOTICE").includes(`-\n${name}\n`))).toEqual(names);
    expect(names).toHaveLength(4);
  });

  it.each(["levels", "navmesh"].flatMap((entry) => [".js", ".cjs", ".d.ts", ".d.cts"].map((kind) => entry + kind)))(
    "copies no public class into %s",
    (file) => {
      const classesIn = (path) =>
        Array.from(readInstalled(path).matchAll(/^(?:declare class|var) (\w+)/gm), ([, name]) => name);
      const main = classesIn("dist/index.d.ts");
      expect(main).toEqual(expect.arrayContaining(["Grid", "PathFollower", "Polygon"]));
      expect(classesIn("dist/index.js")).toEqual(expect.arrayContaining(["Grid", "PathFollower", "Polygon"]));
      expect(classesIn(`dist/${file}`).filter((name) => main.includes(name))).toEqual([]);
    },
  );

  it("runs on wasm as a classic script, which makes one global", () => {
    const globals = {};
    runInNewContext(readInstalled("dist/gamestruct.min.js"), globals);
    expect(Object.keys(globals)).toEqual(["gamestruct"]);
    expect(play(globals.gamestruct)).toEqual(expected);
  });

  it("has a classic script that reads the same in any page's encoding", () => {
    expect(readInstalled("dist/gamestruct.min.js")).not.toMatch(/\P{ASCII}/u);
  });

  it.each(["index.cjs", "levels.cjs", "navmesh.cjs", "gamestruct.min.js"])(
    "keeps dist/%s in strict mode, as its source is",
    (file) => {
      expect(readInstalled(`dist/${file}`).slice(0, 100)).toContain('"use strict"');
    },
  );

  it.each(["index.js", "index.cjs", "modules/bindings/index.js"])("shows real names from dist/%s", async (file) => {
    const { stdout } = await run(`node names.mjs ${file}`, consumer);
    const { renamed, frames } = JSON.parse(stdout);
    expect(renamed).toEqual([]);
    expect(frames).toEqual(expect.arrayContaining(["new Grid", "Grid.findPath", "Quadtree.insert", "checkWhole"]));
    // Each word of each frame is one that the source has, apart from a bundler's suffix on a name that two files use.
    const source = readdirSync(join(ROOT, "bindings"), { recursive: true })
      .filter((path) => path.endsWith(".ts"))
      .map((path) => readFileSync(join(ROOT, "bindings", path), "utf8"));
    const known = new Set(source.join().match(/\w{3,}/g));
    const words = frames.flatMap((frame) => frame.replace(/\$\d+/g, "").match(/[\w$]+/g));
    expect(words.filter((word) => !known.has(word))).toEqual([]);
  });

  it.each(["index.js", "index.cjs", "modules/bindings/index.js"])(
    "maps a stack trace from dist/%s to the TypeScript source",
    async (file) => {
      const script = `import('./node_modules/gamestruct/dist/${file}').then((it) => new (it.default ?? it).Grid(-1, 1))`;
      await expect(run(`node --enable-source-maps -e "${script}"`, consumer)).rejects.toThrow(
        /at .*bindings.grid.grid\.ts:\d+/,
      );
    },
  );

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
    expect(list("node_modules/gamestruct").sort()).toEqual([
      "CHANGELOG.md",
      "LICENSE",
      "NOTICE",
      "README.md",
      "dist",
      "package.json",
    ]);
  });

  it("is clean by publint", async () => {
    expect((await run(`${tool("publint")} run "${tarball}" --strict`, consumer)).stdout).toContain("All good!");
  });

  it("is clean by arethetypeswrong", async () => {
    expect((await run(`${tool("attw")} "${tarball}"`, consumer)).stdout).toContain("No problems found");
  });
});
