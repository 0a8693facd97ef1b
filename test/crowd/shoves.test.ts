import { describe, expect, it } from "vitest";
import { Crowd } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { RandomGame } from "../support/crowd-random";
import { ROOMS } from "../support/crowd-scenes";
import { distance } from "../support/crowd-trial";

describe.each(BACKENDS)("on %s, a large group that a giant walks through", (backend) => {
  it("soon rests again, as those at its rim do not press on toward the goal", () => {
    const crowd = on(backend, new Crowd(undefined, { backend }));
    const group = Array.from({ length: 150 }, (_, index) =>
      crowd.add({ x: 11 * (index % 12) - 60, y: 11 * Math.floor(index / 12) - 60, radius: 5, speed: 60 }),
    );
    crowd.moveTo(group, { x: 0, y: 0 });
    for (let step = 0; step < 100; step++) crowd.step(0.1);
    crowd.moveTo(crowd.add({ x: -200, y: 55, radius: 40, speed: 60, mass: Infinity }), { x: 300, y: 55 });
    let lastMove = 0;
    for (let step = 0; step < 250; step++) {
      crowd.step(0.1);
      if (group.some(({ vx, vy }) => vx !== 0 || vy !== 0)) lastMove = step;
    }
    expect(lastMove).toBeGreaterThan(0);
    expect(lastMove).toBeLessThan(155);
  });
});

describe.each(BACKENDS)("on %s, two of a group that are shoved far off together", (backend) => {
  it("do not settle beside each other there", { tags: ["soak"] }, () => {
    // In this game they would rest 20 radii from their goal.
    const game = new RandomGame(2284, backend, ROOMS.grid);
    const { trial, goals } = game;
    on(backend, trial.crowd);
    game.play();
    const seconds = Math.max(game.seconds, 1 / 60);
    trial.until(() => [...goals.keys()].every(({ status }) => status === "arrived"), 150 / seconds, seconds);
    expect(trial.settle(3000)).toBeLessThan(Infinity);
    expect(Math.max(...[...goals].map(([agent, goal]) => distance(agent, goal)))).toBeLessThan(12 * game.largest);
  });
});
