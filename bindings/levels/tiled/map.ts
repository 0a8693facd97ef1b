import { checkOptions } from "../../common/options";
import type { Rect, Shape } from "../../index";
import { sum } from "../cells/tiling";
import { openDocument, type ReadFile } from "../files/documents";
import { quote } from "../files/fields";
import type { LayerHeading, ObjectLayer, TileVariant } from "../level/layers";
import { LoadedLevel } from "../level/level";
import { layered } from "../level/properties";
import { TileLayer } from "../level/tile-layer";
import type { Level } from "../level/types";
import { type LayerEntry, outlineMap } from "./layers";
import { LinkedFiles } from "./linked-files";
import { readObject } from "./objects";
import { ORIENTATIONS, type View, viewOf } from "./orientation";
import { Classes, PropertyReader } from "./properties";
import { colliderShapes, imageToCell } from "./shapes";
import { readGids } from "./tile-data";
import { ID_BITS, type TileDefinition, type TilesetList } from "./tilesets";
import { tiledXmlToJson } from "./xml";

/** Taken by `readTiled`. */
export interface TiledOptions {
  /** The text, bytes or parsed JSON of a .tiled-project file, which has the default values of classes. */
  project?: string | object;
}

/** What the layers of one map have in common. */
interface MapContext {
  bounds: Rect;
  view: View;
  tilesets: TilesetList;
  files: LinkedFiles;
  reader: PropertyReader;
}

function variantOf(definition: TileDefinition, gid: number, layer: LayerHeading, view: View): TileVariant {
  const { id, tileset, type, defaults, properties } = definition;
  const tile = {
    layer: layer.name,
    layerPath: layer.path,
    id,
    tileset: tileset.name,
    type,
    properties: layered(layer.properties, defaults, properties),
  };
  const colliders = definition.colliders.map((collider) => {
    let shapes: Shape[] | undefined;
    return {
      ...collider,
      shapes: () => (shapes ??= colliderShapes(definition, collider, imageToCell(definition, gid, view))),
    };
  });
  return { tile, colliders };
}

function readTileLayer(entry: LayerEntry, { bounds, view, tilesets }: MapContext): TileLayer {
  const { source, heading, offset, blocks = [] } = entry;
  const placement = { tiling: view.cells.moved(offset), offset, shift: { x: 0, y: 0 } };
  const variantAt = (gid: number, x: number, y: number) => {
    // Editing can leave flip bits on an empty cell.
    if ((gid & ID_BITS) === 0) return undefined;
    return variantOf(tilesets.tile(gid, source, ` at ${x + bounds.x}, ${y + bounds.y}`), gid, heading, view);
  };
  // Tiled writes all chunks in one size, so each fills one page.
  const layer = new TileLayer(heading, placement, blocks[0]);
  for (const block of blocks) {
    layer.paintArea({ ...block, x: block.x - bounds.x, y: block.y - bounds.y }, readGids(block, source), variantAt);
  }
  return layer;
}

async function readObjectLayer(entry: LayerEntry, { view, tilesets, files, reader }: MapContext): Promise<ObjectLayer> {
  const { source, heading, offset } = entry;
  const records = source.records("objects", []).map((object, index) => {
    const label = object.string("name", "");
    return object.named(`object ${object.number("id", index + 1)}${label && ` (${quote(label)})`}`);
  });
  const templates = await files.templatesOf(records);
  const layerView = { ...view, origin: sum(view.origin, offset) };
  const objects = records.map((object) => {
    return readObject({ object, tilesets, reader }, templates.get(object), heading, layerView);
  });
  return { heading, objects };
}

/**
 * Reads a Tiled map, as JSON or XML.
 *
 * @param map The file's text, its bytes, or its parsed JSON.
 * @param read Supplies the tilesets and templates that it refers to.
 * @example
 * const level = await readTiled(await load("cave.tmx"), load);
 * const grid = level.toGrid({ solid: "Walls" });
 */
export async function readTiled(map: string | object, read?: ReadFile, options: TiledOptions = {}): Promise<Level> {
  const { project } = checkOptions("readTiled", options);
  const classes = new Classes(
    project === undefined ? undefined : openDocument(project, "the project", "a Tiled project"),
  );
  const reader = new PropertyReader(classes, "");
  const source = openDocument(map, "the map", "a Tiled map", tiledXmlToJson);
  const orientation = source.choice("orientation", ORIENTATIONS, "orthogonal");
  const { layers, groups, imageLayers, bounds } = outlineMap(source, reader);
  const view = viewOf(source, orientation, bounds);
  const properties = layered(classes.defaultsOf(source.string("class", ""), "map"), reader.own(source));

  const files = new LinkedFiles(read, view.cells.cell, classes);
  const context = { bounds, view, files, reader, tilesets: await files.tilesets(source.records("tilesets", [])) };
  const loaded = [];
  for (const entry of layers) {
    loaded.push(entry.blocks ? readTileLayer(entry, context) : await readObjectLayer(entry, context));
  }
  const identity = { name: "", id: "", depth: 0, neighbors: [] };
  return new LoadedLevel({
    ...identity,
    properties,
    orientation,
    cells: view.cells,
    layers: loaded,
    groups,
    imageLayers,
  });
}
