// Work on rings that keeps how often they wind round each point, and leaves less for Clipper to do.
import type { Bounds } from "../../paths/mesh-ground";
import type { Ring } from "../shapes/bounds";

/** Joins rings along the edges that they share, as tiles and triangles do. A hole becomes a ring that turns the other way. */
export function joinRings(rings: readonly Ring[], unit: number): Ring[] {
  const points: number[] = [];
  const next: number[] = [];
  const previous: number[] = [];
  for (const ring of rings) {
    const first = next.length;
    const last = first + ring.length / 2 - 1;
    for (let edge = first; edge <= last; edge++) {
      points.push(ring[2 * (edge - first)], ring[2 * (edge - first) + 1]);
      next.push(edge < last ? edge + 1 : first);
      previous.push(edge > first ? edge - 1 : last);
    }
  }
  const isSame = (a: number, b: number): boolean =>
    points[2 * a] === points[2 * b] && points[2 * a + 1] === points[2 * b + 1];
  const isGone = new Uint8Array(next.length);
  // By a hash of their middles. Where two clash, a shared edge is merely left in.
  const unpaired = new Map<number, number>();
  for (let edge = 0; edge < next.length; edge++) {
    const end = next[edge];
    const x = (points[2 * edge] + points[2 * end]) / unit;
    const y = (points[2 * edge + 1] + points[2 * end + 1]) / unit;
    const key = (0.7548776662 * x + 0.5698402909 * y) >> 2;
    const twin = unpaired.get(key);
    if (twin === undefined || isGone[twin] || !isSame(twin, end) || !isSame(next[twin], edge)) {
      unpaired.set(key, edge);
      continue;
    }
    isGone[edge] = isGone[twin] = 1;
    const [before, beforeTwin, afterTwin] = [previous[edge], previous[twin], next[twin]];
    next[before] = afterTwin;
    previous[afterTwin] = before;
    next[beforeTwin] = end;
    previous[end] = beforeTwin;
  }
  const joined: Ring[] = [];
  for (let first = 0; first < next.length; first++) {
    if (isGone[first]) continue;
    const ring: Ring = [];
    for (let edge = first; !isGone[edge]; edge = next[edge]) {
      isGone[edge] = 1;
      ring.push(points[2 * edge], points[2 * edge + 1]);
    }
    joined.push(ring);
  }
  return joined;
}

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
