// Each bundler takes an entry file, with its usual production settings, and returns one minified ES module.
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { promisify } from "node:util";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import { build, transform } from "esbuild";
import { rollup } from "rollup";
import webpack from "webpack";

async function withEsbuild(entry) {
  const { outputFiles, warnings } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  if (warnings.length > 0) throw new Error(warnings[0].text);
  return outputFiles[0].text;
}

async function withWebpack(entry) {
  const output = `${entry}.webpack.js`;
  const stats = await promisify(webpack)({
    mode: "production",
    entry,
    output: { path: dirname(output), filename: basename(output), library: { type: "module" } },
    experiments: { outputModule: true },
    performance: false,
  });
  if (stats.hasErrors() || stats.hasWarnings()) throw new Error(stats.toString("errors-warnings"));
  return readFileSync(output, "utf8");
}

async function withRollup(entry) {
  const onwarn = (warning) => {
    throw new Error(warning.message);
  };
  const { output } = await (await rollup({ input: entry, plugins: [nodeResolve()], onwarn })).generate({});
  // Rollup has no minifier of its own.
  return (await transform(output[0].code, { minify: true, format: "esm", treeShaking: false })).code;
}

export const BUNDLERS = { esbuild: withEsbuild, webpack: withWebpack, Rollup: withRollup };
