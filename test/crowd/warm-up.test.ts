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
