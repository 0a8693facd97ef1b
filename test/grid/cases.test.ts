import { describe, expect, test } from "vitest";
import { Grid } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { DIAGONALS } from "../support/grid-oracle";

const at = (x, y) => ({ x, y });

describe.each(BACKENDS)("on %s", (backend) => {
  const open = (width, height, options) => on(backend, new Grid(width, height, { ...options, backend }));
  const map = (rows, options) => on(backend, Grid.from(rows.split("/"), { ...options, backend }));

  test("a grid can be searched again, and backwards", () => {
    const grid = open(3, 3);
    const first = grid.findPath(at(0, 0), at(2, 2));
    expect(first.path).toEqual([at(0, 0), at(1, 1), at(2, 2)]);
    expect(grid.findPath(at(0, 0), at(2, 2))).toEqual(first);
    expect(grid.findPath(at(2, 2), at(0, 0)).status).toBe("found");
  });

  test("no corner is cut by default", () => {
    expect(map("..../.#../....").findPath(at(0, 0), at(3, 2)).cost).toBeCloseTo(3 + Math.SQRT2, 12);
  });

  test.each(["auto", "astar", "jps"])("%s lists every step, also of a very long path", (algorithm) => {
    expect(map(".....").findPath(at(0, 0), at(4, 0), { algorithm }).path).toHaveLength(5);
    expect(open(20000, 1).findPath(at(0, 0), at(19999, 0), { algorithm }).cost).toBe(19999);
    const { path, cost } = open(2, 65535).findPath(at(1, 65534), at(1, 0), { algorithm });
    expect([path[0], path[1], cost]).toEqual([at(1, 65534), at(1, 65533), 65534]);
  });

  test("unreachable and limit are told apart", () => {
    expect(map(".#.").findPath(at(0, 0), at(2, 0))).toMatchObject({ status: "unreachable", path: [], cost: Infinity });
    const limited = open(50, 1).findPath(at(0, 0), at(49, 0), { maxExpansions: 10 });
    expect(limited).toEqual({ status: "limit", path: [], cost: Infinity, expanded: 10 });
  });

  test("a partial path at the limit ends as near as the search came", () => {
    const { status, path } = open(50, 1).findPath(at(0, 0), at(49, 0), { maxExpansions: 10, partial: true });
    expect([status, path.at(-1)]).toEqual(["limit", at(10, 0)]);
  });

  test.each(DIAGONALS)('only "always" squeezes between two walls: %s', (diagonals) => {
    const { status } = map(".#/#.", { diagonals }).findPath(at(0, 0), at(1, 1));
    expect(status).toBe(diagonals === "always" ? "found" : "unreachable");
  });

  test("a partial path ends before the wall", () => {
    const result = map("..#.").findPath(at(0, 0), at(3, 0), { partial: true });
    expect(result).toMatchObject({ status: "unreachable", path: [at(0, 0), at(1, 0)], cost: 1 });
  });

  test("dear ground is avoided", () => {
    expect(map("191/111", { cost: Number, diagonals: "never" }).findPath(at(0, 0), at(2, 0)).cost).toBe(4);
  });

  test("a large unit does not fit a narrow gap, and may mark its own cells", () => {
    const gap = map("...../...../##.##/...../.....");
    expect(gap.findPath(at(0, 0), at(0, 3)).status).toBe("found");
    expect(gap.findPath(at(0, 0), at(0, 3), { unitSize: 2 }).status).toBe("unreachable");
    expect(map("##.../##...").findPath(at(0, 0), at(3, 0), { unitSize: 2 }).cost).toBe(3);
    expect(gap.findPath(at(0, 0), at(1, 0), { unitSize: 65535 }).status).toBe("unreachable");
  });

  test("range stops beside a wall", () => {
    expect(map("....#").findPath(at(0, 0), at(4, 0), { range: 1 }).path.at(-1)).toEqual(at(3, 0));
  });

  test("a start on a wall is its own goal", () => {
    expect(map("#.").findPath(at(0, 0), at(0, 0))).toMatchObject({ status: "found", path: [at(0, 0)], cost: 0 });
  });

  test("movementRange makes a diamond on a 4-way grid", () => {
    expect(open(5, 5, { diagonals: "never" }).movementRange(at(2, 2), 2)).toHaveLength(13);
    expect(open(70, 70).movementRange(at(2, 2), Infinity)).toHaveLength(4900);
  });

  test("smoothing keeps a needed corner and drops the rest", () => {
    const grid = map(".#/..");
    expect(grid.smooth([])).toEqual([]);
    expect(grid.smooth(grid.findPath(at(0, 0), at(1, 1)).path)).toHaveLength(3);
    const field = open(3000, 40);
    expect(field.smooth(field.findPath(at(0, 0), at(2999, 33)).path)).toEqual([at(0, 0), at(2999, 33)]);
  });

  test("a flow field leads a large unit off a tower, and reaches nothing outside the grid", () => {
    const field = map("###.../###.../###...").flowField(at(3, 0), { unitSize: 3 });
    expect([field.costAt(2, 0), field.next(2, 0)]).toEqual([1, at(3, 0)]);
    expect(map(".#..../....../......").flowField(at(3, 0), { unitSize: 3 }).costAt(0, 0)).toBe(3);
    expect([field.costAt(-1, 0), field.next(6, 0)]).toEqual([Infinity, undefined]);
  });

  test("a cost that overflows is unreachable", () => {
    const grid = open(40, 1);
    grid.fill({ x: 0, y: 0, width: 40, height: 1 }, 1e308);
    expect(grid.findPath(at(0, 0), at(1, 0)).cost).toBe(1e308);
    expect(grid.findPath(at(0, 0), at(39, 0)).status).toBe("unreachable");
  });

  test("where costs overflow, isReachable does not depend on earlier reads", () => {
    const grid = open(40, 3, { straightCost: 1e308, diagonalCost: 1e308 });
    const answers = () => [at(39, 0), [at(39, 0), at(39, 2)]].map((goal) => grid.isReachable(at(0, 0), goal));
    const first = answers();
    for (let i = 0; i < 1000; i++) grid.isReachable(at(0, 1), at(i % 40, 2));
    expect([first, answers()]).toEqual([
      [true, true],
      [true, true],
    ]);
  });

  test("jump point search follows costs as they come and go", () => {
    const grid = open(300, 1);
    const jump = () => grid.findPath(at(0, 0), at(299, 0), { algorithm: "jps" });
    grid.setCost(200, 0, 5);
    expect(jump().cost).toBe(303);
    grid.setWall(200, 0);
    expect(jump().cost).toBe(Infinity);
    grid.setWall(200, 0, false);
    expect([grid.getCost(200, 0), grid.isWall(200, 0), jump().cost]).toEqual([5, false, 303]);
    grid.fill({ x: -5, y: -5, width: 1e9, height: 1e9 }, 2);
    expect(jump()).toMatchObject({ cost: 598, expanded: 1 });
  });

  test("a sealed goal is refused at once, until a wall opens", () => {
    const grid = open(200, 200);
    grid.fill({ x: 99, y: 99, width: 3, height: 3 }, Infinity);
    grid.setCost(100, 100, 2);
    const click = (options) => grid.findPath(at(0, 0), at(100, 100), options);
    const flooded = click({ partial: true });
    expect(flooded.expanded).toBeLessThan(4000);
    grid.setWall(5, 150);
    expect([click(), click({ range: 1 })]).toMatchObject([{ expanded: 0 }, { expanded: 0 }]);
    expect(click({ partial: true }).path).toEqual(flooded.path);
    expect(click({ partial: true }).expanded).toBeLessThan(4000);
    expect(click({ maxExpansions: 5 }).status).toBe("limit");
    grid.setWall(101, 100, false);
    expect(click().status).toBe("found");
  });

  test.each(DIAGONALS)("A* on open ground expands only its path: %s", (diagonals) => {
    const { path, expanded } = open(300, 300, { diagonals }).findPath(at(3, 290), at(280, 100), { algorithm: "astar" });
    expect(expanded).toBe(path.length - 1);
  });

  test.each([
    ["###\n   \n###", "###/.../###"],
    ["###\r\n   \r\n   \r\n###\r\n", "###/.../.../###"],
    ["\n    ###\n       \n    ###\n  ", "###/.../###"],
    ["\t###\n\t   \n\t###", "###/.../###"],
    ["###  \n     \n###  ", "###/.../###"],
    ["###\n   \n### ", "###/.../###"],
    ["🧱🧱\n  \n🧱🧱", "##/../##"],
    ["\n   ###\n   \n   ###\n", "###/###"],
    ["###\n\n  \n     \n\t\t\t\n###", "###/###"],
    ["   \n###\n   ", "###"],
  ])("a line of spaces is a row if it lies between two, and is as long: %j", (text, rows) => {
    const grid = on(backend, Grid.from(text, { backend, cost: (tile) => (tile === " " ? 1 : Infinity) }));
    expect(`${grid}`).toBe(rows.replaceAll("/", "\n"));
  });

  test("every way of writing a map gives the same grid", () => {
    const grids = [
      Grid.from("\uFEFF\r\n  .#.\t\r\n\r\n  ..#\r\n", { backend }),
      Grid.from(".#.\r..#", { backend }),
      Grid.from(["010", "009"], { backend }),
      Grid.from([Int8Array.of(0, 7, -1), [false, false, true]], { backend }),
      Grid.from("🌿🧱🌿\n🌿🌿🧱", { backend, cost: (tile) => (tile === "🧱" ? Infinity : 1) }),
      Grid.fromFlat(Uint32Array.of(0, 12, 0, 0, 0, 3), 3, { backend }),
      Grid.fromFlat("abcdef", 3, { backend, cost: (_, x, y) => (x === y + 1 ? Infinity : 1) }),
    ];
    for (const grid of grids) expect(`${on(backend, grid)}`).toBe(".#.\n..#");
    expect(grids[0].toString([at(0, 0), at(0, 1)])).toBe("*#.\n*.#");
    expect([grids[0].isWall(3, 0), grids[0].getCost(0, -1)]).toEqual([true, Infinity]);
  });
});
