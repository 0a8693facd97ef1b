// Loads the tilesets and templates that a map refers to, each once.
import { Documents, type ReadFile, resolvePath } from "../files/documents";
import { type Fields, quote } from "../files/fields";
import { type Size, Tileset, TilesetList } from "./tilesets";
import { tiledXmlToJson } from "./xml";

/** An object, with the tilesets that its `gid` refers to. */
export interface ObjectSource {
  object: Fields;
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
  readonly #tilesets = new Map<string, Promise<Tileset>>();
  readonly #templates = new Map<string, Promise<ObjectSource>>();

  constructor(read: ReadFile | undefined, cell: Size) {
    this.#documents = new Documents(read, tiledXmlToJson);
    this.#cell = cell;
  }

  /** `references` are the tileset entries of the file at `from`. */
  async tilesets(references: Fields[], from = MAP_PATH): Promise<TilesetList> {
    const entries = references.map(async (reference) => {
      const firstGid = reference.whole("firstgid", 1);
      return { firstGid, tileset: await this.#tileset(reference, from) };
    });
    return new TilesetList(await Promise.all(entries));
  }

  /** The template of one of the map's objects, if it has one. */
  async templateOf(object: Fields): Promise<ObjectSource | undefined> {
    if (!object.string("template", "")) return undefined;
    const path = resolvePath(MAP_PATH, object.string("template"));
    return remember(this.#templates, path, async () => {
      const template = await this.#documents.open(path, "a Tiled template", object);
      const references = template.has("tileset") ? [template.record("tileset")] : [];
      return { object: template.record("object"), tilesets: await this.tilesets(references, path) };
    });
  }

  async #tileset(reference: Fields, from: string): Promise<Tileset> {
    if (!reference.has("source")) {
      return new Tileset(reference.named(`tileset ${quote(reference.string("name", ""))}`), this.#cell);
    }
    const path = resolvePath(from, reference.string("source"));
    return remember(this.#tilesets, path, async () => {
      return new Tileset(await this.#documents.open(path, "a Tiled tileset", reference), this.#cell);
    });
  }
}
