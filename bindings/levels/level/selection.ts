import type { Shape } from "../../index";
import { testOfNames } from "./layer-names";
import type { Collider } from "./layers";
import { layered } from "./properties";
import { type Layer, TileLayer } from "./tile-layer";
import type { LevelLayer, LevelObject, Selector, Tile } from "./types";

/** A picked tile or object, or one of the colliders drawn on it. */
export interface Solid {
  /** The tile or object, with any collider's details on top. */
  source: Thing;
  collider?: Collider;
}

/** Undefined for a tile that fills its cell. */
export function shapesOfSolid({ source, collider }: Solid): Shape[] | undefined {
  return collider?.shapes() ?? (source as Partial<LevelObject>).shapes;
}

/** What a selector picks. */
export interface Selection {
  /** The layers with a tile picked, and for each of their variants what is picked of it, if anything. */
  tiles: { layer: TileLayer; chosen: (Solid[] | undefined)[] }[];
  objects: Solid[];
}

type Thing = Tile | LevelObject;
type Test = (thing: Thing) => unknown;

function hasOwnDetails({ type, properties }: Collider): boolean {
  return type !== "" || Object.keys(properties).length > 0;
}

/** A collider as a test sees it: a copy of its tile or object, with its own class and properties on top. */
function partOf(thing: Thing, { type, properties, shapes }: Collider): Thing {
  const part = { ...thing, type: type || thing.type, properties: layered(thing.properties, properties) };
  return "shapes" in part ? { ...part, shapes: shapes() } : part;
}

function pickColliders(thing: Thing, colliders: readonly Collider[], test: Test): Solid[] {
  const isPicked = Boolean(test(thing));
  const agrees = (other: Thing) => Boolean(test(other)) === isPicked;
  // A part is another object and may have another class. Yet a test that takes or leaves out this very object, or its
  // class, means all of its colliders.
  const asksForParts = colliders.some(hasOwnDetails) && agrees({ ...thing });
  const hidesClass = asksForParts && thing.type !== "" && colliders.some(({ type }) => type !== "");
  const asksForClass = hidesClass && !agrees({ ...thing, type: "" });
  return colliders.flatMap((collider) => {
    const part = hasOwnDetails(collider) ? partOf(thing, collider) : thing;
    const goesWithThing =
      part === thing || !asksForParts || agrees(part) || (asksForClass && agrees({ ...part, type: thing.type }));
    const isPartPicked = goesWithThing ? isPicked : !isPicked;
    return isPartPicked ? { source: part, collider } : [];
  });
}

function pick(thing: Thing, colliders: readonly Collider[], test: Test): Solid[] {
  if (colliders.length > 0) return pickColliders(thing, colliders, test);
  return test(thing) ? [{ source: thing }] : [];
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
