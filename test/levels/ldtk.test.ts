import { describe, expect, it } from "vitest";
import { readLdtk } from "../../bindings/levels";
import { idsIn, ldtkLayer, ldtkLevel, ldtkProject, picture, reader } from "../support/levels";

const GROUND = ldtkLayer("Ground", "IntGrid", { intGridCsv: [1, 0, 3, 1, 1, 0] });
const readOne = async (layers, more) => (await readLdtk(ldtkProject([ldtkLevel(layers, more)])))[0];
const tile = (x, y, t) => ({ px: [x, y], t, f: 1 });

describe("readLdtk", () => {
  it("reads IntGrid values with their names, at a negative place in the world", async () => {
    const level = await readOne([{ ...GROUND, autoLayerTiles: [tile(10, 0, 1)] }]);
    expect(level).toMatchObject({ name: "Cave", width: 3, height: 2, tileWidth: 10, tileHeight: 10 });
    expect(idsIn(level)).toBe("1 . 3/1 1 .");
    expect(level.tilesAt(0, 0)).toEqual([
      { layer: "Ground", layerPath: "Ground", id: 1, tileset: "", type: "rock", properties: {} },
    ]);
    expect(picture(level.toGrid({ solid: ({ type }) => type === "rock" }))).toBe("#../##.");
    expect(level.toShapes(({ id, type }) => id === 3 && type === "")).toEqual([
      { x: -80, y: -40, width: 10, height: 10 },
    ]);
    expect(level.cellAt({ x: -81, y: -30 })).toEqual({ x: 1, y: 1 });
  });

  it("reads stacked tiles, automatic ones, and their tags, bottom first", async () => {
    const level = await readOne([
      ldtkLayer("Props", "Tiles", { gridTiles: [tile(0, 0, 0), tile(0, 0, 2)] }),
      ldtkLayer("Moss", "AutoLayer", { autoLayerTiles: [tile(0, 0, 3), tile(18, 11, 1), tile(-10, 0, 1)] }),
    ]);
    expect([level.layers, idsIn(level)]).toEqual([["Moss", "Props"], "3+0+2 . ./. . 1"]);
    expect(level.tilesAt(0, 0)[2]).toMatchObject({ tileset: "Art", properties: { Sharp: true, customData: "ouch" } });
    expect(picture(level.toGrid({ solid: ({ properties }) => properties.Sharp }))).toBe("#../...");
  });

  it("places an entity by its pivot, with its fields", async () => {
    const fieldInstances = [
      { __identifier: "patrol", __value: [{ cx: 1, cy: 0 }] },
      { __identifier: "__proto__", __value: null },
    ];
    const bat = {
      __identifier: "Bat",
      iid: "a1",
      px: [15, 20],
      __pivot: [0.5, 1],
      width: 8,
      height: 6,
      fieldInstances,
    };
    const level = await readOne([ldtkLayer("Life", "Entities", { entityInstances: [bat], __pxTotalOffsetX: 1 })]);
    const [{ properties, ...rest }] = level.objects;
    const shapes = [{ x: -88, y: -26, width: 8, height: 6 }];
    const pose = { x: -84, y: -20, width: 8, height: 6, rotation: 0, visible: true };
    expect(rest).toEqual({
      id: "a1",
      layer: "Life",
      layerPath: "Life",
      name: "Bat",
      type: "Bat",
      ...pose,
      tags: [],
      shapes,
    });
    expect(Object.entries(properties)).toEqual(fieldInstances.map(Object.values));
    expect(picture(level.toGrid({ solid: "Life" }))).toBe(".../.#.");
  });

  it("lays a coarser layer's tile on each cell that it covers", async () => {
    const level = await readOne([ldtkLayer("Big", "IntGrid", { __gridSize: 20, intGridCsv: [3, 0] }), GROUND]);
    expect(idsIn(level)).toBe("1+3 3 3/1+3 1+3 .");
    expect(picture(level.toGrid({ solid: "Big" }))).toBe("##./##.");
    expect(level.toShapes("Big")).toEqual([{ x: -100, y: -40, width: 20, height: 20 }]);
  });

  it("follows the cells of a level that was resized by part of a cell", async () => {
    const shifted = (pxOffsetX, __cWid) => ({ pxOffsetX, __pxTotalOffsetX: pxOffsetX, __cWid });
    const big = ldtkLayer("Big", "IntGrid", { __gridSize: 20, intGridCsv: [3], ...shifted(14, 1) });
    const level = await readOne([big, { ...GROUND, ...shifted(4, 3) }], { pxWid: 34 });
    expect(idsIn(level)).toBe("1 3 3+3/1 1+3 3");
    expect(picture(level.toGrid({ solid: "Big" }))).toBe(".##/.##");
    expect(level.cellCenter({ x: 0, y: 0 })).toEqual({ x: -91, y: -35 });
    expect(level.toShapes("Ground")[0]).toMatchObject({ x: -96, y: -40 });
  });

  it("reads several worlds and separate level files, and starts a linear layout's levels at 0, 0", async () => {
    const summary = ldtkLevel(null, { identifier: "Far", externalRelPath: "game\\Far.ldtkl" });
    const worlds = [
      { identifier: "Over", worldLayout: "GridVania", levels: [ldtkLevel([GROUND])] },
      { identifier: "Under", worldLayout: "LinearVertical", levels: [summary] },
    ];
    const read = reader({
      "game/Far.ldtkl": `\uFEFF${JSON.stringify(ldtkLevel([GROUND]), null, 1).replaceAll("\n", "\r\n")}`,
    });
    const levels = await readLdtk(JSON.stringify(ldtkProject([], { worlds, worldLayout: null })), read);
    expect(levels.map((level) => [level.name, level.cellCenter({ x: 0, y: 0 }), idsIn(level)])).toEqual([
      ["Cave", { x: -95, y: -35 }, "1 . 3/1 1 ."],
      ["Far", { x: 5, y: 5 }, "1 . 3/1 1 ."],
    ]);
  });

  it("moves walls by a layer's offset, and cells by the remainder that all layers share", async () => {
    const level = await readOne([{ ...GROUND, __pxTotalOffsetX: 12 }]);
    expect(picture(level.toGrid({ solid: "Ground" }))).toBe(".#./.##");
    expect(level.cellCenter({ x: 1, y: 0 })).toEqual({ x: -83, y: -35 });
    const big = ldtkLayer("Big", "IntGrid", { __gridSize: 20, intGridCsv: [3, 0], __pxTotalOffsetY: 9 });
    expect(picture((await readOne([big, GROUND])).toGrid({ solid: "Big" }))).toBe(".../##.");
  });

  it("takes the size of a cell from a layer of entities only if there is no other", async () => {
    const life = ldtkLayer("Life", "Entities", { __gridSize: 2 });
    expect(await readOne([life, GROUND])).toMatchObject({ width: 3, height: 2, tileWidth: 10 });
    expect(await readOne([life])).toMatchObject({ width: 15, height: 10, tileWidth: 2 });
  });

  it("gives a level's id, depth, neighbours and bounds, and an entity's tags, tile and points", async () => {
    const fieldInstances = [{ __identifier: "post", __value: { cx: 3, cy: 1 } }];
    const __tile = { tilesetUid: 2, x: 13, y: 13, w: 10, h: 10 };
    const bat = { __identifier: "Bat", __tags: ["foe"], __tile, px: [0, 0], width: 8, height: 6, fieldInstances };
    const life = ldtkLayer("Life", "Entities", { __gridSize: 4, visible: false, entityInstances: [bat] });
    const __neighbours = [{ levelIid: "b2", dir: "ne" }];
    const level = await readOne([life, GROUND], { iid: "a1", worldDepth: -1, __neighbours, pxWid: 27 });
    expect(level).toMatchObject({ id: "a1", depth: -1, neighbors: [{ id: "b2", direction: "ne" }] });
    expect(level).toMatchObject({ orientation: "orthogonal", bounds: { x: -100, y: -40, width: 27, height: 20 } });
    expect(level.objects).toMatchObject([{ tags: ["foe"], tile: { id: 3, tileset: "Art" } }]);
    const heading = { name: "Life", path: "Life", type: "", properties: {}, visible: false, cellSize: 4 };
    expect(level.layer("Life")).toEqual(heading);
  });

  it("reads a project of LDtk 0.7, and says what to do with an older one", async () => {
    const ground = { ...GROUND, intGridCsv: undefined, intGrid: [{ coordId: 4, v: 0 }] };
    const life = ldtkLayer("Life", "Entities", { entityInstances: [{ __identifier: "Bat", px: [0, 0] }] });
    const __neighbours = [{ levelUid: 8, dir: "e" }];
    const project = ldtkProject([ldtkLevel([life, ground], { uid: 7, __neighbours })], { jsonVersion: "0.7.2" });
    project.defs.entities = [{ identifier: "Bat", width: 8, height: 6 }];
    const [level] = await readLdtk(project);
    expect(picture(level.toGrid({ solid: ["Ground", "Life"] }))).toBe("#../.#.");
    expect(level).toMatchObject({ id: "7", neighbors: [{ id: "8" }] });
    await expect(readLdtk({ ...project, jsonVersion: "0.6.2" })).rejects.toThrow(/format 0\.6\.2.*save it again/);
  });

  it.each([
    [{ intGridCsv: [1] }, /layer "Ground" of level "Cave".*wrong length: 1 values, where 3 × 2 needs 6/],
    [{ intGridCsv: [0, 0, 0, 0, 2, 0] }, /layer "Ground".*value 2 at 1, 1 is unknown/],
    [{ __cWid: 2, __cHei: 3 }, /layer "Ground".*2 × 3 cells/],
    [{ __type: "Tiles", gridTiles: [tile(0, 0, 4)] }, /layer "Ground".*tileset "Art" has no such tile/],
    [{ __type: "Tiles", gridTiles: [tile(30, 0, 0)] }, /layer "Ground".*outside/],
    [{ pxOffsetX: -1e9 }, /past a grid's limit/],
  ])("refuses a layer with %j", async (fault, message) => {
    await expect(readOne([{ ...GROUND, ...fault }])).rejects.toThrow(message);
  });
});
