// Makes a tile's edges meet only at their ends, as a triangulation needs. Points within the tolerance become one, and an
// edge is split at each point that near it, which also closes the cracks between shapes that touch.
import type { Bounds } from "../../paths/mesh-ground";
import type { Ring } from "../shapes/bounds";

export interface Edge {
  a: number;
  b: number;
  /** How many more of the ground's rings wind round its left than its right. */
  ground: number;
  /** The same for the tile's box. */
  box: number;
  /** It is a wall even with open ground on both sides. */
  isSegment: boolean;
}

export interface Drawing {
  /** x, y for each point. */
  points: number[];
  edges: Edge[];
}

/** Splits can call for more splits. If they still do after this many rounds, the tolerance doubles, so they must end. */
const ROUNDS_PER_TOLERANCE = 6;

export function node(ground: readonly Ring[], segments: readonly Ring[], box: Bounds, tolerance: number): Drawing {
  const points: number[] = [];
  let edges: Edge[] = [];
  const addRing = (ring: Ring, inGround: number, inBox: number): void => {
    const first = points.length / 2;
    const count = ring.length / 2;
    for (const coordinate of ring) points.push(coordinate);
    for (let i = 0; i < count; i++) {
      const isSegment = inGround + inBox === 0;
      edges.push({ a: first + i, b: first + ((i + 1) % count), ground: inGround, box: inBox, isSegment });
    }
  };
  addRing([box.minX, box.minY, box.maxX, box.minY, box.maxX, box.maxY, box.minX, box.maxY], 0, 1);
  for (const segment of segments) addRing(segment, 0, 0);
  for (const ring of ground) addRing(ring, 1, 0);

  for (let round = 1, reach = tolerance; ; round++) {
    edges = withoutRepeats(edges, weld(points, edges, reach));
    const splits = findSplits(points, edges, reach);
    if (splits.size === 0) return withoutSparePoints(points, edges);
    for (const [edge, at] of splits) split(points, edges, edge, at);
    if (round % ROUNDS_PER_TOLERANCE === 0) reach *= 2;
  }
}

/** For each point in use, the one that stands for it: the first that is near enough, so a given point beats a crossing. */
function weld(points: number[], edges: Edge[], reach: number): Int32Array {
  const count = points.length / 2;
  const standIns = new Int32Array(count).fill(-1);
  const used: number[] = [];
  for (const { a, b } of edges) standIns[a] = standIns[b] = count;
  for (let point = 0; point < count; point++) if (standIns[point] === count) used.push(point);
  // Along a slant, since many points have the same x or the same y.
  const keys: number[] = [];
  for (let at = 0; at < points.length; at += 2) keys.push(0.7548776662 * points[at] + 0.5698402909 * points[at + 1]);
  const sorted = used.slice().sort((a, b) => keys[a] - keys[b]);
  const places = new Int32Array(count);
  for (let place = 0; place < sorted.length; place++) places[sorted[place]] = place;
  for (const point of used) {
    if (standIns[point] !== count) continue;
    standIns[point] = point;
    for (let step = -1; step <= 1; step += 2) {
      for (let place = places[point] + step; place >= 0 && place < sorted.length; place += step) {
        const other = sorted[place];
        if (Math.abs(keys[other] - keys[point]) > 2 * reach) break;
        const dx = points[2 * other] - points[2 * point];
        const dy = points[2 * other + 1] - points[2 * point + 1];
        if (standIns[other] === count && dx * dx + dy * dy <= reach * reach) standIns[other] = point;
      }
    }
  }
  return standIns;
}

/** Edges between the same two points become one. Where they cancel out, as the sides of a crack do, none is left. */
function withoutRepeats(edges: Edge[], standIns: Int32Array): Edge[] {
  const byEnds = new Map<number, Edge>();
  const kept: Edge[] = [];
  for (const edge of edges) {
    const a = standIns[edge.a];
    const b = standIns[edge.b];
    if (a === b) continue;
    edge.a = a;
    edge.b = b;
    const key = Math.min(a, b) * standIns.length + Math.max(a, b);
    const same = byEnds.get(key);
    if (same === undefined) {
      byEnds.set(key, edge);
      kept.push(edge);
      continue;
    }
    const sign = same.a === a ? 1 : -1;
    same.ground += sign * edge.ground;
    same.box += sign * edge.box;
    same.isSegment ||= edge.isSegment;
  }
  return kept.filter(({ ground, box, isSegment }) => ground !== 0 || box !== 0 || isSegment);
}

