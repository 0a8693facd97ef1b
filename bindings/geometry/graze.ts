// A ray that only grazes a shape does not hit it. One that grazes shapes on both sides at one point is going through a
// seam, and hits them.

import { lengthOf } from "./distance";
import { type Solid, VERTEX_SIZE } from "./solid";
import { MAX_SEAM_SHARE, SEAM_GAP } from "./tolerances";

export interface Graze {
  id: number;
  /** 0 or 1: the side of the ray that the shape lies on. */
  side: number;
  /** When the ray first touches it. */
  t: number;
  /** The times between which the ray is within a rounding error of it. */
  from: number;
  to: number;
}

/** How the ray from x, y by dx, dy touches the obstacle, if that lies wholly on one side of it. */
export function findGraze(
  x: number,
  y: number,
  dx: number,
  dy: number,
  obstacle: Solid,
  id: number,
): Graze | undefined {
  const { minX, minY, maxX, maxY, hull } = obstacle;
  // Lengths are measured with a direction whose larger part is 1, so that a diagonal through whole numbers stays exact.
  const longest = Math.max(Math.abs(dx), Math.abs(dy));
  const alongX = dx / longest;
  const alongY = dy / longest;
  const length = dx * alongX + dy * alongY;
  const radius = obstacle.radius * lengthOf(alongX, alongY);
  let least = Infinity;
  let most = -Infinity;
  if (hull) {
    for (let at = 0; at < hull.vertices.length; at += VERTEX_SIZE) {
      const across = alongX * (hull.vertices[at + 1] - y) - alongY * (hull.vertices[at] - x);
      least = Math.min(least, across);
      most = Math.max(most, across);
    }
  } else {
    least = alongX * ((alongX > 0 ? minY : maxY) - y) - alongY * ((alongY > 0 ? maxX : minX) - x);
    most = alongX * ((alongX > 0 ? maxY : minY) - y) - alongY * ((alongY > 0 ? minX : maxX) - x);
  }
  const scaleX = Math.abs(x) + Math.max(-minX, maxX) + radius;
  const scaleY = Math.abs(y) + Math.max(-minY, maxY) + radius;
  const width = most - least + 2 * radius;
  const tolerance = Math.min(
    SEAM_GAP * (Math.abs(alongX) * scaleY + Math.abs(alongY) * scaleX),
    MAX_SEAM_SHARE * width,
  );
  const side = least + most > 0 ? 1 : 0;
  const nearest = side ? least : most;
  if (!(width > 0 && Math.abs((side ? least : -most) - radius) <= tolerance)) return undefined;

  const vertices = hull ? hull.vertices : [minX, minY, maxX, minY, maxX, maxY, minX, maxY];
  const stride = hull ? VERTEX_SIZE : 2;
  let first = Infinity;
  let last = -Infinity;
  for (let at = 0; at < vertices.length; at += stride) {
    if (Math.abs(alongX * (vertices[at + 1] - y) - alongY * (vertices[at] - x) - nearest) > tolerance) continue;
    const along = alongX * (vertices[at] - x) + alongY * (vertices[at + 1] - y);
    first = Math.min(first, along);
    last = Math.max(last, along);
  }
  const rounding = Math.min(SEAM_GAP * (scaleX + scaleY), MAX_SEAM_SHARE * width);
  // A ray that starts where the touch ends is leaving a surface.
  if (last <= rounding || first > length + rounding) return undefined;
  // An arc stays within the tolerance for half a chord to each side.
  const slack = rounding + Math.sqrt(2 * radius) * Math.sqrt(tolerance);
  return { id, side, t: first / length, from: (first - slack) / length, to: (last + slack) / length };
}

/** Each grazed shape that has another across the ray from it, with the first time at which it has. */
export function findSeams(grazes: Graze[]): { id: number; t: number }[] {
  const seams: { id: number; t: number }[] = [];
  const add = ({ id, t }: Graze, other: Graze): number => seams.push({ id, t: Math.min(Math.max(t, other.t, 0), 1) });
  // For each side: the graze that lasts longest so far, and those that have met no other yet.
  const longest: (Graze | undefined)[] = [undefined, undefined];
  const unmatched: Graze[][] = [[], []];
  for (const graze of grazes.sort((a, b) => a.from - b.from || a.id - b.id)) {
    const { side, from, to } = graze;
    const opposite = longest[1 - side];
    if (opposite && opposite.to >= from) add(graze, opposite);
    else unmatched[side].push(graze);
    for (const other of unmatched[1 - side].splice(0)) if (other.to >= from) add(other, graze);
    if (to > (longest[side]?.to ?? -Infinity)) longest[side] = graze;
  }
  return seams;
}
