import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Polygon, penetration, Quadtree } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { expectClearOrValid } from "../support/mutation";
import { anyConvex } from "../support/polygon-oracle";
import { savedFile, throughText } from "../support/saves";

const SAVED = savedFile("polygon-v1.json");
const reloaded = (polygon) => Polygon.fromJSON(throughText(polygon));

describe("a saved Polygon", () => {
  it("opens from version 1, and is written the same", () => {
    const polygon = Polygon.fromJSON(SAVED);
    expect(polygon.corners().flatMap(Object.values)).toEqual([10, -2.5, 10, 1.5, 7, -2.5]);
    expect(penetration({ x: 10.25, y: 0 }, polygon).depth).toBe(0.25);
    expect(polygon.toJSON()).toStrictEqual(SAVED);
  });

  it.each(BACKENDS)("collides as the original does, to the bit, on %s", (backend) => {
    const random = seededRandom(1);
    const mirrored = new Polygon(Polygon.box(2, 0).points.map(({ x, y }) => ({ x: -x, y: -y })));
    const shapes = [mirrored, ...Array.from({ length: 200 }, () => anyConvex(random, 20 * random(), 20 * random()))];
    const polygons = shapes.filter((shape) => shape instanceof Polygon);
    const [before, after] = [polygons, polygons.map(reloaded)].map((held) => {
      const tree = on(backend, new Quadtree({ backend, shapeOf: (index) => held[index] }));
      for (const index of held.keys()) tree.insert(index);
      return [held, tree.pairs(), held.map((_, index) => tree.sweepAll(index, 3, 1))];
    });
    expect(before[1].length).toBeGreaterThan(50);
    expect(after).toStrictEqual(before);
  });

  it("keeps the fields of a subclass, and those that a game added", () => {
    class Sword extends Polygon {
      damage = 7;
    }
    const sword = Object.assign(new Sword(SAVED.points), { owner: { name: "hero" } });
    expect(reloaded(sword)).toMatchObject({ damage: 7, owner: { name: "hero" }, points: SAVED.points });
    expect(Object.keys(reloaded(sword))).toEqual(Object.keys(sword));
    expect(() => JSON.stringify(Object.assign(sword, { version: 3 }))).toThrow("to have no version");
    const odd = JSON.parse(JSON.stringify(SAVED).replace('"name":"thorn"', '"__proto__":{}'));
    expect(Polygon.fromJSON(odd)).toBeInstanceOf(Polygon);
  });

  it("can be made again from a spread copy, as the manual says", () => {
    const polygon = Polygon.box(4, 2, { x: 1, rotation: 2, radius: 3 });
    const { points, x, y, rotation, radius, name } = throughText({ ...polygon, name: "door" });
    expect([name, new Polygon(points, { x, y, rotation, radius })]).toEqual(["door", polygon]);
  });

  it("is not saved where it could not be opened", () => {
    expect(() => Object.assign(Polygon.box(1, 1), { x: NaN }).toJSON()).toThrow("x to be a finite number");
  });

  it.each([
    [{ format: undefined }, "This is not a saved polygon"],
    [{ version: 2 }, "saved by a later version"],
    [{ rotation: undefined }, "The saved polygon is damaged. Expected json.rotation to be a finite number"],
    [{ points: [{ x: 1, y: 1 }] }, "at least 2 different points"],
  ])("says what is wrong with %j", (change, message) => {
    expect(() => Polygon.fromJSON({ ...SAVED, ...change })).toThrow(message);
  });

  it("is refused clearly or works, however it is damaged", () =>
    expectClearOrValid({
      damage: (mutator) => mutator.json(SAVED),
      load: Polygon.fromJSON,
      clear: /damaged|later version/,
      check: (polygon) => expect(reloaded(polygon).corners()).toEqual(polygon.corners()),
    }));
});
