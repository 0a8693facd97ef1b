import { afterEach, expect, test } from "vitest";
import * as gamestruct from "../../bindings";
import { runScript } from "../support/run-script";

const { Grid, IndexedPriorityQueue, isWasmSupported, PackedQuadtree, PriorityQueue, Quadtree, setDefaultBackend } =
  gamestruct;

const MAKERS = Object.entries({
  PriorityQueue: (options) => new PriorityQueue(options),
  IndexedPriorityQueue: (options) => new IndexedPriorityQueue(options),
  PackedQuadtree: (options) => new PackedQuadtree(options),
  Quadtree: (options) => new Quadtree(options),
  Grid: (options) => new Grid(2, 2, options),
});

afterEach(() => setDefaultBackend("auto"));

test.each(MAKERS)("%s takes its option, then the default, then wasm", (_, make) => {
  const earlier = make();
  setDefaultBackend("ts");
  expect([earlier, make(), make({ backend: "wasm" }), make({ backend: "auto" })].map((made) => made.backend)).toEqual([
    "wasm",
    "ts",
    "wasm",
    "wasm",
  ]);
  expect(() => make({ backend: "native" })).toThrow(/backend .* "native"/);
  expect(() => make(null)).toThrow(/options .* null/);
});

test("an unknown default backend is refused by name", () => {
  expect(() => setDefaultBackend("native")).toThrow(/backend .* "native"/);
});

test("wasm is supported under plain Node", () => {
  expect(isWasmSupported()).toBe(true);
});

const USE_ALL_THREE = `
  const { Grid, PackedQuadtree, PriorityQueue, isWasmSupported } = await import("gamestruct");
  const [grid, tree, queue] = [new Grid(5, 1), new PackedQuadtree(), new PriorityQueue()];
  tree.load([0, 0, 2, 2, 1, 1, 2, 2]);
  queue.pushMany([1, 2], [9, 3]);
  let refusal;
  try { new Grid(1, 1, { backend: "wasm" }); } catch (error) { refusal = [error.message, error.cause instanceof Error]; }
  return {
    supported: isWasmSupported(),
    backends: [grid.backend, tree.backend, queue.backend],
    answers: [grid.findPath({ x: 0, y: 0 }, { x: 4, y: 0 }).cost, [...tree.pairs()], queue.pop()],
    refusal,
  };`;

const FALLEN_BACK = {
  supported: false,
  backends: ["ts", "ts", "ts"],
  answers: [4, [0, 1], 2],
  refusal: [expect.stringContaining('"wasm" backend cannot start'), true],
};

test("auto falls back where there is no WebAssembly", () => {
  expect(runScript(USE_ALL_THREE, ["--jitless"])).toEqual(FALLEN_BACK);
});

test("auto falls back where wasm compiles but gets no memory", () => {
  expect(runScript(USE_ALL_THREE, ["--wasm-max-mem-pages=1"])).toEqual(FALLEN_BACK);
});

/** As Chrome up to 114 does on the main thread. */
const refuseOver = (bytes) => `
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [binary]) {
      if (binary.byteLength > ${bytes}) throw new RangeError("The buffer is too large.");
      return new Module(binary);
    },
  });`;

test.each([4096, 10_000])("wasm is not said to be supported where modules over %i bytes are refused", (bytes) => {
  expect(runScript(refuseOver(bytes) + USE_ALL_THREE)).toMatchObject({ ...FALLEN_BACK, backends: expect.any(Array) });
});

test("a program that has loaded no structure yet is told the truth too", () => {
  const ask = `return (await import("./dist/modules/bindings/backend/choice.js")).isWasmSupported();`;
  expect([runScript(ask), runScript(refuseOver(4096) + ask)]).toEqual([true, false]);
});
