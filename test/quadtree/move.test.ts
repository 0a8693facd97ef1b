import { describe, expect, test } from "vitest";
import { Polygon, penetration } from "../../bindings";
import { BACKENDS } from "../support/backends";
import { packedTree } from "../support/quadtree-scenes";
import { box, polygon, scenery } from "../support/shapes";

const up = { x: 0, y: -1 };
const near = (value) => expect.closeTo(value, 7);
const floorTiles = (count = 10) => Array.from({ length: count }, (_, i) => box(16 * i, 32, 16, 16));

/** Moves the body as a game would, and returns the last result. */
function walk(tree, body, frames, dx, dy, options?, each = (_) => {}) {
  let moved: unknown;
  for (let frame = 0; frame < frames; frame++) {
    moved = tree.move(body, dx, dy, options);
    Object.assign(body, { x: moved.x, y: moved.y });
    each(moved);
  }
  return moved;
}

describe.each(BACKENDS)("move on %s", (backend) => {
  const treeOf = (...shapes) => scenery(backend, shapes.flat());

  test("lands flush, slides, and changes nothing", () => {
    const [tiles, body] = [floorTiles(), box(0, 0, 12, 20)];
    const tree = treeOf(tiles);
    tree.insert(body);
    const landing = { item: tiles[0], t: near(0.25), x: near(12), y: 12, normalX: 0, normalY: -1 };
    expect(tree.move(body, 48, 48)).toEqual({ x: 48, y: 12, dx: 48, dy: 12, hits: [landing], floor: undefined });
    const floor = { item: tiles[3], t: 1, x: 48, y: 12, normalX: 0, normalY: -1 };
    expect(tree.move(body, 48, 48, { up })).toEqual({ x: 48, y: 12, dx: 48, dy: 12, hits: [landing], floor });
    expect([body, tree.query({ x: 1, y: 1 })]).toEqual([box(0, 0, 12, 20), [body]]);
  });

  test("stops in a corner, with the floor and the wall listed once each", () => {
    const [ground, wall] = [box(0, 32, 99, 9), box(40, 0, 9, 32)];
    const { x, y, hits, floor } = treeOf(ground, wall).move(box(0, 12, 12, 20), 56, 1, { up });
    expect([x, y, floor.item]).toEqual([28, 12, ground]);
    expect(hits.map(({ item, t }) => [item, t])).toEqual([
      [ground, 0],
      [wall, near(0.5)],
    ]);
  });

  test("crosses a seam that is a rounding error high, but not a real ledge", () => {
    const across = (lip) => {
      const tree = treeOf(box(0, 0, 1, 0.3), box(1, 0.1, 1, 0.2 + lip));
      return walk(tree, box(0.5, 0.3, 0.1, 0.1), 20, 0.05, -0.01, { up: { x: 0, y: 1 } }).x;
    };
    expect([across(0), across(1e-6)]).toEqual([near(1.5), near(0.9)]);
  });

  test("never reports the side of a floor tile, even from exactly at its seam", () => {
    const tiles = [box(16, 32 - 1e-13, 16, 16), box(0, 32, 16, 16)];
    const { x, hits } = treeOf(tiles).move(box(4, 12, 12, 20), 1, 1, { up });
    expect([x, hits.map(({ normalX }) => normalX)]).toEqual([5, [0]]);
  });

  test.each([0.1, 0.32])("a body one tile wide falls down a shaft one tile wide, at a size of %f", (size) => {
    for (let column = 1; column < 100; column++) {
      const walls = [-1, 1].flatMap((side) =>
        [2, 3, 4].map((row) => box((column + side) * size, row * size, size, size)),
      );
      const { y } = walk(treeOf(walls), box(column * size, 0, size, size), 20, 0, 0.3 * size, { up });
      expect(y).toEqual(near(6 * size));
    }
  });

  test("a rising lift keeps its rider", () => {
    const [lift, rider] = [box(0, 32, 48, 8), box(10, 12, 12, 20)];
    const tree = treeOf(lift);
    for (let frame = 0; frame < 50; frame++) {
      lift.y -= 2;
      tree.update(lift);
      const { hits, floor } = walk(tree, rider, 1, 0, 0.5, { up });
      expect([rider.x, rider.y, floor.item, hits.length, hits[0].t]).toEqual([10, lift.y - 20, lift, 1, 0]);
    }
  });

  test.each([
    ["half a pixel in the floor, and barely over a seam", box(4.2, 12.5, 12, 20)],
    ["deeper in the floor than it is over either tile", box(13, 17, 6, 20)],
    ["deep in the floor, by the edge of one tile", box(13, 17, 3, 20)],
  ])("a body that starts %s is lifted straight out", (_, body) => {
    const { x, y, hits } = treeOf(floorTiles()).move(body, 3, 0);
    expect([x, y]).toEqual([body.x + 3, 12]);
    expect(new Set(hits.map(({ t, normalY }) => `${t} ${normalY}`))).toEqual(new Set(["0 -1"]));
  });

  test("is pushed out of both sides of a wedge at once", () => {
    const sides = [polygon([0, 0, -1, -4, -1, 0]), polygon([0, 0, 1, -4, 1, 0])];
    const { x, y } = treeOf(sides).move({ x: 0.01, y: -1.9, radius: 0.5 }, 0, 0);
    expect([x, y]).toEqual([near(0), near(-0.5 * Math.sqrt(17))]);
  });

  test("a crushed body stays where it is, and is not pushed through the floor", () => {
    const [ground, press, body] = [box(-99, 32, 200, 0.1), box(-99, 0, 200, 15), box(0, 12, 12, 20)];
    const { x, y, hits } = treeOf(ground, press).move(body, 0, 5, { up });
    expect([x, y, hits.map(({ item }) => item)]).toEqual([0, 12, [press, ground]]);
    expect(penetration(body, press)).toEqual({ depth: 3, normalX: 0, normalY: 1 });
  });

  test.each([{ x: 16, y: 0 }, box(16, 0, 0, 3), polygon([0, 0, 0, 3], { x: 16 })])(
    "%j does not fall down a seam or through a line",
    (body) => {
      for (const ground of [floorTiles(), polygon([0, 32, 16, 32]), box(0, 32, 99, 0)]) {
        const { y, floor } = walk(treeOf(ground), { ...body }, 5, 0, 20, { up });
        expect([y, floor?.normalY]).toEqual([near(body.height || body.points ? 29 : 32), -1]);
      }
    },
  );

  test("a very fast body stops at a thin wall far away", () => {
    const wall = polygon([0, 9000, 9000, 0]);
    expect(treeOf(wall).move({ x: 0, y: 0, radius: Math.SQRT2 }, 1e6, 1e6)).toMatchObject({
      x: near(4499),
      y: near(4499),
    });
  });

  describe.each([
    ["box", () => box(-30, -10, 8, 10)],
    ["ball", () => ({ x: -26, y: -4, radius: 4 })],
    ["capsule", () => polygon([0, -6, 0, 0], { x: -26, y: -4, radius: 4 })],
    ["turned box", () => Polygon.box(Math.SQRT2, Math.SQRT2, { x: -26, y: -1, rotation: Math.PI / 4 })],
  ])("a %s on a hill", (_, makeBody) => {
    const hill = (height) => treeOf(box(-99, 0, 999, 9), polygon([0, 0, 40, -height, 80, -height, 120, 0]));

    test("keeps its speed across, and with `snap` its footing", () => {
      const body = makeBody();
      const { x, y } = body;
      walk(hill(40), body, 60, 3, 0.1, { up, snap: 4 }, ({ floor }) => expect(floor).toBeDefined());
      expect([body.x, body.y]).toEqual([near(x + 180), near(y)]);
    });

    test("without `snap`, is not thrown up at the top, but does leave the far side", () => {
      const inAir = [];
      walk(hill(40), makeBody(), 50, 3, 0.1, { up }, ({ x, floor }) => floor || inAir.push(x));
      expect(inAir[0]).toBeGreaterThan(80);
    });

    test("rests on it, but slides down it without `up`, or if it is too steep", () => {
      const drop = (options) => walk(hill(40), Object.assign(makeBody(), { x: 20, y: -60 }), 200, 0, 1, options);
      expect(drop({ up })).toMatchObject({ x: 20, floor: { normalX: near(-Math.SQRT1_2) } });
      expect(drop({}).x).toBeLessThan(0.01);
      expect(drop({ up, maxSlope: 0.99 }).x).toBeLessThan(0.01);
    });

    test("does not climb a steep side, and a jump at it gains only its own height", () => {
      const [tree, body] = [hill(41), makeBody()];
      const { y } = body;
      for (const gravity of [0.1, 0]) expect(walk(tree, body, 30, 5, gravity, { up }).y).toEqual(near(y));
      expect(tree.move(body, 50, -2, { up }).y).toEqual(near(y - 2));
    });
  });

  test("`snap` reaches exactly that far, and only from a floor, and not on the way up", () => {
    const tree = treeOf(box(0, 10, 10, 9), box(10, 13, 99, 9));
    const ends = [
      [0, 0, 3],
      [0, 0, 2.9],
      [-0.1, 0, 9],
      [0, -0.1, 9],
    ].map(([y, dy, snap]) => tree.move(box(0, y, 5, 10), 20, dy, { up, snap }).y);
    expect(ends).toEqual([3, 0, -0.1, -0.1]);
  });

  test("`up` may point any way, and be any length", () => {
    const { x, y, floor } = treeOf(polygon([0, 20, 20, 0])).move({ x: 0, y: 0, radius: Math.SQRT2 }, 30, 30, {
      up: { x: -5, y: -5 },
      maxSlope: 0,
    });
    expect([x, y, floor?.normalX]).toEqual([near(9), near(9), near(-Math.SQRT1_2)]);
  });

  describe.each([
    ["box", box(0, 20, 40, 4)],
    ["segment", polygon([0, 20, 40, 20])],
  ])("a one-way %s", (_, shelf) => {
    const move = (y, dx, dy, snap = 0, others = []) =>
      treeOf(shelf, others).move(box(10, y, 8, 10), dx, dy, { up, snap, oneWay: (item) => item === shelf });

    test("is landed on, stood on, and jumped through", () => {
      for (const y of [0, 10]) expect(move(y, 0, 50)).toMatchObject({ y: 10, floor: { item: shelf } });
      expect(move(30, 0, -50)).toEqual({ x: 10, y: -20, dx: 0, dy: -50, hits: [], floor: undefined });
      expect(move(30, 0, -20).floor).toBeUndefined();
    });

    test("does not push out, catch or block a body below its surface", () => {
      expect(move(11, 0, 0)).toEqual({ x: 10, y: 11, dx: 0, dy: 0, hits: [], floor: undefined });
      expect(move(11, 0, 50).y).toBe(61);
      for (const body of [box(-20, 15, 8, 10), { x: -20, y: 19, radius: 4 }]) {
        expect(treeOf(shelf).move(body, 99, 0, { up, oneWay: () => true }).x).toBe(79);
      }
    });

    test("that has not risen lifts nobody, whatever `snap` is", () => {
      expect(move(12, 0, 1, 2)).toMatchObject({ y: 13, hits: [], floor: undefined });
      expect([move(12.5, 0, 1, 2).y, move(12, 0, -1, 2).y, move(12, 0, 1, 2, [box(0, 0, 40, 11)]).y]).toEqual([
        13.5, 11, 13,
      ]);
    });
  });

  test("takes an id, a mask and a filter that queries", () => {
    const tree = packedTree(backend);
    const id = tree.insertShape(polygon([0, 0, 0, 2], { radius: 1 }));
    const walls = [10, 20, 30].map((x, i) => tree.insert(x, -9, 1, 18, { layer: 1 << i }));
    const filter = (other) => tree.move(id, 99, 0).x === 9 && other !== walls[1];
    expect(tree.move(id, 99, 0, { mask: ~1, filter })).toMatchObject({ x: 29, hits: [{ item: walls[2] }] });
    expect(() => tree.move(id, 99, 0, { up, oneWay: () => tree.remove(1) })).toThrow("must not change");
  });
});
