// Queries by overlap and by distance.
import { ROUNDING_MARGIN } from "../../../assembly/common/rounding";
import { separationAt } from "../../geometry/overlap";
import { Solid } from "../../geometry/solid";
import type { NearestRequest, Selection } from "../input/options";
import type { Rows } from "../input/rows";
import { circleRow, obstacleOf, outlineOf } from "../input/shape-encoding";
import type { Items } from "../store/items";
import { keepTrueHits } from "./narrow-phase";
import { accepts, closestIds, keyOfRest, setProbe, setProbeAround, WIDENING } from "./probe";
import { sortedIds } from "./sorted-ids";

const POINT = /* @__PURE__ */ new Solid();

export function overlapping(items: Items, row: Rows, { mask, filter }: Selection): number[] {
  const polygon = outlineOf(row, 0) && obstacleOf(row);
  const rules = polygon
    ? setProbeAround(items, polygon, ROUNDING_MARGIN * polygon.magnitude, mask)
    : setProbe(items, row, mask);
  const count = keepTrueHits(items, items.kernel.query(rules, items.trees.treeCount), polygon, items.settings.touching);
  const ids = sortedIds(items.kernel.found, count, items.idLimit);
  return filter ? ids.filter((id) => accepts(items, filter, id)) : ids;
}

export function nearest(items: Items, x: number, y: number, request: NearestRequest): number[] {
  const { count, maxDistance } = request;
  const { mask, filter } = request.selection;
  const mayHoldPolygons = items.shapes.polygons.mayHoldAny;
  if (!filter && !mayHoldPolygons)
    return closestIds(items, setProbe(items, circleRow(x, y, 0), mask), count, maxDistance);

  // A filter may query the tree, so it runs between searches and never inside one. Each search begins as the last did.
  const accepted: number[] = [];
  for (let seen = 0, most = count + 1; ; most *= WIDENING) {
    const ranked = closestIds(items, setProbe(items, circleRow(x, y, 0), mask), most, maxDistance);
    const isAll = ranked.length < most;
    const ids = mayHoldPolygons
      ? rankExactly(items, ranked, x, y, keyOfRest(items, ranked.length, most), maxDistance)
      : ranked;
    for (; seen < ids.length && accepted.length < count; seen++) {
      if (!filter || accepts(items, filter, ids[seen])) accepted.push(ids[seen]);
    }
    if (accepted.length === count || isAll) return accepted;
  }
}

/** The kernel ranks a polygon by its bounds. This ranks by true distance those that no item left out can come before. */
function rankExactly(items: Items, ids: number[], x: number, y: number, rest: number, maxDistance: number): number[] {
  const { keys, keysStart } = items.kernel.found;
  const measured = ids.map((id, rank) => {
    const polygon = items.shapes.polygons.solidOf(id);
    const key = keys[keysStart + rank];
    return { id, distance: polygon ? Math.max(key, separationAt(POINT, x, y, polygon).distance) : key };
  });
  return measured
    .filter(({ distance }) => (distance < rest || rest === Infinity) && distance <= maxDistance)
    .sort((a, b) => a.distance - b.distance || a.id - b.id)
    .map(({ id }) => id);
}
