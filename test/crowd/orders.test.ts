import { describe, expect, it } from "vitest";
import { PackedQuadtree } from "../../bindings";
import { BACKENDS } from "../support/backends";
import { block, gridRoom, rect } from "../support/crowd-scenes";
import { distance, Trial } from "../support/crowd-trial";

const ORIGIN = { x: 0, y: 0 };

describe.each(BACKENDS)("a crowd's orders, on %s", (backend) => {
  it("steers at the velocity given, cut to the speed, until it is stopped", () => {
    const trial = new Trial(backend);
    const agent = trial.add(ORIGIN);
    trial.crowd.steer(agent, 30, 0);
    trial.run(60);
    expect([agent.x, agent.vx, agent.status]).toEqual([expect.closeTo(30), expect.closeTo(30), "moving"]);
    trial.crowd.steer(agent, 3e200, 4e200);
    trial.step();
    expect([agent.vx, agent.vy]).toEqual([expect.closeTo(36), expect.closeTo(48)]);
    agent.speed = 120;
    trial.step();
    expect(agent.vx).toBeCloseTo(72);
    trial.crowd.stop(agent);
    trial.step();
    expect([agent.vx, agent.vy, agent.status, trial.finished]).toEqual([0, 0, "idle", []]);
  });

  it("lets the heavier of two steered agents push the lighter back along a corridor", () => {
    const trial = new Trial(backend, gridRoom(400, 12));
    const [heavy, light] = [trial.add({ x: 150, y: 6, mass: 10 }), trial.add({ x: 170, y: 6, mass: 1 })];
    trial.crowd.steer(heavy, 60, 0);
    trial.crowd.steer(light, -60, 0);
    trial.run(120);
    expect(light.x).toBeGreaterThan(220);
  });

  it.each([0, 30])("stops with its edge at a range of %i", (range) => {
    const trial = new Trial(backend);
    const agent = trial.add(ORIGIN);
    trial.crowd.moveTo(agent, { x: 100, y: 0 }, { range });
    trial.run(120);
    expect([agent.x, agent.status]).toEqual([expect.closeTo(95 - range), "arrived"]);
  });

  it("brings a group within range of a goal in a building", () => {
    const trial = new Trial(backend, gridRoom(400, 300, [rect(260, 120, 60, 60)]));
    const [group, goal] = [block(trial, { x: 60, y: 150 }, 20, 4), { x: 290, y: 150 }];
    trial.crowd.moveTo(group, goal, { range: 80 });
    expect(trial.settle(700)).toBeLessThan(700);
    expect(group.filter((agent) => agent.status !== "arrived" || distance(agent, goal) > 91)).toEqual([]);
  });

  it("follows an agent: it arrives, keeps pace without stutter, and is moving again once it is left behind", () => {
    const trial = new Trial(backend);
    const { crowd } = trial;
    const [leader, dog] = [trial.add({ x: 100, y: 0, radius: 8, speed: 200 }), trial.add(ORIGIN)];
    crowd.moveTo(dog, leader, { range: 10 });
    trial.run(100);
    expect([dog.x, dog.status, leader.x]).toEqual([expect.closeTo(77), "arrived", 100]);
    crowd.steer(leader, 20, 0);
    trial.run(10);
    trial.onStep = () => expect([dog.vx, dog.status]).toEqual([expect.closeTo(20), "arrived"]);
    trial.run(100);
    trial.onStep = undefined;
    crowd.steer(leader, 200, 0);
    trial.run(30);
    expect(dog.status).toBe("moving");
    crowd.stop(leader);
    trial.run(200);
    expect([leader.x - dog.x, trial.finished]).toEqual([expect.closeTo(23), [dog, dog]]);
    crowd.remove(leader);
    expect(dog.status).toBe("idle");
  });

  it("surrounds a leader without shoving it, and leaves it out of its own group", () => {
    const trial = new Trial(backend);
    const leader = trial.add({ x: 100, y: 0 });
    const pack = block(trial, ORIGIN, 30, 5);
    trial.crowd.moveTo(trial.crowd, leader);
    expect(trial.settle(800)).toBeLessThan(800);
    expect([leader.x, leader.y, leader.status]).toEqual([100, 0, "idle"]);
    expect(pack.filter((agent) => agent.status !== "arrived" || distance(agent, leader) > 55)).toEqual([]);
  });

  it("keeps an order when it is placed, also one that it had finished", () => {
    const trial = new Trial(backend, gridRoom(200, 100, [rect(96, 0, 8, 72)]));
    const agent = trial.add({ x: 20, y: 20 });
    trial.crowd.moveTo(agent, { x: 50, y: 20 });
    trial.run(60);
    trial.crowd.place(agent, { x: 150, y: 20 });
    expect([agent.x, agent.status]).toEqual([150, "moving"]);
    trial.run(300);
    expect([agent.x, agent.y, trial.finished]).toEqual([50, 20, [agent, agent]]);
  });

  it("keeps a group walking while its goal is dragged", () => {
    const trial = new Trial(backend, gridRoom(600, 300, [rect(300, 0, 8, 200)]));
    const group = block(trial, { x: 80, y: 100 }, 40, 8);
    trial.onStep = () => trial.crowd.moveTo(group, { x: 500, y: 50 + trial.steps / 2 });
    trial.run(120);
    expect(group.filter(({ vx }) => vx < 20)).toEqual([]);
  });

  it("hands out the least free id, and keeps the last values of an agent that is removed", () => {
    const { crowd } = new Trial(backend);
    const [a, b, c, d] = [0, 1, 2, 3].map((index) => crowd.add({ x: 20 * index, y: 1, radius: 2, speed: 3 }));
    expect([crowd.remove(d), crowd.remove(b), crowd.remove(a), crowd.remove(b)]).toEqual([true, true, true, false]);
    const added = [7, 8, 9].map((x) => crowd.add({ x, y: 9, radius: 1, speed: 1 }));
    expect(added.map(({ id }) => id)).toEqual([0, 1, 3]);
    expect([[...crowd].map(({ id }) => id), crowd.size, crowd.get(2) === c, crowd.get(4)]).toEqual([
      [0, 1, 2, 3],
      4,
      true,
      undefined,
    ]);
    b.speed = 50;
    expect([b.x, b.mass, b.speed, added[1].speed, crowd.remove(b)]).toEqual([20, 4, 50, 1, false]);
    for (const agent of crowd) crowd.remove(crowd.get(agent.id + 1) ?? agent);
    expect([...crowd].map(({ id }) => id)).toEqual([0, 2]);
  });

  it("gives columns that are copies, and that a quadtree takes", () => {
    const trial = new Trial(backend);
    const agents = block(trial, ORIGIN, 3, 3, 20);
    trial.crowd.remove(agents[1]);
    const columns = trial.crowd.columns();
    const tree = new PackedQuadtree();
    tree.load(columns, { ids: columns.ids });
    expect([...tree.query(20, 0, 1, 1)]).toEqual([2]);
    columns.x.fill(7);
    expect([...trial.crowd.columns().x]).toEqual([-20, 0, 20]);
  });
});
