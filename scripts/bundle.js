// Writes the JavaScript of dist/, with source maps:
//   index.js, the other entries, and .cjs twins one file for each entry, which Node and browsers load quickest
//   modules/                                    one file for each source file, for bundlers to pick from
//   gamestruct.min.js                           the main entry for a classic script tag, and the only minified file
import { rmSync } from "node:fs";
import { relative, resolve } from "node:path";
import { build } from "rolldown";

const MAIN = "bindings/index.ts";
export const ENTRIES = { index: MAIN, levels: "bindings/levels/index.ts", navmesh: "bindings/navmesh/index.ts" };
const EXTENSIONS = { esm: ".js", cjs: ".cjs" };

/** The folders that any entry may copy from, as they keep no state that entries must agree on. */
const SHARED = ["common", "geometry", "paths"];

async function write(input, output, plugins = []) {
  const { output: files } = await build({
    input,
    plugins,
    // Libraries must not reach for what only Node has, or only a browser.
    platform: "neutral",
    resolve: { mainFields: ["module", "main"] },
    transform: { target: "es2022" },
    // A module whose constants were all inlined would stay as a bare import, of which users' bundlers warn.
    optimization: { inlineConst: !output.preserveModules && { mode: "smart" } },
    output: {
      sourcemap: true,
      strict: output.format !== "esm",
      // A classic script is read in its page's encoding, which need not be UTF-8.
      charset: "ascii",
      // Editors read doc comments from the declarations, so here they would only slow the loading.
      comments: { jsdoc: false },
      ...output,
    },
  });
  return files[0];
}

/**
 * A plugin by which another entry takes public classes and functions from the main one, whichever file it imports them
 * from. A second copy of a class would fail `instanceof`, and would not heed setDefaultBackend.
 */
function shareWithMain(name, main) {
  const mainPath = `./${main.fileName}`;
  const mayCopy = new RegExp(`^bindings/(${[name, ...SHARED].join("|")})/|node_modules/`);
  const publicNamesIn = (id) => main.modules[id]?.renderedExports.filter((it) => main.exports.includes(it)) ?? [];
  return {
    name: "share-with-main",
    resolveId: (source) => (source === mainPath ? { id: mainPath, external: true } : null),
    load(id) {
      const names = id === resolve(MAIN) ? main.exports : publicNamesIn(id);
      if (names.length > 0) return `export { ${names} } from "${mainPath}";`;
      const path = relative(".", id).replaceAll("\\", "/");
      if (!path.startsWith("bindings/") || mayCopy.test(path)) return null;
      throw new Error(`gamestruct/${name} must take what it needs of ${path} from ${MAIN}.`);
    },
  };
}

async function writeEntries(format) {
  const outputOf = (name) => ({ format, file: `dist/${name}${EXTENSIONS[format]}` });
  const main = await write(MAIN, outputOf("index"));
  for (const [name, source] of Object.entries(ENTRIES)) {
    if (source !== MAIN) await write(source, outputOf(name), [shareWithMain(name, main)]);
  }
}

/** Webpack keeps every class that has a [Symbol.iterator] method, unless it can leave out the whole file. */
async function writeModules() {
  rmSync("dist/modules", { recursive: true, force: true });
  await write(Object.values(ENTRIES), {
    format: "esm",
    dir: "dist/modules",
    preserveModules: true,
    preserveModulesRoot: ".",
    // A folder called node_modules would be taken for installed packages, which lack our package.json's "type".
    entryFileNames: ({ name }) => `${name.replace(/.*node_modules/, "libraries")}.js`,
  });
}

export async function bundle() {
  await Promise.all([...Object.keys(EXTENSIONS).map(writeEntries), writeModules()]);
  // Last, since ready.js takes this file as the sign of a whole build.
  await write(MAIN, { file: "dist/gamestruct.min.js", format: "iife", name: "gamestruct", minify: true });
}
