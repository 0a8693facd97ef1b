import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readTiled } from "../../bindings/levels";
import {
  idsIn,
  objectLayer,
  outlines,
  picture,
  reader,
  TILESET,
  tiledMap,
  tileLayer,
  XML_FILES,
  ZSTD_SQUARES,
  zstdFrame,
} from "../support/levels";

const GIDS = [1, 0, 0x8000_0003, 8, 0x2000_0000, 0xf000_0002];
const BYTES = Buffer.from(Uint32Array.from(GIDS).buffer);

const xmlMap = (body, more = "") =>
  `<map width="3" height="2" tilewidth="10" tileheight="10" ${more}><tileset firstgid="1" tilecount="8"/>${body}</map>`;

describe("Tiled's tile layers", () => {
  it.each([
    ["", BYTES],
    ["zlib", deflateSync(BYTES)],
    ["gzip", gzipSync(BYTES)],
    ["zstd", zstdFrame(BYTES)],
  ])("reads base64 with the compression %j, in JSON and in XML", async (compression, bytes) => {
    const data = bytes.toString("base64");
    const json = tiledMap([tileLayer(data, { encoding: "base64", compression })]);
    const xml = xmlMap(`<layer><data encoding="base64" compression="${compression}">\n   ${data}\n  </data></layer>`);
    for (const map of [json, JSON.stringify(json), xml]) expect(idsIn(await readTiled(map))).toBe("0 . 2/7 . 1");
  });

  it("reads an array, and CSV", async () => {
    for (const map of [tiledMap([tileLayer(GIDS)]), xmlMap(`<layer><data encoding="csv">${GIDS}</data></layer>`)]) {
      expect(idsIn(await readTiled(map))).toBe("0 . 2/7 . 1");
    }
  });

  it.each(["zlib", "gzip", "zstd"])("reads a larger layer that %s has really packed", async (compression) => {
    const isZstd = compression === "zstd";
    const [width, height] = isZstd ? [30, 20] : [300, 170];
    const gids = Uint32Array.from({ length: width * height }, (_, i) => (isZstd ? (i * i) % 7 : (i ** 3 % 65_521) % 9));
    const data = isZstd ? ZSTD_SQUARES : (compression === "zlib" ? deflateSync : gzipSync)(gids).toString("base64");
    const level = await readTiled(tiledMap([tileLayer(data, { encoding: "base64", compression })], { width, height }));
    expect(idsIn(level).split(/[ /]/).join()).toBe(Array.from(gids, (gid) => (gid ? gid - 1 : ".")).join());
  });

  it("gives ids within each tileset, whether that is embedded, external or a collection with gaps", async () => {
    const pictures = {
      type: "tileset",
      name: "props",
      tilecount: 1,
      tiles: [{ id: 40, image: "a.png", class: "bush" }],
    };
    const tilesets = [{ firstgid: 9, source: "props.tsj" }, TILESET];
    const read = () => pictures;
    const level = await readTiled(tiledMap([tileLayer([8, 49, 0, 0, 0, 0])], { tilesets }), read);
    expect([...level.tilesAt(0, 0), ...level.tilesAt(1, 0)]).toEqual([
      { layer: "walls", layerPath: "walls", id: 7, tileset: "stone", type: "", properties: {} },
      { layer: "walls", layerPath: "walls", id: 40, tileset: "props", type: "bush", properties: {} },
    ]);
    const inGap = tiledMap([tileLayer([9, 0, 0, 0, 0, 0])], { tilesets });
    await expect(readTiled(inGap, read)).rejects.toThrow(/tileset "props" has no tile 0/);
  });

  it("takes a tile past the noted end of a tileset's image, which may have grown since", async () => {
    const tilesets = [{ ...TILESET, image: "a.png", imagewidth: 40, imageheight: 20 }];
    expect(idsIn(await readTiled(tiledMap([tileLayer([12, 0, 0, 0, 0, 0])], { tilesets })))).toBe("11 . ./. . .");
  });

  it("keeps the tiles of chunks that differ in size, are out of line, or overlap", async () => {
    const chunks = [
      { x: 1, y: 0, width: 2, height: 1, data: [1, 2] },
      { x: 0, y: 1, width: 3, height: 1, data: [3, 0, 4] },
      { x: 2, y: 1, width: 2, height: 1, data: [5, 6] },
    ];
    const level = await readTiled(tiledMap([tileLayer(undefined, { chunks })], { infinite: true }));
    expect(idsIn(level)).toBe(". 0 1 ./2 . 3+4 5");
  });

  it("reads zstd data whose frame asks for a window of any size", async () => {
    const [magic, block] = [zstdFrame(BYTES).subarray(0, 4), zstdFrame(BYTES).subarray(6)];
    // 2 TB, which could not be had.
    const data = Buffer.from([...magic, 0, 31 << 3, ...block]).toString("base64");
    const level = await readTiled(tiledMap([tileLayer(data, { encoding: "base64", compression: "zstd" })]));
    expect(idsIn(level)).toBe("0 . 2/7 . 1");
  });

  it("takes memory in step with the cells of thin layers", async () => {
    const layers = Array(10).fill(tileLayer(Array(65_535).fill(1)));
    const before = process.memoryUsage().arrayBuffers;
    const level = await readTiled(tiledMap(layers, { width: 1, height: 65_535 }));
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(8 * 10 * 65_535);
    expect(level.tilesAt(0, 65_534)).toHaveLength(10);
  });

  it("spans the chunks of an infinite map, negative ones too", async () => {
    const chunks = [
      { x: -2, y: -1, width: 2, height: 1, data: [1, 2] },
      { x: 2, y: 0, width: 2, height: 1, data: [0, 3] },
    ];
    const tags = chunks.map(({ x, y, data }) => `<chunk x="${x}" y="${y}" width="2" height="1">${data}</chunk>`);
    const layers = `<layer name="walls"><data encoding="csv">${tags.join("")}</data></layer><layer><data/></layer>`;
    for (const map of [
      tiledMap([tileLayer(undefined, { chunks })], { infinite: true }),
      xmlMap(layers, 'infinite="1"'),
    ]) {
      const level = await readTiled(map);
      expect(idsIn(level)).toBe("0 1 . . . ./. . . . . 2");
      expect(level.cellAt({ x: -0.5, y: 0 })).toEqual({ x: 1, y: 1 });
      expect(level.cellCenter({ x: 0, y: 0 })).toEqual({ x: -15, y: -5 });
      expect(level.toShapes("walls")[0]).toEqual({ x: -20, y: -10, width: 20, height: 10 });
    }
  });
});

