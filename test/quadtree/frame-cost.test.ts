// A frame's work and garbage follow what changed, and not what the tree holds or once held.

import { afterEach, describe, expect, test, vi } from "vitest";
import { Polygon, Quadtree } from "../../bindings";
import * as impacts from "../../bindings/geometry/impact";
import { IdSet } from "../../bindings/quadtree/id-set";
import { TsKernel } from "../../bindings/quadtree/kernel/ts/ts-kernel";
import { WasmKernel } from "../../bindings/quadtree/kernel/wasm/wasm-kernel";
import { Polygons } from "../../bindings/quadtree/store/polygons";
import { BACKENDS, on } from "../support/backends";
import { packedTree } from "../support/quadtree-scenes";
import { runScript } from "../support/run-script";
import { box } from "../support/shapes";

const COINS = 20_000;
const MOVERS = 100;
const FRAMES = 50;

afterEach(() => vi.restoreAllMocks());

describe.each(BACKENDS)("the cost of a frame on %s", (backend) => {
  /** How many items the frames file into trees, on average. */
  function filedPerFrame(frame) {
    const build = vi.spyOn((backend === "wasm" ? WasmKernel : TsKernel).prototype, "build");
    for (let i = 0; i < FRAMES; i++) frame(i);
    return build.mock.calls.reduce((sum, [{ count }]) => sum + count, 0) / FRAMES;
  }

  /** Mover i lies on coin i. */
  function coinsAndMovers() {
    const tree = on(backend, new Quadtree({ backend }));
    const [coins, movers] = [COINS, MOVERS].map((length) => Array.from({ length }, (_, i) => box(3 * i, 0, 1, 1)));
    for (const coin of coins) tree.insert(coin, { static: true });
    for (const mover of movers) tree.insert(mover, { layer: 2 });
    expect(tree.pairs().length).toBe(MOVERS);
    return { tree, coins, movers };
  }

  test("taking a coin a frame does not file the scenery again", () => {
    const { tree, coins } = coinsAndMovers();
    const filed = filedPerFrame((frame) => {
      tree.remove(coins[frame]);
      tree.updateAll();
      expect(tree.pairs().length).toBe(MOVERS - frame - 1);
    });
    expect(filed).toBe(MOVERS);
  });

  test("nor does moving one, or inserting one where it already is", () => {
    const { tree, coins } = coinsAndMovers();
    const filed = filedPerFrame((frame) => {
      tree.update(Object.assign(coins[frame], { y: 5 }));
      for (const coin of coins.slice(-MOVERS)) tree.insert(coin);
      expect(tree.pairs().length).toBe(MOVERS - frame - 1);
    });
    expect(filed).toBeLessThan(MOVERS + FRAMES);
  });

  test("`updateAll` and a query read and file only what moves", () => {
    const { tree, coins, movers } = coinsAndMovers();
    for (const coin of coins) coin.x = NaN;
    const filed = filedPerFrame((frame) => {
      movers[0].y = frame + 2;
      tree.updateAll();
      expect(tree.query({ x: 0, y: frame + 2.5 })).toEqual([movers[0]]);
    });
    expect(filed).toBe(MOVERS);
  });

  test("characters that look only at scenery are not filed between their moves", () => {
    const { tree, coins, movers } = coinsAndMovers();
    const filed = filedPerFrame((frame) => {
      tree.update(Object.assign(movers[frame], { y: -5 }));
      expect(tree.move(movers[frame], 0, 9, { mask: 1 }).hits[0].item).toBe(coins[frame]);
    });
    expect(filed).toBe(0);
    expect(tree.query(box(0, -5, 3 * MOVERS, 1), { mask: 2 })).toEqual(movers.slice(0, FRAMES));
  });

  test("pairs file only the 100 items that are left of 100,000", () => {
    const tree = packedTree(backend);
    const x = Float64Array.from({ length: 100_000 }, (_, id) => Math.floor(id / 2000));
    tree.load({ x, y: x });
    for (let id = 0; id < x.length; id++) if (id % 1000 !== 0) tree.remove(id);
    const filed = filedPerFrame(() => {
      tree.update(0, 0, 0, 0, 0);
      expect(tree.pairs().length).toBe(2 * 50);
    });
    expect(filed).toBe(100);
  });

  test("a ray needs no general sweep for circles that it plainly hits or misses", () => {
    const tree = packedTree(backend);
    const circles = Array.from({ length: 100 }, (_, i) => [5 * i + (i % 10 ? 1.8 : 0), 5 * i, 1]);
    tree.load(circles.flat(), { format: "circle" });
    const findImpact = vi.spyOn(impacts, "findImpact");
    expect(tree.raycastAll(-5, -5, 500, 500).length).toBe(10);
    expect(findImpact).toHaveBeenCalledTimes(0);
    tree.raycastAll(0, 0, 2, 2);
    expect(findImpact).toHaveBeenCalledTimes(1);
  });

  test("turning polygons are paired with no hull made, but for those that only just touch", () => {
    const tree = on(backend, new Quadtree({ backend }));
    const polygons = [0, 1, 4, 6.5, 20, 24].map((x) => Polygon.box(4, 2, { x, rotation: x < 20 ? 0.3 : 0 }));
    for (const polygon of polygons) tree.insert(polygon);
    const solidOf = vi.spyOn(Polygons.prototype, "solidOf");
    tree.updateAll();
    expect(
      tree
        .pairs()
        .map(([a, b]) => [a.x, b.x])
        .sort(),
    ).toEqual([
      [0, 1],
      [0, 4],
      [1, 4],
      [20, 24],
      [4, 6.5],
    ]);
    expect(solidOf.mock.calls).toEqual([[4], [5]]);
  });

  // Comparing every two of these points would take minutes.
  test("a pile of half a million points among boxes is not quadratic under `touching: false`", () => {
    const x = Float64Array.from({ length: 510_000 }, (_, id) => (id < 10_000 ? 2 * id : 5000.5));
    const size = x.map((_, id) => (id < 10_000 ? 1 : 0));
    const tree = packedTree(backend, { touching: false });
    tree.load({ x, y: size.map((side) => -side / 2), width: size, height: size });
    expect(tree.pairs().length).toBe(2 * 500_000);
  }, 30_000);

  test.each([
    ["static", "tree.insert(balls[0], { static: true })"],
    ["removed", "tree.remove(balls[0])"],
  ])("5,000 objects, of which one is %s, make under 5 KB of garbage a frame", { tags: ["soak"] }, (_, edit) => {
    const body = `const { Quadtree } = await import("gamestruct");
      const tree = new Quadtree({ backend: "${backend}" });
      const balls = Array.from({ length: 5000 }, (_, i) => ({ x: 1.5 * (i % 100) + 0.1, y: 3.1 * Math.floor(i / 100), radius: 0.9 }));
      for (const ball of balls) tree.insert(ball);
      ${edit};
      const visit = () => {};
      const run = (frames) => {
        const before = process.memoryUsage();
        for (let frame = 0; frame < frames; frame++) {
          tree.updateAll();
          tree.forEachPair(visit);
        }
        const after = process.memoryUsage();
        return (after.heapUsed + after.arrayBuffers - before.heapUsed - before.arrayBuffers) / frames;
      };
      run(300);
      const bytes = [1, 2, 3].map(() => (gc(), gc(), run(50)));
      return [tree.backend, tree.forEachPair(visit), Math.min(...bytes)];`;
    // The young space is so large that nothing is collected meanwhile, and the optimiser does not lag behind.
    const flags = ["--expose-gc", "--min-semi-space-size=64", "--no-concurrent-recompilation"];
    const [used, pairs, bytes] = runScript(body, flags);
    expect([used, pairs >= 50 * 99 - 1]).toEqual([backend, true]);
    expect(Math.abs(bytes)).toBeLessThan(5000);
  });
});

// Looking at every id ever held would take minutes.
test("a set lists the few ids left of millions without looking at the rest", () => {
  const [ids, listed] = [new IdSet(), new Int32Array(2)];
  ids.reserve(1 << 23);
  for (const id of [5, (1 << 23) - 1]) ids.add(id);
  let count = 0;
  for (let frame = 0; frame < 20_000; frame++) count += ids.writeTo(listed, 0);
  expect([count, ...listed]).toEqual([40_000, 5, (1 << 23) - 1]);
}, 30_000);
