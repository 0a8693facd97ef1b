import { describe, expect, it } from "vitest";
import { BACKENDS } from "../support/backends";
import { RandomGame } from "../support/crowd-random";
import { ROOMS } from "../support/crowd-scenes";
import { distance } from "../support/crowd-trial";

const cases = BACKENDS.flatMap((backend) => Object.keys(ROOMS).map((kind) => [kind, backend]));
/** Each of these once jammed, circled a turn, never came to rest or left an agent far from its goal. */
const HARD_SEEDS = [3, 21, 52, 69, 203, 292, 366, 369, 391, 443, 1155, 619, 1036, 2284];

describe.each(cases)("random games on a %s, on %s", (kind, backend) => {
  function expectToArrive(seed) {
    const game = new RandomGame(seed, backend, ROOMS[kind]);
    const { trial, goals } = game;
    game.play();
    const seconds = Math.max(game.seconds, 1 / 60);
    trial.until(() => [...goals.keys()].every(({ status }) => status === "arrived"), 150 / seconds, seconds);
    expect(trial.settle(3000), `seed ${seed}`).toBeLessThan(Infinity);
    const strays = [...goals].filter(
      ([agent, goal]) => agent.status !== "arrived" || distance(agent, goal) > 20 * game.largest,
    );
    expect([strays, trial.inWalls], `seed ${seed}`).toEqual([[], []]);
  }

  it("hold walls and bodies at every step, and all arrive and rest", () => {
    for (const seed of [0, 1]) expectToArrive(seed + 2 * cases.findIndex((it) => `${it}` === `${kind},${backend}`) + 4);
  });

  it("do so in many more", { tags: ["soak"] }, () => {
    const seeds = Array.from({ length: backend === "wasm" ? 30 : 5 }, (_, index) => 1000 + index);
    for (const seed of backend === "wasm" ? [...HARD_SEEDS, ...seeds] : seeds) expectToArrive(seed);
  });
});
