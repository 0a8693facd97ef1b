import { expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Grid } from "../../bindings";
import { forMixes } from "../support/grid-mixes";
import { DIAGONALS, distance, footprint, key, ModelGrid } from "../support/grid-oracle";

test("line of sight agrees with plain geometry, both ways", () => {
  let clear = 0;
  forMixes(400, {}, (scene) => {
    for (let round = 0; round < 15; round++) {
      const [from, to, options] = [scene.point(), scene.point(), scene.lineOptions()];
      const expected = scene.model.hasLineOfSight(from, to, options);
      const answers = scene.ask((grid) => [
        grid.hasLineOfSight(from, to, options),
        grid.hasLineOfSight(to, from, options),
      ]);
      expect(answers).toEqual([expected, expected]);
      clear += expected;
      scene.edit();
    }
  });
  expect(clear).toBeGreaterThan(1000);
});

test("fieldOfView gives the model's cells, each once", () => {
  forMixes(400, { maxSide: 18 }, (scene) => {
    const from = scene.point();
    const radius = scene.pick([0, 1, Math.SQRT2, Math.sqrt(13), 5, 8.5, 12, Infinity, Infinity]);
    const { blocked, terrainCosts } = scene.unit();
    const cells = scene.ask((grid) => grid.fieldOfView(from, radius, { blocked, terrainCosts }));
    expect(cells).toEqual(scene.model.fieldOfView(from, radius, { blocked, terrainCosts }));
  });
});

test.each([
  [90, 70, 31],
  [90, 70, 32],
  [90, 70, 47.5],
  [300, 260, Infinity],
])("fieldOfView agrees with hasLineOfSight on %i × %i, at radius %d", (width, height, radius) => {
  const random = seededRandom(width);
  for (const diagonals of radius < Infinity ? DIAGONALS : ["cornerCutting"]) {
    const tiles = Array.from({ length: width * height }, () => random() < 150 / (width * height));
    const grid = Grid.fromFlat(tiles, width, { diagonals });
    const from = { x: Math.floor(random() * width), y: Math.floor(random() * height) };
    const near = new ModelGrid(width, height).cells().filter((cell) => distance(cell, from) <= radius);
    const sees = (cell) => grid.hasLineOfSight(from, cell);
    const floors = new Set(near.filter((cell) => !grid.isWall(cell.x, cell.y) && sees(cell)).map(key));
    const touchesFloor = ({ x, y }) => footprint({ x: x - 1, y: y - 1 }, 3).some((cell) => floors.has(key(cell)));
    const shown = (cell) => (grid.isWall(cell.x, cell.y) ? touchesFloor(cell) || sees(cell) : floors.has(key(cell)));
    expect(grid.fieldOfView(from, radius).map(key).join(" ")).toBe(near.filter(shown).map(key).join(" "));
  }
});

test("smooth keeps a path walkable, with its ends and links, and isPathClear follows edits", () => {
  let [dropped, spoiled] = [0, 0];
  const linkEnds = (points) => points.filter((point, i) => point.viaLink || points[i + 1]?.viaLink);
  forMixes(500, {}, (scene) => {
    const options = scene.lineOptions();
    const path = scene.walk(options);
    const smoothed = scene.ask((grid) => grid.smooth(path, options));
    expect([smoothed[0], smoothed.at(-1), linkEnds(smoothed)]).toEqual([path[0], path.at(-1), linkEnds(path)]);
    expect(scene.model.isPathClear(smoothed, options)).toBe(true);
    dropped += path.length - smoothed.length;
    for (let round = 0; round < 5; round++) {
      for (const each of [path, smoothed]) {
        const isClear = scene.ask((grid) => grid.isPathClear(each, options));
        expect(isClear).toBe(scene.model.isPathClear(each, options));
        spoiled += !isClear;
      }
      scene.edit();
    }
  });
  expect(dropped).toBeGreaterThan(800);
  expect(spoiled).toBeGreaterThan(150);
});

test("a blocked cell and a barred kind hide what a wall does, in every column of a wide view", () => {
  for (let x = 1; x < 70; x++) {
    const grid = new Grid(70, 1);
    grid.setTerrain(x, 0, 1);
    for (const options of [{ blocked: [{ x, y: 0 }] }, { terrainCosts: { 1: Infinity } }]) {
      expect(grid.fieldOfView({ x: 0, y: 0 }, Infinity, options)).toHaveLength(x + 1);
    }
  }
});
