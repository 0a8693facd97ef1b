// A ring is the user's list of points, closed from the last to the first. Here it is checked and cleaned.

import { checkArrayLike, checkFinite, checkObject } from "../../common/checks";
import { magnitudeOf } from "../distance";
import type { Point } from "../shapes";
import { COLLINEAR, SURE_TURN } from "../tolerances";

/** 2 to the power of 256, written out since engines round powers differently. */
const WHOLE = 1.157920892373162e77;

/** `x` and `y` are scaled so that the ring's largest coordinate is about 1, and no product overflows. */
export interface RingPoint extends Point {
  given: Point;
}

/** Twice the signed area of a triangle: above 0 if it turns as the x axis turns toward the y axis. */
export function turnOf(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

/** The sign of `turnOf` with no rounding, for a ring's points. */
export function exactSideOf(a: Point, b: Point, c: Point): number {
  const left = (b.x - a.x) * (c.y - b.y);
  const right = (b.y - a.y) * (c.x - b.x);
  if (Math.abs(left - right) > SURE_TURN * (Math.abs(left) + Math.abs(right))) return Math.sign(left - right);
  if ((a.x === b.x || b.y === c.y) && (a.y === b.y || b.x === c.x)) return 0;
  // As whole numbers, which keep every bit of a coordinate that is not absurdly smaller than the ring.
  const [ax, ay, bx, by, cx, cy] = [a.x, a.y, b.x, b.y, c.x, c.y].map((value) => BigInt(Math.round(value * WHOLE)));
  return Math.sign(Number((bx - ax) * (cy - by) - (by - ay) * (cx - bx)));
}

/** Twice the signed area. */
export function areaOf(ring: readonly Point[]): number {
  return ring.reduce((sum, point, i) => (i < 2 ? 0 : sum + turnOf(ring[0], ring[i - 1], point)), 0);
}

/** Roughly: the longer of the two axes' distances. */
export function spanOf(a: Point, b: Point): number {
  return Math.max(Math.abs(b.x - a.x), Math.abs(b.y - a.y));
}

/** 1 or -1 for the side of the line through `a` and `c` that `b` is on, and 0 on the line. */
function sideOf(a: Point, b: Point, c: Point): number {
  const turn = turnOf(a, b, c);
  return Math.abs(turn) <= COLLINEAR * spanOf(a, c) ? 0 : Math.sign(turn);
}

function isBetween(a: Point, b: Point, c: Point): boolean {
  return sideOf(a, b, c) === 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) >= 0;
}

/** Checks and copies the points. */
export function readRing(name: string, points: readonly Point[]): RingPoint[] {
  const given = Array.from(checkArrayLike(name, points), (point, i) => {
    const { x, y } = checkObject(`${name}[${i}]`, point);
    // Adding 0 turns -0 into 0, as JSON would, so that a saved polygon has the same bits.
    return { x: checkFinite(`${name}[${i}].x`, x) + 0, y: checkFinite(`${name}[${i}].y`, y) + 0 };
  });
  const ring = scaled(given);
  if (!hasExtent(ring)) {
    const found = ring.length > 1 ? `all ${ring.length} are the same` : `it has ${ring.length}`;
    throw new RangeError(`Expected ${name} to have at least 2 different points, but ${found}.`);
  }
  return ring;
}

function scaled(given: readonly Point[]): RingPoint[] {
  const unit = given.reduce((largest, { x, y }) => Math.max(largest, magnitudeOf(x, y)), 0);
  return given.map((point) => ({ x: point.x / unit, y: point.y / unit, given: point }));
}

/** Whether its points differ by more than rounding. */
export function hasExtent(ring: readonly Point[]): boolean {
  return ring.some((point) => spanOf(ring[0], point) > COLLINEAR);
}

/**
 * The ring less repeated points and those on the way between their neighbours. One line gives its two ends. Cleaning
 * the result changes nothing, so a polygon's own points make the same polygon.
 */
