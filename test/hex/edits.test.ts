import { describe, expect, it } from "vitest";
import { HexGrid } from "../../bindings";
import { at, LAYOUTS } from "../support/hex-oracle";
import { expectToResume, savedFile, throughText } from "../support/saves";

describe("a HexGrid's cells", () => {
  it("are read from text whose rows are shifted, and written back", () => {
    const grid = HexGrid.from("\r\n  ..#\r\n   .#.\r\n  ...\r\n");
    expect(grid.toString([at(0, 0)])).toBe("*.#\n.#.\n...");
    expect(HexGrid.fromFlat([0, 0, 1, 0, 1, 0, 0, 0, 0], 3).toJSON()).toEqual(grid.toJSON());
  });

  it("keep their costs under walls", () => {
    const grid = HexGrid.from(["12", "34"], { cost: Number, terrain: Number });
    grid.setWall(1, 1);
    grid.setWall(1, 1);
    expect([grid.getCost(1, 1), grid.isWall(2, 0), grid.getTerrain(1, 1), grid.getTerrain(-1, 0)]).toEqual([
      Infinity,
      true,
      4,
      0,
    ]);
    grid.setWall(1, 1, false);
    expect(grid.getCost(1, 1)).toBe(4);
    grid.setCost(1, 1, 1);
    grid.setCost(1, 1, Infinity);
    grid.setWall(1, 1, false);
    expect(grid.getCost(1, 1)).toBe(1);
  });

  it.each([
    [() => new HexGrid(0, 1), "width to be a whole number from 1 to 65535, but it is 0"],
    [() => new HexGrid(5000, 5000), "at most 16777216 cells"],
    [() => new HexGrid(1, 1, { layout: "pointy" }), 'layout to be one of "odd-r"'],
    [() => new HexGrid(1, 1, { tileWidth: 0 }), "tileWidth to be a finite number above 0, but it is 0"],
    [() => new HexGrid(1, 1, { tileHeight: 8, sideLength: 9 }), "sideLength to be at most tileHeight (8), but it is 9"],
    [() => HexGrid.from(["..", "."]), "rows[1] to have 2 tiles"],
    [(grid) => grid.setWall(3, 0), "x to be a whole number from 0 to 2, but it is 3"],
    [(grid) => grid.setCost(0, 0, 0), "cost to be a number above 0"],
    [(grid) => grid.setTerrain(0, 0, 256), "kind to be a whole number from 0 to 255"],
    [(grid) => grid.setStep(at(0, 0), at(1, 1), false), "to share a side, but they are (0, 0) and (1, 1)"],
    [(grid) => grid.setStep(at(2, 0), at(0, 1), false), "to share a side"],
    [(grid) => grid.findPath(at(0, 0), [at(0, 3)]), "goal[0].y to be a whole number from 0 to 2"],
    [(grid) => grid.findPath(at(0, 0), at(1, 1), { unitSize: 2 }), "not to include unitSize"],
    [(grid) => grid.movementRange(at(0, 0)), "maxCost to be a number, 0 or more, but it is undefined"],
    [(grid) => grid.movementRange(at(0, 0), 1).pathTo(at(0.5, 0)), "cell.x to be a whole number, but it is 0.5"],
    [(grid) => grid.neighbors({ q: 0, r: 0 }), "cell.x to be a whole number, but it is undefined"],
    [(grid) => grid.within(at(0, 0), -1), "radius to be a number, 0 or more"],
    [(grid) => grid.cellAt(at(0, Number.NaN)), "pixel.y to be a finite number, but it is NaN"],
  ])("are as they were after %s", (call, message) => {
    const grid = HexGrid.from(["..#", "...", "..."]);
    const before = grid.toJSON();
    expect(() => call(grid)).toThrow(message);
    expect(grid.toJSON()).toEqual(before);
  });
});

describe("a saved HexGrid", () => {
  const SAVED = savedFile("hex-grid-v1.json");

  it("opens from version 1, and is written the same", () => {
    const grid = HexGrid.fromJSON(SAVED);
    expect(grid.toJSON()).toEqual(SAVED);
    expect(grid.toString()).toBe("..#..\n..#..\n.....");
    expect([grid.getCost(1, 2), grid.getTerrain(4, 0), grid.cellCenter(at(1, 0))]).toEqual([2.5, 7, at(40, 14)]);
    expect([grid.canStep(at(0, 0), at(1, 1)), grid.canStep(at(1, 1), at(0, 0))]).toEqual([false, true]);
    grid.setWall(2, 0, false);
    expect(grid.getCost(2, 0)).toBe(3);
  });

  it.each([
    [{ version: 2 }, "saved by a later version"],
    [{ format: "gamestruct/grid" }, "not a saved hex grid"],
    [{ layout: undefined }, "damaged. Expected json.layout"],
    [{ sideLength: 99 }, "damaged. Expected sideLength"],
    [{ width: 50 }, "to unpack to 50 × 3 cells"],
    [
      { layout: "odd-r", closedSteps: { ...new HexGrid(1, 1).toJSON().walls, values: [1] } },
      "the step from 4, 0 leaves it",
    ],
  ])("is refused with %o", (damage, message) => {
    expect(() => HexGrid.fromJSON({ ...SAVED, ...damage })).toThrow(message);
  });

  const act = (grid, below) => {
    const cell = at(below(6), below(5));
    const neighbors = grid.neighbors(cell);
    return [
      () => grid.setWall(cell.x, cell.y, below(2) === 0),
      () => grid.setCost(cell.x, cell.y, (1 + below(4)) / 2),
      () => grid.setTerrain(cell.x, cell.y, below(3)),
      () => grid.setStep(cell, neighbors[below(neighbors.length)], below(3) === 0),
      () =>
        JSON.stringify([grid.findPath(cell, at(below(6), below(5)), { terrainCosts: { 1: 0.5 } }), grid.corners(cell)]),
    ][below(5)]();
  };

  it("goes on as the original would", () => {
    let made = 0;
    // Each round makes two.
    const make = () => new HexGrid(6, 5, { layout: LAYOUTS[(made++ >> 1) % 4], tileWidth: 33, tileHeight: 27 });
    expectToResume({ make, restore: HexGrid.fromJSON, act });
  });

  it("and a clone are edited apart from the original", () => {
    const grid = HexGrid.fromJSON(SAVED);
    const clone = grid.clone();
    expect(throughText(clone)).toEqual(SAVED);
    clone.setCost(2, 0, 9);
    clone.setWall(2, 0);
    clone.setTerrain(0, 0, 1);
    clone.setStep(at(0, 0), at(0, 1), false);
    expect(throughText(grid)).toEqual(SAVED);
  });
});
