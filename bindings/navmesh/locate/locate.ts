// Finds the polygons that hold a point.
import type { Point } from "../../geometry/shapes";
import type { Layer } from "../build/layer";
import type { Tile } from "../build/tile";
import { distanceToEdge } from "../shapes/bounds";

export interface Spot {
  readonly tile: Tile;
  readonly polygon: number;
}

/** A point in a layer. It has several spots if it is on an edge, and none if the body does not fit there. */
export interface Place extends Point {
  readonly spots: readonly Spot[];
}

export function locate(layer: Layer, { x, y }: Point): Place {
  const { tolerance } = layer;
  const box = { minX: x - tolerance, minY: y - tolerance, maxX: x + tolerance, maxY: y + tolerance };
  const spots: Spot[] = [];
  for (const leaf of layer.root.leavesIn(box)) {
    const tile = layer.tileOf(leaf);
    for (let polygon = 0; polygon < tile.polygonCount; polygon++) {
      if (holds(tile, polygon, x, y, tolerance)) spots.push({ tile, polygon });
    }
  }
  return { x, y, spots };
}

function holds({ firstEdges, points }: Tile, polygon: number, x: number, y: number, tolerance: number): boolean {
  const end = 2 * firstEdges[polygon + 1];
  let isInside = true;
  let isOnEdge = false;
  for (let at = 2 * firstEdges[polygon], before = end - 2; at < end; before = at, at += 2) {
    const dx = points[at] - points[before];
    const dy = points[at + 1] - points[before + 1];
    const side = dx * (y - points[before + 1]) - dy * (x - points[before]);
    const slack = tolerance * (Math.abs(dx) + Math.abs(dy));
    if (side > slack) continue;
    if (side < -slack) return false;
    // Near an edge's line is not enough: past a sharp corner, that reaches far.
    isInside = false;
    isOnEdge ||= distanceToEdge(x, y, points[before], points[before + 1], points[at], points[at + 1]) <= 2 * tolerance;
  }
  return isInside || isOnEdge;
}
