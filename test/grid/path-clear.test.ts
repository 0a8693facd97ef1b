import { afterEach, describe, expect, test, vi } from "vitest";
import { Grid } from "../../bindings";
import { Ruler } from "../../bindings/grid/sight/ruler";
import { BACKENDS, on } from "../support/backends";

afterEach(() => vi.restoreAllMocks());

const at = (x, y) => ({ x, y });
const DIRECTIONS = [at(1, 0), at(0, 1), at(-1, 0), at(0, -1), at(1, 1), at(-1, 1), at(-1, -1), at(1, -1)];
const covers = (corner, size, { x, y }) => x >= corner.x && y >= corner.y && x < corner.x + size && y < corner.y + size;

describe.each(BACKENDS)("on %s, `isPathClear`", (backend) => {
  const newGrid = () => on(backend, new Grid(7, 7, { backend }));

  test("follows no line for a step in the open", () => {
    const lines = vi.spyOn(Ruler.prototype, "isClear");
    expect(newGrid().isPathClear([at(0, 0), at(1, 1), at(2, 1), at(2, 2)], { unitSize: 2 })).toBe(true);
    expect(lines).not.toHaveBeenCalled();
  });

  test("finds a large unit's step off the edge of the map", () => {
    for (const to of [at(6, 5), at(5, 6)]) expect(newGrid().isPathClear([at(5, 5), to], { unitSize: 2 })).toBe(false);
  });

  test("needs the link of a leg with `viaLink`, even between open neighbours", () => {
    const grid = newGrid();
    const path = [at(2, 2), { ...at(3, 2), viaLink: true }];
    grid.addLink(at(2, 2), at(3, 2), 1);
    expect(grid.isPathClear(path)).toBe(true);
    grid.removeLink(at(2, 2), at(3, 2));
    expect(grid.isPathClear(path)).toBe(false);
  });

  test("finds that kind 0 is barred on a grid whose terrain was never set", () => {
    expect(newGrid().isPathClear([at(2, 2), at(3, 2)], { terrainCosts: { 0: Infinity } })).toBe(false);
  });

  test.each([1, 2])("finds each wall, barred cell and blocked cell that a step of size %i meets", (unitSize) => {
    const from = at(2, 2);
    for (let index = 0; index < 49; index++) {
      const cell = at(index % 7, Math.floor(index / 7));
      const [walled, barred, open] = [newGrid(), newGrid(), newGrid()];
      walled.setWall(cell.x, cell.y);
      barred.setTerrain(cell.x, cell.y, 1);
      for (const { x, y } of DIRECTIONS) {
        const path = [from, at(2 + x, 2 + y)];
        const isSwept = [path[1], at(2 + x, 2), at(2, 2 + y)].some((corner) => covers(corner, unitSize, cell));
        const isClear = !isSwept || covers(from, unitSize, cell);
        expect(walled.isPathClear(path, { unitSize })).toBe(isClear);
        expect(barred.isPathClear(path, { unitSize, terrainCosts: { 1: Infinity } })).toBe(isClear);
        expect(open.isPathClear(path, { unitSize, blocked: [cell] })).toBe(isClear);
      }
    }
  });
});
