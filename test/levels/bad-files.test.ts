import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Quadtree } from "../../bindings";
import { readLdtk, readTiled } from "../../bindings/levels";
import {
  ldtkLayer,
  ldtkLevel,
  ldtkProject,
  objectLayer,
  points,
  TILESET,
  tiledMap,
  tileLayer,
  XML_FILES,
  ZSTD_SQUARES,
  zstdFrame,
} from "../support/levels";
import { expectClearOrValid } from "../support/mutation";

/** By the reference encoder: a million zeroes, in a frame that does not state its size. */
const ZSTD_ZEROES = Buffer.from("KLUv/QBQVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMSCgA=", "base64");
const SIX_TILES = Buffer.from(Uint32Array.of(1, 0, 2, 0, 0, 3).buffer);

const packed = (compression, bytes) => tileLayer(bytes.toString("base64"), { encoding: "base64", compression });
const withLayer = (layer, more) => tiledMap([layer], more);

describe("a level file with a fault", () => {
  it.each([
    ["", /the map: it is empty/],
    ["type octile", /expected the text of a Tiled map, but it starts "type octile"/],
    [JSON.stringify(tiledMap([])).slice(0, -9), /the map: its JSON is cut off/],
    [XML_FILES["cave.tmx"].slice(0, -9), /the map: its XML is cut off/],
    ["<svg></svg>", /a file of another kind/],
    ["<!doctype html><meta charset=utf-8>", /it is an HTML page.*check the path/],
    ["maps/cave.tmx", /it is the path "maps\/cave.tmx". Pass what that file holds/],
    ["<!-- Not\nfound -->\n<!DOCTYPE html><p>", /it is an HTML page/],
    [new URL("file:///maps/cave.tmx"), /it is the URL "file:\/\/\/maps\/cave.tmx". Pass what that file holds/],
    [new Response("{}"), /it is a Response. Pass await response.text\(\)/],
    [new Blob(["{}"]), /it is a Blob or a File. Pass await file.text\(\)/],
    [Promise.resolve("{}"), /it is a promise. Await it first/],
    [{ maps: [{ fileName: "a.tmx" }], type: "world" }, /it is a Tiled world. Pass each of the maps/],
    [{ propertyTypes: [] }, /it is a Tiled project, which readTiled takes as its option project/],
    [XML_FILES["../sets/rock.tsx"], /expected a Tiled map, but it is a Tiled tileset/],
    [ldtkProject([]), /it is an LDtk project, which readLdtk reads/],
    [Buffer.from("\uFEFF<map/>", "utf16le"), /its bytes are not UTF-8/],
    [tiledMap([], { orientation: "round" }), /orientation.*"round"/],
    [tiledMap([], { orientation: "oblique", skewx: 20, skewy: 5 }), /skew of 20, 5 flattens its cells/],
    [withLayer(tileLayer("1,1,1,1,1,4294967296")), /layer "walls".*tile id.*4294967296/],
    [withLayer(packed("gzip", gzipSync(SIX_TILES, { level: 0 }).fill(4, 15, 16))), /checksum is wrong/],
    [withLayer(tileLayer([1, 1, 1])), /layer "walls" of the map.*wrong length: 3 tiles, where 3 × 2 needs 6/],
    [withLayer(tileLayer("1,1,1,1,1,1,1")), /layer "walls".*7 tiles/],
    [withLayer(tileLayer("1,1,-1,1,1,1")), /layer "walls".*holds "-1/],
    [withLayer(tileLayer([0, 0, 0, 0, 0, 1.5])), /layer "walls".*tile id.*1\.5/],
    [withLayer(tileLayer([0, 0, 0, 0, 9, 0])), /layer "walls".*tile id 9 at 1, 1 is unknown/],
    [withLayer(tileLayer([0, 0, 0, 0, 0, 0], { width: 2, height: 3 })), /layer "walls".*2 × 3 tiles/],
    [withLayer(tileLayer("!", { encoding: "base64" })), /layer "walls".*not valid base64/],
    [withLayer(packed("", SIX_TILES.subarray(1))), /layer "walls".*wrong length/],
    [withLayer(packed("lzma", SIX_TILES)), /layer "walls".*compression/],
    [withLayer(packed("zlib", deflateSync(SIX_TILES).subarray(0, -6))), /layer "walls".*zlib data does not unpack/],
    [withLayer(packed("zlib", deflateSync(SIX_TILES, { level: 0 }).fill(4, 7, 8))), /checksum is wrong/],
    [withLayer(packed("zstd", zstdFrame(SIX_TILES).subarray(0, -1))), /layer "walls".*cut off/],
    [
      withLayer(objectLayer([{ id: 4, name: "key", x: "far" }])),
      /object 4 \("key"\) of layer "things".*x to be a number/,
    ],
    [withLayer(objectLayer([{ gid: 77 }])), /layer "things".*tile id 77 is unknown/],
  ])("is refused with its place and cause: %#", async (map, message) => {
    await expect(readTiled(map)).rejects.toThrow(message);
  });

  it("names a file that is missing, cut off or of another kind", async () => {
    const map = tiledMap([], { tilesets: [{ firstgid: 1, source: "sets/a.tsx" }] });
    const cause = new Error("404");
    await expect(readTiled(map)).rejects.toThrow(/"sets\/a.tsx".*pass a read function/);
    await expect(readTiled(map, () => undefined)).rejects.toThrow(/"sets\/a.tsx".*missing/);
    await expect(readTiled(map, () => Promise.reject(cause))).rejects.toMatchObject({
      message: expect.stringMatching(/a.tsx.*404/),
      cause,
    });
    await expect(readTiled(map, () => "<tileset")).rejects.toThrow(/"sets\/a.tsx": its XML is cut off/);
    await expect(readTiled(map, () => "<!DOCTYPE html><html/>")).rejects.toThrow(/"sets\/a.tsx".*an HTML page/);
    await expect(readTiled(map, async () => new Response(""))).rejects.toThrow(/"sets\/a.tsx".*a Response/);
    const project = ldtkProject([ldtkLevel(null, { externalRelPath: "a.ldtkl" })]);
    await expect(readLdtk(project, () => map)).rejects.toThrow(
      /"a.ldtkl": expected an LDtk level, but it is a Tiled map/,
    );
  });

  it.each([
    ["zlib", deflateSync(Buffer.alloc(2e7))],
    ["gzip", gzipSync(Buffer.alloc(2e7))],
    ["zstd", ZSTD_ZEROES],
    ["zstd", zstdFrame(Buffer.alloc(28))],
  ])("refuses %s data that inflates past its declared size", async (compression, bytes) => {
    await expect(readTiled(withLayer(packed(compression, bytes)))).rejects.toThrow(/inflates past its declared size/);
  });

  it("refuses a level past a grid's limit before it reads any tile or file", async () => {
    const chunks = [0, 1e9].map((x) => ({ x, y: 0, width: 1, height: 1, data: "bad" }));
    for (const map of [
      withLayer(tileLayer("bad"), { width: 4097, height: 4096 }),
      withLayer(tileLayer("bad"), { width: 65_536, height: 1 }),
      withLayer(tileLayer(undefined, { chunks }), { infinite: true }),
      tiledMap(Array(17).fill(tileLayer("bad")), { width: 4096, height: 4096 }),
    ]) {
      await expect(readTiled({ ...map, tilesets: [{ source: "gone.tsx" }] })).rejects.toThrow(
        /past (a grid's|the) limit/,
      );
    }
    const huge = ldtkLevel([ldtkLayer("Ground", "IntGrid")], { pxWid: 1e6 });
    await expect(readLdtk(ldtkProject([huge]))).rejects.toThrow(/level "Cave".*past a grid's limit/);
  });

  it("refuses an option that is unknown, or a project that is none", async () => {
    await expect(readTiled(tiledMap([]), undefined, { projekt: "" })).rejects.toThrow("Did you mean project?");
    await expect(readTiled(tiledMap([]), undefined, { project: tiledMap([]) })).rejects.toThrow(
      "the project: expected a Tiled project, but it is a Tiled map",
    );
  });

  it("refuses groups and properties that nest without end", async () => {
    const group = { type: "group", name: "again", layers: [] };
    group.layers.push(group);
    await expect(readTiled(withLayer(group))).rejects.toThrow(/nested more than 100 deep/);
    const properties = {};
    properties.again = properties;
    await expect(readTiled(tiledMap([], { properties }))).rejects.toThrow(/nested more than 100 deep/);
  });
});

describe("a level file that is damaged at random", { tags: ["soak"] }, () => {
  /** Takes all that a level offers, so that a fault which shows only on use is caught too. */
  function use(level) {
    const shapes = level.objects.flatMap((object) => object.shapes);
    // A larger level is valid, but slow to check a thousand times.
    if (level.width * level.height > 1e4) return { level, shapes };
    const method = { hexagonal: "toHexGrid", staggered: "none" }[level.orientation] ?? "toGrid";
    return { level, shapes: [...shapes, ...level.toShapes(() => true)], grid: level[method]?.({ solid: () => true }) };
  }

  function check(used) {
    for (const { level, shapes, grid = level } of used) {
      expect([grid.width, grid.height]).toEqual([level.width, level.height]);
      for (const { id } of level.tilesAt(0, 0)) expect(Number.isInteger(id) && id >= 0).toBe(true);
      const tree = new Quadtree({ backend: "ts" });
      for (const shape of shapes) tree.insert(shape);
    }
  }

  // An error of the engine's own would start "Cannot read properties".
  const terms = { clear: /^Cannot read (?!properties).+: .+\.$/s, check };
  const loadTiled = async ({ "cave.tmx": map, ...files }) => [use(await readTiled(map, (path) => files[path]))];

  it("gives a clear error or a sound level from Tiled's XML", () => {
    const damage = (mutator) => {
      const path = mutator.pick(["cave.tmx", ...Object.keys(XML_FILES)]);
      return { ...XML_FILES, [path]: mutator.text(XML_FILES[path]) };
    };
    return expectClearOrValid({ ...terms, damage, load: loadTiled });
  });

  it("gives a clear error or a sound level from Tiled's JSON", () => {
    const objects = [
      { x: 1, y: 2, rotation: 10, polygon: points("0,0 6,0 6,2 2,2 2,6 0,6") },
      { x: 1, y: 2, width: 3, height: 4, ellipse: true, properties: [{ name: "a", type: "int", value: 1 }] },
    ];
    const tileset = { ...TILESET, tileoffset: { x: 1, y: 1 }, tiles: [{ id: 0, objectgroup: { objects } }] };
    const things = objectLayer([...objects, { gid: 1, width: 5, height: 5 }], { offsetx: 3 });
    const layers = [
      packed("zlib", deflateSync(SIX_TILES)),
      packed("gzip", gzipSync(SIX_TILES)),
      packed("zstd", zstdFrame(SIX_TILES)),
    ];
    const chunks = [-1, 1].map((x) => ({ x, y: -1, width: 2, height: 1, data: [1, 2] }));
    const maps = [
      tiledMap([...layers, { type: "group", layers: [things] }], { tilesets: [tileset] }),
      tiledMap([tileLayer(undefined, { chunks })], { infinite: true }),
    ];
    for (const orientation of ["isometric", "oblique", "staggered", "hexagonal"]) {
      maps.push({ ...maps[0], orientation, skewx: 3, skewy: 1, hexsidelength: 4, staggeraxis: "x" });
    }
    const damage = (mutator) => ({ "cave.tmx": mutator.json(mutator.pick([maps[0], ...maps])) });
    return expectClearOrValid({ ...terms, damage, load: loadTiled });
  });

  it("gives a clear error or a sound level from packed data with a wrong byte", () => {
    const tiles = Uint32Array.from({ length: 600 }, (_, cell) => (cell * cell) % 7);
    const sources = Object.entries({
      zlib: deflateSync(tiles),
      gzip: gzipSync(tiles),
      zstd: Buffer.from(ZSTD_SQUARES, "base64"),
    });
    const damage = (mutator) => {
      const [compression, source] = mutator.pick([sources[2], ...sources]);
      const bytes = Buffer.from(source);
      bytes[Math.floor(mutator.random() * bytes.length)] ^= 1 << Math.floor(8 * mutator.random());
      return { "cave.tmx": withLayer(packed(compression, bytes), { width: 30, height: 20 }) };
    };
    return expectClearOrValid({ ...terms, damage, load: loadTiled });
  });

  it("gives a clear error or sound levels from LDtk", () => {
    const fieldInstances = [{ __identifier: "loot", __value: ["key"] }];
    const bat = { __identifier: "Bat", px: [5, 5], __pivot: [0.5, 1], width: 8, height: 6, fieldInstances };
    const level = ldtkLevel([
      ldtkLayer("Life", "Entities", { entityInstances: [bat] }),
      ldtkLayer("Props", "Tiles", { __gridSize: 20, pxOffsetX: 3, gridTiles: [{ px: [0, 0], t: 2 }] }),
      ldtkLayer("Ground", "IntGrid", { intGridCsv: [1, 0, 3, 1, 1, 0] }),
    ]);
    const damage = (mutator) => mutator.json(ldtkProject([level]));
    return expectClearOrValid({ ...terms, damage, load: async (project) => (await readLdtk(project)).map(use) });
  });
});
