import { describe, expect, it } from "vitest";
import { Polygon, Quadtree } from "../../bindings";
import { readTiled } from "../../bindings/levels";
import { BACKENDS, on } from "../support/backends";
import { objectLayer, picture, points, propertyList, reader, TILESET, tiledMap, tileLayer } from "../support/levels";

const tilesetWith = (objects, tile, more) => ({
  ...TILESET,
  tiles: [{ id: 0, ...tile, objectgroup: { objects } }],
  ...more,
});

describe("the colliders drawn on a tile", () => {
  const body = { x: 0, y: 5, width: 10, height: 5 };
  const sensor = { x: 0, y: 0, width: 10, height: 2 };
  const objects = [body, { ...sensor, type: "sensor", properties: propertyList({ collides: false, harm: 2 }) }];
  const tilesets = [tilesetWith(objects, { type: "spikes", properties: propertyList({ collides: true }) })];

  describe.each([
    ["a layer", tileLayer([1, 0, 0, 0, 0, 0])],
    ["an object", objectLayer([{ gid: 1, x: 0, y: 10 }], { name: "walls" })],
  ])("of %s", (_, layer) => {
    it.each([
      ["walls", [body, sensor]],
      [({ type }) => type === "spikes", [body, sensor]],
      [({ type }) => type === "sensor", [sensor]],
      [({ type }) => type !== "sensor", [body]],
      [({ properties }) => properties.collides, [body]],
      [({ properties }) => properties.harm, [sensor]],
      [({ type, properties }) => type === "spikes" && !properties.harm, [body]],
      [({ type }) => type === "lava", []],
      [({ type }) => type !== "spikes", []],
      [({ type, properties }) => type !== "spikes" || properties.harm, [sensor]],
    ])("are picked by %s", async (solid, expected) => {
      const level = await readTiled(tiledMap([layer], { tilesets }));
      expect(level.toShapes(solid)).toEqual(expected);
      expect(level.toGrid({ solid }).isWall(0, 0)).toBe(expected.length > 0);
    });

    it("are told apart by sourceOf", async () => {
      const level = await readTiled(tiledMap([layer], { tilesets }));
      expect([...level.toShapes("walls"), body].map((shape) => level.sourceOf(shape))).toEqual([
        { layer: "walls", type: "spikes", properties: { collides: true } },
        { layer: "walls", type: "sensor", properties: { collides: false, harm: 2 } },
        undefined,
      ]);
    });
  });

  it("all go with an object that a test knows by identity", async () => {
    const level = await readTiled(tiledMap([objectLayer([{ gid: 1, x: 0, y: 10 }])], { tilesets }));
    const [trap] = level.objects;
    const shapes = level.toShapes((thing) => thing === trap);
    expect([shapes, shapes.map((shape) => level.sourceOf(shape).type)]).toEqual([
      [body, sensor],
      ["spikes", "sensor"],
    ]);
    expect(level.toShapes((thing) => thing !== trap)).toEqual([]);
  });

  it("give plain shapes, whose source neither a copy nor another level has", async () => {
    const map = tiledMap([tileLayer([1, 0, 0, 0, 0, 0])], { tilesets });
    const [level, other] = [await readTiled(map), await readTiled(map)];
    const [shape] = level.toShapes("walls");
    expect([shape, Reflect.ownKeys(shape)]).toStrictEqual([body, Object.keys(body)]);
    expect([level.sourceOf({ ...shape }), other.sourceOf(shape)]).toEqual([undefined, undefined]);
  });

  it("take their figure and class from a template, which is needed only if the tile is used", async () => {
    const files = {
      "sets/a.tsj": tilesetWith([{ template: "parts/ledge.tx", x: 0, y: 7 }]),
      "sets/parts/ledge.tx": '<template><object type="ledge" width="10" height="3"/></template>',
    };
    const mapOf = (gid) =>
      tiledMap([tileLayer([gid, 0, 0, 0, 0, 0])], { tilesets: [{ firstgid: 1, source: "sets/a.tsj" }] });
    const level = await readTiled(mapOf(1), reader(files));
    expect(level.toShapes(({ type }) => type === "ledge")).toEqual([{ x: 0, y: 7, width: 10, height: 3 }]);
    const lacking = (path) => (path.endsWith(".tx") ? undefined : files[path]);
    await expect(readTiled(mapOf(1), lacking)).rejects.toThrow(/"sets\/parts\/ledge.tx".*missing/);
    expect((await readTiled(mapOf(2), lacking)).toShapes("walls")).toHaveLength(1);
  });

  it.each([
    ["all of it", [{ width: 30, height: 20 }], "###/###"],
    ["up to a centre", [{ width: 15, height: 20 }], "#../#.."],
    [
      "both sides of a centre",
      [
        { width: 15, height: 20 },
        { x: 15, width: 5, height: 10 },
      ],
      "##./#..",
    ],
    ["another cell", [{ x: 22, y: 2, width: 6, height: 6, ellipse: true }], "..#/#.."],
  ])("wall the cells whose centres they cover: %s", async (_, colliders, expected) => {
    const tree = tilesetWith(colliders, {}, { tilewidth: 30, tileheight: 20 });
    const level = await readTiled(tiledMap([tileLayer([0, 0, 0, 1, 0, 0])], { tilesets: [tree] }));
    expect(picture(level.toGrid({ solid: "walls" }))).toBe(expected);
  });

  it.each(BACKENDS)("become polygons that share an outline but move apart, on %s", async (backend) => {
    const slopes = [tilesetWith([{ polygon: points("0,10 10,10 10,0") }])];
    const [a, b] = (await readTiled(tiledMap([tileLayer([1, 1, 0, 0, 0, 0])], { tilesets: slopes }))).toShapes("walls");
    expect(a.points).toBe(b.points);
    expect(JSON.stringify(b)).toBe(JSON.stringify(new Polygon(a.points, { x: 10 })));
    b.y = 50;
    const tree = on(backend, new Quadtree({ backend }));
    for (const shape of [a, b]) tree.insert(shape);
    expect(points("9,9 19,59 11,51").map((point) => tree.query(point))).toEqual([[a], [b], []]);
  });
});

