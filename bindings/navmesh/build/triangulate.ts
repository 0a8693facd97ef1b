// A constrained Delaunay triangulation of a tile's drawing, by Delaunator and Constrainautor.
import Constrainautor from "@kninnug/constrainautor";
import Delaunator from "delaunator";
import { orient2d } from "robust-predicates";
import type { Bounds } from "../../paths/mesh-ground";
import { widened } from "../shapes/bounds";
import type { Drawing } from "./noding";
import { specimens } from "./specimens";

/** Three half-edges for each triangle, which has its inside on their left. The last four points are a frame round all. */
export interface Triangles {
  /** The point that each half-edge starts at. */
  readonly starts: Uint32Array;
  /** The half-edge that runs the other way; -1 on the frame. */
  readonly twins: Int32Array;
  /** For each edge of the drawing, the half-edge that runs as it does. */
  readonly ofEdges: number[];
}

interface Triangulation {
  readonly triangles: Uint32Array;
  readonly halfedges: Int32Array;
}

export function nextInTriangle(edge: number): number {
  return edge % 3 === 2 ? edge - 2 : edge + 1;
}

export function previousInTriangle(edge: number): number {
  return edge % 3 === 0 ? edge + 2 : edge - 1;
}

export function triangulate({ points, edges }: Drawing, box: Bounds, tolerance: number): Triangles {
  const { minX, minY, maxX, maxY } = widened(box, box.maxX - box.minX);
  const framed = [...points, minX, minY, maxX, minY, maxX, maxY, minX, maxY];
  // In tolerances, since Delaunator drops points that are very near each other; mirrored, as its triangles turn the other way.
  const coords = new Float64Array(framed.length);
  for (let at = 0; at < framed.length; at++) coords[at] = (at % 2 === 0 ? framed[at] : -framed[at]) / tolerance;
  // Delaunator's test of circles is not exact, so a tight cluster of points can fold a triangle over.
  const quick = new Delaunator(coords);
  const isQuick = isSound(coords, quick);
  const { triangles, halfedges } = isQuick ? quick : sweep(coords);
  const constrained = new Constrainautor({ coords, triangles, halfedges, hull: [] });
  if (!isQuick) constrained.delaunify(true);
  // Coarse to fine. Taken in order, each of many parallel edges would flip its way through all that are still to come.
  for (let stride = 1 << (31 - Math.clz32(edges.length)); stride > 0; stride >>= 1) {
    for (let at = stride - 1; at < edges.length; at += 2 * stride) constrained.constrainOne(edges[at].a, edges[at].b);
  }
  specimens.triangulators = [quick, constrained];
  return { starts: triangles, twins: halfedges, ofEdges: edges.map(({ a, b }) => constrained.findEdge(a, b)) };
}

function turnOf(coords: Float64Array, a: number, b: number, c: number): number {
  return orient2d(coords[2 * a], coords[2 * a + 1], coords[2 * b], coords[2 * b + 1], coords[2 * c], coords[2 * c + 1]);
}

function isSound(coords: Float64Array, { triangles }: Triangulation): boolean {
  for (let at = 0; at < triangles.length; at += 3) {
    if (!(turnOf(coords, triangles[at], triangles[at + 1], triangles[at + 2]) > 0)) return false;
  }
  // With a frame of four, n points make 2n - 6 triangles.
  return triangles.length === 3 * (coords.length - 6);
}

/** Any triangulation at all, by exact tests alone: each point in order of x is joined to what it sees of the hull so far. */
function sweep(coords: Float64Array): Triangulation {
  const count = coords.length / 2;
  const order = Array.from({ length: count }, (_, point) => point);
  order.sort((a, b) => coords[2 * a] - coords[2 * b] || coords[2 * a + 1] - coords[2 * b + 1]);
  const starts: number[] = [];
  for (const side of [1, -1]) {
    const hull: number[] = [];
    for (const point of order) {
      while (hull.length > 1 && side * turnOf(coords, hull[hull.length - 2], hull[hull.length - 1], point) > 0) {
        const [a, b] = [hull[hull.length - 2], hull.pop() as number];
        starts.push(side > 0 ? a : b, side > 0 ? b : a, point);
      }
      hull.push(point);
    }
  }
  const byEnds = new Map(starts.map((start, edge) => [start * count + starts[nextInTriangle(edge)], edge]));
  const twins = starts.map((start, edge) => byEnds.get(starts[nextInTriangle(edge)] * count + start) ?? -1);
  return { triangles: Uint32Array.from(starts), halfedges: Int32Array.from(twins) };
}
