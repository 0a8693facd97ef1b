// Cuts an outline into convex pieces: into triangles first, and then every cut that no corner needs is taken out again
// (Hertel and Mehlhorn, 1983).

import earcut from "earcut";
import { AREA_TOLERANCE } from "../tolerances";
import { areaOf, isBetween, type RingPoint, turnOf } from "./ring";

/** A corner of a piece, and the edge from it to `next`. */
interface Corner {
  index: number;
  previous: Corner;
  next: Corner;
  /** The corners of its piece; empty once this corner has been merged away. */
  piece: Corner[];
}

/** For a ring whose edges do not cross. Undefined if it goes over itself all the same, by way of a point. */
export function convexPieces(ring: readonly RingPoint[], maxPoints: number): RingPoint[][] | undefined {
  const corners = triangulate(ring);
  const listPieces = (): RingPoint[][] =>
    corners.filter((corner) => corner.piece[0] === corner).map(({ piece }) => piece.map(({ index }) => ring[index]));
  const area = Math.abs(areaOf(ring));
  const covered = listPieces().reduce((sum, triangle) => sum + areaOf(triangle), 0);
  if (!(covered > 0 && Math.abs(covered - area) <= AREA_TOLERANCE * area + ring.length * Number.EPSILON))
    return undefined;

  const staysConvex = (before: Corner, at: Corner, after: Corner): boolean => {
    const [a, b, c] = [ring[before.index], ring[at.index], ring[after.index]];
    return turnOf(a, b, c) > 0 || isBetween(a, b, c);
  };
  for (const [one, other] of cutsOf(corners, ring.length)) {
    if (one.piece === other.piece || one.piece.length + other.piece.length - 2 > maxPoints) continue;
    if (staysConvex(one.previous, one, other.next.next) && staysConvex(other.previous, other, one.next.next)) {
      merge(one, other);
    }
  }
  return listPieces();
}

function triangulate(ring: readonly RingPoint[]): Corner[] {
  const indices = earcut(ring.flatMap(({ x, y }) => [x, y]));
  const corners: Corner[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const triangle = indices.slice(at, at + 3);
    const area = areaOf(triangle.map((index) => ring[index]));
    if (area === 0) continue;
    if (area < 0) triangle.reverse();
    const piece = triangle.map((index) => ({ index }) as Corner);
    for (const [i, corner] of piece.entries()) {
      Object.assign(corner, { piece, previous: piece[(i + 2) % 3], next: piece[(i + 1) % 3] });
    }
    corners.push(...piece);
  }
  return corners;
}

/** The edges that two triangles share, each from both sides. */
function cutsOf(corners: Corner[], pointCount: number): [Corner, Corner][] {
  const seen = new Map<number, Corner>();
  const cuts: [Corner, Corner][] = [];
  for (const corner of corners) {
    const opposite = seen.get(corner.next.index * pointCount + corner.index);
    if (opposite) cuts.push([opposite, corner]);
    else seen.set(corner.index * pointCount + corner.next.index, corner);
  }
  return cuts;
}

/** Joins two pieces along the edge that `one` and `other` are the two sides of. */
function merge(one: Corner, other: Corner): void {
  one.previous.next = other.next;
  other.next.previous = one.previous;
  other.previous.next = one.next;
  one.next.previous = other.previous;
  const piece = [one.next];
  for (let corner = one.next.next; corner !== one.next; corner = corner.next) piece.push(corner);
  for (const corner of piece) corner.piece = piece;
  one.piece = other.piece = [];
}
