import { describe, expect, it } from "vitest";
import { BACKENDS } from "../support/backends";
import { block } from "../support/crowd-scenes";
import { distance, Trial } from "../support/crowd-trial";

const ORIGIN = { x: 0, y: 0 };
const GOAL = { x: 100, y: 0 };
const placeOf = ({ x, y }) => ({ x, y });

describe.each(BACKENDS)("a crowd on open ground, on %s", (backend) => {
  function walker(options = {}, goal = GOAL) {
    const trial = new Trial(backend);
    const agent = trial.add({ ...ORIGIN, ...options });
    trial.crowd.moveTo(agent, goal);
    return { trial, agent, crowd: trial.crowd };
  }

  it("walks straight, stops on its goal at once, and says so once", () => {
    const { trial, agent } = walker({ speed: 540 });
    for (let step = 1; step < 12; step++) {
      expect(trial.step()).toEqual([]);
      expect([agent.x, agent.y, agent.vx, agent.status]).toEqual([
        expect.closeTo(9 * step),
        0,
        expect.closeTo(540),
        "moving",
      ]);
    }
    expect(trial.step()).toEqual([agent]);
    trial.run(60);
    expect([agent.x, agent.y, agent.vx, agent.status, trial.finished.length]).toEqual([100, 0, 0, "arrived", 1]);
  });

  it("counts a step of over a second as one, and a step of nothing as nothing", () => {
    const { crowd, agent } = walker();
    crowd.step(0);
    expect(agent.x).toBe(0);
    crowd.step(1e9);
    expect(agent.x).toBeCloseTo(60);
  });

  it("keeps to its acceleration, also round a turn, and still stops on its goal", () => {
    const { trial, agent, crowd } = walker({ acceleration: 50 }, { x: 300, y: 0 });
    let last = ORIGIN;
    trial.onStep = () => {
      const velocity = { x: agent.vx, y: agent.vy };
      expect(distance(velocity, last)).toBeLessThan((agent.status === "moving" ? 1.001 : 2) * (50 / 60));
      last = velocity;
    };
    trial.run(120);
    expect(agent.vx).toBeCloseTo(60);
    crowd.moveTo(agent, { x: agent.x, y: 40 });
    expect(trial.until(() => trial.isDone, 400)).toBeLessThan(400);
    expect(agent.y).toBe(40);
  });

  it("turns before it meets one that cannot be pushed", () => {
    const { trial, agent } = walker();
    const rock = trial.add({ x: 50, y: 0, radius: 20, mass: Infinity });
    trial.onStep = () => expect(distance(agent, rock)).toBeGreaterThan(25);
    expect(trial.until(() => trial.isDone, 150)).toBeLessThan(150);
    expect([placeOf(agent), placeOf(rock)]).toEqual([GOAL, { x: 50, y: 0 }]);
  });

  it("lets two that meet head-on pass without touching, the lighter further aside", () => {
    const { trial, agent, crowd } = walker({ mass: 1 });
    const heavy = trial.add({ ...GOAL, mass: 10 });
    crowd.moveTo(heavy, ORIGIN);
    const aside = [0, 0];
    trial.onStep = ({ y }) => {
      for (const row of [0, 1]) aside[row] = Math.max(aside[row], Math.abs(y[row]));
      expect(distance(agent, heavy)).toBeGreaterThan(10);
    };
    expect(trial.until(() => trial.isDone, 150)).toBeLessThan(150);
    expect(aside[0]).toBeGreaterThan(1.5 * aside[1]);
  });

  it.each([2, 60])("swaps %i on a ring with their opposites", (count) => {
    const trial = new Trial(backend);
    const radius = count === 2 ? 50 : 150;
    const places = Array.from({ length: count }, (_, index) => (2 * Math.PI * index) / count).map((angle) => ({
      x: radius * Math.cos(angle),
      y: radius * Math.sin(angle),
    }));
    for (const { x, y } of places) trial.crowd.moveTo(trial.add({ x, y }), { x: -x, y: -y });
    expect(trial.until(() => trial.isDone, 900)).toBeLessThan(count === 2 ? 150 : 900);
    expect(trial.reversals / trial.moves).toBeLessThan(0.01);
  });

  it.each(["together", "one by one", "every frame"])("packs 50 round a goal that they are sent to %s", (how) => {
    const trial = new Trial(backend);
    const group = block(trial, ORIGIN, 50, 7);
    const goal = { x: 200, y: 0 };
    const send = () => trial.crowd.moveTo(group, goal);
    if (how === "one by one") for (const agent of group) trial.crowd.moveTo(agent, goal);
    else send();
    if (how === "every frame") trial.onStep = send;
    trial.run(200);
    expect(trial.settle(700)).toBeLessThan(700);
    expect(group.filter((agent) => agent.status !== "arrived" || distance(agent, goal) > 60)).toEqual([]);
    const centre = {
      x: group.reduce((sum, { x }) => sum + x, 0) / 50,
      y: group.reduce((sum, { y }) => sum + y, 0) / 50,
    };
    expect(distance(centre, goal)).toBeLessThan(10);
    expect(trial.finished.length).toBe(50);
    expect(trial.reversals / trial.moves).toBeLessThan(0.005);
  });

  it("parts 20 that are added on one point, and leaves a bystander be", () => {
    const trial = new Trial(backend);
    for (let count = 0; count < 20; count++) trial.add(ORIGIN);
    const bystander = trial.add(GOAL);
    expect(trial.settle(120)).toBeLessThan(120);
    expect(placeOf(bystander)).toEqual(GOAL);
  });

  const cup = Array.from({ length: 9 }, (_, index) => ((index - 4) * Math.PI) / 8);
  it.each([
    ["a row of five", [-20, -10, 0, 10, 20].map((y) => ({ x: 50, y }))],
    ["a row of sixty", Array.from({ length: 60 }, (_, index) => ({ x: 50, y: 10 * index - 290 }))],
    ["a cup of nine", cup.map((angle) => ({ x: 50 + 25.7 * Math.cos(angle), y: 25.7 * Math.sin(angle) }))],
  ])("goes round %s that cannot be pushed", (_, places) => {
    const { trial, agent } = walker();
    const posts = places.map((place) => trial.add({ ...place, mass: Infinity }));
    expect(trial.until(() => trial.isDone, 900)).toBeLessThan(900);
    expect([placeOf(agent), posts.map(placeOf)]).toEqual([GOAL, places]);
  });

  it("finds a gap among posts that is only just wide enough", () => {
    const { trial, agent } = walker();
    for (let index = 0; index < 24; index++) {
      const angle = 1 + (index * (2 * Math.PI - 0.513)) / 23;
      trial.add({ x: 100 + 40 * Math.cos(angle), y: 40 * Math.sin(angle), mass: Infinity });
    }
    trial.until(() => trial.isDone, 900);
    expect(placeOf(agent)).toEqual(GOAL);
  });

  it.each(["remove", "lighten", "send"])("is unreachable outside a ring of posts, until we %s one", (how) => {
    const { trial, agent, crowd } = walker();
    const ring = Array.from({ length: 18 }, (_, index) => (index * Math.PI) / 9).map((angle) =>
      trial.add({ x: 100 + 38 * Math.cos(angle), y: 38 * Math.sin(angle), radius: 6.5, mass: Infinity }),
    );
    trial.run(300);
    expect([agent.status, trial.finished]).toEqual(["unreachable", [agent]]);
    expect(distance(agent, GOAL)).toBeLessThan(52);
    if (how === "remove") crowd.remove(ring[5]);
    else if (how === "lighten") ring[9].mass = 1;
    else crowd.moveTo(ring[5], { x: 90, y: 200 });
    trial.run(600);
    expect([agent.status, placeOf(agent)]).toEqual(["arrived", GOAL]);
  });

  it("lets one cross a block of idle ones, which are still afterwards", () => {
    const { trial, agent } = walker({}, { x: 160, y: 0 });
    const idle = block(trial, { x: 80, y: 0 }, 25, 5, 10.5);
    const before = idle.map(placeOf);
    expect(trial.settle(300)).toBeLessThan(300);
    expect([agent.x, agent.y]).toEqual([160, 0]);
    expect(idle.filter((other, index) => other.status !== "idle" || distance(other, before[index]) > 30)).toEqual([]);
  });

  it("sends those that were shoved off their own goals back to them, and reports each once", () => {
    const trial = new Trial(backend);
    const agents = block(trial, ORIGIN, 36, 6);
    const goals = agents.map(({ x, y }) => ({ x: 150 - x, y }));
    for (const [index, agent] of agents.entries()) trial.crowd.moveTo(agent, goals[index]);
    expect(trial.settle(1500)).toBeLessThan(1500);
    expect(Math.max(...agents.map((agent, index) => distance(agent, goals[index])))).toBeLessThan(0.5);
    expect(trial.finished.length).toBe(36);
  });

  it("settles two whose goals are too near each other for both", () => {
    const { trial, crowd } = walker();
    crowd.moveTo(trial.add({ x: 0, y: 40 }), { x: 103, y: 1 });
    expect(trial.settle(300)).toBeLessThan(300);
    for (const agent of crowd) expect(distance(agent, GOAL)).toBeLessThan(15);
  });

  it("holds bodies whose radii differ a hundred times", { tags: ["soak"] }, () => {
    const { trial, agent } = walker({ x: -70, radius: 50, speed: 30 }, { x: 70, y: 0 });
    const small = block(trial, ORIGIN, 100, 10, 2, (index) => ({ radius: index % 7 ? 0.5 : 0.9, speed: 30 }));
    trial.crowd.moveTo(small.slice(50), { x: -100, y: 0 });
    expect(trial.until(() => trial.isDone, 900)).toBeLessThan(900);
    expect(agent.x).toBe(70);
  });

  it("lets those that cannot be pushed gather without overlap", () => {
    const trial = new Trial(backend);
    const group = block(trial, ORIGIN, 12, 4, 12, { mass: Infinity });
    trial.crowd.moveTo(group, GOAL);
    expect(trial.settle(900)).toBeLessThan(900);
    expect(group.filter((agent) => agent.status !== "arrived" || distance(agent, GOAL) > 45)).toEqual([]);
  });

  it("walks alike a billion units from the origin", () => {
    const trial = new Trial(backend);
    const group = block(trial, { x: 1e9, y: -1e9 }, 16, 4);
    trial.crowd.moveTo(group, { x: 1e9 + 100, y: -1e9 });
    expect(trial.settle(400)).toBeLessThan(400);
    expect(trial.finished.length).toBe(16);
  });
});
