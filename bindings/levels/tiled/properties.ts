import { resolvePath } from "../files/documents";
import { type Fields, isRecord, quote } from "../files/fields";
import { layered, NO_PROPERTIES } from "../level/properties";
import type { Properties } from "../level/types";

const NUMERAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** Text that is no number stays text, so that the error can show it. */
export function numberOrText(text: string): number | string {
  return NUMERAL.test(text.trim()) ? Number(text) : text;
}

/** The class of a tile or object. Tiled 1.9 alone spells it "class". */
export function classOf(thing: Fields): string {
  return thing.string("type", "") || thing.string("class", "");
}

/** XML, and JSON before Tiled 1.0, store numbers and booleans as text. */
function scalarOf(owner: Fields, name: string, type: unknown, value: unknown): unknown {
  if (type === "int" || type === "float" || type === "object") {
    const number = typeof value === "string" ? numberOrText(value || "0") : (value ?? 0);
    return typeof number === "number" ? number : owner.reject(`the property ${quote(name)}`, value, "a number");
  }
  if (type !== "bool") return value ?? "";
  const word = typeof value === "string" ? value.trim().toLowerCase() : (value ?? false);
  if (word === true || word === "true" || word === "1" || word === 1) return true;
  if (word === false || word === "false" || word === "0" || word === 0 || word === "") return false;
  return owner.reject(`the property ${quote(name)}`, value, "true or false");
}

/** What a class may be given to. */
type Use = "property" | "map" | "layer" | "object" | "tile";

/** The classes of a Tiled project. */
export class Classes {
  readonly #byName = new Map<string, Fields[]>();
  readonly #defaults = new Map<Fields, Properties>();

  constructor(project: Fields | undefined) {
    for (const type of project?.records("propertyTypes", []) ?? []) {
      if (type.json.type !== "class") continue;
      const name = type.string("name");
      this.#byName.set(name, [...(this.#byName.get(name) ?? []), type.named(`class ${quote(name)}`)]);
    }
  }

  membersOf(name: string, use: Use): Fields[] {
    return this.#find(name, use)?.records("members", []) ?? [];
  }

  defaultsOf(name: string, use: Use, depth = 0): Properties | undefined {
    const type = this.#find(name, use);
    if (type && !this.#defaults.has(type)) {
      this.#defaults.set(type, new PropertyReader(this, "").list(this.membersOf(name, use), undefined, depth));
    }
    return type && this.#defaults.get(type);
  }

  #find(name: string, use: Use): Fields | undefined {
    return this.#byName.get(name)?.find((type) => type.array("useAs", [use]).includes(use));
  }
}

/** Reads the properties that are written in one file. */
export class PropertyReader {
  /** `path` is that file's, from the folder of the map. */
  constructor(
    readonly classes: Classes,
    readonly path: string,
  ) {}

  /** Those that are set on it, without the defaults of its class. */
  own(owner: Fields): Properties {
    if (!owner.has("properties")) return NO_PROPERTIES;
    if (!isRecord(owner.json.properties)) return this.list(owner.records("properties", []), undefined, 0);
    // Before Tiled 1.2, JSON had a table of values and one of types.
    const types = owner.record("propertytypes", {}).json;
    const entries = Object.entries(owner.json.properties);
    const properties = entries.map(([name, value]) => owner.wrap(name, { name, type: types[name], value }));
    return this.list(properties, undefined, 0);
  }

  /** `[{ name, type, value }]`, on top of `defaults`. */
  list(properties: Fields[], defaults: Properties | undefined, depth: number): Properties {
    const entries = properties.map((property) => {
      const name = property.string("name");
      return [name, this.#valueOf(property, name, defaults?.[name], depth)];
    });
    return layered(defaults, entries.length > 0 ? Object.freeze(Object.fromEntries(entries)) : undefined);
  }

  /** `inherited` is the default that an enclosing class gives it. */
  #valueOf(property: Fields, name: string, inherited: unknown, depth: number): unknown {
    property.checkDepth("properties", depth);
    const { type, value } = property.json;
    if (property.has("members") || isRecord(value)) return this.#classValue(property, inherited, depth + 1);
    if (Array.isArray(value)) {
      const items = value.map((item) => property.wrap(name, isRecord(item) ? item : { value: item }));
      return Object.freeze(items.map((item) => this.#valueOf(item, name, undefined, depth + 1)));
    }
    if (type === "file" && typeof value === "string" && value !== "") return resolvePath(this.path, value) || ".";
    return scalarOf(property, name, type, value);
  }

  #classValue(property: Fields, inherited: unknown, depth: number): Properties {
    // Projects spell it with a capital.
    const className = property.string("propertytype", "") || property.string("propertyType", "");
    const defaults = isRecord(inherited) ? inherited : this.classes.defaultsOf(className, "property", depth);
    if (property.has("members")) return this.list(property.records("members"), defaults, depth);
    // JSON keeps only the values of the members, so their types are known only from the project.
    const declared = new Map(this.classes.membersOf(className, "property").map(({ json }) => [json.name, json]));
    const entries = Object.entries(property.record("value").json);
    const members = entries.map(([name, value]) => property.wrap(name, { ...declared.get(name), name, value }));
    return this.list(members, defaults, depth);
  }
}
