import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { BACKENDS } from "../support/backends";
import { packedTree, pick } from "../support/quadtree-scenes";
import { box, polygon } from "../support/shapes";

describe.each(BACKENDS)("rays on %s", (backend) => {
  function treeOf(...shapes) {
    const tree = packedTree(backend);
    for (const shape of shapes) tree.insertShape(shape);
    return tree;
  }
  const tile = (x, y, size = 16) => box(x * size, y * size, size, size);
  const summary = (hits) => hits.map(({ item, t }) => [item, t]);

  test("a ray along the seam of a wall hits it, and a swept point does not", () => {
    const tree = treeOf(tile(2, 1), tile(2, 0));
    const hit = { item: 0, t: 0.5, x: 32, y: 16, normalX: -1, normalY: 0 };
    expect(tree.raycast(0, 16, 64, 16)).toEqual(hit);
    expect(tree.raycastAll(0, 16, 64, 16)).toEqual([hit, { ...hit, item: 1 }]);
    expect([tree.sweep({ x: 0, y: 16 }, 64, 0), tree.sweepAll({ x: 0, y: 16 }, 64, 0)]).toEqual([undefined, []]);
  });

  test.each([1e-200, 1, 1e200])("each hit of a piercing ray is clear of its circle of radius %d", (radius) => {
    const random = seededRandom(3);
    const tree = packedTree(backend, { touching: false });
    for (const x of [0, 3, 6]) tree.insertCircle(x * radius, 0, radius);
    for (let i = 0; i < 100; i++) {
      const hits = tree.raycastAll(-3 * radius, (random() - 0.5) * radius, 9 * radius, (random() - 0.5) * radius);
      expect(hits.map(({ x, y }) => tree.query(x, y, 0, 0).length)).toEqual([0, 0, 0]);
    }
  });

  test("it must reach the seam, and may leave it", () => {
    const tree = treeOf(tile(2, 1), tile(2, 0));
    const times = [
      [0, 32],
      [0, 31.9],
      [32, 0],
      [48, 64],
      [32, 64],
      [40, 0],
    ].map(([from, to]) => tree.raycast(from, 16, to, 16)?.t);
    expect(times).toEqual([1, undefined, undefined, undefined, 0, 0]);
  });

  test("grazing one side is no hit, nor is a gap, a point, or a side that is filtered out", () => {
    for (const other of [tile(3, 1), tile(4, 0), box(32, 0, 16, 16 - 1e-9), { x: 40, y: 16 }, box(32, 16, 16, 0)]) {
      expect(treeOf(tile(2, 1), other).raycastAll(0, 16, 99, 16)).toEqual([]);
    }
    expect(treeOf(tile(2, 1), tile(2, 0)).raycast(0, 16, 99, 16, { filter: (id) => id > 0 })).toBeUndefined();
  });

  test("a ray along a floor stops where a block stands on it", () => {
    const tree = treeOf(box(0, 16, 99, 9), tile(2, 0), tile(4, 0));
    expect(tree.raycast(0, 16, 128, 16)).toMatchObject({ item: 0, x: 32, y: 16 });
    expect(summary(tree.raycastAll(0, 16, 128, 16))).toEqual([
      [0, 0.25],
      [1, 0.25],
      [2, 0.5],
    ]);
  });

  test.each([
    ["the joint of a diagonal wall", tile(1, 0), tile(0, 1)],
    ["two triangles", polygon([16, 16, 20, 20, 20, 0]), polygon([16, 16, 30, 30, 0, 30])],
    ["a circle and a corner", { x: 19, y: 13, radius: Math.sqrt(18) }, tile(0, 1)],
  ])("a ray at 45° does not pass between %s", (_, a, b) => {
    const near = (value) => expect.closeTo(value, 6);
    const hit = {
      item: 0,
      t: near(0.5),
      x: near(16),
      y: near(16),
      normalX: near(-Math.SQRT1_2),
      normalY: near(-Math.SQRT1_2),
    };
    expect(treeOf(a, b).raycast(0, 0, 32, 32)).toEqual(hit);
  });

  test.each([0.1, 0.32, 1 / 3, 10.7])("no ray sees through a wall of tiles of %f", (size) => {
    const straight = treeOf(...Array.from({ length: 60 }, (_, i) => tile(5, i - 30, size)));
    const diagonal = treeOf(...Array.from({ length: 60 }, (_, i) => tile(i - 30, 29 - i, size)));
    for (let i = -25; i < 25; i++) {
      expect(straight.raycast(0, i * size, 9 * size, i * size)?.x).toBeCloseTo(5 * size, 9);
      expect(diagonal.raycast((i - 3) * size, (-i - 3) * size, (i + 3) * size, (3 - i) * size)?.t).toBeCloseTo(0.5, 9);
    }
  });

  test("`raycastAll` matches a walk along the lattice, seams included", () => {
    const property = fc.property(fc.noBias(fc.integer()), (seed) => {
      const random = seededRandom(seed);
      const whole = (limit) => Math.floor(random() * limit);
      const boxes = Array.from({ length: 40 }, () => box(whole(16), whole(16), 1 + whole(3), 1 + whole(3)));
      const [ux, uy] = pick(random, [
        [1, 0],
        [-1, 0],
        [0, 1],
        [1, 1],
        [1, -1],
      ]);
      const [x0, y0] = [4 + whole(9) - 16 * ux, 4 + whole(9) - 16 * uy];
      const holds = ({ x, y, width, height }, along, across = 0, margin = 0) =>
        Math.abs(x0 + along * ux - across * uy - x - width / 2) < width / 2 + margin &&
        Math.abs(y0 + along * uy + across * ux - y - height / 2) < height / 2 + margin;
      const times = new Map();
      const steps = Array.from({ length: 33 }, (_, step) => step);
      for (const step of steps) {
        const isEntered = (shape) => steps.some((along) => holds(shape, along + 0.5));
        const touchers = [0.1, -0.1].map((side) =>
          boxes.filter((shape) => holds(shape, step, 0, 0.01) && holds(shape, step, side, 0.01) && !isEntered(shape)),
        );
        const seam = touchers.every(({ length }) => length > 0) ? touchers.flat() : [];
        for (const shape of [...seam, ...boxes.filter((shape) => holds(shape, step + 0.5))]) {
          if (!times.has(shape)) times.set(shape, step / 32);
        }
      }
      const tree = treeOf(...boxes);
      const ray = [x0, y0, x0 + 32 * ux, y0 + 32 * uy];
      const hits = tree.raycastAll(...ray);
      const expected = [...times]
        .map(([shape, t]) => [boxes.indexOf(shape), t])
        .sort((a, b) => a[1] - b[1] || a[0] - b[0]);
      expect(summary(hits)).toEqual(expected);
      expect([tree.raycast(...ray), tree.raycastAll(...ray, { count: 2 })]).toEqual([hits[0], hits.slice(0, 2)]);
    });
    fc.assert(property, { numRuns: 150 });
  });

  test.each([{ x: 0, y: 0, radius: 10 }, box(-20, -20, 30, 40), polygon([10, -9, 10, 9, -99, 0])])(
    "with `inside`, a ray that starts in %j hits it",
    (shape) => {
      const tree = treeOf(shape);
      expect(tree.raycast(9, 0, 50, 0)).toBeUndefined();
      for (const to of [50, -50, 9]) {
        expect(tree.raycast(9, 0, to, 0, { inside: true })).toEqual({
          item: 0,
          t: 0,
          x: 9,
          y: 0,
          normalX: 1,
          normalY: 0,
        });
      }
      expect([tree.raycast(10, 0, 50, 0, { inside: true }), tree.raycast(11, 0, 11, 0, { inside: true })]).toEqual([
        undefined,
        undefined,
      ]);
    },
  );

  test("a piercing ray leaves out the circles that its filter refuses, past the first hit too", () => {
    const tree = packedTree(backend);
    for (let i = 0; i < 8; i++) tree.insertCircle(10 + 10 * i, 0.5, 2);
    const hits = tree.raycastAll(0, 0, 100, 1, { filter: (id) => id % 2 === 0 });
    expect(hits.map(({ item }) => item)).toEqual([0, 2, 4, 6]);
  });

  test("a ray into the crease between two circles stops clear of both", () => {
    const random = seededRandom(5);
    for (let round = 0; round < 200; round++) {
      const [creaseX, creaseY] = [10 + random(), random()];
      const circles = [1, -1].map((side) => {
        const [dx, dy] = [1 + random(), side * (1 + random())];
        return { x: creaseX + dx, y: creaseY + dy, radius: Math.sqrt(dx * dx + dy * dy) };
      });
      const hit = treeOf(...circles).raycast(0, 0, 2 * creaseX, 2 * creaseY);
      for (const { x, y, radius } of circles)
        expect((x - hit.x) * (x - hit.x) + (y - hit.y) * (y - hit.y)).toBeGreaterThanOrEqual(radius * radius);
    }
  });

  test("a ray through 200 of 5,000 gives each once, and asks its filter about few others", () => {
    const tree = packedTree(backend);
    tree.load(Array.from({ length: 5000 }, (_, i) => [1000 - 5 * (i % 200), 5 * Math.floor(i / 200), 1]).flat(), {
      format: "circle",
    });
    let asked = 0;
    const hits = tree.raycastAll(0, 0, 1024, 0, { filter: () => ++asked > 0 });
    expect(summary(hits)).toEqual(Array.from({ length: 200 }, (_, i) => [199 - i, (4 + 5 * i) / 1024]));
    expect([asked, tree.raycastAll(0, 0, 1024, 0, { count: 0 })]).toEqual([200, []]);
  });
});
