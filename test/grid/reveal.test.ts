import { describe, expect, test, vi } from "vitest";
import { Grid } from "../../bindings";
import { Shadowcaster } from "../../bindings/grid/sight/shadowcast";
import { forMixes } from "../support/grid-mixes";
import { DIAGONALS, distance, footprint, key, ModelGrid } from "../support/grid-oracle";
import { forSeeds, Scene } from "../support/grid-scenes";

const at = (x, y) => ({ x, y });

function isInCone(eye, { x, y }, cone) {
  if (cone === undefined || (x === eye.x && y === eye.y)) return true;
  const turn = Math.abs(Math.atan2(y - eye.y, x - eye.x) - Math.atan2(cone.y, cone.x));
  return Math.min(turn, 2 * Math.PI - turn) <= cone.angle / 2 + 1e-12;
}

function coneFor(scene) {
  const [x, y] = scene.chance(0.5) ? [scene.below(5) - 2, scene.pick([-1, 1, 3])] : [scene.random() - 0.5, 0];
  const angle = scene.pick([0, 0.25, 0.5, 1, 1.5, 2, 2 * scene.random()]) * Math.PI;
  return scene.chance(0.4) ? undefined : { x, y, angle };
}

function revealed(grid, eyes, radius, options) {
  const seen = new Uint8Array(grid.width * grid.height);
  grid.reveal(eyes, radius, seen, options);
  return [...seen.keys()].filter((cell) => seen[cell]).map((cell) => `${cell % grid.width},${(cell / grid.width) | 0}`);
}

const names = (cells) => cells.map(({ x, y }) => `${x},${y}`);

test("reveal and cones give the model's cells, with every kind of barrier", () => {
  forMixes(200, { maxSide: 18 }, (scene) => {
    const [eyes, cone] = [scene.points(3), coneFor(scene)];
    const radius = scene.pick([0, 1, Math.SQRT2, Math.sqrt(13), 8.5, 12, Infinity]);
    const { blocked, terrainCosts } = scene.unit();
    const options = { blocked, terrainCosts, cone };
    const views = eyes.map((eye) => {
      const cells = scene.model.fieldOfView(eye, radius, options).filter((cell) => isInCone(eye, cell, cone));
      expect(scene.ask((grid) => grid.fieldOfView(eye, radius, options))).toEqual(cells);
      return names(cells);
    });
    expect(new Set(scene.ask((grid) => revealed(grid, eyes, radius, options)))).toEqual(new Set(views.flat()));
  });
});

test.each([0.02, 0.15, 0.4])("reveal agrees with hasLineOfSight among walls on a share %d of the cells", (walls) => {
  const makeScene = (seed) => new Scene(seed, { size: [40, 36], even: true, walls: [walls] });
  forSeeds(30, makeScene, (scene) => {
    const [grid] = scene.grids;
    for (const radius of [7, 12, 15, 15.99, 16, 33]) {
      const [eye, cone] = [scene.point(), coneFor(scene)];
      const near = scene.model.cells().filter((cell) => distance(cell, eye) <= radius);
      const sees = (cell) => grid.hasLineOfSight(eye, cell);
      const floors = new Set(near.filter((cell) => !grid.isWall(cell.x, cell.y) && sees(cell)).map(key));
      const touchesFloor = ({ x, y }) => footprint(at(x - 1, y - 1), 3).some((cell) => floors.has(key(cell)));
      const shown = near.filter((cell) => sees(cell) || (grid.isWall(cell.x, cell.y) && touchesFloor(cell)));
      const expected = names(shown.filter((cell) => isInCone(eye, cell, cone)));
      expect(revealed(grid, [eye], radius, { cone }).join(" ")).toBe(expected.join(" "));
    }
  });
});

