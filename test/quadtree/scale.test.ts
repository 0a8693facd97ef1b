import { describe, expect, test } from "vitest";
import { BACKENDS } from "../support/backends";
import { packedTree } from "../support/quadtree-scenes";

/** Unit squares that tile a rectangle have a pair for each side and each corner that two of them share. */
const tilePairs = (columns, rows) => 4 * columns * rows - 3 * (columns + rows) + 2;

describe.each(BACKENDS)("large quadtrees on %s", (backend) => {
  test("160,000 tiles inserted one by one, which outgrow the shared wasm memory", () => {
    const [tree, small] = [packedTree(backend), packedTree(backend)];
    for (let id = 0; id < 160_000; id++) {
      tree.insert(id % 400, Math.floor(id / 400), 1, 1);
      if (id % 19_999 === 0) expect(tree.query((id % 400) + 0.5, Math.floor(id / 400) + 0.5, 0, 0)).toEqual([id]);
    }
    expect(tree.pairs().length / 2).toBe(tilePairs(400, 400));
    expect(tree.query(-1, -1, 999, 999).filter((id, place) => id === place).length).toBe(160_000);
    small.insertCircle(399.5, 399.5, 0.25);
    expect([...tree.pairsWith(small), ...small.pairsWith(tree)]).toEqual([159_999, 0, 0, 159_999]);
  });

  test("100,000 coincident boxes are past the limit on pairs, and the tree works on", { tags: ["soak"] }, () => {
    const tree = packedTree(backend);
    tree.load(new Float64Array(4 * 100_000));
    expect(() => tree.pairs()).toThrow(/more than 33554432 overlapping pairs/);
    expect([tree.query(0, 0, 1, 1).length, tree.nearest(5, 5)]).toEqual([100_000, [0]]);
    tree.load(new Float64Array(4 * 3));
    expect(tree.pairs().length).toBe(2 * 3);
  });

  test("100,000 coincident bullets that ignore each other are not", () => {
    const tree = packedTree(backend);
    const [x, layer, mask] = [0, 2, ~2].map((value) => new Int32Array(100_000).fill(value));
    tree.load({ x, y: x, layer, mask });
    tree.insert(0, 0, 1, 1);
    expect(tree.pairs().length).toBe(2 * 100_000);
  });

  test("points at every power of two, which no one sort can part", () => {
    const x = Array.from({ length: 2000 }, (_, i) => 2 ** (i - 1000)).flatMap((value) => [value, value]);
    const tree = packedTree(backend, { leafSize: 1 });
    tree.load({ x, y: x });
    expect(tree.pairs().length).toBe(2 * 2000);
    expect(x.every((value, id) => tree.query(value, value, 0, 0).includes(id))).toBe(true);
  });
});

test("one call gives 33,554,432 pairs and no more", { tags: ["soak"] }, () => {
  // A pile of n points has n(n - 1) / 2 pairs: 33,550,336 + 4,095 + 1.
  const x = [8192, 91, 2].flatMap((count, pile) => Array(count).fill(pile));
  const tree = packedTree("wasm");
  tree.load({ x, y: x });
  expect(tree.pairs().length).toBe(2 * 33_554_432);
  tree.insertCircle(2, 2, 0);
  expect(() => tree.forEachPair(() => expect.fail())).toThrow(RangeError);
});

test("trees that are never disposed stay on wasm, and those that are kept still answer", () => {
  const kept = [];
  const boxes = Float64Array.from({ length: 4 * 500 }, (_, i) => [(i >> 2) % 25, Math.floor(i / 100), 1, 1][i % 4]);
  for (let i = 0; i < 3000; i++) {
    const tree = packedTree("wasm");
    tree.load(boxes);
    if (i % 200 === 0) kept.push([tree, tree.insert(i, -5, 1, 1), tree.pairs(), i]);
  }
  for (const [tree, id, pairs, x] of kept) {
    expect([tree.query(x, -5, 0, 0), tree.pairs(), pairs.length / 2]).toEqual([[id], pairs, tilePairs(25, 20)]);
  }
});
