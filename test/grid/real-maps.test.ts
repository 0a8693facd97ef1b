import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseMap, parseScenario } from "../../bench/support/movingai";
import { Grid } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { dataPath, describeWithData } from "../support/data";
import { DIAGONALS, ModelGrid } from "../support/grid-oracle";

const MAPS = [
  "32room_000",
  "AR0011SR",
  "Aftershock",
  "Berlin_0_256",
  "Boston_0_512",
  "Paris_0_1024",
  "arena",
  "brc000d",
  "brc202d",
  "den520d",
  "maze512-1-0",
  "random512-10-0",
];

function load(name, diagonals) {
  const read = (file) => readFileSync(dataPath("movingai", file), "utf8");
  const map = parseMap(read(`${name}.map`), name);
  const queries = parseScenario(read(`${name}.map.scen`), name, map);
  const grids = BACKENDS.map((backend) => on(backend, Grid.fromFlat(map.walls, map.width, { backend, diagonals })));
  const model = Object.assign(new ModelGrid(map.width, map.height, { diagonals }), { walls: map.walls, unitSize: 1 });
  return { queries, grids, model };
}

function sample(queries, count) {
  return Array.from({ length: count }, (_, i) => queries[Math.floor(((i + 0.5) * queries.length) / count)]);
}

function isRight(model, { start, goal, length, tolerance }, { status, path, cost }) {
  if (length === Infinity) return status === "unreachable";
  const joins = JSON.stringify([path[0], path.at(-1)]) === JSON.stringify([start, goal]);
  return joins && model.pathCost(path) === cost && Math.abs(cost - length) <= tolerance;
}

describeWithData("Moving AI maps", () => {
  test.each(MAPS)("%s: queries have their published lengths, by legal steps", { tags: ["soak"] }, (name) => {
    const { queries, grids, model } = load(name);
    // The maze has more steps to check than all the other maps together, several times over.
    const checked = name.startsWith("maze") ? sample(queries, 800) : queries;
    const wrong = checked.filter((query) => !isRight(model, query, grids[0].findPath(query.start, query.goal)));
    expect(wrong).toEqual([]);
    for (const algorithm of ["jps", "astar"]) {
      for (const query of sample(queries, 12)) {
        const [wasm, ts] = grids.map((grid) => grid.findPath(query.start, query.goal, { algorithm }));
        expect(isRight(model, query, wasm)).toBe(true);
        expect(JSON.stringify(ts)).toBe(JSON.stringify(wasm));
      }
    }
  });

  test.each(DIAGONALS)("jump point search agrees with a flow field under %s", { tags: ["soak"] }, (diagonals) => {
    for (const name of ["brc202d", "32room_000", "maze512-1-0", "random512-10-0"]) {
      const { queries, grids, model } = load(name, diagonals);
      const { goal } = queries[0];
      const field = grids[0].flowField(goal);
      for (const { start } of sample(queries, 10)) {
        const query = { start, goal, length: field.costAt(start.x, start.y), tolerance: 1e-3 };
        for (const grid of grids) expect(isRight(model, query, grid.findPath(start, goal))).toBe(true);
      }
    }
  });
});
