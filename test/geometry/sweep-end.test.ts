// Every number here is exact in binary, so each motion ends on the surface itself and not a rounding away from it.
import { describe, expect, test } from "vitest";
import { Polygon, Quadtree } from "../../bindings";
import { BACKENDS, on } from "../support/backends";

const at = (x, y) => ({ x, y });

/** Each has its leftmost point, or the middle of its left side, at 0, 0. */
const OBSTACLES = {
  "a face": () => new Polygon([at(0, -8), at(8, 0), at(0, 8)]),
  "a tip": () => new Polygon([at(0, 0), at(8, -8), at(8, 8)]),
  "a segment": () => new Polygon([at(0, -8), at(0, 8)]),
  "a rounded face": () => new Polygon([at(2, -8), at(8, 0), at(2, 8)], { radius: 2 }),
  "a rounded tip": () => new Polygon([at(2, 0), at(8, -8), at(8, 8)], { radius: 2 }),
  "a capsule's side": () => new Polygon([at(2, -8), at(2, 8)], { radius: 2 }),
  "a capsule's end": () => new Polygon([at(2, 0), at(8, 0)], { radius: 2 }),
};

/** Each has its rightmost point, or the middle of its right side, at x, y. */
const MOVERS = {
  "a point": at,
  "a rectangle": (x, y) => ({ x: x - 4, y: y - 2, width: 4, height: 4 }),
  "a circle": (x, y) => ({ x: x - 2, y, radius: 2 }),
  "a polygon": (x, y) => Polygon.box(4, 4, { x: x - 2, y }),
  "a rounded polygon": (x, y) => Polygon.box(2, 2, { x: x - 2, y, radius: 1 }),
};

describe.each(BACKENDS)("on %s", (backend) => {
  test.each(Object.keys(OBSTACLES))("a sweep that ends exactly on %s is a hit at t = 1", (name) => {
    const tree = on(backend, new Quadtree({ backend }));
    tree.insert(OBSTACLES[name]());
    for (const [kind, moverAt] of Object.entries(MOVERS)) {
      const mover = moverAt(-16, 0);
      expect(tree.sweep(mover, 16, 0)?.t, kind).toBe(1);
      expect(tree.sweepAll(mover, 16, 0).map(({ t }) => t)).toEqual([1]);
      expect(tree.sweep(mover, 16 - 2 ** -30, 0), `${kind} that stops short`).toBeUndefined();
    }
    expect(tree.raycast(at(-16, 0), at(0, 0))?.t).toBe(1);
  });
});
