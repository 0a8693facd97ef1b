import { afterEach, expect, test, vi } from "vitest";
import { Polygon } from "../../bindings";
import { MAX_POINTS } from "../../bindings/geometry/polygon/hull";
import { APART, OVERLAPPING } from "../../bindings/geometry/solid";
import { Polygons } from "../../bindings/quadtree/store/polygons";
import { BACKENDS } from "../support/backends";
import { packedTree } from "../support/quadtree-scenes";

afterEach(() => vi.restoreAllMocks());

/** 20 long and 4 thick, so that the circles in and round it settle little. */
const OVAL = Array.from({ length: MAX_POINTS }, (_, corner) => {
  const angle = (2 * Math.PI * corner) / MAX_POINTS;
  return { x: 10 * Math.cos(angle), y: 2 * Math.sin(angle) };
});

test.each(BACKENDS)("poses alone settle a clear pair of polygons with the most corners, on %s", (backend) => {
  const compare = vi.spyOn(Polygons.prototype, "compare");
  const rotation = Math.PI / 4;
  for (const [along, across, verdict] of [
    [0, 4.1, APART],
    [0, -4.1, APART],
    [6, 3.5, OVERLAPPING],
    [-6, -3.5, OVERLAPPING],
  ]) {
    const tree = packedTree(backend);
    tree.insertShape(new Polygon(OVAL, { rotation }));
    tree.insertShape(
      new Polygon(OVAL, { rotation, x: (along - across) * Math.SQRT1_2, y: (along + across) * Math.SQRT1_2 }),
    );
    compare.mockClear();
    expect([...tree.pairs()]).toEqual(verdict === APART ? [] : [0, 1]);
    expect(compare).toHaveLastReturnedWith(verdict);
  }
});
