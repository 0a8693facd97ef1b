import { deepStrictEqual as same } from "node:assert";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { collide, Polygon, penetration, Quadtree } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { anyConvex, convexOf, distanceOf, leastOf } from "../support/polygon-oracle";
import { pairList } from "../support/quadtree-oracle";
import { packedTree, pick } from "../support/quadtree-scenes";
import { box, polygon, scenery } from "../support/shapes";

const seeds = fc.noBias(fc.noShrink(fc.integer()));
const SLACK = 1e-7;
const between = (a, b) => distanceOf(convexOf(a), convexOf(b));

describe.each([
  [1, 0],
  [1, 1e6],
  [1e-200, 0],
  [1e200, 0],
])("two shapes of size %d near %d", (unit, offset) => {
  function forPairs(count, check) {
    const property = fc.property(seeds, (seed) => {
      const random = seededRandom(seed);
      const [a, b] = [0, 0].map(() =>
        anyConvex(random, offset + 4 * unit * random(), offset + 4 * unit * random(), unit),
      );
      const obstacle = convexOf(b, 0, 0, unit);
      check(a, b, (dx, dy) => distanceOf(convexOf(a, dx, dy, unit), obstacle), random);
    });
    fc.assert(property, { numRuns: count });
  }

  test("`penetration` is the shortest way out", () => {
    let overlaps = 0;
    forPairs(1000, (a, b, distanceAfter) => {
      const { depth = 0, normalX = 1, normalY = 0 } = penetration(a, b) ?? {};
      expect(depth / unit).toBeCloseTo(Math.max(-distanceAfter(0, 0), 0), 7);
      if (depth === 0) return;
      expect(Math.hypot(normalX, normalY)).toBeCloseTo(1, 12);
      expect(distanceAfter(depth * normalX, depth * normalY)).toBeCloseTo(0, 7);
      overlaps++;
    });
    expect(overlaps).toBeGreaterThan(200);
  });

  test("a sweep stops at the first touch, clear of the shape, alike on both backends", () => {
    let hits = 0;
    forPairs(350, (a, b, distanceAfter, random) => {
      if (distanceAfter(0, 0) < SLACK) return;
      const [dx, dy] = [b.x - a.x, b.y - a.y].map((delta) => delta * pick(random, [0, 1, 3 * random(), 3 * random()]));
      const [hit, twin] = BACKENDS.map((backend) => scenery(backend, [b]).sweep(a, dx, dy));
      same(hit, twin);
      const t = hit?.t ?? 1;
      expect(leastOf((part) => distanceAfter(part * t * dx, part * t * dy))).toBeGreaterThan(-SLACK);
      if (!hit) return;
      expect(Math.hypot(a.x + t * dx - hit.x, a.y + t * dy - hit.y) / unit).toBeLessThan(SLACK);
      for (const out of [0, 1]) {
        expect(distanceAfter(t * dx + out * unit * hit.normalX, t * dy + out * unit * hit.normalY)).toBeCloseTo(out, 6);
      }
      expect(penetration({ ...a, x: hit.x, y: hit.y }, b)).toBeUndefined();
      hits++;
    });
    expect(hits).toBeGreaterThan(40);
  });
});

