import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { collide, Quadtree } from "../../bindings";
import { Items } from "../../bindings/quadtree/store/items";
import { BACKENDS, on } from "../support/backends";
import { Model, overlaps, solidOf } from "../support/quadtree-oracle";
import { ITEM_OPTIONS, pick, SCENES, treeOptions } from "../support/quadtree-scenes";

const box = (x, y = 0) => ({ x, y, width: 1, height: 1 });
const shapeOf = (entity) => entity.body;
const names = (pairs) => pairs.map(([a, b]) => `${Math.min(a.id, b.id)},${Math.max(a.id, b.id)}`).sort();
const seeds = fc.noBias(fc.integer());

describe.each(BACKENDS)("Quadtree on %s", (backend) => {
  function holding(items, options = {}) {
    const tree = on(backend, new Quadtree({ ...options, backend }));
    for (const item of items) tree.insert(item);
    return tree;
  }

  test("matches brute force, with edits in between", () => {
    const property = fc.property(seeds, (seed) => {
      const random = seededRandom(seed);
      const options = treeOptions(random);
      const [tree, model] = [holding([], { ...options, shapeOf }), new Model(options.touching)];
      const shape = () => SCENES["whole numbers"](random, 20);
      const entities = Array.from({ length: 80 }, (_, id) => ({ id, body: shape() }));
      for (let step = 0; step < 400; step++) {
        const [entity, choice] = [pick(random, entities), random()];
        const held = model.items.get(entity.id);
        entity.body = shape();
        if (choice < 0.5) {
          const settings = pick(random, Object.values(ITEM_OPTIONS))(random);
          tree.insert(entity, settings);
          if (!held) model.add(entity.id, entity.body, settings);
          else model.move(Object.assign(held, settings).id, entity.body);
        } else if (choice < 0.7) expect(tree.remove(entity)).toBe(model.items.delete(entity.id));
        else if (choice < 0.8) {
          tree.updateAll();
          for (const item of model.items.values()) if (!item.static) model.move(item.id, entities[item.id].body);
        } else if (held) {
          tree.update(entity);
          model.move(entity.id, entity.body);
        }
        if (step % 20 > 0) continue;

        expect([...tree].map(({ id }) => id)).toEqual([...model.items.keys()]);
        const area = shape();
        const found = tree.query(area, { mask: ~2, filter: ({ id }) => id % 5 > 0 }).map(({ id }) => id);
        expect(found.sort((a, b) => a - b)).toEqual(model.query(area, { mask: ~2, filter: (id) => id % 5 > 0 }));
        const [pairs, visited, { entered, exited }] = [tree.pairs(), [], tree.contacts()];
        tree.forEachPair((a, b) => visited.push([a, b]));
        expect([names(pairs), visited]).toEqual([model.pairs(), pairs]);
        expect({ entered: names(entered), exited: names(exited) }).toEqual(model.contacts());
        const layerOf = ({ id }) => model.items.get(id).layer >>> 0;
        expect([...pairs, ...entered].filter(([a, b]) => layerOf(a) > layerOf(b))).toEqual([]);
      }
    });
    fc.assert(property, { numRuns: 15 });
  });

  test("queries answer with the objects, in the order of insertion", () => {
    const boxes = [box(4), box(0), box(2)];
    const tree = holding(boxes);
    expect(tree.query({ x: 2, y: 0, radius: 9 })).toEqual(boxes);
    expect(tree.nearest({ x: 0, y: 0 }, { count: 2, filter: ({ x }) => x > 0 })).toEqual([boxes[2], boxes[0]]);
    expect(tree.raycast({ x: 9, y: 0.5 }, { x: 0, y: 0.5 })?.item).toBe(boxes[0]);
    expect(tree.pairsWith(holding(["door"], { shapeOf: () => box(-1) }))).toEqual([[boxes[1], "door"]]);
  });

  test("an item that moved without `update` can be removed", () => {
    const boxes = Array.from({ length: 20 }, (_, i) => box(2 * i));
    const tree = holding(boxes);
    boxes[3].x = 1000;
    expect([tree.remove(boxes[3]), tree.has(boxes[3]), tree.size]).toEqual([true, false, 19]);
    expect(tree.query({ x: 0, y: 0, radius: 2000 }).length).toBe(19);
  });

  test.each([false, true])("shapeOf may remove an item that updateAll has yet to read (nested: %s)", (isNested) => {
    const entities = [0, 2, 4].map((x) => ({ body: box(x) }));
    let onRead: (() => void) | undefined;
    const tree = holding(entities, {
      shapeOf: ({ body }) => {
        const action = onRead;
        onRead = undefined;
        action?.();
        return body;
      },
    });
    for (const { body } of entities) body.x += 100;
    onRead = () => {
      if (isNested) tree.updateAll();
      tree.remove(entities[1]);
    };
    tree.updateAll();
    expect(tree.query({ x: 100, y: 0, radius: 9 })).toEqual([entities[0], entities[2]]);
  });

  test("width and height win over radius", () => {
    expect(holding([{ ...box(0), radius: 0 }]).query({ x: 1, y: 1 }).length).toBe(1);
  });

  test("a held mover is read afresh and never hits itself; one not held is a shape if it has x", () => {
    const [player, wall] = [{ body: box(5) }, { body: box(10) }];
    const tree = holding([player, wall], { shapeOf });
    player.body = box(0);
    expect(tree.sweep(player, 18, 0)).toMatchObject({ item: wall, t: 0.5, x: 9 });
    expect(tree.sweep(box(0), 18, 0)?.item).toBe(player);
    expect(tree.sweep({ body: box(7) }, 18, 0)?.item).toBe(wall);
    expect(tree.query(box(5))).toEqual([player]);
  });

  test("a visit may remove, insert and clear", () => {
    const tree = holding(Array.from({ length: 6 }, () => box(0)));
    const seen = new Set();
    const count = tree.forEachPair((a, b) => {
      for (const item of [a, b]) {
        seen.add(item);
        tree.remove(item);
        tree.insert(box(0));
      }
    });
    expect([count, seen.size, tree.forEachPair(() => tree.clear())]).toEqual([3, 6, 1]);
  });

  test("removed items exit their contacts, after `clear` too", () => {
    const boxes = [box(0), box(0.5)];
    const tree = holding(boxes);
    tree.contacts();
    tree.clear();
    tree.insert(box(7));
    expect(tree.contacts()).toEqual({ entered: [], exited: [boxes] });
  });

  test("`dispose` lets go of the tree's memory, though the tree is kept", async () => {
    const add = vi.spyOn(Items.prototype, "add");
    const tree = holding([box(0)]);
    const memory = new WeakRef(add.mock.contexts[0]);
    add.mockClear();
    add.mockRestore();
    tree.dispose();
    await new Promise((resolve) => setTimeout(resolve));
    setFlagsFromString("--expose-gc");
    runInNewContext("gc")();
    expect([memory.deref() === undefined, tree.backend]).toEqual([true, backend]);
  });

  test("`remove`, `clear`, `dispose` and `collide` let go of the objects", async () => {
    const trees = [holding([]), holding([]), holding([]), holding([])];
    const releases = [
      (tree, items) => items.map((item) => tree.remove(item)),
      (tree) => tree.clear(),
      (tree) => [tree.contacts(), tree.dispose()],
      (tree) => [tree.contacts(), tree.clear(), tree.contacts()],
    ];
    const references = trees.flatMap((tree, i) => {
      const items = [box(0), box(0)];
      for (const item of items) tree.insert(item);
      tree.updateAll();
      tree.pairs();
      collide(items, () => {}, { backend });
      releases[i](tree, items);
      return items.map((item) => new WeakRef(item));
    });
    await new Promise((resolve) => setTimeout(resolve));
    setFlagsFromString("--expose-gc");
    runInNewContext("gc")();
    expect(references.filter((reference) => reference.deref())).toEqual([]);
    expect([trees[0].size, trees[1].size, trees[3].size]).toEqual([0, 0, 0]);
  });
});

