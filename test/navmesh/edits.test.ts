import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Polygon } from "../../bindings";
import { NavMesh } from "../../bindings/navmesh";
import { MAX_LAYERS } from "../../bindings/navmesh/ground";
import { groundOf, openPoint, ROOM, SHAPES, SIDE } from "../support/navmesh-scenes";
import { box, polygon } from "../support/shapes";

const at = (x, y) => ({ x, y });

/** Blocks 6 wide, every 10, each turned a little. */
function town(side) {
  const random = seededRandom(3);
  const block = (i) =>
    Polygon.box(6, 6, { x: 10 * (i % side) + 5, y: 10 * Math.floor(i / side) + 5, rotation: random() });
  return new NavMesh(
    box(0, 0, 10 * side, 10 * side),
    Array.from({ length: side * side }, (_, i) => block(i)),
  );
}

describe("results depend on what is held alone", () => {
  // The level grows and shrinks, so that tiles are split and merged.
  function expectNoTrace(seed, rounds) {
    const random = seededRandom(seed);
    const below = (limit) => Math.floor(random() * limit);
    const anyShape = () => Object.values(SHAPES)[below(4) === 0 ? 4 : below(4)](random);
    const mesh = new NavMesh(ROOM, Array.from({ length: 25 }, anyShape));
    for (let round = 0; round < rounds; round++) {
      for (let edits = 1 + below(6); edits > 0; edits--) {
        const held = mesh.obstacles[below(mesh.obstacles.length)];
        if (held && below(3) === 0) mesh.update(Object.assign(held, { x: below(SIDE), y: below(SIDE) }));
        else if (held && round % 12 >= 6) mesh.remove(held);
        else mesh.insert(anyShape());
      }
      const anew = new NavMesh(ROOM, mesh.obstacles.toReversed());
      const body = { radius: [0, 0.25][below(2)] };
      const trips = Array.from({ length: 6 }, () => [0, 1].map(() => at(below(SIDE), below(SIDE))));
      const answerOf = (it, [start, goal]) => [
        { ...it.findPath(start, goal, { ...body, partial: true }), expanded: 0 },
        it.nearestPoint(goal, body),
      ];
      const expected = trips.toReversed().map((trip) => answerOf(anew, trip));
      expect(trips.map((trip) => answerOf(mesh, trip))).toEqual(expected.toReversed());
      if (round % 3 === 0) expect(JSON.stringify(mesh.polygons(body))).toBe(JSON.stringify(anew.polygons(body)));
      if (round % 5 === 0) mesh.prepare(body);
    }
  }

  it("after any edits and reads", () => expectNoTrace(1, 4));

  it("in whatever order the shapes were given", () => {
    const random = seededRandom(5);
    const shapes = Array.from({ length: 60 }, () => SHAPES["on whole numbers"](random));
    expect(new NavMesh(ROOM, shapes).polygons()).toEqual(new NavMesh(ROOM, shapes.toReversed()).polygons());
  });

  it("where an edit is just within a body's reach of the next tile", () => {
    const pile = Array.from({ length: 60 }, () => box(1, 1, 1, 1));
    const mesh = new NavMesh(ROOM, pile);
    const seam = groundOf(mesh).base.root.children()[0].maxX;
    const body = { radius: 3 };
    mesh.prepare(body);
    mesh.insert(box(seam - 3.9, 18, 1, 1));
    expect(mesh.polygons(body)).toEqual(new NavMesh(ROOM, mesh.obstacles).polygons(body));
  });

  it("where a door opens on a place that was known to be shut in", () => {
    const pile = Array.from({ length: 60 }, () => box(1, 1, 1, 1));
    const mesh = new NavMesh(ROOM, pile);
    const seam = groundOf(mesh).base.root.children()[0].maxX;
    const door = box(seam + 1, 13, 1, 12);
    for (const shape of [box(seam + 1, 0, 1, 13), door]) mesh.insert(shape);
    const isOpen = () => mesh.isReachable(at(20, 5), at(5, 20));
    expect([isOpen(), mesh.remove(door), isOpen()]).toEqual([false, true, true]);
  });

  it("after many more", { tags: ["soak"] }, () => {
    for (let seed = 2; seed < 4; seed++) expectNoTrace(seed, 30);
  });

  it("also where an edit changes what a distant corner sees", { tags: ["soak"] }, () => {
    const [mesh, random] = [town(12), seededRandom(4)];
    const crate = box(0, 0, 5, 5);
    const cross = (it) => it.findPath(at(0, 0), at(120, 110));
    mesh.insert(crate);
    for (let move = 0; move < 8; move++) {
      const { path } = cross(mesh);
      const leg = 1 + Math.floor(random() * (path.length - 2));
      mesh.update(
        Object.assign(crate, at((path[leg].x + path[leg - 1].x - 5) / 2, (path[leg].y + path[leg - 1].y - 5) / 2)),
      );
      expect(mesh.isPathClear(path)).toBe(false);
      expect(cross(mesh)).toEqual(cross(NavMesh.fromJSON(mesh.toJSON())));
    }
  });
});

