// The union of the area less the union of the obstacles, within one tile's box. Clipper does it, on whole numbers.
// Its index would bring the offsetting and all the rest, which no bundler can drop.
import { ClipType, FillRule, type Path64, type Paths64 } from "clipper2-ts/dist/Core.js";
import { Clipper64 } from "clipper2-ts/dist/Engine.js";
import type { Bounds } from "../../paths/mesh-ground";
import type { Ring } from "../shapes/bounds";
import { UNITS_PER_TOLERANCE } from "../tolerances";

const MAX_PATHS_AT_ONCE = 64;

/** Whole numbers along one axis, and the way back from them to the coordinates that were given. */
class Axis {
  readonly #given = new Map<number, number>();
  readonly #unit: number;
  readonly #origin: number;

  constructor(min: number, max: number, unit: number) {
    this.#unit = unit;
    this.#origin = Math.round((min + max) / 2 / unit) * unit;
  }

  toWhole(coordinate: number): number {
    const exact = (coordinate - this.#origin) / this.#unit;
    const whole = Math.round(exact);
    if (whole !== exact) this.#given.set(whole, coordinate);
    return whole;
  }

  fromWhole(whole: number): number {
    return this.#given.get(whole) ?? this.#origin + whole * this.#unit;
  }
}

/** Each ring has its inside on the left. Those returned may cross and leave cracks, by less than the tolerance. */
export function subtract(area: readonly Ring[], obstacles: readonly Ring[], box: Bounds, tolerance: number): Ring[] {
  const across = new Axis(box.minX, box.maxX, tolerance / UNITS_PER_TOLERANCE);
  const down = new Axis(box.minY, box.maxY, tolerance / UNITS_PER_TOLERANCE);
  const pathOf = (whole: Ring): Path64 => {
    const ring = cutToBox(whole, box);
    const path: Path64 = [];
    for (let at = 0; at < ring.length; at += 2)
      path.push({ x: across.toWhole(ring[at]), y: down.toWhole(ring[at + 1]) });
    return path;
  };
  const pathsOf = (rings: readonly Ring[]): Paths64 => rings.map(pathOf).filter((path) => path.length > 2);
  const paths = clip(ClipType.Difference, fewer(pathsOf(area)), fewer(pathsOf(obstacles)));
  return paths.map((path) => {
    const ring: Ring = [];
    for (const { x, y } of path) ring.push(across.fromWhole(x), down.fromWhole(y));
    return ring;
  });
}

function clip(operation: ClipType, subject: Paths64, other: Paths64): Paths64 {
  const clipper = new Clipper64();
  clipper.preserveCollinear = false;
  clipper.addSubject(subject);
  clipper.addClip(other);
  const paths: Paths64 = [];
  clipper.execute(operation, FillRule.Positive, paths);
  return paths;
}

/** Clipper visits every crossing, even those buried in a pile of shapes. Uniting halves first leaves few to visit. */
function fewer(paths: Paths64): Paths64 {
  if (paths.length <= MAX_PATHS_AT_ONCE) return paths;
  const middle = paths.length >> 1;
  return [paths.slice(0, middle), paths.slice(middle)].flatMap((half) => clip(ClipType.Union, fewer(half), []));
}

/** Sutherland and Hodgman's clipping, which keeps how often the ring winds round each point of the box. */
export function cutToBox(ring: Ring, { minX, minY, maxX, maxY }: Bounds): Ring {
  return cut(cut(cut(cut(ring, 0, minX, -1), 0, maxX, 1), 1, minY, -1), 1, maxY, 1);
}

/** Drops what lies past `limit` along an axis (0 for x, 1 for y), in the direction of `sign`. */
function cut(ring: Ring, axis: number, limit: number, sign: number): Ring {
  let first = axis;
  while (first < ring.length && sign * ring[first] <= sign * limit) first += 2;
  if (first >= ring.length) return ring;
  const kept: Ring = [];
  for (let at = 0, before = ring.length - 2; at < ring.length; before = at, at += 2) {
    const isKept = sign * ring[at + axis] <= sign * limit;
    if (isKept !== sign * ring[before + axis] <= sign * limit) {
      // From the end that is kept, so that two rings which share the edge get the very same point.
      const from = isKept ? at : before;
      const to = isKept ? before : at;
      const share = (limit - ring[from + axis]) / (ring[to + axis] - ring[from + axis]);
      const other = ring[from + 1 - axis] + share * (ring[to + 1 - axis] - ring[from + 1 - axis]);
      kept.push(axis === 0 ? limit : other, axis === 0 ? other : limit);
    }
    if (isKept) kept.push(ring[at], ring[at + 1]);
  }
  return kept;
}