describe.each(BACKENDS)("collide on %s", (backend) => {
  test("matches the double loop, with items listed twice or in both groups", () => {
    const property = fc.property(seeds, fc.nat(120), fc.nat(120), (seed, sizeA, sizeB) => {
      const random = seededRandom(seed);
      const options = { ...treeOptions(random), backend, shapeOf };
      const all = Array.from({ length: 200 }, (_, id) => ({ id, body: SCENES["whole numbers"](random, 20) }));
      const [groupA, groupB] = [sizeA, sizeB].map((length) => Array.from({ length }, () => pick(random, all)));
      for (const groups of [[groupA], [groupA, groupB], [groupA, groupA]]) {
        const seconds = groups.at(-1);
        const meets = (a, b) => a !== b && overlaps(solidOf(a.body), solidOf(b.body), options.touching);
        const expected = new Set(names(groupA.flatMap((a) => seconds.filter((b) => meets(a, b)).map((b) => [a, b]))));
        const visited = [];
        const iterables = groups.map((group) => (seed % 2 ? group : group.values()));
        expect(collide(...iterables, (a, b) => visited.push([a, b]), options)).toBe(expected.size);
        expect(names(visited)).toEqual([...expected]);
        expect(visited.every(([a, b]) => groupA.includes(a) && seconds.includes(b))).toBe(true);
      }
    });
    fc.assert(property, { numRuns: 40 });
  });

  test("a visit may collide again, empty the array, or throw", () => {
    const boxes = [box(0), box(0), box(0)];
    const visit = (a, b) => {
      boxes.length = 0;
      expect(collide([a, b], [box(1), box(9)], () => {}, { backend })).toBe(2);
    };
    expect(collide(boxes, visit, { backend })).toBe(3);
    expect(() => collide([box(0), box(1)], () => expect.fail("thrown"), { backend })).toThrow("thrown");
    expect(collide([box(0), box(1)], () => {}, { backend })).toBe(1);
  });
});
