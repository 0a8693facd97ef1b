// Snapshots and clones: that they keep the map as it was, and how little they copy.
import { afterEach, describe, expect, test, vi } from "vitest";
import { Grid } from "../../bindings";
import { Layer } from "../../bindings/grid/map/layer";
import { SavedTile } from "../../bindings/grid/map/saved-tile";
import { World } from "../../bindings/grid/map/world";
import { BACKENDS, on } from "../support/backends";
import { forMixes } from "../support/grid-mixes";
import { validateCaches } from "../support/grid-validators";
import { evictAll } from "../support/memory";

const at = (x, y) => ({ x, y });

afterEach(() => vi.restoreAllMocks());

test.each([false, true])(
  "sliced searches begun between edits each keep their own map (bare: %s)",
  { tags: ["soak"] },
  (bare) => {
    forMixes(15, { size: [50, 35], bare, even: bare, walls: [0, 0.1, 0.2] }, (scene) => {
      const pending = [];
      const units = [];
      for (let round = 0; round < 12; round++) {
        const [start, goal] = [scene.point(), scene.point()];
        const options = { ...scene.goalOptions(), partial: scene.chance(0.3), straight: scene.chance(0.2) };
        const { expanded, ...expected } = scene.rebuilt().search(start, goal, options).step(Infinity);
        for (const grid of scene.grids) pending.push([grid.search(start, goal, options), expected]);
        units.push(options);
        for (let edits = scene.pick([0, 1, 8]); edits > 0; edits--) scene.edit();
        if (scene.chance(0.2)) scene.apply("setCost", start.x, start.y, 7);
        for (const grid of scene.grids) grid.prepare(scene.pick(units.map(({ unitSize }) => ({ unitSize }))));
        if (scene.chance(0.2)) evictAll();
        for (const [search] of pending) if (scene.chance(0.4)) search.step(scene.below(20));
      }
      // Reading the past leaves the present as it was.
      for (const grid of scene.grids) expect(grid.toJSON()).toEqual(scene.rebuilt().toJSON());
      validateCaches(scene.grids[0], [{}, units[0]], [at(1, 1)]);
      for (const grid of scene.grids) grid.dispose();
      for (const [search, expected] of pending) expect(search.step(Infinity)).toMatchObject(expected);
    });
  },
);

describe.each(BACKENDS)("on %s", (backend) => {
  function muddy() {
    const grid = on(backend, new Grid(320, 320, { backend }));
    grid.fill({ x: 100, y: 0, width: 10, height: 320 }, 3);
    return grid;
  }

  test("edits under a sliced search save the tiles that they touch, and copy no layer", () => {
    const grid = muddy();
    const search = grid.search(at(0, 5), at(300, 5));
    const [copies, swaps] = [vi.spyOn(Layer.prototype, "copyFrom"), vi.spyOn(SavedTile.prototype, "swapWith")];
    grid.fill({ x: 200, y: 0, width: 2, height: 32 }, Infinity);
    expect(search.step(Infinity).cost).toBe(320);
    // Two tiles, in and out again.
    expect([copies.mock.calls.length, swaps.mock.calls.length]).toEqual([0, 4]);
  });

  test("a search of many steps after many edits takes one copy, and swaps no more", () => {
    const grid = muddy();
    const search = grid.search(at(0, 5), at(300, 5));
    const [copies, swaps] = [vi.spyOn(Layer.prototype, "copyFrom"), vi.spyOn(SavedTile.prototype, "swapWith")];
    grid.fill({ x: 0, y: 0, width: 320, height: 160 }, 2);
    while (!search.step(5));
    expect(search.step(0).cost).toBe(320);
    expect(copies).toHaveBeenCalledOnce();
    expect(swaps.mock.calls.length).toBeLessThanOrEqual(4 * 20 * 20);
  });

  test("a step that is closed at the edge of a tile is not seen from the next", () => {
    const grid = on(backend, new Grid(32, 2, { backend }));
    grid.setStep(at(0, 0), at(0, 1), false);
    grid.setStep(at(15, 0), at(15, 1), false);
    const search = grid.search(at(16, 0), at(15, 1));
    grid.setStep(at(15, 0), at(15, 1), true);
    expect(search.step(Infinity).cost).toBe(2);
  });

  test("a clone is copied in bulk, and edited apart from its original", () => {
    const grid = muddy();
    grid.setTerrain(1, 1, 4);
    grid.setStep(at(2, 2), at(3, 2), false);
    grid.addLink(at(0, 0), at(319, 0), 5);
    const saved = grid.toJSON();
    const cellByCell = [vi.spyOn(Layer.prototype, "costOf"), vi.spyOn(World.prototype, "setCost")];
    const clone = grid.clone();
    for (const spy of cellByCell) expect(spy).not.toHaveBeenCalled();
    vi.restoreAllMocks();
    expect(clone.toJSON()).toEqual(saved);
    expect(clone.findPath(at(0, 0), at(319, 0)).cost).toBe(5);
    clone.setTerrain(1, 1, 5);
    clone.setWall(9, 9);
    clone.removeLink(at(0, 0), at(319, 0));
    expect(clone.findPath(at(0, 0), at(319, 0)).cost).toBe(339);
    expect(grid.toJSON()).toEqual(saved);
  });
});
