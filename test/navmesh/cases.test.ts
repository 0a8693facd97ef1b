import { describe, expect, it } from "vitest";
import { Polygon } from "../../bindings";
import { NavMesh } from "../../bindings/navmesh";
import { clearanceOf } from "../support/navmesh-oracle";
import { box, polygon } from "../support/shapes";

const at = (x, y) => ({ x, y });
const ROOM = box(0, 0, 100, 100);
const BLOCK = box(40, 20, 20, 50);
const [START, GOAL] = [at(10, 50), at(90, 50)];
const ROUND_THE_BLOCK = 20 + 2 * Math.sqrt(1300);
const across = (mesh, options?) => mesh.findPath(START, GOAL, options);

describe("a block in a room", () => {
  it.each([
    ["whole", [BLOCK]],
    ["repeated", [BLOCK, { ...BLOCK }, BLOCK]],
    ["in pieces that touch", [box(40, 20, 20, 30), box(40, 50, 7, 20), box(47, 50, 13, 20)]],
    ["in pieces that overlap", [box(40, 20, 20, 35), box(40, 45, 15, 25), box(50, 30, 10, 40)]],
    ["in triangles", [polygon([40, 20, 60, 20, 60, 70]), polygon([40, 20, 60, 70, 40, 70])]],
  ])("is passed by its very corners, %s", (_, obstacles) => {
    expect(across(new NavMesh(ROOM, obstacles))).toMatchObject({
      status: "found",
      path: [START, at(40, 70), at(60, 70), GOAL],
      cost: expect.closeTo(ROUND_THE_BLOCK, 10),
    });
  });

  it.each([0, 1e6, -1e9])("is the same turned by any angle, %d from the origin", (far) => {
    for (let rotation = 0; rotation < 6.3; rotation += 0.37) {
      const turned = ({ x, y, width: w, height: h }) =>
        polygon([x, y, x + w, y, x + w, y + h, x, y + h], { x: far, y: far, rotation });
      const [start, goal] = new Polygon([START, GOAL], { x: far, y: far, rotation }).corners();
      const pieces = [box(40, 20, 20, 30), box(40, 50, 7, 20), box(47, 50, 13, 20)];
      const { path, cost } = new NavMesh(turned(ROOM), pieces.map(turned)).findPath(start, goal);
      expect([path.length, cost]).toEqual([4, expect.closeTo(ROUND_THE_BLOCK, 4)]);
    }
  });

  it("is passed on the side of the least x, or else y, where both ways are as long", () => {
    const mesh = new NavMesh(ROOM, [box(40, 40, 20, 20)]);
    const turnsOf = (...ends) => [ends, ends.toReversed()].map(([a, b]) => mesh.findPath(a, b).path[1]);
    expect(turnsOf(START, GOAL)).toEqual([at(40, 40), at(60, 40)]);
    expect(turnsOf(at(50, 10), at(50, 90))).toEqual([at(40, 40), at(40, 60)]);
  });

  it("is kept at a body's radius", () => {
    const { path, cost } = across(new NavMesh(ROOM, [BLOCK]), { radius: 5 });
    expect(cost).toBeGreaterThan(98.686);
    expect(cost).toBeLessThan(98.686 * 1.005);
    expect(clearanceOf(path, ROOM, [BLOCK])).toBeCloseTo(5, 11);
  });

  it("is no longer in the way once removed", () => {
    const mesh = new NavMesh(ROOM, [BLOCK]);
    across(mesh);
    expect([mesh.remove(BLOCK), mesh.remove(BLOCK), mesh.has(BLOCK)]).toEqual([true, false, false]);
    expect(across(mesh)).toMatchObject({ path: [START, GOAL], cost: 80 });
  });
});

