// Writes dist/modules/, one file for each source module, for bundlers to pick from. Webpack keeps every class that has
// a [Symbol.iterator] method, unless it can leave out the whole file.
import { readdirSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "esbuild";
import { ENTRIES, keepImports, SETTINGS, sourcesOf } from "./bundle.js";

const TYPESCRIPT_LIBS = "node_modules/typescript/lib";
const isOfGrid = (path) => /^bindings\/(generated\/)?grid\b/.test(path);

const read = (path) => readFileSync(path, "utf8");
const wordsIn = (path) =>
  read(path)
    .replace(/\/\*.*?\*\/|\/\/ [^\n]*/gs, "")
    .match(/[\w$]+/g) ?? [];
const quotedWordsIn = (path) => [...read(path).matchAll(/"(\w+)"/g)].map(([, word]) => word);

/** Every name that a user, the language, wasm, a string or the code outside the grid may know a property by. */
function namesKnownOutside(sources) {
  const libs = readdirSync(TYPESCRIPT_LIBS).filter((file) => /^lib\.es.*\.d\.ts$/.test(file));
  const wasmExports = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync("build/grid.wasm")));
  return new Set([
    ...wordsIn("dist/index.d.ts"),
    ...libs.flatMap((file) => wordsIn(`${TYPESCRIPT_LIBS}/${file}`)),
    ...wasmExports.map(({ name }) => name),
    ...sources.flatMap((path) => (isOfGrid(path) ? quotedWordsIn(path) : wordsIn(path))),
  ]);
}

/** A minifier cannot tell which properties are internal, so the grid's get short names here. That saves 2 KB gzipped. */
async function shortNamesOfGrid() {
  const settings = {
    ...SETTINGS,
    entryPoints: ["bindings/grid/grid.ts"],
    outdir: "dist",
    write: false,
    mangleCache: {},
  };
  const everything = await build({ ...settings, mangleProps: /./ });
  const known = namesKnownOutside(sourcesOf(everything));
  const internal = Object.keys(everything.mangleCache).filter((name) => !known.has(name));
  const mangleProps = new RegExp(`^(${internal.join("|")})$`);
  const { mangleCache } = await build({ ...settings, mangleProps });
  return { mangleProps, mangleCache };
}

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
  await write(sources.filter(isOfGrid), await shortNamesOfGrid());
  await write(sources.filter((path) => !isOfGrid(path)));
}
