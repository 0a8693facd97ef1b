import type { Rect } from "../../index";
import { difference, Lattice } from "../cells/tiling";
import { type Fields, quote } from "../files/fields";
import { scaling } from "../geometry/transform";
import type { LayerHeading, TileVariant } from "../level/layers";
import { checkLevelSize } from "../level/limits";
import { NO_PROPERTIES } from "../level/properties";
import { type Layer, type Placement, TileLayer } from "../level/tile-layer";
import type { Tile } from "../level/types";
import type { Definitions } from "./definitions";
import { readEntity } from "./entities";

const PAGE_SIDE = 16;

/** A layer of tiles that is yet to be read. */
interface LayerEntry {
  source: Fields;
  heading: LayerHeading;
  placement: Placement;
}

/**
 * The square cells of a layer, which cover the level's `area`, the last ones overhanging it if they must. Resizing a
 * level by part of a cell leaves them shifted by that part.
 */
export function cellsOf(layer: Fields, area: Rect, defaultSize?: number): Lattice {
  const size = layer.whole("__gridSize", 1, defaultSize);
  const [dx, dy] = [layer.number("pxOffsetX", 0), layer.number("pxOffsetY", 0)];
  const [columns, rows] = [area.width - dx, area.height - dy].map((length) => Math.max(Math.ceil(length / size), 1));
  checkLevelSize(layer, columns, rows);
  const toPixels = { ...scaling(size, size), origin: { x: area.x + dx, y: area.y + dy } };
  return new Lattice(columns, rows, { width: size, height: size }, toPixels);
}

function variantOf({ name }: LayerHeading, tile: Omit<Tile, "layer" | "layerPath">): TileVariant {
  return { tile: { layer: name, layerPath: name, ...tile }, colliders: [] };
}

/** Row after row. Before LDtk 0.8, a layer listed the cells that were not empty, and counted their values from 0. */
function intGridValues(source: Fields, columns: number, rows: number): unknown[] {
  if (!source.has("intGridCsv") && source.has("intGrid")) {
    const values = new Array(columns * rows).fill(0);
    for (const cell of source.records("intGrid")) {
      const index = cell.whole("coordId", 0);
      if (index >= values.length)
        source.fail(`it has a value in cell ${index}, outside its ${columns} × ${rows} cells`);
      values[index] = cell.number("v") + 1;
    }
    return values;
  }
  const values = source.array("intGridCsv");
  if (values.length === columns * rows) return values;
  const needed = `${columns} × ${rows} needs ${columns * rows}`;
  return source.fail(`its intGridCsv has the wrong length: ${values.length} values, where ${needed}`);
}

/** Only the values. The tiles that rules draw for them are decoration, and often lie on empty cells. */
function readIntGrid({ source, heading, placement }: LayerEntry, { intGridNames }: Definitions): TileLayer {
  const { columns, rows } = placement.tiling;
  const values = intGridValues(source, columns, rows);
  const uid = source.number("layerDefUid");
  const names = intGridNames.get(uid) ?? source.fail(`the project defines no layer with the uid ${uid}`);
  const variantAt = (id: number, x: number, y: number) => {
    if (id === 0) return undefined;
    const type = names.get(id) ?? source.fail(`the IntGrid value ${id} at ${x}, ${y} is unknown to the project`);
    return variantOf(heading, { id, tileset: "", type, properties: NO_PROPERTIES });
  };
  const codes = new Int32Array(values.length);
  for (let cell = 0; cell < values.length; cell++) {
    const value = values[cell];
    if (typeof value !== "number" || (value | 0) !== value)
      source.reject("each IntGrid value", value, "a whole number");
    codes[cell] = value as number;
  }
  const layer = new TileLayer(heading, placement);
  layer.paintArea({ x: 0, y: 0, width: columns, height: rows }, codes, variantAt);
  return layer;
}

function readTiles(entry: LayerEntry, isAutomatic: boolean, { tilesets }: Definitions): TileLayer {
  const { source, heading, placement } = entry;
  const { columns, rows, cell } = placement.tiling;
  const variantAt = (id: number, x: number, y: number) => {
    const uid = source.number(source.has("overrideTilesetUid") ? "overrideTilesetUid" : "__tilesetDefUid");
    const tileset = tilesets.get(uid) ?? source.fail(`the project defines no tileset with the uid ${uid}`);
    if (id >= tileset.tileCount) {
      source.fail(`the tile id ${id} at ${x}, ${y} is unknown, since tileset ${quote(tileset.name)} has no such tile`);
    }
    const properties = tileset.properties.get(id) ?? NO_PROPERTIES;
    return variantOf(heading, { id, tileset: tileset.name, type: "", properties });
  };
  // The file lists only the tiles that there are, which may be few on a large layer.
  const pageSize = { width: Math.min(columns, PAGE_SIDE), height: Math.min(rows, PAGE_SIDE) };
  const layer = new TileLayer(heading, placement, pageSize);
  for (const tile of source.records(isAutomatic ? "autoLayerTiles" : "gridTiles")) {
    // Rules may nudge a tile off its cell, or stamp it past the level's edge. It lies where its middle is.
    const [x, y] = tile.pair("px").map((pixel) => Math.floor(pixel / cell.width + 0.5));
    if (x >= 0 && y >= 0 && x < columns && y < rows) layer.paint(x, y, tile.whole("t", 0), variantAt);
    else if (!isAutomatic) source.fail(`it has a tile at ${x}, ${y}, outside its ${columns} × ${rows} cells`);
  }
  return layer;
}

/** `area` is the level's place in the world. */
export function readLayer(source: Fields, area: Rect, levelCells: Lattice, definitions: Definitions): Layer {
  const name = source.string("__identifier");
  const type = source.choice("__type", ["IntGrid", "Tiles", "AutoLayer", "Entities"]);
  const [visible, cellSize] = [source.flag("visible", true), source.whole("__gridSize", 1)];
  const heading = { name, path: name, type: "", properties: NO_PROPERTIES, visible, cellSize, groups: [] };
  const origin = {
    x: area.x + source.number("__pxTotalOffsetX", source.number("pxOffsetX", 0)),
    y: area.y + source.number("__pxTotalOffsetY", source.number("pxOffsetY", 0)),
  };
  if (type === "Entities") {
    const entities = source.records("entityInstances").map((each) => readEntity(each, name, origin, definitions));
    return { heading, objects: entities.map((object) => ({ object, colliders: [] })) };
  }
  const cells = cellsOf(source, area);
  const [columns, rows] = [source.number("__cWid", cells.columns), source.number("__cHei", cells.rows)];
  if (columns !== cells.columns || rows !== cells.rows) {
    source.fail(`it is ${columns} × ${rows} cells, but the level has ${cells.columns} × ${cells.rows} of that size`);
  }
  const offset = difference(origin, cells.toPixels.origin);
  const shift = difference(cells.toPixels.origin, levelCells.toPixels.origin);
  const entry = { source, heading, placement: { tiling: cells.moved(offset), offset, shift } };
  return type === "IntGrid" ? readIntGrid(entry, definitions) : readTiles(entry, type === "AutoLayer", definitions);
}
