// Who a mover is, and so what it collides with.
import { describe, expect, test } from "vitest";
import { Quadtree } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { times } from "../support/character";
import { packedTree } from "../support/quadtree-scenes";
import { box } from "../support/shapes";

describe.each(BACKENDS)("a mover on %s", (backend) => {
  const treeOf = (shapeOf?) => on(backend, new Quadtree({ backend, shapeOf }));
  /** Whether `move`, `sweep` and `sweepAll` are stopped on the way 10 to the right. They must agree. */
  function isStopped(tree, mover, options?) {
    const verdicts = [
      tree.move(mover, 10, 0, options).dx < 10,
      tree.sweep(mover, 10, 0, options) !== undefined,
      tree.sweepAll(mover, 10, 0, options).length > 0,
    ];
    expect(new Set(verdicts).size).toBe(1);
    return verdicts[0];
  }

  test.each([
    [{ layer: 4, mask: 0 }, false],
    [{ layer: 4 }, false],
    [{ layer: 2, mask: 2 }, false],
    [{ layer: 2, mask: 1 }, true],
    [{ layer: 6 }, true],
  ])("on layer 1 with mask 2 is stopped by %j: %s, unless a mask is passed or it is not held", (options, expected) => {
    const [hero, other] = [box(0, 0, 4, 4), box(8, 0, 4, 4)];
    const [tree, packed] = [treeOf(), packedTree(backend)];
    tree.insert(hero, { layer: 1, mask: 2 });
    tree.insert(other, options);
    const id = packed.insertShape(hero, { layer: 1, mask: 2 });
    packed.insertShape(other, options);
    for (const [each, mover] of [
      [tree, hero],
      [packed, id],
    ]) {
      const verdicts = [undefined, { filter: () => true }, { mask: -1 }, { mask: 1 }].map((given) =>
        isStopped(each, mover, given),
      );
      expect([...verdicts, isStopped(each, box(4, 0, 1, 1))]).toEqual([expected, expected, true, false, true]);
    }
  });

  test("that is a sprite with an offset shape goes by dx and dy", () => {
    const tree = treeOf(({ x, y }) => box(x - 8, y - 8, 16, 16));
    const [sprite, wall] = [
      { x: 100, y: 100 },
      { x: 130, y: 100 },
    ];
    for (const item of [sprite, wall]) tree.insert(item);
    const walk = (run) =>
      times(10, () => {
        const { dx, dy } = tree.move(sprite, run, 0);
        tree.update(Object.assign(sprite, { x: sprite.x + dx, y: sprite.y + dy }));
        return { ...sprite };
      }).at(-1);
    expect([walk(0), walk(3)]).toEqual([
      { x: 100, y: 100 },
      { x: 114, y: 100 },
    ]);
  });

  test("that is the body of a held item counts as that item, as long as it is", () => {
    const tree = treeOf(({ body }) => body);
    const others = times(50, (i) => ({ body: box(i, 900, 1, 1) }));
    const [hero, trigger] = [{ body: box(0, 0, 12, 20) }, { body: box(14, 0, 4, 20) }];
    for (const item of [...others, hero]) tree.insert(item);
    tree.insert(trigger, { mask: 0 });
    expect([tree.move(hero.body, 1, 0).x, isStopped(tree, hero.body)]).toEqual([1, false]);
    for (const item of others) tree.remove(item);
    expect(isStopped(tree, hero.body)).toBe(false);
    for (const update of [() => tree.update(hero), () => tree.insert(hero), () => tree.updateAll()]) {
      const old = hero.body;
      hero.body = { ...old };
      update();
      expect([isStopped(tree, hero.body), tree.sweep(old, 10, 0)?.item]).toEqual([false, expect.anything()]);
    }
    tree.remove(hero);
    expect(isStopped(tree, hero.body)).toBe(true);
  });

  test("that `shapeOf` fills in for every item is just a shape", () => {
    const shared = box(0, 0, 4, 4);
    const tree = treeOf((x) => Object.assign(shared, { x }));
    for (const x of [50, 8]) tree.insert(x);
    expect(tree.sweep(Object.assign(shared, { x: 0 }), 10, 0)?.item).toBe(8);
  });
});
