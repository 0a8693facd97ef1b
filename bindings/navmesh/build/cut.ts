import type { Bounds } from "../../paths/mesh-ground";
import type { Ring } from "../shapes/bounds";

/** Sutherland and Hodgman's clipping, which keeps how often the ring winds round each point of the box. */
export function cutToBox(ring: Ring, { minX, minY, maxX, maxY }: Bounds): Ring {
  return cut(cut(cut(cut(ring, 0, minX, -1), 0, maxX, 1), 1, minY, -1), 1, maxY, 1);
}

/** Drops what lies past `limit` along an axis (0 for x, 1 for y), in the direction of `sign`. */
function cut(ring: Ring, axis: number, limit: number, sign: number): Ring {
  let first = axis;
  while (first < ring.length && sign * ring[first] <= sign * limit) first += 2;
  if (first >= ring.length) return ring;
  const kept: Ring = [];
  for (let at = 0, before = ring.length - 2; at < ring.length; before = at, at += 2) {
    const isKept = sign * ring[at + axis] <= sign * limit;
    if (isKept !== sign * ring[before + axis] <= sign * limit) {
      // From the end that is kept, so that two rings which share the edge get the very same point.
      const from = isKept ? at : before;
      const to = isKept ? before : at;
      const share = (limit - ring[from + axis]) / (ring[to + axis] - ring[from + axis]);
      const other = ring[from + 1 - axis] + share * (ring[to + 1 - axis] - ring[from + 1 - axis]);
      kept.push(axis === 0 ? limit : other, axis === 0 ? other : limit);
    }
    if (isKept) kept.push(ring[at], ring[at + 1]);
  }
  return kept;
}
