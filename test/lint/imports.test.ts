// Plants one import in each of many files, and checks that the linter refuses just those that run the wrong way.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../docs/markdown";

const BIOME = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
/** Each folder may import those before it. */
const ORDERS = {
  grid: ["map", "kernel", "input", "sight", "search", "fields", "saving"],
  quadtree: ["kernel", "input", "store", "queries"],
};

/** The files that break `rule`, in a project of only these files. Paths start in bindings/. */
function refused(rule, files) {
  const folder = mkdtempSync(join(tmpdir(), "gamestruct-lint-"));
  try {
    for (const name of ["biome.json", ".gitignore"]) copyFileSync(join(ROOT, name), join(folder, name));
    for (const { file, target, keyword = "import" } of files) {
      const path = join(folder, "bindings", `${file}.ts`);
      const specifier = posix.relative(posix.dirname(file), target).replace(/^(?!\.)/, "./");
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `${keyword} { Thing } from "${specifier}";\nexport class Other extends Array<Thing> {}\n`);
    }
    const args = [BIOME, "lint", "--reporter=github", "--max-diagnostics=none", "bindings"];
    const { stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
    const errors = stdout
      .replaceAll("\\", "/")
      .matchAll(new RegExp(`::error .*${rule},file=.*?bindings/(.+?)\\.ts`, "g"));
    return Array.from(errors, ([, file]) => file).sort();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

it.each(Object.entries(ORDERS))("lets imports run only one way in bindings/%s", (name, order) => {
  const files = order.flatMap((from, level) =>
    [from, `${from}/deeper`].flatMap((folder) => {
      const plant = (target, isWrong) => {
        return { file: `${name}/${folder}/to-${target.replaceAll("/", "-")}`, target: `${name}/${target}`, isWrong };
      };
      return [
        ...order.map((to, other) => plant(`${to}/thing`, other > level)),
        plant(name, true),
        plant("kernel/ts/thing", from !== "kernel"),
        plant(`../generated/${name}`, false),
      ];
    }),
  );
  files.push({ file: `${name}/face`, target: `${name}/kernel/ts/thing`, isWrong: true });
  const wrong = files.filter(({ isWrong }) => isWrong).map(({ file }) => file);
  expect(refused("noRestrictedImports", files)).toEqual(wrong.sort());
});

it.each(["geometry", "paths"])("keeps bindings/%s free of the structures that share it", (name) => {
  const wrong = ["graph/thing", "grid/map/thing", "index", "levels/thing", "quadtree/store/thing"];
  const fileFor = (target) => `${name}/to-${target.replaceAll("/", "-")}`;
  const files = [...wrong, "common/thing"].map((target) => ({ file: fileFor(target), target }));
  expect(refused("noRestrictedImports", files)).toEqual(wrong.map(fileFor));
});

it.each([...Object.keys(ORDERS), "geometry", "paths"])("refuses a cycle in bindings/%s, even of types", (name) => {
  const files = [
    { file: `${name}/a`, target: `${name}/b` },
    { file: `${name}/b`, target: `${name}/a`, keyword: "import type" },
    { file: `${name}/c`, target: `${name}/a` },
  ];
  expect(refused("noImportCycles", files)).toEqual([`${name}/a`, `${name}/b`]);
});