test("trees of mixed shapes match the oracle and each other, with edits in between", () => {
  const property = fc.property(seeds, (seed) => {
    const random = seededRandom(seed);
    const options = { touching: random() < 0.5, leafSize: pick(random, [2, 32]) };
    const trees = BACKENDS.map((backend) => packedTree(backend, options));
    const ask = (call) => {
      const [first, second] = trees.map(call);
      same(first, second);
      return first;
    };
    const held = new Map();
    const shape = () => anyConvex(random, 20 * random(), 20 * random());
    const idsWhere = (test) => [...held.keys()].filter(test).sort((a, b) => a - b);
    for (let round = 0; round < 4; round++) {
      for (let edit = 0; edit < 30; edit++) {
        const [id, next, choice, settings] = [Math.floor(60 * random()), shape(), random(), { static: random() < 0.3 }];
        if (!held.has(id))
          held.set(
            ask((tree) => tree.insertShape(next, settings)),
            { shape: next, ...settings },
          );
        else if (choice < 0.3)
          same(
            ask((tree) => tree.remove(id)),
            held.delete(id),
          );
        else {
          ask((tree) => tree.updateShape(id, next));
          held.get(id).shape = next;
        }
      }
      const distanceTo = (probe) => (id) => between(probe, held.get(id).shape);
      const pairs = [...held].flatMap(([a, one]) =>
        idsWhere((b) => a < b && !(one.static && held.get(b).static) && distanceTo(one.shape)(b) < 0).flatMap((b) => [
          a,
          b,
        ]),
      );
      same(pairList(ask((tree) => tree.pairs())), pairList(pairs));

      for (let query = 0; query < 4; query++) {
        const probe = shape();
        const overlapping = idsWhere((id) => distanceTo(probe)(id) < 0);
        same(
          ask((tree) => tree.queryShape(probe)),
          overlapping,
        );
        const other = packedTree("wasm", options);
        other.insertShape(probe);
        same(
          [...ask((tree) => tree.pairsWith(other))],
          overlapping.flatMap((id) => [id, 0]),
        );

        const point = { x: probe.x, y: probe.y };
        const [count, maxDistance, filter] = [
          pick(random, [1, 5]),
          pick(random, [2, Infinity]),
          pick(random, [undefined, (id) => id % 3 > 0]),
        ];
        const gap = (id) => Math.max(distanceTo(point)(id), 0);
        const ranked = idsWhere((id) => gap(id) <= maxDistance && (filter?.(id) ?? true)).sort(
          (a, b) => gap(a) - gap(b),
        );
        same(
          ask((tree) => tree.nearest(point.x, point.y, { count, maxDistance, filter })),
          ranked.slice(0, count),
        );

        // A search of the tree must give the hits on each item alone, which the tests above hold to the oracle.
        const [self, dx, dy] = [pick(random, [...held.keys()]), 30 * random() - 15, 30 * random() - 15];
        const alone = idsWhere((id) => id !== self).flatMap((id) => {
          const hit = scenery("ts", [held.get(id).shape]).sweep(held.get(self).shape, dx, dy);
          return hit ? [[hit.t, id]] : [];
        });
        const hits = ask((tree) => tree.sweepAll(self, dx, dy));
        same(
          hits.map(({ t, item }) => [t, item]),
          alone.sort((a, b) => a[0] - b[0]),
        );
        same(
          ask((tree) => [tree.sweep(self, dx, dy), tree.sweepAll(self, dx, dy, { count: 3 })]),
          [hits[0], hits.slice(0, 3)],
        );
      }
    }
  });
  fc.assert(property, { numRuns: 8 });
});

