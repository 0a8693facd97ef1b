// Finds layers and groups by name or by path.
import { rejectType } from "../../common/checks";
import { quote } from "../files/fields";
import type { LayerHeading } from "./layers";
import type { LevelLayer } from "./types";

/** Lists the names in `among`. It adds the paths of layers that share a name, or of all if `name` looks like a path. */
function rejectName(argument: string, name: string, among: readonly LevelLayer[]): never {
  const firstPaths = new Map<string, string>();
  const paths = new Set<string>();
  for (const layer of among) {
    const first = firstPaths.get(layer.name) ?? layer.path;
    firstPaths.set(layer.name, first);
    if (first !== layer.path) paths.add(first).add(layer.path);
    else if (name.includes("/")) paths.add(first);
  }
  const list = [...new Set([...firstPaths.keys(), ...paths])].map(quote).join(", ") || "none";
  throw new RangeError(
    `Expected ${argument} to name a layer or a group, but it is ${quote(name)}. The level has ${list}.`,
  );
}

export function findLayer(nameOrPath: string, headings: readonly LayerHeading[]): LevelLayer {
  if (typeof nameOrPath !== "string") rejectType("nameOrPath", nameOrPath, "a string");
  const byPath = headings.find(({ path }) => path === nameOrPath);
  const found = byPath ? [byPath] : headings.filter(({ name }) => name === nameOrPath);
  if (found.length === 0) rejectName("nameOrPath", nameOrPath, headings);
  const paths = [...new Set(found.map(({ path }) => quote(path)))];
  if (paths.length > 1) {
    const problem = `Expected nameOrPath to name one layer, but it is ${quote(nameOrPath)}.`;
    throw new RangeError(`${problem} Give one of the paths ${paths.join(", ")}.`);
  }
  const { groups: _groups, ...layer } = found[0];
  return layer;
}

/** A test for the layers that a selector names, or whose groups it does. */
export function testOfNames(selector: unknown, headings: readonly LevelLayer[]): (layer: LayerHeading) => boolean {
  const names: unknown[] = Array.isArray(selector) ? selector : [selector];
  const known = new Set(headings.flatMap(({ name, path }) => [name, path]));
  for (const name of names) {
    if (typeof name !== "string") rejectType("solid", name, "the name of a layer, an array of names or a function");
    if (!known.has(name)) rejectName("solid", name, headings);
  }
  const wanted = new Set(names);
  return (layer) => [layer, ...layer.groups].some(({ name, path }) => wanted.has(name) || wanted.has(path));
}
