// Installs and builds whatever is missing or out of date, so that every npm script works on a fresh clone.
// --wasm-only stops after bindings/generated/, and --force rebuilds all. --no-types skips the slow declarations.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function lastChange(path) {
  const stats = statSync(path);
  const inside = stats.isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(stats.mtimeMs, ...inside);
}

function isStale(output, inputs) {
  if (process.argv.includes("--force") || !existsSync(output)) return true;
  return inputs.some((input) => lastChange(input) > statSync(output).mtimeMs);
}

if (!existsSync("node_modules/assemblyscript")) {
  console.error("Installing the development dependencies…");
  // Under `npm pack --dry-run` or a global install, those settings would be inherited.
  execSync("npm ci --include=dev --ignore-scripts --no-dry-run --no-global", { stdio: ["ignore", 2, 2] });
}

const { embedLoader, embedModule } = await import("./embed.js");
for (const name of readdirSync("assembly").filter((folder) => existsSync(`assembly/${folder}/index.ts`))) {
  const inputs = [`assembly/${name}`, "assembly/common", "asconfig.json", "scripts/embed.js", "scripts/boundary.js"];
  if (isStale(`bindings/generated/${name}.ts`, inputs)) {
    console.error(`Compiling assembly/${name}…`);
    await embedModule(name);
  }
}
if (isStale("bindings/generated/loader.ts", ["scripts/embed.js"])) await embedLoader();

if (!process.argv.includes("--wasm-only")) {
  if (isStale("dist/gamestruct.min.js", ["bindings", "scripts/bundle.js", "tsconfig.json"])) {
    console.error("Bundling…");
    await (await import("./bundle.js")).bundle();
  }
  if (!process.argv.includes("--no-types") && isStale("dist/index.d.cts", ["bindings", "scripts/declare.js"])) {
    console.error("Declaring the types…");
    await (await import("./declare.js")).declare();
  }
}
