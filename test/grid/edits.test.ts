// What a grid has worked out for earlier searches must follow each edit, also at the edges of its bookkeeping.
import { describe, expect, test } from "vitest";
import { Grid } from "../../bindings";
import { LOG_LENGTH } from "../../bindings/grid/map/derived-views";
import { BACKENDS, on } from "../support/backends";
import { ModelGrid } from "../support/grid-oracle";

const at = (x, y) => ({ x, y });

describe.each(BACKENDS)("on %s", (backend) => {
  const open = (width, height) => on(backend, new Grid(width, height, { backend }));

  test("a large unit meets a new wall, however many edits follow far away", () => {
    for (let edits = LOG_LENGTH - 2; edits <= LOG_LENGTH + 1; edits++) {
      const grid = open(100, 100);
      const status = () => grid.findPath(at(0, 0), at(5, 0), { unitSize: 2 }).status;
      expect(status()).toBe("found");
      grid.setWall(6, 1);
      for (let i = 0; i < edits; i++) grid.setWall(90, 90, i % 2 === 0);
      expect(status()).toBe("unreachable");
    }
  });

  test.each([0, 4])("a link joins two regions once the wall on its end at x %i is gone", (x) => {
    const grid = open(5, 1);
    grid.setWall(2, 0);
    grid.setWall(x, 0);
    grid.addLink(at(0, 0), at(4, 0), 7);
    grid.prepare();
    expect(grid.isReachable(at(1, 0), at(3, 0))).toBe(false);
    grid.setWall(x, 0, false);
    expect(grid.findPath(at(1, 0), at(3, 0)).cost).toBe(9);
  });

  test("jumps turn at new mud that exactly fills one of the tiles that keep stops", () => {
    const [grid, model] = [open(64, 64), new ModelGrid(64, 64)];
    for (const each of [grid, model]) each.setCost(63, 63, 2);
    grid.prepare();
    for (const each of [grid, model]) each.fill({ x: 16, y: 16, width: 16, height: 16 }, 9);
    const start = at(2, 22);
    for (const { x, y, cost } of model.reach([start]).values()) {
      if (x === 40) expect(grid.findPath(start, at(x, y)).cost).toBeCloseTo(cost, 4);
    }
  });

  test.each([1, 2])("a sliced search by a unit of size %i keeps the sight that it began with", (unitSize) => {
    const grid = open(12, 2);
    const search = grid.search(at(0, 0), at(11, 0), { unitSize, range: 5, lineOfSight: true });
    grid.fill({ x: 9, y: 0, width: 1, height: 2 }, Infinity);
    expect(search.step(Infinity)).toMatchObject({ status: "found", cost: 7 - unitSize });
  });
});
