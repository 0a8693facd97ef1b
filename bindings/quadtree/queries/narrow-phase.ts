// A kernel takes a polygon for its bounds. These go through what it has found, and keep the true overlaps.
import { APART, OVERLAPPING, polygonGeometry, Solid, UNSURE } from "../../geometry/solid";
import type { Items } from "../store/items";

const spareA = /* @__PURE__ */ new Solid();
const spareB = /* @__PURE__ */ new Solid();

/** For two obstacles that the kernel has passed. Its word is final unless one is a polygon. */
function trulyOverlap(a: Solid, b: Solid, touching: boolean): boolean {
  return polygonGeometry(a, b)?.overlaps(a, 0, 0, b, !touching) ?? true;
}

/** Returns how many of the `count` pairs found are left. */
export function keepTruePairs({ kernel, shapes, settings }: Items, count: number): number {
  if (!shapes.polygons.mayHoldAny) return count;
  const columns = kernel.columns();
  const { ids, start } = kernel.found;
  let kept = start;
  for (let at = start; at < start + 2 * count; at += 2) {
    const a = ids[at];
    const b = ids[at + 1];
    let verdict = shapes.polygons.compare(a, b);
    if (verdict === UNSURE) {
      const first = shapes.obstacleOf(columns, a, spareA);
      verdict = trulyOverlap(first, shapes.obstacleOf(columns, b, spareB), settings.touching) ? OVERLAPPING : APART;
    }
    ids[kept] = a;
    ids[kept + 1] = b;
    kept += 2 * +(verdict === OVERLAPPING);
  }
  return (kept - start) / 2;
}

/** Returns how many of the `count` items found are left. `polygon` is the probe's shape, if it is one. */
export function keepTrueHits(
  { kernel, shapes }: Items,
  count: number,
  polygon: Solid | undefined,
  touching: boolean,
): number {
  if (!polygon && !shapes.polygons.mayHoldAny) return count;
  const columns = kernel.columns();
  const { ids, start } = kernel.found;
  const probe = polygon ?? shapes.obstacleOf(columns, columns.probe, spareA);
  let kept = start;
  for (let at = start; at < start + count; at++) {
    if (trulyOverlap(probe, shapes.obstacleOf(columns, ids[at], spareB), touching)) ids[kept++] = ids[at];
  }
  return kept - start;
}
