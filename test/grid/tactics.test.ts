import { describe, expect, it } from "vitest";
import { Grid } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { forMixes } from "../support/grid-mixes";
import { footprint, key } from "../support/grid-oracle";

const at = (x, y) => ({ x, y });

it("a range leaves no stop, and has a path to each cell at that cell's cost", () => {
  let [cutShort, byLink] = [0, 0];
  forMixes(150, {}, (scene) => {
    const [start, unit, stopAt] = [scene.point(), scene.unit(), [...scene.points(scene.pick([1, 12])), at(-1, 0)]];
    const seen = scene.model.seenBy(unit, start);
    const free = seen.reach([start]);
    const maxCost = scene.chance(0.5) ? Infinity : scene.costLimit(free);
    const covered = (position) => footprint(position, seen.unitSize).map(key);
    const stops = stopAt.map(key).filter((stop) => !covered(start).includes(stop));
    const endsMove = (position) => covered(position).some((cell) => stops.includes(cell));
    const moves = seen.moves.bind(seen);
    seen.moves = (here) => (endsMove(here) ? [] : moves(here));
    const expected = seen.reach([start], maxCost);
    cutShort += maxCost === Infinity && expected.size < free.size;

    const { cells, paths } = scene.ask((grid) => {
      const range = grid.movementRange(start, maxCost, { ...unit, stopAt });
      return { cells: range, paths: scene.model.cells().map(range.pathTo) };
    });
    const listed = (list) => list.map((cell) => `${key(cell)} ${cell.cost}`).sort();
    expect(listed(cells)).toEqual(listed([...expected.values()]));
    expect(cells.map(({ cost }) => cost)).toEqual([...expected.values()].map(({ cost }) => cost));
    const sumUp = (path) =>
      path[0] && [key(path[0]), key(path.at(-1)), seen.pathCost(path), path.slice(0, -1).some(endsMove)];
    const wanted = (cell) =>
      expected.has(key(cell)) ? [key(start), key(cell), expected.get(key(cell)).cost, false] : undefined;
    expect(paths.map(sumUp)).toEqual(scene.model.cells().map(wanted));
    byLink += paths.flat().some((point) => point.viaLink);
  });
  expect(Math.min(cutShort, byLink)).toBeGreaterThan(3);
});

describe.each(BACKENDS)("a range on %s", (backend) => {
  it("is a plain array whose paths outlast edits to it and to the grid", () => {
    const grid = on(backend, new Grid(5, 1, { backend }));
    const range = grid.movementRange(at(0, 0), 9, { stopAt: [at(0, 0), at(2, 0)] });
    expect(range).toStrictEqual([0, 1, 2].map((x) => ({ x, y: 0, cost: x })));
    range.reverse().pop().x = 7;
    range.pathTo(at(2, 0)).pop();
    grid.setWall(1, 0);
    grid.dispose();
    expect(range.pathTo(at(2, 0))).toEqual([at(0, 0), at(1, 0), at(2, 0)]);
    expect([range.pathTo(at(3, 0)), range.pathTo(at(-1, 0))]).toEqual([[], []]);
  });

  it("stops a large unit at a long front, near and far, on a large map", () => {
    const grid = on(backend, new Grid(200, 200, { backend, diagonals: "never" }));
    const stopAt = Array.from({ length: 200 }, (_, y) => at(103, y));
    for (const maxCost of [6, Infinity]) {
      const range = grid.movementRange(at(100, 100), maxCost, { unitSize: 2, stopAt });
      expect(Math.max(...range.map(({ x }) => x))).toBe(102);
      expect(range.pathTo(at(102, 104)).slice(-2)).toEqual([at(101, 104), at(102, 104)]);
    }
  });
});
