import { describe, expect, it } from "vitest";
import { battle } from "../../bench/scenes/crowds";
import { readTerrain } from "../../bench/scenes/terrain";
import { seededRandom } from "../../bench/support/random";
import { Grid } from "../../bindings";
import { BACKENDS } from "../support/backends";
import { onGrid, ROOMS, rect } from "../support/crowd-scenes";
import { distance, Trial } from "../support/crowd-trial";
import { dataPath, describeWithData } from "../support/data";

const SOAK = { tags: ["soak"], timeout: 600_000 };

describeWithData("armies on battleground", () => {
  it.each(BACKENDS)("all get through a gate of four cells against each other, on %s", SOAK, (backend) => {
    const { map, cellSize, armies, wall, gate, buildings } = battle(
      readTerrain(dataPath("terrain", "battleground.map")),
      250,
      0,
    );
    const grid = Grid.fromFlat(map.costs, map.width, {
      cost: (cost, x, y) => (map.walls[y * map.width + x] ? Infinity : cost),
    });
    grid.fill(wall, Infinity);
    grid.fill(gate, 1);
    const trial = new Trial(backend, onGrid(grid, cellSize));
    const sides = armies.map(({ agents }) => agents.map((agent) => trial.add(agent)));
    for (const [side, { goal }] of armies.entries()) trial.crowd.moveTo(sides[side], goal);
    trial.onStep = () => {
      if (!buildings[trial.steps]) return;
      grid.fill(buildings[trial.steps], Infinity);
      trial.disturb();
    };
    expect(trial.settle(15_000)).toBeLessThan(15_000);
    const strays = sides.flatMap((agents, side) =>
      agents.filter((agent) => agent.status !== "arrived" || distance(agent, armies[side].goal) > 160),
    );
    expect([strays, trial.inWalls]).toEqual([[], []]);
  });
});

describe.each([
  ["grid", "wasm"],
  ["grid", "ts"],
  ["mesh", "wasm"],
])("a horde on a %s, on %s", (kind, backend) => {
  it("surrounds a steered player among walls that come and go", SOAK, () => {
    const random = seededRandom(3);
    const room = ROOMS[kind](1400, 1200);
    const walls = [];
    const build = () => {
      const [x, y] = [4 * Math.floor(310 * random()), 4 * Math.floor(260 * random())];
      walls.push(random() < 0.5 ? rect(x, y, 120, 12) : rect(x, y, 12, 120));
      room.build(walls.at(-1));
    };
    for (let count = 0; count < 15; count++) build();
    const trial = new Trial(backend, room);
    const player = trial.add({ x: 700, y: 500, speed: 80 });
    const horde = Array.from({ length: 3000 }, () => trial.add({ x: 1400 * random(), y: 1200 * random() }));
    trial.crowd.moveTo(horde, player);
    for (let step = 0; step < 600; step++) {
      trial.crowd.steer(player, 80 * Math.cos(step / 100), 80 * Math.sin(step / 100));
      if (step % 30 === 0) {
        room.raze(walls.shift());
        build();
        trial.disturb();
      }
      trial.step();
    }
    trial.crowd.stop(player);
    expect(trial.settle(2400)).toBeLessThan(2400);
    expect([horde.filter((agent) => distance(agent, player) > 500), trial.inWalls]).toEqual([[], []]);
    const nearest = horde.filter((agent) => distance(agent, player) < 60);
    for (const [x, y] of [
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ]) {
      expect(
        nearest.filter((agent) => x * (agent.x - player.x) > 0 && y * (agent.y - player.y) > 0).length,
      ).toBeGreaterThan(15);
    }
  });
});
