import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, inject, it } from "vitest";

const consumer = inject("consumer");
/** How every wasm module starts, in hex. */
const WASM_HEADER = "0061736d01000000";

async function bundle(contents) {
  const stdin = { contents, resolveDir: consumer };
  const { outputFiles } = await build({ stdin, bundle: true, minify: true, format: "esm", write: false });
  return outputFiles[0].text;
}

it.each([
  ["{ LinkedList }", 2_000],
  ["{ PriorityQueue }", 10_000],
  ["*", 60_000],
])("ships %s in at most %i bytes, minified and gzipped", async (names, budget) => {
  const bytes = gzipSync(await bundle(`export ${names} from "gamestruct";`)).length;
  process.stdout.write(`Size of ${names}: ${bytes} of ${budget} bytes, minified and gzipped\n`);
  expect(bytes).toBeLessThanOrEqual(budget);
});

it.each([
  ["Deque, Graph, Heap, LinkedList, MinHeap, PathFollower, swapRemove, Tree", 0],
  ["IndexedPriorityQueue, PriorityQueue", 1],
  ["collide, PackedQuadtree, Quadtree", 1],
  ["Grid", 1],
])("ships %s with %i wasm module", async (names, modules) => {
  const code = await bundle(`export { ${names} } from "gamestruct";`);
  expect(code.split(WASM_HEADER).length - 1).toBe(modules);
});

it("leaves no call, object or string in a bundle that uses none of it", async () => {
  // Away from its package.json, the bundler cannot take `sideEffects: false` on trust.
  copyFileSync(join(consumer, "node_modules/gamestruct/dist/index.js"), join(consumer, "bare.mjs"));
  const code = await bundle('import "./bare.mjs";');
  // esbuild keeps the licence comment, and numeric constants such as `1 << 20`.
  expect(code.replace(/\/\*!.*\*\//g, "")).not.toMatch(/[([{"'`]|\bnew\b/);
});
