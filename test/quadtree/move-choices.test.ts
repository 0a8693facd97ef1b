// Where a mover could be pushed or nudged in more ways than one, it goes the way that a player expects.
import { describe, expect, test } from "vitest";
import { Polygon, Quadtree } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { up } from "../support/character";
import { box, polygon, scenery } from "../support/shapes";

describe.each(BACKENDS)("the way that a mover goes, on %s", (backend) => {
  function afterChange(item, change, walls = []) {
    const tree = scenery(backend, [item, ...walls]);
    tree.update(Object.assign(item, change));
    return tree;
  }

  test("a press does not squeeze a hero down a slope that he can stand on", () => {
    const tree = afterChange(box(-99, 60, 200, 16), { y: 68 }, [polygon([-100, 50, 100, 150, -100, 150])]);
    expect(tree.move(box(0, 80, 12, 20), 0, 0, { up })).toMatchObject({ dx: 0, dy: 0 });
  });

  test("a lift that was a little way into its rider already still lifts him on its edge", () => {
    const tree = afterChange(box(0, 98, 48, 8), { y: 95 });
    expect(tree.move(box(47, 80, 12, 20), 0, 0, { up })).toMatchObject({ x: 47, y: 75 });
  });

  test("a thin wall that has passed right across the mover takes it along", () => {
    const tree = afterChange(box(-10, -50, 2, 100), { x: 60 });
    expect(tree.move(box(0, 0, 4, 4), 0, 0)).toMatchObject({ x: 62, y: 0 });
  });

  test("a bar that only turns pushes by the shortest way out", () => {
    const tree = afterChange(Polygon.box(40, 4, { x: 18, y: 0 }), { rotation: Math.PI / 2 });
    const arm = afterChange(polygon([0, -2, 40, -2, 40, 2, 0, 2]), { rotation: Math.PI / 2 });
    expect(tree.move(box(19, 10, 4, 4), 0, 0)).toMatchObject({ x: 20, y: 10 });
    expect(arm.move(box(1, 30, 4, 4), 0, 0)).toMatchObject({ x: 2, y: 30 });
  });

  test("`nudge` is the most for a whole move, however many corners it clips", () => {
    const tree = scenery(backend, [box(8, 20, 99, 4), box(6, 50, 99, 4)]);
    const moves = [3, 4].map((nudge) => tree.move(box(0, 0, 10, 10), 0, 80, { nudge }));
    expect(moves).toMatchObject([
      { x: -2, y: 40 },
      { x: -4, y: 80 },
    ]);
  });

  test("a mover that can slip past either side of a post takes the nearer", () => {
    const tree = scenery(backend, [box(0, 20, 1, 4)]);
    expect([-1, -2].map((x) => tree.move(box(x, 0, 4, 4), 0, 50, { nudge: 4 }).x)).toEqual([1, -4]);
  });

  test("a stride over a sill ends on the ground beyond it, with no `snap`", () => {
    const ground = box(-99, 100, 200, 9);
    const tree = scenery(backend, [ground, box(0, 97, 1, 3)]);
    const moved = tree.move(box(-13, 80, 12, 20), 30, 0, { up, stepHeight: 4 });
    expect(moved).toMatchObject({ x: expect.closeTo(17, 6), y: 80, floor: { item: ground } });
  });

  test("after `clear`, an old body is no longer taken for the item that has its id", () => {
    const tree = on(backend, new Quadtree({ backend, shapeOf: ({ body }) => body }));
    const [hero, wall] = [{ body: box(0, 0, 4, 4) }, { body: box(8, 0, 4, 4) }];
    tree.insert(hero);
    tree.clear();
    tree.insert(wall);
    expect(tree.move(hero.body, 10, 0).x).toBe(4);
  });
});
