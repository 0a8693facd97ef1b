import fc from "fast-check";
import { expect, test } from "vitest";
import { Block } from "../../bindings/backend/block";
import { WasmModule } from "../../bindings/backend/module";
import { probeWasm } from "../../bindings/generated/probe";
import { runScript } from "../support/run-script";

const PAGE = 65_536;

function contentsOf(block) {
  const address = block.open();
  return block.instance.u8.subarray(address, address + block.bytes);
}

test("blocks keep their contents through growth, eviction and other users of the scratch space", {
  tags: ["soak"],
}, () => {
  const size = fc.oneof(fc.integer({ min: 1, max: 3_000_000 }), fc.constantFrom(PAGE, PAGE + 1, 9 << 20, 17 << 20));
  const step = fc.tuple(fc.constantFrom("make", "make", "grow", "free", "check", "scribble"), fc.nat(), size);
  const isAll = (bytes, value) => Buffer.alloc(bytes.length, value).equals(bytes);
  const module = new WasmModule(probeWasm);
  fc.assert(
    fc.property(fc.array(step, { maxLength: 30, size: "max" }), (steps) => {
      const live = [];
      for (const [action, pick, bytes] of steps) {
        const held = live[pick % live.length];
        if (action === "make" || !held) {
          const block = new Block(module, bytes);
          expect(isAll(contentsOf(block), 0)).toBe(true);
          live.push({ block, value: 1 + (pick % 200) });
          contentsOf(block).fill(live.at(-1).value);
        } else if (action === "grow") {
          const before = held.block.bytes;
          held.block.grow(before + bytes);
          expect(isAll(contentsOf(held.block).subarray(0, before), held.value)).toBe(true);
          expect(isAll(contentsOf(held.block).subarray(before), 0)).toBe(true);
          contentsOf(held.block).fill(held.value);
        } else if (action === "free") {
          live.splice(live.indexOf(held), 1);
          held.block.free();
        } else if (action === "scribble") {
          const scratch = held.block.instance.scratch(bytes);
          held.block.instance.u8.fill(255, scratch, scratch + bytes);
        } else expect(isAll(contentsOf(held.block), held.value)).toBe(true);
      }
      for (const { block, value } of live) expect(isAll(contentsOf(block), value)).toBe(true);
    }),
    { numRuns: 15 },
  );
});

test("scratch space reaches one byte past the end of memory", () => {
  const instance = new WasmModule(probeWasm).shared();
  const bytes = instance.u8.length - instance.scratch(0) + 1;
  const last = instance.scratch(bytes) + bytes - 1;
  instance.u8[last] = 7;
  expect(instance.u8[last]).toBe(7);
});

test("a working set larger than the budget settles, and stops being evicted", () => {
  const module = new WasmModule(probeWasm);
  const blocks = Array.from({ length: 40 }, () => new Block(module, 1 << 20));
  const addresses = () => blocks.map((block) => block.open());
  addresses();
  const settled = addresses();
  expect(new Set(settled).size).toBe(40);
  expect(addresses()).toEqual(settled);
});

test("30,000 quadtrees and grids that nobody frees stay on wasm and under 600 MB", { tags: ["soak"] }, () => {
  const report = runScript(`
    const { Grid, PackedQuadtree } = await import("gamestruct");
    // A row of boxes a unit apart, of which the first reaches over "reach" others.
    const boxes = Float64Array.from({ length: 2000 }, (_, i) => [i / 2, 0, 1, 1][i % 4]);
    const kept = [];
    let onWasm = 0;
    for (let i = 0; i < 30000; i++) {
      const [tree, grid] = [new PackedQuadtree(), new Grid(64, 64, { diagonals: "never" })];
      const reach = 1 + (i / 200) % 60 | 0;
      boxes[2] = 2 * reach + 0.5;
      tree.load(boxes);
      tree.query(0, 0, 1, 1);
      grid.fill({ x: 1, y: 0, width: 1, height: reach }, Infinity);
      onWasm += tree.backend === "wasm" && grid.backend === "wasm";
      if (i % 200 === 0) kept.push({ tree, grid, reach });
    }
    const right = kept.filter(({ tree, grid, reach }) =>
      tree.pairs().length === 2 * reach && grid.findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost === 2 * reach + 2);
    return { onWasm, right: right.length, megabytes: process.resourceUsage().maxRSS / 1024 };`);
  expect(report).toMatchObject({ onWasm: 30_000, right: 150 });
  expect(report.megabytes).toBeLessThan(600);
});

test("running out of wasm memory is a clear error, and nothing is lost", () => {
  const report = runScript(
    `const { PackedQuadtree, PriorityQueue } = await import("gamestruct");
    const messageOf = (call) => { try { call(); } catch (error) { return error.name + ": " + error.message; } };
    const [tree, queue] = [new PackedQuadtree(), new PriorityQueue()];
    tree.load(new Float64Array(4 * 5000));
    queue.push(7, 1);
    const messages = [
      messageOf(() => tree.pairs()),
      messageOf(() => tree.load(new Float64Array(4e6))),
      messageOf(() => queue.pushMany(new Uint32Array(8e6), new Float64Array(8e6))),
    ];
    return { messages, left: [tree.backend, tree.query(0, 0, 1, 1).length, ...queue.popMany()] };`,
    ["--wasm-max-mem-pages=640"],
  );
  expect(report.messages).toEqual(Array(3).fill(expect.stringMatching(/^RangeError: .* memory/)));
  expect(report.left).toEqual(["wasm", 5000, 7]);
});
