// Loads the tilesets and templates that a map refers to, each once.
import type { Size } from "../cells/tiling";
import { Documents, type ReadFile, resolvePath } from "../files/documents";
import { type Fields, quote } from "../files/fields";
import type { DrawingSource } from "./drawings";
import { type Classes, PropertyReader } from "./properties";
import { Tileset, TilesetList } from "./tilesets";
import { tiledXmlToJson } from "./xml";

/** An object, with the tilesets that its `gid` refers to. */
export interface ObjectSource extends DrawingSource {
  tilesets: TilesetList;
}

/** The map's own path: references are relative to its folder. */
const MAP_PATH = "";

function remember<T>(cache: Map<string, T>, path: string, load: () => T): T {
  if (!cache.has(path)) cache.set(path, load());
  return cache.get(path) as T;
}

export class LinkedFiles {
  readonly #documents: Documents;
  readonly #cell: Size;
  readonly #classes: Classes;
  readonly #tilesets = new Map<string, Promise<Tileset>>();
  readonly #templates = new Map<string, Promise<ObjectSource>>();

  constructor(read: ReadFile | undefined, cell: Size, classes: Classes) {
    this.#documents = new Documents(read, tiledXmlToJson);
    this.#cell = cell;
    this.#classes = classes;
  }

  /** `references` are the tileset entries of the file at `from`. */
  async tilesets(references: Fields[], from = MAP_PATH): Promise<TilesetList> {
    const entries = references.map(async (reference) => {
      const firstGid = reference.whole("firstgid", 1);
      return { firstGid, tileset: await this.#tileset(reference, from) };
    });
    return new TilesetList(await Promise.all(entries));
  }

  /** The templates of those of the map's objects that have one. */
  async templatesOf(objects: Fields[]): Promise<Map<Fields, ObjectSource>> {
    const instances = objects.filter((object) => object.string("template", "") !== "");
    const templates = await Promise.all(instances.map((object) => this.#template(object)));
    return new Map(instances.map((object, index) => [object, templates[index]]));
  }

  async #template(object: Fields): Promise<ObjectSource> {
    const path = resolvePath(MAP_PATH, object.string("template"));
    return remember(this.#templates, path, async () => {
      const template = await this.#documents.open(path, "a Tiled template", object);
      const references = template.has("tileset") ? [template.record("tileset")] : [];
      return { ...this.#objectIn(template, path), tilesets: await this.tilesets(references, path) };
    });
  }

  #objectIn(template: Fields, path: string): DrawingSource {
    return { object: template.record("object"), reader: new PropertyReader(this.#classes, path) };
  }

  async #tileset(reference: Fields, from: string): Promise<Tileset> {
    if (!reference.has("source")) {
      return this.#readTileset(reference.named(`tileset ${quote(reference.string("name", ""))}`), from);
    }
    const path = resolvePath(from, reference.string("source"));
    return remember(this.#tilesets, path, async () => {
      return this.#readTileset(await this.#documents.open(path, "a Tiled tileset", reference), path);
    });
  }

  async #readTileset(source: Fields, from: string): Promise<Tileset> {
    const tileset = new Tileset(source, this.#cell, new PropertyReader(this.#classes, from));
    // A collider's template is read without its own tileset, which may be this one.
    await tileset.loadTemplates(async (reference) => {
      const path = resolvePath(from, reference);
      return this.#objectIn(await this.#documents.open(path, "a Tiled template", source), path);
    });
    return tileset;
  }
}
