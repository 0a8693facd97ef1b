// A crowd keeps the cells that it last read of its grid, which must follow what happens to that grid.
import { describe, expect, it } from "vitest";
import { Crowd, Grid } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { evictAll } from "../support/memory";

describe.each(BACKENDS)("an agent that is steered east, on %s", (backend) => {
  /** Where it ends, if `change` comes after its first step. */
  function endAfter(grid, change) {
    const crowd = on(backend, new Crowd(grid, { backend, cellSize: 10 }));
    const agent = crowd.add({ x: 205, y: 305, radius: 4, speed: 120 });
    crowd.steer(agent, 120, 0);
    crowd.step(1 / 60);
    change();
    for (let step = 0; step < 120; step++) crowd.step(1 / 60);
    return agent.x;
  }

  it("is held by the first thin wall that its grid gets", () => {
    const grid = new Grid(60, 60, { backend });
    const x = endAfter(grid, () => {
      for (let y = 0; y < 60; y++) grid.setStep({ x: 39, y }, { x: 40, y }, false);
    });
    expect(x).toBeCloseTo(396, 0);
  });

  it("is held by a wall after another grid has taken the place of its own in memory", () => {
    evictAll();
    const grid = new Grid(60, 60, { backend });
    grid.fill({ x: 40, y: 0, width: 1, height: 60 }, Infinity);
    const x = endAfter(grid, () => {
      evictAll();
      new Grid(60, 60, { backend }).setCost(0, 0, 2);
    });
    expect(x).toBeCloseTo(396, 0);
  });
});
