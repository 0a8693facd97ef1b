// The search by tiles, on maps that have several, and the fields that run it only as far as they are read.
import { afterEach, describe, expect, test, vi } from "vitest";
import { PAUSED } from "../../assembly/grid/constants";
import { MAP_KINDS } from "../../bench/scenes/maps";
import { hills } from "../../bench/scenes/terrain";
import { seededRandom } from "../../bench/support/random";
import { Grid } from "../../bindings";
import { Totals } from "../../bindings/grid/fields/totals";
import { TotalsStore } from "../../bindings/grid/kernel/totals-store";
import { tsKernel } from "../../bindings/grid/kernel/ts/kernel";
import { wasmKernel } from "../../bindings/grid/kernel/wasm/kernel";
import { Layer } from "../../bindings/grid/map/layer";
import { TileSearch } from "../../bindings/grid/search/tiles/tile-search";
import { BACKENDS, on } from "../support/backends";
import { MixedScene } from "../support/grid-mixes";
import { checkResult, forSeeds, Scene } from "../support/grid-scenes";
import { runScript } from "../support/run-script";

afterEach(() => vi.restoreAllMocks());

const { advance } = TileSearch.prototype;
const at = (x, y) => ({ x, y });
const palettes = [
  [1, 1, 1, 3],
  [1, 2, 5, 9],
  [0.1, 0.3, 0.7],
  [1e-9, 1, 1e9],
  [1, 1, 1, 1e20],
  [1e290, 3e290],
  [1e-320, 3e-320],
];
const makeScene = (seed) =>
  new (seed & 3 ? MixedScene : Scene)(seed, { maxSide: 50, palettes, walls: [0, 0.02, 0.1, 0.3] });

/** The searches by tiles that advance during `work`. */
function searchesIn(work) {
  const stretches = vi.spyOn(TileSearch.prototype, "advance");
  stretches.mockClear();
  work();
  return [...new Set(stretches.mock.contexts)].map(({ run }) => run);
}

test("paths over tiles agree with Dijkstra, with edits in between", () => {
  const searches = searchesIn(() =>
    forSeeds(60, makeScene, (scene) => {
      for (let round = 0; round < 5; round++) {
        const [start, goal, options] = [scene.point(), scene.goals(), scene.goalOptions()];
        if (scene.chance(0.2)) options.maxCost = scene.costLimit(scene.model.seenBy(options, start).reach([start]));
        if (scene.chance(0.2)) options.partial = true;
        checkResult(
          scene.model,
          start,
          goal,
          options,
          scene.ask((grid) => grid.findPath(start, goal, options)),
        );
        scene.edit();
      }
    }),
  );
  expect(searches.length).toBeGreaterThan(40);
});

test("a field gives the same answers in any order of reads, between edits and after dispose", {
  tags: ["soak"],
}, () => {
  forSeeds(60, makeScene, (scene) => {
    const [goals, options] = [scene.goals(), { ...scene.goalOptions(), partial: scene.chance(0.3) }];
    const read = (field, { x, y }) => [field.direction(x + 0.2, y - 0.1), field.next(x, y), field.costAt(x, y)];
    const whole = scene.grids[0].flowField(goals, options);
    const expected = scene.model.cells().map((cell) => read(whole, cell));
    const fields = Array.from({ length: 6 }, (_, index) => scene.grids[index & 1].flowField(goals, options));
    for (const [index, field] of fields.entries()) {
      if (index === 4) for (const grid of scene.grids) grid.dispose();
      for (const cell of scene.points(20)) {
        expect(read(field, cell)).toEqual(expected[cell.y * scene.model.width + cell.x]);
        if (index < 4) scene.edit();
      }
    }
  });
});

