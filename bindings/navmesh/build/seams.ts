// Matches a tile's seams with those of its neighbours, which may be of other sizes and may round crossings differently.
import type { Bounds } from "../../paths/mesh-ground";
import { widened } from "../shapes/bounds";
import { SEAM_ERROR } from "../tolerances";
import type { Tile } from "./tile";

// A side of a tile is a sum of these, by the way that its seams run.
const ALONG_Y = 2;
const RISING = 1;

/** A seam, and the stretch of its side that it takes up. */
export interface Span {
  readonly edge: number;
  readonly side: number;
  readonly min: number;
  readonly max: number;
}

export function spanOf(tile: Tile, edge: number): Span {
  const { points } = tile;
  const from = 2 * edge;
  const to = 2 * tile.after(edge);
  const axis = Math.abs(points[to] - points[from]) > Math.abs(points[to + 1] - points[from + 1]) ? 0 : 1;
  const start = points[from + axis];
  const end = points[to + axis];
  const side = axis * ALONG_Y + (end > start ? RISING : 0);
  return { edge, side, min: Math.min(start, end), max: Math.max(start, end) };
}

/** Side by side, and along each. */
export function sortedSpansOf(tile: Tile): Span[] {
  return tile.seams.map((edge) => spanOf(tile, edge)).sort((a, b) => a.side - b.side || a.min - b.min);
}

/** A line just outside the cell, on the seam's right. */
export function lineBeyond({ side, min, max }: Span, cell: Bounds, tolerance: number): Bounds {
  const { minX, minY, maxX, maxY } = widened(cell, tolerance);
  const level = side & ALONG_Y ? (side & RISING ? maxX : minX) : side & RISING ? minY : maxY;
  return side & ALONG_Y
    ? { minX: level, minY: min, maxX: level, maxY: max }
    : { minX: min, minY: level, maxX: max, maxY: level };
}

/** The edges among a neighbour's sorted spans that lie across the seam. */
export function edgesFacing({ side, min, max }: Span, spans: readonly Span[], tolerance: number): number[] {
  const facing = side ^ RISING;
  let first = 0;
  for (let end = spans.length; first < end; ) {
    const middle = (first + end) >> 1;
    if ((spans[middle].side - facing || spans[middle].max - min) < 0) first = middle + 1;
    else end = middle;
  }
  const edges: number[] = [];
  for (let at = first; at < spans.length && spans[at].side === facing && spans[at].min < max; at++) {
    const other = spans[at];
    const overlap = Math.min(max, other.max) - Math.max(min, other.min);
    // Edges on either side of a segment overlap a little, as two tiles round its crossing differently.
    const least = Math.min((other.max - other.min) / 2, (max - min) / 2, SEAM_ERROR * tolerance);
    if (overlap > least) edges.push(other.edge);
  }
  return edges;
}
