// Short trips of large units and of those with cost tables, for which only a part of the view is derived.
import { afterEach, describe, expect, test, vi } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Grid } from "../../bindings";
import { areaOf } from "../../bindings/grid/map/boxes";
import { DerivedView } from "../../bindings/grid/map/derived-view";
import { DerivedViews } from "../../bindings/grid/map/derived-views";
import { Dilation } from "../../bindings/grid/map/dilation";
import { Layer } from "../../bindings/grid/map/layer";
import { BACKENDS, on } from "../support/backends";
import { MixedScene } from "../support/grid-mixes";
import { footprint, ModelGrid } from "../support/grid-oracle";
import { checkResult, forSeeds } from "../support/grid-scenes";
import { validateCaches } from "../support/grid-validators";

vi.mock("../../bindings/grid/map/dilation", { spy: true });

const at = (x, y) => ({ x, y });

afterEach(() => vi.restoreAllMocks());

/** A long, low map, large enough for parts. All happens in its first columns, and the model is walled off there. */
class LongScene extends MixedScene {
  constructor(seed, shape) {
    super(seed, { size: [110, 12], walls: [0, 0.03, 0.15], ...shape });
    // A link rules out the parts that hold it, so most have to go.
    for (const { from, to } of [...this.model.links.values()].slice(1)) this.apply("removeLink", from, to);
    const small = this.rebuilt();
    this.grids = BACKENDS.map((backend) => on(backend, new Grid(2400, 12, { ...this.options, backend })));
    for (const grid of this.grids) {
      grid.fill({ x: 110, y: 0, width: 2400, height: 12 }, Infinity);
      for (const [i, { x, y }] of this.model.cells().entries()) {
        grid.setCost(x, y, this.model.costs[i]);
        grid.setWall(x, y, small.isWall(x, y));
        grid.setTerrain(x, y, small.getTerrain(x, y));
      }
      for (const { from, to } of this.model.closedSteps.values()) grid.setStep(from, to, false);
      for (const { from, to, cost } of this.model.links.values()) grid.addLink(from, to, cost);
    }
  }

  pointNear({ x }) {
    return { ...this.point(), x: Math.min(Math.max(x + this.below(25) - 12, 0), 109) };
  }
}

test.each([false, true])(
  "short trips are right, whatever was derived before (bare: %s)",
  { tags: ["soak"] },
  (bare) => {
    const views = vi.spyOn(DerivedViews.prototype, "viewFor");
    let inParts = 0;
    const makeScene = (seed) => new LongScene(seed, { bare });
    forSeeds(20, makeScene, (scene) => {
      const [grid] = scene.grids;
      for (let round = 0; round < 12; round++) {
        const start = scene.point();
        const goal = scene.chance(0.8) ? scene.pointNear(start) : [scene.pointNear(start), scene.pointNear(start)];
        const options = { ...scene.pathOptions(start, goal), algorithm: undefined, heuristic: undefined };
        options.terrainCosts ??= scene.tables[0];
        views.mockClear();
        const result = grid.findPath(start, goal, options);
        inParts += views.mock.calls.length > 0 && views.mock.calls.every(([, area]) => area);
        checkResult(scene.model, start, goal, options, result);

        const { unitSize, terrainCosts, blocked } = options;
        const unit = { unitSize, terrainCosts, blocked };
        const budget = scene.palette[0] * scene.pick([3, 9, 30]);
        const [cold, warm] = [grid.clone(), scene.grids[1]];
        if (scene.chance(0.3)) warm.prepare(unit);
        const [first, ...others] = [grid, cold, warm].map((each) => {
          const { expanded, ...found } = each.findPath(start, goal, options);
          return { found, range: each.movementRange(start, budget, unit), leads: each.isReachable(start, goal, unit) };
        });
        for (const other of others) expect(JSON.stringify(other)).toBe(JSON.stringify(first));
        const seen = scene.model.seenBy(unit, start);
        const costsIn = (cells) => cells.map(({ x, y, cost }) => `${x},${y} ${cost}`).sort();
        expect(costsIn(first.range)).toEqual(costsIn([...seen.reach([start], budget).values()]));
        for (let edits = scene.below(4); edits > 0; edits--) scene.edit();
      }
    });
    expect(inParts).toBeGreaterThan(30);
  },
);

