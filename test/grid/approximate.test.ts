import { describe, expect, test, vi } from "vitest";
import { hills, tripsOfEveryLength, withRoads } from "../../bench/scenes/terrain";
import { Grid } from "../../bindings";
import { tsKernel } from "../../bindings/grid/kernel/ts/kernel";
import { BACKENDS, on } from "../support/backends";
import { MixedScene } from "../support/grid-mixes";
import { forgiving } from "../support/grid-oracle";
import { forSeeds } from "../support/grid-scenes";

const at = (x, y) => ({ x, y });
const APPROXIMATE = { approximate: true };
const answerOf = ({ status, path, cost }) => ({ status, path, cost });
const gridOf = ({ costs, width }, backend) => on(backend, Grid.fromFlat(costs, width, { cost: Number, backend }));

/** A strip of several clusters, across or down, with uneven costs and some of every feature. */
function stripScene(seed) {
  const [length, breadth] = [90 + (seed & 15), [3, 12, 33, 36][(seed >> 4) & 3]];
  const size = seed & 64 ? [length, breadth] : [breadth, length];
  const scene = new MixedScene(seed, {
    size,
    bare: true,
    palettes: [
      [1, 2, 5, 9],
      [0.1, 0.3, 0.7],
      [1e-9, 1, 1e9],
    ],
    walls: [0, 0.03, 0.1, 0.25],
  });
  const some = (counts, edit) => Array.from({ length: scene.pick(counts) }, () => edit.call(scene));
  some([0, 30], scene.editTerrain);
  some([0, 0, 20, length * breadth * 0.05], scene.editStep);
  some([0, 0, 3, 12], scene.editLink);
  const near = (end) => {
    const [along, aside] = [Math.abs(end * (length - 1) - scene.below(25)), scene.below(breadth)];
    return seed & 64 ? at(along, aside) : at(aside, along);
  };
  scene.trip = () => {
    const end = scene.below(2);
    const options = {
      ...scene.goalOptions(),
      partial: scene.chance(0.3),
      heuristicWeight: scene.pick([1, 1, 1, 0, 2]),
      straight: scene.chance(0.3),
    };
    if (options.blocked) options.blocked.push(...scene.points(40));
    return [near(end), scene.chance(0.7) ? near(1 - end) : [near(1 - end), near(1 - end), scene.point()], options];
  };
  return scene;
}

test("a path is legal, truly priced and never missed, under every mix of rules and options, with edits between", {
  tags: ["soak"],
}, () => {
  const excesses = [];
  forSeeds(40, stripScene, (scene) => {
    for (let round = 0; round < 5; round++) {
      const [start, goal, options] = scene.trip();
      const seen = scene.model.seenBy(options, start);
      const arrives = (cell) => [goal].flat().some((each) => scene.model.isAtGoal(cell, each, options));
      const best = [...seen.reach([start]).values()].find(arrives);
      const ask = (grid) => answerOf(grid.findPath(start, goal, { ...options, approximate: true }));
      // Clusters are slow to build in TypeScript, so that backend answers only before and after the edits.
      const { status, path, cost } = round % 4 === 0 ? scene.ask(ask) : ask(scene.grids[0]);
      expect(status).toBe(best ? "found" : "unreachable");
      if (best || options.partial) expect([path[0], cost]).toEqual([start, seen.pathCost(path)]);
      if (best) expect([path.findIndex(arrives), cost < Infinity]).toEqual([path.length - 1, true]);
      else expect(path.at(-1)).toEqual(scene.grids[0].findPath(start, goal, options).path.at(-1));
      if (best && options.heuristicWeight <= 1) excesses.push(cost / best.cost - 1);
      if (best?.cost > 0) {
        const maxCost = best.cost * scene.pick([0.9, 1, 1.02, 2]);
        const limited = scene.grids[0].findPath(start, goal, { ...options, approximate: true, maxCost });
        expect(limited.status).toBe(maxCost < best.cost ? "unreachable" : "found");
        if (limited.path.length > 0) expect(seen.pathCost(limited.path)).toBeLessThanOrEqual(forgiving(maxCost));
      }
      for (let edits = 0; edits < 6; edits++) scene.edit();
    }
  });
  // Paths that are dearer show that the portals were used.
  expect(excesses.filter((excess) => excess > 1e-6).length).toBeGreaterThan(15);
});

test("results depend on the map alone: not on prepare, earlier searches, edits or evictions", {
  tags: ["soak"],
}, () => {
  forSeeds(30, stripScene, (scene) => {
    const [busy] = scene.grids;
    for (let round = 0; round < 4; round++) {
      const [start, goal, unit] = scene.trip();
      const options = { ...unit, approximate: true };
      if (scene.chance(0.5)) busy.prepare(options);
      else busy.findPath(scene.point(), scene.point(), options);
      for (let edits = 0; edits < 25; edits++) scene.edit();
      if (round === 2) for (let i = 0; i < 4; i++) new Grid(700, 700).setCost(1, 1, 2);
      const ask = (grid) => answerOf(grid.findPath(start, goal, options));
      expect(round === 3 ? scene.ask(ask) : ask(busy)).toEqual(ask(scene.rebuilt()));
    }
  });
});