describe("narrow ways", () => {
  it("sends each body through the nearest gap that it fits", () => {
    const mesh = new NavMesh(ROOM, [box(48, 0, 4, 45), box(48, 55, 4, 10), box(48, 95, 4, 5)]);
    expect(across(mesh, { radius: 4 }).cost).toBe(80);
    expect(Math.max(...across(mesh, { radius: 6 }).path.map(({ y }) => y))).toBeCloseTo(71);
    expect(mesh.findPath(at(20, 50), at(80, 50), { radius: 16 })).toMatchObject({ status: "unreachable", path: [] });
  });

  it.each([0, 0.3])("lets a radius of 7.9 along a corridor 16 wide, of many pieces, turned by %d", (rotation) => {
    const piece = (...points) => polygon(points, { rotation });
    const walls = Array.from({ length: 100 }, (_, i) => [
      piece(i * 3, 0, i * 3 + 3, 0, i * 3 + 1, -5),
      piece(i * 3, 16, i * 3 + 3, 16, i * 3 + 2, 22),
    ]);
    const mesh = new NavMesh(piece(0, -9, 300, -9, 300, 25, 0, 25), walls.flat());
    const [start, goal] = piece(8, 8, 292, 8).corners();
    expect(mesh.findPath(start, goal, { radius: 7.9 }).path).toEqual([start, goal]);
    expect(mesh.nearestPoint(start, { radius: 8.01 })).toBeUndefined();
  });

  it("goes straight over a floor of tiles", () => {
    const tiles = Array.from({ length: 200 }, (_, i) => box(16 * (i % 20), 16 * Math.floor(i / 20), 16, 16));
    for (const radius of [0, 7]) {
      const result = new NavMesh(tiles).findPath(at(8, 8), at(308, 133), { radius });
      expect(result).toMatchObject({ path: [at(8, 8), at(308, 133)], cost: 325 });
    }
  });

  it.each([
    [49, true],
    [50, true],
    [50.000001, false],
    [51, false],
  ])("joins a floor that ends at 50 to one that starts at %d: %s", (x, isJoined) => {
    const mesh = new NavMesh([box(0, 0, 50, 100), box(x, 0, 50, 100)]);
    for (const radius of [0, 5]) expect(mesh.isReachable(START, GOAL, { radius })).toBe(isJoined);
  });

  it("lets nothing between squares that meet at a corner, be they walls or floors", () => {
    const squares = [box(0, 0, 50, 50), box(50, 50, 50, 50)];
    const [walls, floors] = [new NavMesh(ROOM, squares), new NavMesh(squares)];
    expect(walls.findPath(at(25, 75), at(75, 25)).status).toBe("unreachable");
    expect(floors.findPath(at(25, 25), at(75, 75)).status).toBe("unreachable");
    expect(walls.isPathClear([at(25, 75), at(75, 25)])).toBe(false);
    expect(walls.isPathClear([at(25, 75), at(50, 50), at(75, 25)])).toBe(false);
    expect(walls.isPathClear([at(25, 75), at(50, 50), at(25, 60)])).toBe(true);
  });

  it("goes round a segment, also from in line with it", () => {
    const mesh = new NavMesh(ROOM, [polygon([50, 0, 50, 80])]);
    expect(across(mesh).path).toEqual([START, at(50, 80), GOAL]);
    expect(mesh.findPath(at(50, 90), at(50, 10)).cost).toBe(80);
    expect(mesh.isPathClear([START, at(50, 50), GOAL])).toBe(false);
    expect(mesh.isPathClear([START, at(50, 50), at(50, 80), GOAL])).toBe(true);
  });

  it("keeps a body away from a point, which is nothing to a body of no size", () => {
    const mesh = new NavMesh(ROOM, [at(50, 50)]);
    expect(mesh.findPath(at(50, 10), at(50, 90)).path).toEqual([at(50, 10), at(50, 90)]);
    expect(mesh.isPathClear([at(50, 10), at(50, 90)])).toBe(true);
    expect(mesh.isPathClear([START, GOAL], { radius: 5 })).toBe(false);
    expect(clearanceOf(across(mesh, { radius: 5 }).path, ROOM, [at(50, 50)])).toBeCloseTo(5, 6);
  });

  it("stays inside a round area", () => {
    const mesh = new NavMesh({ x: 0, y: 0, radius: 100 });
    const reaches = mesh.polygons({ radius: 60 }).flatMap((corners) => corners.map(({ x, y }) => Math.hypot(x, y)));
    expect(Math.max(...reaches)).toBeLessThanOrEqual(40);
    expect(Math.min(...reaches)).toBeGreaterThan(39.5);
  });
});

