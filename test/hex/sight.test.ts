import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { HexGrid } from "../../bindings";
import { at, forHexScenes, key, LAYOUTS } from "../support/hex-oracle";

describe("sight on hexagons", () => {
  it("is blocked along an edge only if both cells are walls", () => {
    const sees = (row) => HexGrid.from(["...", row, "..."]).hasLineOfSight(at(1, 0), at(1, 2));
    expect(["...", "#..", ".#.", "##."].map(sees)).toEqual([true, true, true, false]);
  });

  it("follows the line between centres, both ways, and a field of view adds the walls beside it", () => {
    forHexScenes(40, ({ model, grid, unit, pick }) => {
      const eye = pick(model.cells);
      const seen = model.cells.filter((cell) => model.sees(eye, cell, unit));
      expect(model.cells.filter((cell) => grid.hasLineOfSight(eye, cell, unit)).map(key)).toEqual(seen.map(key));
      expect(model.cells.filter((cell) => grid.hasLineOfSight(cell, eye, unit)).map(key)).toEqual(seen.map(key));

      const radius = pick([0, 1, 3.5, Infinity]);
      const isNear = (cell) => model.distance(eye, cell) <= radius;
      const isWall = (cell) => model.costOf(cell, unit) === Infinity;
      const isFloor = (cell) => seen.includes(cell) && isNear(cell) && !isWall(cell);
      const isBeside = (cell) =>
        isWall(cell) && cell.neighbors.some((next) => isFloor(next) && !model.isThinWall(cell, next));
      const expected = model.cells.filter((cell) => isNear(cell) && (seen.includes(cell) || isBeside(cell)));
      expect(grid.fieldOfView(eye, radius, unit).map(key)).toEqual(expected.map(key));
    });
  });

  it.each(LAYOUTS)("casts long shadows just where lines are blocked, in %s", (layout) => {
    const random = seededRandom(LAYOUTS.indexOf(layout));
    for (const share of [0.01, 0.03, 0.1]) {
      const grid = HexGrid.fromFlat(
        Array.from({ length: 3600 }, () => random() < share),
        60,
        { layout },
      );
      const eye = at(Math.floor(random() * 60), Math.floor(random() * 60));
      for (let walls = 0; walls < 60; walls++) {
        const cell = at(Math.floor(random() * 60), Math.floor(random() * 60));
        const neighbors = grid.neighbors(cell);
        const other = neighbors[walls % neighbors.length];
        grid.setStep(cell, other, false);
        grid.setStep(other, cell, false);
      }
      const isOpen = ({ x, y }) => !grid.isWall(x, y);
      const expected = grid.within(eye, Infinity).filter((cell) => isOpen(cell) && grid.hasLineOfSight(eye, cell));
      expect(grid.fieldOfView(eye, Infinity).filter(isOpen).map(key)).toEqual(expected.map(key));
    }
  });
});