describe("whole cells", () => {
  it("merge only where sourceOf can be true of all of them", async () => {
    const tilesets = [{ ...TILESET, tiles: [{ id: 2, type: "lava" }] }];
    const layers = [tileLayer([1, 2, 3, 0, 0, 3]), tileLayer([0, 0, 0, 1, 0, 1], { name: "roof" })];
    const level = await readTiled(tiledMap(layers, { tilesets }));
    const described = level
      .toShapes(() => true)
      .map((shape) => {
        const { layer, type } = level.sourceOf(shape);
        return `${Object.values(shape)} ${layer} ${type}`;
      });
    expect(described).toEqual(["0,0,20,10 walls ", "20,0,10,10 walls lava", "0,10,10,10 roof ", "20,10,10,10 roof "]);
  });

  it("stay on the grid when all layers are moved by half a cell", async () => {
    const layers = [tileLayer([0, 0, 1, 1, 0, 0], { offsetx: 5, offsety: -5 })];
    const level = await readTiled(tiledMap(layers));
    expect(picture(level.toGrid({ solid: "walls" }))).toBe("..#/#..");
    expect([level.bounds, level.cellAt({ x: 4, y: 5 })]).toEqual([
      { x: 5, y: -5, width: 30, height: 20 },
      { x: -1, y: 1 },
    ]);
  });
});

describe.each(BACKENDS)("a solid line between cells, on %s", (backend) => {
  const [left, right] = points("0,0 2,1");

  it.each([
    [{ x: 10, y: 0, polyline: points("0,0 0,20") }, false],
    [{ x: 10, y: -5, width: 0, height: 50 }, false],
    [{ x: 10, y: 0, polyline: points("0,0 0,10 10,10 10,20") }, false],
    [{ x: 10, y: 0, polyline: points("0,0 0,10") }, true],
    [{ x: 0, y: 0, polyline: points("0,0 30,0 30,20 0,20 0,0") }, true],
  ])("is a thin wall: %j", async (line, isJoined) => {
    const level = await readTiled(tiledMap([objectLayer([line])]));
    const grid = on(backend, level.toGrid({ solid: "things", diagonals: "always", backend }));
    expect(picture(grid)).toBe(".../...");
    expect([grid.isReachable(left, right), grid.isReachable(right, left)]).toEqual([isJoined, isJoined]);
  });

  it("may be drawn on a large tile", async () => {
    const fence = tilesetWith([{ x: 20, polyline: points("0,0 0,20") }], {}, { tilewidth: 30, tileheight: 20 });
    const level = await readTiled(tiledMap([tileLayer([0, 0, 0, 1, 0, 0])], { tilesets: [fence] }));
    const grid = on(backend, level.toGrid({ solid: "walls", backend }));
    expect([picture(grid), grid.isReachable(left, right)]).toEqual([".../#..", false]);
  });
});