describe.each(BACKENDS)("on %s", (backend) => {
  const map = withRoads(hills(160));
  const [start, goal] = [at(3, 5), at(150, 141)];

  test("on hills with roads, paths are under 1% dearer on average and 15% at worst", { tags: ["soak"] }, () => {
    const grid = gridOf(map, backend);
    const excesses = tripsOfEveryLength(map, 6, 60).queries.map(
      (query) => grid.findPath(query.start, query.goal, APPROXIMATE).cost / query.length - 1,
    );
    expect(excesses.reduce((sum, excess) => sum + excess) / excesses.length).toBeLessThan(0.01);
    expect(Math.max(...excesses)).toBeLessThan(0.15);
  });

  test.each([
    ["a plain unit", goal, {}],
    ["a large unit", goal, { unitSize: 2 }],
    ["a cost table", goal, { terrainCosts: { 0: 2 } }],
    ["range and sight", goal, { range: 5, lineOfSight: true }],
    ["several goals", [goal, at(155, 20), at(20, 155)], {}],
  ])("%s takes under a twentieth of the exact search's expansions", (_, goals, options) => {
    const grid = gridOf(map, backend);
    const exact = grid.findPath(start, goals, options);
    const rough = grid.findPath(start, goals, { ...options, approximate: true });
    expect(rough.expanded).toBeLessThan(exact.expanded / 20);
    expect(rough.cost).toBeLessThan(1.05 * exact.cost);
  });

  test("a blocked cell on the path gets a short detour, and a blocked pass another way", () => {
    const grid = gridOf(map, backend);
    const { path } = grid.findPath(start, goal, APPROXIMATE);
    const barrier = Array.from({ length: 150 }, (_, x) => at(x + 10, 80));
    const [mended, rerouted] = [[path[60]], barrier].map((blocked) =>
      grid.findPath(start, goal, { blocked, approximate: true }),
    );
    expect(grid.isPathClear(mended.path, { blocked: [path[60]] })).toBe(true);
    expect(mended.expanded).toBeLessThan(grid.findPath(start, goal).expanded / 10);
    expect(rerouted.cost).toBe(grid.findPath(start, goal, { blocked: barrier }).cost);
  });

  test("a link is taken by way of the portals, and a cluster crowded with links by the exact search", () => {
    const grid = gridOf(map, backend);
    grid.addLink(at(70, 40), at(120, 150), 1);
    const linked = grid.findPath(start, goal, APPROXIMATE);
    expect(linked.path).toContainEqual({ x: 120, y: 150, viaLink: true });
    expect(linked.expanded).toBeLessThan(grid.findPath(start, goal).expanded / 20);
    for (let x = 0; x < 20; x++) grid.addLink(at(x, 20), at(x, 25), 50);
    expect(grid.findPath(start, goal, APPROXIMATE)).toEqual(grid.findPath(start, goal));
  });

  test.each([{ maxExpansions: 1e6 }, { turnCost: 0.5 }])("it is ignored with %o", (options) => {
    const grid = gridOf(map, backend);
    expect(grid.findPath(start, goal, { ...options, approximate: true })).toEqual(grid.findPath(start, goal, options));
  });

  test.each([
    APPROXIMATE,
    { heuristicWeight: 3 },
    { heuristicWeight: 3, partial: true },
    { heuristicWeight: 3, heuristic: "manhattan" },
  ])("with %o, the fast answer stands within maxCost, and an exact one replaces it beyond", (options) => {
    const grid = gridOf(map, backend);
    const [exact, fast] = [{}, options].map((each) => grid.findPath(start, goal, each));
    const within = (maxCost) => grid.findPath(start, goal, { ...options, maxCost });
    expect(fast.cost).toBeGreaterThan(exact.cost * 1.0001);
    expect([within(1e6), answerOf(within(fast.cost))]).toEqual([fast, answerOf(fast)]);
    expect(within(exact.cost).cost).toBeCloseTo(exact.cost, 9);
    expect(within(exact.cost * 0.9999).status).toBe("unreachable");
    expect(within(5).expanded).toBeLessThan(300);
  });

  test("straight leaves it on", () => {
    const grid = gridOf(map, backend);
    const [plain, straight] = [false, true].map((each) =>
      grid.findPath(start, goal, { approximate: true, straight: each }),
    );
    expect([straight.expanded, grid.isPathClear(straight.path)]).toEqual([plain.expanded, true]);
    expect(straight.cost).toBeLessThanOrEqual(plain.cost * (1 + 1e-9));
    expect(straight.path).not.toEqual(plain.path);
  });

  test("search ignores it", () => {
    const grid = gridOf(map, backend);
    expect(grid.search(start, goal, APPROXIMATE).step(Infinity)).toEqual(grid.search(start, goal).step(Infinity));
  });

  test("prepare checks its options", () => {
    const grid = gridOf(map, backend);
    expect(() => grid.prepare({ approximate: "yes" })).toThrow(/approximate.*"yes"/);
    expect(() => grid.prepare({ unitSize: 0 })).toThrow(/unitSize/);
  });
});

test("only the clusters that a search touches are built, and after prepare only those that an edit touches", {
  tags: ["soak"],
}, () => {
  const grid = gridOf(hills(256), "ts");
  const flood = vi.spyOn(tsKernel, "flood");
  const floodsOf = (work) => {
    flood.mockClear();
    work();
    return flood.mock.calls.length;
  };
  const trip = () => grid.findPath(at(2, 2), at(70, 2), APPROXIMATE);
  const first = floodsOf(trip);
  const rest = floodsOf(() => grid.prepare(APPROXIMATE));
  expect(first).toBeGreaterThan(0);
  expect(first).toBeLessThan(rest / 3);
  expect(floodsOf(() => grid.findPath(at(2, 2), at(250, 250), APPROXIMATE))).toBe(0);
  grid.setWall(200, 200);
  expect(floodsOf(trip)).toBe(0);
  const afterEdit = floodsOf(() => grid.prepare(APPROXIMATE));
  expect(afterEdit).toBeGreaterThan(0);
  expect(afterEdit).toBeLessThan(rest / 20);
  flood.mockRestore();
});
