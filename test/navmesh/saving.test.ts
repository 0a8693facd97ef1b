import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Polygon } from "../../bindings";
import { NavMesh } from "../../bindings/navmesh";
import { expectClearOrValid } from "../support/mutation";
import { ROOM, SHAPES } from "../support/navmesh-scenes";
import { savedFile, throughText } from "../support/saves";

const SAVED = savedFile("navmesh-v1.json");
const across = (mesh) => mesh.findPath({ x: 10, y: 50 }, { x: 90, y: 50 });

describe("a saved NavMesh", () => {
  it("opens from version 1, is written the same, and has obstacles that can be edited", () => {
    const mesh = NavMesh.fromJSON(SAVED);
    expect(throughText(mesh)).toEqual(SAVED);
    expect(across(mesh).cost).toBeCloseTo(92.111, 3);
    expect(mesh.isPathClear([{ x: 125, y: 50 }])).toBe(true);
    expect(mesh.obstacles[2]).toBeInstanceOf(Polygon);
    mesh.remove(mesh.obstacles[0]);
    expect(across(mesh).cost).toBe(80);
  });

  it("is the same mesh to the bit, with the shapes as they were last read", () => {
    const random = seededRandom(1);
    const shapes = Object.values(SHAPES).flatMap((make) => Array.from({ length: 6 }, () => make(random)));
    const mesh = new NavMesh(ROOM, [...shapes, { x: -0, y: 3 }]);
    for (const shape of shapes) shape.x += 1;
    const restored = NavMesh.fromJSON(throughText(mesh));
    for (const radius of [0, 0.3]) expect(restored.polygons({ radius })).toEqual(mesh.polygons({ radius }));
  });

  it("shares nothing with its JSON", () => {
    const json = structuredClone(SAVED);
    const mesh = NavMesh.fromJSON(json);
    for (const { area, obstacles } of [json, mesh.toJSON()]) area[0].x = obstacles[2].points[1].x = obstacles[0].y = 99;
    expect([throughText(mesh), mesh.obstacles[0].y]).toEqual([SAVED, 20]);
  });

  it.each([
    [{ format: "gamestruct/grid" }, "This is not a saved navmesh"],
    [{ version: 2 }, "saved by a later version"],
    [{ area: undefined }, "The saved navmesh is damaged. Expected json.area to be an array"],
    [{ obstacles: [{ x: 1, y: 1 }] }, "json.obstacles[0].radius"],
    [{ obstacles: [{ x: 1, y: 1, radius: 0, rotation: 0 }] }, "json.obstacles[0].points"],
  ])("says what is wrong with %j", (change, message) => {
    expect(() => NavMesh.fromJSON({ ...SAVED, ...change })).toThrow(message);
  });

  it("is refused clearly or can be walked, however it is damaged", { tags: ["soak"] }, () =>
    expectClearOrValid({
      damage: (mutator) => mutator.json(SAVED),
      load: NavMesh.fromJSON,
      clear: /damaged|later version/,
      check: (mesh) => expect(across(mesh).cost).toBeGreaterThanOrEqual(0),
    }),
  );
});
