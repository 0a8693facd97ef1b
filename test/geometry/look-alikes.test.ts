import { describe, expect, it } from "vitest";
import { PackedQuadtree, Polygon, Quadtree } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { boundsInTree, expectRefused, expectTaken, near, suggestedShapeOf } from "../support/look-alikes";
import { throughText } from "../support/saves";

const AT = { x: 10, y: 20 };
const RECT = { ...AT, width: 4, height: 6 };
const CIRCLE = { ...AT, radius: 3 };
const POINTS = Polygon.box(4, 6).corners();

class Player {
  type = "Sprite";
  scene = {};
  anchor = { x: 0.5, y: 0.5 };
  pivot = { x: 2, y: 2 };
  scale = { x: 2, y: 2 };
  originX = 0.5;
  scaleX = 2;
  rotation = 1;
  isCircle = true;
  pixelX = 7;
  getBounds() {
    throw new Error("A game's own method was called.");
  }
  getLocalBounds = this.getBounds;
  setPosition = this.getBounds;
  contains = this.getBounds;
}

describe.each(BACKENDS)("a shape that would be misread, on %s", (backend) => {
  it.each([
    [{ ...AT, w: 4, h: 6 }, RECT],
    [{ ...AT, w: 4, h: 6, r: 1, g: 1, b: 1 }, RECT],
    [
      { ...AT, r: 3 },
      { x: 7, y: 17, width: 6, height: 6 },
    ],
  ])("%j is refused everywhere, with a shapeOf that mends it", (shape, bounds) => {
    expectRefused(backend, shape, "shapeOf: ");
    expect(boundsInTree(backend, shape, suggestedShapeOf(shape))).toEqual(near(bounds));
  });

  it.each([
    { ...AT, q: 1, r: -2 },
    { ...AT, r: 0, c: 4 },
  ])("%j is refused with a shapeOf that reads it as a point", (cell) => {
    expectRefused(backend, cell, "If it is a point, and r is a row or a hexagon's coordinate, pass { x, y } or use");
    expect(boundsInTree(backend, cell, suggestedShapeOf(cell, 0))).toEqual(near({ ...AT, width: 0, height: 0 }));
  });

  it.each([0, 2])("a polygon of radius %i that lost its outline is refused, with the call that mends it", (radius) => {
    const polygon = new Polygon(POINTS, { ...AT, radius });
    expectRefused(backend, throughText(polygon), "Polygon.fromJSON(json)");
    expectRefused(backend, polygon.toJSON(), "Polygon.fromJSON(json)");
    expectRefused(backend, structuredClone(polygon), "new Polygon(points");
    expectRefused(backend, throughText({ ...polygon, name: "door" }), "new Polygon(points");
    expectRefused(backend, throughText({ name: "door", ...polygon }), "new Polygon(points");
  });

  it("a polygon with a width and height of the game's own is no rectangle once it has lost its outline", () => {
    const car = Object.assign(Polygon.box(4, 6, AT), { width: 4, height: 6 });
    expectRefused(backend, throughText(car), "Polygon.fromJSON(json)");
    expectRefused(backend, structuredClone(car), "new Polygon(points");
  });

  it("a polygon's copy is refused though a database has sorted its keys", () => {
    expectRefused(backend, { points: POINTS, radius: 0, rotation: 0, ...AT }, "new Polygon(points");
  });

  it.each([[POINTS], [[0, 0, 4, 0, 0, 6]], [Float32Array.of(0, 0, 4, 6)]])(
    "a point with the points %j is refused",
    (points) => {
      expectRefused(backend, { ...AT, points }, "new Polygon(points");
      expectRefused(backend, { ...AT, points, type: "wall" }, "new Polygon(points");
    },
  );

  it("names the item in updateAll, and leaves the tree as it was", () => {
    const [first, second] = [{ ...AT }, { ...AT, name: "bat" }];
    const tree = on(backend, new Quadtree({ backend }));
    for (const item of [first, second]) tree.insert(item);
    first.x = 99;
    second.r = 5;
    expect(() => tree.updateAll()).toThrow(/of the item \{ x: 10, y: 20, name: "bat", r: 5 \}.*r 5 and no radius/);
    expect(() => tree.insert({ ...AT, r: 1 })).toThrow(TypeError);
    expect(tree.query(AT)).toEqual([first, second]);
  });

  it.each([
    [{ w: [4], h: [6] }, "Pass { x, y, width: w, height: h }."],
    [{ r: Float32Array.of(3) }, "Pass { x, y, radius: r }."],
    [{ q: [1], r: [2] }, "If r is no size, pass { x, y } alone."],
    [{ points: [POINTS] }, "insertShape(new Polygon(points"],
  ])("the columns %j are refused", (more, advice) => {
    const tree = on(backend, new PackedQuadtree({ backend }));
    tree.load([0, 0, 1, 1]);
    for (const call of ["load", "updateAll"]) {
      for (const options of [{}, { ids: [0] }])
        expect(() => tree[call]({ x: [9], y: [9], ...more }, options)).toThrow(advice);
    }
    expect([...tree.query(0, 0, 1, 1)]).toEqual([0]);
  });
});