describe("a prepared mesh", () => {
  const outcomeOf = (mesh, trip, body?) => ({ ...mesh.findPath(...trip, body), expanded: 0 });

  it("takes the same one of the paths that tie", () => {
    const random = seededRandom(7);
    const blocks = Array.from({ length: 64 }, (_, i) => box(1 + 3 * (i % 8), 1 + 3 * (i >> 3), 2, 2));
    const [plain, prepared] = [new NavMesh(ROOM, blocks), new NavMesh(ROOM, blocks)];
    prepared.prepare();
    const crossing = () => at(0.5 + 3 * Math.floor(8 * random()), 0.5 + 3 * Math.floor(8 * random()));
    const trips = Array.from({ length: 60 }, () => [crossing(), crossing()]);
    expect(trips.map((trip) => outcomeOf(prepared, trip))).toEqual(trips.map((trip) => outcomeOf(plain, trip)));
  });

  it.each(Object.keys(SHAPES))("gives the same paths among shapes %s", { tags: ["soak"] }, (kind) => {
    const random = seededRandom(8);
    const obstacles = Array.from({ length: 50 }, () => SHAPES[kind](random));
    const [plain, prepared] = [new NavMesh(ROOM, obstacles), new NavMesh(ROOM, obstacles)];
    for (const radius of [0, 0.25]) {
      prepared.prepare({ radius });
      const corners = plain.polygons({ radius }).flat();
      const anyPoint = () =>
        random() < 0.3 ? corners[Math.floor(random() * corners.length)] : openPoint(random, Boolean);
      const trips = Array.from({ length: 100 }, () => [anyPoint(), anyPoint()]);
      const outcomesOf = (mesh) => trips.map((trip) => outcomeOf(mesh, trip, { radius }));
      expect(outcomesOf(prepared)).toEqual(outcomesOf(plain));
    }
  });

  it("is not misled by a long wall, and forgets what it knew when that goes", () => {
    const [mesh, wall] = [town(12), box(60, 0, 0, 110)];
    const trip = [at(50, 10), at(70, 20)];
    const withoutWall = outcomeOf(mesh, trip);
    mesh.insert(wall);
    const before = mesh.findPath(...trip);
    mesh.prepare();
    const after = mesh.findPath(...trip);
    expect(after.path).toEqual(before.path);
    expect(after.expanded).toBeLessThan(before.expanded / 3);
    mesh.remove(wall);
    expect(outcomeOf(mesh, trip)).toEqual(withoutWall);
  });
});

