import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { HexGrid } from "../../bindings";
import { BucketQueue } from "../../bindings/hex/bucket-queue";
import { at, forHexScenes, key, LAYOUTS } from "../support/hex-oracle";

const expectNear = (value, expected) =>
  expected === Infinity
    ? expect(value).toBe(expected)
    : expect(Math.abs(value - expected)).toBeLessThanOrEqual(1e-11 * expected);

function anyTrip({ model, unit, pick, someCells }) {
  const goals = [pick(model.cells), ...someCells(pick([0, 0, 9]))];
  const range = pick([undefined, undefined, 0, 1, 2.5, 6]);
  const options = {
    ...unit,
    range,
    lineOfSight: range > 0 && pick([true, false]),
    maxCost: pick([undefined, undefined, 0, 3, 7]),
  };
  const hasArrived = (cell) =>
    goals.some(
      (goal) => model.distance(cell, goal) <= (range ?? 0) && (!options.lineOfSight || model.sees(cell, goal)),
    );
  const cheapest = (costs) => Math.min(...[...costs].filter(([cell]) => hasArrived(cell)).map(([, cost]) => cost));
  return { goals, options, hasArrived, cheapest };
}

describe("paths on hexagons", () => {
  it("are as cheap as Dijkstra's, and partial ones end nearest the goal", () => {
    forHexScenes(120, (scene) => {
      const { model, grid, pick } = scene;
      const { goals, options, hasArrived, cheapest } = anyTrip(scene);
      const start = pick(model.cells);
      const costs = model.costsFrom(start, options);
      const least = cheapest(costs);
      const result = grid.findPath(start, goals, options);
      expectNear(result.cost, least);
      expect(grid.isReachable(start, goals, options)).toBe(least < Infinity);
      expect(result.status).toBe(least < Infinity ? "found" : "unreachable");

      const { status, path, cost } = grid.findPath(start, goals, { ...options, partial: true });
      const end = model.cellOf(path.at(-1));
      expect([status, key(path[0]), model.costOfPath(path, options)]).toEqual([result.status, key(start), cost]);
      if (least < Infinity) return void expect([hasArrived(end), path]).toEqual([true, result.path]);
      const gap = (cell) => Math.min(...goals.map((goal) => model.distance(cell, goal)));
      const [[nearest, nearestCost]] = [...costs].sort((a, b) => gap(a[0]) - gap(b[0]) || a[1] - b[1]);
      expect([result.path, gap(end)]).toEqual([[], gap(nearest)]);
      expectNear(cost, nearestCost);
    });
  });

  it.each(LAYOUTS)("keep to the straight line over open ground, in %s", (layout) => {
    const grid = HexGrid.fromFlat(new Uint8Array(31 * 31), 31, { layout, cost: () => 0.1 });
    const from = grid.cellCenter(at(15, 15));
    for (const goal of grid.within(at(15, 15), Infinity)) {
      const { path, expanded } = grid.findPath(at(15, 15), goal);
      const to = grid.cellCenter(goal);
      const aside = ({ x, y }) => Math.abs((x - from.x) * (to.y - from.y) - (y - from.y) * (to.x - from.x));
      const furthest = Math.max(...path.map((cell) => aside(grid.cellCenter(cell))));
      expect(furthest).toBeLessThanOrEqual(0.87 * Math.hypot(to.x - from.x, to.y - from.y));
      // Rounding breaks no tie, so the search goes straight there.
      expect(expanded).toBe(path.length);
    }
  });

  it("keep to straight lines on each side of a gap in a wall", () => {
    const grid = HexGrid.fromFlat(new Uint8Array(25 * 9), 25, {
      cost: (_, x, y) => (x === 12 && y !== 6 ? Infinity : 1),
    });
    const { path } = grid.findPath(at(0, 0), at(24, 0));
    for (const { x, y } of path) expect(Math.abs(y - (6 - Math.abs(x - 12) / 2))).toBeLessThanOrEqual(1.5);
  });

  it("are the cheapest where costs differ only a little", () => {
    const random = seededRandom(5);
    const grid = HexGrid.fromFlat(new Uint8Array(20 * 20), 20, { cost: () => 1 + 0.3 * random() });
    const field = grid.flowField(at(10, 10));
    for (const start of grid.within(at(10, 10), Infinity)) {
      const { x, y } = start;
      expectNear(grid.findPath(start, at(10, 10)).cost, field.costAt(x, y));
    }
  });

  it("never cost more than maxCost forgives, though straightening adds the costs in another order", () => {
    const grid = HexGrid.from(["2432", "4144", "4113"], { cost: (digit) => digit / 10 });
    expect(grid.findPath(at(0, 0), at(3, 1)).cost).toBe(1.3);
    // With one part in 10¹² forgiven, the limit is the number just below that.
    const justBelow = 1.2999999999999998;
    expect(grid.findPath(at(0, 0), at(3, 1), { maxCost: justBelow / (1 + 1e-12) }).cost).toBe(justBelow);
  });

  it("take a detour over a cheap kind of terrain, in a clone too", () => {
    const grid = HexGrid.from(["00000", "00000", "11111"], { cost: () => 1, terrain: Number });
    for (const each of [grid, grid.clone()]) {
      expect(each.findPath(at(0, 1), at(4, 1), { terrainCosts: { 1: 0.25 } }).cost).toBe(2);
    }
  });

  it("need no search to learn that a goal is ringed by units", () => {
    const grid = new HexGrid(64, 64);
    const result = grid.findPath(at(0, 0), at(40, 40), { blocked: grid.neighbors(at(40, 40)) });
    expect(result).toEqual({ status: "unreachable", path: [], cost: Infinity, expanded: 0 });
    expect(grid.findPath(at(0, 0), []).status).toBe("unreachable");
  });

  it.each([Number.MIN_VALUE, 1e-300, 1e300, Number.MAX_VALUE])("take costs of %d", (cost) => {
    const grid = HexGrid.fromFlat(new Uint8Array(36), 6, { cost: () => cost });
    expectNear(grid.findPath(at(0, 0), at(4, 0)).cost, 4 * cost);
    expectNear(grid.flowField(at(4, 0)).costAt(0, 0), 4 * cost);
    expect(grid.movementRange(at(2, 2), cost)).toHaveLength(7);
  });

  it("take just the steps that canStep allows", () => {
    forHexScenes(20, ({ model, grid, unit, pick }) => {
      const from = pick(model.cells);
      const allowed = model.cells.filter((to) => model.stepCost(from, to, unit) < Infinity);
      expect(model.cells.filter((to) => grid.canStep(from, to, unit)).map(key)).toEqual(allowed.map(key));
    });
  });
});

