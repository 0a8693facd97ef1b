import { checkFinite, checkObject, rejectNumber } from "../../../common/checks";
import { Opening } from "../../../geometry/cone";
import type { Point } from "../../../geometry/shapes";
import { Solid } from "../../../geometry/solid";
import { readSelection, type Selection, type ToIdTest } from "../../input/options";
import { circleRow } from "../../input/shape-encoding";
import type { Items } from "../../store/items";
import type { VisibilityOptions } from "../../types";
import { accepts, setProbe } from "../probe";
import { sortedIds } from "../sorted-ids";
import { addRim } from "./arcs";
import { Horizon } from "./horizon";
import { Lamp } from "./lamp";
import { outlineOf } from "./outline";
import { Shadows } from "./shadows";

/** Products of lengths stay finite. */
const MAX_RADIUS = 1e100;
/** The working space of a light with more numbers than this in its edges is left to the garbage collector. */
const MAX_KEPT_NUMBERS = 1 << 20;

const spare = /* @__PURE__ */ new Solid();
/** The last light's. While its objects live, a garbage collection does not discard the code that was compiled for them. */
let kept: { horizon: Horizon; shadows: Shadows } | undefined;

export interface Light {
  readonly lamp: Lamp;
  readonly hasCone: boolean;
  readonly selection: Selection;
}

export function readLight<T>(
  eye: Point,
  radius: number,
  options: VisibilityOptions<T> | undefined,
  toIdTest: ToIdTest<T>,
): Light {
  const { x, y } = checkObject("eye", eye);
  if (!(typeof radius === "number" && radius >= 0 && radius <= MAX_RADIUS)) {
    rejectNumber("radius", radius, `a number from 0 to ${MAX_RADIUS}`);
  }
  const selection = readSelection("visibility", options, toIdTest);
  const cone = options?.cone;
  const opening = cone === undefined ? undefined : new Opening(cone);
  return {
    lamp: new Lamp(checkFinite("eye.x", x), checkFinite("eye.y", y), radius, opening),
    hasCone: opening !== undefined,
    selection,
  };
}

/** A polygon is taken by its bounds, since an exact test would cost more than its shadow does. */
function idsNear(items: Items, { x, y, radius }: Lamp, { mask, filter }: Selection): number[] {
  const rules = setProbe(items, circleRow(x, y, radius), mask);
  const count = items.kernel.query(rules, items.trees.treeCount);
  const ids = sortedIds(items.kernel.found, count, items.idLimit);
  return filter ? ids.filter((id) => accepts(items, filter, id)) : ids;
}

export function visibility(items: Items, { lamp, hasCone, selection }: Light): Point[] {
  // A filter may cast a light of its own, so it runs before the working space is taken.
  const ids = idsNear(items, lamp, selection);
  const horizon = kept?.horizon ?? new Horizon();
  horizon.begin(lamp.span);
  const shadows = new Shadows(lamp, horizon);
  const columns = items.kernel.columns();
  for (const id of ids) shadows.add(items.shapes.obstacleOf(columns, id, spare));
  addRim(horizon, lamp.radius);
  kept = horizon.edges.length <= MAX_KEPT_NUMBERS ? { horizon, shadows } : undefined;
  return outlineOf(horizon, lamp, shadows, hasCone);
}
