import { describe, expect, it } from "vitest";
import { Polygon } from "../../bindings";
import { NavMesh } from "../../bindings/navmesh";
import { box, polygon } from "../support/shapes";

const at = (x, y) => ({ x, y });
const ROOM = box(0, 0, 100, 100);
const [START, GOAL] = [at(10, 50), at(90, 50)];

describe("bad input", () => {
  const block = box(40, 20, 20, 50);
  const mesh = new NavMesh(ROOM, [block]);
  const stateOf = () => JSON.stringify([mesh, mesh.findPath(START, GOAL), mesh.obstacles.length]);
  const before = stateOf();
  const updateWith = (fields) => {
    const good = { ...block };
    try {
      mesh.update(Object.assign(block, fields));
    } finally {
      Object.assign(block, good);
    }
  };

  it.each([
    [() => new NavMesh(), TypeError, "Expected area to be a shape, but it is undefined."],
    [() => new NavMesh([ROOM, null]), TypeError, "Expected area[1] to be a shape, but it is null."],
    [() => new NavMesh(ROOM, block), TypeError, "Expected obstacles to be iterable"],
    [() => new NavMesh(ROOM, [[block]]), TypeError, "obstacles[0].x"],
    [() => new NavMesh(ROOM, [box(0, 0, -1, 1)]), RangeError, "obstacles[0].width to be a finite number, 0 or more"],
    [() => new NavMesh({ x: 0, y: 0, w: 9, h: 9 }), TypeError, "w 9 and h 9 in place of width and height"],
    [() => mesh.insert({ x: 0, y: 0, width: 1 }), TypeError, "shape.height"],
    [() => mesh.insert({ x: 0, y: 0, radius: NaN }), RangeError, "shape.radius"],
    [() => mesh.insert({ ...Polygon.box(1, 1).toJSON() }), TypeError, "Polygon.fromJSON"],
    [() => mesh.insert(Object.assign(Polygon.box(1, 1), { rotation: NaN })), RangeError, "shape.rotation"],
    [() => mesh.insert(box(0, 0, 1e200, 1)), RangeError, "within 1e+100 of 0, but it reaches 1e+200"],
    [() => mesh.update({ ...block }), RangeError, "Insert it first."],
    [
      () => updateWith({ x: 0, height: "tall" }),
      TypeError,
      'shape.height to be a finite number, 0 or more, but it is "tall"',
    ],
    [() => mesh.findPath(START), TypeError, "Expected goal to be a point"],
    [() => mesh.findPath(at(NaN, 0), GOAL), RangeError, "start.x"],
    [() => mesh.findPath(START, at(0, "1")), TypeError, "goal.y"],
    [() => mesh.findPath(START, at(0, 1e200)), RangeError, "goal to lie within"],
    [() => mesh.findPath(START, GOAL, { radius: -1 }), RangeError, "radius"],
    [() => mesh.findPath(START, GOAL, { partial: 1 }), TypeError, "partial"],
    [() => mesh.findPath(START, GOAL, { agentRadius: 1 }), TypeError, "Did you mean radius?"],
    [() => mesh.isReachable(START, GOAL, { maxCost: NaN }), RangeError, "maxCost"],
    [() => mesh.isPathClear([START, null]), TypeError, "path[1]"],
    [() => mesh.nearestPoint(START, 5), TypeError, "options"],
  ])("%s is refused, and changes nothing", (call, kind, message) => {
    expect(call).toThrow(kind);
    expect(call).toThrow(message);
    expect(stateOf()).toBe(before);
  });

  it("holds 1,000,000 corners, and refuses more", { tags: ["soak"] }, () => {
    const crates = Array.from({ length: 249_999 }, (_, i) => box(10 * (i % 500), 10 * Math.floor(i / 500), 5, 5));
    const full = new NavMesh(box(0, 0, 5000, 5000), crates);
    expect(full.findPath(at(7, 7), at(7, 307), { radius: 1 }).cost).toBe(300);
    expect(() => full.insert(at(7, 7))).toThrow("at most 1000000 corners, but they have 1000001");
    full.remove(crates[0]);
    full.insert(at(7, 7));
    expect(full.obstacles).toHaveLength(249_999);
  });
});

