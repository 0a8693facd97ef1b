import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, inject, it } from "vitest";
import { run, tool } from "./support/projects";

const consumer = inject("consumer");
const STRICT = {
  target: "es2022",
  types: [],
  strict: true,
  exactOptionalPropertyTypes: true,
  noUncheckedIndexedAccess: true,
  skipLibCheck: false,
};

/** Compiles a copy of `name`.ts, whose extension tells the compiler if it imports or requires. Lists the files read. */
async function compile(name, extension, options) {
  const file = name + extension;
  copyFileSync(join(consumer, `${name}.ts`), join(consumer, file));
  const project = { files: [file], compilerOptions: { ...STRICT, ...options, outDir: "compiled" } };
  writeFileSync(join(consumer, "tsconfig.json"), JSON.stringify(project));
  return (await run(`${tool("tsc")} --listFiles`, consumer)).stdout;
}

describe("a strict consumer with no DOM or Node types", () => {
  it.each([
    ["node16", "node16", ".mts", "index.d.ts"],
    ["node16", "node16", ".cts", "index.d.cts"],
    ["bundler", "esnext", ".mts", "index.d.ts"],
  ])("type-checks under lib es2022, resolution %s, module %s, as %s", async (moduleResolution, module, as, types) => {
    const filesRead = await compile("strict", as, { lib: ["es2022"], module, moduleResolution });
    expect(filesRead).toContain(`node_modules/gamestruct/dist/${types}`);
    expect(filesRead).not.toMatch(/lib\.dom|lib\.esnext|@types/);
  });

  it("type-checks `using` under lib esnext, and it disposes", async () => {
    await compile("using", ".mts", { lib: ["esnext"], module: "node16" });
    const { useAndLeave } = await import(pathToFileURL(join(consumer, "compiled/using.mjs")).href);
    const lateUses = useAndLeave();
    expect(lateUses).toHaveLength(5);
    for (const use of lateUses) expect(use).toThrow(/disposed/);
  });
});
