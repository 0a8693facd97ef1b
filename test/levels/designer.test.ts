// What a designer writes in Tiled beside the tiles: layers, classes, paths and the details of objects.
import { describe, expect, it } from "vitest";
import { readTiled } from "../../bindings/levels";
import { objectLayer, picture, propertyList, reader, TILESET, tiledMap, tileLayer } from "../support/levels";

const group = (name, layers, more) => ({ type: "group", name, layers, ...more });
const xmlMap = (body) =>
  `<map width="3" height="2" tilewidth="10" tileheight="10"><tileset firstgid="1" name="stone" tilecount="8"/>${body}</map>`;

describe("layers and groups", () => {
  const MAP = tiledMap(
    [
      group("Up", [tileLayer([1, 2, 0, 0, 0, 0], { class: "rock", properties: propertyList({ cost: 2 }) })], {
        visible: false,
        properties: propertyList({ collides: true, cost: 5 }),
      }),
      group("Down", [group("Deep", [tileLayer([0, 0, 0, 0, 0, 1]), objectLayer([{ x: 5, y: 15 }])])], {
        properties: propertyList({ dark: true }),
      }),
      { type: "imagelayer", name: "sky", properties: propertyList({ wind: 3 }) },
    ],
    { tilesets: [{ ...TILESET, tiles: [{ id: 1, properties: propertyList({ collides: false }) }] }] },
  );

  it("hand their properties down to what has none of that name", async () => {
    const level = await readTiled(MAP);
    expect(
      [...level.tilesAt(0, 0), ...level.tilesAt(1, 0), ...level.objects].map(({ properties }) => properties),
    ).toEqual([{ collides: true, cost: 2 }, { collides: false, cost: 2 }, { dark: true }]);
    expect(picture(level.toGrid({ solid: ({ properties }) => properties.collides }))).toBe("#../...");
  });

  it.each([
    ["walls", "##./..#"],
    ["Up/walls", "##./..."],
    ["Down/Deep", ".../#.#"],
    [({ layerPath }) => layerPath === "Down/Deep/walls", ".../..#"],
  ])("are picked by %s", async (solid, expected) => {
    expect(picture((await readTiled(MAP)).toGrid({ solid }))).toBe(expected);
  });

  it("are described by layer()", async () => {
    const level = await readTiled(MAP);
    const properties = { collides: true, cost: 2 };
    expect(level.layer("Up/walls")).toEqual({
      name: "walls",
      path: "Up/walls",
      type: "rock",
      properties,
      visible: false,
      cellSize: 10,
    });
    expect(level.layer("Deep")).toMatchObject({ path: "Down/Deep", visible: true });
    expect(level.layer("sky").properties).toEqual({ wind: 3 });
    expect(level).toMatchObject({ id: "", depth: 0, neighbors: [] });
    expect(() => level.layer("walls")).toThrow('Give one of the paths "Up/walls", "Down/Deep/walls".');
    expect(() => level.layer("roof")).toThrow(/it is "roof". The level has "walls", .*"Up\/walls"/);
    expect(() => level.toShapes("Down/things")).toThrow('"Down/Deep/things"');
    expect(() => level.layer(0)).toThrow(TypeError);
  });
});

describe("an object", () => {
  it("has its tile, size, rotation, visibility and text, in XML and in JSON", async () => {
    const json = objectLayer([
      { gid: 0x8000_0003, height: 4, rotation: -45, visible: false },
      { width: 20, height: 5, text: { text: "Keep <out>" } },
    ]);
    const xml = `<objectgroup><object gid="2147483651" height="4" rotation="-45" visible="0"/>
      <object width="20" height="5"><text wrap="1">Keep &lt;out&gt;</text></object></objectgroup>`;
    for (const map of [tiledMap([json]), xmlMap(xml)]) {
      const [statue, sign] = (await readTiled(map)).objects;
      const pose = { width: 10, height: 4, rotation: -Math.PI / 4, visible: false };
      expect(statue).toMatchObject({ ...pose, tile: { id: 2, tileset: "stone" } });
      expect(sign).toMatchObject({ width: 20, height: 5, rotation: 0, visible: true, text: "Keep <out>" });
      expect([statue.text, sign.tile]).toEqual([undefined, undefined]);
    }
  });

  it("gives a file property as a path from the folder of the map", async () => {
    const file = (name, value) => ({ name, type: "file", value });
    const files = {
      "../sets/a.tsj": {
        ...TILESET,
        tiles: [{ id: 0, properties: [file("step", "sounds/step.ogg"), file("none", "")] }],
      },
      "parts/door.tj": { object: { properties: [file("to", "../b.tmx"), file("site", "/c.tmx")] } },
    };
    const door = { gid: 1, template: "parts/door.tj", properties: [file("own", "d.png")] };
    const map = tiledMap([objectLayer([door])], { tilesets: [{ firstgid: 1, source: "../sets/a.tsj" }] });
    const [{ properties }] = (await readTiled(map, reader(files))).objects;
    expect(properties).toEqual({
      step: "../sets/sounds/step.ogg",
      none: "",
      to: "b.tmx",
      site: "/c.tmx",
      own: "d.png",
    });
  });
});

