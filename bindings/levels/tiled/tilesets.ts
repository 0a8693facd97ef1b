import type { Point } from "../../index";
import type { Size } from "../cells/tiling";
import { type Fields, isRecord, quote } from "../files/fields";
import { layered } from "../level/properties";
import type { Properties } from "../level/types";
import { type Drawing, type DrawingSource, drawingOf } from "./drawings";
import { classOf, type PropertyReader } from "./properties";

/** A global tile id keeps its flips in the top four bits. The fourth turns hexagonal tiles. */
export const FLIP_X = 0x8000_0000;
export const FLIP_Y = 0x4000_0000;
export const FLIP_DIAGONAL = 0x2000_0000;
export const TURN_120 = 0x1000_0000;
export const ID_BITS = 0x0fff_ffff;

/** A tile as its tileset defines it. Its size is that of its image. */
export interface TileDefinition extends Size {
  tileset: Tileset;
  id: number;
  type: string;
  /** Those of its class. */
  defaults: Properties | undefined;
  properties: Properties;
  /** The objects drawn in the collision editor. */
  colliders: Drawing[];
}

/** Where a tile object's position lies on it, as shares of its width and height. */
const ANCHORS = {
  unspecified: undefined,
  topleft: { x: 0, y: 0 },
  top: { x: 0.5, y: 0 },
  topright: { x: 1, y: 0 },
  left: { x: 0, y: 0.5 },
  center: { x: 0.5, y: 0.5 },
  right: { x: 1, y: 0.5 },
  bottomleft: { x: 0, y: 1 },
  bottom: { x: 0.5, y: 1 },
  bottomright: { x: 1, y: 1 },
};

/** Before Tiled 1.2, JSON kept tiles in a table by id, and their properties in two more tables. */
function tileRecords(tileset: Fields): Fields[] {
  if (!(isRecord(tileset.json.tiles) || tileset.has("tileproperties"))) return tileset.records("tiles", []);
  const [tiles, properties, types] = ["tiles", "tileproperties", "tilepropertytypes"].map((key) => {
    return tileset.record(key, {});
  });
  return Object.keys({ ...tiles.json, ...properties.json }).map((id) => {
    const own = { id: Number(id), properties: properties.json[id], propertytypes: types.json[id] };
    return tileset.wrap("tiles", { ...tiles.record(id, {}).json, ...own });
  });
}

/** How many ids it has, beside those of the tiles that it lists. */
function countTiles(tileset: Fields, tiles: Fields[]): number {
  // Tiled cuts the image afresh on loading. It may have grown since its size was noted, so no id is past its end.
  if (tileset.has("image")) return Infinity;
  // A collection of images has only the tiles that it lists, and their ids may have gaps.
  if (tiles.some((tile) => tile.has("image"))) return 0;
  return tileset.has("tilecount") ? tileset.whole("tilecount", 0) : Infinity;
}

function collidersOn(tile: Fields): Fields[] {
  return tile.record("objectgroup", {}).records("objects", []);
}

export class Tileset {
  readonly name: string;
  /** How far its tiles are drawn from their place. */
  readonly offset: Point;
  readonly anchor: Point | undefined;
  /** Whether tiles on layers are scaled to the map's cells. */
  readonly fitsCell: boolean;
  readonly keepsAspect: boolean;
  /** The cell on which collision shapes were drawn, if that is isometric. */
  readonly isometricCell: Size | undefined;
  readonly #source: Fields;
  readonly #tileSize: Size;
  readonly #records = new Map<number, Fields>();
  readonly #definitions = new Map<number, TileDefinition>();
  readonly #count: number;
  readonly #reader: PropertyReader;
  /** Those of colliders, by the path as it is written. */
  readonly #templates = new Map<string, PromiseSettledResult<DrawingSource>>();

