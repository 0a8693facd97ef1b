// Barriers of agents that cannot be pushed, which are too long for a search of the ways round.
import { describe, expect, it } from "vitest";
import { Crowd } from "../../bindings";
import { Skirt } from "../../bindings/crowd/routes/skirt";
import { BACKENDS, on } from "../support/backends";
import { gridRoom } from "../support/crowd-scenes";
import { distance, Trial } from "../support/crowd-trial";
import { throughText } from "../support/saves";

const SPACING = 10.5;
const range = (length) => Array.from({ length }, (_, index) => index);
const row = (x, from, count) => range(count).map((index) => ({ x, y: from + SPACING * index }));
const arc = (count, gap) =>
  range(count).map((index) => {
    const radius = (SPACING * (count + gap)) / (2 * Math.PI);
    const angle = ((index + (gap + 1) / 2) * SPACING) / radius;
    return { x: 50 - radius - radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });

/** Sends one across x = 50, and tells how it ends and how far it walked. */
function cross(trial, posts, y = 0) {
  for (const post of posts) trial.crowd.add({ ...post, radius: 5, speed: 0, mass: Infinity });
  const [agent, goal] = [trial.add({ x: 20, y, speed: 120 }), { x: 100, y }];
  trial.crowd.moveTo(agent, goal);
  let walked = 0;
  for (let step = 0; step < 600 && agent.status === "moving"; step++) {
    const before = { x: agent.x, y: agent.y };
    trial.step(0.25);
    walked += distance(before, agent);
  }
  return { status: agent.status, gap: distance(agent, goal), walked };
}

describe.each(BACKENDS)("on %s, an agent", { tags: ["soak"] }, (backend) => {
  it.each([
    ["a row of 400", row(50, -1575, 400), 3200],
    ["a wall three thick", [50, 60.5, 71].flatMap((x) => row(x, -2100, 350)), 3250],
  ])("goes round the nearer end of %s", (_, posts, shortest) => {
    const { status, gap, walked } = cross(new Trial(backend), posts);
    expect([status, gap]).toEqual(["arrived", 0]);
    expect(walked).toBeLessThan(1.1 * shortest);
  });

  it("leaves a ring of 400 by its far side", () => {
    expect(cross(new Trial(backend), arc(400, 3))).toMatchObject({ status: "arrived", gap: 0 });
  });

  it("is unreachable in a ring of 400 that is closed", () => {
    const { status, gap } = cross(new Trial(backend), arc(400, 0));
    expect([status, gap < 65]).toEqual(["unreachable", true]);
  });

  it("goes round the far end of a row whose near end meets a wall", () => {
    const trial = new Trial(backend, gridRoom(160, 4400));
    expect(cross(trial, row(50, 6, 400), 1500)).toMatchObject({ status: "arrived", gap: 0 });
  });
});

describe.each(BACKENDS)("on %s, an agent behind a barrier", { tags: ["soak"] }, (backend) => {
  function start(posts, traits = {}, { map, cellSize } = {}) {
    const crowd = on(backend, new Crowd(map, { cellSize, backend }));
    for (const post of posts) crowd.add({ radius: 5, ...post, speed: 0, mass: Infinity });
    return [crowd, crowd.add({ x: 20, y: 0, radius: 5, speed: 120, ...traits })];
  }

  function finish(crowd, agent) {
    for (let step = 0; step < 100 && agent.status === "moving"; step++) crowd.step(1);
    return agent.status;
  }

  it.each([100, 400])("of %i gets in range of a goal that a post covers", (count) => {
    const tower = { x: 200, y: 0, radius: 20 };
    const [crowd, agent] = start([...row(50, -5 * count, count), tower]);
    crowd.moveTo(agent, { x: 200, y: 0 }, { range: 22 });
    expect(finish(crowd, agent)).toBe("arrived");
    expect(distance(agent, tower)).toBeCloseTo(27, 2);
  });

  it.each([20, 20.5])("gets within %d of the centre of a post of radius 20", (range) => {
    const tower = { x: 201.3, y: 2.1, radius: 20 };
    const [crowd, agent] = start([...row(50, -500, 100), tower]);
    crowd.moveTo(agent, { x: tower.x, y: tower.y }, { range });
    expect(finish(crowd, agent)).toBe("arrived");
    expect(distance(agent, tower)).toBeCloseTo(range + 5, 2);
  });

  it.each([
    [40, 90, undefined],
    [100, 201.3, undefined],
    [400, 201.3, 19],
    [1000, 201.3, undefined],
  ])("of %i walks up to a post at x = %d that keeps it from its goal", (count, x, range) => {
    const tower = { x, y: 2.1, radius: 20 };
    const [crowd, agent] = start([...row(50, -5 * count, count), tower]);
    crowd.moveTo(agent, { x, y: tower.y }, { range });
    expect(finish(crowd, agent)).toBe("unreachable");
    expect(distance(agent, tower)).toBeLessThan(25 + 2 * 5);
  });

  it("reaches a small leader that stands against its far side", () => {
    const [crowd, agent] = start(row(50, -210, 40));
    crowd.moveTo(agent, crowd.add({ x: 57.5, y: 0, radius: 2, speed: 0 }));
    expect([finish(crowd, agent), agent.x > 50]).toEqual(["arrived", true]);
  });

  it("finds the way out of a ring of posts ten times its size", () => {
    const ring = arc(400, 3).map((post) => ({ ...post, radius: 5.2 }));
    const [crowd, agent] = start(ring, { radius: 0.5, speed: 60 });
    crowd.moveTo(agent, { x: 100, y: 0 });
    expect(finish(crowd, agent)).toBe("arrived");
  });

  it("reaches a goal that is against a wall", () => {
    const [crowd, agent] = start(row(50, 6, 400), { y: 1500 }, gridRoom(160, 4400));
    crowd.moveTo(agent, { x: 159, y: 1500 });
    expect(finish(crowd, agent)).toBe("arrived");
  });

  it("measures its range from a goal that is against a wall, not from where it would fit", () => {
    const room = gridRoom(160, 4400, [{ x: 68, y: 1400, width: 92, height: 200 }]);
    const [crowd, agent] = start(row(50, 6, 400), { y: 1500 }, room);
    crowd.moveTo(agent, { x: 67, y: 1500 }, { range: 19 });
    for (let step = 0; step < 2; step++) crowd.step(1);
    expect(Math.abs(agent.y - 1500)).toBeGreaterThan(50);
    expect(finish(crowd, agent)).toBe("arrived");
  });

  it("goes on bit for bit from a save", () => {
    const [crowd, agent] = start(arc(400, 3));
    crowd.moveTo(agent, { x: 100, y: 0 });
    for (let step = 0; step < 5; step++) crowd.step(1);
    const restored = Crowd.fromJSON(throughText(crowd), undefined, { backend });
    expect([finish(crowd, agent), finish(restored, restored.get(agent.id))]).toEqual(["arrived", "arrived"]);
    expect(restored.toJSON()).toEqual(crowd.toJSON());
  });
});

describe("the way along a barrier", () => {
  const skirtOf = (posts) =>
    new Skirt(
      { isClear: () => true },
      { radius: 5 },
      posts.map((post) => ({ radius: 5, ...post })),
    );

  it("takes no more effort for a goal that is further off", () => {
    const [near, far] = [1e5, 1e8].map((x) => {
      const skirt = skirtOf(arc(400, 3));
      expect(skirt.find({ x: 20, y: 0 }, { x, y: 0 }, 0).points.at(-1)).toEqual({ x, y: 0 });
      return skirt.effort;
    });
    expect(far).toBeLessThan(2 * near);
  });

  it("ends where it came nearest to a goal that is shut in", () => {
    const ring = range(100).map((index) => ({
      x: 167 * Math.cos((index * Math.PI) / 50),
      y: 167 * Math.sin((index * Math.PI) / 50),
    }));
    const goal = { x: 100, y: 0 };
    const { points, isFound } = skirtOf(ring).find({ x: -200, y: 0 }, goal, 0);
    expect(isFound).toBe(false);
    expect(distance(points.at(-1), goal)).toBeLessThan(67 + 10 + 5);
    expect(new Set(points.filter(({ y }) => Math.abs(y) > 100).map(({ y }) => Math.sign(y))).size).toBe(1);
  });

  it("may start a little way inside a post", () => {
    expect(skirtOf(row(50, -105, 21)).find({ x: 40.5, y: 0 }, { x: 100, y: 0 }, 0).isFound).toBe(true);
  });

  it("keeps off a post that is far larger than the rest", () => {
    const tower = { x: 200, y: 70, radius: 80 };
    const turns = skirtOf([tower, ...row(0, 100, 40)]).find({ x: 0, y: 0 }, { x: 400, y: 0 }, 0).points;
    expect(Math.min(...turns.map(({ y }) => y))).toBeLessThanOrEqual(-15);
  });

  it("heeds a post at the far end of a long line", () => {
    const posts = [{ x: 1000, y: 0 }, ...row(0, 100, 20)];
    expect(skirtOf(posts).find({ x: 0, y: 0 }, { x: 1100, y: 0 }, 0).points.length).toBeGreaterThan(1);
  });
});