describe("obstacles", () => {
  it("are held by identity, in order, as they were last read", () => {
    const [door, crate] = [box(10, 0, 1, SIDE), box(1, 1, 1, 1)];
    const mesh = new NavMesh(ROOM, new Set([door]));
    const isOpen = () => mesh.isReachable(at(5, 5), at(20, 5));
    mesh.insert(crate);
    door.height = 10;
    expect([isOpen(), mesh.has(door), mesh.has({ ...door })]).toEqual([false, true, false]);
    mesh.insert(door);
    expect([isOpen(), mesh.obstacles]).toEqual([true, [door, crate]]);
    expect(() => mesh.obstacles.push(crate)).toThrow(TypeError);
    mesh.update(Object.assign(door, { height: SIDE }));
    door.x = 1000;
    expect([isOpen(), mesh.remove(door), isOpen(), mesh.obstacles]).toEqual([false, true, true, [crate]]);
  });
});

describe("work", () => {
  const mesh = town(30);
  const ground = groundOf(mesh);
  const buildsBy = (layer, act) => {
    const before = layer.builds;
    act();
    return layer.builds - before;
  };

  it("builds only the tiles of a short trip, for any number of radii, and keeps few meshes", () => {
    for (let i = 0; i < 2 * MAX_LAYERS; i++) {
      const radius = 0.2 + i / 1000;
      expect(mesh.findPath(at(20, 20), at(30, 30), { radius }).status).toBe("found");
      expect(ground.layerFor(radius).builds).toBeLessThanOrEqual(2);
    }
    expect(ground.layers.size).toBe(MAX_LAYERS);
  });

  it("builds one tile again for an edit in the middle of it, and none for an update that changes nothing", () => {
    const crate = box(19, 19, 1, 1);
    const layers = [ground.base, ground.layerFor(0.2)];
    const trip = () => mesh.findPath(at(10, 10), at(70, 70), { radius: 0.2 }) && mesh.findPath(at(10, 10), at(70, 70));
    trip();
    for (const layer of layers) expect(buildsBy(layer, () => [mesh.remove(crate), mesh.insert(crate), trip()])).toBe(1);
    const { version } = ground;
    expect(buildsBy(ground.base, () => [mesh.update(crate), trip()])).toBe(0);
    expect(ground.version).toBe(version);
  });

  it("knows with no search that a goal is shut in", () => {
    const pen = [0, 1].flatMap((i) => [box(289 + 2 * i, 289, 0, 2), box(289, 289 + 2 * i, 2, 0)]);
    for (const fence of pen) mesh.insert(fence);
    const shutIn = () => expect(mesh.findPath(at(0, 0), at(290, 290))).toMatchObject({ cost: Infinity, expanded: 0 });
    expect(buildsBy(ground.base, shutIn)).toBeLessThanOrEqual(4);
    const out = () => expect(mesh.findPath(at(290, 290), at(0, 0), { partial: true }).path[1]).toEqual(at(289, 289));
    expect(buildsBy(ground.base, out)).toBe(0);
  });

  it("reads what corners see from their views", () => {
    const { cost, expanded } = mesh.findPath(at(0, 0), at(200, 150));
    expect(cost).toBeLessThan(280);
    expect(expanded).toBeLessThan(600);
  });
});

describe("the ground that a crowd sees", { tags: ["soak"] }, () => {
  it("has the united walls, with open ground on their left, and no seams", () => {
    const floors = Array.from({ length: 400 }, (_, i) => box(i % 20, Math.floor(i / 20), 1, 1));
    const ground = groundOf(new NavMesh(floors, [box(4, 4, 8, 4), box(8, 4, 4, 8), polygon([2, 15, 18, 15])]));
    let length = 0;
    ground.wallsIn(0, 0, 20, 20, (ax, ay, bx, by) => {
      const size = Math.hypot(bx - ax, by - ay);
      const isOpenAt = (side) =>
        ground.isOpen((ax + bx) / 2 - (side * (by - ay)) / size, (ay + by) / 2 + (side * (bx - ax)) / size);
      expect([isOpenAt(0.1), isOpenAt(-0.1)]).toEqual([true, ay === 15 && by === 15]);
      length += size;
    });
    expect(length).toBeCloseTo(80 + 32 + 2 * 16, 8);
  });
});
