// Cuts an outline into triangles. earcut is quick and lets an outline touch itself, but rounding can mislead it where
// points are nearly in line. Such an outline is cut again, slowly and with no rounding.

import earcut from "earcut";
import type { Point } from "../shapes";
import { AREA_TOLERANCE } from "../tolerances";
import { areaOf, checkNoCrossing, edgesCross, exactSideOf, findEdges, type RingPoint } from "./ring";

export interface Triangulation {
  ring: readonly RingPoint[];
  /** Each is three places in `ring`, and turns as the x axis turns toward the y axis. */
  triangles: number[][];
}

/** `cleaned` is `whole` less its needless points, and dropping those may have pushed one edge through another. */
export function triangulate(cleaned: readonly RingPoint[], whole: readonly RingPoint[]): Triangulation {
  const indices = findEdges(cleaned, edgesCross) ? [] : earcut(cleaned.flatMap(({ x, y }) => [x, y]));
  const triangles = Array.from({ length: indices.length / 3 }, (_, i) => indices.slice(3 * i, 3 * i + 3));
  const sides = triangles.map(([a, b, c]) => exactSideOf(cleaned[a], cleaned[b], cleaned[c]));
  // Ears that use up the ring, and of which none is flat or turned over, can neither overlap nor leave a gap.
  if (triangles.length === cleaned.length - 2 && sides.every((side) => side > 0)) return { ring: cleaned, triangles };
  const exact = clipEars(cleaned) ?? clipEars(whole);
  if (exact) return exact;

  checkNoCrossing("outline", cleaned);
  const kept = triangles.flatMap((triangle, i) =>
    sides[i] === 0 ? [] : [sides[i] > 0 ? triangle : triangle.reverse()],
  );
  const covered = kept.reduce((sum, triangle) => sum + areaOf(triangle.map((index) => cleaned[index])), 0);
  const area = Math.abs(areaOf(cleaned));
  if (covered > 0 && Math.abs(covered - area) <= AREA_TOLERANCE * area + cleaned.length * Number.EPSILON) {
    return { ring: cleaned, triangles: kept };
  }
  throw new RangeError("Expected outline not to cross itself, but it does so at one of its points.");
}

/** Cuts off corners with no other point in them, of which there are always two. Undefined if the ring touches itself. */
function clipEars(points: readonly RingPoint[]): Triangulation | undefined {
  const { length } = points;
  if (length < 3 || findEdges(points, edgesMeet)) return undefined;
  // The leftmost corner is convex, so it tells the winding, which the rounded area of a sliver may not.
  const left = points.reduce((best, { x, y }, i) => ((x - points[best].x || y - points[best].y) < 0 ? i : best), 0);
  const winding = exactSideOf(points[(left + length - 1) % length], points[left], points[(left + 1) % length]);
  const ring = winding > 0 ? points : [...points].reverse();
  const previous = ring.map((_, i) => (i + length - 1) % length);
  const next = ring.map((_, i) => (i + 1) % length);
  const waiting = new Set(ring.keys());
  const isEar = (tip: number): boolean => {
    const [a, b, c] = [ring[previous[tip]], ring[tip], ring[next[tip]]];
    if (exactSideOf(a, b, c) <= 0) return false;
    for (let i = next[next[tip]]; i !== previous[tip]; i = next[i]) if (isInTriangle(ring[i], a, b, c)) return false;
    return true;
  };

  const triangles: number[][] = [];
  // A cut changes only whether its two neighbours are ears, so those join the end of the queue.
  for (const tip of waiting) {
    waiting.delete(tip);
    if (!isEar(tip)) continue;
    const [before, after] = [previous[tip], next[tip]];
    triangles.push([before, tip, after]);
    next[before] = after;
    previous[after] = before;
    for (const neighbor of [before, after]) {
      waiting.delete(neighbor);
      waiting.add(neighbor);
    }
  }
  return triangles.length === length - 2 ? { ring, triangles } : undefined;
}

function isInBox({ x, y }: Point, a: Point, b: Point, c = b): boolean {
  return (
    x >= Math.min(a.x, b.x, c.x) &&
    x <= Math.max(a.x, b.x, c.x) &&
    y >= Math.min(a.y, b.y, c.y) &&
    y <= Math.max(a.y, b.y, c.y)
  );
}

/** Its edges count. */
function isInTriangle(point: Point, a: Point, b: Point, c: Point): boolean {
  if (!isInBox(point, a, b, c)) return false;
  return exactSideOf(a, b, point) >= 0 && exactSideOf(b, c, point) >= 0 && exactSideOf(c, a, point) >= 0;
}

/** Whether the edges from `a` to `b` and from `c` to `d` have a point in common, other than a corner that joins them. */
function edgesMeet(a: Point, b: Point, c: Point, d: Point): boolean {
  if (liesOn(a, c, d) || liesOn(b, c, d) || liesOn(c, a, b) || liesOn(d, a, b)) return true;
  return exactSideOf(a, b, c) * exactSideOf(a, b, d) < 0 && exactSideOf(c, d, a) * exactSideOf(c, d, b) < 0;
}

function liesOn(point: Point, from: Point, to: Point): boolean {
  return point !== from && point !== to && isInBox(point, from, to) && exactSideOf(from, to, point) === 0;
}
