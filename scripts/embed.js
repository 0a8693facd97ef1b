// Writes bindings/generated/: each wasm module as a string with its types, and the AssemblyScript loader as a function.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

function writeGenerated(name, source) {
  mkdirSync("bindings/generated", { recursive: true });
  writeFileSync(`bindings/generated/${name}.ts`, source);
}

/** The reverse of `decode` in bindings/backend/module.ts, which describes it. */
export function encode(bytes) {
  const digits = [...bytes].flatMap((byte) => (byte < 80 ? [byte] : [79 + Math.floor(byte / 80), byte % 80]));
  return Buffer.from(digits.map((digit) => digit + 35)).toString();
}

/** Compiles assembly/<name>. The binary and its text form stay in build/ for reading. */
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
  const { error } = await main([`assembly/${name}/index.ts`, "--target", name, ...outputs], {
    stderr: process.stderr,
    transforms: [ReadBoundary],
  });
  if (error) throw error;
  const text = JSON.stringify(encode(readFileSync(`build/${name}.wasm`)));
  writeGenerated(name, `${boundary}\nexport const ${name}Wasm: string = ${text};\n`);
}

/** Most of the loader wraps exports for AssemblyScript's managed objects and reads its strings. Our modules have none. */
const withoutWrappers = {
  name: "without-wrappers",
  setup: (bundler) =>
    bundler.onLoad({ filter: /loader/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8")
        .replaceAll("= postInstantiate(extended, instance)", "= instance.exports")
        .replace("return getStringImpl(memory.buffer, ptr)", "return ptr"),
    })),
};

/**
 * The loader does work when it is imported, so it is wrapped in a function. It also makes a TextDecoder, which jsdom
 * lacks; no string crosses our wasm boundary, so an empty class takes its place.
 */
export async function embedLoader() {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    stdin: {
      contents: 'import { instantiateSync } from "@assemblyscript/loader"; loader = { instantiateSync };',
      resolveDir: ".",
    },
    bundle: true,
    format: "iife",
    target: "es2022",
    write: false,
    plugins: [withoutWrappers],
  });
  writeGenerated(
    "loader",
    `// @ts-nocheck
export function startLoader(): { instantiateSync(module: WebAssembly.Module): { exports: WebAssembly.Exports } } {
/*! @assemblyscript/loader, copyright the AssemblyScript Authors, Apache-2.0 */
class TextDecoder {}
let loader;
${outputFiles[0].text}
return loader;
}
`,
  );
}
