// The TypeScript backend scans afresh each time, so it is the oracle for wasm's cache of jumps.
import { expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Grid } from "../../bindings";
import { BACKENDS, on } from "../support/backends";

function makeTwins(side, wallShare, diagonals, random) {
  const tiles = Array.from({ length: side * side }, () => random() < wallShare);
  return BACKENDS.map((backend) => on(backend, Grid.fromFlat(tiles, side, { backend, diagonals })));
}

function expectSamePath(twins, start, goal, options) {
  const [cached, fresh] = twins.map((grid) =>
    JSON.stringify(grid.findPath(start, goal, { algorithm: "jps", ...options })),
  );
  expect(cached).toBe(fresh);
}

test.each(["never", "noCornerCutting", "cornerCutting", "always"])(
  "with diagonals %s, cached jumps follow edits, blocked cells and new goals, on grids used in turn",
  (diagonals) => {
    const random = seededRandom(8);
    const side = 70;
    const point = () => ({ x: Math.floor(random() * side), y: Math.floor(random() * side) });
    const maps = [0.002, 0.03, 0.15, 0.33].map((wallShare) => ({
      wallShare,
      twins: makeTwins(side, wallShare, diagonals, random),
    }));
    const starts = Array.from({ length: 4 }, point);
    for (let round = 0; round < 3000; round++) {
      const { wallShare, twins } = maps[round % maps.length];
      // Now and then there are more edits than the log holds.
      for (let edits = random() < 0.02 ? 60 + (round % 90) : Math.floor(random() * 2); edits > 0; edits--) {
        const { x, y } = point();
        for (const grid of twins) grid.setWall(x, y, !grid.isWall(x, y));
        if (random() > wallShare + 0.1) for (const grid of twins) grid.setWall(x, y, false);
      }
      const blocked = random() < 0.2 ? Array.from({ length: round % 41 }, point) : [];
      expectSamePath(twins, starts[Math.floor(random() * starts.length)], point(), { blocked });
    }
  },
);

test("a full cache starts again", { tags: ["soak"] }, () => {
  // A sealed goal makes each search list the jumps of the whole map, which are more than the cache holds.
  const twins = makeTwins(1100, 0.1, "noCornerCutting", seededRandom(9));
  for (const grid of twins) {
    grid.fill({ x: 0, y: 0, width: 1100, height: 1 }, 1);
    grid.fill({ x: 1097, y: 1097, width: 3, height: 3 }, Infinity);
    grid.setWall(1098, 1098, false);
  }
  for (const x of [0, 700]) expectSamePath(twins, { x, y: 0 }, { x: 1098, y: 1098 }, { maxExpansions: 1e7 });
  expectSamePath(twins, { x: 0, y: 0 }, { x: 1099, y: 0 }, {});
});

test.each([1, 2])(
  "cost tables share jumps only while their walls and stops agree, with unitSize %i",
  { tags: ["soak"] },
  (unitSize) => {
    const random = seededRandom(10);
    const side = 40;
    const below = (count) => Math.floor(random() * count);
    const point = () => ({ x: below(side), y: below(side) });
    // Equal factors, and a factor that cancels a cell's own cost, leave out stops that the other tables have.
    const tables = [
      { 1: 2, 2: 3 },
      { 1: 3, 2: 2 },
      { 1: 2, 2: 2 },
      { 1: 0.5, 2: 4 },
      { 1: Infinity, 2: 3 },
      { 1: Infinity, 2: 0.5 },
    ];
    for (let map = 0; map < 40; map++) {
      const twins = makeTwins(side, 0.03, "noCornerCutting", random);
      const starts = [point(), point()];
      for (let round = 0; round < 120; round++) {
        const [x, y, edit] = [below(side - 3), below(side - 3), below(24)];
        for (const grid of twins) {
          if (edit < 6) grid.setWall(x, y, edit < 4);
          else if (edit < 9) grid.setTerrain(x, y, edit - 6);
          else if (edit === 9) grid.setStep({ x, y }, { x: x + 1, y }, false);
          else if (edit === 10) {
            for (let at = 0; at < 9; at++) grid.setTerrain(x + (at % 3), y + Math.floor(at / 3), at === 4 ? 2 : 1);
          } else if (edit === 11) {
            grid.setTerrain(x, y, 1);
            grid.setCost(x, y, 2);
          }
        }
        const terrainCosts = tables[below(tables.length)];
        expectSamePath(twins, starts[below(2)], point(), { algorithm: "auto", unitSize, terrainCosts });
      }
    }
  },
);
