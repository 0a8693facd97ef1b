// Writes bindings/generated/: each wasm module as a string with its types, and the AssemblyScript loader as a function.
// A module is text, decoded on first use. A bundler's binary loader would decode it on import, and defeat tree-shaking.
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
  class AfterCompile {
    afterCompile(module) {
      boundary = describeBoundary(name, this.program);
      // The probe must fail wherever a kernel would, and Chrome up to 114 refuses modules over 4 KB on the main thread.
      if (name === "probe") module.addCustomSection("padding", new Uint8Array(4096));
    }
  }
  const { error } = await main([`assembly/${name}/index.ts`, ...outputs], {
    stderr: process.stderr,
    transforms: [AfterCompile],
  });
  if (error) throw error;
  const text = JSON.stringify(encode(readFileSync(`build/${name}.wasm`)));
  writeGenerated(name, `${boundary}\nexport const ${name}Wasm: string = ${text};\n`);
}

/**
 * The loader does work when it is imported, which would defeat tree-shaking, so it is bundled whole into a function.
 * That work includes making a TextDecoder, which jsdom lacks. No string crosses to wasm, so an empty class stands in.
 */
export async function embedLoader() {
  const { build } = await import("rolldown");
  const { output } = await build({
    input: "@assemblyscript/loader",
    output: { format: "iife", name: "loader", exports: "named" },
    write: false,
  });
  writeGenerated(
    "loader",
    `// @ts-nocheck
export function startLoader(): typeof import("@assemblyscript/loader") {
/*! @assemblyscript/loader, copyright the AssemblyScript Authors, Apache-2.0 */
class TextDecoder {}
${output[0].code}
return loader;
}
`,
  );
}
