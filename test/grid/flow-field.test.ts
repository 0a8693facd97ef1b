import { describe, expect, test } from "vitest";
import { Grid } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { forMixes, MixedScene } from "../support/grid-mixes";
import { DIAGONALS, distance, forgiving, key } from "../support/grid-oracle";
import { forSeeds, Scene } from "../support/grid-scenes";

const at = (x, y) => ({ x, y });
const nearestCell = ({ x, y }) => at(Math.round(x) + 0, Math.round(y) + 0);

/** Makes a field on each backend, edits the map, and holds the fields against Dijkstra's search on the map as it was. */
function checkField(scene, goals, options) {
  const { goalCosts, maxCost = Infinity } = options;
  const seen = scene.model.seenBy(options);
  const fits = ({ x, y }) => seen.costUnder(x, y) < Infinity;
  const startsAt = (cell) =>
    Math.min(...goals.map((goal, i) => (scene.model.isAtGoal(cell, goal, options) ? (goalCosts?.[i] ?? 0) : Infinity)));
  const seeds = seen.cells().map((cell) => ({ ...cell, cost: startsAt(cell) }));
  const reached = seen.reach(
    seeds.filter(({ cost }) => cost <= forgiving(maxCost)),
    maxCost,
    true,
  );
  const fields = scene.grids.map((grid) => grid.flowField(goals, options));
  scene.edit();
  const read = (field) => seen.cells().map(({ x, y }) => [{ x, y }, field.costAt(x, y), field.next(x, y)]);
  for (const [i, [cell, cost, next]] of scene.ask((_, backend) => read(fields[backend])).entries()) {
    const expected = reached.get(key(cell))?.cost ?? Infinity;
    // A large unit may need several steps to get off a wall, which the model's plain reverse search does not take.
    if (fits(cell) || seen.unitSize === 1) expect(cost).toBe(expected);
    else expect(cost).toBeLessThanOrEqual(expected);
    // ways-out.test.ts has the steps from the depths of walls.
    if (cost === Infinity && !fits(cell)) continue;
    if (cost === seeds[i].cost || cost === Infinity) expect(next).toBeUndefined();
    else {
      const mover = fits(cell) ? seen : seen.seenBy({ unitSize: seen.unitSize }, cell);
      expect(cost).toBe(fields[0].costAt(next.x, next.y) + mover.moveCost(cell, next));
    }
  }
}

test.each([
  ["within a tile", 500, {}],
  ["over several tiles", 60, { maxSide: 48 }],
])(
  "a flow field %s holds Dijkstra's costs and steps, also out of walls, and edits leave it alone",
  { tags: ["soak"] },
  (_, runs, shape) => {
    const makeScene = (seed) => new (seed & 3 ? MixedScene : Scene)(seed, shape);
    forSeeds(runs, makeScene, (scene) => {
      const [goals, options] = [[scene.goals()].flat(), scene.goalOptions()];
      if (scene.chance(0.4)) options.maxCost = scene.costLimit(scene.model.seenBy(options).reach([scene.point()]));
      if (scene.chance(0.3)) options.goalCosts = goals.map(() => scene.palette[0] * scene.pick([0, 1, -2.5, 7, -40]));
      checkField(scene, goals, options);
    });
  },
);

test("with partial, a goal at which the unit fits nowhere gives way to all the nearest positions at which it does", () => {
  let moved = 0;
  const makeScene = (seed) => new MixedScene(seed, { walls: [0.2, 0.5, 0.8] });
  forSeeds(200, makeScene, (scene) => {
    const [goals, options] = [[scene.goals()].flat(), scene.unit()];
    const goalCosts = goals.map(() => scene.palette[0] * scene.pick([0, 1, -2.5]));
    const seen = scene.model.seenBy(options);
    const open = seen.cells().filter(({ x, y }) => seen.costUnder(x, y) < Infinity);
    if (open.length === 0) return;
    const seeds = goals.flatMap((goal, i) => {
      const squared = ({ x, y }) => (x - goal.x) ** 2 + (y - goal.y) ** 2;
      const least = Math.min(...open.map(squared));
      moved += Number(least > 0);
      return open.filter((cell) => squared(cell) === least).map((cell) => ({ ...cell, cost: goalCosts[i] }));
    });
    const reached = seen.reach(seeds, Infinity, true);
    const costs = scene.ask((grid) => {
      const field = grid.flowField(goals, { ...options, goalCosts, partial: true });
      return open.map(({ x, y }) => field.costAt(x, y));
    });
    expect(costs).toEqual(open.map((cell) => reached.get(key(cell))?.cost ?? Infinity));
  });
  expect(moved).toBeGreaterThan(50);
});