describe.each(BACKENDS)("a game's own object, on %s", (backend) => {
  const POINT = { ...AT, width: 0, height: 0 };
  const ROUND = { x: 7, y: 17, width: 6, height: 6 };

  it.each([
    ["a coloured point", { ...AT, r: 255, g: 0, b: 0 }, POINT],
    ["a point with a score", { ...AT, points: 100 }, POINT],
    ["a point with words for points", { ...AT, points: "many" }, POINT],
    ["a point with a weight", { ...AT, z: 1, w: 1 }, POINT],
    ["a point with a hue", { ...AT, h: 120, s: 1, l: 0.5 }, POINT],
    ["a point in a binary tree", { ...AT, l: null, r: { ...AT } }, POINT],
    ["a point of the type polygon", { ...AT, type: "polygon" }, POINT],
    ["a rectangle with short names too", { ...RECT, w: 1, h: 1, r: 1, points: POINTS }, RECT],
    ["a rectangle with square corners and a trail", { ...RECT, radius: 0, rotation: 0, points: POINTS }, RECT],
    ["a rectangle of the type ellipse", { ...RECT, type: "ellipse", getBounds: () => POINT }, RECT],
    ["a circle with short names too", { ...CIRCLE, w: 1, h: 1, r: 1 }, ROUND],
    ["an asteroid", { ...CIRCLE, rotation: 1, points: POINTS }, ROUND],
    ["a spark that has burnt down, with its trail", { ...AT, radius: 0, points: POINTS }, POINT],
    ["a rectangle with an engine's words", Object.assign(new Player(), RECT), RECT],
    ["a circle with an engine's words", Object.assign(new Player(), CIRCLE), ROUND],
    ["a point with an engine's words", Object.assign(new Player(), AT), POINT],
    ["a spread polygon", { ...Polygon.box(4, 6, { x: 12, y: 23 }), name: "door" }, RECT],
    ["a spread polygon with a size", { ...Polygon.box(4, 6, { x: 12, y: 23 }), width: 99, height: 99 }, RECT],
  ])("is read by its fields: %s", (_, shape, bounds) => {
    expectTaken(backend, shape);
    expect(boundsInTree(backend, shape)).toEqual(near(bounds));
  });

  it.each([
    [{ r: [9], g: [9], b: [9] }, 0],
    [{ points: Uint32Array.of(9) }, 0],
    [{ w: [9] }, 0],
    [{ w: 800, h: 600 }, 0],
    [{ radius: [2], r: [9], w: [9], h: [9] }, 2],
  ])("may have the columns %j", (more, reach) => {
    const tree = on(backend, new PackedQuadtree({ backend }));
    tree.load({ x: [0], y: [0], ...more });
    expect([reach, reach + 0.5].map((x) => tree.queryCircle(x, 0, 0).length)).toEqual([1, 0]);
  });
});
