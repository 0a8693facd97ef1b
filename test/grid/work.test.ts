// That the fast paths run, shown by counts of work and never by time.
import { describe, expect, test, vi } from "vitest";
import { EDIT_LOG_LENGTH } from "../../assembly/grid/constants";
import { Grid } from "../../bindings";
import { scan } from "../../bindings/grid/kernel/ts/scan";
import { gridModule, searcherIn } from "../../bindings/grid/kernel/wasm/kernel";
import { Dilation } from "../../bindings/grid/map/dilation";
import { Layer } from "../../bindings/grid/map/layer";
import { Regions } from "../../bindings/grid/map/regions";
import { BACKENDS, on } from "../support/backends";
import { footprint } from "../support/grid-oracle";

vi.mock("../../bindings/grid/kernel/ts/scan", { spy: true });
vi.mock("../../bindings/grid/map/dilation", { spy: true });

const at = (x, y) => ({ x, y });

/** How often a spied function is called during `work`. */
function countCalls(spy, work) {
  spy.mockClear();
  work();
  return spy.mock.calls.length;
}

/** 200 × 200, with three long walls to wind round. */
function winding(backend) {
  const grid = on(backend, new Grid(200, 200, { backend }));
  for (const [i, x] of [50, 100, 150].entries()) grid.fill({ x, y: 30 * (i % 2), width: 1, height: 170 }, Infinity);
  return grid;
}
const [WEST, EAST] = [at(5, 20), at(190, 20)];

describe.each(BACKENDS)("on %s", (backend) => {
  test.each([
    ["a plain unit", () => ({})],
    ["a large unit", () => ({ unitSize: 2 })],
    ["a range", () => ({ range: 3 })],
    ["partial", () => ({ partial: true })],
    ["straight", () => ({ straight: true })],
    ["blocked cells", () => ({ blocked: [at(20, 60), at(120, 90)] })],
    ["a patch of mud", (grid) => grid.setCost(70, 70, 4)],
    ["a ledge", (grid) => grid.setStep(at(70, 70), at(71, 70), false)],
    ["a link", (grid) => grid.addLink(at(0, 199), at(3, 199), 1)],
    ["a cost table that only bars", (grid) => grid.setTerrain(70, 70, 1) ?? { terrainCosts: { 1: Infinity } }],
  ])("auto jumps for %s", (_, arrange) => {
    const grid = winding(backend);
    const options = arrange(grid);
    const [auto, astar] = ["auto", "astar"].map((algorithm) => grid.findPath(WEST, EAST, { ...options, algorithm }));
    expect(auto.cost).toBeCloseTo(astar.cost, 9);
    expect(auto.expanded).toBeLessThan(astar.expanded / 50);
  });

  test.each([
    [
      "mud all over",
      (grid) => {
        for (const { x, y } of footprint(at(0, 100), 49)) grid.setCost(x, y, 1 + (x % 2));
      },
    ],
    ["a large unit, a range and partial", () => ({ unitSize: 2, range: 3, partial: true })],
    ["maxExpansions", () => ({ maxExpansions: 1e6 })],
  ])('"jps" jumps with %s', (_, arrange) => {
    const grid = winding(backend);
    const options = arrange(grid);
    const [jps, astar] = ["jps", "astar"].map((algorithm) =>
      grid.findPath(WEST, [EAST, at(199, 0)], { ...options, algorithm }),
    );
    expect(jps.cost).toBeCloseTo(astar.cost, 9);
    expect(jps.expanded).toBeLessThan(astar.expanded / 2);
  });

  test("a generous maxCost costs a partial path no more work", () => {
    const grid = winding(backend);
    const click = (maxCost) => grid.findPath(WEST, at(150, 100), { partial: true, maxCost });
    expect(click(1e6)).toEqual(click(undefined));
    expect(click(1e6).expanded).toBeLessThan(200);
  });

  test("a far-off link does not weaken the estimate of A*", () => {
    const grid = on(backend, new Grid(200, 200, { backend }));
    const work = () => grid.findPath(at(5, 5), at(150, 40), { algorithm: "astar" }).expanded;
    const before = work();
    grid.addLink(at(0, 199), at(199, 199), 1);
    expect(work()).toBeLessThanOrEqual(2 * before);
  });

  test("sixteen cost tables in turn each read the map once, and then only the cell that was edited", () => {
    const grid = winding(backend);
    const useAll = () => {
      for (let kind = 1; kind <= 16; kind++) grid.findPath(WEST, at(9, 20), { terrainCosts: { [kind]: 2 } });
    };
    expect(countCalls(Dilation, useAll)).toBeGreaterThan(16);
    expect(countCalls(Dilation, useAll)).toBe(0);
    grid.setTerrain(7, 7, 3);
    expect(countCalls(Dilation, useAll)).toBe(16);
  });

  describe("on an open 512 × 512 grid, a search that fails near its goal stays near it", () => {
    const [START, GOAL, OTHER] = [at(10, 10), at(20, 14), at(30, 20)];
    const ringRound = ({ x, y }) => footprint(at(x - 1, y - 1), 3).filter((_, i) => i !== 4);
    const ring = ringRound(GOAL);
    const toOne = (grid) => grid.findPath(START, GOAL);

    /** Expansions, scans of the TypeScript kernel and cells walked back from a goal, of one call on a new grid with these walls. */
    function measure(walls, call) {
      const grid = on(backend, new Grid(512, 512, { backend }));
      for (const { x, y } of walls) grid.setWall(x, y);
      const looks = vi.spyOn(Layer.prototype, "entries");
      scan.mockClear();
      const { status, path, expanded } = call(grid);
      const work = expanded + scan.mock.calls.length + looks.mock.calls.length;
      looks.mockRestore();
      return { status, end: path.at(-1), work };
    }

    test.each([
      {
        name: "partial, to a blocked goal",
        failing: [[], (grid) => grid.findPath(START, GOAL, { blocked: [GOAL], partial: true })],
        twin: [[GOAL], (grid) => grid.findPath(START, GOAL, { partial: true })],
        end: at(19, 14),
      },
      {
        name: "a range, within a ring of blocked cells",
        failing: [[], (grid) => grid.findPath(START, GOAL, { range: 1.5, blocked: [...ring, GOAL] })],
        twin: [[], (grid) => grid.findPath(START, GOAL, { range: 1.5, blocked: [...ring.slice(1), GOAL] })],
      },
      {
        name: "partial, to where a large unit does not fit",
        failing: [[at(25, 14)], (grid) => grid.findPath(START, at(24, 14), { unitSize: 2, partial: true })],
        twin: [[at(25, 14)], (grid) => grid.findPath(START, at(22, 14), { unitSize: 2, partial: true })],
        end: at(23, 14),
      },
      {
        name: "a sliced search to a sealed goal",
        failing: [ring, (grid) => grid.search(START, GOAL).step(1e6)],
        twin: [ring, toOne],
      },
    ])("$name", ({ failing, twin, end }) => {
      const result = measure(...failing);
      expect([result.status, result.end]).toEqual(["unreachable", end]);
      expect(result.work).toBeLessThanOrEqual(3 * measure(...twin).work);
      expect(result.work).toBeLessThan(200);
    });

    test("partial to two sealed goals labels the regions once, as to one, and searches no further", () => {
      const walls = [...ring, ...ringRound(OTHER)];
      const toTwo = (grid) => grid.findPath(START, [GOAL, OTHER], { partial: true });
      const labellings = vi.spyOn(Regions.prototype, "relabel");
      const [first, second] = [measure(walls, toTwo), measure(walls, (grid) => toTwo(grid) && toTwo(grid))];
      // Once for each of the two grids.
      expect(labellings).toHaveBeenCalledTimes(2);
      labellings.mockRestore();
      const limit = 3 * measure(walls, toOne).work;
      expect([first.status, first.end, second.end]).toEqual(["unreachable", at(18, 14), at(18, 14)]);
      expect(first.work).toBeLessThanOrEqual(limit);
      expect(second.work).toBeLessThanOrEqual(limit);
    });
  });

  test("a cached corridor that is walled off stays shut, however many edits follow far away", () => {
    for (let edits = EDIT_LOG_LENGTH - 3; edits <= EDIT_LOG_LENGTH + 3; edits++) {
      const grid = on(backend, new Grid(64, 32, { backend }));
      grid.fill({ x: 0, y: 1, width: 40, height: 31 }, Infinity);
      const status = () => grid.findPath(at(0, 0), at(60, 20), { algorithm: "jps" }).status;
      expect(status()).toBe("found");
      grid.setWall(20, 0);
      for (let i = 0; i < edits; i++) grid.setWall(5, 30, i % 2 === 1);
      expect(status()).toBe("unreachable");
    }
  });
});

