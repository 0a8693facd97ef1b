import { describe, expect, test } from "vitest";
import { collide, PackedQuadtree, Quadtree } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { packedTree } from "../support/quadtree-scenes";

const boxes = () => Array.from({ length: 100 }, (_, i) => [i, 0, 1, 1]).flat();
const moved = (at, value) => boxes().map((number, i) => (i === at ? value : number * 2));
const P = { x: 0, y: 0 };

const PACKED_CALLS = [
  [RangeError, /y in row 57.*NaN/, (t) => t.load(moved(229, NaN))],
  [RangeError, /width in row 99.*-1/, (t) => t.load(Float64Array.from(moved(398, -1)))],
  [RangeError, /x in row 99.*Infinity/, (t) => t.updateAll(Float32Array.from(moved(396, Infinity)))],
  [TypeError, /row 2.*"3"/, (t) => t.load(moved(9, "3"))],
  [TypeError, /row 0.*an array/, (t) => t.load([[0, 0, 1, 1]])],
  [RangeError, /length is 5/, (t) => t.load([0, 0, 1, 1, 2])],
  [RangeError, /maxX - minX in row 0/, (t) => t.load([5, 0, 4, 1], { format: "minmax" })],
  [RangeError, /radius in row 1.*-2/, (t) => t.load([0, 0, 1, 0, 0, -2], { format: "circle" })],
  [RangeError, /format.*"xyxy"/, (t) => t.load([], { format: "xyxy" })],
  [TypeError, /shapes.*null/, (t) => t.load(null)],
  [RangeError, /column y.*2 rows/, (t) => t.load({ x: [1, 2], y: [1] })],
  [TypeError, /column height/, (t) => t.load({ x: [1], y: [1], width: [1] })],
  [RangeError, /layer in row 1.*0.5/, (t) => t.load({ x: [1, 2], y: [1, 2], layer: [1, 0.5] })],
  [RangeError, /100 rows.*has 1\./, (t) => t.updateAll([5, 5, 1, 1])],
  [RangeError, /8388608 items.*8388609/, (t) => t.load({ length: 4 * 8_388_609 })],
  [RangeError, /8388608 items/, (t) => t.load({ x: { length: 2 ** 40 }, y: { length: 2 ** 40 } })],
  [RangeError, /height.*-1/, (t) => t.insert(0, 0, 1, -1)],
  [TypeError, /x.*"1"/, (t) => t.insert("1", 0, 1, 1)],
  [RangeError, /largest number/, (t) => t.insert(1e308, 0, 1e308, 1)],
  [RangeError, /layer.*4294967296/, (t) => t.insert(0, 0, 1, 1, { layer: 2 ** 32 })],
  [TypeError, /radius.*undefined/, (t) => t.insertCircle(0, 0)],
  [RangeError, /id.*100/, (t) => t.update(100, 0, 0, 1, 1)],
  [RangeError, /id.*1.5/, (t) => t.updateCircle(1.5, 0, 0, 1)],
  [RangeError, /y.*NaN/, (t) => t.update(1, 50, NaN, 1, 1)],
  [TypeError, /static.*1/, (t) => t.configure(1, { layer: 0, static: 1 })],
  [RangeError, /width.*Infinity/, (t) => t.query(0, 0, Infinity, 1)],
  [RangeError, /mask.*0.5/, (t) => t.queryCircle(0, 0, 1, { mask: 0.5 })],
  [TypeError, /filter/, (t) => t.query(0, 0, 1, 1, { filter: true })],
  [RangeError, /count.*1.5/, (t) => t.nearest(0, 0, { count: 1.5 })],
  [RangeError, /maxDistance.*NaN/, (t) => t.nearest(0, 0, { maxDistance: NaN })],
  [RangeError, /y1.*NaN/, (t) => t.raycast(0, 0, 1, NaN)],
  [RangeError, /ray.*-1e\+308.*largest number/, (t) => t.raycast(-1e308, 0, 1e308, 0)],
  [RangeError, /mover.*-1/, (t) => t.sweep(-1, 1, 1)],
  [TypeError, /dy.*undefined/, (t) => t.sweep(P, 1)],
  [TypeError, /visit/, (t) => t.forEachPair()],
  [TypeError, /other/, (t) => t.pairsWith(new Quadtree())],
];

