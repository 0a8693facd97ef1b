import { describe, expect, test } from "vitest";
import { Grid, PathFollower } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { DIAGONALS, key } from "../support/grid-oracle";

const at = (x, y) => ({ x, y });

function addThinWall(grid, a, b) {
  grid.setStep(a, b, false);
  grid.setStep(b, a, false);
}

/** What the trip costs by each search that can tell, and whether `isReachable` allows it. */
function everySearch(grid, start, goal, options) {
  return [
    grid.findPath(start, goal, options).cost,
    grid.search(start, goal, options).step(1e6).cost,
    grid.flowField(goal, options).costAt(start.x, start.y),
    grid.movementRange(start, Infinity, options).find((cell) => key(cell) === key(goal))?.cost ?? Infinity,
    grid.isReachable(start, goal, options),
  ];
}
const costing = (cost) => [cost, cost, cost, cost, cost < Infinity];

describe.each(BACKENDS)("on %s", (backend) => {
  const open = (width, height, options) => on(backend, new Grid(width, height, { ...options, backend }));
  const map = (rows, options) => on(backend, Grid.from(rows.split("/"), { ...options, backend }));
  const kinds = (rows, options) => map(rows, { terrain: Number, ...options });

  test("with terrain and no cost, numbers are open at cost 1", () => {
    const grid = on(backend, Grid.fromFlat([0, 7, 255, 1], 2, { terrain: (tile) => tile, backend }));
    expect([grid.getTerrain(1, 0), grid.getTerrain(0, 1), grid.getTerrain(-1, 0), grid.getTerrain(0, 2)]).toEqual([
      7, 255, 0, 0,
    ]);
    expect([grid.toString(), grid.getCost(1, 0)]).toEqual(["..\n..", 1]);
  });

  test('with terrain and no cost, "#" and true are still walls', () => {
    const terrain = (tile) => (tile === "~" || tile === true ? 2 : 0);
    const text = on(backend, Grid.from([".#~"], { terrain, backend }));
    const flat = on(backend, Grid.fromFlat([false, true, 1], 3, { terrain, backend }));
    expect([`${text}`, text.getTerrain(2, 0), `${flat}`, flat.getTerrain(1, 0)]).toEqual([".#.", 2, ".#.", 2]);
  });

  test("isReachable keeps within maxCost, and counts turns against it", () => {
    const reaches = (goal, options) => open(50, 2, { diagonals: "never" }).isReachable(at(0, 0), goal, options);
    const within = (maxCost) => reaches(at(49, 0), { maxCost });
    expect([3, 48.9, 49, Infinity].map(within)).toEqual([false, false, true, true]);
    const turning = (maxCost) => reaches(at(3, 1), { maxCost, turnCost: 2 });
    expect([5, 6, undefined].map(turning)).toEqual([false, true, true]);
  });

  test("one grid serves a walker, a wader and a boat", () => {
    const grid = kinds("0110");
    grid.setCost(1, 0, 2);
    const trip = (terrainCosts, goal = at(3, 0)) => everySearch(grid, at(0, 0), goal, { terrainCosts });
    expect([trip(undefined), trip({ 1: 3 }), trip({ 1: Infinity })]).toEqual([4, 10, Infinity].map(costing));
    expect([trip({ 0: Infinity }), trip({ 0: Infinity, 1: 0.5 }, at(2, 0))]).toEqual([Infinity, 1.5].map(costing));
  });

  test("a cost table is read on each call, and may be an array", () => {
    const grid = kinds("010");
    const terrainCosts = [1, 2];
    expect(grid.findPath(at(0, 0), at(2, 0), { terrainCosts }).cost).toBe(3);
    terrainCosts[1] = 5;
    expect(grid.findPath(at(0, 0), at(2, 0), { terrainCosts }).cost).toBe(6);
  });

  test("forty cost tables in turn each see the edits made since their last use", () => {
    const grid = kinds("0100");
    for (let round = 1; round <= 3; round++) {
      grid.setCost(2, 0, round);
      for (let factor = 1; factor <= 40; factor++) {
        expect(grid.findPath(at(0, 0), at(3, 0), { terrainCosts: { 1: factor } }).cost).toBe(factor + round + 1);
      }
    }
  });

  test("a ledge goes one way and is seen over; a thin wall is neither; both open again", () => {
    const grid = open(4, 1);
    const [west, east] = [at(0, 0), at(3, 0)];
    const state = () => [everySearch(grid, west, east), everySearch(grid, east, west), grid.hasLineOfSight(east, west)];
    grid.setStep(at(2, 0), at(1, 0), false);
    expect(state()).toEqual([costing(3), costing(Infinity), true]);
    expect([grid.isPathClear([west, east]), grid.isPathClear([east, west])]).toEqual([true, false]);
    grid.setStep(at(1, 0), at(2, 0), false);
    expect(state()).toEqual([costing(Infinity), costing(Infinity), false]);
    expect(grid.fieldOfView(west, 9)).toEqual([west, at(1, 0)]);
    grid.setStep(at(2, 0), at(1, 0), true);
    expect(state()).toEqual([costing(Infinity), costing(3), true]);
  });

  test.each([
    ["one way round is closed", "../..", [[1, 0]], [false, false, true, true]],
    ["one is closed and the other is a wall", "../#.", [[1, 0]], [false, false, false, true]],
    [
      "both are closed",
      "../..",
      [
        [1, 0],
        [0, 1],
      ],
      [false, false, false, false],
    ],
  ])("a diagonal step, where %s", (_, rows, closed, allowed) => {
    const canStep = (diagonals) => {
      const grid = map(rows, { diagonals });
      for (const [x, y] of closed) grid.setStep(at(x, y), at(1, 1), false);
      return grid.canStep(at(0, 0), at(1, 1));
    };
    expect(DIAGONALS.map(canStep)).toEqual(allowed);
  });

  test("a large unit needs the steps of all its cells, and never straddles a thin wall", () => {
    const [ledged, split] = [open(6, 2), open(6, 2)];
    ledged.setStep(at(2, 1), at(3, 1), false);
    addThinWall(split, at(3, 0), at(3, 1));
    for (const grid of [ledged, split]) {
      expect(everySearch(grid, at(0, 0), at(4, 0), { unitSize: 2 })).toEqual(costing(Infinity));
      expect(everySearch(grid, at(0, 0), at(4, 0))).toEqual(costing(4));
    }
    expect(everySearch(ledged, at(4, 0), at(0, 0), { unitSize: 2 })).toEqual(costing(4));
  });

  test("a link goes one way at its own cost, is replaced by a later one, and can be removed", () => {
    const grid = map("..#..");
    grid.setCost(3, 0, 9);
    grid.addLink(at(1, 0), at(3, 0), 0.25);
    expect(grid.findPath(at(0, 0), at(4, 0)).path).toStrictEqual([
      at(0, 0),
      at(1, 0),
      { x: 3, y: 0, viaLink: true },
      at(4, 0),
    ]);
    expect([everySearch(grid, at(0, 0), at(4, 0)), everySearch(grid, at(4, 0), at(0, 0))]).toEqual(
      [2.25, Infinity].map(costing),
    );
    grid.addLink(at(1, 0), at(3, 0), 7);
    expect(everySearch(grid, at(0, 0), at(4, 0))).toEqual(costing(9));
    expect(everySearch(grid, at(0, 0), at(4, 0), { blocked: [at(3, 0)] })).toEqual(costing(Infinity));
    const remove = (from, to) => grid.removeLink(from, to);
    expect([
      remove(at(3, 0), at(1, 0)),
      remove(at(1, 0), at(3, 0)),
      remove(at(1, 0), at(3, 0)),
      remove(at(9, 9), at(1, 0)),
    ]).toEqual([false, true, false, false]);
    expect(everySearch(grid, at(0, 0), at(4, 0))).toEqual(costing(Infinity));
  });

  test("a path walks away from the goal to a cheap link, and a follower jumps it", () => {
    const grid = open(200, 3);
    grid.addLink(at(0, 1), at(195, 1), 1);
    expect(everySearch(grid, at(10, 1), at(190, 1))).toEqual(costing(16));
    const path = grid.smooth(grid.findPath(at(10, 1), at(190, 1)).path);
    expect(path).toEqual([at(10, 1), at(0, 1), { x: 195, y: 1, viaLink: true }, at(190, 1)]);
    const follower = new PathFollower(path);
    follower.advance(12);
    expect([follower.x, grid.isPathClear(follower.remaining)]).toEqual([193, true]);
  });

  test("canStep is false off the grid", () => {
    const grid = open(2, 2);
    expect([grid.canStep(at(-1, 0), at(0, 0)), grid.canStep(at(1, 1), at(2, 1))]).toEqual([false, false]);
  });

  test("a grid holds 65,536 links and refuses one more", () => {
    const grid = open(256, 257);
    for (let i = 0; i < 65_536; i++) grid.addLink(at(i & 255, i >> 8), at(i & 255, 256), 1);
    expect(() => grid.addLink(at(0, 256), at(0, 0), 1)).toThrow(/65,?536/);
    grid.addLink(at(0, 0), at(0, 256), 0.5);
    expect([grid.findPath(at(0, 0), at(0, 256)).cost, grid.canStep(at(0, 256), at(0, 0))]).toEqual([0.5, false]);
  });

  const [A, B] = [at(0, 0), at(2, 1)];
  test.each([
    [(grid) => grid.setTerrain(0, 0, 256), RangeError, /kind .* it is 256\./],
    [(grid) => grid.setTerrain(0, 0, 1.5), RangeError, /kind .* it is 1.5\./],
    [(grid) => grid.setTerrain(0, 0, "1"), TypeError, /kind .* it is "1"\./],
    [(grid) => grid.setTerrain(3, 0, 1), RangeError, /x .* it is 3\./],
    [(grid) => grid.getTerrain(0, NaN), RangeError, /y .* it is NaN\./],
    [(grid) => grid.setStep(A, at(1, 1), false), RangeError, /share a side/],
    [(grid) => grid.setStep(A, A, false), RangeError, /share a side/],
    [(grid) => grid.setStep(A, at(-1, 0), false), RangeError, /to.x .* it is -1\./],
    [(grid) => grid.setStep(A, at(1, 0)), TypeError, /open .* it is undefined\./],
    [(grid) => grid.addLink(A, A, 1), RangeError, /differ/],
    [(grid) => grid.addLink(A, B, 0), RangeError, /cost .* it is 0\./],
    [(grid) => grid.addLink(A, B, NaN), RangeError, /cost .* it is NaN\./],
    [(grid) => grid.addLink(A, B), TypeError, /cost .* it is undefined\./],
    [(grid) => grid.addLink(A, at(0, 2), 1), RangeError, /to.y .* it is 2\./],
    [(grid) => grid.canStep(A, null), TypeError, /to .* it is null\./],
    [(grid) => grid.findPath(A, B, { terrainCosts: { 1: NaN } }), RangeError, /terrainCosts\[1\] .* it is NaN\./],
    [(grid) => grid.flowField(B, { terrainCosts: { 1: 0 } }), RangeError, /terrainCosts\[1\] .* it is 0\./],
    [(grid) => grid.smooth([A], { terrainCosts: { 1: "2" } }), TypeError, /terrainCosts\[1\] .* it is "2"\./],
    [(grid) => grid.isReachable(A, B, { terrainCosts: { 256: 2 } }), RangeError, /terrainCosts.*256/],
    [(grid) => grid.findPath(A, B, { terrainCosts: { water: 2 } }), Error, /terrainCosts.*water/],
    [(grid) => grid.findPath(A, B, { terrainCosts: new Map([[1, 2]]) }), TypeError, /terrainCosts/],
    [(grid) => grid.findPath(A, B, { terrainCosts: 2 }), TypeError, /terrainCosts .* it is 2\./],
    [(grid) => grid.findPath(A, B, { turnCost: -1 }), RangeError, /turnCost .* it is -1\./],
    [
      (grid) => grid.findPath(A, B, { turnCost: 1, straight: true }),
      RangeError,
      /turnCost.*straight|straight.*turnCost/,
    ],
    [(grid) => grid.findPath(A, B, { straight: 1 }), TypeError, /straight .* it is 1\./],
    [(grid) => grid.findPath(A, B, { approximate: "yes" }), TypeError, /approximate .* it is "yes"\./],
    [(grid) => grid.findPath(A, B, { lineOfSight: true }), Error, /lineOfSight.*range|range.*lineOfSight/],
    [(grid) => grid.flowField(B, { lineOfSight: true }), Error, /lineOfSight.*range|range.*lineOfSight/],
    [(grid) => grid.isReachable(A, B, { maxCost: -1 }), RangeError, /maxCost .* it is -1\./],
    [(grid) => grid.isReachable(A, B, { range: -1 }), RangeError, /range .* it is -1\./],
    [(grid) => grid.flowField([A, B], { goalCosts: [1] }), RangeError, /goalCosts/],
    [(grid) => grid.flowField([A, B], { goalCosts: [1, NaN] }), RangeError, /goalCosts\[1\] .* it is NaN\./],
    [(grid) => grid.flowField(B).direction(NaN, 0), RangeError, /x .* it is NaN\./],
    [(grid) => grid.flowField(B).direction(0, "1"), TypeError, /y .* it is "1"\./],
    [(grid) => grid.smooth([A, B], { clearance: 0.6 }), RangeError, /clearance .* it is 0.6\./],
    [(grid) => grid.hasLineOfSight(A, B, { clearance: NaN }), RangeError, /clearance .* it is NaN\./],
    [(grid) => grid.isPathClear([A, at(0.5, 0)]), RangeError, /path\[1\].x .* it is 0.5\./],
    [(grid) => grid.fieldOfView(A, -1), RangeError, /radius .* it is -1\./],
    [(grid) => grid.fieldOfView(A), TypeError, /radius .* it is undefined\./],
    [() => kinds("01", { terrain: () => 256 }), RangeError, /terrain at x 0, y 0 .* it is 256\./],
    [() => kinds("01", { terrain: 1 }), TypeError, /terrain to be a function, but it is 1\./],
  ])("bad input is refused and changes nothing: %s", (call, kind, message) => {
    const grid = kinds("010/001");
    const state = () => [grid.getTerrain(0, 0), grid.movementRange(A, 9, { terrainCosts: { 1: 2 } })];
    const before = state();
    expect(() => call(grid)).toThrow(kind);
    expect(() => call(grid)).toThrow(message);
    expect(state()).toEqual(before);
  });
});