describe("a Tiled map in several files", () => {
  const eachFile = (change) =>
    Object.fromEntries(Object.entries(XML_FILES).map(([path, text]) => [path, change(text)]));
  const backslashes = (text) => text.replace(/(source|template)="[^"]*/g, (path) => path.replaceAll("/", "\\"));

  it.each([
    ["as it is", (text) => text],
    ["with a byte order mark", (text) => `\uFEFF${text}`],
    ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["with backslashes", backslashes],
    ["as bytes", (text) => Buffer.from(`\uFEFF${text}`)],
    ["as an ArrayBuffer", (text) => new TextEncoder().encode(text).buffer],
  ])("reads groups, offsets, tilesets and templates: %s", async (_, change) => {
    const files = eachFile(change);
    const level = await readTiled(files["cave.tmx"], reader(files));
    expect(level).toMatchObject({ name: "", width: 3, height: 2, tileWidth: 10, layers: ["ground", "007", "things"] });
    expect(level.properties).toEqual({ story: "Dark & damp,\nand deep" });
    expect(idsIn(level)).toBe("0 1+0 0/0 0 1");
    // The group's offset takes its walls off the grid.
    expect(picture(level.toGrid({ solid: "cave" }))).toBe(".../...");
    const [slope, block] = level.toShapes("007");
    expect([outlines([slope]), block]).toEqual(["120,15 120,25 130,25", { x: 110, y: 5, width: 10, height: 10 }]);

    const [chest, big, ball, fence, spawn] = level.objects;
    expect(chest).toEqual({
      id: 1,
      layer: "things",
      layerPath: "cave/things",
      width: 10,
      height: 10,
      rotation: 0,
      visible: true,
      tags: [],
      tile: { id: 2, tileset: "rock" },
      name: "chest",
      type: "loot",
      x: 110,
      y: 20,
      properties: { gold: 9, locked: true, heavy: true },
      shapes: [{ x: 110, y: 10, width: 10, height: 10 }],
    });
    expect(big).toMatchObject({ name: "big", properties: { gold: 5 }, shapes: [{ x: 100, y: 0, width: 20 }] });
    expect(ball.shapes).toEqual([{ x: 107, y: 7, radius: 2 }]);
    expect(outlines(fence.shapes)).toBe("101,2 106,2 | 106,2 106,7");
    expect(spawn).toMatchObject({ type: "spawn", shapes: [{ x: 107, y: 8 }] });
  });

  it("mixes JSON with XML, and takes a byte order mark before JSON", async () => {
    const template = {
      type: "template",
      tileset: { firstgid: 5, source: "../sets/rock.tsx" },
      object: { gid: 7, rotation: 90 },
    };
    const map = `\uFEFF${JSON.stringify(tiledMap([objectLayer([{ template: "a.tj", x: 1, y: 2 }])]))}`;
    const level = await readTiled(map, reader({ ...XML_FILES, "a.tj": template }));
    expect(level.objects).toMatchObject([{ type: "loot", shapes: [{ x: 1, y: 2, width: 10, height: 10 }] }]);
  });
});