test.each(DIAGONALS)("reveal agrees with fieldOfView round every pair of walls that meet, with %s", (diagonals) => {
  const grid = new Grid(31, 31, { diagonals });
  for (const { x, y } of new ModelGrid(30, 30).cells()) {
    const blocked = (x - 14.5) * (y - 14.5) > 0 ? [at(x + 1, y), at(x, y + 1)] : [at(x, y), at(x + 1, y + 1)];
    const expected = names(grid.fieldOfView(at(15, 15), 15.9, { blocked }));
    expect(revealed(grid, [at(15, 15)], 15.9, { blocked }).join(" ")).toBe(expected.join(" "));
  }
});

test("reveal casts no beams within a radius of 16", () => {
  const casts = vi.spyOn(Shadowcaster.prototype, "cast");
  revealed(new Grid(40, 40), [at(20, 20)], 15.9);
  expect(casts).not.toHaveBeenCalled();
  revealed(new Grid(40, 40), [at(20, 20)], 16);
  expect(casts).toHaveBeenCalledOnce();
  casts.mockRestore();
});

test.each([2, 20])("at radius %i, reveal writes 1 and leaves all other bytes, also those round the array", (radius) => {
  const grid = Grid.from(["..#......", "..#......", "..#......", "..#......", "#########", "#######.."]);
  const buffer = new Uint8Array(3 + 54 + 3).fill(6);
  const eyes = [at(0, 0), at(8, 5)];
  grid.reveal(new Set(eyes).values(), radius, buffer.subarray(3, -3));
  const expected = new Uint8Array(buffer.length).fill(6);
  for (const { x, y } of eyes.flatMap((eye) => grid.fieldOfView(eye, radius))) expected[3 + 9 * y + x] = 1;
  expect(buffer).toEqual(expected);
});

test("a cone's edges belong to it, and its direction may have any length", () => {
  const grid = new Grid(5, 5);
  for (const x of [1, 1e-320, 1e308]) {
    const look = (angle) => names(grid.fieldOfView(at(2, 2), 3, { cone: { x, y: 0, angle } })).join(" ");
    expect(look(Math.PI / 2)).toBe("4,0 3,1 4,1 2,2 3,2 4,2 3,3 4,3 4,4");
    expect(look(0)).toBe("2,2 3,2 4,2");
    expect(look(Math.fround(2 * Math.PI)).split(" ")).toHaveLength(25);
  }
});

describe("reveal refuses bad input, and writes nothing", () => {
  const eyes = [at(1, 1)];
  test.each([
    [[at(1, 1), 2], TypeError, "Expected eyes to be iterable, but it is an object."],
    [[[at(1, 1), at(4, 0)], 2], RangeError, "Expected eyes[1].x to be a whole number from 0 to 3, but it is 4."],
    [[eyes, -1], RangeError, "Expected radius to be a number, 0 or more, but it is -1."],
    [[eyes, 2, new Array(12)], TypeError, "Expected seen to be a Uint8Array, but it is an array."],
    [[eyes, 2, new Float32Array(12)], TypeError, "Expected seen to be a Uint8Array, but it is an object."],
    [[eyes, 2, new Uint8Array(16)], RangeError, "Expected seen to have a byte for each of 12 cells, but it has 16."],
    [[eyes, 2, undefined, 1], TypeError, "Expected cone to be an object, but it is 1."],
    [[eyes, 2, undefined, { x: 0, y: 0, angle: 1 }], RangeError, "Expected cone to have a direction"],
    [[eyes, 2, undefined, { x: NaN, y: 0, angle: 1 }], RangeError, "Expected cone.x to be a finite number"],
    [[eyes, 2, undefined, { x: 1, y: 0, angle: 90 }], RangeError, "radians from 0 to 2π, but it is 90."],
    [[eyes, 2, undefined, { x: 1, y: 0 }], TypeError, "radians from 0 to 2π, but it is undefined."],
  ])("case %#", ([eyes, radius, seen = new Uint8Array(12), cone], type, message) => {
    const call = () => new Grid(4, 3).reveal(eyes, radius, seen, { cone });
    expect(call).toThrow(type);
    expect(call).toThrow(message);
    expect(seen.includes(1)).toBe(false);
  });
});
