import { describe, expect, it } from "vitest";
import { readTiled } from "../../bindings/levels";
import { BACKENDS, on } from "../support/backends";
import { idsIn, objectLayer, outlines, picture, TILESET, tiledMap, tileLayer } from "../support/levels";

const tiles = [
  { id: 1, properties: [{ name: "collides", type: "bool", value: true }] },
  { id: 2, properties: [{ name: "cost", type: "float", value: 4 }] },
];
const MAP = tiledMap(
  [
    tileLayer([1, 3, 1, 1, 3, 2], { name: "ground" }),
    { type: "group", name: "built", layers: [tileLayer([0, 1, 0, 0, 0, 0])] },
    objectLayer([{ type: "crate", x: 2, y: 12, width: 5, height: 5 }]),
  ],
  { tilesets: [{ ...TILESET, tiles }] },
);

describe("Level", () => {
  it.each([
    [undefined, ".../..."],
    ["walls", ".#./..."],
    ["built", ".#./..."],
    [["walls", "things"], ".#./#.."],
    [(thing) => thing.properties.collides, ".../..#"],
    [(thing) => thing.type === "crate", ".../#.."],
  ])("makes walls of %s", async (solid, expected) => {
    expect(picture((await readTiled(MAP)).toGrid({ solid }))).toBe(expected);
  });

  it.each(BACKENDS)("takes costs and a grid's options, and keeps the cost under a wall, on %s", async (backend) => {
    const cost = ([ground]) => ground.properties.cost ?? 1;
    const grid = on(backend, (await readTiled(MAP)).toGrid({ solid: "walls", cost, diagonals: "never", backend }));
    expect(grid.findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost).toBe(7);
    grid.setWall(1, 0, false);
    expect(grid.getCost(1, 0)).toBe(4);
  });

  it("takes kinds of terrain from tiles, under walls too", async () => {
    const grid = (await readTiled(MAP)).toGrid({ solid: "walls", terrain: ([ground]) => ground.id });
    expect([0, 1, 2].map((x) => grid.getTerrain(x, 0))).toEqual([0, 2, 0]);
    expect(grid.isReachable({ x: 0, y: 0 }, { x: 2, y: 0 }, { terrainCosts: { 2: Infinity } })).toBe(false);
  });

  it("makes a wall of a solid cell whatever its cost, and of any other that costs Infinity", async () => {
    const level = await readTiled(MAP);
    const cost = (_, x, y) => [1, undefined, Infinity][x + 3 * y] ?? (y === 1 ? 1 : undefined);
    expect(picture(level.toGrid({ solid: "walls", cost }))).toBe(".##/...");
    expect(() => level.toGrid({ cost })).toThrow(/cost/);
  });

  it("gives shapes that the caller may change", async () => {
    const level = await readTiled(MAP);
    level.toShapes("things")[0].x = 99;
    expect(level.toShapes("things")).toEqual([{ x: 2, y: 12, width: 5, height: 5 }]);
  });

  it("answers for cells off the grid, and refuses bad arguments", async () => {
    const level = await readTiled(MAP);
    expect([level.tilesAt(-1, 0), level.tilesAt(3, 0)]).toEqual([[], []]);
    expect(level.cellAt({ x: -1, y: 20 })).toEqual({ x: -1, y: 2 });
    expect(() => level.toGrid({ solid: "Walls" })).toThrow(
      'it is "Walls". The level has "ground", "walls", "things", "built".',
    );
    expect(() => level.toShapes()).toThrow(/^Expected solid/);
    expect(() => level.toGrid(["walls"])).toThrow(/^Expected options/);
    expect(() => level.toGrid({ cost: 1 })).toThrow(/^Expected cost/);
    expect(() => level.tilesAt(0.5, 0)).toThrow(/^Expected x/);
    expect(() => level.cellAt({ x: 0, y: Number.NaN })).toThrow(/^Expected pixel\.y/);
  });

  it("projects an isometric map's cells and objects to the screen", async () => {
    const level = await readTiled({ ...MAP, orientation: "isometric", tilewidth: 20 });
    expect(level.cellCenter({ x: 2, y: 0 })).toEqual({ x: 40, y: 15 });
    expect(level.cellAt({ x: 31, y: 15 })).toEqual({ x: 2, y: 0 });
    expect(level.cellAt({ x: 32, y: 12 })).toEqual({ x: 1, y: 0 });
    expect(outlines(level.objects[0].shapes)).toBe("10,12 10,7 15,9.5 5,9.5");
    expect(picture(level.toGrid({ solid: "walls" }))).toBe(".#./...");
    expect(picture(level.toGrid({ solid: "things" }))).toBe(".../#..");
    expect(outlines(level.toShapes("walls"))).toBe("20,10 30,15 30,5 40,10");
  });

  it.each([
    ["staggered", "toGrid", "toShapes"],
    ["staggered", "toHexGrid", "toShapes"],
    ["hexagonal", "toGrid", "toHexGrid"],
    ["orthogonal", "toHexGrid", "toGrid"],
  ])("says what a %s map has in place of %s", async (orientation, method, other) => {
    const level = await readTiled({ ...MAP, orientation });
    expect([idsIn(level), level.objects[0].x]).toEqual(["0 2+0 0/0 2 1", 2]);
    expect(() => level[method]()).toThrow(`orientation is ${orientation}. Use ${other}`);
  });

  it("keeps viaLink in cellCenter, so that a follower jumps", async () => {
    const level = await readTiled(MAP);
    const grid = level.toGrid({ solid: (thing) => thing.id === 2 });
    grid.addLink({ x: 0, y: 0 }, { x: 2, y: 0 }, 1);
    const { path } = grid.findPath({ x: 0, y: 0 }, { x: 2, y: 1 });
    expect(path.map((cell) => level.cellCenter(cell))).toEqual([
      { x: 5, y: 5 },
      { x: 25, y: 5, viaLink: true },
      { x: 25, y: 15 },
    ]);
  });
});