  constructor(source: Fields, cell: Size, reader: PropertyReader) {
    this.#reader = reader;
    this.#source = source;
    this.name = source.string("name", "");
    this.#tileSize = {
      width: source.whole("tilewidth", 0, 0) || cell.width,
      height: source.whole("tileheight", 0, 0) || cell.height,
    };
    const offset = source.record("tileoffset", {});
    this.offset = { x: offset.number("x", 0), y: offset.number("y", 0) };
    const alignments = Object.keys(ANCHORS) as (keyof typeof ANCHORS)[];
    this.anchor = ANCHORS[source.choice("objectalignment", alignments, "unspecified")];
    this.fitsCell = source.choice("tilerendersize", ["tile", "grid"], "tile") === "grid";
    this.keepsAspect = source.choice("fillmode", ["stretch", "preserve-aspect-fit"], "stretch") !== "stretch";
    const grid = source.record("grid", {});
    if (grid.string("orientation", "") === "isometric") {
      this.isometricCell = { width: grid.whole("width", 1), height: grid.whole("height", 1) };
    }

    const tiles = tileRecords(source);
    for (const tile of tiles) this.#records.set(tile.whole("id", 0), tile);
    this.#count = countTiles(source, tiles);
  }

  /** One that cannot be read is an error only if the map uses a tile that needs it. */
  async loadTemplates(load: (reference: string) => Promise<DrawingSource>): Promise<void> {
    const colliders = [...this.#records.values()].flatMap(collidersOn);
    const references = [...new Set(colliders.map((collider) => collider.string("template", "")))].filter(Boolean);
    const results = await Promise.allSettled(references.map(load));
    for (const [index, reference] of references.entries()) this.#templates.set(reference, results[index]);
  }

  tile(id: number): TileDefinition | undefined {
    if (id >= this.#count && !this.#records.has(id)) return undefined;
    if (!this.#definitions.has(id)) this.#definitions.set(id, this.#define(id));
    return this.#definitions.get(id);
  }

  #define(id: number): TileDefinition {
    const tile = (this.#records.get(id) ?? this.#source.wrap("tile", {})).named(`tile ${id}`);
    return {
      tileset: this,
      id,
      type: classOf(tile),
      defaults: this.#reader.classes.defaultsOf(classOf(tile), "tile"),
      properties: this.#reader.own(tile),
      width: tile.whole("width", 0, 0) || tile.whole("imagewidth", 0, 0) || this.#tileSize.width,
      height: tile.whole("height", 0, 0) || tile.whole("imageheight", 0, 0) || this.#tileSize.height,
      colliders: collidersOn(tile).map((object) => this.#readCollider(object)),
    };
  }

  #readCollider(object: Fields): Drawing {
    const reader = this.#reader;
    const template = this.#templates.get(object.string("template", ""));
    if (template?.status === "rejected") throw template.reason;
    const drawing = drawingOf({ object, reader }, template?.value);
    return { ...drawing, properties: layered(reader.classes.defaultsOf(drawing.type, "object"), drawing.properties) };
  }
}

/** The tilesets of a map or template, which give its global tile ids their meaning. */
export class TilesetList {
  /** Highest `firstGid` first. */
  readonly #entries: { firstGid: number; tileset: Tileset }[];

  constructor(entries: { firstGid: number; tileset: Tileset }[]) {
    // An empty tileset shares its first id with the next one, which must win.
    this.#entries = [...entries].reverse().sort((a, b) => b.firstGid - a.firstGid);
  }

  /** `user` is the layer or object that has the id, and `where` says more for the error. */
  tile(gid: number, user: Fields, where = ""): TileDefinition {
    const id = gid & ID_BITS;
    const entry = this.#entries.find(({ firstGid }) => firstGid <= id);
    const tile = entry?.tileset.tile(id - entry.firstGid);
    if (tile) return tile;
    const why = entry ? `tileset ${quote(entry.tileset.name)} has no tile ${id - entry.firstGid}` : "no tileset has it";
    return user.fail(`the tile id ${id}${where} is unknown, since ${why}`);
  }
}
