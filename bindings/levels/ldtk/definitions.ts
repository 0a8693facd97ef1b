// What a project defines once for all its levels: tilesets, the names of IntGrid values, and the sizes of entities.
import type { Size } from "../cells/tiling";
import { type Fields, quote } from "../files/fields";
import type { Properties } from "../level/types";

export interface TilesetDefinition {
  name: string;
  tileCount: number;
  /** The id of the tile at a pixel of its image. */
  idAt(x: number, y: number): number;
  /** By tile id, for the tiles that have tags or data. */
  properties: Map<number, Properties>;
}

export interface Definitions {
  /** By uid. */
  tilesets: Map<number, TilesetDefinition>;
  /** By the uid of a layer, then by value. */
  intGridNames: Map<number, Map<number, string>>;
  /** By identifier. Before LDtk 0.8, an entity had no size of its own. */
  entitySizes: Map<string, Size>;
}

function tileProperties(tileset: Fields): Map<number, Properties> {
  const entries = new Map<number, [string, unknown][]>();
  const add = (id: unknown, name: string, value: unknown) => {
    if (typeof id !== "number") tileset.reject("each tile id", id, "a number");
    if (!entries.has(id)) entries.set(id, []);
    entries.get(id)?.push([name, value]);
  };
  for (const tag of tileset.records("enumTags", [])) {
    for (const id of tag.array("tileIds")) add(id, tag.string("enumValueId"), true);
  }
  for (const custom of tileset.records("customData", [])) add(custom.json.tileId, "customData", custom.string("data"));
  return new Map([...entries].map(([id, list]) => [id, Object.freeze(Object.fromEntries(list))]));
}

function readTileset(record: Fields): [number, TilesetDefinition] {
  const name = record.string("identifier");
  const tileset = record.named(`tileset ${quote(name)}`);
  // Older projects do not state the size in tiles.
  const tileCount = tileset.whole("__cWid", 0, 0) * tileset.whole("__cHei", 0, 0) || Infinity;
  const idAt = (x: number, y: number) => {
    const pitch = tileset.whole("tileGridSize", 1) + tileset.whole("spacing", 0, 0);
    const [column, row] = [x, y].map((pixel) => Math.floor((pixel - tileset.number("padding", 0)) / pitch));
    return row * tileset.whole("__cWid", 0) + column;
  };
  return [tileset.number("uid"), { name, tileCount, idAt, properties: tileProperties(tileset) }];
}

/** Before LDtk 0.8, values had no number and counted from the start of the list. */
function readValueNames(layer: Fields): [number, Map<number, string>] {
  const values = layer.records("intGridValues", []);
  const names = values.map(
    (value, index) => [value.number("value", index + 1), value.string("identifier", "")] as const,
  );
  return [layer.number("uid"), new Map(names)];
}

function readEntitySize(entity: Fields): [string, Size] {
  return [entity.string("identifier", ""), { width: entity.number("width", 0), height: entity.number("height", 0) }];
}

export function readDefinitions(project: Fields): Definitions {
  const defs = project.record("defs", {}).named("the definitions");
  return {
    tilesets: new Map(defs.records("tilesets", []).map(readTileset)),
    intGridNames: new Map(defs.records("layers", []).map(readValueNames)),
    entitySizes: new Map(defs.records("entities", []).map(readEntitySize)),
  };
}
