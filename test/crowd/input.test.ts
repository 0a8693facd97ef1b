import { describe, expect, it } from "vitest";
import { Crowd, Grid, HexGrid } from "../../bindings";
import { BACKENDS, on } from "../support/backends";

const BODY = { x: 5, y: 5, radius: 1, speed: 2 };
const GOAL = { x: 9, y: 9 };

describe.each(BACKENDS)("bad input to a crowd, on %s", (backend) => {
  function setUp() {
    const grid = new Grid(20, 20);
    const crowd = on(backend, new Crowd(grid, { backend }));
    const [agent, gone] = [crowd.add(BODY), crowd.add(BODY)];
    crowd.remove(gone);
    crowd.moveTo(agent, { x: 15, y: 5 });
    return { grid, crowd, agent, gone, stranger: new Crowd().add(BODY) };
  }

  it.each([
    [({ crowd }) => crowd.add({ ...BODY, x: Number.NaN }), RangeError, /x to be a finite number.*NaN/],
    [({ crowd }) => crowd.add({ ...BODY, y: 1e13 }), RangeError, /y to be.*1e12/],
    [({ crowd }) => crowd.add({ ...BODY, radius: 0 }), RangeError, /radius to be a number above 0.*it is 0/],
    [({ crowd }) => crowd.add({ ...BODY, radius: 101 }), RangeError, /radius to be within a hundred times/],
    [({ crowd }) => crowd.add({ ...BODY, radius: 0.009 }), RangeError, /radius to be within a hundred times/],
    [({ crowd }) => crowd.add({ ...BODY, speed: undefined }), TypeError, /speed.*undefined/],
    [({ crowd }) => crowd.add({ ...BODY, speed: Infinity }), RangeError, /speed.*10,000 radii/],
    [({ crowd }) => crowd.add({ ...BODY, mass: 0 }), RangeError, /mass/],
    [({ crowd }) => crowd.add({ ...BODY, acceleration: -1 }), RangeError, /acceleration/],
    [({ crowd }) => crowd.add({ ...BODY, terrainCosts: { 1: 0 } }), RangeError, /terrainCosts\[1\]/],
    [({ crowd }) => crowd.add({ ...BODY, maxSpeed: 3 }), TypeError, /Did you mean speed/],
    [({ crowd }) => crowd.add(), TypeError, /options/],
    [({ crowd, agent, stranger }) => crowd.moveTo([agent, stranger], GOAL), RangeError, /agent 0 of another crowd/],
    [({ crowd, agent, gone }) => crowd.moveTo(agent, gone), RangeError, /goal to be in this crowd/],
    [({ crowd, agent }) => crowd.moveTo(agent, agent), RangeError, /another agent/],
    [({ crowd, agent }) => crowd.moveTo(agent, { x: 1 }), TypeError, /goal\.y/],
    [({ crowd, agent }) => crowd.moveTo(agent, GOAL, { range: -1 }), RangeError, /range/],
    [({ crowd }) => crowd.moveTo(0, GOAL), TypeError, /agents/],
    [({ crowd, agent }) => crowd.stop([agent, BODY]), TypeError, /an agent, as add returns/],
    [({ crowd, agent }) => crowd.steer(agent, 1, Number.NaN), RangeError, /vy/],
    [({ crowd, stranger }) => crowd.steer(stranger, 1, 1), RangeError, /another crowd/],
    [({ crowd, agent }) => crowd.place(agent, null), TypeError, /at to be/],
    [({ crowd }) => crowd.step(-1), RangeError, /seconds/],
    [({ crowd }) => crowd.step(), TypeError, /seconds/],
    [({ agent }) => Object.assign(agent, { speed: Number.NaN }), RangeError, /speed/],
    [({ agent }) => Object.assign(agent, { mass: -1 }), RangeError, /mass/],
    [({ agent }) => Object.assign(agent, { x: 1 }), TypeError, /x/],
    [({ agent }) => Object.assign(agent, { radius: 2 }), TypeError, /radius/],
    [({ grid }) => new Crowd(grid, { cellSize: 0 }), RangeError, /cellSize/],
    [() => new Crowd(new HexGrid(2, 2)), TypeError, /a Grid, a NavMesh/],
    [() => new Crowd({ cellSize: 4 }), TypeError, /a Grid, a NavMesh/],
    [() => new Crowd().add({ ...BODY, terrainCosts: { 1: 2 } }), TypeError, /needs a grid/],
  ])("%s throws, and changes nothing", (call, Problem, message) => {
    const parts = setUp();
    const before = parts.crowd.toJSON();
    expect(() => call(parts)).toThrow(Problem);
    expect(() => call(parts)).toThrow(message);
    expect(parts.crowd.toJSON()).toEqual(before);
  });

  it("holds nothing that is not its own agent", () => {
    const { crowd, stranger } = setUp();
    expect([crowd.remove(stranger), crowd.remove(BODY), crowd.get(-1), crowd.get("length"), crowd.size]).toEqual([
      false,
      false,
      undefined,
      undefined,
      1,
    ]);
  });

  it("takes a radius once the one that it was too far from has gone", () => {
    const { crowd, agent } = setUp();
    crowd.add({ ...BODY, radius: 100 });
    crowd.remove(agent);
    expect(crowd.add({ ...BODY, radius: 200 }).radius).toBe(200);
  });

  it("names the class that has been disposed, and its agents keep their values", () => {
    const { grid, crowd, agent } = setUp();
    grid.dispose();
    expect(() => crowd.step(1)).toThrow(/Grid has been disposed/);
    crowd.dispose();
    crowd.dispose();
    expect(() => crowd.step(1)).toThrow(/Crowd has been disposed/);
    expect(agent.x).toBe(5);
  });
});