const OBJECT_CALLS = [
  [TypeError, /height.*undefined/, (t) => t.insert({ x: 0, y: 0, width: 1, radius: 1 })],
  [TypeError, /shape.*null/, (t) => t.insert(null)],
  [TypeError, /x.*undefined/, (t) => t.insert({ left: 0 })],
  [RangeError, /mask.*NaN/, (t, held) => t.insert(Object.assign(held, { x: 50 }), { layer: 0, mask: NaN })],
  [RangeError, /x.*NaN/, (t, held) => t.insert(Object.assign(held, { x: NaN }), { layer: 0 })],
  [RangeError, /radius.*-1/, (t, held) => t.update(Object.assign(held, { radius: -1 }))],
  [RangeError, /Insert it first/, (t) => t.update(P)],
  [TypeError, /point.*undefined/, (t) => t.nearest()],
  [TypeError, /to\.y/, (t) => t.raycast(P, { x: 1 })],
  [TypeError, /other/, (t) => t.pairsWith(new PackedQuadtree())],
  [TypeError, /visit/, () => collide([P], [P])],
  [TypeError, /items.*iterable/, () => collide(5, () => {})],
  [RangeError, /y in row 1.*NaN/, () => collide([P, { x: 0, y: NaN }], () => {})],
  [TypeError, /shapeOf/, () => collide([P], () => {}, { shapeOf: "body" })],
];

function expectRefusal(call, Problem, message) {
  expect(call).toThrow(Problem);
  expect(call).toThrow(message);
  expect(call).toThrow(/^[A-Z].*\.$/);
}

describe.each(BACKENDS)("bad input on %s", (backend) => {
  test.each(PACKED_CALLS)("PackedQuadtree is unchanged after a %o: %s", (Problem, message, call) => {
    const tree = packedTree(backend);
    tree.load(boxes());
    tree.contacts();
    expectRefusal(() => call(tree), Problem, message);
    expect([tree.size, tree.pairs().length, tree.query(7.5, 0, 0, 0)]).toEqual([100, 2 * 99, [7]]);
    expect(Object.values(tree.contacts()).map((list) => list.length)).toEqual([0, 0]);
    expect(tree.insert(0, 0, 1, 1)).toBe(100);
  });

  test.each(OBJECT_CALLS)("Quadtree is unchanged after a %o: %s", (Problem, message, call) => {
    const tree = on(backend, new Quadtree({ backend }));
    const balls = [0, 1].map((x) => ({ x, y: 0, radius: 1 }));
    for (const ball of balls) tree.insert(ball);
    expectRefusal(() => call(tree, balls[0]), Problem, message);
    expect([[...tree], tree.pairs()]).toEqual([balls, [balls]]);
  });

  test("Quadtree.updateAll moves nothing if one shape is bad", () => {
    const tree = on(backend, new Quadtree({ backend }));
    const points = [{ ...P }, { ...P }];
    for (const point of points) tree.insert(point);
    [points[0].x, points[1].x] = [5, NaN];
    expectRefusal(() => tree.updateAll(), RangeError, /NaN/);
    expect(tree.query(P)).toEqual(points);
  });

  test.each([
    [TypeError, /touching/, { touching: "no" }],
    [RangeError, /leafSize.*0/, { leafSize: 0 }],
    [RangeError, /maxDepth.*1.5/, { maxDepth: 1.5 }],
    [TypeError, /bounds\.width/, { bounds: P }],
    [RangeError, /backend.*"gpu"/, { backend: "gpu" }],
  ])("options are checked: %o %s", (Problem, message, options) => {
    expectRefusal(() => new PackedQuadtree({ backend, ...options }), Problem, message);
    expectRefusal(() => new Quadtree({ backend, ...options }), Problem, message);
    expectRefusal(() => collide([], () => {}, { backend, ...options }), Problem, message);
  });

  test("has and remove answer false for what is not an id", () => {
    const tree = packedTree(backend);
    tree.load(boxes());
    for (const id of [-1, 0.5, 100, NaN, "1", undefined])
      expect([tree.has(id), tree.remove(id)]).toEqual([false, false]);
  });

  test.each([PackedQuadtree, Quadtree])("any use of a disposed %o throws", (Tree) => {
    const tree = on(backend, new Tree({ backend }));
    tree.dispose();
    tree.dispose();
    for (const name of Reflect.ownKeys(Tree.prototype)) {
      if (name === "constructor" || name === "dispose") continue;
      expect(() => tree[name](name === "pairsWith" ? new Tree() : P, P), String(name)).toThrow(/disposed/);
    }
    expect(() => new Tree().pairsWith(tree)).toThrow(/disposed/);
  });
});
