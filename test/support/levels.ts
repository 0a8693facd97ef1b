// Small level files, as Tiled and LDtk write them.
import { expect } from "vitest";

export const TILESET = { firstgid: 1, name: "stone", tilewidth: 10, tileheight: 10, tilecount: 8 };

/** A map of 3 × 2 cells of 10 pixels. */
export function tiledMap(layers, more = {}) {
  const size = { width: 3, height: 2, tilewidth: 10, tileheight: 10 };
  return { type: "map", orientation: "orthogonal", ...size, tilesets: [TILESET], layers, ...more };
}

export const tileLayer = (data, more = {}) => ({ type: "tilelayer", name: "walls", data, ...more });
export const objectLayer = (objects, more = {}) => ({ type: "objectgroup", name: "things", objects, ...more });

/** Tiled's list of properties, typed by their values. */
export function propertyList(values) {
  const types = { boolean: "bool", number: "float", string: "string" };
  return Object.entries(values).map(([name, value]) => ({ name, type: types[typeof value], value }));
}

/** Points from "x,y x,y". */
export function points(text) {
  return text.split(" ").map((pair) => ({ x: Number(pair.split(",")[0]), y: Number(pair.split(",")[1]) }));
}

/** Rows of "#" and ".", with "/" between them. */
export function picture(grid) {
  const row = (y) => Array.from({ length: grid.width }, (_, x) => (grid.isWall(x, y) ? "#" : ".")).join("");
  return Array.from({ length: grid.height }, (_, y) => row(y)).join("/");
}

/** The ids on each cell, joined by "+". A space parts the cells, and "/" the rows. */
export function idsIn(level) {
  const cell = (x, y) =>
    level
      .tilesAt(x, y)
      .map(({ id }) => id)
      .join("+") || ".";
  const row = (y) => Array.from({ length: level.width }, (_, x) => cell(x, y)).join(" ");
  return Array.from({ length: level.height }, (_, y) => row(y)).join("/");
}

/** Left, top, right and bottom. */
export function boundsOf(shapes) {
  const extremes = shapes.flatMap((shape) => {
    const { width = 0, height = 0, radius = 0 } = shape;
    return (shape.corners?.() ?? [shape]).flatMap(({ x, y }) => [
      { x: x - radius, y: y - radius },
      { x: x + width + radius, y: y + height + radius },
    ]);
  });
  return [Math.min, Math.max].flatMap((most) => ["x", "y"].map((axis) => most(...extremes.map((each) => each[axis]))));
}

/** The corners of polygons as "x,y x,y", rounded and sorted, with " | " between the polygons. */
export function outlines(polygons) {
  const spell = ({ x, y }) => [x, y].map((value) => Number(value.toFixed(3))).join();
  return polygons
    .map((polygon) => polygon.corners().map(spell).sort().join(" "))
    .sort()
    .join(" | ");
}

/** A `read` function that fails the test if it is asked for a file twice. */
export function reader(files) {
  const asked = new Set();
  return async (path) => {
    expect(asked).not.toContain(path);
    asked.add(path);
    return files[path];
  };
}

/** A map, a tileset and a template that use most of Tiled's XML. */
export const XML_FILES = {
  "cave.tmx": `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10" infinite="0">
 <properties><property name="story">Dark &amp; damp,
and deep</property></properties>
 <tileset firstgid="1" name="floor" tilewidth="10" tileheight="10"><image source="a.png" width="20" height="10"/></tileset>
 <tileset firstgid="3" source="../sets/rock.tsx"/>
 <layer name="ground" width="3" height="2"><data encoding="csv">
1,2,1,
1,1,0
</data></layer>
 <imagelayer name="sky"><image source="sky.png"/></imagelayer>
 <group name="cave" offsetx="100">
  <layer name="007" width="3" height="2" visible="0" offsety="5">
   <data><tile/><tile gid="3"/><tile/><tile/><tile/><tile gid="2147483652"/></data>
  </layer>
  <objectgroup name="things">
   <object id="1" template="parts/chest.tx" x="10" y="20"><properties><property name="gold" type="int" value="9"/></properties></object>
   <object id="2" template="./parts/chest.tx" name="big" x="0" y="20" width="20" height="20"/>
   <object id="3" x="5" y="5" width="4" height="4"><ellipse/></object>
   <object id="4" x="1" y="2"><polyline points="0,0 5,0 5,5"/></object>
   <object id="5" class="spawn" x="7" y="8"><point/></object>
  </objectgroup>
 </group>
</map>`,
  "../sets/rock.tsx": `<tileset name="rock" tilewidth="10" tileheight="10" tilecount="3" columns="3">
 <tile id="1" type="slope"><objectgroup><object id="1" x="0" y="10"><polygon points="0,0 10,0 10,-10"/></object></objectgroup></tile>
 <tile id="2" type="loot"><properties>
  <property name="gold" type="int" value="1"/>
  <property name="locked" type="bool" value="false"/>
  <property name="heavy" type="bool" value="true"/>
 </properties></tile>
</tileset>`,
  "parts/chest.tx": `<template>
 <tileset firstgid="1" source="../../sets/rock.tsx"/>
 <object name="chest" gid="3" width="10" height="10"><properties>
  <property name="gold" type="int" value="5"/>
  <property name="locked" type="bool" value="true"/>
 </properties></object>
</template>`,
};

export function ldtkLayer(__identifier, __type, more = {}) {
  const contents = { intGridCsv: [], gridTiles: [], autoLayerTiles: [], entityInstances: [] };
  return { __identifier, __type, __gridSize: 10, layerDefUid: 1, __tilesetDefUid: 2, ...contents, ...more };
}

/** A level of 30 × 20 pixels. Its layers are given top first. */
export function ldtkLevel(layerInstances, more = {}) {
  return { identifier: "Cave", worldX: -100, worldY: -40, pxWid: 30, pxHei: 20, layerInstances, ...more };
}

export function ldtkProject(levels, more = {}) {
  const intGridValues = [
    { value: 1, identifier: "rock" },
    { value: 3, identifier: null },
  ];
  const notes = { enumTags: [{ enumValueId: "Sharp", tileIds: [2] }], customData: [{ tileId: 2, data: "ouch" }] };
  const tilesets = [
    { uid: 2, identifier: "Art", __cWid: 2, __cHei: 2, tileGridSize: 10, spacing: 2, padding: 1, ...notes },
  ];
  return {
    jsonVersion: "1.5.3",
    worldLayout: "Free",
    defs: { layers: [{ uid: 1, intGridValues }], tilesets },
    levels,
    ...more,
  };
}

/** Zstandard's frame with one block that is not compressed, since Node 20 has no encoder. Up to 255 bytes. */
export function zstdFrame(bytes) {
  const blockHeader = (bytes.length << 3) | 1;
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, blockHeader & 255, blockHeader >> 8, 0, ...bytes]);
}

/** Zstandard in base64, by the reference encoder: 600 ids, of which number i is i² mod 7. */
export const ZSTD_SQUARES = "KLUv/WBgCN0AAGgAAAAAAQAAAAQAAAACBABB+elwk+FlAbvuCw==";