test("the TypeScript kernel's scans are counted", () => {
  expect(countCalls(scan, () => winding("ts").findPath(WEST, EAST))).toBeGreaterThan(100);
});

/** The size of the lists of jumps that a trip across a wasm grid scans and keeps. */
function scannedBytes(grid, options) {
  grid.findPath(WEST, at(6, 20), options);
  const instance = gridModule.shared();
  // The cache's first word is the size of its lists.
  const cachedBytes = () => instance.u32[searcherIn(instance).scratch.jumpCache >> 2];
  const before = cachedBytes();
  expect(grid.findPath(WEST, EAST, options).status).toBe("found");
  return cachedBytes() - before;
}

test("wasm keeps the jumps that it has scanned, also through an edit elsewhere", () => {
  const grid = winding("wasm");
  const first = scannedBytes(grid);
  expect(first).toBeGreaterThan(0);
  expect(scannedBytes(grid)).toBe(0);
  grid.setWall(10, 100);
  expect(scannedBytes(grid)).toBeLessThan(first);
});

test("cost tables with the same walls and stops share their jumps, also through an edit", () => {
  const grid = winding("wasm");
  grid.setTerrain(199, 199, 1);
  const scannedWith = (factor) => scannedBytes(grid, { terrainCosts: { 1: factor } });
  const first = scannedWith(2);
  expect(first).toBeGreaterThan(0);
  expect(scannedWith(3)).toBe(0);
  grid.setWall(10, 100);
  expect(scannedWith(3)).toBeLessThan(first);
  expect(scannedWith(2)).toBe(0);
});
