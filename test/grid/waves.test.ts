import { afterEach, expect, test, vi } from "vitest";
import { Grid } from "../../bindings";
import { tsKernel } from "../../bindings/grid/kernel/ts/kernel";
import { OpenList } from "../../bindings/grid/kernel/ts/open-list";
import { on } from "../support/backends";

afterEach(() => vi.restoreAllMocks());

/** Builds the clusters of `approximate`, which floods fill. */
function insertsForFloodsOver(mudCost) {
  const grid = on("ts", new Grid(96, 96, { backend: "ts" }));
  for (let cell = 0; cell < 96 * 96; cell += 7) grid.setCost(cell % 96, Math.floor(cell / 96), mudCost);
  const [insert, flood] = [vi.spyOn(OpenList.prototype, "insert"), vi.spyOn(tsKernel, "flood")];
  grid.prepare({ approximate: true });
  expect(flood).toHaveBeenCalled();
  return insert.mock.calls.length;
}

test.each([5, 16])("a flood needs no open list where costs run from 1 to %d", (mudCost) => {
  expect(insertsForFloodsOver(mudCost)).toBe(0);
});

test("a flood over costs that differ widely does not crawl in waves", () => {
  expect(insertsForFloodsOver(100)).toBeGreaterThanOrEqual(96 * 96);
});
