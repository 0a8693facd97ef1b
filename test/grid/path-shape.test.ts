import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Grid, PathFollower } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { countTurns, DIAGONALS, distance, footprint } from "../support/grid-oracle";

const at = (x, y) => ({ x, y });
const countDiagonals = (path) => path.filter((point, i) => i > 0 && distance(point, path[i - 1]) > 1).length;

function descend(field, start) {
  const path = [start];
  for (let next = field.next(start.x, start.y); next; next = field.next(next.x, next.y)) path.push(next);
  return path;
}

function furthestFromLine(path) {
  const [from, to] = [path[0], path.at(-1)];
  const off = ({ x, y }) => Math.abs((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x));
  return Math.max(...path.map(off)) / (distance(from, to) || 1);
}

function trips(count, width, height) {
  const random = seededRandom(count);
  const point = () => at(Math.floor(random() * width), Math.floor(random() * height));
  return Array.from({ length: count }, () => [point(), point()]);
}

describe.each(BACKENDS)("on %s", (backend) => {
  const open = (width, height, options) => on(backend, new Grid(width, height, { ...options, backend }));
  const map = (rows, options) => on(backend, Grid.from(rows.split("/"), { ...options, backend }));
  const everyPath = (grid, start, goal, options) => [
    grid.findPath(start, goal, options).path,
    grid.findPath(start, goal, { ...options, algorithm: "astar" }).path,
    grid.search(start, goal, options).step(1e6).path,
    descend(grid.flowField(goal, options), start),
  ];

  test.each([1, 5])(
    "with diagonals as cheap as straight steps, a path keeps to its row; a far corner costs %i",
    (cost) => {
      const grid = open(9, 5, { diagonalCost: 1 });
      grid.setCost(8, 4, cost);
      const row = Array.from({ length: 9 }, (_, x) => at(x, 2));
      expect(everyPath(grid, at(0, 2), at(8, 2))).toEqual([row, row, row, row]);
    },
  );

  test.each([
    [{ diagonalCost: 1 }, 1, {}],
    [{ straightCost: 0.1, diagonalCost: 0.1, diagonals: "always" }, 0.3, {}],
    [{ diagonalCost: 1, diagonals: "cornerCutting" }, 1, { unitSize: 2 }],
    [{ diagonalCost: 1 }, 1, { heuristic: "none" }],
    [{ diagonalCost: 1 }, 1, { heuristic: "euclidean" }],
  ])("no path takes more diagonals than it needs: %o, cells cost %d, %o", (rules, cost, options) => {
    const grid = open(42, 32, rules);
    grid.fill({ x: 0, y: 0, width: 42, height: 32 }, cost);
    for (const [i, [start, goal]] of trips(60, 40, 30).entries()) {
      if (i === 30) grid.setCost(41, 31, 9);
      const needed = Math.min(Math.abs(start.x - goal.x), Math.abs(start.y - goal.y));
      expect(everyPath(grid, start, goal, options).map(countDiagonals)).toEqual([needed, needed, needed, needed]);
    }
  });

  test.each([
    [3, 15],
    [3 * (1 - 1e-11), 14],
  ])("over cells that cost 0.2, a limit of %d allows %i steps in every search", (maxCost, steps) => {
    const grid = open(20, 1);
    grid.fill({ x: 0, y: 0, width: 20, height: 1 }, 0.2);
    const furthest = (reaches) => Array.from({ length: 20 }, (_, x) => at(x, 0)).findLastIndex(reaches);
    const start = at(0, 0);
    expect(grid.movementRange(start, maxCost)).toHaveLength(steps + 1);
    expect(furthest((goal) => grid.flowField(goal, { maxCost }).costAt(0, 0) < Infinity)).toBe(steps);
    expect(furthest((goal) => grid.search(start, goal, { maxCost }).step(99).status === "found")).toBe(steps);
    for (const options of [{}, { algorithm: "jps" }, { algorithm: "astar" }, { turnCost: 1 }, { straight: true }]) {
      expect(furthest((goal) => grid.findPath(start, goal, { ...options, maxCost }).status === "found")).toBe(steps);
    }
  });

  test("a small turnCost gives the fewest turns among the shortest paths", () => {
    const grid = open(11, 4, { diagonals: "never" });
    grid.setWall(1, 2);
    const { path, cost } = grid.findPath(at(0, 0), at(10, 3), { turnCost: 0.001 });
    expect([countTurns(path), path.length]).toEqual([1, 14]);
    expect(cost).toBeCloseTo(13.001, 12);
  });

  test("the steps into and out of a link pay no turn", () => {
    const grid = map("..#./###.", { diagonals: "never" });
    grid.addLink(at(1, 0), at(3, 1), 1);
    expect(grid.findPath(at(0, 0), at(3, 0), { turnCost: 100 }).cost).toBe(3);
  });

  test("straight keeps to the line where the default makes a dog-leg", () => {
    const find = (options) => open(24, 7).findPath(at(0, 0), at(23, 6), options).path;
    expect(furthestFromLine(find({}))).toBeGreaterThan(2);
    expect(furthestFromLine(find({ straight: true }))).toBeLessThanOrEqual(1);
  });

  test.each([
    ...DIAGONALS.map((diagonals) => ({ diagonals })),
    { diagonalCost: 1 },
    { diagonalCost: 2 },
    { straightCost: 10, diagonalCost: 14 },
  ])("on open ground no straight path is more than a cell from its line: %o", (rules) => {
    const grid = open(303, 203, rules);
    for (const [i, [start, goal]] of trips(30, 300, 200).entries()) {
      if (i === 20) grid.setCost(302, 202, 4);
      const options = { straight: true, unitSize: 1 + (i % 2) };
      for (const { path, cost } of [grid.findPath(start, goal, options), grid.search(start, goal, options).step(1e6)]) {
        expect(furthestFromLine(path)).toBeLessThanOrEqual(1);
        expect(cost).toBeCloseTo(grid.findPath(start, goal).cost, 8);
      }
    }
  });

  test("a box three quarters of a tile wide clips furniture on smoothed paths, but never with clearance", () => {
    const random = seededRandom(3);
    const grid = on(
      backend,
      Grid.fromFlat(
        Array.from({ length: 900 }, () => random() < 0.08),
        30,
        { backend },
      ),
    );
    const overlapsWall = ({ x, y }) =>
      footprint(at(Math.floor(x), Math.floor(y)), 2).some(
        (cell) => grid.isWall(cell.x, cell.y) && Math.max(Math.abs(cell.x - x), Math.abs(cell.y - y)) < 0.875 - 1e-9,
      );
    const paths = trips(80, 30, 30)
      .map(([start, goal]) => grid.findPath(start, goal).path)
      .filter((path) => path.length > 0 && !overlapsWall(path[0]));
    const clips = (path) => {
      const box = new PathFollower(path);
      while (!box.done && !overlapsWall(box)) box.advance(0.05);
      return !box.done;
    };
    const roomy = paths.map((path) => grid.smooth(path, { clearance: 0.375 }));
    expect(paths.map((path) => grid.smooth(path)).filter(clips).length).toBeGreaterThan(20);
    expect(roomy.filter(clips)).toEqual([]);
    expect(roomy.flat().length).toBeLessThan(paths.flat().length / 2);
  });

  test("smoothing does not cut across dearer ground, even where that would cost less", () => {
    const grid = open(5, 3);
    const path = [at(0, 0), at(1, 1), at(2, 2), at(3, 1), at(4, 0)];
    expect(grid.smooth(path)).toHaveLength(2);
    grid.fill({ x: 2, y: 0, width: 1, height: 2 }, 1.1);
    expect(grid.smooth(path)).toEqual([at(0, 0), at(2, 2), at(4, 0)]);
  });

  test("fieldOfView lights all 36 walls of an empty room", () => {
    const grid = open(15, 5);
    grid.fill({ x: 0, y: 0, width: 15, height: 5 }, Infinity);
    grid.fill({ x: 1, y: 1, width: 13, height: 3 }, 1);
    expect(grid.fieldOfView(at(7, 2), 20).filter(({ x, y }) => grid.isWall(x, y))).toHaveLength(36);
  });

  test("a follower that checks isPathClear stops short of a new wall", () => {
    const grid = open(10, 1);
    const walker = new PathFollower(grid.smooth(grid.findPath(at(0, 0), at(9, 0)).path));
    walker.advance(2.2);
    expect(grid.isPathClear(walker.remaining)).toBe(true);
    grid.setWall(5, 0);
    expect(grid.isPathClear(walker.remaining)).toBe(false);
    walker.stop();
    walker.follow(grid.findPath(at(Math.round(walker.x), 0), at(9, 0)).path);
    walker.advance(100);
    expect(walker.x).toBeCloseTo(2.2, 12);
  });

  test("an archer behind a wall is in range, but not in sight", () => {
    const grid = map(".#./.#./.#.");
    const [archer, goal] = [at(0, 1), at(2, 1)];
    const answers = (options) => [
      grid.findPath(archer, goal, options).status,
      grid.search(archer, goal, options).step(99).status,
      grid.isReachable(archer, goal, options),
      grid.flowField(goal, options).costAt(0, 1),
    ];
    expect(answers({ range: 2 })).toEqual(["found", "found", true, 0]);
    expect(answers({ range: 2, lineOfSight: true })).toEqual(["unreachable", "unreachable", false, Infinity]);
  });

  test("an archer shoots over the water and the friends that she cannot walk through", () => {
    const grid = map("0100", { terrain: Number });
    const options = { range: 3, lineOfSight: true, terrainCosts: { 1: Infinity }, blocked: [at(2, 0)] };
    expect(grid.findPath(at(0, 0), at(3, 0), options)).toMatchObject({ status: "found", cost: 0 });
  });

  test("a string whose spaces are tiles gets an error that says what to do", () => {
    const options = { cost: (tile) => (tile === "#" ? Infinity : 1), backend };
    expect(() => Grid.from("  # \n # #", options)).toThrow(/trimmed.*array of strings/s);
    expect(Grid.from(["  # ", " # #"], options).toString()).toBe("..#.\n.#.#");
  });
});
