import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Grid } from "../../bindings";
import { checksumOf } from "../../bindings/cells/packed-text";
import { BACKENDS, on } from "../support/backends";
import { forMixes } from "../support/grid-mixes";
import { expectClearOrValid } from "../support/mutation";

// Users have files like these, so they never change. A separate program wrote them, in Python.
const [SAVED, UNLISTED] = ["grid-v1.json", "grid-v1-unlisted.json"].map((name) =>
  JSON.parse(readFileSync(new URL(`../saved/${name}`, import.meta.url), "utf8")),
);

const reloaded = (grid, options) => Grid.fromJSON(JSON.parse(JSON.stringify(grid)), options);
const at = (x, y) => ({ x, y });
const eachCell = ({ width, height }, read) =>
  Array.from({ length: width * height }, (_, cell) => read(cell % width, Math.floor(cell / width)));

function gridOf(width, height, cost, options) {
  return Grid.fromFlat(new Uint8Array(width * height), width, { cost: (_, x, y) => cost(x, y), ...options });
}

describe.each(BACKENDS)("a saved grid on %s", (backend) => {
  it("opens from version 1, and is written the same", () => {
    const grid = on(backend, Grid.fromJSON(SAVED, { backend }));
    expect(grid.toJSON()).toEqual(SAVED);
    expect([grid.width, grid.height]).toEqual([19, 15]);
    expect(eachCell(grid, (x, y) => grid.isWall(x, y))).toEqual(eachCell(grid, (x, y) => x === 9 && y < 12));
    // A diagonal step of 14 past the end of the wall, into a cell that costs 60.25.
    expect(grid.findPath(at(8, 11), at(9, 12)).cost).toBe(14 * 60.25);
    expect(grid.findPath(at(1, 0), at(0, 3))).toMatchObject({ cost: 42.5, path: [at(1, 0), at(18, 14), at(0, 3)] });

    for (let y = 0; y < 12; y++) grid.setWall(9, y, false);
    expect(eachCell(grid, (x, y) => [grid.getCost(x, y), grid.getTerrain(x, y)])).toEqual(
      eachCell(grid, (x, y) => [1 + Math.min(x + 19 * y, 260) / 4, [0, 7, 255][Math.floor(y / 5)]]),
    );
    const closed = eachCell(grid, (x, y) =>
      [at(x + 1, y), at(x, y + 1), at(x - 1, y), at(x, y - 1)]
        .filter((to) => !grid.isWall(to.x, to.y) && !grid.canStep(at(x, y), to))
        .map((to) => `${x},${y} to ${to.x},${to.y}`),
    );
    expect(closed.flat()).toEqual(["2,2 to 3,2", "3,2 to 2,2", "5,5 to 5,6", "7,7 to 8,7", "7,7 to 7,6"]);
  });

  it("opens from version 1 with costs that are not listed", () => {
    const grid = on(backend, Grid.fromJSON(UNLISTED, { backend }));
    expect(eachCell(grid, (x, y) => [grid.getCost(x, y), grid.getTerrain(x, y)])).toEqual(
      eachCell(grid, (x, y) => [(1 + x) / (3 + y), x + 6 * y]),
    );
    expect(grid.canStep(at(0, 0), at(1, 1))).toBe(false);
  });

  it("keeps the cost under a wall", () => {
    const grid = on(backend, new Grid(2, 1, { backend }));
    grid.setCost(1, 0, 0.5);
    grid.setWall(1, 0);
    for (const copy of [reloaded(grid, { backend }), Grid.fromJSON(structuredClone(grid.toJSON())), grid.clone()]) {
      expect(copy.getCost(1, 0)).toBe(Infinity);
      copy.setWall(1, 0, false);
      expect(copy.getCost(1, 0)).toBe(0.5);
    }
    expect(grid.isWall(1, 0)).toBe(true);
  });

  it.each([1, 2, 3, 4, 5, 16, 17, 256, 257, 65_536, 65_537])("keeps %i different costs to the bit", (count) => {
    const width = Math.max(Math.ceil(count / 3), 201);
    const cost = (x, y) => Math.PI / (1 + ((x + y * width) % count));
    const grid = on(backend, gridOf(width, 3, cost, { backend }));
    expect(grid.toJSON().costs.values?.length).toBe(count > 65_536 ? undefined : count);
    const copy = reloaded(grid, { backend });
    expect(eachCell(copy, (x, y) => copy.getCost(x, y) === cost(x, y))).not.toContain(false);
  });

  it("is cloned on its own backend, unless another is asked for", () => {
    const grid = new Grid(2, 2, { backend });
    on(backend, grid.clone());
    for (const other of BACKENDS) on(other, grid.clone({ backend: other }));
  });
});

