import { afterEach, expect, test, vi } from "vitest";
import { Grid } from "../../bindings";
import { OpenList } from "../../bindings/grid/kernel/ts/open-list";

afterEach(() => vi.restoreAllMocks());

/** The order of a flood settles its ties, so a wasm field with the fallback's steps was made in the same way. */
function insertsForFieldOver(mudCost) {
  const insert = vi.spyOn(OpenList.prototype, "insert");
  const [wasm, fallback] = ["wasm", "ts"].map((backend) => {
    const grid = new Grid(40, 40, { backend });
    expect(grid.backend).toBe(backend);
    for (let cell = 0; cell < 1600; cell += 7) grid.setCost(cell % 40, Math.floor(cell / 40), mudCost);
    const field = grid.flowField({ x: 11, y: 23 });
    return Array.from({ length: 1600 }, (_, cell) => field.next(cell % 40, Math.floor(cell / 40)));
  });
  expect(wasm).toEqual(fallback);
  return insert.mock.calls.length;
}

test.each([1, 5, 16])("a flow field needs no open list where costs run from 1 to %d", (mudCost) => {
  expect(insertsForFieldOver(mudCost)).toBe(0);
});

test("a flow field over costs that differ widely does not crawl in waves", () => {
  expect(insertsForFieldOver(1e9)).toBeGreaterThanOrEqual(1600);
});
