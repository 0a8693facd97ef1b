import fc from "fast-check";
import { expect, test } from "vitest";
import { key } from "../support/grid-oracle";
import { checkResult, Scene } from "../support/grid-scenes";

function forScenes(numRuns, shape, check) {
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => check(new Scene(seed, shape))),
    { numRuns },
  );
}

test("every mix of rules, costs and options agrees with Dijkstra, with edits in between", () => {
  forScenes(500, {}, (scene) => {
    for (let round = 0; round < 12; round++) {
      const [start, goal] = [scene.point(), scene.goals()];
      const options = scene.pathOptions(start, goal);
      const result = scene.ask((grid) => grid.findPath(start, goal, options));
      checkResult(scene.model, start, goal, options, result);
      scene.edit();
    }
    const costs = (grid) => scene.model.cells().map(({ x, y }) => grid.getCost(x, y));
    expect(scene.ask(costs)).toEqual(costs(scene.model));
  });
});

test("jump point search and pruned A* are shortest under every rule, on maps wider than one load", () => {
  forScenes(120, { maxSide: 80, even: true }, (scene) => {
    const start = scene.point();
    const seen = scene.model.seenBy({}, start);
    const reached = seen.reach([start]);
    for (let round = 0; round < 30; round++) {
      const goal = scene.point();
      const best = reached.get(key(goal))?.cost;
      for (const algorithm of ["jps", "astar", "auto"]) {
        const { status, path, cost } = scene.ask((grid) => grid.findPath(start, goal, { algorithm }));
        expect(status).toBe(best === undefined ? "unreachable" : "found");
        if (best === undefined) continue;
        expect([path[0], path.at(-1), seen.pathCost(path)]).toEqual([start, goal, cost]);
        expect(cost).toBeLessThanOrEqual(best * (1 + 1e-6));
      }
    }
  });
});

test("isReachable agrees with Dijkstra while walls come and go", () => {
  forScenes(150, { maxSide: 10 }, (scene) => {
    for (let round = 0; round < 40; round++) {
      const [start, goal, unit] = [scene.point(), scene.goals(), scene.unit()];
      const reached = scene.model.seenBy(unit, start).reach([start]);
      const expected = [goal].flat().some((each) => reached.has(key(each)));
      expect(scene.ask((grid) => grid.isReachable(start, goal, unit))).toBe(expected);
      scene.edit();
    }
  });
});

test("earlier reads change no result", () => {
  forScenes(200, { maxSide: 24 }, (scene) => {
    for (let round = 0; round < 8; round++) {
      const [start, goal] = [scene.point(), scene.goals()];
      const options = { ...scene.pathOptions(start, goal), partial: scene.chance(0.6) };
      const [busy] = scene.grids;
      for (let read = 0; read < 6; read++) busy.isReachable(scene.point(), scene.point());
      busy.flowField(scene.point(), scene.unit());
      busy.search(scene.point(), scene.point(), scene.unit()).step(3);
      scene.edit();
      const fresh = scene.rebuilt();
      const [seasoned, first] = [busy, fresh].map((grid) => ({ ...grid.findPath(start, goal, options), expanded: 0 }));
      expect(seasoned).toEqual(first);
    }
  });
});

test("sliced searches end as whole ones do, with several under way and the grid edited meanwhile", () => {
  forScenes(150, {}, (scene) => {
    let running = [];
    for (let round = 0; round < 6 || running.length > 0; round++) {
      for (const grid of round < 6 ? scene.grids : []) {
        const [start, goal] = [scene.point(), scene.goals()];
        const options = scene.pathOptions(start, goal);
        const whole = grid.findPath(start, goal, { ...options, algorithm: "astar" });
        running.push({ search: grid.search(start, goal, options), whole });
      }
      if (scene.chance(0.5)) scene.edit();
      running = running.filter(({ search, whole }) => {
        const [before, budget] = [search.visited().length, scene.below(12)];
        const result = search.step(budget);
        const expanded = search.visited().length;
        if (result === undefined) expect(expanded - before).toBe(budget);
        else expect([result, search.step(1)]).toEqual([{ ...whole, expanded }, result]);
        return result === undefined;
      });
    }
  });
});

