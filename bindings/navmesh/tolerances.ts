// Every tolerance of a navigation mesh, with its reason.
import { magnitudeOf } from "../geometry/distance";
import type { Bounds } from "../paths/mesh-ground";

/**
 * The mesh's own tolerance: things that are nearer than this touch. It is some 5 parts in 10¹² of the area's size, so that
 * products of the whole numbers given to Clipper keep their meaning, or 64 roundings of the largest coordinate, by
 * which turned shapes that should touch may miss. It is a power of two.
 */
export function toleranceOf({ minX, minY, maxX, maxY }: Bounds): number {
  const ofSize = magnitudeOf(maxX - minX, maxY - minY) / 137_438_953_472;
  const ofPlace = magnitudeOf(Math.max(-minX, maxX), Math.max(-minY, maxY)) / 70_368_744_177_664;
  return Math.max(ofSize, ofPlace, MIN_TOLERANCE);
}

/** Squares of lengths this small still have all their bits. It is 2 to the power of -400. */
const MIN_TOLERANCE = 3.8725919148493183e-121;

/** Clipper's whole numbers are this many to a tolerance, so that the cracks which its rounding leaves are closed again. */
export const UNITS_PER_TOLERANCE = 16;
/** A layer for a radius has this many times the tolerance, to close the slivers between the ground and its bands. */
export const BODY_COARSENESS = 4;
/** In tolerances. A body's radius is at least this, or the band that it keeps from a segment could count as no band. */
export const MIN_RADIUS = 64;
/** In tolerances. No tile is smaller, so that its margin is far wider than any rounding. */
export const MIN_TILE_SIZE = 65_536;
/** In tolerances. Two tiles agree this well on where a wall crosses their seam, even at a hundred-thousandth of a radian. */
export const SEAM_ERROR = 16_384;
/** An obstacle whose width is under this part of its length could be rounded away at its tip, so it gets a spine. */
export const SLENDER = 1e-3;
/** In tolerances: half the length of the segment that stands for a point. */
export const POST_RADIUS = 1.5;
/** In radians: far more than the error in a wall's direction. A path may bend this much the wrong way round a corner. */
export const ANGLE_SLACK = 1e-5;
/** A wall that is under this part of a body's radius is too short to say where the band along the next one should start. */
export const STUB = 1e-3;
/** An arc that is one step long but for rounding gets one corner, and not two. */
export const ARC_SLACK = 1e-6;
/** Two ways to a corner whose lengths differ by less than this part are as long as each other. */
export const SAME_LENGTH = 1e-12;
/** A search looks this part past its limit, so that it meets every way that ties, even by a long chain of such ties. */
export const SEARCH_MARGIN = 1e-9;
/** In tolerances. A path that bends by less is straight. */
export const STRAIGHT = 2;
/** In tolerances. A point that the mesh gave is this near the wall or the line that it is meant to be on. */
export const ON_LINE = 4;
