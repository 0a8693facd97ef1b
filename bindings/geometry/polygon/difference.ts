// The Minkowski difference of two cores: the moves that would make the mover's core meet the obstacle's. It is a convex
// polygon whose edges are those of both, in order of angle. Every test of two shapes is then a test of the origin, or
// of a ray from it, against this one polygon with both radii round it.
import { DIRECTION_LENGTH, DIRECTION_X, DIRECTION_Y, type Hull, type Solid, VERTEX_SIZE } from "../solid";
import { MAX_POINTS } from "./hull";

/** An edge has the numbers of a vertex, and then how far outside the edge's line the origin is. */
export const OUTSIDE = VERTEX_SIZE;
export const EDGE_SIZE = VERTEX_SIZE + 1;

/** Good until the next difference is taken. */
export interface Difference {
  /** The position of the first vertex comes again at `end`. */
  readonly edges: Float64Array;
  end: number;
  radius: number;
}

type Core = Pick<Hull, "vertices" | "halfway">;

function newDifference(): Difference {
  return { edges: new Float64Array(EDGE_SIZE * (2 * MAX_POINTS + 1)), end: 0, radius: NaN };
}

function newBox(): Core {
  return { vertices: Array.from({ length: 4 * VERTEX_SIZE }, () => NaN), halfway: 0 };
}

const difference = /* @__PURE__ */ newDifference();
/** Only one of two shapes is ever a box. */
const box = /* @__PURE__ */ newBox();

function putVertex(at: number, x: number, y: number, directionX: number, directionY: number): number {
  box.vertices[at] = x;
  box.vertices[at + 1] = y;
  box.vertices[at + DIRECTION_X] = directionX;
  box.vertices[at + DIRECTION_Y] = directionY;
  box.vertices[at + DIRECTION_LENGTH] = 1;
  return at + VERTEX_SIZE;
}

/** Sides of no length are left out, so a point has one vertex and no edge. */
function boxCore({ minX, minY, maxX, maxY }: Solid): Core {
  let at = 0;
  putVertex(0, minX, minY, 0, 0);
  if (minX < maxX) at = putVertex(at, minX, minY, 1, 0);
  if (minY < maxY) at = putVertex(at, maxX, minY, 0, 1);
  box.halfway = at;
  if (minX < maxX) at = putVertex(at, maxX, maxY, -1, 0);
  if (minY < maxY) putVertex(at, minX, maxY, 0, -1);
  return box;
}

/** With the mover at x, y. One or both are polygons. Swapping them gives the same numbers, negated. */
export function differenceOf(mover: Solid, x: number, y: number, obstacle: Solid): Difference {
  const { vertices: a, halfway: halfwayA } = mover.hull ?? boxCore(mover);
  const { vertices: b, halfway: halfwayB } = obstacle.hull ?? boxCore(obstacle);
  const lengthA = mover.hull ? a.length : 2 * halfwayA;
  const lengthB = obstacle.hull ? b.length : 2 * halfwayB;
  const lead = x + mover.minX - obstacle.minX || y + mover.minY - obstacle.minY;
  const { edges } = difference;
  let end = 0;

  // The mover's edges are reversed, so its second half goes with the obstacle's first, and the other way round.
  for (let half = 0; half < 2; half++) {
    let atA = half ? 0 : halfwayA;
    let atB = half ? halfwayB : 0;
    const endA = half ? halfwayA : lengthA;
    const endB = half ? lengthB : halfwayB;
    while (atA < endA || atB < endB) {
      const vertexA = atA < lengthA ? atA : 0;
      const vertexB = atB < lengthB ? atB : 0;
      let takesA = atB === endB;
      if (atA < endA && atB < endB) {
        const turn = a[atA + DIRECTION_Y] * b[atB + DIRECTION_X] - a[atA + DIRECTION_X] * b[atB + DIRECTION_Y];
        takesA = (turn || lead) > 0;
      }
      edges[end] = b[vertexB] - (x + a[vertexA]);
      edges[end + 1] = b[vertexB + 1] - (y + a[vertexA + 1]);
      edges[end + DIRECTION_X] = takesA ? -a[atA + DIRECTION_X] : b[atB + DIRECTION_X];
      edges[end + DIRECTION_Y] = takesA ? -a[atA + DIRECTION_Y] : b[atB + DIRECTION_Y];
      edges[end + DIRECTION_LENGTH] = takesA ? a[atA + DIRECTION_LENGTH] : b[atB + DIRECTION_LENGTH];
      end += EDGE_SIZE;
      if (takesA) atA += VERTEX_SIZE;
      else atB += VERTEX_SIZE;
    }
  }
  edges[end] = edges[0];
  edges[end + 1] = edges[1];
  measureEdges(edges, end);
  difference.end = end;
  difference.radius = mover.radius + obstacle.radius;
  return difference;
}

/** Each is measured from its nearer end. That is the more accurate, and gives exactly 0 where shapes share a vertex. */
function measureEdges(edges: Float64Array, end: number): void {
  for (let at = 0; at < end; at += EDGE_SIZE) {
    const next = at + EDGE_SIZE;
    const startIsNearer =
      Math.abs(edges[at]) + Math.abs(edges[at + 1]) <= Math.abs(edges[next]) + Math.abs(edges[next + 1]);
    const near = startIsNearer ? at : next;
    const across = edges[at + DIRECTION_X] * edges[near + 1] - edges[at + DIRECTION_Y] * edges[near];
    edges[at + OUTSIDE] = across / edges[at + DIRECTION_LENGTH];
  }
}

export function normalXOf(edges: Float64Array, at: number): number {
  return edges[at + DIRECTION_Y] / edges[at + DIRECTION_LENGTH];
}

export function normalYOf(edges: Float64Array, at: number): number {
  return -edges[at + DIRECTION_X] / edges[at + DIRECTION_LENGTH];
}
