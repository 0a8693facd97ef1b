import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript";
import { afterAll, beforeAll, expect, it } from "vitest";
import { PAGES, ROOT, readPage } from "./markdown";
import { agrees, misstatedResults, RECORDER, recordLogs } from "./stated-results";

const EXTENSIONS = { ts: "ts", typescript: "ts", js: "js", javascript: "js" };

const samples = PAGES.flatMap((page) => readPage(page).blocks)
  .filter((block) => block.language in EXTENSIONS)
  .map((block, index) => {
    const stem = `sample-${index}.${block.code.includes("require(") ? "c" : "m"}`;
    return { ...block, source: stem + EXTENSIONS[block.language], output: `compiled/${stem}js` };
  });

let folder: string;
let program: ts.Program;

beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "gamestruct-docs-"));
  for (const name of ["package.json", "dist"]) {
    cpSync(join(ROOT, name), join(folder, "node_modules/gamestruct", name), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules/bitecs"), join(folder, "node_modules/bitecs"), "junction");
  writeFileSync(join(folder, "recorder.cjs"), RECORDER);
  for (const { source, code } of samples) writeFileSync(join(folder, source), code);
  program = ts.createProgram(
    samples.map(({ source }) => join(folder, source)),
    {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.Node16,
      lib: ["lib.es2022.d.ts", "lib.esnext.disposable.d.ts", "lib.dom.d.ts"],
      types: [],
      strict: true,
      allowJs: true,
      checkJs: true,
      outDir: join(folder, "compiled"),
    },
  );
}, 120_000);

afterAll(() => rmSync(folder, { recursive: true, force: true }));

it.each(samples.map((sample) => [`${sample.page}:${sample.line}`, sample]))(
  "%s type-checks, runs and prints what it says",
  (_, sample) => {
    expect(sample.code).toMatch(/"gamestruct(\/levels|\/navmesh)?"/);

    const source = program.getSourceFile(join(folder, sample.source));
    const errors = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map(
      (error) => {
        const line = sample.line + 1 + source.getLineAndCharacterOfPosition(error.start).line;
        return `${sample.page}:${line}: ${ts.flattenDiagnosticMessageText(error.messageText, "\n")}`;
      },
    );
    expect(errors).toEqual([]);

    program.emit(source, undefined, undefined, false, { before: [recordLogs] });
    const options = { cwd: folder, encoding: "utf8", timeout: 60_000 };
    const result = spawnSync(process.execPath, ["--require", "./recorder.cjs", sample.output], options);
    expect(result).toMatchObject({ status: 0, stderr: "" });
    expect(misstatedResults(source, result.stdout)).toEqual([]);
  },
);

it.each([
  ["found 9", "found 9", true],
  ["found 9", "found 90", false],
  ["found 90", "found 9", false],
  ["found 6.82…", "found 6.8284", true],
  ["found 6.83…", "found 6.8284", false],
  ["40: where it stops", "40", true],
  ["40: where it stops", "", false],
  ['{ x: 1, name: "a" }; or undefined', "{ x: 1, name: 'a' }", true],
])("takes the comment %j and the output %j to agree: %s", (stated, printed, expected) => {
  expect(agrees(stated, printed)).toBe(expected);
});
