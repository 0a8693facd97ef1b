import { expect, test } from "vitest";
import { MixedScene } from "../support/grid-mixes";
import { key } from "../support/grid-oracle";
import { checkResult, forSeeds, Scene } from "../support/grid-scenes";
import { validateCaches } from "../support/grid-validators";

const forPlainScenes = (numRuns, shape, check) => forSeeds(numRuns, (seed) => new Scene(seed, shape), check);

/** Half the scenes have only walls and costs. The rest add terrain kinds, closed steps, links and their options. */
const forScenes = (numRuns, shape, check) =>
  forSeeds(numRuns, (seed) => new (seed & 1 ? MixedScene : Scene)(seed, shape), check);

test("every mix of rules, costs and options agrees with Dijkstra, with edits in between", () => {
  forScenes(600, {}, (scene) => {
    for (let round = 0; round < 12; round++) {
      const [start, goal] = [scene.point(), scene.goals()];
      const options = scene.pathOptions(start, goal);
      const result = scene.ask((grid) => grid.findPath(start, goal, options));
      checkResult(scene.model, start, goal, options, result);
      scene.edit();
      if (round === 11) validateCaches(scene.pick(scene.grids), [{}, options], [start]);
    }
    const costs = (grid) => scene.model.cells().map(({ x, y }) => grid.getCost(x, y));
    expect(scene.ask(costs)).toEqual(costs(scene.model));
  });
});

test("jump point search and pruned A* are shortest under every rule, on maps wider than one load", {
  tags: ["soak"],
}, () => {
  forPlainScenes(120, { maxSide: 80, even: true }, (scene) => {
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

test("searches that jump over open ground stop for the odd mud, ledge, link, barred cell and goal", {
  tags: ["soak"],
}, () => {
  forSeeds(
    120,
    (seed) => new MixedScene(seed, { maxSide: 70, even: true, bare: true }),
    (scene) => {
      for (let left = scene.below(4); left > 0; left--)
        scene.apply("setCost", scene.point().x, scene.point().y, scene.pick([0.5, 3]));
      for (let left = scene.below(12); left > 0; left--)
        scene.pick([scene.editStep, scene.editStep, scene.editTerrain, scene.editLink]).call(scene);
      for (let round = 0; round < 2; round++) {
        const [start, unit] = [
          scene.point(),
          { ...scene.unit(), terrainCosts: scene.pick([undefined, { 1: Infinity }]) },
        ];
        const seen = scene.model.seenBy(unit, start);
        const reached = [...seen.reach([start]).values()];
        for (let query = 0; query < 12; query++) {
          const [goals, options] = [
            [scene.goals()].flat(),
            { ...unit, range: scene.pick([undefined, undefined, 2.5]) },
          ];
          const best = reached.find((cell) => goals.some((goal) => seen.isAtGoal(cell, goal, options)));
          const { status, path, cost } = scene.ask((grid) => grid.findPath(start, goals, options));
          expect([status, cost]).toEqual(best ? ["found", seen.pathCost(path)] : ["unreachable", Infinity]);
          if (best) expect(cost).toBeLessThanOrEqual(best.cost * (1 + 1e-6));
        }
        scene.edit();
      }
    },
  );
});

test("canStep allows the model's steps and links, and nothing else", () => {
  forScenes(200, { maxSide: 8 }, (scene) => {
    for (let round = 0; round < 4; round++) {
      const [from, unit] = [
        scene.pick([scene.point(), ...[...scene.model.links.values()].map((link) => link.from)]),
        scene.unit(),
      ];
      const moves = new Set(scene.model.seenBy(unit, from).moves(from).map(key));
      const allowed = scene.ask((grid) => scene.model.cells().filter((to) => grid.canStep(from, to, unit)));
      expect(new Set(allowed.map(key))).toEqual(moves);
      scene.edit();
    }
  });
});

test("isReachable agrees with Dijkstra while walls come and go", { tags: ["soak"] }, () => {
  forScenes(200, { maxSide: 10 }, (scene) => {
    for (let round = 0; round < 40; round++) {
      const [start, goal, options] = [scene.point(), scene.goals(), scene.goalOptions()];
      const seen = scene.model.seenBy(options, start);
      if (scene.chance(0.25)) options.maxCost = scene.costLimit(seen.reach([start]));
      const reached = [...seen.reach([start], options.maxCost).values()];
      const expected = [goal].flat().some((each) => reached.some((cell) => scene.model.isAtGoal(cell, each, options)));
      expect(scene.ask((grid) => grid.isReachable(start, goal, options))).toBe(expected);
      scene.edit();
      if (round % 20 === 19) validateCaches(scene.pick(scene.grids), [{}, options]);
    }
  });
});

test("earlier reads change no result", { tags: ["soak"] }, () => {
  forScenes(150, { maxSide: 24 }, (scene) => {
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

test("a smoothed path keeps its ends and crosses no wall and no dearer ground", () => {
  let [before, after] = [0, 0];
  forPlainScenes(500, { maxSide: 20 }, (scene) => {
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
