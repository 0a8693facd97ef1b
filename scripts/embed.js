// Writes bindings/generated/: each wasm module as a string with its types, and the AssemblyScript loader as a function.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

function writeGenerated(name, source) {
  mkdirSync("bindings/generated", { recursive: true });
  writeFileSync(`bindings/generated/${name}.ts`, source);
}

/**
 * Compiles assembly/<name>. The binary and its text form stay in build/ for reading. It is embedded as hex, which
 * gzips smaller than base64 since it keeps the bytes in step.
 */
export async function embedModule(name) {
  const { main } = await import("assemblyscript/asc");
  const { describeBoundary } = await import("./boundary.js");
  const outputs = ["--outFile", `build/${name}.wasm`, "--textFile", `build/${name}.wat`];
  let boundary;
  class ReadBoundary {
    afterCompile() {
      boundary = describeBoundary(name, this.program);
    }
  }
  const { error } = await main([`assembly/${name}/index.ts`, ...outputs], {
    stderr: process.stderr,
    transforms: [ReadBoundary],
  });
  if (error) throw error;
  const hex = readFileSync(`build/${name}.wasm`, "hex");
  writeGenerated(name, `${boundary}\nexport const ${name}Wasm: string = "${hex}";\n`);
}

/**
 * The loader does work when it is imported, so it is wrapped in a function. It also makes a TextDecoder, which jsdom
 * lacks; no string crosses our wasm boundary, so an empty class takes its place.
 */
export async function embedLoader() {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    stdin: { contents: 'export { instantiateSync } from "@assemblyscript/loader";', resolveDir: "." },
    bundle: true,
    format: "iife",
    globalName: "loader",
    target: "es2022",
    write: false,
  });
  writeGenerated(
    "loader",
    `// @ts-nocheck
export function startLoader(): { instantiateSync(module: WebAssembly.Module): { instance: WebAssembly.Instance } } {
/*! @assemblyscript/loader, copyright the AssemblyScript Authors, Apache-2.0 */
class TextDecoder {}
${outputFiles[0].text}
return loader;
}
`,
  );
}
