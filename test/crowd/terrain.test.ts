import { describe, expect, it, vi } from "vitest";
import { Crowd, Grid } from "../../bindings";
import { gridInsides } from "../../bindings/grid/map/inside";
import { BACKENDS, on } from "../support/backends";
import { block, onGrid, rect } from "../support/crowd-scenes";
import { distance, Trial } from "../support/crowd-trial";

const WATER = 2;

describe.each(BACKENDS)("a crowd on a grid's terrain, on %s", (backend) => {
  const trialOn = (grid, cellSize = 12) => new Trial(backend, onGrid(grid, cellSize));

  /** The cells that an agent's centre is in, on its way to a goal. */
  function walk(trial, agent, goal, steps = 900) {
    const cells = [];
    const { cellSize } = trial.world;
    trial.onStep = () => cells.push({ x: Math.floor(agent.x / cellSize), y: Math.floor(agent.y / cellSize) });
    trial.crowd.moveTo(agent, goal);
    trial.until(() => trial.isDone, steps);
    return cells;
  }

  it("goes round dear ground, and through it at full speed where that is cheaper", () => {
    const grid = new Grid(20, 11);
    grid.fill(rect(8, 2, 4, 7), 9);
    const trial = trialOn(grid);
    const agent = trial.add({ x: 18, y: 66 });
    expect(walk(trial, agent, { x: 222, y: 66 }).filter(({ x, y }) => grid.getCost(x, y) > 1)).toEqual([]);
    grid.fill(rect(8, 0, 4, 11), 9);
    expect(walk(trial, agent, { x: 18, y: 66 }).length).toBe(204);
  });

  it("gives each agent the way for its own terrainCosts, even in one group, and makes walls of barred kinds", () => {
    const grid = Grid.from(["....~~....", "....~~....", "....~~....", ".........."], {
      terrain: (tile) => (tile === "~" ? WATER : 0),
    });
    const trial = trialOn(grid);
    const terrainCosts = { [WATER]: Infinity };
    const [cat, duck] = [trial.add({ x: 6, y: 6, terrainCosts }), trial.add({ x: 18, y: 6 })];
    trial.onStep = () => expect(duck.y).toBeLessThan(20);
    trial.crowd.moveTo([cat, duck], { x: 108, y: 8 });
    expect(trial.until(() => trial.isDone, 400)).toBeLessThan(400);
    trial.onStep = undefined;
    trial.crowd.steer(cat, -60, 0);
    trial.run(60);
    expect(cat.x).toBeCloseTo(77, 1);
  });

  it("holds a pressing crowd behind a thin wall, and leads round its end", () => {
    const grid = Object.assign(new Grid(10, 10), { hasThinWalls: true });
    for (let y = 0; y < 8; y++) {
      grid.setStep({ x: 4, y }, { x: 5, y }, false);
      grid.setStep({ x: 5, y }, { x: 4, y }, false);
    }
    const trial = trialOn(grid);
    const group = block(trial, { x: 30, y: 30 }, 9, 3);
    for (const agent of group) trial.crowd.steer(agent, 60, -20);
    trial.run(90);
    expect(group.filter(({ x }) => x > 60)).toEqual([]);
    trial.crowd.moveTo(group, { x: 90, y: 20 });
    expect(trial.until(() => trial.isDone, 900)).toBeLessThan(900);
    expect(group.filter(({ x }) => x < 60)).toEqual([]);
  });

  it("drops off a ledge, and takes the long way back up", () => {
    const grid = new Grid(10, 6);
    for (let x = 0; x < 8; x++) grid.setStep({ x, y: 3 }, { x, y: 2 }, false);
    const trial = trialOn(grid);
    const agent = trial.add({ x: 18, y: 18 });
    expect(walk(trial, agent, { x: 18, y: 54 }).length).toBe(36);
    trial.crowd.steer(agent, 0, -60);
    trial.run(30);
    expect(agent.y).toBeCloseTo(41, 1);
    expect(Math.max(...walk(trial, agent, { x: 18, y: 18 }).map(({ x }) => x))).toBe(8);
    expect([agent.x, agent.y]).toEqual([18, 18]);
  });

  it("takes a group through a link, landing none on another, and not back", () => {
    const grid = new Grid(21, 10);
    grid.fill(rect(10, 0, 1, 10), Infinity);
    grid.addLink({ x: 8, y: 8 }, { x: 12, y: 1 }, 1);
    const trial = Object.assign(trialOn(grid), { hasLinks: true });
    trial.add({ x: 150, y: 18 });
    const [group, goal] = [block(trial, { x: 40, y: 40 }, 16, 4), { x: 200, y: 70 }];
    trial.crowd.moveTo(group, goal);
    expect(trial.until(() => trial.isDone, 900)).toBeLessThan(900);
    expect(group.filter((agent) => agent.status !== "arrived" || distance(agent, goal) > 40)).toEqual([]);
    walk(trial, group[0], { x: 40, y: 40 });
    expect(group[0].status).toBe("unreachable");
  });

  it("takes two links in a row", () => {
    const grid = Grid.from(["..#.#.."]);
    grid.addLink({ x: 1, y: 0 }, { x: 3, y: 0 }, 1);
    grid.addLink({ x: 3, y: 0 }, { x: 5, y: 0 }, 1);
    const trial = Object.assign(trialOn(grid), { hasLinks: true });
    const agent = trial.add({ x: 6, y: 6 });
    walk(trial, agent, { x: 78, y: 6 });
    expect([agent.x, agent.status]).toEqual([78, "arrived"]);
  });

  it.each(["never", "noCornerCutting", "cornerCutting", "always"])(
    "never squeezes between two corners, with diagonals %s",
    (diagonals) => {
      const grid = Grid.from(["...#.", "..#..", ".#...", "#...."], { diagonals });
      const trial = trialOn(grid);
      const agent = trial.add({ x: 6, y: 6 });
      walk(trial, agent, { x: 54, y: 42 });
      expect(agent.status).toBe("unreachable");
      grid.setWall(3, 0, false);
      trial.run(200);
      expect([agent.x, agent.y]).toEqual([54, 42]);
    },
  );

  it("walks corridors of one cell with a body that fills them", () => {
    const trial = trialOn(Grid.from([".#...", ".#.#.", "...#."]), 1);
    const agent = trial.add({ x: 0.5, y: 0.5, radius: 0.5, speed: 4 });
    expect(walk(trial, agent, { x: 4.5, y: 2.5 }).length).toBeLessThan(170);
    expect([agent.x, agent.y]).toEqual([4.5, 2.5]);
  });

  it("leaves an agent where it is on a map with no room for it, until there is", () => {
    const grid = Grid.from(["###", "###"]);
    const trial = trialOn(grid);
    const agent = trial.add({ x: 6, y: 6 });
    trial.run(10);
    expect([agent.x, agent.y]).toEqual([6, 6]);
    grid.setWall(2, 1, false);
    trial.run(60);
    expect(trial.inWalls).toEqual([]);
  });
});

describe.each(BACKENDS)("a first long trip on a large map with costs, on %s", (backend) => {
  it("has the map worked out over several steps, and goes on alike from a save amid them", () => {
    const grid = new Grid(500, 300);
    grid.fill(rect(100, 0, 20, 200), 9);
    const crowd = on(backend, new Crowd(grid, { backend }));
    const agent = crowd.add({ x: 20, y: 20, radius: 1, speed: 10 });
    crowd.moveTo(agent, { x: 400, y: 20 });
    const findPath = vi.spyOn(grid, "findPath");
    const step = (each, count) => Array.from({ length: count }, () => each.step(1 / 60));
    step(crowd, 3);
    const restored = Crowd.fromJSON(crowd.toJSON(), Grid.fromJSON(grid.toJSON()), { backend });
    step(crowd, 3);
    expect(findPath).not.toHaveBeenCalled();
    expect(gridInsides.get(grid).world().hasViewFor({ unitSize: 2, costTable: [] })).toBe(true);
    step(crowd, 4);
    step(restored, 7);
    expect([findPath.mock.calls.length, agent.x > 20]).toEqual([1, true]);
    expect(restored.toJSON()).toEqual(crowd.toJSON());
  });
});
