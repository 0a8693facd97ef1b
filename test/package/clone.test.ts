import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, inject, it } from "vitest";
import expected from "./consumer/expected.json";
import { createClone, createConsumer, run } from "./support/projects";

const scratch = inject("scratch");
const repository = await createClone(join(scratch, "repository"));
const clone = await createClone(join(scratch, "clone"));

it("installs from a git URL, and runs on wasm by import and by require", async () => {
  const consumer = await createConsumer(join(scratch, "git-consumer"), `git+${pathToFileURL(repository)}`);
  for (const file of ["import.mjs", "require.cjs"]) {
    expect(JSON.parse((await run(`node ${file}`, consumer)).stdout)).toEqual(expected);
  }
});

it("installs and builds once for npm start on a fresh clone, and not again for npm test", async () => {
  const steps = ({ stdout, stderr }) => `${stdout}\n${stderr}`.match(/^(Installing|Compiling|Bundling).*…/gm) ?? [];

  const first = steps(await run("npm start", clone));
  expect(first.at(0)).toMatch(/^Installing/);
  expect(first.at(-1)).toMatch(/^Bundling/);
  expect(first).toEqual([...new Set(first)]);

  expect(steps(await run("npm test -- test/backend/choice.test.ts", clone))).toEqual([]);
  expect((await run("git status --porcelain", clone)).stdout).toBe("");
});

it("leaves package.json untouched when npm pack fails at its last step", async () => {
  const lastWritten = () => statSync(join(clone, "package.json")).mtimeMs;
  const before = lastWritten();
  await expect(run("npm pack --pack-destination no-such-folder", clone)).rejects.toThrow(/ENOENT.*no-such-folder/);
  expect(lastWritten()).toBe(before);
  expect((await run("git status --porcelain", clone)).stdout).toBe("");
});

it("packs from another folder a tarball that installs with no word of a script", async () => {
  mkdirSync(join(scratch, "elsewhere"));
  const { stdout } = await run(`npm pack "${clone}"`, join(scratch, "elsewhere"));
  const tarball = join(scratch, "elsewhere", stdout.trim().split("\n").at(-1));
  writeFileSync(join(scratch, "elsewhere", "package.json"), "{}");
  const installing = await run(`npm install --foreground-scripts "${tarball}"`, join(scratch, "elsewhere"));
  expect(installing.stdout).toContain("added 1 package");
  expect(installing.stdout + installing.stderr).not.toMatch(/script|prepare/i);
});

it("checks out with LF line ends even under core.autocrlf", async () => {
  await run("git -c core.autocrlf=true clone repository windows", scratch);
  const { stdout } = await run("git ls-files --eol", join(scratch, "windows"));
  expect(stdout).toContain("w/lf");
  expect(stdout).not.toContain("w/crlf");
});