/** The places passed by a unit that follows `direction` until there is none. */
function follow(field, start, stride) {
  const trail = [start];
  for (let heading = field.direction(start.x, start.y); heading && trail.length < 20_000; ) {
    const { x, y } = trail.at(-1);
    trail.push(at(x + stride * heading.x, y + stride * heading.y));
    heading = field.direction(trail.at(-1).x, trail.at(-1).y);
  }
  return trail;
}

const cellsOf = (trail) => trail.map(nearestCell).filter((cell, i, all) => i === 0 || key(cell) !== key(all[i - 1]));

test("following direction from anywhere makes only legal moves, and ends at a goal or a link", () => {
  let steps = 0;
  forMixes(400, {}, (scene) => {
    const [goals, options] = [scene.goals(), scene.goalOptions()];
    const seen = scene.model.seenBy(options);
    const fields = scene.grids.map((grid) => grid.flowField(goals, options));
    const starts = scene.points(8).filter(({ x, y }) => seen.costUnder(x, y) < Infinity);
    scene.edit();
    for (const cell of starts) {
      const offset = () => scene.pick([0, -0.5, 0.499, scene.random() - 0.5, scene.random() - 0.5]);
      const [start, stride] = [at(cell.x + offset(), cell.y + offset()), scene.pick([0.03, 0.1, 0.25])];
      const trail = scene.ask((_, backend) => follow(fields[backend], start, stride));
      const cells = cellsOf(trail);
      const next = fields[0].next(cells.at(-1).x, cells.at(-1).y);
      expect(next === undefined || next.viaLink).toBe(true);
      const isLegal = (to, i) => {
        const from = cells[i];
        // One stride may pass right through the corner of a cell, which on a 4-way grid is two steps.
        const byTwoSteps = (via) => seen.stepCost(from, via) + seen.stepCost(via, to) < Infinity;
        return seen.stepCost(from, to) < Infinity || [at(from.x, to.y), at(to.x, from.y)].some(byTwoSteps);
      };
      expect(cells.slice(1).filter((to, i) => !isLegal(to, i))).toEqual([]);
      expect(trail.slice(1).every((place, i) => Math.abs(distance(place, trail[i]) - stride) < 1e-9)).toBe(true);
      steps += cells.length - 1;
    }
  });
  expect(steps).toBeGreaterThan(1000);
});

test("direction does not depend on where it was asked before", () => {
  forMixes(100, { maxSide: 20 }, (scene) => {
    const goal = scene.point();
    const places = scene.model.cells().map(({ x, y }) => at(x + 0.1, y - 0.05));
    const read = (field, order) => order.map(({ x, y }) => field.direction(x, y));
    const [one, other] = scene.grids.map((grid) => grid.flowField(goal));
    expect(read(other, places.toReversed()).toReversed()).toEqual(read(one, places));
  });
});

