import { afterEach, describe, expect, test, vi } from "vitest";
import { Crowd, Grid } from "../../bindings";
import { GridGround } from "../../bindings/crowd/ground/grid-ground";
import { BACKENDS, on } from "../support/backends";

afterEach(() => vi.restoreAllMocks());

/** For each step, the shares of warm-ups that it did, as "radius:share". */
function sharesBySteps(backend, seconds, speed) {
  const grid = new Grid(300, 300, { backend });
  grid.setCost(150, 150, 2);
  const crowd = on(backend, new Crowd(grid, { cellSize: 4, backend }));
  const agents = [5, 7].map((radius) => crowd.add({ x: 50, y: 20 * radius, radius, speed }));
  // An idle crowd must not save up for the order.
  for (let step = 0; step < 5; step++) crowd.step(seconds);
  crowd.moveTo(agents, { x: 1100, y: 1100 });
  const warmUp = vi.spyOn(GridGround.prototype, "warmUp");
  return Array.from({ length: 30 }, () => {
    warmUp.mockClear();
    crowd.step(seconds);
    const { calls, results } = warmUp.mock;
    return calls.filter((_, call) => results[call].value).map(([{ radius }, share]) => `${radius}:${share}`);
  });
}

describe.each(BACKENDS)("on %s, a map is warmed up for one size after another", (backend) => {
  test.each([
    ["in one substep", 1 / 60, 60],
    ["in three substeps", 1 / 60, 300],
    ["that lasts two frames", 1 / 30, 30],
  ])("by at most one share in a step %s", (_, seconds, speed) => {
    const steps = sharesBySteps(backend, seconds, speed);
    expect(steps.filter((shares) => shares.length > 1)).toEqual([]);
    expect(steps.flat()).toEqual([5, 7].flatMap((radius) => [0, 1, 2, 3, 4].map((share) => `${radius}:${share}`)));
  });
});

describe.each(BACKENDS)("on %s, on a large map with costs", (backend) => {
  function start() {
    const grid = new Grid(300, 300, { backend });
    grid.setCost(150, 150, 2);
    const crowd = on(backend, new Crowd(grid, { cellSize: 4, backend }));
    return { grid, crowd, agent: crowd.add({ x: 50, y: 100, radius: 5, speed: 60 }) };
  }

  /** How many steps go by before it sets off. */
  function delayOf(crowd, agent, goal) {
    const { x, y } = agent;
    crowd.moveTo(agent, goal);
    let steps = 0;
    for (crowd.step(1 / 60); steps < 60 && agent.x === x && agent.y === y; steps++) crowd.step(1 / 60);
    return steps;
  }

  test("a short trip waits for no warm-up", () => {
    const { crowd, agent } = start();
    expect(delayOf(crowd, agent, { x: 100, y: 100 })).toBe(0);
  });

  test("a size is warmed up only once, even across a save", () => {
    const { grid, crowd, agent } = start();
    expect(delayOf(crowd, agent, { x: 1100, y: 1100 })).toBeGreaterThan(3);
    const restored = on(backend, Crowd.fromJSON(crowd.toJSON(), grid, { backend }));
    for (const each of [crowd, restored]) {
      expect(delayOf(each, each.add({ x: 50, y: 300, radius: 5, speed: 60 }), { x: 1100, y: 300 })).toBeLessThan(2);
    }
  });
});
