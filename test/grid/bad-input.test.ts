import { describe, expect, test } from "vitest";
import { Grid } from "../../bindings";
import { BACKENDS, on } from "../support/backends";

const at = (x, y) => ({ x, y });
const [A, B] = [at(0, 0), at(2, 1)];

test.each([
  [() => new Grid(0, 3), RangeError, /width .* it is 0\./],
  [() => new Grid(3, 1.5), RangeError, /height .* it is 1.5\./],
  [() => new Grid(65536, 1), RangeError, /width .* it is 65536\./],
  [() => new Grid(4097, 4096), RangeError, /16777216 cells, but it is 4097 × 4096\./],
  [() => new Grid(3, 3, null), TypeError, /options .* it is null\./],
  [() => new Grid(3, 3, { diagonals: true }), TypeError, /diagonals .* it is true\./],
  [() => new Grid(3, 3, { straightCost: 0 }), RangeError, /straightCost .* it is 0\./],
  [() => new Grid(3, 3, { diagonalCost: 14 }), RangeError, /diagonalCost .* it is 14\./],
  [() => Grid.from(" \n"), RangeError, /rows .* there are 0\./],
  [() => Grid.from(undefined), TypeError, /rows .* it is undefined\./],
  [() => Grid.from([0, 1]), TypeError, /rows\[0\] .* it is 0\./],
  [() => Grid.from(["...", ".."]), RangeError, /rows\[1\] to have 3 tiles.* it has 2\./],
  [() => Grid.from("..\n.T"), RangeError, /x 1, y 1 .* it is "T"\./],
  [() => Grid.from([[0, NaN]]), RangeError, /x 1, y 0 .* it is NaN\./],
  [() => Grid.from([[null]]), TypeError, /x 0, y 0 .* it is null\./],
  [() => Grid.from("10", { cost: Number }), RangeError, /cost at x 1, y 0 .* it is 0\./],
  [() => Grid.from("10", { cost: 3 }), TypeError, /cost to be a function, but it is 3\./],
  [() => Grid.fromFlat([0, 0, 0], 2), RangeError, /tiles .* width 2, but there are 3\./],
])("a bad map is refused: %s", (make, kind, message) => {
  expect(make).toThrow(kind);
  expect(make).toThrow(message);
});

describe.each(BACKENDS)("on %s", (backend) => {
  test.each([
    [(grid) => grid.isWall(0.5, 0), RangeError, /x .* it is 0.5\./],
    [(grid) => grid.getCost(0, "1"), TypeError, /y .* it is "1"\./],
    [(grid) => grid.setWall(3, 0), RangeError, /x .* 0 to 2, but it is 3\./],
    [(grid) => grid.setWall(0, 0, 1), TypeError, /wall .* it is 1\./],
    [(grid) => grid.setCost(0, 0, -1), RangeError, /cost .* it is -1\./],
    [(grid) => grid.fill({ x: 0, y: 0, width: 2, height: 2 }, NaN), RangeError, /cost .* it is NaN\./],
    [(grid) => grid.fill({ x: 0, y: 0, width: -2, height: 2 }, 1), RangeError, /area.width .* it is -2\./],
    [(grid) => grid.findPath(at(-1, 0), B), RangeError, /start.x .* it is -1\./],
    [(grid) => grid.findPath(A, [B, at(0, 2)]), RangeError, /goal\[1\].y .* it is 2\./],
    [(grid) => grid.findPath(A, [2, 1]), TypeError, /goal\[0\] to be a point/],
    [(grid) => grid.findPath(A, B, { blocked: [B, at(NaN, 0)] }), RangeError, /blocked\[1\].x .* it is NaN\./],
    [(grid) => grid.findPath(A, B, { blocked: B }), TypeError, /blocked to be an array of points/],
    [(grid) => grid.findPath(A, B, { unitSize: 0 }), RangeError, /unitSize .* it is 0\./],
    [(grid) => grid.findPath(A, B, { algorithm: "bfs" }), RangeError, /algorithm .* it is "bfs"\./],
    [(grid) => grid.findPath(A, B, { heuristic: "best" }), RangeError, /heuristic .* it is "best"\./],
    [(grid) => grid.findPath(A, B, { heuristicWeight: -1 }), RangeError, /heuristicWeight .* it is -1\./],
    [(grid) => grid.findPath(A, B, { maxExpansions: 2.5 }), RangeError, /maxExpansions .* it is 2.5\./],
    [(grid) => grid.findPath(A, B, { maxCost: NaN }), RangeError, /maxCost .* it is NaN\./],
    [(grid) => grid.findPath(A, B, { range: -1 }), RangeError, /range .* it is -1\./],
    [(grid) => grid.findPath(A, B, { partial: "yes" }), TypeError, /partial .* it is "yes"\./],
    [(grid) => grid.search(A, B).step(), TypeError, /expansions .* it is undefined\./],
    [(grid) => grid.flowField(B, { maxCost: -1 }), RangeError, /maxCost .* it is -1\./],
    [(grid) => grid.flowField(B).next(Number.NaN, 0), RangeError, /x .* it is NaN\./],
    [(grid) => grid.flowField(B, { partial: 1 }), TypeError, /partial .* it is 1\./],
    [(grid) => grid.movementRange(A), TypeError, /maxCost .* it is undefined\./],
    [(grid) => grid.hasLineOfSight(A, at(9, 0)), RangeError, /to.x .* it is 9\./],
    [(grid) => grid.smooth([A, null]), TypeError, /path\[1\] .* it is null\./],
  ])("a bad call is refused and changes nothing: %s", (call, kind, message) => {
    const grid = on(backend, Grid.from([".#.", "..."], { backend }));
    expect(() => call(grid)).toThrow(kind);
    expect(() => call(grid)).toThrow(message);
    expect([grid.toString(), grid.findPath(A, B).cost]).toEqual([".#.\n...", 3]);
  });

  test("a disposed grid throws, but its searches and fields go on", () => {
    const grid = on(backend, Grid.from([".#.", "..."], { backend }));
    const [search, field] = [grid.search(A, B), grid.flowField(B)];
    grid.dispose();
    grid.dispose();
    const calls = {
      isWall: [0, 0],
      setWall: [0, 0],
      getCost: [0, 0],
      setCost: [0, 0, 2],
      fill: [{ x: 0, y: 0, width: 0, height: 0 }, 2],
      findPath: [A, B],
      search: [A, B],
      isReachable: [A, B],
      flowField: [B],
      movementRange: [A, 1],
      hasLineOfSight: [A, B],
      smooth: [[]],
      toString: [],
      getTerrain: [0, 0],
      setTerrain: [0, 0, 1],
      setStep: [A, at(0, 1), false],
      addLink: [A, B, 1],
      removeLink: [A, B],
      canStep: [A, B],
      fieldOfView: [A, 1],
      isPathClear: [[]],
    };
    for (const [name, args] of Object.entries(calls)) expect(() => grid[name](...args)).toThrow(/disposed/);
    Grid.from(["###", "###"], { backend });
    expect([search.step(Infinity).cost, field.costAt(0, 0)]).toEqual([3, 3]);
  });
});
