// Fills an outline that crosses itself by the even-odd rule, as Tiled draws it. Between the heights of its corners and
// crossings no two edges meet, so there every second gap between edges is a trapezoid of the inside.
import { MIN_PIECE_SIZE } from "../../geometry/tolerances";
import type { Point } from "../../index";

const MAX_CROSSINGS = 1024;

interface Edge {
  top: Point;
  bottom: Point;
}

interface Trapezoid {
  left: Edge;
  right: Edge;
  top: number;
  bottom: number;
}

/** 1 or -1 for the side of the line from `a` to `b` that `c` is on, and 0 on the line. */
function sideOf(a: Point, b: Point, c: Point): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const area = dx * (c.y - a.y) - dy * (c.x - a.x);
  return Math.abs(area) <= MIN_PIECE_SIZE * (Math.abs(dx) + Math.abs(dy)) ? 0 : Math.sign(area);
}

function boxesMeet(a: Point, b: Point, c: Point, d: Point): boolean {
  return (
    Math.min(a.x, b.x) <= Math.max(c.x, d.x) + MIN_PIECE_SIZE &&
    Math.min(c.x, d.x) <= Math.max(a.x, b.x) + MIN_PIECE_SIZE &&
    Math.min(a.y, b.y) <= Math.max(c.y, d.y) + MIN_PIECE_SIZE &&
    Math.min(c.y, d.y) <= Math.max(a.y, b.y) + MIN_PIECE_SIZE
  );
}

/** Whether no edge crosses or touches any but its two neighbours. */
export function isSimple(outline: Point[]): boolean {
  return outline.every((a, index) => {
    const b = outline[(index + 1) % outline.length];
    for (let other = index === outline.length - 1 ? 1 : 0; other < index - 1; other++) {
      const c = outline[other];
      const d = outline[other + 1];
      if (!boxesMeet(a, b, c, d)) continue;
      if (sideOf(a, b, c) * sideOf(a, b, d) <= 0 && sideOf(c, d, a) * sideOf(c, d, b) <= 0) return false;
    }
    return true;
  });
}

function xAt({ top, bottom }: Edge, y: number): number {
  return top.x + ((bottom.x - top.x) * (y - top.y)) / (bottom.y - top.y);
}

function slopingEdges(outline: Point[]): Edge[] {
  return outline.flatMap((a, index) => {
    const b = outline[(index + 1) % outline.length];
    return a.y === b.y ? [] : [a.y < b.y ? { top: a, bottom: b } : { top: b, bottom: a }];
  });
}

function crossingHeights(edges: Edge[]): number[] {
  const heights: number[] = [];
  for (const [index, a] of edges.entries()) {
    for (const b of edges.slice(0, index)) {
      const top = Math.max(a.top.y, b.top.y);
      const bottom = Math.min(a.bottom.y, b.bottom.y);
      if (top >= bottom) continue;
      const gapAbove = xAt(a, top) - xAt(b, top);
      const gapBelow = xAt(a, bottom) - xAt(b, bottom);
      if (gapAbove * gapBelow < 0) heights.push(top + ((bottom - top) * gapAbove) / (gapAbove - gapBelow));
    }
    if (heights.length > MAX_CROSSINGS) throw new RangeError(`It crosses itself more than ${MAX_CROSSINGS} times.`);
  }
  return heights;
}

/** None if it is only a sliver. */
function cornersOf({ left, right, top, bottom }: Trapezoid): Point[] {
  const side = (y: number) => {
    const [from, to] = [xAt(left, y), xAt(right, y)];
    return (to - from > MIN_PIECE_SIZE ? [from, to] : [from]).map((x) => ({ x, y }));
  };
  const corners = [...side(top), ...side(bottom).reverse()];
  return corners.length > 2 ? corners : [];
}

/** The corners of each piece. Some are triangles. */
export function trapezoidsOf(outline: Point[]): Point[][] {
  const edges = slopingEdges(outline);
  const heights = [...outline.map(({ y }) => y), ...crossingHeights(edges)].sort((a, b) => a - b);
  const trapezoids: Trapezoid[] = [];
  const latestByLeftEdge = new Map<Edge, Trapezoid>();
  let top = heights[0];
  for (const bottom of heights) {
    if (bottom - top <= MIN_PIECE_SIZE) continue;
    const middle = (top + bottom) / 2;
    const across = edges.filter((edge) => edge.top.y <= middle && middle < edge.bottom.y);
    across.sort((a, b) => xAt(a, middle) - xAt(b, middle));
    for (let index = 0; index < across.length; index += 2) {
      const [left, right] = [across[index], across[index + 1]];
      const above = latestByLeftEdge.get(left);
      if (above?.right === right && above.bottom === top) above.bottom = bottom;
      else {
        const trapezoid = { left, right, top, bottom };
        trapezoids.push(trapezoid);
        latestByLeftEdge.set(left, trapezoid);
      }
    }
    top = bottom;
  }
  return trapezoids.map(cornersOf).filter((corners) => corners.length > 0);
}