describe("ends where the body does not fit", () => {
  const mesh = new NavMesh(ROOM, [BLOCK]);
  const body = { radius: 5 };

  it("gives up on a goal in an obstacle, or with partial ends at a good start", () => {
    expect(mesh.findPath(START, at(45, 50), body)).toMatchObject({ status: "unreachable", path: [], cost: Infinity });
    expect(mesh.isReachable(START, at(45, 50), body)).toBe(false);
    const near = mesh.findPath(START, at(45, 50), { ...body, partial: true });
    expect(near).toMatchObject({ status: "unreachable", path: [START, at(35, 50)], cost: 25 });
    expect(mesh.findPath(near.path[1], START, body).path).toEqual([at(35, 50), START]);
  });

  it.each([39, 40])("finds a goal at %d, which is too near a wall", (x) => {
    expect(mesh.findPath(START, at(x, 50), body)).toMatchObject({ status: "found", path: [START, at(35, 50)] });
    expect(mesh.isReachable(START, at(x, 50), body)).toBe(true);
  });

  it("takes no place for the goal that is behind a wall, or over two radii off", () => {
    const slot = new NavMesh(ROOM, [polygon([96, 0, 96, 100]), box(0, 0, 46, 30), box(50, 0, 46, 30)]);
    expect(slot.isReachable(START, at(97, 50), body)).toBe(false);
    expect(slot.isReachable(START, at(48, 24.8), body)).toBe(true);
    expect(slot.isReachable(START, at(48, 24.4), body)).toBe(false);
  });

  it("finds a goal between a circle and the polygon that stands for it", () => {
    const round = new NavMesh(ROOM, [{ x: 50, y: 50, radius: 30 }]);
    const onRay = (reach) => at(50 + reach * Math.cos(Math.PI / 16), 50 + reach * Math.sin(Math.PI / 16));
    for (const radius of [0, 0.01, 5]) {
      expect([30.1, 29.9].map((reach) => round.isReachable(START, onRay(reach), { radius }))).toEqual([true, false]);
    }
  });

  it("leads a start to the nearest place that fits", () => {
    for (const x of [38, 43]) {
      expect(mesh.findPath(at(x, 50), at(20, 30), body).path).toEqual([at(x, 50), at(35, 50), at(20, 30)]);
    }
    expect(mesh.findPath(at(-20, 40), at(20, 30), body).path).toEqual([at(-20, 40), at(5, 40), at(20, 30)]);
  });

  it("leads a start along a passage that is too narrow, and not through its wall", () => {
    const passage = new NavMesh(ROOM, [polygon([4, 0, 4, 80])]);
    const { path } = passage.findPath(at(3, 10), at(50, 10), body);
    expect(passage.isPathClear(path)).toBe(true);
    expect(path[1].y).toBeGreaterThanOrEqual(80);
    // The place just behind the wall is the nearest, but not on foot.
    expect(passage.findPath(at(3, 10), at(5, 95), body).cost).toBeLessThan(87);
    const shut = new NavMesh(ROOM, [polygon([4, 0, 4, 100])]);
    expect(shut.findPath(at(3, 10), at(50, 10), body).status).toBe("unreachable");
    expect(shut.findPath(at(3, 10), at(50, 10), { ...body, partial: true }).path).toEqual([at(3, 10)]);
  });

  it.each([0, 1])("leads a radius of %d out of a crate on its own side of a wall or a chasm", (radius) => {
    const crate = box(30, 40, 20, 20);
    const walled = new NavMesh(ROOM, [crate, box(50, 0, 1, 100)]);
    const parted = new NavMesh([box(0, 0, 50, 100), box(51, 0, 49, 100)], [crate]);
    for (const level of [walled, parted]) {
      expect([START, GOAL].map((goal) => level.isReachable(at(49, 48), goal, { radius }))).toEqual([true, false]);
    }
  });

  it("gives the nearest point, or none", () => {
    expect([START, at(45, 50), at(-9, -9)].map((point) => mesh.nearestPoint(point, body))).toEqual([
      START,
      at(35, 50),
      at(5, 5),
    ]);
    for (const radius of [30, 1e300]) expect(mesh.nearestPoint(START, { radius })).toBeUndefined();
    expect(new NavMesh([]).findPath(START, GOAL).status).toBe("unreachable");
  });

  it("is one point for a trip to where it starts", () => {
    expect(mesh.findPath(START, START)).toMatchObject({ status: "found", path: [START], cost: 0 });
  });

  it("keeps to maxCost", () => {
    expect(across(mesh, { maxCost: ROUND_THE_BLOCK }).status).toBe("found");
    expect(across(mesh, { maxCost: 92 })).toMatchObject({ status: "unreachable", path: [] });
    const { cost } = across(mesh);
    expect([cost, cost * (1 - 1e-10)].map((maxCost) => across(mesh, { maxCost }).path.length)).toEqual([4, 0]);
    expect([92, 93].map((maxCost) => mesh.isReachable(START, GOAL, { maxCost }))).toEqual([false, true]);
    expect(across(mesh, { maxCost: Math.sqrt(1300) + 5, partial: true })).toMatchObject({
      status: "unreachable",
      path: [START, at(40, 70), at(expect.closeTo(45), 70)],
    });
  });
});
