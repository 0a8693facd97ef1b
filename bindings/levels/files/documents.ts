// Turns what the user hands over, or what `read` returns, into a record of the expected kind.
import { checkFunction, show } from "../../common/checks";
import { Fields, isRecord, type Json, quote } from "./fields";

/**
 * Supplies a file that a level refers to, as text, bytes or parsed JSON. Each is asked for once. `path` has forward
 * slashes and is relative to the folder of the first file.
 */
export type ReadFile = (path: string) => string | object | Promise<string | object>;

/** Turns XML into the record that the same file would be as JSON. */
export type XmlReader = (text: string) => Json;

/** With what to do about each where another was expected. */
const ADVICE = {
  "a Tiled map": ", which readTiled reads",
  "a Tiled tileset": ", which is read through a map that uses it",
  "a Tiled template": ", which is read through a map that uses it",
  "a Tiled project": ", which readTiled takes as its option project",
  "a Tiled world": ". Pass each of the maps that it lists to readTiled",
  "an LDtk project": ", which readLdtk reads",
  "an LDtk level": ", which is read through its project",
};

export type Kind = keyof typeof ADVICE;

/** Files older than Tiled 1.0 do not state their type, so the fields decide. */
function kindOf(json: Json): Kind | undefined {
  if ("layerInstances" in json) return "an LDtk level";
  if ("defs" in json || "jsonVersion" in json || "levels" in json || "worlds" in json) return "an LDtk project";
  if (json.type === "map" || "layers" in json) return "a Tiled map";
  if (json.type === "world" || "maps" in json || "patterns" in json) return "a Tiled world";
  if ("propertyTypes" in json || "folders" in json) return "a Tiled project";
  if (json.type === "template" || "object" in json) return "a Tiled template";
  if (json.type === "tileset" || "tilewidth" in json || "tilecount" in json || "tiles" in json) {
    return "a Tiled tileset";
  }
  return undefined;
}

function reasonOf(error: unknown): string {
  const [firstLine] = (error instanceof Error ? error.message : String(error)).split(/[\r\n]/, 1);
  return firstLine;
}

function parseText(content: string, file: Fields, kind: Kind, readXml?: XmlReader): unknown {
  const text = content.trimStart(); // A byte order mark counts as white space.
  if (text === "") file.fail("it is empty");
  if (/^(<!--.*?-->\s*)?<(!doctype\s+html|html|head|body)\b/is.test(text)) {
    const advice = "A server sends one for a file that it lacks, so check the path, and that the file is served";
    file.fail(`expected ${kind}, but it is an HTML page. ${advice}`, TypeError);
  }
  if (/^[^<{\n]{1,260}\.(t[ms][xj]|t[xj]|json|ldtkl?|tiled-project|world)$/i.test(text)) {
    file.fail(`expected the text of ${kind}, but it is the path ${quote(text)}. Pass what that file holds`, TypeError);
  }
  const isXml = text.startsWith("<");
  const parse = isXml ? readXml : text.startsWith("{") ? JSON.parse : undefined;
  if (!parse) file.fail(`expected the text of ${kind}, but it starts ${show(text)}`, TypeError);
  try {
    return parse(text);
  } catch (error) {
    return file.fail(`its ${isXml ? "XML" : "JSON"} is cut off or damaged (${reasonOf(error)})`);
  }
}

function decode(bytes: ArrayBuffer | ArrayBufferView, file: Fields): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return file.fail("its bytes are not UTF-8 text. Save it in that encoding, as the editors do");
  }
}

/** Refuses what only leads to a file's contents. */
function checkHasArrived(content: Json, file: Fields, kind: Kind): void {
  if (typeof content.then === "function") file.fail(`expected ${kind}, but it is a promise. Await it first`, TypeError);
  if (content instanceof URL) {
    file.fail(`expected ${kind}, but it is the URL ${quote(content.href)}. Pass what that file holds`, TypeError);
  }
  if (typeof content.text !== "function") return;
  const [what, name] = "status" in content ? ["a Response", "response"] : ["a Blob or a File", "file"];
  file.fail(`expected ${kind}, but it is ${what}. Pass await ${name}.text()`, TypeError);
}

export function openDocument(given: unknown, place: string, kind: Kind, readXml?: XmlReader): Fields {
  const file: Fields = new Fields({}, place);
  const content = ArrayBuffer.isView(given) || given instanceof ArrayBuffer ? decode(given, file) : given;
  const json = typeof content === "string" ? parseText(content, file, kind, readXml) : content;
  if (!isRecord(json)) file.reject("it", json, "text, bytes or parsed JSON");
  checkHasArrived(json, file, kind);
  const found = kindOf(json);
  if (found === kind) return new Fields(json, place);
  const what = found ? `it is ${found}${ADVICE[found]}` : "it is a file of another kind";
  return file.fail(`expected ${kind}, but ${what}`, TypeError);
}

/** The path of `reference`, which is written in the file at `from`. */
export function resolvePath(from: string, reference: string): string {
  const path = reference.replaceAll("\\", "/");
  const isAbsolute = /^(\/|[a-z][a-z\d+.-]*:\/)/i.test(path);
  if (isAbsolute) return path;
  const parts = from.split("/").slice(0, -1);
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** The files that one level or project refers to. */
export class Documents {
  readonly #contents = new Map<string, Promise<unknown>>();
  readonly #read: ReadFile | undefined;
  readonly #readXml: XmlReader | undefined;

  constructor(read: ReadFile | undefined, readXml?: XmlReader) {
    this.#read = read === undefined ? undefined : checkFunction("read", read);
    this.#readXml = readXml;
  }

  async open(path: string, kind: Kind, referrer: Fields): Promise<Fields> {
    if (!this.#contents.has(path)) this.#contents.set(path, this.#fetch(path, referrer));
    return openDocument(await this.#contents.get(path), quote(path), kind, this.#readXml);
  }

  async #fetch(path: string, referrer: Fields): Promise<unknown> {
    const read = this.#read;
    const problem = `Cannot read ${quote(path)}, which ${referrer.place} refers to`;
    if (!read) throw new TypeError(`${problem}: pass a read function, as the second argument, to supply it.`);
    let content: unknown;
    try {
      content = await read(path);
    } catch (cause) {
      throw new RangeError(`${problem}: read failed (${reasonOf(cause)}).`, { cause });
    }
    if (content !== undefined && content !== null) return content;
    throw new RangeError(`${problem}: the file is missing, since read returned ${content}.`);
  }
}
