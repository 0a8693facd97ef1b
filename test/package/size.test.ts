import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { describe, expect, inject, it } from "vitest";
import { encode } from "../../scripts/embed.js";
import expected from "./consumer/expected.json";
import play from "./consumer/play.cjs";
import { BUNDLERS } from "./support/bundlers";
import { tourOfCollision, tourOfGrid } from "./support/tours";

const consumer = inject("consumer");
/** How every wasm module starts. */
const WASM_HEADER = encode(Buffer.from("0061736d01000000", "hex"));
let filesWritten = 0;

function writeModule(source) {
  const file = join(consumer, `module-${filesWritten++}.mjs`);
  writeFileSync(file, source);
  return file;
}

const bundle = (source, bundler = "esbuild") => BUNDLERS[bundler](writeModule(source));

describe.each(Object.keys(BUNDLERS))("through %s", (bundler) => {
  async function load(names) {
    const code = await bundle(`export ${names} from "gamestruct";`, bundler);
    const bytes = gzipSync(code).length;
    process.stdout.write(`Size of ${names} through ${bundler}: ${bytes} bytes, minified and gzipped\n`);
    return { bytes, bundled: await import(pathToFileURL(writeModule(code)).href) };
  }

  // These are loose: they catch an import that drags in the rest of the package, and are no reason to bend the code.
  it.each([
    ["LinkedList", 2_000],
    ["PriorityQueue", 14_000],
    ["Quadtree", 52_000],
    ["Grid", 77_000],
    ["Crowd", 43_000],
  ])("ships %s in at most %i bytes, minified and gzipped", async (name, limit) => {
    const { bytes, bundled } = await load(`{ ${name} }`);
    expect(Object.keys(bundled)).toEqual([name]);
    expect(bytes).toBeLessThanOrEqual(limit);
  });

  it("ships NavMesh in at most 55000 bytes, with no wasm, and it works", async () => {
    const code = await bundle('export { NavMesh } from "gamestruct/navmesh";', bundler);
    process.stdout.write(`Size of NavMesh through ${bundler}: ${gzipSync(code).length} bytes, minified and gzipped\n`);
    expect(gzipSync(code).length).toBeLessThanOrEqual(55_000);
    expect(code).not.toContain(WASM_HEADER);
    const { NavMesh } = await import(pathToFileURL(writeModule(code)).href);
    const mesh = new NavMesh({ x: 0, y: 0, width: 100, height: 100 }, [{ x: 40, y: 20, width: 20, height: 50 }]);
    expect(mesh.findPath({ x: 10, y: 50 }, { x: 90, y: 50 }, { radius: 5 }).cost).toBeCloseTo(98.785, 3);
  });

  it("ships everything, which runs on wasm and gives the same answers, saves and errors once minified", async () => {
    const { bundled } = await load("*");
    expect(play(bundled)).toEqual(expected);

    const plain = await import(pathToFileURL(join(consumer, "node_modules/gamestruct/dist/index.js")).href);
    for (const tour of [tourOfGrid, tourOfCollision]) {
      for (const backend of ["wasm", "ts"])
        expect(JSON.stringify(tour(bundled, backend))).toBe(JSON.stringify(tour(plain, backend)));
    }
  });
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

// This is why package.json holds earcut at 3.0: later versions do work on import.
it("leaves no call, object or string in a bundle that uses none of it", async () => {
  // Away from its package.json, the bundler cannot take `sideEffects: false` on trust.
  copyFileSync(join(consumer, "node_modules/gamestruct/dist/index.js"), join(consumer, "bare.mjs"));
  const code = await bundle('import "./bare.mjs";');
  // esbuild keeps the licence comment, and numeric constants such as `1 << 20`.
  expect(code.replace(/\/\*!.*\*\//g, "")).not.toMatch(/[([{"'`]|\bnew\b/);
});
