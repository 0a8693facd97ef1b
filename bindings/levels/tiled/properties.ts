import { type Fields, isRecord, quote } from "../files/fields";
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

/** Unlike assignment, `fromEntries` makes `__proto__` a key like any other. */
function freeze(entries: [string, unknown][]): Properties {
  return Object.freeze(Object.fromEntries(entries));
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

function valueOfProperty(property: Fields, name: string, depth: number): unknown {
  property.checkDepth("properties", depth);
  const { type, value } = property.json;
  if (property.has("members")) return readList(property.records("members"), depth + 1);
  if (Array.isArray(value)) {
    const items = value.map((item) => property.wrap(name, isRecord(item) ? item : { value: item }));
    return Object.freeze(items.map((item) => valueOfProperty(item, name, depth + 1)));
  }
  if (isRecord(value)) return readTable(property.record("value"), {}, depth + 1);
  return scalarOf(property, name, type, value);
}

/** `[{ name, type, value }]`. */
function readList(list: Fields[], depth: number): Properties {
  return freeze(
    list.map((property) => {
      const name = property.string("name");
      return [name, valueOfProperty(property, name, depth)];
    }),
  );
}

/** `{ name: value }`, as in the value of a class and in JSON before Tiled 1.2. */
function readTable(table: Fields, types: Record<string, unknown>, depth: number): Properties {
  return freeze(
    Object.entries(table.json).map(([name, value]) => {
      return [name, valueOfProperty(table.wrap(name, { type: types[name], value }), name, depth)];
    }),
  );
}

export function readProperties(owner: Fields): Properties {
  if (!isRecord(owner.json.properties)) return readList(owner.records("properties", []), 0);
  return readTable(owner.record("properties"), owner.record("propertytypes", {}).json, 0);
}
