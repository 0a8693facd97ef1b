// Cuts an outline into convex pieces: into triangles first, and then every cut that no corner needs is taken out again
// (Hertel and Mehlhorn, 1983).

import { COLLINEAR } from "../tolerances";
import { exactSideOf, hasExtent, type RingPoint, spanOf, turnOf } from "./ring";
import type { Triangulation } from "./triangulate";

/** A corner of a piece, and the edge from it to `next`. */
interface Corner {
  index: number;
  previous: Corner;
  next: Corner;
  /** The corners of its piece; empty once this corner has been merged away. */
  piece: Corner[];
}

export function convexPieces({ ring, triangles }: Triangulation, maxPoints: number): RingPoint[][] {
  const corners = triangles.flatMap(cornersOf);
  // The turn at a cut's end would not tell: it looks straight beside a tiny edge, and at the tip of a crack.
  const hasOnItsInside = (edge: Corner, piece: Corner[]): boolean => {
    const [from, to] = [ring[edge.index], ring[edge.next.index]];
    const slack = COLLINEAR * spanOf(from, to);
    return piece.every(({ index }) => turnOf(from, to, ring[index]) >= -slack);
  };
  const staysConvex = (cut: Corner, { piece }: Corner): boolean =>
    hasOnItsInside(cut.previous, piece) && hasOnItsInside(cut.next, piece);
  for (const [one, other] of cutsOf(corners, ring.length)) {
    if (one.piece === other.piece || one.piece.length + other.piece.length - 2 > maxPoints) continue;
    if (staysConvex(one, other) && staysConvex(other, one)) merge(one, other);
  }
  const pieces = corners.filter((corner) => corner.piece[0] === corner);
  return pieces.map(({ piece }) => withoutDents(piece.map(({ index }) => ring[index]))).filter(hasExtent);
}

function cornersOf(triangle: number[]): Corner[] {
  const piece = triangle.map((index) => ({ index }) as Corner);
  for (const [i, corner] of piece.entries()) {
    Object.assign(corner, { piece, previous: piece[(i + 2) % 3], next: piece[(i + 1) % 3] });
  }
  return piece;
}

/**
 * The convex hull (Andrew, 1979), from the same first corner. A dent that is a rounding error to the whole outline may be
 * more than one to a piece near the origin.
 */
function withoutDents(piece: RingPoint[]): RingPoint[] {
  const sorted = [...piece].sort((a, b) => a.x - b.x || a.y - b.y);
  const hull = [...chainOf(sorted), ...chainOf(sorted.reverse())];
  const first = hull.indexOf(piece.find((point) => hull.includes(point)) as RingPoint);
  return [...hull.slice(first), ...hull.slice(0, first)];
}

/** One side of the hull of sorted points, less its last corner. */
function chainOf(sorted: RingPoint[]): RingPoint[] {
  const chain: RingPoint[] = [];
  for (const point of sorted) {
    while (chain.length > 1 && exactSideOf(chain[chain.length - 2], chain[chain.length - 1], point) <= 0) chain.pop();
    chain.push(point);
  }
  return chain.slice(0, -1);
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
