import { describe, expect, it } from "vitest";
import { BACKENDS } from "../support/backends";
import { block, ROOMS, rect, wallWithGaps } from "../support/crowd-scenes";
import { distance, Trial } from "../support/crowd-trial";

const SOAK = { tags: ["soak"] };
const cases = BACKENDS.flatMap((backend) => Object.keys(ROOMS).map((kind) => [kind, backend]));
const strays = (group, goal, reach) =>
  group.filter((agent) => agent.status !== "arrived" || distance(agent, goal) > reach);

describe.each(cases)("a crowd on a %s, on %s", (kind, backend) => {
  const trialIn = (...room) => new Trial(backend, ROOMS[kind](...room));

  it("walks straight where nothing is in the way", () => {
    const trial = trialIn(400, 300, [rect(100, 200, 40, 40)]);
    const agent = trial.add({ x: 21, y: 13 });
    trial.crowd.moveTo(agent, { x: 321, y: 113 });
    trial.onStep = () => expect(agent.y - 13).toBeCloseTo((agent.x - 21) / 3);
    expect(trial.until(() => trial.isDone, 400)).toBe(317);
  });

  it.each([
    [false, 3000],
    [true, 9000],
  ])("takes 100 through a door; from both sides: %s", SOAK, (isBothWays, limit) => {
    const trial = trialIn(600, 300, wallWithGaps(296, 8, 300, [140, 24]));
    const [left, right] = [100, 500].map((x) => ({ x, y: 150 }));
    const groups = [
      block(trial, { x: 180, y: 150 }, 100, 10),
      block(trial, { x: 420, y: 150 }, isBothWays ? 100 : 0, 10),
    ];
    trial.crowd.moveTo(groups[0], right);
    trial.crowd.moveTo(groups[1], left);
    expect(trial.settle(limit)).toBeLessThan(limit / 2);
    expect([...strays(groups[0], right, 90), ...strays(groups[1], left, 90)]).toEqual([]);
    expect(trial.reversals / trial.moves).toBeLessThan(0.005);
  });

  it.each([
    ["as two groups", {}, false],
    ["each to a goal of its own", {}, true],
    ["though none can be pushed", { mass: Infinity }, false],
  ])("has one side back out of a corridor, when three go from each end %s", (_, options, isApart) => {
    const trial = trialIn(400, 200, wallWithGaps(148, 100, 200, [92, 12]));
    const sides = [110, 290].map((x) => block(trial, { x, y: 98 }, 3, 3, 12, options));
    for (const index of [0, 1, 2]) {
      for (const side of [0, 1])
        trial.crowd.moveTo(sides[side][index], { x: side ? 50 : 350, y: isApart ? 60 + 40 * index : 98 });
    }
    expect(trial.until(() => trial.isDone, 3000)).toBeLessThan(2000);
    expect([...sides[0].filter(({ x }) => x < 320), ...sides[1].filter(({ x }) => x > 80)]).toEqual([]);
  });

  it("moves a heavy idle agent out of a corridor", () => {
    const trial = trialIn(400, 200, wallWithGaps(148, 100, 200, [92, 12]));
    trial.add({ x: 170, y: 98, mass: 1e6 });
    const agent = trial.add({ x: 100, y: 98 });
    trial.crowd.moveTo(agent, { x: 350, y: 98 });
    trial.until(() => trial.isDone, 1200);
    expect([agent.x, agent.y]).toEqual([350, 98]);
  });

  it("fits a body through a door of just its width", () => {
    const trial = trialIn(200, 100, wallWithGaps(96, 16, 100, [60, 16]));
    const agent = trial.add({ x: 30, y: 20, radius: 8 });
    trial.crowd.moveTo(agent, { x: 170, y: 20 });
    trial.until(() => trial.isDone, 400);
    expect([agent.x, agent.y]).toEqual([170, 20]);
  });

  it("takes the nearest gap that is wide enough, and sets off again when one is made", () => {
    const walls = wallWithGaps(196, 8, 300, [144, 12], [220, 32]);
    const trial = trialIn(400, 300, walls);
    const agents = [5, 10, 20].map((radius, index) => trial.add({ x: 100, y: 150 - 45 * index, radius }));
    const crossings = [];
    trial.onStep = () => {
      for (const { id, x, y } of agents) if (x > 200) crossings[id] ??= y;
    };
    for (const agent of agents) trial.crowd.moveTo(agent, { x: 300, y: agent.y });
    trial.run(500);
    expect(agents.map(({ status }) => status)).toEqual(["arrived", "arrived", "unreachable"]);
    expect([Math.round(crossings[0]), Math.abs(crossings[1] - 236) < 7, crossings[2]]).toEqual([150, true, undefined]);
    expect(distance(agents[2], { x: 176, y: 60 })).toBeLessThan(3);
    trial.world.raze(walls[0]);
    trial.run(200);
    expect([agents[2].x, agents[2].status, trial.finished.length]).toEqual([300, "arrived", 4]);
  });

  it.each([
    ["beside a wall", { x: 99, y: 50 }, { x: 95, y: 50 }, "arrived"],
    ["in a wall", { x: 104, y: 50 }, { x: 95, y: 50 }, "unreachable"],
    ["off the map", { x: -1e9, y: 50 }, { x: 5, y: 50 }, "unreachable"],
  ])("goes as near as it can to a goal %s", (_, goal, end, status) => {
    const trial = trialIn(200, 100, [rect(100, 20, 40, 60)]);
    const agent = trial.add({ x: 40, y: 50 });
    trial.crowd.moveTo(agent, goal);
    trial.run(120);
    expect([agent.status, distance(agent, end) < 1]).toEqual([status, true]);
  });

  it("finds another way when a door shuts, and waits by the last one until it opens", () => {
    const trial = trialIn(300, 300, wallWithGaps(148, 8, 300, [40, 24], [200, 24]));
    const [near, far] = [rect(148, 40, 8, 24), rect(148, 200, 8, 24)];
    const [group, goal] = [block(trial, { x: 40, y: 50 }, 9, 3), { x: 260, y: 50 }];
    trial.crowd.moveTo(group, goal);
    trial.run(30);
    trial.world.build(near);
    trial.run(90);
    expect(group.filter(({ y }) => y < 70)).toEqual([]);
    trial.world.build(far);
    trial.run(500);
    expect(group.filter(({ status, x }) => status !== "unreachable" || x < 100)).toEqual([]);
    trial.world.raze(far);
    trial.run(900);
    expect(strays(group, goal, 30)).toEqual([]);
  });

  it("takes another door when a post stands in the near one", () => {
    const trial = trialIn(400, 300, wallWithGaps(196, 8, 300, [60, 24], [200, 24]));
    trial.add({ x: 200, y: 72, radius: 10, mass: Infinity });
    const [group, goal] = [block(trial, { x: 120, y: 70 }, 4, 2), { x: 300, y: 70 }];
    trial.crowd.moveTo(group, goal);
    trial.until(() => trial.isDone, 1200);
    expect(strays(group, goal, 25)).toEqual([]);
  });

  it("walks out of walls by the nearest way: built on it, added in, and off the map", () => {
    const trial = trialIn(200, 200, [rect(120, 120, 60, 60)]);
    const agents = [
      trial.add({ x: 50, y: 46 }),
      trial.add({ x: 150, y: 130 }),
      trial.add({ x: -20, y: 150 }),
      trial.add({ x: 82, y: 70 }),
    ];
    trial.world.build(rect(20, 40, 60, 40));
    trial.run(40);
    const ends = [
      { x: 50, y: 35 },
      { x: 150, y: 115 },
      { x: 5, y: 150 },
      { x: 85, y: 70 },
    ];
    expect(agents.map((agent, index) => distance(agent, ends[index]) < 1.1)).toEqual([true, true, true, true]);
    expect([trial.inWalls, trial.isStill, trial.finished]).toEqual([[], true, []]);
  });

  it("holds a fast agent that is steered at a thin wall, in steps of a second", () => {
    const trial = trialIn(200, 100, [rect(100, 0, 4, 100)]);
    const agent = trial.add({ x: 20, y: 50, radius: 1, speed: 2000 });
    trial.crowd.steer(agent, 2000, 100);
    trial.run(2, 1);
    expect([agent.x, agent.y]).toEqual([expect.closeTo(99, 1), expect.closeTo(99, 1)]);
  });

  it("takes a turn abreast, and not in one lane", () => {
    const trial = trialIn(500, 500, [rect(240, 0, 20, 260)]);
    const group = block(trial, { x: 100, y: 150 }, 64, 8);
    trial.crowd.moveTo(group, { x: 400, y: 150 });
    const crossings = [];
    trial.onStep = () => {
      for (const { id, x, y } of group) if (x > 250) crossings[id] ??= y;
    };
    expect(trial.until(() => group.every(({ x }) => x > 250), 500)).toBeLessThan(450);
    expect(Math.max(...crossings) - Math.min(...crossings)).toBeGreaterThan(50);
  });
});
