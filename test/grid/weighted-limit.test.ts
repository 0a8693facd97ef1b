import { expect, test } from "vitest";
import { Grid } from "../../bindings";
import { BACKENDS, on } from "../support/backends";

test.each(BACKENDS)("a weighted search that finds nothing within maxCost is not the last word, on %s", (backend) => {
  const grid = on(backend, Grid.from(["111", "131", "113"], { cost: Number, backend }));
  // Only the way round the middle is within the limit. These options make the weighted run skip cells beyond it.
  const options = { maxCost: 5.5, heuristicWeight: 5, partial: true, maxExpansions: 1000 };
  const { status, cost } = grid.findPath({ x: 0, y: 0 }, { x: 2, y: 2 }, options);
  expect([status, cost]).toEqual(["found", expect.closeTo(4 + Math.SQRT2, 9)]);
});
