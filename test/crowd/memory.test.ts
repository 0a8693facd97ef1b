import { describe, expect, it } from "vitest";
import { BACKENDS } from "../support/backends";
import { heapGrowth, runScript } from "../support/run-script";

describe.each(BACKENDS)("a crowd's memory, on %s", { tags: ["soak"] }, (backend) => {
  /** Runs `work` with `make(map)`, `agentAt(index)` and `bytes()`, which counts wasm memory too. */
  const measure = (work, flags = []) =>
    runScript(
      `const { Crowd, Grid } = await import("gamestruct");
      const make = (map) => new Crowd(map, { backend: "${backend}", cellSize: 8 });
      const agentAt = (index) => ({ x: 50.5 + 14 * (index % 300), y: 50.5 + 14 * Math.floor(index / 300), radius: 5, speed: 60 });
      const bytes = () => (gc(), gc(), process.memoryUsage().heapUsed + process.memoryUsage().external);
      if (make().backend !== "${backend}") throw new Error("Another backend ran.");
      ${work}`,
      ["--expose-gc", ...flags],
    );

  it("makes no garbage for its agents in a step in which nobody arrives", () => {
    // Agents that are steered run round the walls of a room, and the rest cross each other's way on a long walk.
    const work = `const crowds = [make(), make(new Grid(60, 60))];
      for (let index = 0; index < 600; index++) {
        const agent = crowds[0].add({ ...agentAt(index), speed: 40 + (index % 40) });
        crowds[0].moveTo(agent, { x: 1e6, y: index % 2 ? 1e5 : -1e5 });
        crowds[1].steer(crowds[1].add({ ...agentAt(index % 25), y: 20 + index / 1.4 }), (index % 7) - 3.5, (index % 5) - 2.5);
      }
      const run = (steps) => { for (let step = 0; step < steps; step++) for (const crowd of crowds) crowd.step(1 / 60); };
      run(600);
      return Math.min(...[0, 1, 2].map(() => {
        gc();
        const before = process.memoryUsage().heapUsed;
        run(100);
        return (process.memoryUsage().heapUsed - before) / 200;
      }));`;
    // A step returns an array, and boxes a few numbers until it is compiled. One number for each agent would be 9,600.
    expect(measure(work, ["--min-semi-space-size=64"])).toBeLessThan(1000);
  });

  it("is under 1 KB an agent", () => {
    const work = `const before = bytes();
      const crowd = make();
      for (let index = 0; index < 100_000; index++) crowd.add(agentAt(index));
      crowd.moveTo(crowd, { x: -1e4, y: 0 });
      for (let step = 0; step < 3; step++) crowd.step(1 / 60);
      return (bytes() - before) / crowd.size;`;
    expect(measure(work)).toBeLessThan(1024);
  });

  it("is flat over a million additions and removals", () => {
    const work = `const held = new Crowd(undefined, { backend: "${backend}" });
      const agents = [];
      for (let index = 0; index < 1_000_000; index++) {
        const place = (index * 7) % 100;
        if (agents[place]) held.remove(agents[place]);
        agents[place] = held.add({ x: 20 * place, y: 0, radius: 1 + (index % 97) / 20, speed: 60 });
        held.moveTo(agents[place], index % 3 ? { x: index, y: 1e4 } : (agents[(place + 1) % 100] ?? { x: 0, y: 0 }));
        if (index % 5000 === 0) held.step(1 / 60);
      }`;
    expect(heapGrowth("Crowd", work)).toBeLessThan(3e6);
  });

  it("parts ten thousand on one point in memory that is in step with their number", () => {
    const work = `const before = bytes();
      const crowd = make();
      for (let index = 0; index < 10_000; index++) crowd.add(agentAt(0));
      for (let step = 0; step < 30; step++) crowd.step(1 / 60);
      return [(bytes() - before) / crowd.size, Math.max(...crowd.columns().x) - 50];`;
    const [perAgent, spread] = measure(work);
    expect(perAgent).toBeLessThan(4000);
    expect(spread).toBeGreaterThan(20);
  });
});