describe("a project's classes", () => {
  const type = (name, useAs, members) => ({ type: "class", name, useAs, members });
  const stats = { name: "stats", type: "class", propertyType: "Stats", value: { hp: 9 } };
  const project = {
    propertyTypes: [
      { type: "enum", name: "rock", values: ["a"] },
      type("rock", ["tile"], propertyList({ collides: true, cost: 3 })),
      type("cave", ["map", "layer"], propertyList({ dark: true, cost: 1 })),
      type("Stats", ["property"], propertyList({ hp: 1, mp: 2 })),
      type("Body", ["property"], [stats]),
      type("bat", ["object"], [stats]),
    ],
  };

  it("give defaults to the map, layers, tiles and objects", async () => {
    const tiles = [
      { id: 0, type: "rock", properties: propertyList({ cost: 4 }) },
      { id: 1, type: "bat" },
    ];
    const layers = [tileLayer([1, 2, 0, 0, 0, 0], { class: "cave" }), objectLayer([{ type: "bat" }, { gid: 1 }])];
    const map = tiledMap(layers, { class: "cave", tilesets: [{ ...TILESET, tiles }] });
    const level = await readTiled(map, undefined, { project: Buffer.from(JSON.stringify(project)) });
    expect(
      [level, ...level.tilesAt(0, 0), ...level.tilesAt(1, 0), ...level.objects].map(({ properties }) => properties),
    ).toEqual([
      { dark: true, cost: 1 },
      { dark: true, collides: true, cost: 4 },
      { dark: true, cost: 1 },
      { stats: { hp: 9, mp: 2 } },
      { collides: true, cost: 4 },
    ]);
  });

  it("give defaults to a collider, under its own properties", async () => {
    const objects = [
      { type: "bat", width: 5, height: 5 },
      { type: "bat", width: 5, height: 5, properties: propertyList({ stats: 0 }) },
    ];
    const tilesets = [{ ...TILESET, tiles: [{ id: 0, objectgroup: { objects } }] }];
    const level = await readTiled(tiledMap([tileLayer([1, 0, 0, 0, 0, 0])], { tilesets }), undefined, { project });
    const sources = level.toShapes("walls").map((shape) => level.sourceOf(shape));
    expect(sources.map(({ properties }) => properties)).toEqual([{ stats: { hp: 9, mp: 2 } }, { stats: 0 }]);
  });

  it("fill in the members that a property leaves out, in XML and in JSON", async () => {
    const properties = [{ name: "body", type: "class", propertytype: "Body", value: { stats: { mp: 5 } } }];
    const inClass = (name, of, member) =>
      `<properties><property name="${name}" type="class" propertytype="${of}">${member}</property></properties>`;
    const mp = '<properties><property name="mp" type="int" value="5"/></properties>';
    for (const map of [tiledMap([], { properties }), xmlMap(inClass("body", "Body", inClass("stats", "Stats", mp)))]) {
      expect((await readTiled(map, undefined, { project })).properties).toEqual({ body: { stats: { hp: 9, mp: 5 } } });
    }
  });

  it("are refused if one holds itself", async () => {
    const endless = { propertyTypes: [type("Stats", ["map", "property"], [stats])] };
    const reading = readTiled(tiledMap([], { class: "Stats" }), undefined, { project: endless });
    await expect(reading).rejects.toThrow(/class "Stats" of the project.*nested more than 100 deep/);
  });
});
