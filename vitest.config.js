import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const TESTS = join(fileURLToPath(import.meta.url), "../test");
const NEEDS_OWN_PROCESS = /vi\.(mock|stubGlobal)\(|startEngines|setDefaultBackend|memoryUsage|node:v8|\.shared\(\)/;

// Files share their loaded modules, which saves much time, unless they mock one, set globals or watch memory.
const files = readdirSync(TESTS, { recursive: true })
  .map((name) => name.replaceAll("\\", "/"))
  .filter((name) => name.endsWith(".test.ts") && !/^(browser|package)\//.test(name));
const isIsolated = (name) => NEEDS_OWN_PROCESS.test(readFileSync(join(TESTS, name), "utf8"));

function project(name, isolate) {
  const include = files.filter((file) => isIsolated(file) === isolate).map((file) => `test/${file}`);
  return { extends: true, test: { name, isolate, include } };
}

export default defineConfig({
  test: {
    projects: [project("shared", false), project("isolated", true)],
    setupFiles: ["test/support/setup.ts"],
    // The default leaves one core idle, which is half of a small machine.
    maxWorkers: "100%",
    tags: [
      { name: "soak", description: "Takes seconds, or starts processes. Run by `npm run test:soak`, not `npm test`." },
    ],
    testTimeout: 120_000,
  },
});
