import { rejectType } from "../../common/checks";
import { quote } from "../files/fields";
import { type Layer, TileLayer } from "./layers";
import type { LevelObject, Selector, Tile } from "./types";

/** What a selector picks. */
export interface Selection {
  /** The layers with a tile picked, and for each of their variants whether it is. */
  tiles: { layer: TileLayer; chosen: boolean[] }[];
  objects: LevelObject[];
}

type Test = (thing: Tile | LevelObject, layer: Layer) => unknown;

function testOfNames(selector: unknown, layers: readonly Layer[], groups: readonly string[]): Test {
  const names: unknown[] = Array.isArray(selector) ? selector : [selector];
  const known = new Set([...layers.map(({ name }) => name), ...groups]);
  for (const name of names) {
    if (typeof name !== "string") rejectType("solid", name, "the name of a layer, an array of names or a function");
    if (known.has(name)) continue;
    const list = [...known].map(quote).join(", ") || "none";
    throw new RangeError(`Expected solid to name a layer or a group, but it is ${quote(name)}. The level has ${list}.`);
  }
  const wanted = new Set(names);
  return (_, layer) => wanted.has(layer.name) || layer.groups.some((group) => wanted.has(group));
}

export function select(selector: Selector, layers: readonly Layer[], groups: readonly string[]): Selection {
  const test: Test =
    typeof selector === "function" ? (thing) => selector(thing) : testOfNames(selector, layers, groups);
  const selection: Selection = { tiles: [], objects: [] };
  for (const layer of layers) {
    if (layer instanceof TileLayer) {
      const chosen = layer.variants.map(({ tile }) => Boolean(test({ ...tile }, layer)));
      if (chosen.includes(true)) selection.tiles.push({ layer, chosen });
    } else {
      for (const object of layer.objects) if (test(object, layer)) selection.objects.push(object);
    }
  }
  return selection;
}
