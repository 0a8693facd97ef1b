import type { Rect } from "../../index";
import { type Fields, quote } from "../files/fields";
import { type Lattice, type Layer, TileLayer } from "../level/layers";
import { checkLevelSize } from "../level/limits";
import type { Definitions } from "./definitions";
import { readEntity } from "./entities";

const NO_PROPERTIES = /* @__PURE__ */ Object.freeze({});

/**
 * The square cells of a layer, which cover the level's `area`, the last ones overhanging it if they must. Resizing a
 * level by part of a cell leaves them shifted by that part.
 */
export function cellsOf(layer: Fields, area: Rect, defaultSize?: number): Lattice {
  const size = layer.whole("__gridSize", 1, defaultSize);
  const [dx, dy] = [layer.number("pxOffsetX", 0), layer.number("pxOffsetY", 0)];
  const [columns, rows] = [area.width - dx, area.height - dy].map((length) => Math.max(Math.ceil(length / size), 1));
  checkLevelSize(layer, columns, rows);
  return { x: area.x + dx, y: area.y + dy, columns, rows, cellWidth: size, cellHeight: size };
}

/** Only the values. The tiles that rules draw for them are decoration, and often lie on empty cells. */
function paintIntGrid(layer: TileLayer, source: Fields, { intGridNames }: Definitions): void {
  const { columns, rows } = layer.lattice;
  const values = source.array("intGridCsv");
  if (values.length !== columns * rows) {
    const needed = `${columns} × ${rows} needs ${columns * rows}`;
    source.fail(`its intGridCsv has the wrong length: ${values.length} values, where ${needed}`);
  }
  const uid = source.number("layerDefUid");
  const names = intGridNames.get(uid) ?? source.fail(`the project defines no layer with the uid ${uid}`);
  const paint = layer.painter((id, x, y) => {
    const type = names.get(id) ?? source.fail(`the IntGrid value ${id} at ${x}, ${y} is unknown to the project`);
    return { tile: { layer: layer.name, id, tileset: "", type, properties: NO_PROPERTIES } };
  });
  for (let cell = 0; cell < values.length; cell++) {
    const value = values[cell];
    if (typeof value !== "number") source.reject("each IntGrid value", value, "a number");
    if (value !== 0) paint(cell % columns, Math.floor(cell / columns), value);
  }
}

function paintTiles(layer: TileLayer, source: Fields, isAutomatic: boolean, { tilesets }: Definitions): void {
  const tiles = source.records(isAutomatic ? "autoLayerTiles" : "gridTiles");
  if (tiles.length === 0) return;
  const uid = source.has("overrideTilesetUid") ? source.number("overrideTilesetUid") : source.number("__tilesetDefUid");
  const tileset = tilesets.get(uid) ?? source.fail(`the project defines no tileset with the uid ${uid}`);
  const paint = layer.painter((id, x, y) => {
    if (id >= tileset.tileCount) {
      source.fail(`the tile id ${id} at ${x}, ${y} is unknown, since tileset ${quote(tileset.name)} has no such tile`);
    }
    const properties = tileset.properties.get(id) ?? NO_PROPERTIES;
    return { tile: { layer: layer.name, id, tileset: tileset.name, type: "", properties } };
  });
  const { columns, rows, cellWidth } = layer.lattice;
  for (const tile of tiles) {
    // Rules may nudge a tile off its cell, or stamp it past the level's edge. It lies where its middle is.
    const [x, y] = tile.pair("px").map((pixel) => Math.floor(pixel / cellWidth + 0.5));
    if (x >= 0 && y >= 0 && x < columns && y < rows) paint(x, y, tile.whole("t", 0));
    else if (!isAutomatic) source.fail(`it has a tile at ${x}, ${y}, outside its ${columns} × ${rows} cells`);
  }
}

/** `area` is the level's place in the world. */
export function readLayer(source: Fields, area: Rect, levelCells: Lattice, definitions: Definitions): Layer {
  const name = source.string("__identifier");
  const type = source.choice("__type", ["IntGrid", "Tiles", "AutoLayer", "Entities"]);
  const origin = { x: area.x + source.number("__pxTotalOffsetX", 0), y: area.y + source.number("__pxTotalOffsetY", 0) };
  if (type === "Entities") {
    return {
      name,
      groups: [],
      objects: source.records("entityInstances").map((each) => readEntity(each, name, origin)),
    };
  }
  const lattice = cellsOf(source, area);
  const [columns, rows] = [source.number("__cWid", lattice.columns), source.number("__cHei", lattice.rows)];
  if (columns !== lattice.columns || rows !== lattice.rows) {
    source.fail(
      `it is ${columns} × ${rows} cells, but the level has ${lattice.columns} × ${lattice.rows} of that size`,
    );
  }
  const shift = { x: lattice.x - levelCells.x, y: lattice.y - levelCells.y };
  const layer = new TileLayer(name, [], { ...lattice, ...origin }, shift);
  if (type === "IntGrid") paintIntGrid(layer, source, definitions);
  else paintTiles(layer, source, type === "AutoLayer", definitions);
  return layer;
}
