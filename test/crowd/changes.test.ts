// Orders that are given again and again, and agents and maps that change under way.
import { describe, expect, it, vi } from "vitest";
import { Crowd, Grid } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { block, gridRoom, meshRoom, onGrid, rect, wallWithGaps } from "../support/crowd-scenes";
import { distance, Trial } from "../support/crowd-trial";
import { throughText } from "../support/saves";

const START = { x: 100, y: 100 };
const GOAL = { x: 300, y: 100 };
const SEALED = [rect(280, 60, 60, 4), rect(280, 136, 60, 4), rect(280, 60, 4, 80), rect(336, 60, 4, 80)];
const CORRIDOR = wallWithGaps(148, 100, 200, [96, 12]);

/** Nine on an arc that is open toward the start, or sixteen all round. */
function arc(trial, centre, count, options) {
  return Array.from({ length: count }, (_, index) => {
    const angle = ((index - 4) * Math.PI) / 8;
    return trial.add({ x: centre.x + 28 * Math.cos(angle), y: centre.y + 28 * Math.sin(angle), ...options });
  });
}

function play(crowd, seconds, each = () => {}) {
  const finished = [];
  for (let step = 0; step < 30 * seconds; step++) {
    each(step);
    finished.push(...crowd.step(1 / 30));
  }
  return finished;
}

