// Checks a user's shape, and copies it as it now is.
import { checkFinite, checkSize, rejectType } from "../../common/checks";
import { pointLookAlike, polygonLookAlike, rectLookAlike, rejectLookAlike } from "../../geometry/look-alikes";
import type { Circle, Point, Rect, Shape } from "../../geometry/shapes";
import { setTurn } from "../../geometry/sine";
import { OUTLINE, type Outline, VERTEX_SIZE } from "../../geometry/solid";
import type { Ring } from "./bounds";
import { makePiece, type Piece } from "./piece";

/** Products of three such numbers are finite. */
export const MAX_COORDINATE = 1e100;

export interface PolygonFields extends Circle {
  rotation: number;
  points: readonly Point[];
}

export interface Held {
  /** The fields that were read, for a save. */
  readonly fields: Rect | Circle | PolygonFields;
  readonly piece: Piece;
}

/** The fields of all kinds, before it is known which are there. */
type AnyShape = Rect & PolygonFields & { [OUTLINE]?: Outline };

export function readShape(name: string, shape: Shape, isArea: boolean): Held {
  if (typeof shape !== "object" || shape === null) rejectType(name, shape, "a shape");
  const { width, height, radius, points, [OUTLINE]: outline } = shape as AnyShape;
  const isRect = width !== undefined || height !== undefined;
  const lookAlike = outline
    ? undefined
    : (polygonLookAlike(shape, points) ??
      (isRect ? rectLookAlike(shape) : radius === undefined ? pointLookAlike(shape, points) : undefined));
  if (lookAlike) rejectLookAlike(name, lookAlike);
  const x = checkFinite(`${name}.x`, shape.x);
  const y = checkFinite(`${name}.y`, shape.y);
  const hold = (fields: Held["fields"], core: Ring, reach: number): Held => {
    checkReach(name, core, reach);
    return { fields, piece: makePiece(withoutRepeats(core), reach, isArea) };
  };
  if (outline) {
    const rotation = checkFinite(`${name}.rotation`, (shape as AnyShape).rotation);
    return hold({ x, y, rotation, radius, points }, cornersOf(outline, x, y, rotation), outline.radius);
  }
  if (isRect) {
    const right = x + checkSize(`${name}.width`, width);
    const bottom = y + checkSize(`${name}.height`, height);
    return hold({ x, y, width, height }, [x, y, right, y, right, bottom, x, bottom], 0);
  }
  const reach = radius === undefined ? 0 : checkSize(`${name}.radius`, radius);
  return hold({ x, y, radius: reach }, [x, y], reach);
}

function cornersOf({ vertices }: Outline, x: number, y: number, rotation: number): Ring {
  const turn = { cos: 1, sin: 0 };
  setTurn(turn, rotation);
  const { cos, sin } = turn;
  const corners: Ring = [];
  for (let at = 0; at < vertices.length; at += VERTEX_SIZE) {
    corners.push(x + (cos * vertices[at] - sin * vertices[at + 1]), y + (sin * vertices[at] + cos * vertices[at + 1]));
  }
  return corners;
}

function checkReach(name: string, core: Ring, radius: number): void {
  let reach = 0;
  for (const coordinate of core) reach = Math.max(reach, Math.abs(coordinate) + radius);
  if (reach <= MAX_COORDINATE) return;
  throw new RangeError(`Expected ${name} to lie within ${MAX_COORDINATE} of 0, but it reaches ${reach}.`);
}

/** A rectangle with no width becomes a segment, and one with no size a point. Adding 0 makes -0 the 0 that a save has. */
function withoutRepeats(core: Ring): Ring {
  const kept: Ring = [];
  for (let at = 0; at < core.length; at += 2) {
    const next = (at + 2) % core.length;
    if (core[at] !== core[next] || core[at + 1] !== core[next + 1]) kept.push(core[at] + 0, core[at + 1] + 0);
  }
  return kept.length > 0 ? kept.slice() : [core[0] + 0, core[1] + 0];
}
