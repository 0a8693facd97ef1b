// Questions about points off the mesh, which only the shapes themselves can answer.
import type { Point } from "../../geometry/shapes";
import type { Layer } from "../build/layer";
import { boundsOf, meet } from "../shapes/bounds";
import { type Piece, spanIn, trulyHolds } from "../shapes/piece";

function piecesNear({ root, tolerance }: Layer, a: Point, b: Point): Piece[] {
  const box = boundsOf([a.x, a.y, b.x, b.y], tolerance);
  return [...new Set(root.leavesIn(box).flatMap(({ pieces }) => pieces.filter((piece) => meet(piece, box))))];
}

/** Whether the point is open, with true arcs. It may yet be off the mesh, between an arc and the polygon that stands for it. */
export function isTrulyOpen({ root }: Layer, { x, y }: Point): boolean {
  const pieces = root.leavesIn(boundsOf([x, y])).flatMap((leaf) => leaf.pieces);
  const holders = pieces.filter((piece) => trulyHolds(piece, x, y));
  return holders.length > 0 && holders.every(({ isArea }) => isArea);
}

/** How far it can be to the edge of the obstacles that hold the point; 0 if none does. */
export function depthLimitAt(layer: Layer, point: Point): number {
  const holders = piecesNear(layer, point, point).filter((piece) => !piece.isArea && holds(layer, piece, point));
  return holders.reduce((most, { minX, minY, maxX, maxY }) => Math.max(most, maxX - minX + (maxY - minY)), 0);
}

function holds({ tolerance }: Layer, piece: Piece, { x, y }: Point): boolean {
  return spanIn(piece, x, y, x, y, tolerance) !== undefined;
}

/** Whether the straight way out crosses no obstacle but those that it starts in, and no gap in the area. */
export function isWayOut(layer: Layer, from: Point, to: Point): boolean {
  const floors: [number, number][] = [];
  const length = Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
  for (const piece of piecesNear(layer, from, to)) {
    const span = spanIn(piece, from.x, from.y, to.x, to.y, layer.tolerance);
    if (!span) continue;
    if (piece.isArea) floors.push(span);
    else if (span[0] > 0 && !(piece.ring.length > 4 && (1 - span[0]) * length < 8 * layer.tolerance)) return false;
  }
  floors.sort((a, b) => a[0] - b[0]);
  let reached = floors[0]?.[0];
  for (const [enter, leave] of floors) if (enter <= reached) reached = Math.max(reached, leave);
  return reached === 1;
}