test("movementRange lists what Dijkstra reaches, at the same costs, cheapest first", () => {
  forScenes(300, {}, (scene) => {
    for (let round = 0; round < 3; round++) {
      const [start, unit] = [scene.point(), scene.unit()];
      const seen = scene.model.seenBy(unit, start);
      const maxCost = scene.chance(0.2) ? Infinity : scene.costLimit(seen.reach([start]));
      const expected = [...seen.reach([start], maxCost).values()];
      const cells = scene.ask((grid) => grid.movementRange(start, maxCost, unit));
      const listed = (list) => list.map((cell) => `${key(cell)} ${cell.cost}`).sort();
      expect(listed(cells)).toEqual(listed(expected));
      expect(cells.map(({ cost }) => cost)).toEqual(expected.map(({ cost }) => cost));
      scene.edit();
    }
  });
});

test("a flow field holds Dijkstra's costs and steps, also out of walls, and later edits leave it alone", () => {
  forScenes(400, {}, (scene) => {
    const [goals, unit] = [[scene.goals()].flat(), scene.unit()];
    const seen = scene.model.seenBy(unit);
    const fits = ({ x, y }) => seen.costUnder(x, y) < Infinity;
    const maxCost = scene.chance(0.6) ? Infinity : scene.costLimit(seen.reach([scene.point()]));
    const reached = seen.reach(goals.filter(fits), maxCost, true);
    const fields = scene.grids.map((grid) => grid.flowField(goals, { ...unit, maxCost }));
    scene.edit();
    const read = (field) => seen.cells().map(({ x, y }) => [{ x, y }, field.costAt(x, y), field.next(x, y)]);
    for (const [cell, cost, next] of scene.ask((_, i) => read(fields[i]))) {
      const isGoal = goals.some((goal) => key(goal) === key(cell));
      const expected = isGoal ? 0 : (reached.get(key(cell))?.cost ?? Infinity);
      // A large unit may need several steps to get off a wall, which the model's plain reverse search does not take.
      if (fits(cell) || seen.unitSize === 1) expect(cost).toBe(expected);
      else expect(cost).toBeLessThanOrEqual(expected);
      if (isGoal || cost === Infinity) expect(next).toBeUndefined();
      else expect(cost).toBe(fields[0].costAt(next.x, next.y) + seen.seenBy(unit, cell).stepCost(cell, next));
    }
  });
});

test("line of sight agrees with plain geometry, both ways", () => {
  forScenes(300, {}, (scene) => {
    for (let round = 0; round < 10; round++) {
      const [from, to, unit] = [scene.point(), scene.point(), scene.unit()];
      const seen = scene.model.seenBy(unit, from, to);
      const expected = Math.max(seen.dearestOnLine(from, to), seen.dearestOnLine(to, from)) < Infinity;
      const answers = scene.ask((grid) => [grid.hasLineOfSight(from, to, unit), grid.hasLineOfSight(to, from, unit)]);
      expect(answers).toEqual([expected, expected]);
    }
  });
});

test("a smoothed path keeps its ends and crosses no wall and no dearer ground", () => {
  let [before, after] = [0, 0];
  forScenes(500, { maxSide: 20 }, (scene) => {
    const [start, goal, unit] = [scene.point(), scene.point(), scene.unit()];
    const { path } = scene.grids[0].findPath(start, goal, { ...unit, partial: true });
    const waypoints = scene.ask((grid) => grid.smooth(path, unit));
    const seen = scene.model.seenBy(unit, start);
    const places = waypoints.map((point) => path.map(key).indexOf(key(point)));
    expect([places[0], places.at(-1)]).toEqual([0, path.length - 1]);
    for (let i = 1; i < places.length; i++) {
      const stretch = path.slice(places[i - 1] + 1, places[i] + 1).map(({ x, y }) => seen.costUnder(x, y));
      expect(seen.dearestOnLine(waypoints[i - 1], waypoints[i])).toBeLessThanOrEqual(Math.max(...stretch));
    }
    before += path.length;
    after += waypoints.length;
  });
  expect(after).toBeLessThan(0.6 * before);
});
