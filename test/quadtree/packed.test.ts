import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { collide } from "../../bindings";
import { BACKENDS } from "../support/backends";
import { dataPath, describeWithData } from "../support/data";
import { pairList } from "../support/quadtree-oracle";
import { forceEviction, packedTree } from "../support/quadtree-scenes";

const WORLD = { x: 0, y: 0, width: 100, height: 100 };
const row = (count, step) => Array.from({ length: count }, (_, i) => [i * step, 0, 1, 1]).flat();
const changes = (tree) => Object.values(tree.contacts()).map(pairList);

describe.each(BACKENDS)("PackedQuadtree on %s", (backend) => {
  function loaded(boxes, options = {}) {
    const tree = packedTree(backend, options);
    tree.load(boxes);
    return tree;
  }

  test("boxes across both split lines pair once", () => {
    const tree = loaded([40, 40, 20, 20, 45, 45, 10, 10], { bounds: WORLD, leafSize: 1 });
    expect(tree.pairs()).toEqual(Uint32Array.of(0, 1));
  });

  test("boxes outside the bounds still pair", () => {
    expect(loaded([500, 500, 10, 10, 505, 505, 10, 10], { bounds: WORLD }).pairs()).toEqual(Uint32Array.of(0, 1));
  });

  test("touching boxes pair unless `touching` is false", () => {
    expect(loaded(row(2, 1)).pairs().length).toBe(2);
    expect(loaded(row(2, 1), { touching: false }).pairs().length).toBe(0);
  });

  test("answers are exact on doubles", () => {
    expect(loaded([0.1, 0.1, 0, 0]).query(0.1, 0.1, 0, 0)).toEqual([0]);
    expect(loaded([1e9, 0, 1, 1, 1e9 + 1.5, 0, 1, 1]).pairs().length).toBe(0);
  });

  test("a far outlier changes no answer", () => {
    const tree = loaded([...row(1000, 1), 1e23, 0, 0, 0]);
    expect(tree.pairs().length).toBe(2 * 999);
    expect([tree.query(1e23, 0, 0, 0), tree.nearest(9e22, 0), tree.query(7.5, 0, 0, 0)]).toEqual([[1000], [1000], [7]]);
  });

  test("every query on an empty tree is empty", () => {
    const emptied = loaded(row(1, 1));
    emptied.remove(0);
    for (const tree of [packedTree(backend), loaded([]), loaded({ x: [], y: [] }), emptied]) {
      tree.updateAll([]);
      const lists = [tree.query(0, 0, 9, 9), tree.queryCircle(0, 0, 9), tree.nearest(0, 0), tree.cells(), tree.pairs()];
      lists.push(tree.pairsWith(loaded(row(2, 1))), ...changes(tree));
      expect(lists.flatMap((list) => [...list])).toEqual([]);
      expect([tree.raycast(-1, -1, 9, 9), tree.sweep(WORLD, 1, 1)]).toEqual([undefined, undefined]);
      expect([tree.size, tree.forEachPair(() => expect.fail())]).toEqual([0, 0]);
    }
  });

  test("bullets that mask each other out still hit an enemy on bit 31", () => {
    const tree = packedTree(backend);
    for (const options of [{ layer: 2, mask: ~2 }, { layer: 2, mask: ~2 }, { layer: 1 << 31 }])
      tree.insert(0, 0, 1, 1, options);
    expect(pairList(tree.pairs())).toEqual(["0,2", "1,2"]);
  });

  test("nearest breaks ties by id, and `maxDistance` is inclusive", () => {
    const tree = loaded(Array.from({ length: 300 }, (_, i) => [i % 2 ? 3 : -4, i % 2 ? 4 : -3, 0, 0]).flat());
    expect(tree.nearest(0, 0, { count: 3, maxDistance: 5 })).toEqual([0, 1, 2]);
    expect(tree.nearest(0, 0, { count: Infinity, filter: (id) => id > 297 })).toEqual([298, 299]);
    expect([tree.nearest(0, 0, { maxDistance: 4.999 }), tree.nearest(0, 0, { count: 0 })]).toEqual([[], []]);
  });

  test("a contact enters once and exits once", () => {
    const tree = loaded(row(2, 0.5));
    expect(changes(tree)).toEqual([["0,1"], []]);
    tree.updateAll(row(2, 0.6));
    expect(changes(tree)).toEqual([[], []]);
    tree.update(1, 5, 0, 1, 1);
    expect(changes(tree)).toEqual([[], ["0,1"]]);
    tree.update(1, 0, 0, 1, 1);
    expect(changes(tree)).toEqual([["0,1"], []]);
    tree.remove(0);
    expect([changes(tree), changes(tree)]).toEqual([
      [[], ["0,1"]],
      [[], []],
    ]);
  });

  test("a reused id is a new item", () => {
    const tree = loaded(row(2, 0.5));
    tree.contacts();
    tree.remove(1);
    expect(tree.insert(0, 0, 1, 1)).toBe(1);
    expect(changes(tree)).toEqual([["0,1"], ["0,1"]]);
  });

  test("results belong to the caller, and so does the input", () => {
    const input = Float64Array.from(row(50, 1));
    const tree = loaded(input);
    input.fill(0);
    const results = [tree.pairs(), tree.pairsWith(tree), tree.contacts(), tree.query(0, 0, 99, 1), tree.cells()];
    const copies = structuredClone(results);
    expect(results[0].buffer.byteLength).toBe(8 * 49);
    tree.load(row(500, 0.5));
    tree.contacts();
    tree.query(9, 0, 99, 1);
    forceEviction();
    expect(results).toEqual(copies);
  });

  test.each([Float32Array, Int32Array, Uint8Array, Int16Array])("reads a %o", (Type) => {
    expect(loaded(Type.from([9, 9, 9, 9, ...row(3, 1)]).subarray(4)).pairs()).toEqual(loaded(row(3, 1)).pairs());
  });

  test("cells are quadrants of the bounds, no deeper than `maxDepth`", () => {
    const points = Array.from({ length: 400 }, (_, i) => [(i % 20) * 5 + 1, Math.floor(i / 20) * 5 + 1, 0, 0]).flat();
    const cellsOf = (options) => loaded(points, { bounds: WORLD, ...options }).cells();
    expect(cellsOf({ leafSize: 400 })).toEqual([{ ...WORLD, depth: 0 }]);
    expect(cellsOf({ leafSize: 100 }).map(({ x, y, width }) => [x, y, width])).toEqual([
      [0, 0, 100],
      [0, 0, 50],
      [50, 0, 50],
      [0, 50, 50],
      [50, 50, 50],
    ]);
    expect(cellsOf({ leafSize: 1, maxDepth: 2 }).length).toBe(1 + 4 + 16);
  });

  test("cells nest within the bounds, however the items crowd or stray", () => {
    const bounds = { x: 0, y: 0, width: 160, height: 100 };
    const boxes = [1, 1, 0, 0, 30, 2, 0, 0, 30, 2, 0, 0, 900, 1, 1, 1, 901, 1, 1, 1];
    const cells = loaded(boxes, { bounds, leafSize: 1 }).cells();
    expect(cells.map(({ depth }) => depth)).toEqual([0, 1, 2, 3, 3, 3, 3, 2, 2, 2, 1, 1, 1]);
    expect(cells[4]).toEqual({ x: 20, y: 0, width: 20, height: 12.5, depth: 3 });
  });

  describe("callbacks", () => {
    test("a visit may query and collide", () => {
      const tree = loaded(row(3, 0.1));
      const visited = [];
      const count = tree.forEachPair((a, b) => {
        expect([tree.query(0, 0, 1, 1).length, tree.forEachPair(() => {})]).toEqual([3, 3]);
        expect(collide([{ ...WORLD }, { ...WORLD }], () => {}, { backend })).toBe(1);
        forceEviction();
        visited.push(a, b);
      });
      expect([count, pairList(visited)]).toEqual([3, ["0,1", "0,2", "1,2"]]);
    });

    test("pairs are those of the call, less any with a removed item, even if its id is used again", () => {
      const tree = loaded(row(40, 0));
      const seen = [];
      const count = tree.forEachPair((a, b) => {
        seen.push(a, b);
        tree.remove(a);
        tree.remove(b);
        for (let i = 0; i < 9; i++) tree.insert(0, 0, 1, 1);
      });
      expect([count, new Set(seen).size, Math.max(...seen)]).toEqual([20, 40, 39]);
    });

    test.each(["clear", "dispose", "load"])("a visit that calls %s is the last", (method) => {
      const tree = loaded(row(5, 0));
      expect(tree.forEachPair(() => tree[method](row(5, 0)))).toBe(1);
    });

    const filtered = {
      query: (tree, filter) => tree.query(0, 0, 99, 1, { filter }),
      nearest: (tree, filter) => tree.nearest(0, 0, { count: 3, filter }),
      raycast: (tree, filter) => tree.raycast(-1, 0.5, 99, 0.5, { filter }),
      sweep: (tree, filter) => tree.sweep(0, 99, 0, { filter }),
    };

    test.each(Object.entries(filtered))("a filter of %s may query, or throw", (_, search) => {
      const tree = loaded(row(100, 2));
      const expected = search(tree, (id) => id > 30);
      tree.update(99, 500, 0, 1, 1);
      const busy = (id) => {
        for (const inner of Object.values(filtered)) inner(tree, (other) => other > 5);
        tree.pairs();
        if (id === 7) forceEviction();
        return id > 30;
      };
      expect(search(tree, busy)).toEqual(expected);
      expect(() => search(tree, () => expect.fail("thrown"))).toThrow("thrown");
      expect(search(tree, (id) => id > 30)).toEqual(expected);
    });

    test.each(Object.entries(filtered))(
      "a filter of %s that changes the tree is refused, and harms no other",
      (_, search) => {
        const edits = [
          (t) => t.dispose(),
          (t) => t.clear(),
          (t) => t.remove(9),
          (t) => t.insert(0, 0, 1, 1),
          (t) => t.updateAll(row(100, 3)),
        ];
        for (const edit of edits) {
          const tree = loaded(row(100, 2));
          let other: unknown;
          const filter = () => {
            edit(tree);
            other = loaded(row(100, 1));
            return false;
          };
          expect(() => search(tree, filter)).toThrow("A filter must not change the quadtree");
          expect(other.pairs().length).toBe(2 * 99);
        }
      },
    );

    test("the tree is usable after a visit throws", () => {
      const tree = loaded(row(3, 0));
      expect(() => tree.forEachPair(() => expect.fail("thrown"))).toThrow("thrown");
      expect(tree.forEachPair(() => {})).toBe(3);
    });
  });
});

describeWithData("real rectangles", () => {
  test.each([
    ["manaworld-tiles.json", 400_216, 45_277],
    ["monaco-mixed.json", 423_246, 376_958],
  ])("%s has its published pairs, the same on both backends", (file, touchingCount, strictCount) => {
    const boxes = JSON.parse(readFileSync(dataPath("rects", file), "utf8")).flat();
    for (const touching of [true, false]) {
      const [wasm, ts] = BACKENDS.map((backend) => {
        const tree = packedTree(backend, { touching });
        tree.load(boxes, { format: "minmax" });
        return tree.pairs();
      });
      expect(wasm.length / 2).toBe(touching ? touchingCount : strictCount);
      expect(Buffer.from(wasm.buffer).equals(Buffer.from(ts.buffer))).toBe(true);
    }
  });
});