describe.each(BACKENDS)("on %s", (backend) => {
  const open = (width, height, options) => on(backend, new Grid(width, height, { ...options, backend }));

  test.each([...DIAGONALS.map((diagonals) => ({ diagonals })), { diagonalCost: 1 }])(
    "on open ground a crowd walks straight at the goal, not in lanes: %o",
    (options) => {
      const goal = at(50, 18);
      const field = open(60, 40, options).flowField(goal);
      for (let y = 1; y < 39; y += 3) {
        const trail = follow(field, at(3.2, y + 0.3), 0.1);
        expect(nearestCell(trail.at(-1))).toEqual(goal);
        expect(0.1 * trail.length).toBeLessThan(distance(trail[0], goal) * 1.005);
      }
    },
  );

  test("a crowd keeps out of the dear cells that the field avoids", () => {
    const grid = open(40, 30);
    for (let i = 0; i < 60; i++) grid.setCost(5 + ((i * 7) % 31), (i * 11) % 30, 50);
    const field = grid.flowField(at(39, 12));
    const cells = Array.from({ length: 30 }, (_, y) => cellsOf(follow(field, at(0, y), 0.05))).flat();
    expect(cells.length).toBeGreaterThan(30 * 39);
    expect(cells.filter(({ x, y }) => grid.getCost(x, y) > 1)).toEqual([]);
  });

  test("a unit that has strayed towards a wall is led back to the middle of its row", () => {
    const grid = open(30, 3);
    grid.fill({ x: 0, y: 0, width: 30, height: 1 }, Infinity);
    const trail = follow(grid.flowField(at(29, 1)), at(0, 0.55), 0.1);
    expect(trail.filter(({ x, y }) => x > 3 && y < 0.87)).toEqual([]);
  });

  test("there is no direction at a goal, at a link, off the grid or where no goal is reached", () => {
    const grid = on(backend, Grid.from(["..#..#."], { backend }));
    grid.addLink(at(1, 0), at(3, 0), 1);
    const field = grid.flowField(at(4, 0));
    expect([field.direction(0.2, 0), field.next(1, 0)]).toEqual([at(1, 0), { x: 3, y: 0, viaLink: true }]);
    for (const x of [4.4, 0.6, -0.6, 6, 1e12]) expect(field.direction(x, 0)).toBeUndefined();
  });

  test("a field reaches down a 2 × 40,000 grid, and steers there", () => {
    const grid = open(2, 40_000);
    const [down, up] = [grid.flowField(at(0, 39_999)), grid.flowField(at(0, 0))];
    expect([down.costAt(0, 0), down.next(0, 35_000), down.direction(0, 0)]).toEqual([39_999, at(0, 35_001), at(0, 1)]);
    expect([up.costAt(0, 39_999), up.direction(0, 39_999)]).toEqual([39_999, at(0, -1)]);
  });

  test("direction ignores later edits", () => {
    const grid = open(30, 20);
    grid.setCost(15, 8, 9);
    const [early, late] = [grid.flowField(at(29, 13)), grid.flowField(at(29, 13))];
    const trail = follow(early, at(0, 2), 0.2);
    grid.fill({ x: 5, y: 0, width: 9, height: 20 }, 7);
    grid.fill({ x: 20, y: 0, width: 1, height: 20 }, Infinity);
    expect(follow(late, at(0, 2), 0.2)).toEqual(trail);
  });

  test("goalCosts prefers an exit, and a goal with a cheaper way on leads on", () => {
    const field = open(9, 1).flowField([at(0, 0), at(8, 0), at(6, 0)], { goalCosts: new Float64Array([0, -4, 5]) });
    expect([0, 1, 3, 6, 8].map((x) => field.costAt(x, 0))).toEqual([0, 1, 1, -2, -4]);
    expect([0, 1, 3, 6, 8].map((x) => field.next(x, 0)?.x)).toEqual([undefined, 0, 4, 7, undefined]);
  });

  test("costAt and next read the nearest cell to a position between cells", () => {
    const field = open(9, 3).flowField(at(8, 1));
    expect([field.costAt(2.4, 0.6), field.next(2.5, 1.49), field.next(-0.4, 1)]).toEqual([6, at(4, 1), at(1, 1)]);
    expect([field.costAt(-0.6, 1), field.costAt(2 ** 32, 1), field.next(1, 2.5)]).toEqual([
      Infinity,
      Infinity,
      undefined,
    ]);
  });

  test("partial leads to the open positions nearest a goal that is in a wall", () => {
    const grid = on(
      backend,
      Grid.from([".......", ".#####.", ".#####.", ".#####.", ".#####.", "......."], { backend }),
    );
    const ends = (goals, options) => {
      const field = grid.flowField(goals, { ...options, partial: true });
      const cells = Array.from({ length: 42 }, (_, cell) => at(cell % 7, Math.floor(cell / 7)));
      return cells.filter(({ x, y }) => field.costAt(x, y) < Infinity && !field.next(x, y));
    };
    expect(grid.flowField(at(3, 2)).costAt(0, 0)).toBe(Infinity);
    expect(ends(at(3, 2))).toEqual([at(3, 0)]);
    expect(ends(at(2, 2))).toEqual([at(2, 0), at(0, 2)]);
    expect(ends(at(3, 2), { range: 1 })).toEqual([at(3, 0)]);
    expect(ends(at(3, 0), { blocked: [at(3, 0)] })).toEqual([at(2, 0), at(4, 0)]);
    expect(ends([at(0, 5), at(3, 2)])).toEqual([at(3, 0), at(0, 5)]);
    expect(grid.flowField([at(0, 5), at(3, 2)], { partial: true, goalCosts: [0, -3] }).costAt(3, 0)).toBe(-3);
    expect(ends(at(3, 2), { unitSize: 2 })).toEqual([]);
  });

  test("partial leads as near as findPath does to a goal that no position in range sees", () => {
    const grid = on(backend, Grid.from(["...####", "...####", "...####"], { backend }));
    const archer = { partial: true, range: 4, lineOfSight: true };
    for (const [unit, cost] of [
      [{}, 2],
      [{ unitSize: 2 }, 1],
      [{ blocked: [at(2, 0)] }, 2],
    ]) {
      expect(grid.flowField(at(5, 1), { ...archer, ...unit }).costAt(0, 1)).toBe(cost);
      expect(grid.findPath(at(0, 1), at(5, 1), { ...archer, ...unit }).cost).toBe(cost);
    }
    // The wall's face is seen from afar, so it needs no stand-in.
    expect(grid.flowField(at(3, 1), archer).costAt(0, 1)).toBe(0);
    expect(grid.flowField(at(5, 1), { ...archer, partial: false }).costAt(0, 1)).toBe(Infinity);
  });

  test("blocked cells hide no goal from a partial field", () => {
    const grid = on(backend, Grid.from(["...##."], { backend }));
    const field = grid.flowField(at(3, 0), {
      partial: true,
      range: 4,
      lineOfSight: true,
      blocked: [at(1, 0), at(2, 0)],
    });
    expect([field.costAt(0, 0), field.costAt(5, 0)]).toEqual([0, Infinity]);
  });

  test("partial leads a large unit to where it fits", () => {
    const field = open(9, 9).flowField(at(8, 8), { unitSize: 3, partial: true });
    expect([field.costAt(6, 6), field.costAt(0, 6)]).toEqual([0, 6]);
  });

  test("no way circles where totals are so large that a step adds nothing", () => {
    const grid = open(40, 40);
    grid.fill({ x: 2, y: 0, width: 1, height: 40 }, 1e30);
    grid.addLink(at(30, 30), at(35, 5), 1);
    grid.addLink(at(35, 5), at(30, 30), 1);
    const field = grid.flowField(at(0, 0));
    for (let cell = 1599; cell > 0; cell -= 7) {
      let [end, moves] = [at(cell % 40, Math.floor(cell / 40)), 0];
      for (; field.next(end.x, end.y) && moves < 200; moves++) end = field.next(end.x, end.y);
      expect(end).toEqual(at(0, 0));
    }
  });

  test("range leads to a building, which is a wall", () => {
    const field = on(backend, Grid.from(["....#"], { backend })).flowField(at(4, 0), { range: 1 });
    expect([field.costAt(0, 0), field.next(2, 0), field.next(3, 0)]).toEqual([3, at(3, 0), undefined]);
  });
});