describe.each(BACKENDS)("polygons on %s", (backend) => {
  test.each([
    ["share an edge", polygon([0, 0, 3, 0, 0, 7]), polygon([3, 7, 3, 0, 0, 7])],
    ["share a corner", polygon([0, 0, 3, 0, 0, 7]), box(3, -2, 2, 2)],
    ["meet tip to face", polygon([0, 0, 4, 0, 0, 4]), box(2, 2, 2, 2)],
    ["lie on one line", polygon([0, 0, 2, 2]), polygon([1, 1, 3, 3])],
    ["are a capsule and a circle", polygon([0, 0, 9, 0], { radius: 2 }), { x: 12, y: 4, radius: 3 }],
    ["are a quarter turn apart", Polygon.box(2, 8, { rotation: Math.PI / 2 }), box(4, 0, 1, 1)],
  ])("two that %s overlap only if `touching`", (_, a, b) => {
    const counts = [true, false].map((touching) => [
      collide([a, b], () => {}, { backend, touching }),
      scenery(backend, [a], { touching }).query(b).length,
      scenery(backend, [b], { touching }).query(a).length,
    ]);
    expect([counts, penetration(a, b)]).toEqual([
      [
        [1, 1, 1],
        [0, 0, 0],
      ],
      undefined,
    ]);
  });

  test("a sword is read when it is updated, and makes and ends contacts as it turns", () => {
    const [sword, ogre] = [polygon([0, 0, 10, 0], { radius: 0.5 }), { x: 0, y: 8, radius: 1 }];
    const tree = on(backend, new Quadtree({ backend }));
    for (const item of [sword, ogre]) tree.insert(item);
    sword.rotation = Math.PI / 2;
    expect(tree.pairs()).toEqual([]);
    tree.updateAll();
    expect(tree.contacts()).toEqual({ entered: [[sword, ogre]], exited: [] });
    sword.rotation = 1.3;
    tree.insert(sword, { static: true });
    expect(tree.contacts()).toEqual({ entered: [], exited: [[sword, ogre]] });
    sword.rotation = 1.5;
    tree.update(sword);
    expect(tree.pairs()).toEqual([[sword, ogre]]);
  });

  test("an item that stops being a polygon leaves no outline behind", () => {
    const [triangle, corner] = [polygon([0, 0, 9, 0, 0, 9]), { x: 8, y: 8 }];
    const replacements = [
      (tree) => tree.update(0, 0, 0, 9, 9),
      (tree) => tree.updateAll([0, 0, 9, 9]),
      (tree) => tree.load([0, 0, 9, 9]),
      (tree) => [tree.remove(0), tree.updateAll([0, 0, 9, 9], { ids: [0] })],
      (tree) => [tree.clear(), tree.insert(0, 0, 9, 9)],
    ];
    for (const replace of replacements) {
      for (const isStatic of [false, true]) {
        const tree = packedTree(backend);
        tree.insertShape(triangle, { static: isStatic });
        expect(tree.queryShape(corner)).toEqual([]);
        replace(tree);
        expect(tree.queryShape(corner)).toEqual([0]);
      }
    }
    expect([triangle, box(0, 0, 9, 9)].map((shape) => collide([shape, corner], () => {}, { backend }))).toEqual([0, 1]);
  });

  test("a plain object's `points` and `rotation` mean nothing, and nor does a polygon's `width`", () => {
    const plain = { ...box(0, 0, 9, 9), rotation: 3, points: [{ x: 0, y: 0 }] };
    const sized = Object.assign(polygon([0, 0, 9, 0, 0, 9]), { width: 9, height: 9 });
    expect(scenery(backend, [plain, sized]).query({ x: 8, y: 8 })).toEqual([plain]);
  });

  test("a point never gets through a slanted segment, or the joint of two", () => {
    const random = seededRandom(2);
    const corners = [
      [0.1, -0.7],
      [0.9, 0.3],
      [-0.6, 0.7],
    ];
    const tree = scenery(
      backend,
      corners.map((from, i) => polygon([...from, ...corners[(i + 1) % 3]])),
    );
    const room = polygon(corners.flat());
    let point = { x: 0.1, y: 0.1 };
    for (let i = 0; i < 3000; i++) {
      const [x, y] = random() < 0.3 ? pick(random, corners) : [2 * random() - 1, 2 * random() - 1];
      const [dx, dy] = [x - point.x, y - point.y].map((delta) => delta * (i % 3 ? 1 : 5));
      point = tree.sweep(point, dx, dy) ?? { x: point.x + dx, y: point.y + dy };
      if (between(point, room) > 1e-12) expect.fail(`Out after ${i} moves: ${JSON.stringify(point)}`);
    }
  });

  test.each([
    [{ x: NaN }, /x.*NaN/],
    [{ rotation: Infinity }, /rotation.*Infinity/],
    [{ y: "1" }, /y.*"1"/],
    [{ x: 1e305 }, /within 1e\+300/],
  ])("one with %o is refused, and the tree is as it was", (fault, message) => {
    const [other, shape] = [Polygon.box(2, 2), Polygon.box(2, 2)];
    const tree = on(backend, new Quadtree({ backend }));
    for (const item of [other, shape]) tree.insert(item);
    other.x = 50;
    Object.assign(shape, fault);
    for (const method of ["insert", "update", "updateAll", "query", "move"])
      expect(() => tree[method](shape, ...(method === "move" ? [1, 1] : []))).toThrow(message);
    expect(tree.pairs()).toEqual([[other, shape]]);
  });
});
