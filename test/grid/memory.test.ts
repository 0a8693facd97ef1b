import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { describe, expect, test, vi } from "vitest";
import { LAST_STAMP, STAMP_STEP } from "../../assembly/grid/constants";
import { seededRandom } from "../../bench/support/random";
import { Grid } from "../../bindings";
import { Block } from "../../bindings/backend/block";
import { workspaceFor } from "../../bindings/grid/kernel/ts/kernel";
import { gridModule, searcherIn } from "../../bindings/grid/kernel/wasm/kernel";
import { Lattice } from "../../bindings/grid/map/lattice";
import { BACKENDS, on } from "../support/backends";
import { forMixes } from "../support/grid-mixes";
import { checkResult, Scene } from "../support/grid-scenes";
import { evictAll, leaveNoSpareRoom } from "../support/memory";
import { heapGrowth } from "../support/run-script";

const at = (x, y) => ({ x, y });

/** Live buffers and wasm memory, whether or not their pages have been touched. */
function allocatedBytes() {
  setFlagsFromString("--expose-gc");
  // Buffers that one collection finds dead are only sure to be freed by the next.
  runInNewContext("gc(); gc(); gc()");
  return process.memoryUsage().external;
}

function checkOneSearch(scene) {
  const [start, goal] = [scene.point(), scene.goals()];
  const options = scene.pathOptions(start, goal);
  const result = scene.ask((grid) => grid.findPath(start, goal, options));
  checkResult(scene.model, start, goal, options, result);
}

test("a path through bends is read rightly when its search has grown the memory", () => {
  // A grid this large has an instance of its own, which its first search must grow.
  const grid = on("wasm", new Grid(1500, 1500));
  grid.fill({ x: 0, y: 0, width: 42, height: 4 }, Infinity);
  for (const [x, y, width, height] of [
    [0, 0, 40, 1],
    [39, 0, 1, 3],
    [20, 2, 20, 1],
  ])
    grid.fill({ x, y, width, height }, 1);
  expect(grid.findPath(at(0, 0), at(20, 2)).path.slice(39, 43)).toEqual([at(39, 0), at(39, 1), at(39, 2), at(38, 2)]);
});

test("grids and sliced searches keep their answers through eviction and growth", () => {
  const scenes = Array.from({ length: 20 }, (_, seed) => new Scene(seed));
  for (let round = 1; round <= 8; round++) {
    const pending = scenes.map((scene) => {
      const [start, goal] = [scene.point(), scene.point()];
      const { path } = scene.ask((grid) => grid.findPath(start, goal, { algorithm: "astar" }));
      return [scene.grids[0].search(start, goal), path];
    });
    // Together these pass the budget of resident blocks, and each round needs more working space than the last.
    for (let i = 0; i < 6; i++) {
      const side = 300 + 60 * round;
      const other = on("wasm", new Grid(side, side));
      other.setCost(1, 1, 9);
      expect(other.findPath(at(0, side - 1), at(side - 1, side - 1)).cost).toBe(side - 1);
      expect(other.flowField(at(5, 5), { maxCost: 40 }).costAt(5, 45)).toBe(40);
    }
    for (const [search, path] of pending) expect(search.step(Infinity).path).toEqual(path);
    for (const scene of scenes) {
      scene.edit();
      checkOneSearch(scene);
    }
  }
});

test("30,000 grids that are never disposed stay on wasm and under 600 MB", () => {
  const kept = [];
  let peak = 0;
  for (let i = 0; i < 30_000; i++) {
    const grid = new Grid(64, 64);
    grid.setWall(1 + (i % 62), 0);
    if (i % 200 !== 0) continue;
    kept.push([on("wasm", grid), 1 + (i % 62)]);
    peak = Math.max(peak, process.memoryUsage.rss());
  }
  expect(peak).toBeLessThan(600e6);
  for (const [grid, wallX] of kept) {
    expect(grid.findPath(at(wallX - 1, 0), at(wallX + 1, 0)).cost).toBe(4);
  }
});

test("the points of a result hold plain integers", () => {
  // Once any { x, y } holds a fraction or NaN, V8 boxes the numbers of all. Importing the package must make none.
  const work = "const held = new Grid(400, 400).fieldOfView({ x: 0, y: 0 }, Infinity);";
  expect(heapGrowth("Grid", work) / 400 ** 2).toBeLessThan(65);
});

test("a cost function may use other grids while one is being read", () => {
  const cost = (tile) => {
    new Grid(900, 900).setCost(0, 0, 2);
    return Number(tile);
  };
  const grid = on("wasm", Grid.from(["191", "121"], { cost, diagonals: "never" }));
  expect(grid.findPath(at(0, 0), at(2, 0)).cost).toBe(5);
});

test("a large grid in use is not evicted by a small one made each frame", () => {
  evictAll();
  const grid = on("wasm", new Grid(1024, 1024));
  grid.setCost(1, 1, 3);
  const evict = vi.spyOn(Block.prototype, "evict");
  // Eviction starts once the small grids have filled whatever room the memory has.
  for (let frame = 0; frame < 5000 && evict.mock.calls.length < 300; frame++) {
    expect(grid.findPath(at(5, 5), at(9, 5)).cost).toBe(4);
    new Grid(150, 150).setCost(0, 0, 2);
  }
  const evicted = evict.mock.contexts.map((block) => block.bytes);
  evict.mockRestore();
  expect(evicted.length).toBeGreaterThanOrEqual(300);
  expect(Math.max(...evicted)).toBeLessThan(1024 * 1024);
});

/** A stand-in for `value` that calls `onRead` whenever any part of it is read. */
function watched(value, onRead) {
  if (typeof value !== "object") return value;
  return new Proxy(value, { get: (target, name) => onRead() ?? watched(target[name], onRead) });
}

