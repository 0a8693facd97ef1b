// Writes the single files of dist/, with source maps:
//   index.js, levels.js, and their .cjs twins   one file for each entry, which Node and browsers load quickest
//   gamestruct.min.js                           the main entry for a classic script tag
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { build } from "esbuild";
import { minify } from "terser";

const MAIN = "bindings/index.ts";
export const ENTRIES = { index: MAIN, levels: "bindings/levels/index.ts" };

export const SETTINGS = {
  bundle: true,
  sourcemap: true,
  metafile: true,
  // "esnext" emits Uint8Array.fromBase64, which Node 20 lacks, and platform "node" reaches for Buffer.
  target: "es2022",
  platform: "neutral",
  mainFields: ["module", "main"],
  // A field that the constructor sets is not declared first, which saves its name.
  tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
};

const isLibrary = (path) => path.includes("node_modules");
export const sourcesOf = ({ metafile }) => Object.keys(metafile.inputs).filter((path) => !isLibrary(path));

/** A plugin that leaves an import of one of our files as an import, if `newPathOf(file, folder)` gives it a path. */
export function keepImports(newPathOf) {
  const setup = (bundler) =>
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      if (kind === "entry-point" || isLibrary(relative(".", resolveDir))) return undefined;
      const file = [resolve(resolveDir, `${path}.ts`), resolve(resolveDir, path, "index.ts")].find(existsSync);
      const newPath = file && newPathOf(file, resolveDir);
      return newPath ? { path: newPath, external: true } : undefined;
    });
  return { name: "keep-imports", setup };
}

/** Parsing is most of the time to first use, and short names cut it by a fifth. Classes keep theirs, for the console. */
async function shorten(name) {
  const file = `dist/${name}`;
  const { code, map } = await minify(readFileSync(file, "utf8"), {
    toplevel: true,
    compress: false,
    keep_classnames: true,
    format: { preserve_annotations: true, max_line_len: 200, ascii_only: true },
    sourceMap: { content: readFileSync(`${file}.map`, "utf8"), includeSources: true, url: `${name}.map` },
  });
  writeFileSync(file, code);
  writeFileSync(`${file}.map`, map);
}

async function bundleEntry(name, format, extension) {
  const sources = sourcesOf(
    await build({
      ...SETTINGS,
      entryPoints: [ENTRIES[name]],
      outfile: `dist/${name}${extension}`,
      format,
      plugins: name === "index" ? [] : [keepImports((file) => file === resolve(MAIN) && `./index${extension}`)],
    }),
  );
  // A second copy of a class would fail `instanceof`, and would not heed setDefaultBackend.
  const copied =
    name !== "index" &&
    sources.find((path) => !new RegExp(`^bindings/(${name}/|common/|geometry/(sine|tolerances))`).test(path));
  if (copied) throw new Error(`gamestruct/${name} must take what it needs of ${copied} from ${MAIN}.`);
  if (name === "index") await shorten(name + extension);
}

export async function bundle() {
  await Promise.all([
    ...Object.keys(ENTRIES).flatMap((name) => [bundleEntry(name, "esm", ".js"), bundleEntry(name, "cjs", ".cjs")]),
    build({
      ...SETTINGS,
      entryPoints: [MAIN],
      outfile: "dist/gamestruct.min.js",
      format: "iife",
      globalName: "gamestruct",
      minify: true,
    }),
  ]);
}
