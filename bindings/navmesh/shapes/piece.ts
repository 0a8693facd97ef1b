// A shape as the mesh holds it: a convex polygon, which is part of the area or an obstacle.
import type { Bounds } from "../../paths/mesh-ground";
import { POST_RADIUS, SLENDER } from "../tolerances";
import { addInnerArc, addOuterArc } from "./arcs";
import { boundsOf, distanceToEdge, norm, type Ring } from "./bounds";

export interface Piece extends Bounds {
  readonly isArea: boolean;
  /** The true shape is this polygon, segment or point, and all within `radius` of it. */
  readonly core: Ring;
  readonly radius: number;
  /** The shape with corners for its arcs: outside them for an obstacle, and inside for the area. Its inside is on the left. */
  readonly ring: Ring;
}

export function makePiece(core: Ring, radius: number, isArea: boolean): Piece {
  const ring = radius === 0 ? core : rounded(core, radius, isArea);
  const { minX, minY, maxX, maxY } = boundsOf(ring);
  return { minX, minY, maxX, maxY, isArea, core, radius, ring };
}

function rounded(core: Ring, radius: number, isArea: boolean): Ring {
  const addArc = isArea ? addInnerArc : addOuterArc;
  const ring: Ring = [];
  const { length } = core;
  const normals = length === 2 ? [1, 0, 0, 1, -1, 0, 0, -1] : normalsOf(core);
  for (let at = 0, before = normals.length - 2; at < normals.length; before = at, at += 2) {
    const [x, y] = [core[at % length], core[(at % length) + 1]];
    addArc(ring, x, y, radius, normals[before], normals[before + 1], normals[at], normals[at + 1]);
  }
  return ring;
}

function normalsOf(core: Ring): number[] {
  const normals: number[] = [];
  for (let at = 0; at < core.length; at += 2) {
    const next = (at + 2) % core.length;
    const [dx, dy] = [core[next] - core[at], core[next + 1] - core[at + 1]];
    normals.push(dy / norm(dx, dy), -dx / norm(dx, dy));
  }
  return normals;
}

/** An order that depends on the pieces alone. It is 0 for two that are the same. */
export function comparePieces(a: Piece, b: Piece): number {
  let order = a.ring.length - b.ring.length || +a.isArea - +b.isArea;
  for (let at = 0; order === 0 && at < a.ring.length; at++) order = a.ring[at] - b.ring[at];
  return order;
}

/** Sorts the pieces in place, and returns them with no repeats. */
export function distinct(pieces: Piece[]): Piece[] {
  return pieces.sort(comparePieces).filter((piece, i) => i === 0 || comparePieces(pieces[i - 1], piece) !== 0);
}

/** For a piece whose bounds meet the box: whether one of its edges has the whole box outside it. */
export function passesBy({ ring }: Piece, box: Bounds): boolean {
  for (let at = 0, before = ring.length - 2; at < ring.length; before = at, at += 2) {
    const dx = ring[at] - ring[before];
    const dy = ring[at + 1] - ring[before + 1];
    const x = dy > 0 ? box.minX : box.maxX;
    const y = dx > 0 ? box.maxY : box.minY;
    if (dx * (y - ring[at + 1]) < dy * (x - ring[at])) return true;
  }
  return false;
}

export function covers({ ring }: Piece, box: Bounds): boolean {
  for (let at = 0, before = ring.length - 2; at < ring.length; before = at, at += 2) {
    const dx = ring[at] - ring[before];
    const dy = ring[at + 1] - ring[before + 1];
    const x = dy > 0 ? box.maxX : box.minX;
    const y = dx > 0 ? box.minY : box.maxY;
    if (dx * (y - ring[at + 1]) < dy * (x - ring[at])) return false;
  }
  return ring.length > 4;
}

/** A segment from end to end of a piece that is so thin that rounding could open a way through it. */
export function spineOf({ ring }: Piece, tolerance: number): Ring | undefined {
  const a = farthestFrom(ring, 0);
  const b = farthestFrom(ring, a);
  const dx = ring[b] - ring[a];
  const dy = ring[b + 1] - ring[a + 1];
  const length = norm(dx, dy);
  // A point becomes a segment that is just long enough to be kept, since a body must keep away from it.
  const half = POST_RADIUS * tolerance;
  if (length < 2 * half) return [ring[a] - half, ring[a + 1], ring[a] + half, ring[a + 1]];
  const maxWidth = Math.max(SLENDER * length, tolerance / SLENDER);
  for (let at = 0; at < ring.length; at += 2) {
    if (Math.abs(dx * (ring[at + 1] - ring[a + 1]) - dy * (ring[at] - ring[a])) > maxWidth * length) return undefined;
  }
  return [ring[a], ring[a + 1], ring[b], ring[b + 1]];
}

function farthestFrom(ring: Ring, from: number): number {
  let farthest = from;
  let most = 0;
  for (let at = 0; at < ring.length; at += 2) {
    const distance = norm(ring[at] - ring[from], ring[at + 1] - ring[from + 1]);
    if (distance <= most) continue;
    farthest = at;
    most = distance;
  }
  return farthest;
}

/** Whether the true shape, with its arcs, holds the point. */
export function trulyHolds({ core, radius }: Piece, x: number, y: number): boolean {
  let isInCore = core.length > 4;
  for (let at = 0, before = core.length - 2; at < core.length; before = at, at += 2) {
    const [ax, ay, bx, by] = [core[before], core[before + 1], core[at], core[at + 1]];
    if (distanceToEdge(x, y, ax, ay, bx, by) <= radius) return true;
    isInCore &&= (bx - ax) * (y - ay) >= (by - ay) * (x - ax);
  }
  return isInCore;
}

/** The shares of the way from a to b at which it enters and leaves the piece, if that is made wider by `margin`. */
export function spanIn(
  piece: Piece,
  ax: number,
  ay: number,
  bx: number,
  by: number,
  margin: number,
): [number, number] | undefined {
  let enter = 0;
  let leave = 1;
  const keepInside = (depthOfA: number, depthOfB: number): void => {
    const share = (depthOfA + margin) / (depthOfA - depthOfB);
    if (depthOfA < -margin) enter = Math.max(enter, depthOfB < -margin ? Infinity : share);
    else if (depthOfB < -margin) leave = Math.min(leave, share);
  };
  keepInside(ax - piece.minX, bx - piece.minX);
  keepInside(ay - piece.minY, by - piece.minY);
  keepInside(piece.maxX - ax, piece.maxX - bx);
  keepInside(piece.maxY - ay, piece.maxY - by);
  const { ring } = piece;
  const normals = normalsOf(ring);
  for (let at = 0; at < ring.length; at += 2) {
    const depthOf = (x: number, y: number): number =>
      normals[at] * (ring[at] - x) + normals[at + 1] * (ring[at + 1] - y);
    keepInside(depthOf(ax, ay), depthOf(bx, by));
  }
  return enter <= leave ? [enter, leave] : undefined;
}