describe("hard input", () => {
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i, (2 * Math.PI * i) / count));

  it.each([1e-30, 1e90])("works at a scale of %d", (unit) => {
    const scaled = (shape) => Object.fromEntries(Object.entries(shape).map(([name, value]) => [name, value * unit]));
    const mesh = new NavMesh(scaled(ROOM), [scaled(box(40, 20, 20, 50))]);
    expect(mesh.findPath(scaled(START), scaled(GOAL)).cost / unit).toBeCloseTo(92.111, 3);
    expect(mesh.findPath(scaled(START), scaled(GOAL), { radius: 5 * unit }).cost / unit).toBeCloseTo(98.785, 3);
  });

  it("finds a small block in an endless area, and is stopped by an endless wall", () => {
    const endless = new NavMesh(box(-1e9, -1e9, 2e9, 2e9), [box(40, 20, 20, 50)]);
    expect(endless.findPath(START, GOAL).cost).toBeCloseTo(92.111, 3);
    for (const wall of [box(50, -1e30, 1, 2e30), polygon([-1e12, -1e12, 1e12, 1e12])]) {
      expect(new NavMesh(ROOM, [wall]).isReachable(START, GOAL)).toBe(false);
    }
  });

  it("goes round segments that all cross at one point, and a pile of circles", { tags: ["soak"] }, () => {
    const star = many(24, (_, rotation) => polygon([-30, 0, 30, 0], { x: 50, y: 50, rotation }));
    const pile = many(100, (_, turn) => ({ x: 50 + 10 * Math.cos(turn), y: 50 + 10 * Math.sin(turn), radius: 20 }));
    const roundACircle = 2 * Math.sqrt(700) + 60 * Math.asin(0.75);
    for (const shapes of [star, pile]) {
      expect(new NavMesh(ROOM, shapes).findPath(START, GOAL).cost / roundACircle).toBeCloseTo(1, 1);
    }
  });

  it("crosses a floor of slivers that share a corner", () => {
    const step = (2 * Math.PI) / 300;
    const fan = many(300, (_, rotation) => polygon([0, 0, 9, 0, 9 * Math.cos(step), 9 * Math.sin(step)], { rotation }));
    expect(new NavMesh(fan).findPath(at(-5, 0), at(5, 0), { radius: 1 }).path).toEqual([at(-5, 0), at(5, 0)]);
  });

  // The seams miss round numbers, so the corners are put on them.
  it("turns at corners that lie on a seam, and is stopped by walls along one", { tags: ["soak"] }, () => {
    const floors = many(400, (i) => box(5 * (i % 20), 5 * Math.floor(i / 20), 5, 5));
    const root = new NavMesh(floors)[Symbol.for("gamestruct.crowdGround")]().base.root;
    const { maxX, maxY } = root.children()[0];
    for (const off of [0, 1e-13, -1e-13, 1e-10, -1e-10, 4e-10, -4e-10, 6e-10, -6e-10, 1e-8]) {
      const [x, y] = [maxX + off, maxY - off];
      const [start, goal] = [at(x - 30, y - 40), at(x + 30, y - 40)];
      for (const wall of [
        box(x, -1, 0, y + 1),
        polygon([x, y, x - 9, -1, x + 9, -1]),
        polygon([x, y, x, -1, x + 9, -1]),
      ]) {
        expect(new NavMesh(floors, [wall]).findPath(start, goal).cost).toBeCloseTo(100, 6);
      }
      expect(new NavMesh(floors, [box(x, -1, 0, 102)]).isReachable(start, goal)).toBe(false);
      expect(new NavMesh(floors, [polygon([x - 1e-3, -1, x + 1e-3, 101])]).isReachable(start, goal)).toBe(false);
    }
  });
});
