// Writes dist/modules/, one file for each source module, for bundlers to pick from. Webpack keeps every class that has
// a [Symbol.iterator] method, unless it can leave out the whole file.
import { relative } from "node:path";
import { build } from "esbuild";
import { ENTRIES, keepImports, SETTINGS, sourcesOf } from "./bundle.js";
import { isIn, shortNames } from "./short-names.js";

const SHORTENED = ["grid", "quadtree"];

function asJavaScript(file, folder) {
  return relative(folder, file)
    .replaceAll("\\", "/")
    .replace(/^(?!\.\.\/)/, "./")
    .replace(/\.ts$/, ".js");
}

export async function writeModules() {
  const settings = { ...SETTINGS, outbase: ".", outdir: "dist/modules", format: "esm" };
  const sources = sourcesOf(await build({ ...settings, entryPoints: Object.values(ENTRIES), write: false }));
  const write = (entryPoints, names) =>
    build({ ...settings, ...names, entryPoints, plugins: [keepImports(asJavaScript)] });
  for (const folder of SHORTENED) await write(sources.filter(isIn(folder)), await shortNames(folder));
  await write(sources.filter((path) => !SHORTENED.some((folder) => isIn(folder)(path))));
}