describe("Tiled's properties", () => {
  const SCALARS = [
    ["string", "007"],
    ["int", -3],
    ["float", 0.25],
    ["bool", false],
    ["color", "#ff00ff00"],
    ["file", "a/b.png"],
    ["object", 12],
  ];

  it("gives each type its value, in JSON and in XML", async () => {
    const properties = [
      ...SCALARS.map(([type, value]) => ({ name: type, type, value })),
      { name: "stats", type: "class", value: { hit: { points: 5 } } },
      { name: "drops", type: "list", value: [{ type: "int", value: 1 }] },
    ];
    const inClass = (name, members) =>
      `<property name="${name}" type="class"><properties>${members}</properties></property>`;
    const xml = `<properties>
      ${SCALARS.map(([type, value]) => `<property name="${type}" type="${type}" value="${value}"/>`).join("")}
      ${inClass("stats", inClass("hit", '<property name="points" type="int" value="5"/>'))}
      <property name="drops" type="list"><item type="int" value="1"/></property>
    </properties>`;
    const expected = { ...Object.fromEntries(SCALARS), stats: { hit: { points: 5 } }, drops: [1] };
    for (const map of [tiledMap([], { properties }), xmlMap(xml)])
      expect((await readTiled(map)).properties).toEqual(expected);
  });

  it("reads the tables that Tiled wrote before version 1.2", async () => {
    const old = {
      tiles: { 1: { type: "lava" } },
      tileproperties: { 1: { solid: "false", cost: "4", note: "4" } },
      tilepropertytypes: { 1: { solid: "bool", cost: "int" } },
    };
    const layers = [tileLayer([2, 0, 0, 0, 0, 0]), objectLayer([{ properties: { speed: 2 } }])];
    const level = await readTiled(tiledMap(layers, { tilesets: [{ ...TILESET, ...old }] }));
    expect(level.tilesAt(0, 0)).toMatchObject([{ type: "lava", properties: { solid: false, cost: 4, note: "4" } }]);
    expect(level.objects[0].properties).toEqual({ speed: 2 });
  });

  it.each([
    '[{ "name": "__proto__", "type": "class", "value": { "solid": true } }]',
    '{ "__proto__": { "solid": true } }',
  ])("takes __proto__ as data in %s", async (text) => {
    const [{ properties }] = (await readTiled(tiledMap([objectLayer([{ properties: JSON.parse(text) }])]))).objects;
    expect(Object.entries(properties)).toEqual([["__proto__", { solid: true }]]);
    expect([properties.solid, {}.solid]).toEqual([undefined, undefined]);
  });

  it("leaves the caller's JSON as it was, and shares nothing with it", async () => {
    const map = tiledMap([tileLayer(GIDS), objectLayer([{ properties: { stats: { hp: 1 } } }])]);
    const before = structuredClone(map);
    const level = await readTiled(map);
    expect(map).toEqual(before);
    map.layers[1].objects[0].properties.stats.hp = 2;
    level.tilesAt(0, 0)[0].id = 99;
    expect([level.objects[0].properties.stats.hp, level.tilesAt(0, 0)[0].id]).toEqual([1, 0]);
  });
});