describe.each(BACKENDS)("a crowd amid changes, on %s", (backend) => {
  function sent(world, goal = GOAL, options = {}) {
    const trial = new Trial(backend, world);
    const agent = trial.add({ ...START, ...options });
    trial.crowd.moveTo(agent, goal);
    return { trial, agent, crowd: trial.crowd };
  }

  it.each([
    ["arrived", []],
    ["unreachable", SEALED],
  ])("reports a lone agent as %s once, though its order is repeated each frame", (status, walls) => {
    const { agent, crowd } = sent(gridRoom(400, 200, walls));
    expect(play(crowd, 6, () => crowd.moveTo(agent, GOAL))).toEqual([agent]);
    crowd.moveTo(agent, GOAL);
    expect(agent.status).toBe(status);
  });

  it("reports a lone agent again when it is sent anew to where it is", () => {
    const { agent, crowd } = sent();
    play(crowd, 4);
    crowd.moveTo(agent, GOAL);
    expect(play(crowd, 1)).toEqual([agent]);
  });

  it("does not report a follower that arrives and is left behind within one step", () => {
    const trial = new Trial(backend);
    const [leader, follower] = [trial.add({ ...START, speed: 200 }), trial.add({ x: 90, y: 100, speed: 10 })];
    trial.crowd.steer(leader, 200, 0);
    trial.crowd.moveTo(follower, leader, { range: 10 });
    expect([trial.step(1), follower.status]).toEqual([[], "moving"]);
  });

  it.each([
    ["open ground", () => undefined],
    ["a grid", () => gridRoom(400, 200)],
  ])("goes round a cup of posts on %s, though its goal is dragged each frame", (_, makeWorld) => {
    const { trial, agent, crowd } = sent(makeWorld());
    arc(trial, { x: 200, y: 100 }, 9, { mass: Infinity });
    play(crowd, 6, (step) => crowd.moveTo(agent, { x: GOAL.x + step / 100, y: GOAL.y }));
    expect(distance(agent, GOAL)).toBeLessThan(3);
  });

  it.each([Infinity, 25])("gets past those of mass %d that have an order but no speed", (mass) => {
    const trial = new Trial(backend);
    const stunned = arc(trial, { x: 200, y: 100 }, 9, { mass });
    trial.crowd.moveTo(stunned, { x: 0, y: 0 });
    for (const agent of stunned) agent.speed = 0;
    const agent = trial.add(START);
    trial.crowd.moveTo(agent, GOAL);
    expect(play(trial.crowd, 8)).toEqual([agent]);
    expect(distance(agent, GOAL)).toBe(0);
  });

  it.each(["placed", "placed before a save", "given speed"])("sets off again once a post is %s", (how) => {
    const { trial, agent, crowd } = sent();
    const posts = arc(trial, GOAL, 16, { mass: Infinity, speed: 0 });
    if (how === "given speed") crowd.moveTo(posts[12], { x: 0, y: 0 });
    play(crowd, 6);
    expect(agent.status).toBe("unreachable");
    if (how === "given speed") posts[12].speed = 60;
    else crowd.place(posts[12], { x: 0, y: 0 });
    const later = how.endsWith("save") ? Crowd.fromJSON(throughText(crowd), undefined, { backend }) : crowd;
    play(later, 6);
    expect(later.get(agent.id).status).toBe("arrived");
  });

  it("finds its way through a wood of posts", () => {
    const { trial, agent, crowd } = sent(undefined, { x: 450, y: 400 }, { radius: 4 });
    block(trial, { x: 500, y: 300 }, 900, 30, 24, { mass: Infinity, speed: 0 });
    crowd.moveTo(agent, { x: 452, y: 396 });
    expect([play(crowd, 12), agent.status]).toEqual([[agent], "arrived"]);
  });

  it("goes round a row of 200 posts", () => {
    const { trial, agent, crowd } = sent();
    block(trial, { x: 200, y: 100 }, 200, 1, 14, { mass: Infinity, speed: 0 });
    for (let second = 0; second < 60 && agent.status === "moving"; second++) crowd.step(1);
    expect(agent.status).toBe("arrived");
  });

  it("walks at a speed that has been raised far above all others", () => {
    const { trial, agent } = sent(undefined, GOAL, { speed: 1 });
    trial.step(1);
    agent.speed = 150;
    trial.step(1);
    expect(agent.x).toBeCloseTo(251);
  });

  it("reaches a leader that has come out of a sealed room by a short hop", () => {
    const trial = new Trial(backend, gridRoom(400, 200, SEALED));
    const [follower, leader] = [trial.add(START), trial.add({ x: 290, y: 100 })];
    trial.crowd.moveTo(follower, leader);
    play(trial.crowd, 5);
    expect(follower.status).toBe("unreachable");
    trial.crowd.place(leader, { x: 275, y: 112 });
    expect([play(trial.crowd, 2), follower.status]).toEqual([[follower], "arrived"]);
  });

  it("takes a short cut that is opened under way", () => {
    const [wall] = wallWithGaps(200, 8, 400, [360, 40]);
    const { trial, agent, crowd } = sent(gridRoom(400, 400, [wall]));
    play(crowd, 0.2);
    trial.world.raze(wall);
    expect(play(crowd, 4)).toEqual([agent]);
  });

  it("lets one through a corridor against a stream that never ends", { tags: ["soak"] }, () => {
    const crowd = on(backend, new Crowd(gridRoom(400, 200, CORRIDOR).map, { backend, cellSize: 4 }));
    const add = (x, y) => crowd.add({ x, y, radius: 5, speed: 60 });
    const lone = add(350, 150);
    for (let step = 0; step < 4500 && lone.status !== "arrived"; step++) {
      if (step % 8 === 0 && crowd.size < 40) crowd.moveTo(add(20, 40 + (step % 120)), { x: 380, y: 20 }, { range: 10 });
      if (step === 200) crowd.moveTo(lone, { x: 60, y: 180 });
      for (const agent of crowd.step(1 / 30)) if (agent !== lone) crowd.remove(agent);
    }
    expect(lone.status).toBe("arrived");
  });

  describe("at a link", () => {
    const [FROM, TO] = [20, 40].map((x) => ({ x, y: 8 }));
    function linked() {
      const grid = new Grid(60, 20);
      grid.fill(rect(28, 0, 4, 20), Infinity);
      grid.addLink(FROM, TO, 1);
      return grid;
    }

    it.each([
      ["removed", (grid) => grid.removeLink(FROM, TO)],
      ["walled up", (grid) => grid.setCost(TO.x, TO.y, Infinity)],
    ])("does not cross one that is %s just before it", (_, edit) => {
      const grid = linked();
      const { trial, agent, crowd } = sent(onGrid(grid, 12), { x: 600, y: 100 });
      trial.until(() => agent.x > 238, 200);
      edit(grid);
      play(crowd, 3);
      expect([agent.status, agent.x < 336]).toEqual(["unreachable", true]);
    });

    it("takes all of a group across to a goal at its end, and lands none behind a wall", () => {
      const grid = linked();
      for (let y = 0; y < 20; y++) {
        grid.setStep({ x: 39, y }, { x: 40, y }, false);
        grid.setStep({ x: 40, y }, { x: 39, y }, false);
      }
      const trial = new Trial(backend, onGrid(grid, 12));
      const group = block(trial, { x: 200, y: 100 }, 20, 4);
      trial.crowd.moveTo(group, { x: 486, y: 102 });
      play(trial.crowd, 25);
      expect(group.filter(({ x, status }) => x < 480 || status !== "arrived")).toEqual([]);
    });
  });
});

describe("a crowd of many radii on a mesh", () => {
  it("sorts them at a gap that only some fit, with a few meshes", () => {
    const { map } = meshRoom(4000, 400, wallWithGaps(300, 8, 400, [195, 10.5]));
    const searches = vi.spyOn(map, "findPath");
    const crowd = new Crowd(map);
    const radii = Array.from({ length: 60 }, (_, index) => 5.01 + ((index * 0.618) % 1) * 0.48);
    const agents = radii.map((radius, index) => crowd.add({ x: 50 + index, y: 50, radius, speed: 0 }));
    crowd.moveTo(agents, { x: 3900, y: 50 });
    for (let step = 0; step < 3; step++) crowd.step(1);
    play(crowd, 4);
    expect(new Set(searches.mock.calls.map(([, , { radius }]) => radius)).size).toBeLessThanOrEqual(8);
    const { agents: saved, waypoints } = crowd.toJSON();
    const misled = saved.filter(
      ({ radius, waypoint }) => waypoints[waypoint].isFound !== radius < 5.25 && Math.abs(radius - 5.26) > 0.02,
    );
    expect(misled).toEqual([]);
  });
});
