import type { Point, Rect, Shape } from "../../index";
import { openDocument, type ReadFile } from "../files/documents";
import { quote } from "../files/fields";
import { isometric, scaling } from "../geometry/transform";
import { type Lattice, type ObjectLayer, TileLayer, type TileVariant } from "../level/layers";
import { LoadedLevel, ORIENTATIONS } from "../level/level";
import type { Level } from "../level/types";
import { type LayerEntry, outlineMap } from "./layers";
import { LinkedFiles } from "./linked-files";
import { type ObjectFrame, readObject } from "./objects";
import { readProperties } from "./properties";
import { shapesInCell } from "./shapes";
import { readGids } from "./tile-data";
import type { Size, TileDefinition, TilesetList } from "./tilesets";
import { tiledXmlToJson } from "./xml";

/** What the layers of one map have in common. */
interface MapContext {
  bounds: Rect;
  cells: Lattice;
  cell: Size;
  frame: Omit<ObjectFrame, "layer">;
  tilesets: TilesetList;
  files: LinkedFiles;
}

function moved<T extends Point>(thing: T, by: Point): T {
  return { ...thing, x: thing.x + by.x, y: thing.y + by.y };
}

function variantOf(definition: TileDefinition, gid: number, layer: string, cell: Size): TileVariant {
  const { id, tileset, type, properties, colliders } = definition;
  const tile = { layer, id, tileset: tileset.name, type, properties };
  if (colliders.length === 0) return { tile };
  let shapes: Shape[] | undefined;
  return { tile, shapes: () => (shapes ??= shapesInCell(definition, gid, cell)) };
}

function readTileLayer(entry: LayerEntry, { bounds, cells, cell, tilesets }: MapContext): TileLayer {
  const { source, name, groups, offset, blocks = [] } = entry;
  const layer = new TileLayer(name, groups, moved(cells, offset));
  const paint = layer.painter((gid, x, y) => {
    return variantOf(tilesets.tile(gid, source, ` at ${x + bounds.x}, ${y + bounds.y}`), gid, name, cell);
  });
  for (const block of blocks) {
    const gids = readGids(block, source);
    const left = block.x - bounds.x;
    const top = block.y - bounds.y;
    for (let y = 0, index = 0; y < block.height; y++) {
      for (let x = 0; x < block.width; x++, index++) {
        // Editing can leave flip bits on an empty cell. As a signed number, an id with them stays a small integer.
        if (gids[index] << 4 !== 0) paint(left + x, top + y, gids[index] | 0);
      }
    }
  }
  return layer;
}

async function readObjectLayer(entry: LayerEntry, { frame, tilesets, files }: MapContext): Promise<ObjectLayer> {
  const { source, name, groups, offset } = entry;
  const records = source.records("objects", []).map((object, index) => {
    const label = object.string("name", "");
    return object.named(`object ${object.number("id", index + 1)}${label && ` (${quote(label)})`}`);
  });
  const templates = await Promise.all(records.map((object) => files.templateOf(object)));
  const layerFrame = { ...frame, layer: name, origin: moved(frame.origin, offset) };
  const objects = records.map((object, index) => readObject({ object, tilesets }, templates[index], layerFrame));
  return { name, groups, objects };
}

/**
 * Reads a Tiled map, as JSON or XML.
 *
 * @param map The file's text, or its parsed JSON.
 * @param read Supplies the tilesets and templates that it refers to.
 * @example
 * const level = await readTiled(await load("cave.tmx"), load);
 * const grid = level.toGrid({ solid: "Walls" });
 */
export async function readTiled(map: string | object, read?: ReadFile): Promise<Level> {
  const source = openDocument(map, "the map", "a Tiled map", tiledXmlToJson);
  const orientation = source.choice("orientation", ORIENTATIONS, "orthogonal");
  const { layers, groups, bounds } = outlineMap(source);
  const cell = { width: source.whole("tilewidth", 1), height: source.whole("tileheight", 1) };
  const properties = readProperties(source);

  // Tiled draws an isometric map with its left corner at x = 0.
  const isIsometric = orientation === "isometric";
  const frame = {
    projection: isIsometric ? isometric(cell.width, cell.height) : scaling(1, 1),
    origin: { x: isIsometric ? (source.whole("height", 0) * cell.width) / 2 : 0, y: 0 },
    anchor: { x: isIsometric ? 0.5 : 0, y: 1 },
  };
  const corner = isIsometric ? { x: (bounds.x - bounds.y) / 2, y: (bounds.x + bounds.y) / 2 } : bounds;
  const cells = {
    x: frame.origin.x + corner.x * cell.width,
    y: frame.origin.y + corner.y * cell.height,
    columns: bounds.width,
    rows: bounds.height,
    cellWidth: cell.width,
    cellHeight: cell.height,
  };

  const files = new LinkedFiles(read, cell);
  const context = { bounds, cells, cell, frame, files, tilesets: await files.tilesets(source.records("tilesets", [])) };
  const loaded = [];
  for (const entry of layers)
    loaded.push(entry.blocks ? readTileLayer(entry, context) : await readObjectLayer(entry, context));
  return new LoadedLevel({ name: "", properties, orientation, cells, layers: loaded, groups });
}