test("a flood of passages, loops and rooms gives the totals that tiles do", () => {
  const floods = vi.spyOn(wasmKernel, "flood");
  const stretches = vi.spyOn(TileSearch.prototype, "advance");
  const { width, walls } = MAP_KINDS.maze(40);
  for (let seed = 0; seed < 24; seed++) {
    const random = seededRandom(seed);
    const anywhere = () => at(Math.floor(random() * width), Math.floor(random() * width));
    const diagonals = ["never", "noCornerCutting", "noCornerCutting", "always"][seed & 3];
    const cost = (wall) => (wall && random() > 0.08 ? Infinity : 1 + Math.floor(random() * (seed % 3) * 4));
    const grid = on("wasm", Grid.fromFlat(walls, width, { backend: "wasm", diagonals, cost }));
    for (let room = 0; room < 12; room++)
      grid.fill({ ...at(2 + 3 * room, Math.floor(random() * 36)), width: 3, height: 3 }, 1);
    if (seed % 5 === 0) grid.setStep(at(9, 9), at(10, 9), false);
    const [goals, options] = [[at(9, 9), anywhere()], { maxCost: seed % 4 === 1 ? 60 : undefined }];
    const costsIf = (floods) => {
      stretches.mockImplementation(function (layer, stretch, total) {
        return floods ? PAUSED : advance.call(this, layer, { ...stretch, mazeVisits: Infinity }, total);
      });
      const field = grid.flowField(goals, options);
      return Array.from(walls, (_, cell) => field.costAt(cell % width, Math.floor(cell / width)));
    };
    expect(costsIf(true)).toEqual(costsIf(false));
  }
  expect(floods).toHaveBeenCalledTimes(24);
});

test("the two kernels settle the same tiles for a path, and so take the same of equal ways", () => {
  const { width, costs } = hills(128);
  const grids = BACKENDS.map((backend) =>
    on(backend, Grid.fromFlat(costs, width, { backend, cost: (cost) => (cost > 7 ? Infinity : 1 + (cost >> 2)) })),
  );
  for (const grid of grids) grid.addLink(at(64, 20), at(30, 90), 40);
  const random = seededRandom(7);
  const anywhere = () => at(Math.floor(random() * width), Math.floor(random() * width));
  let searched = 0;
  for (let trip = 0; trip < 40; trip++) {
    const [start, goal] = [anywhere(), anywhere()];
    const [first, second] = grids.map((grid) => {
      const results = [];
      const runs = searchesIn(() => results.push(grid.findPath(start, goal, { range: trip % 3 })));
      return { results, work: runs.map(({ tileCount, visits }) => [tileCount, visits]) };
    });
    expect(first).toEqual(second);
    searched += first.work.length;
  }
  expect(searched).toBeGreaterThan(20);
});

test("a field that runs out of wasm memory throws, and leaves the grid fit for the next", () => {
  const report = runScript(
    `const { Grid } = await import("gamestruct");
    const grid = new Grid(1400, 1400, { backend: "wasm" });
    const inEachTile = Array.from({ length: 90 * 90 }, (_, i) => ({ x: 15 * (i % 90), y: 15 * Math.floor(i / 90) }));
    const field = grid.flowField(inEachTile, { blocked: [{ x: 3, y: 0 }] });
    try {
      return field.costAt(5, 5);
    } catch (error) {
      return [error.name, grid.flowField({ x: 0, y: 0 }).costAt(40, 0)];
    }`,
    ["--wasm-max-mem-pages=400"],
  );
  expect(report).toEqual(["RangeError", 40]);
});

describe("a field on wasm", () => {
  const { width, costs } = hills(256);
  const terrain = (backend) => on(backend, Grid.fromFlat(costs, width, { backend, cost: Number }));

  test("keeps all the totals of only the tiles that are read", () => {
    const taken = vi.spyOn(TotalsStore.prototype, "take");
    const [search] = searchesIn(() => terrain("wasm").flowField(at(250, 250)).costAt(20, 20));
    expect(search.tileCount).toBeGreaterThan(200);
    expect(taken).toHaveBeenCalledTimes(1);
  });

  test("is not copied in and out for each tile by reads that creep outward", () => {
    const field = terrain("wasm").flowField(at(0, 0));
    const [search] = searchesIn(() => field.costAt(200, 200));
    const [stretches, before] = [vi.spyOn(search, "advance"), search.visits];
    field.costAt(203, 203);
    expect(stretches).toHaveBeenCalledTimes(1);
    expect(search.visits - before).toBeGreaterThanOrEqual(Math.floor(search.tileCount / 32));
  });

  test("goes on rightly after other fields, paths and new grids have used its working memory", () => {
    const [grid, twin] = [terrain("wasm"), terrain("ts")];
    const goals = [at(5, 5), at(250, 128)];
    const [fields, expected] = [grid, twin].map((each) => goals.map((goal) => each.flowField(goal)));
    for (let far = 0; far < width; far += 17) {
      for (const index of [0, 1])
        expect(fields[index].costAt(far, 255 - far)).toBe(expected[index].costAt(far, 255 - far));
      grid.findPath(at(far, 0), at(128, 128));
      on("wasm", new Grid(300, 300, { backend: "wasm" }))
        .flowField(at(0, 0))
        .costAt(far, 99);
    }
  });
});

