// The union of the area less the union of the obstacles, within one tile's box. Clipper does it, on whole numbers.
// Its index would bring the offsetting and all the rest, which no bundler can drop.
import { ClipType, FillRule, type Path64, type Paths64 } from "clipper2-ts/dist/Core.js";
import { Active, Clipper64, HorzJoin, HorzSegment, OutPt, OutRec } from "clipper2-ts/dist/Engine.js";
import type { Bounds } from "../../paths/mesh-ground";
import type { Ring } from "../shapes/bounds";
import { UNITS_PER_TOLERANCE } from "../tolerances";
import { cutToBox } from "./cut";
import { specimens } from "./specimens";

// Clipper visits every crossing, even those buried in a pile of shapes. Uniting halves first leaves few to visit.
const MAX_OBSTACLES_AT_ONCE = 64;
/** Floors seldom lie in piles. */
const MAX_FLOORS_AT_ONCE = 256;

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

/**
 * Each ring has its inside on the left. Those returned may cross and leave cracks, by less than the tolerance. Joining the
 * floors along shared edges first would be quicker, but Clipper can lose part of a ring that doubles back along a level line.
 */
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
  const pathsOf = (rings: readonly Ring[], most: number): Paths64 => {
    if (rings.length <= most) return rings.map(pathOf).filter((path) => path.length > 2);
    const middle = rings.length >> 1;
    return [rings.slice(0, middle), rings.slice(middle)].flatMap((half) =>
      clip(ClipType.Union, pathsOf(half, most), []),
    );
  };
  specimens.axis = across;
  const paths = clip(ClipType.Difference, pathsOf(area, MAX_FLOORS_AT_ONCE), pathsOf(obstacles, MAX_OBSTACLES_AT_ONCE));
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
  if (!clipper.execute(operation, FillRule.Positive, paths)) {
    throw new Error("The shapes in a tile of the navigation mesh could not be united.");
  }
  // Clipper has let go of its working objects by now, so others stand for them.
  const point = new OutPt({ x: 0, y: 0 }, new OutRec());
  specimens.clipper = [clipper, new Active(), new HorzSegment(point), new HorzJoin(point, point)];
  return paths;
}