export function cleanRing(ring: RingPoint[]): RingPoint[] {
  const kept = endsOfLine(ring) ?? dropNeedless(ring);
  return kept.length === ring.length ? kept : cleanRing(scaled(kept.map(({ given }) => given)));
}

function endsOfLine(ring: RingPoint[]): RingPoint[] | undefined {
  const farthestFrom = (from: Point): RingPoint =>
    ring.reduce((best, point) => (spanOf(from, point) > spanOf(from, best) ? point : best));
  const end = farthestFrom(ring[0]);
  const start = farthestFrom(end);
  return ring.every((point) => sideOf(start, point, end) === 0) ? [start, end] : undefined;
}

function dropNeedless(ring: RingPoint[]): RingPoint[] {
  const kept: RingPoint[] = [];
  const fromEnd = (back: number): RingPoint => kept[kept.length - back];
  for (const point of ring) {
    if (kept.length > 0 && spanOf(fromEnd(1), point) <= COLLINEAR) continue;
    while (kept.length > 1 && isBetween(fromEnd(2), fromEnd(1), point)) kept.pop();
    kept.push(point);
  }
  // The same again where the ring closes.
  let first = 0;
  while (kept.length - first > 2) {
    if (spanOf(fromEnd(1), kept[first]) <= COLLINEAR || isBetween(fromEnd(2), fromEnd(1), kept[first])) kept.pop();
    else if (isBetween(fromEnd(1), kept[first], kept[first + 1])) first++;
    else break;
  }
  return kept.slice(first);
}

/** Whether a cleaned ring always turns the same way, and goes round only once as a star does not. */
export function isConvex(ring: readonly Point[]): boolean {
  if (ring.length === 2) return true;
  const at = (i: number): Point => ring[i % ring.length];
  const way = Math.sign(areaOf(ring));
  let lowest = 0;
  for (let i = 0; i < ring.length; i++) {
    if (!(way * turnOf(at(i), at(i + 1), at(i + 2)) > 0)) return false;
    if (at(i + 1).y <= at(i).y && at(i + 2).y > at(i + 1).y) lowest++;
  }
  return lowest === 1;
}

/** The ends of the first two edges found that pass the test, which only edges whose bounds meet are put to. */
export function findEdges(
  ring: readonly RingPoint[],
  test: (a: Point, b: Point, c: Point, d: Point) => boolean,
): RingPoint[] | undefined {
  const edges = ring.map((from, i) => {
    const to = ring[(i + 1) % ring.length];
    const [minY, maxY] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
    return { from, to, minX: Math.min(from.x, to.x), maxX: Math.max(from.x, to.x), minY, maxY };
  });
  edges.sort((a, b) => a.minX - b.minX);
  for (const [i, { from, to, maxX, minY, maxY }] of edges.entries()) {
    for (let j = i + 1; j < edges.length && edges[j].minX <= maxX; j++) {
      const other = edges[j];
      if (other.minY > maxY || other.maxY < minY) continue;
      if (test(from, to, other.from, other.to)) return [from, to, other.from, other.to];
    }
  }
  return undefined;
}

/** Whether the edge from `a` to `b` crosses the one from `c` to `d` by more than rounding. */
export function edgesCross(a: Point, b: Point, c: Point, d: Point): boolean {
  return sideOf(c, a, d) * sideOf(c, b, d) < 0 && sideOf(a, c, b) * sideOf(a, d, b) < 0;
}

/** Throws if two edges cross. They may touch. */
export function checkNoCrossing(name: string, ring: readonly RingPoint[]): void {
  const ends = findEdges(ring, edgesCross);
  if (!ends) return;
  const [a, b, c, d] = ends.map(({ given }) => `${given.x}, ${given.y}`);
  throw new RangeError(
    `Expected ${name} not to cross itself, but the edge from ${a} to ${b} crosses the one from ${c} to ${d}.`,
  );
}