describe.each(BACKENDS)("on %s", (backend) => {
  const gridOf = ({ width, walls, costs }) =>
    on(
      backend,
      Grid.fromFlat(walls, width, { backend, cost: (wall, x, y) => (wall ? Infinity : (costs?.[y * width + x] ?? 1)) }),
    );

  test("a long path on terrain settles each of its tiles about once, and a short one needs none", () => {
    const grid = gridOf(hills(256));
    const [search] = searchesIn(() => grid.findPath(at(20, 30), at(150, 100)));
    expect(search.tileCount).toBeLessThan(260);
    expect(search.visits).toBeLessThan(1.4 * search.tileCount);
    expect(searchesIn(() => grid.findPath(at(20, 30), at(22, 31)))).toEqual([]);
  });

  test("a goal is reachable by links whose costs overflow", () => {
    const grid = on(backend, new Grid(90, 40, { backend }));
    for (const x of [30, 60]) {
      grid.fill({ x, y: 0, width: 1, height: 40 }, Infinity);
      grid.addLink(at(x - 1, 20), at(x + 1, 20), Number.MAX_VALUE);
    }
    expect(searchesIn(() => expect(grid.isReachable(at(0, 0), at(89, 39))).toBe(true))).toHaveLength(1);
  });

  test("a field that is read in one corner holds only that corner, whatever lies or changes far away", () => {
    const grid = on(backend, new Grid(1024, 1024, { backend }));
    grid.addLink(at(900, 900), at(1000, 900), 1);
    const [field, copies] = [grid.flowField(at(5, 5)), vi.spyOn(Layer.prototype, "copyFrom")];
    grid.fill({ x: 500, y: 500, width: 200, height: 200 }, Infinity);
    const [search] = searchesIn(() => expect(field.costAt(40, 5)).toBe(35));
    for (let cell = 0; cell < 400; cell++) field.direction(6 + (cell % 20), 6 + Math.floor(cell / 20));
    expect(search.tileCount).toBeLessThan(20);
    expect(copies).not.toHaveBeenCalled();
  });

  test("reads that creep over a field with many blocked cells do not make walls of them all for each tile", () => {
    const blocked = Array.from({ length: 1280 }, (_, index) => at(3 * (index % 64), 9 * (index >> 6) + 4));
    const field = on(backend, new Grid(200, 200, { backend })).flowField(at(0, 0), { blocked });
    searchesIn(() => {
      for (let y = 0; y < 200; y += 3) for (let x = 1; x < 200; x += 15) expect(field.costAt(x, y)).toBeLessThan(400);
    });
    expect(TileSearch.prototype.advance.mock.calls.length).toBeLessThan(20);
  });

  test("a field does not see a wall that is built just across the edge of a tile", () => {
    const grid = on(backend, new Grid(64, 64, { backend }));
    const field = grid.flowField(at(30, 5));
    grid.setWall(16, 5);
    expect(field.next(15, 5)).toEqual(at(16, 5));
  });

  test("a path takes a link that ends several tiles from the goal, away from the start", () => {
    const grid = on(backend, new Grid(200, 40, { backend }));
    for (let y = 1; y < 40; y += 2) grid.fill({ x: 0, y, width: 200, height: 1 }, 2);
    grid.addLink(at(10, 20), at(170, 20), 1);
    expect(searchesIn(() => expect(grid.findPath(at(5, 20), at(100, 20)).cost).toBe(76))).toHaveLength(1);
    expect(grid.flowField(at(100, 20)).costAt(5, 20)).toBe(76);
  });

  test("a field leaves the stops of jumps unmarked, for the first path to see to", () => {
    const [grid, stops] = [gridOf(hills(64)), vi.spyOn(Layer.prototype, "flipStop")];
    const cost = grid.flowField(at(60, 60)).costAt(2, 2);
    expect(stops).not.toHaveBeenCalled();
    expect(grid.findPath(at(2, 2), at(60, 60), { algorithm: "jps" }).cost).toBeCloseTo(cost, 6);
  });

  test("a field heads for the group that reads it, and spreads evenly for reads all over", () => {
    const field = on(backend, new Grid(600, 600, { backend })).flowField(at(300, 300));
    const [search] = searchesIn(() => field.direction(590, 300));
    expect(search.tileCount).toBeLessThan(150);
    const stretches = vi.spyOn(search, "advance");
    for (let far = 10; far < 290; far += 5) field.costAt(300 + (far % 10 ? far : -far), 300 + (far % 15 ? far : -far));
    expect(new Set(stretches.mock.calls.map(([, { aim }]) => aim)).size).toBeLessThan(8);
  });

  test("a field that turns to another read takes up the goals that it had put off", () => {
    const random = seededRandom(1);
    const anywhere = () => at(Math.floor(random() * 200), Math.floor(random() * 200));
    const grid = on(backend, new Grid(200, 200, { backend, diagonals: "never" }));
    for (let round = 0; round < 20; round++) {
      const goals = Array.from({ length: 4 }, anywhere);
      const field = grid.flowField(goals);
      for (const { x, y } of Array.from({ length: 5 }, anywhere))
        expect(field.costAt(x, y)).toBe(Math.min(...goals.map((goal) => Math.abs(goal.x - x) + Math.abs(goal.y - y))));
    }
  });

  test("a flood does not climb a ledge in a passage", () => {
    const grid = on(backend, new Grid(40, 1, { backend }));
    grid.setStep(at(21, 0), at(20, 0), false);
    vi.spyOn(TileSearch.prototype, "advance").mockReturnValue(PAUSED);
    const field = grid.flowField(at(0, 0));
    expect([field.costAt(20, 0), field.costAt(21, 0)]).toEqual([20, Infinity]);
  });

  test("the first read of a position settles each neighbour that is no dearer, by whatever way", () => {
    const grid = on(backend, new Grid(48, 48, { backend }));
    grid.fill({ x: 13, y: 15, width: 1, height: 17 }, Infinity);
    const reads = vi.spyOn(Totals.prototype, "at");
    // The cheapest way from (27, 28) goes round the foot of the wall, through tiles that the read itself can do without.
    const total = grid.flowField(at(9, 21)).costAt(28, 27);
    const beside = reads.mock.contexts[0].peek(27, 28);
    expect(beside).toBeCloseTo(19 + 7 * Math.SQRT2, 9);
    expect(beside).toBeLessThan(total);
  });

  test("behind a cost so large that rounding hides all others, reads explore the plateau once between them", () => {
    const grid = on(backend, new Grid(40, 20, { backend }));
    grid.fill({ x: 3, y: 0, width: 1, height: 20 }, 1e20);
    // No level move leads into these, so no earlier read has come to them.
    const mounds = Array.from({ length: 15 }, (_, index) => at(8 + 2 * index, 10));
    for (const { x, y } of mounds) grid.setCost(x, y, 1e20);
    const firstReads = mounds.map(({ x, y }) => grid.flowField(at(0, 0)).next(x, y));
    const field = grid.flowField(at(0, 0));
    field.next(39, 19);
    const peeks = vi.spyOn(Totals.prototype, "peek");
    expect(mounds.map(({ x, y }) => field.next(x, y))).toEqual(firstReads);
    expect(firstReads.map(({ x }) => x)).toEqual(mounds.map(({ x }) => x - 1));
    expect(peeks.mock.calls.length).toBeLessThan(40 * 20);
  });

  test("in a maze a field gives way to one flood, and a path to A*, with the same answers", () => {
    const maze = MAP_KINDS.maze(128);
    const grid = gridOf({ ...maze, costs: maze.walls.map((_, cell) => 1 + (cell % 3)) });
    const open = [...maze.walls.keys()].filter((cell) => !maze.walls[cell]).map((cell) => at(cell % 128, cell >> 7));
    const flood = vi.spyOn(backend === "wasm" ? wasmKernel : tsKernel, "flood");
    const read = (field) => open.map(({ x, y }) => [field.costAt(x, y), field.next(x, y)]);
    const flooded = read(grid.flowField(open[0]));
    expect(flood).toHaveBeenCalledTimes(1);
    const { totals, arrivals } = flood.mock.results[0].value;
    // Wasm runs along passages, and leaves their cells out of its waves.
    expect(arrivals.filter(Boolean).length < 0.7 * open.length).toBe(backend === "wasm");
    expect(totals.filter(Number.isFinite)).toHaveLength(open.length);
    const [farthest] = flooded.map(([cost], index) => [cost, open[index]]).sort(([a], [b]) => b - a);
    searchesIn(() => expect(grid.findPath(farthest[1], open[0]).cost).toBeCloseTo(farthest[0], 6));
    expect(TileSearch.prototype.advance).toHaveLastReturnedWith(PAUSED);

    TileSearch.prototype.advance.mockImplementation(function (layer, stretch, total) {
      return advance.call(this, layer, { ...stretch, mazeVisits: Infinity }, total);
    });
    expect(read(grid.flowField(open[0]))).toEqual(flooded);
    expect(flood).toHaveBeenCalledTimes(1);
  });
});