describe("a saved grid", () => {
  it("stays in lockstep with the original through further edits, as a clone does", { tags: ["soak"] }, () => {
    forMixes(50, { maxSide: 24 }, (scene) => {
      const play = (round) => {
        for (let edits = scene.below(6); edits > 0; edits--) scene.edit();
        const [start, goal, unit] = [scene.point(), scene.point(), scene.unit()];
        const options = { ...scene.pathOptions(start, goal), approximate: round % 3 === 0 };
        const [original, ...others] = scene.grids.map((grid) => {
          const { expanded, ...result } = grid.findPath(start, goal, options);
          const field = grid.flowField(goal, unit);
          const steps = eachCell(grid, (x, y) => field.next(x, y));
          return JSON.stringify([result, grid.smooth(result.path, unit), grid.fieldOfView(start, 5), steps]);
        });
        for (const other of others) expect(other).toBe(original);
      };
      for (let round = scene.below(8); round > 0; round--) play(round);
      const [wasm, ts] = scene.grids;
      scene.grids.push(on("ts", reloaded(wasm, { backend: "ts" })), on("wasm", ts.clone({ backend: "wasm" })));
      for (let round = 8; round > 0; round--) play(round);
      // The model made the last of these, so a save depends on the map alone.
      for (const grid of [...scene.grids, scene.rebuilt()]) expect(grid.toJSON()).toEqual(wasm.toJSON());
    });
  });

  it("takes under 45 KB for any walls on 512 × 512 cells, and little for a few edits", () => {
    const random = seededRandom(1);
    const noise = gridOf(512, 512, () => (random() < 0.5 ? Infinity : 1));
    expect(JSON.stringify(noise).length).toBeLessThan(45_000);
    expect(reloaded(noise).toString()).toBe(noise.toString());
    const edited = new Grid(512, 512);
    edited.fill({ x: 100, y: 100, width: 50, height: 50 }, 3);
    edited.setTerrain(5, 5, 9);
    edited.setStep(at(1, 1), at(1, 2), false);
    expect(JSON.stringify(edited).length).toBeLessThan(4000);
  });

  it("shares nothing with its JSON", () => {
    const json = structuredClone(SAVED);
    const grid = Grid.fromJSON(json);
    for (const each of [json, grid.toJSON()]) each.links[0][4] = each.costs.values[0] = 99;
    expect(grid.toJSON()).toEqual(SAVED);
  });

  const withPlane = (key, change) => ({ ...SAVED, [key]: { ...SAVED[key], ...change } });
  const sealed = (cells) => ({ cells, checksum: checksumOf(cells) });
  it.each([
    [JSON.stringify(SAVED), /as JSON\.parse gives/],
    [{ width: 3, height: 3, backend: "wasm" }, /not a saved grid/],
    [{ ...SAVED, version: 2 }, /later version/],
    [{ ...SAVED, diagonals: undefined }, /damaged.*json\.diagonals/],
    [{ ...SAVED, diagonalCost: 30 }, /damaged.*diagonalCost/],
    [{ ...SAVED, width: 65_535, height: 65_535 }, /damaged.*at most 16777216 cells/],
    [{ ...SAVED, height: 16 }, /damaged.*json\.walls\.cells to unpack to 19 × 16/],
    [withPlane("walls", { cells: SAVED.walls.cells.replace("A", "B") }), /damaged.*json\.walls\.checksum/],
    [withPlane("walls", sealed("not base64!")), /damaged.*json\.walls\.cells/],
    [withPlane("walls", sealed(btoa(atob(SAVED.walls.cells).slice(0, -1)))), /damaged.*json\.walls\.cells/],
    [withPlane("walls", { values: [0, 2] }), /damaged.*json\.walls\.values\[1\]/],
    [withPlane("costs", { values: SAVED.costs.values.with(3, 0) }), /damaged.*json\.costs\.values\[3\]/],
    [withPlane("costs", { values: SAVED.costs.values.slice(1) }), /damaged.*each of json\.costs\.cells/],
    [withPlane("terrain", { values: [0, 7, 256] }), /damaged.*json\.terrain\.values\[2\]/],
    [withPlane("closedSteps", { values: [1], ...sealed("") }), /damaged.*the step from 18, 0 leaves it/],
    [{ ...SAVED, links: [[0, 0, 19, 0, 1]] }, /damaged.*json\.links\[0\]\[2\]/],
    [{ ...SAVED, links: [[0, 0, 0, 0, 1]] }, /damaged.*json\.links\[0\] to join two cells/],
    [{ ...SAVED, links: Array(2).fill([0, 0, 1, 0, 1]) }, /damaged.*json\.links\[1\]/],
  ])("is refused when damaged: %#", (json, message) => {
    expect(() => Grid.fromJSON(json)).toThrow(message);
  });

  it("blames bad options and a disposed grid, and not the save", () => {
    const grid = Grid.fromJSON(SAVED);
    expect(() => Grid.fromJSON(SAVED, { backend: "gpu" })).toThrow(/^Expected backend/);
    expect(() => grid.clone(null)).toThrow(/^Expected options/);
    grid.dispose();
    for (const method of ["toJSON", "clone"]) expect(() => grid[method]()).toThrow(/disposed/);
  });

  it("gives a clear error or a sound grid, whatever the damage", () =>
    expectClearOrValid({
      damage(mutator) {
        const json = mutator.json(mutator.pick([SAVED, UNLISTED, UNLISTED]));
        // A checksum that fits lets damaged cells through to the checks behind it.
        const plane = json[mutator.pick(["walls", "costs", "terrain", "closedSteps"])];
        if (typeof plane?.cells === "string" && mutator.random() < 0.4) {
          Object.assign(plane, sealed(mutator.text(plane.cells)));
        }
        return json;
      },
      load: (json) => Grid.fromJSON(json),
      clear: /^(The saved grid is damaged\. Expected|This is not a saved grid|This grid was saved by a later)/,
      check(grid) {
        const corners = [at(0, 0), at(grid.width - 1, grid.height - 1)];
        const copy = reloaded(grid, { backend: "ts" });
        expect(copy.toJSON()).toEqual(grid.toJSON());
        expect(copy.findPath(...corners).cost).toBe(grid.findPath(...corners).cost);
      },
    }));
});
