// Merges a tile's open triangles into convex polygons (Hertel and Mehlhorn), so that a search crosses fewer edges.
import type { Drawing } from "./noding";
import { type Outline, UNUSED } from "./outline";
import { nextInTriangle, previousInTriangle, type Triangles } from "./triangulate";

/** The edges of each polygon are numbered in a run, with its inside on their left. */
export interface Polygons {
  /** For each polygon, its first edge; and last, the number of edges. */
  readonly firstEdges: number[];
  /** For each edge, the x and y that it starts at. */
  readonly points: number[];
  readonly polygonOf: number[];
  /** The edge that runs the other way, WALL or SEAM. */
  readonly across: number[];
  /** The corner that it starts at, or NO_CORNER. */
  readonly cornerOf: number[];
}

export function noPolygons(): Polygons {
  return { firstEdges: [0], points: [], polygonOf: [], across: [], cornerOf: [] };
}

/** It uses up `outline.across`. */
export function mergeTriangles({ points }: Drawing, { starts }: Triangles, outline: Outline): Polygons {
  const { across } = outline;
  const next = across.map((_, edge) => nextInTriangle(edge));
  const previous = across.map((_, edge) => previousInTriangle(edge));
  const lengths: number[] = [];
  const inner: number[] = [];
  for (let edge = 0; edge < across.length; edge++) {
    const isInner = across[edge] > edge;
    const dx = isInner ? points[2 * starts[edge]] - points[2 * starts[next[edge]]] : 0;
    const dy = isInner ? points[2 * starts[edge] + 1] - points[2 * starts[next[edge]] + 1] : 0;
    lengths.push(dx * dx + dy * dy);
    if (isInner) inner.push(edge);
  }
  const staysConvex = (edge: number, twin: number): boolean => {
    const a = 2 * starts[previous[edge]];
    const b = 2 * starts[edge];
    const c = 2 * starts[next[next[twin]]];
    const inX = points[b] - points[a];
    const inY = points[b + 1] - points[a + 1];
    const outX = points[c] - points[b];
    const outY = points[c + 1] - points[b + 1];
    const turn = inX * outY - inY * outX;
    return turn > 0 ? a !== c : turn === 0 && inX * outX + inY * outY > 0;
  };
  const join = (before: number, after: number): void => {
    next[before] = after;
    previous[after] = before;
  };
  for (const edge of inner.sort((a, b) => lengths[b] - lengths[a])) {
    const twin = across[edge];
    if (!(staysConvex(edge, twin) && staysConvex(twin, edge))) continue;
    join(previous[edge], next[twin]);
    join(previous[twin], next[edge]);
    across[edge] = across[twin] = UNUSED;
  }

  const polygons = noPolygons();
  const numbers = across.map(() => -1);
  for (let first = 0; first < across.length; first++) {
    if (across[first] === UNUSED || numbers[first] >= 0) continue;
    for (let edge = first; numbers[edge] < 0; edge = next[edge]) {
      numbers[edge] = polygons.across.push(across[edge]) - 1;
      polygons.points.push(points[2 * starts[edge]], points[2 * starts[edge] + 1]);
      polygons.polygonOf.push(polygons.firstEdges.length - 1);
      polygons.cornerOf.push(outline.cornerOf[edge]);
    }
    polygons.firstEdges.push(polygons.across.length);
  }
  return { ...polygons, across: polygons.across.map((twin) => (twin >= 0 ? numbers[twin] : twin)) };
}
