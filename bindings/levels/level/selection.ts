import type { Shape } from "../../index";
import { testOfNames } from "./layer-names";
import type { Collider } from "./layers";
import { type Layer, TileLayer } from "./tile-layer";
import type { LevelLayer, LevelObject, Selector, ShapeSource, Tile } from "./types";

/** A picked tile or object, or one of the colliders drawn on it. */
export interface Solid {
  source: ShapeSource;
  /** Absent for a tile that fills its cell. */
  shapes?: () => Shape[];
}

/** What a selector picks. */
export interface Selection {
  /** The layers with a tile picked, and for each of their variants what is picked of it, if anything. */
  tiles: { layer: TileLayer; chosen: (Solid[] | undefined)[] }[];
  objects: Solid[];
}

type Thing = Tile | LevelObject;
type Test = (thing: Thing) => unknown;

function sourceOf({ layer, type, properties }: Thing): ShapeSource {
  return { layer, type, properties };
}

function pickColliders(thing: Thing, colliders: readonly Collider[], test: Test): Solid[] {
  const isPicked = test(thing);
  // A collider's class hides its tile's, but a test that asks for the tile's class means all of the tile.
  const hidesClass = thing.type !== "" && colliders.some(({ type }) => type !== "");
  const asksForClass = isPicked && hidesClass && !test({ ...thing, type: "" });
  return colliders.flatMap(({ type, properties, shapes }) => {
    if (type === "" && Object.keys(properties).length === 0) return isPicked ? { source: sourceOf(thing), shapes } : [];
    const part = {
      ...thing,
      type: type || thing.type,
      properties: Object.freeze({ ...thing.properties, ...properties }),
    };
    if ("shapes" in part) part.shapes = shapes();
    return test(part) || (asksForClass && test({ ...part, type: thing.type }))
      ? { source: sourceOf(part), shapes }
      : [];
  });
}

function pick(thing: Thing, colliders: readonly Collider[], test: Test): Solid[] {
  if (colliders.length > 0) return pickColliders(thing, colliders, test);
  return test(thing) ? [{ source: sourceOf(thing), shapes: "shapes" in thing ? () => thing.shapes : undefined }] : [];
}

export function select(selector: Selector, layers: readonly Layer[], groups: readonly LevelLayer[]): Selection {
  const test: Test = typeof selector === "function" ? selector : () => true;
  const isNamed =
    typeof selector === "function"
      ? () => true
      : testOfNames(selector, [...layers.map(({ heading }) => heading), ...groups]);
  const selection: Selection = { tiles: [], objects: [] };
  for (const layer of layers.filter(({ heading }) => isNamed(heading))) {
    if (layer instanceof TileLayer) {
      const picks = layer.variants.map(({ tile, colliders }) => pick({ ...tile }, colliders, test));
      const chosen = picks.map((solids) => (solids.length > 0 ? solids : undefined));
      if (chosen.some(Boolean)) selection.tiles.push({ layer, chosen });
    } else {
      for (const { object, colliders } of layer.objects) {
        for (const solid of pick(object, colliders, test)) selection.objects.push(solid);
      }
    }
  }
  return selection;
}
