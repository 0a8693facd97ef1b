import { deepStrictEqual as same } from "node:assert";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { BACKENDS } from "../support/backends";
import { Model, pairList } from "../support/quadtree-oracle";
import { ITEM_OPTIONS, insertShape, packedTree, packShapes, pick, SCENES } from "../support/quadtree-scenes";

describe.each(BACKENDS)("`ids` on %s", (backend) => {
  test.each([0, NaN])("of 10,000 slots, the 6,000 that hold %d are not read", (spare) => {
    const ids = Uint32Array.from({ length: 4000 }, (_, i) => 5 * (i >> 1) + (i & 1));
    const [x, y, radius] = [0, 0, 0].map(() => new Float32Array(10_000).fill(spare));
    for (const id of ids) [x[id], y[id], radius[id]] = [id, 0, 1];
    for (const method of ["load", "updateAll"]) {
      const tree = packedTree(backend);
      tree[method]({ x, y, radius }, { ids });
      same([tree.size, pairList(tree.pairs())], [4000, pairList(ids)]);
    }
  });

  test("the tree holds exactly those ids, with their contacts and options, through any other edits", () => {
    const property = fc.property(fc.noBias(fc.integer()), (seed) => {
      const random = seededRandom(seed);
      const [tree, model] = [packedTree(backend), new Model()];
      const shape = () => SCENES["whole numbers"](random, 25);
      for (let frame = 0; frame < 12; frame++) {
        const length = pick(random, [0, 40, 100, 100, 100]);
        const ids = Array.from({ length }, (_, i) => (i * 37) % length).filter(() => random() < 0.8);
        const rows = Array.from({ length }, (_, id) => (ids.includes(id) ? shape() : { x: NaN, y: NaN }));
        const { shapes, input, options } = packShapes(random, rows);
        if (input.x && random() < 0.5)
          input.layer = rows.map((_, id) => (ids.includes(id) ? pick(random, [1, 2]) : NaN));
        const method = random() < 0.15 ? "load" : "updateAll";
        tree[method](input, { ...options, ids });
        for (const id of model.items.keys()) if (method === "load" || !ids.includes(id)) model.items.delete(id);
        for (const id of ids) {
          if (model.items.has(id)) model.move(id, shapes[id]);
          else model.add(id, shapes[id]);
          if (input.layer) model.items.get(id).layer = input.layer[id];
        }
        for (let edit = 0; edit < 8; edit++) {
          const [added, settings, gone] = [
            shape(),
            pick(random, Object.values(ITEM_OPTIONS))(random),
            Math.floor(300 * random()),
          ];
          const id = insertShape(tree, added, settings);
          same(model.items.has(id), false);
          model.add(id, added, settings);
          same(tree.remove(gone), model.items.delete(gone));
        }
        same(
          tree.query(-9, -9, 99, 99),
          model.candidates().map(({ id }) => id),
        );
        const { entered, exited } = tree.contacts();
        same({ entered: pairList(entered), exited: pairList(exited) }, model.contacts());
      }
    });
    fc.assert(property, { numRuns: 25 });
  });

  test.each([
    [[0, 1, 0], /each id once.*ids\[2\] repeats 0/],
    [[0, 4], /ids\[1\].*4 rows.*is 4/],
    [[-1], /ids\[0\].*-1/],
    [[0.5], /ids\[0\].*0\.5/],
    [["1"], /ids\[0\].*"1"/],
    [new Set([0]), /ids.*an array/],
    [[0, 3], /x in row 3.*NaN/],
  ])("%o is refused, and the tree is as it was", (ids, message) => {
    const tree = packedTree(backend);
    tree.load([0, 0, 1, 1, 0, 0, 1, 1]);
    tree.contacts();
    const x = [10, 20, 30, NaN];
    for (const shapes of [{ x, y: x }, x.flatMap((value) => [value, 0, 1, 1])]) {
      for (const method of ["load", "updateAll"]) expect(() => tree[method](shapes, { ids })).toThrow(message);
    }
    expect([tree.size, [...tree.pairs()], tree.contacts().exited.length]).toEqual([2, [0, 1], 0]);
  });
});