describe.each(BACKENDS)("on %s", (backend) => {
  function patchy(side) {
    const grid = on(backend, new Grid(side, side, { backend }));
    const random = seededRandom(side);
    for (let i = 0; i < 3000; i++) grid.setTerrain(Math.floor(random() * 190), Math.floor(random() * 190), 1);
    grid.setCost(side - 1, side - 1, 3);
    return grid;
  }

  test("a way round that stays within range of the goal may go further out than the margin", () => {
    const grid = on(backend, new Grid(400, 400, { backend }));
    // A corridor round a wall that hides the goal. The west end is the nearer, but lies beyond the first margin.
    grid.fill({ x: 91, y: 99, width: 48, height: 5 }, Infinity);
    grid.fill({ x: 92, y: 100, width: 46, height: 3 }, 1);
    grid.fill({ x: 93, y: 101, width: 44, height: 1 }, Infinity);
    const options = { range: 40, lineOfSight: true, terrainCosts: { 1: 2 } };
    expect(grid.findPath(at(112, 102), at(112, 100), options).cost).toBe(22);
  });

  /** How many cells of views the work derives. */
  function derivedBy(work) {
    Dilation.mockClear();
    work();
    return Dilation.mock.calls.reduce((sum, [, , box]) => sum + areaOf(box), 0);
  }

  test.each([
    ["a path", (grid, unit) => expect(grid.findPath(at(500, 500), at(510, 500), unit).cost).toBe(10)],
    [
      "a path off the map's edge",
      (grid, unit) => expect(grid.findPath(at(2040, 9), at(2047, 9), unit).path).toEqual([]),
    ],
    ["a movement range", (grid, unit) => expect(grid.movementRange(at(500, 500), 1, unit)).toHaveLength(5)],
    ["reachability", (grid, unit) => expect(grid.isReachable(at(500, 500), at(510, 500), unit)).toBe(true)],
  ])("%s for a new large unit at 2048 × 2048 derives a few tiles, and only once", (_, ask) => {
    const grid = patchy(2048);
    const work = () => ask(grid, { unitSize: 2 });
    const cells = derivedBy(work);
    expect(cells).toBeGreaterThan(0);
    expect(cells).toBeLessThanOrEqual(16 * 256);
    expect(derivedBy(work)).toBe(0);
    grid.dispose();
  });

  test.each([
    [11, 2048],
    [70, 256],
  ])("%i cost tables in turn at side %i derive a few tiles each, into the memory of the last", (count, side) => {
    const grid = patchy(side);
    grid.setTerrain(210, 200, 2);
    const useAll = () => {
      for (let table = 0; table < count; table++) {
        const terrainCosts = { 1: 2, 2: 2 + table };
        expect(grid.findPath(at(200, 200), at(210, 200), { terrainCosts }).cost).toBe(11 + table);
      }
    };
    useAll();
    const layers = vi.spyOn(Layer.prototype, "addCosts");
    expect(derivedBy(useAll)).toBeLessThanOrEqual(count * 49 * 256);
    expect(layers).not.toHaveBeenCalled();
    grid.dispose();
  });

  test("33 cost tables in turn at side 256 all keep their views", () => {
    const grid = patchy(256);
    const useAll = () => {
      for (let factor = 2; factor < 35; factor++) grid.findPath(at(9, 9), at(19, 9), { terrainCosts: { 1: factor } });
    };
    expect([derivedBy(useAll) > 0, derivedBy(useAll)]).toEqual([true, 0]);
  });

  test.each([2, 3, 10, 11])(
    "among walls alone, a unit of size %i is fitted 16 positions at a time if it can be",
    (size) => {
      const random = seededRandom(size);
      const tiles = Array.from({ length: 70 * 41 }, () => random() < 0.3 / size ** 2);
      const grid = on(backend, Grid.fromFlat(tiles, 70, { backend }));
      const views = vi.spyOn(DerivedViews.prototype, "viewFor");
      for (let round = 0; round < 2; round++) {
        expect(derivedBy(() => grid.prepare({ unitSize: size })) > 0).toBe(size > 10);
        const cells = new ModelGrid(70, 41).cells();
        const fits = (cell) => footprint(cell, size).every(({ x, y }) => !grid.isWall(x, y));
        const { layer } = views.mock.results.at(-1).value.view;
        expect(cells.filter(({ x, y }) => layer.openBit(layer.lattice.cellAt(x, y)))).toEqual(cells.filter(fits));
        for (let i = 0; i < 6; i++) grid.setWall(Math.floor(random() * 70), Math.floor(random() * 41));
        grid.fill({ x: 50, y: 20, width: 20, height: 21 }, 1);
      }
    },
  );

  test.each([14, 15, 16, 17, 31, 32, 33, 50])("a fast road %i cells away is taken if it pays", (gap) => {
    const grid = on(backend, new Grid(400, 400, { backend }));
    // The ends lie in the first row of their tiles, so that the area reaches no higher than its margin.
    const [start, goal] = [at(96, 96), at(108, 96)];
    for (let x = 96; x <= 108; x++) grid.setTerrain(x, 96 - gap, 1);
    grid.setCost(90, 96, 2);
    // The other way goes round the lower end of a wall.
    for (const depth of [gap - 6, gap - 3, gap - 1, gap + 2]) {
      grid.fill({ x: 102, y: 97 - gap, width: 1, height: gap + depth }, Infinity);
      const unit = { terrainCosts: { 1: 0.01 } };
      const best = grid.findPath(start, goal, { ...unit, algorithm: "astar" }).cost;
      expect(grid.clone().findPath(start, goal, unit).cost).toBeCloseTo(best, 9);
    }
  });

  test("a link that ends nearby is taken, and one far off changes nothing", () => {
    const grid = patchy(400);
    const trip = () => grid.findPath(at(300, 300), at(316, 300), { unitSize: 2 }).cost;
    grid.addLink(at(0, 0), at(390, 390), 0.1);
    expect(derivedBy(() => expect(trip()).toBe(16))).toBeLessThan(5000);
    grid.addLink(at(300, 301), at(0, 0), 0.5);
    grid.addLink(at(0, 0), at(316, 301), 0.5);
    expect(trip()).toBe(3);
  });

  test("views that were derived in parts, edited and given over to other units end up as new ones do", {
    tags: ["soak"],
  }, () => {
    const grid = patchy(192);
    const tables = Array.from({ length: 112 }, (_, i) => ({ terrainCosts: { 1: i === 109 ? Infinity : 2 + i } }));
    grid.setCost(191, 191, 1);
    grid.setStep(at(47, 47), at(48, 47), false);
    for (const unit of tables.slice(0, 2)) grid.findPath(at(0, 0), at(190, 190), unit);
    const reuses = vi.spyOn(DerivedView.prototype, "reuseFor");
    const search = grid.search(at(0, 0), at(60, 60), tables[0]);
    const expected = grid.findPath(at(0, 0), at(60, 60), { ...tables[0], algorithm: "astar" }).cost;
    for (const [i, unit] of tables.entries()) {
      grid.fill({ x: i, y: 30, width: 1 + (i % 40), height: 20 }, i % 3 ? 1 : Infinity);
      grid.findPath(at(i, 20), at(i + 5, 25), unit);
    }
    expect(search.step(Infinity).cost).toBeCloseTo(expected, 9);
    expect(reuses).toHaveBeenCalledTimes(3);
    validateCaches(grid, [tables[109], tables[110], tables[20]], [at(1, 1)]);
  });
});
