import { checkFinite, checkSize } from "../../common/checks";
import { checkOptions } from "../../common/options";
import { lengthOf, magnitudeOf } from "../distance";
import type { Point } from "../shapes";
import { setTurn } from "../sine";
import { MAX_POLYGON_REACH, OUTLINE, type Outline, type PolygonGeometry } from "../solid";
import { MAX_POINTS, place, verticesOf } from "./hull";
import { crossLine, firstTouch } from "./impact";
import { type PolygonJSON, readJSON, writeJSON } from "./json";
import { overlaps, separation } from "./overlap";
import { circlesOf, compare, enclose } from "./posed";
import { areaOf, checkNoCrossing, cleanRing, isConvex, type RingPoint, readRing, spanOf } from "./ring";
import { convexPieces } from "./split";
import { triangulate } from "./triangulate";

/** Where a polygon starts out, and how round it is. */
export interface PolygonOptions {
  /** Default 0. */
  x?: number;
  /** Default 0. */
  y?: number;
  /** Radians about x, y, from the x axis toward the y axis. Default 0. */
  rotation?: number;
  /** Rounds it off, outward. Default 0. */
  radius?: number;
}

const MAX_SPLIT_POINTS = 4096;
const geometry: PolygonGeometry = { place, enclose, compare, overlaps, separation, firstTouch, crossLine };

/**
 * A convex shape, for slopes, swords and cars. Two points make a segment, and with `radius` a capsule. It is a `Shape`
 * wherever one is taken. Move or turn it, then `update` it, as any item.
 *
 * @example
 * const sword = Polygon.box(40, 4, { x: 100, y: 50 });
 * sword.rotation += 0.3;
 * const struck = tree.query(sword);
 */
export class Polygon {
  /** What `points` are relative to, and what it turns about. */
  x: number;
  /** With `x`, its position. */
  y: number;
  /** Radians about x, y, from the x axis toward the y axis. */
  rotation: number;
  /** Its corners relative to x, y, before turning. */
  declare readonly points: readonly Point[];
  /** How far it reaches beyond its points. */
  declare readonly radius: number;

  /**
   * `points` are relative to x, y, in either winding; repeated and collinear ones are dropped. At most 64. For a concave
   * outline, use `Polygon.split`.
   */
  constructor(points: readonly Point[], options: PolygonOptions = {}) {
    const ring = readConvexRing(points);
    const { x, y, rotation, radius } = readOptions(checkPose("new Polygon", options));
    this.x = x;
    this.y = y;
    this.rotation = rotation;
    const kept = ring.map(({ given }) => Object.freeze(given));
    const reach = Math.max(...kept.map((point) => lengthOf(point.x, point.y))) + radius;
    if (!(reach < MAX_POLYGON_REACH)) {
      throw new RangeError(
        `Expected points and radius to reach less than ${MAX_POLYGON_REACH}, but they reach ${reach}.`,
      );
    }
    const vertices = verticesOf(areaOf(ring) < 0 ? [...kept].reverse() : kept);
    // No chord is longer than twice the reach, so the area sets a least width.
    const scale = Math.max(...kept.map((point) => magnitudeOf(point.x, point.y)));
    const thickness = (Math.abs(areaOf(ring)) / 4) * scale * (scale / reach);
    const outline: Outline = { vertices, radius, reach, thickness, ...circlesOf(vertices, radius), geometry };
    // Not writable, so that plain JavaScript cannot change them in vain.
    Object.defineProperties(this, {
      points: { value: Object.freeze(kept), enumerable: true },
      radius: { value: radius, enumerable: true },
      [OUTLINE]: { value: outline, enumerable: true, configurable: true },
    });
  }

