import { pointToCube } from "honeycomb-grid";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { HexGrid, Polygon, penetration } from "../../bindings";
import { at, HexModel, key, LAYOUTS } from "../support/hex-oracle";

it("gives the worked examples", () => {
  const grid = new HexGrid(12, 12);
  expect(grid.neighbors(at(2, 1))).toEqual([at(1, 1), at(3, 1), at(2, 0), at(3, 0), at(2, 2), at(3, 2)]);
  expect(grid.distance(at(0, 0), at(4, 4))).toBe(6);
  expect([grid.within(at(5, 5), 3).length, grid.within(at(5, 6), 3).length]).toEqual([37, 37]);
  expect(grid.within(at(-1, 1), 1)).toEqual([at(0, 0), at(0, 1), at(0, 2)]);
  const flat = new HexGrid(4, 4, { layout: "odd-q", tileWidth: 32, tileHeight: 28, sideLength: 16 });
  expect([flat.cellAt(at(26, 28)), flat.cellAt(at(30, 14))]).toEqual([at(1, 0), at(0, 0)]);
  expect(flat.cellCenter(at(1, 0))).toEqual(at(40, 28));
  expect(flat.corners(at(0, 0))).toEqual([at(0, 14), at(8, 0), at(24, 0), at(32, 14), at(24, 28), at(8, 28)]);
});

it("makes a regular hexagon from any one size", () => {
  for (const size of [{ sideLength: 10 }, { tileHeight: 20 }, { tileWidth: 10 * Math.sqrt(3) }]) {
    const { x, y } = new HexGrid(2, 2, size).cellCenter(at(0, 1));
    expect([x, y]).toEqual([expect.closeTo(10 * Math.sqrt(3), 9), expect.closeTo(25, 9)]);
  }
});

it("starts its pixels at an origin, as do its clone and its save", () => {
  const grid = HexGrid.from(["..", ".."], { layout: "odd-q", tileWidth: 32, tileHeight: 28, origin: at(-100, 7) });
  for (const each of [grid, grid.clone(), HexGrid.fromJSON(grid.toJSON())]) {
    expect([each.cellCenter(at(1, 0)), each.corners(at(0, 0))[0]]).toEqual([at(-60, 35), at(-100, 21)]);
    expect(each.cellAt(at(-74, 35))).toEqual(at(1, 0));
  }
});

it("rounds odd sizes as Tiled does", () => {
  // Columns are 2 × ⌊33 / 2⌋ apart, tips ⌊(37 − 16) / 2⌋ high, and rows a tip and a side apart.
  const grid = new HexGrid(9, 9, { layout: "even-r", tileWidth: 33, tileHeight: 37, sideLength: 16 });
  expect(grid.corners(at(3, 2))).toEqual([
    at(128, 52),
    at(144, 62),
    at(144, 78),
    at(128, 88),
    at(112, 78),
    at(112, 62),
  ]);
  expect(grid.cellCenter(at(3, 5))).toEqual(at(112, 148));
});

describe.each(LAYOUTS)("the layout %s", (layout) => {
  const model = new HexModel(7, 6, layout);
  const { grid, cells } = model;

  it("has the neighbours, distances and ranges of honeycomb-grid", () => {
    for (const cell of cells) {
      expect(grid.neighbors(cell).map(key).sort()).toEqual(cell.neighbors.map(key).sort());
      expect(cells.map((other) => grid.distance(cell, other))).toEqual(
        cells.map((other) => model.distance(cell, other)),
      );
      expect(grid.within(cell, 2.5).map(key)).toEqual(
        cells.filter((other) => model.distance(cell, other) <= 2).map(key),
      );
    }
  });

  it("draws lines of neighbours that stay on the grid and by the true line, the same both ways", () => {
    for (const from of cells) {
      for (const to of cells) {
        const line = grid.line(from, to).map(model.cellOf);
        const isRight = (cell, i) => {
          const share = i / Math.max(line.length - 1, 1);
          const gap = (axis) => cell.center[axis] - from.center[axis] - share * (to.center[axis] - from.center[axis]);
          return Math.hypot(gap("x"), gap("y")) < 0.8661 && (i === 0 || cell.neighbors.includes(line[i - 1]));
        };
        expect([line.length - 1, line.every(isRight)]).toEqual([model.distance(from, to), true]);
        expect(grid.line(to, from).reverse().map(key).join()).toBe(line.map(key).join());
      }
    }
  });

  it("has the pixels of honeycomb-grid, which puts the first centre at the origin", () => {
    const origin = grid.cellCenter(at(0, 0));
    const near = ({ x, y }) => at(expect.closeTo(x + origin.x, 9), expect.closeTo(y + origin.y, 9));
    for (const cell of model.all) {
      expect(grid.cellCenter(cell)).toEqual(near(cell.center));
      expect(grid.corners(cell)).toEqual(expect.arrayContaining(cell.hex.corners.map(near)));
    }
    const random = seededRandom(1);
    for (let i = 0; i < 300; i++) {
      const pixel = at(30 * random() - 10, 30 * random() - 10);
      const { col, row } = new model.Hex(pointToCube(model.Hex.prototype, pixel));
      expect(key(grid.cellAt(at(pixel.x + origin.x, pixel.y + origin.y)))).toBe(key(at(col, row)));
    }
  });

  it.each([
    [64, 30, 12],
    [33, 37, 16],
    [14, 12, 0],
    [20, 20, 20],
    [1, 1, 0],
    [7.5, 9, 2],
  ])(
    "picks the cell whose outline holds the pixel, for tiles of %d × %d and side %d",
    (tileWidth, tileHeight, sideLength) => {
      const sized = new HexGrid(5, 5, { layout, tileWidth, tileHeight, sideLength });
      const random = seededRandom(2);
      for (let i = 0; i < 100; i++) {
        const pixel = at(tileWidth * (8 * random() - 2), tileHeight * (8 * random() - 2));
        const cell = sized.cellAt(pixel);
        expect(penetration(new Polygon(sized.corners(cell)), { ...pixel, radius: 1e-9 })).toBeTruthy();
        expect(sized.cellAt(sized.cellCenter(cell))).toEqual(cell);
      }
    },
  );
});