/** The points at which each edge must be split. Crossings are added to `points`. */
function findSplits(points: number[], edges: Edge[], reach: number): Map<Edge, number[]> {
  const splits = new Map<Edge, number[]>();
  const splitAt = (edge: Edge, point: number): void => {
    if (!splits.get(edge)?.push(point)) splits.set(edge, [point]);
  };
  const splitIfOn = (edge: Edge, point: number, side: number): boolean => {
    const isOn = point !== edge.a && point !== edge.b && liesOn(points, edge, point, side, reach);
    if (isOn) splitAt(edge, point);
    return isOn;
  };
  const lefts = edges.map(({ a, b }) => Math.min(points[2 * a], points[2 * b]));
  const order = edges.map((_, i) => i).sort((i, j) => lefts[i] - lefts[j]);
  for (let i = 0; i < order.length; i++) {
    const p = edges[order[i]];
    const maxX = Math.max(points[2 * p.a], points[2 * p.b]) + reach;
    const minY = Math.min(points[2 * p.a + 1], points[2 * p.b + 1]) - reach;
    const maxY = Math.max(points[2 * p.a + 1], points[2 * p.b + 1]) + reach;
    // As `sideOf` measures, no point that is farther than this from its line can be on it.
    const near = 2 * reach * Math.sqrt(along(points, p, p.b));
    for (let j = i + 1; j < order.length && lefts[order[j]] <= maxX; j++) {
      const q = edges[order[j]];
      const ay = points[2 * q.a + 1];
      const by = points[2 * q.b + 1];
      if ((ay < minY && by < minY) || (ay > maxY && by > maxY)) continue;
      const qa = sideOf(points, p, q.a);
      const qb = sideOf(points, p, q.b);
      if ((qa > near && qb > near) || (qa < -near && qb < -near)) continue;
      const pa = sideOf(points, q, p.a);
      const pb = sideOf(points, q, p.b);
      const touches = +splitIfOn(p, q.a, qa) + +splitIfOn(p, q.b, qb) + +splitIfOn(q, p.a, pa) + +splitIfOn(q, p.b, pb);
      if (touches > 0 || Math.sign(pa) * Math.sign(pb) >= 0 || Math.sign(qa) * Math.sign(qb) >= 0) continue;
      const crossing = addCrossing(points, p, q, pa / (pa - pb));
      splitAt(p, crossing);
      splitAt(q, crossing);
    }
  }
  return splits;
}

/** Twice the area of the triangle that the edge makes with the point; above 0 if that is on its left. */
function sideOf(points: number[], { a, b }: Edge, point: number): number {
  const ax = points[2 * a];
  const ay = points[2 * a + 1];
  return (points[2 * b] - ax) * (points[2 * point + 1] - ay) - (points[2 * b + 1] - ay) * (points[2 * point] - ax);
}

/** How far along the edge the point is, times the edge's length. */
function along(points: number[], { a, b }: Edge, point: number): number {
  const ax = points[2 * a];
  const ay = points[2 * a + 1];
  return (points[2 * b] - ax) * (points[2 * point] - ax) + (points[2 * b + 1] - ay) * (points[2 * point + 1] - ay);
}

function liesOn(points: number[], edge: Edge, point: number, side: number, reach: number): boolean {
  const squaredLength = along(points, edge, edge.b);
  if ((side / squaredLength) * side > reach * reach) return false;
  const far = along(points, edge, point);
  return far > 0 && far < squaredLength;
}

/** They cross at that share of the way along p. */
function addCrossing(points: number[], p: Edge, q: Edge, share: number): number {
  for (let axis = 0; axis < 2; axis++) {
    const from = points[2 * p.a + axis];
    // An edge that runs along an axis keeps to it exactly.
    const isLevel = points[2 * q.a + axis] === points[2 * q.b + axis];
    points.push(isLevel ? points[2 * q.a + axis] : from + share * (points[2 * p.b + axis] - from));
  }
  return points.length / 2 - 1;
}

function split(points: number[], edges: Edge[], edge: Edge, at: number[]): void {
  at.sort((p, q) => along(points, edge, p) - along(points, edge, q));
  const { b, ground, box, isSegment } = edge;
  edge.b = at[0];
  for (let i = 0; i < at.length; i++)
    edges.push({ a: at[i], b: i + 1 < at.length ? at[i + 1] : b, ground, box, isSegment });
}

function withoutSparePoints(all: number[], edges: Edge[]): Drawing {
  const points: number[] = [];
  const numbers = new Int32Array(all.length / 2).fill(-1);
  const numberOf = (point: number): number => {
    if (numbers[point] < 0) numbers[point] = points.push(all[2 * point], all[2 * point + 1]) / 2 - 1;
    return numbers[point];
  };
  for (const edge of edges) {
    edge.a = numberOf(edge.a);
    edge.b = numberOf(edge.b);
  }
  return { points, edges };
}