describe("a movement range on hexagons", () => {
  it("has Dijkstra's cells and costs, with a path to each that leaves no stop", () => {
    forHexScenes(50, ({ model, grid, unit, pick, someCells }) => {
      const start = pick(model.cells);
      const options = { ...unit, maxCost: pick([0, 2, 5, Infinity]), stopAt: [...someCells(12), start] };
      const costs = model.costsFrom(start, options);
      const range = grid.movementRange(start, options.maxCost, options);
      expect(range.map(key).sort()).toEqual([...costs.keys()].map(key).sort());
      range.forEach((cell, i) => {
        const path = range.pathTo(cell);
        expectNear(cell.cost, costs.get(model.cellOf(cell)));
        expect(cell.cost).toBeGreaterThanOrEqual(range[i - 1]?.cost ?? 0);
        expect([key(path[0]), key(path.at(-1)), model.costOfPath(path, unit)]).toEqual([
          key(start),
          key(cell),
          cell.cost,
        ]);
        expect(path.slice(1, -1).some((step) => options.stopAt.includes(model.cellOf(step)))).toBe(false);
      });
      expect(model.cells.filter((cell) => !costs.has(cell)).flatMap(range.pathTo)).toEqual([]);
    });
  });
});

describe("a flow field on hexagons", () => {
  it("leads from each cell as cheaply as Dijkstra's search", () => {
    forHexScenes(40, (scene) => {
      const { model, grid, someCells } = scene;
      const { goals, options, hasArrived, cheapest } = anyTrip(scene);
      const field = grid.flowField(goals, options);
      for (const start of someCells(6)) {
        const least = cheapest(model.costsFrom(start, options));
        expectNear(field.costAt(start.x + 0.4, start.y - 0.4), least);
        if (least === Infinity) {
          if (model.costOf(start, options) < Infinity) expect(field.next(start.x, start.y)).toBeUndefined();
          continue;
        }
        const path = [];
        for (let cell = start; cell; cell = field.next(cell.x, cell.y)) path.push(cell);
        expectNear(model.costOfPath(path, options), least);
        expect(hasArrived(model.cellOf(path.at(-1)))).toBe(true);
      }
    });
  });

  it("leads out of thick walls, and round a goal in one with partial, whatever is edited later", () => {
    const grid = HexGrid.from([".#####", ".#####", ".#####"]);
    const field = grid.flowField(at(0, 1));
    const partial = grid.flowField(at(3, 1), { partial: true });
    expect(grid.flowField(at(3, 1)).costAt(0, 0)).toBe(Infinity);
    grid.setWall(0, 1);
    expect([field.next(4, 1), field.costAt(4, 1), field.costAt(0, 0)]).toEqual([at(3, 1), Infinity, 1]);
    expect([partial.costAt(0, 1), partial.next(0, 0)]).toEqual([0, at(0, 1)]);
    expect([field.costAt(-1, 0), field.next(0, 3)]).toEqual([Infinity, undefined]);
  });

  it("leads as near as it can with partial only if no cell in range sees the goal", () => {
    const options = { partial: true, range: 4, lineOfSight: true };
    expect(HexGrid.from(["...###"]).flowField(at(5, 0), options).costAt(0, 0)).toBe(2);
    // The nearest open cell is behind a wall, but one further off sees past the units.
    const field = HexGrid.from([".##..."]).flowField(at(2, 0), { ...options, blocked: [at(3, 0), at(4, 0)] });
    expect([field.costAt(0, 0), field.costAt(5, 0)]).toEqual([Infinity, 0]);
  });
});

it.each([1, 3, 40, 1e4])("the bucket queue gives keys in order, when they rise by up to %d steps", (spread) => {
  const random = seededRandom(spread);
  const queue = new BucketQueue();
  for (const round of [Math.floor, Number]) {
    const keys = [0];
    const popped = [];
    queue.begin(0, 1);
    queue.push(0, 0);
    for (let cell = queue.pop(); cell >= 0; cell = queue.pop()) {
      popped.push(keys[cell]);
      for (let more = 2; more > 0 && keys.length < 4000; more--) {
        keys.push(keys[cell] + round(random() * spread));
        queue.push(keys.length - 1, keys.at(-1));
      }
    }
    expect(popped).toEqual(keys.sort((a, b) => a - b));
  }
});
