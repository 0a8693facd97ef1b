// An edited grid has to answer as its clone does, which has cached nothing.
import { describe, expect, test } from "vitest";
import { hills } from "../../bench/scenes/terrain";
import { Grid } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { MixedScene } from "../support/grid-mixes";
import { footprint } from "../support/grid-oracle";
import { forSeeds } from "../support/grid-scenes";
import { validateCaches } from "../support/grid-validators";

const at = (x, y) => ({ x, y });

/** Most of its edits are within two cells of the border of a cluster, or of a tile of stops. */
class BorderScene extends MixedScene {
  constructor(seed, shape) {
    super(seed, { size: seed & 1 ? [70, 35] : [35, 70], bare: true, walls: [0, 0.03, 0.2], ...shape });
  }

  editAtBorder() {
    const near = (length) => Math.min(this.pick([16, 32, 32, 64]) + this.below(5) - 2, length - 1);
    const anywhere = this.point.bind(this);
    const { width, height } = this.model;
    this.point = () => ({ ...anywhere(), ...(this.chance(0.5) ? { x: near(width) } : { y: near(height) }) });
    this.edit();
    delete this.point;
  }
}

function answersOf(grid, { start, goal, options }) {
  const { status, path, cost } = grid.findPath(start, goal, options);
  return JSON.stringify([status, path, cost, grid.isReachable(start, goal, options)]);
}

/** Edits a grid whose caches are full, and after each batch compares its answers and its caches with a clone's. */
function checkEdits(scene, grid, units, extra) {
  const starts = [at(1, 1), scene.point()];
  for (let round = 0; round < 4; round++) {
    for (const unit of units) grid.prepare({ ...unit, ...extra });
    for (let left = scene.pick([1, 3, 12]); left > 0; left--) scene.editAtBorder();
    const clone = grid.clone();
    for (const unit of units) {
      const { width, height } = grid;
      const trip = {
        start: scene.pick(starts),
        goal: at(width - 2 - scene.below(3), height - 2 - scene.below(3)),
        options: { ...unit, ...extra, partial: scene.chance(0.3) },
      };
      expect(answersOf(grid, trip)).toBe(answersOf(clone, trip));
    }
    validateCaches(grid, units, extra.approximate ? [] : starts);
  }
}

test("on uneven ground, an edited grid answers as its clone does", () => {
  const makeScene = (seed) => new BorderScene(seed, { palettes: [[1, 2, 5, 9]] });
  forSeeds(12, makeScene, (scene) => {
    const unit = scene.pick([{}, {}, { unitSize: 2 }, { terrainCosts: scene.tables[0] }]);
    checkEdits(scene, scene.grids[+scene.chance(0.25)], [unit], { approximate: true });
  });
});

test("on even ground, an edited grid answers as its clone does", () => {
  const makeScene = (seed) => new BorderScene(seed, { even: true });
  forSeeds(16, makeScene, (scene) => {
    const unitSize = scene.pick([1, 1, 2]);
    const tables = [2, 3].map((factor) => ({ unitSize, terrainCosts: { 1: 2, 2: factor } }));
    checkEdits(scene, scene.grids[+scene.chance(0.25)], [{}, ...tables], {});
  });
});

describe.each(BACKENDS)("on %s", (backend) => {
  const hilly = (side) => on(backend, Grid.fromFlat(hills(side).costs, side, { cost: Number, backend }));

  test.each([30, 31, 32, 33, 34])("clusters follow a road that is laid beside their border, at %i", (line) => {
    const grid = hilly(48);
    grid.prepare({ approximate: true });
    grid.setCost(line, 7, 0.01);
    grid.setCost(7, line, 0.01);
    grid.setCost(line, 40, 0.01);
    grid.fill({ x: line, y: 18, width: 1, height: 6 }, Infinity);
    validateCaches(grid, [{}]);
  });

  test("every cache starts afresh after more edits than the log holds", () => {
    const grid = hilly(48);
    grid.prepare({ approximate: true });
    grid.setWall(40, 40);
    for (let i = 0; i < 48 * 48; i++) grid.setWall(3, 3, i % 2 === 0);
    validateCaches(grid, [{}], [at(0, 0)]);
    expect(grid.isReachable(at(0, 0), at(40, 40))).toBe(false);
  });

  test("cost tables stop sharing jumps when an edit gives them different stops beside it", () => {
    const grid = on(backend, new Grid(40, 40, { backend }));
    for (const { x, y } of footprint(at(10, 10), 20)) grid.setTerrain(x, y, 1);
    const units = [2, 9].map((factor) => ({ terrainCosts: { 1: 2, 2: factor } }));
    validateCaches(grid, units, [at(20, 20)]);
    // On the rim of the patch, the cell itself is a stop for both.
    grid.setTerrain(10, 20, 2);
    validateCaches(grid, units, [at(20, 20)]);
  });

  test("an approximate path does not climb a ledge in its goal's cluster", () => {
    const grid = hilly(96);
    const goal = at(80, 80);
    for (let i = 70; i < 90; i++) {
      grid.setStep(at(69, i), at(70, i), false);
      grid.setStep(at(i, 69), at(i, 70), false);
    }
    const [exact, rough] = [false, true].map((approximate) => grid.findPath(at(2, 2), goal, { approximate }));
    expect([grid.isPathClear(rough.path), rough.expanded < exact.expanded / 10]).toEqual([true, true]);
  });
});