  /** A rectangle that can turn, centred on x, y. */
  static box(width: number, height: number, options: PolygonOptions = {}): Polygon {
    const x = checkSize("width", width) / 2;
    const y = checkSize("height", height) / 2;
    const corners = [
      { x: -x, y: -y },
      { x, y: -y },
      { x, y },
      { x: -x, y },
    ];
    return new Polygon(corners, checkPose("Polygon.box", options));
  }

  /** Cuts any outline that does not cross itself, of up to 4,096 points, into convex pieces that share x, y and rotation. */
  static split(outline: readonly Point[], options: PolygonOptions = {}): Polygon[] {
    const given = readRing("outline", outline);
    const ring = cleanRing(given);
    const settings = readOptions(checkPose("Polygon.split", options));
    if (ring.length > MAX_SPLIT_POINTS) {
      throw new RangeError(`Expected outline to have at most ${MAX_SPLIT_POINTS} points, but it has ${ring.length}.`);
    }
    const polygonOf = (piece: RingPoint[]): Polygon => new Polygon(piece.map(givenPoint), settings);
    if (ring.length <= MAX_POINTS && isConvex(ring)) return [polygonOf(ring)];
    const distinct = given.filter((point, i) => spanOf(point, given[(i + 1) % given.length]) > 0);
    return convexPieces(triangulate(ring, distinct.length > MAX_SPLIT_POINTS ? [] : distinct), MAX_POINTS).map(
      polygonOf,
    );
  }

  /**
   * The polygon that `toJSON` saved, with any fields that had been added to it. It throws if `json` is damaged, or from a
   * later version of the format.
   */
  static fromJSON(json: unknown): Polygon {
    return readJSON(json, (points, pose) => new Polygon(points, pose));
  }

  /** The polygon as plain JSON values, for `Polygon.fromJSON`. `JSON.stringify` calls it. */
  toJSON(): PolygonJSON {
    return writeJSON(this, readOptions(this));
  }

  /** Where the points now are, for drawing. */
  corners(): Point[] {
    const { x, y, rotation } = readOptions(this);
    const turn = { cos: 1, sin: 0 };
    setTurn(turn, rotation);
    const { cos, sin } = turn;
    return this.points.map((point) => ({
      x: x + (cos * point.x - sin * point.y),
      y: y + (sin * point.x + cos * point.y),
    }));
  }
}

function givenPoint({ given }: RingPoint): Point {
  return given;
}

/** A whole polygon or its JSON has every option, so it is easily passed for them, but its other fields would be lost. */
function checkPose(call: "new Polygon" | "Polygon.box" | "Polygon.split", options: PolygonOptions): PolygonOptions {
  const isSaved = (options as Partial<PolygonJSON> | null)?.format === "gamestruct/polygon";
  if (!isSaved && !(options instanceof Polygon)) return checkOptions(call, options);
  const found = isSaved
    ? "the JSON of a Polygon. Open it with Polygon.fromJSON(json)"
    : "a Polygon. Copy it with Polygon.fromJSON(polygon.toJSON())";
  throw new TypeError(
    `Expected the options of ${call} to be { x, y, rotation, radius }, but they are ${found}, or pass only those four.`,
  );
}

function readOptions(options: PolygonOptions): Required<PolygonOptions> {
  const { x = 0, y = 0, rotation = 0, radius = 0 } = options;
  return {
    x: checkFinite("x", x),
    y: checkFinite("y", y),
    rotation: checkFinite("rotation", rotation),
    radius: checkSize("radius", radius),
  };
}

function readConvexRing(points: readonly Point[]): RingPoint[] {
  const ring = cleanRing(readRing("points", points));
  if (ring.length > MAX_POINTS) {
    throw new RangeError(
      `Expected points to have at most ${MAX_POINTS} corners, but it has ${ring.length}. Polygon.split takes more.`,
    );
  }
  if (isConvex(ring)) return ring;
  checkNoCrossing("the outline of points", ring);
  throw new RangeError(
    "Expected points to be convex, but the outline is concave. Polygon.split cuts it into convex pieces.",
  );
}