test("a getter in any argument may use another grid, or throw, and the call is none the worse", () => {
  const other = new Grid(40, 40);
  const meddle = () => {
    evictAll();
    other.flowField(at(3, 3), { maxCost: 3 });
  };
  forMixes(12, {}, (scene) => {
    const [grid] = scene.grids;
    const [start, goal] = [scene.point(), scene.point()];
    const options = { ...scene.goalOptions(), blocked: [scene.point()], terrainCosts: { 1: 2 }, maxCost: 1e300 };
    const path = scene.walk(options);
    const calls = [
      (wrap) => grid.findPath(wrap(start), wrap([goal]), wrap(options)).path,
      (wrap) => grid.search(wrap(start), wrap(goal), wrap(options)).step(1e6).path,
      (wrap) => grid.isReachable(wrap(start), wrap(goal), wrap(options)),
      (wrap) => grid.flowField(wrap([goal]), wrap({ ...options, goalCosts: [2] })).costAt(start.x, start.y),
      (wrap) => grid.movementRange(wrap(start), Infinity, wrap(options)),
      (wrap) => grid.fieldOfView(wrap(start), 9, wrap(options)),
      (wrap) => grid.hasLineOfSight(wrap(start), wrap(goal), wrap(options)),
      (wrap) => grid.canStep(wrap(path[0]), wrap(path.at(-1)), wrap(options)),
      (wrap) => grid.smooth(wrap(path), wrap(options)),
      (wrap) => grid.isPathClear(wrap(path), wrap(options)),
    ];
    const saved = grid.toJSON();
    for (const call of calls) {
      let reads = 0;
      const expected = call((value) => watched(value, () => void reads++));
      expect(call((value) => watched(value, meddle))).toEqual(expected);
      const failLast = () => (--reads === 0 ? expect.fail("the last read") : undefined);
      expect(() => call((value) => watched(value, failLast))).toThrow("the last read");
      expect(grid.toJSON()).toEqual(saved);
    }
  });
});

describe("with no room to spare in the memory", () => {
  leaveNoSpareRoom();

  test("searches and flow fields keep to the scratch that they ask for", () => {
    forMixes(40, {}, (scene) => {
      checkOneSearch(scene);
      const goals = Array.from({ length: 600 }, () => scene.point());
      const [start, options] = [scene.point(), scene.goalOptions()];
      scene.ask((grid) => grid.findPath(start, goals, options));
      scene.ask((grid) => grid.flowField(goals[0], options).costAt(start.x, start.y));
    });
  });
});

test("searches stay right when the stamps run out", () => {
  const scene = new Scene(3, { maxSide: 30 });
  const stamped = [searcherIn(gridModule.shared()).scratch, workspaceFor(new Lattice(1, 1, 0, 1, 1)).nodes];
  for (const each of stamped) each.stamp = LAST_STAMP - 5 * STAMP_STEP;
  for (let i = 0; i < 30; i++) checkOneSearch(scene);
  for (const each of stamped) expect(each.stamp).toBeLessThan(100 * STAMP_STEP);
});

test("the backends agree while the open list grows, whatever the spread of costs", { tags: ["soak"] }, () => {
  for (const dearest of [9, 1e7]) {
    const random = seededRandom(dearest);
    const costs = Array.from({ length: 300 * 300 }, () => 1 + dearest * random() ** 4);
    const goals = Array.from({ length: 3000 }, (_, i) => at(i % 300, 30 * Math.floor(i / 300)));
    const [wasm, ts] = BACKENDS.map((backend) => {
      const grid = on(backend, Grid.fromFlat(costs, 300, { backend, cost: Number }));
      const { cost } = grid.findPath(at(150, 150), at(0, 299));
      const everywhere = grid.movementRange(at(150, 150), Infinity);
      expect(cost / everywhere.find(({ x, y }) => x === 0 && y === 299).cost).toBeCloseTo(1, 6);
      expect(everywhere.every((cell, i) => i === 0 || cell.cost >= everywhere[i - 1].cost)).toBe(true);
      const field = grid.flowField(goals);
      expect(field.costAt(7, 299) / grid.findPath(at(7, 299), goals).cost).toBeCloseTo(1, 6);
      return JSON.stringify(everywhere.map((cell) => [cell, field.costAt(cell.x, cell.y), field.next(cell.x, cell.y)]));
    });
    expect(wasm === ts).toBe(true);
  }
});

describe.each(BACKENDS)("on %s", (backend) => {
  test("4096 × 4096 with costs, regions and searches across it takes under 32 bytes a cell", { tags: ["soak"] }, () => {
    const before = allocatedBytes();
    const grid = on(backend, new Grid(4096, 4096, { backend }));
    grid.fill({ x: 2000, y: 0, width: 1, height: 4000 }, Infinity);
    grid.fill({ x: 4094, y: 0, width: 2, height: 2 }, Infinity);
    grid.setWall(4095, 0, false);
    expect(grid.findPath(at(0, 0), at(4095, 4095)).status).toBe("found");
    for (let i = 0; i < 9; i++) expect(grid.isReachable(at(0, 0), at(4095, 0))).toBe(false);
    grid.setCost(9, 9, 2);
    expect(grid.findPath(at(0, 4095), at(4095, 4095)).cost).toBe(4095);
    expect(grid.findPath(at(0, 0), at(4095, 0)).expanded).toBe(0);
    const bytesPerCell = (allocatedBytes() - before) / 4096 ** 2;
    expect(bytesPerCell).toBeGreaterThan(8);
    expect(bytesPerCell).toBeLessThan(32);
    grid.dispose();
  });
});
