// Every tolerance on shapes, with its reason. Tests of overlap have none. The margin on bounds, which wasm needs too, is
// in assembly/common/rounding.ts.

// Outlines

/** Points worked out along a line miss it by some roundings. One this near, relative to the largest coordinate, is on it. */
export const COLLINEAR = 1e-13;
/** A difference of two products of differences has the right sign if it is more than this part of them (Shewchuk, 1997). */
export const SURE_TURN = /* @__PURE__ */ roundings(2);
/** A sum of thousands of triangles' areas may differ from their outline's by this part of it. More means that they overlap. */
export const AREA_TOLERANCE = 1e-9;
/** Quick sums over the 64 corners of a polygon are right to this part of its coordinates. Nearer cases get exact tests. */
export const SURE_MARGIN = 1e-13;

// Rays and sweeps

/** A slide along a curve comes out of the user's arithmetic this far from the tangent, and is still a slide. */
export const GRAZE = 4e-15;
/** Within this of a line, relative to the numbers involved, rounding could put a point on either side. */
export const LINE_MARGIN = /* @__PURE__ */ roundings(4);
/** Tiles at fractional sizes miss each other by this much, relative to their coordinates, and still stop a ray. */
export const SEAM_GAP = /* @__PURE__ */ roundings(4);
/** Far from the origin a shape may be only a few roundings wide. A seam's gap is at most this part of its width. */
export const MAX_SEAM_SHARE = 1 / 1024;
/** In radii from a circle's centre. No rounding makes a hit or a graze of a ray that passes farther off. */
export const CLEAR_MISS = 1.01;
/** A rounding error is worked out from no smaller a length than this, or it would vanish. */
export const MIN_ROUNDED = 1e-290;

// A character's move forgives an overlap of one skin, so that the seams of a tiled floor never catch it.

/** The skin is this part of the body's size, which covers errors that add up over a long walk near the origin, */
export const SKIN_OF_SIZE = 6e-11;
/** and this part of the largest coordinate, which is 64 roundings. */
export const SKIN_OF_COORDINATE = 1.5e-14;
/** A gap of up to this many skins, less the one that is forgiven, counts as touching. */
export const TOUCHING_SKINS = 4;
/** A probe this many skins long sinks a skin into a surface that it meets at a thousandth of a radian. */
export const PROBE_SKINS = 4096;
/** The ground beyond a corner is judged at this part of the body's size from it: far above rounding, and below any ledge. */
export const BEYOND_CORNER = 1 / 1024;
/** A slope of exactly `maxSlope` is floor, though its normal is rounded. */
export const SLOPE_TOLERANCE = 1e-9;

// Objects of a game engine

/** An engine works out bounds from corners, so they miss an object's own fields by up to this part of those. */
export const ENGINE_ROUNDING = 1e-12;

// Cones of sight

/** In radians: enough that rounding does not move a point off a cone's edge. */
export const CONE_EDGE = 1e-9;
/** A whole turn that was rounded up, as a 32-bit float is, still counts as one. */
export const WHOLE_TURN_SLACK = 1 + 1e-6;

// Light among shapes

/** Relative to the coordinates. Shapes that were placed, turned and sized to touch may be this far apart, as may an eye. */
export const LIGHT_GAP = /* @__PURE__ */ roundings(16);
/** A shape's coordinates count toward that for at most this many radii of the light, or a vast floor would blur all else. */
export const MAX_SHAPE_TO_LIGHT = 1e4;

// Shapes drawn in a level editor

/** The share of a cell that a shape must reach into, so that one which ends on a border but for rounding stays out. */
export const CELL_MARGIN = 1e-9;
/** A circle that has been turned and scaled is still one if its two axes agree to this part of their length. */
export const ROUNDNESS = 1e-12;
/** In pixels. A piece of an outline that is thinner is a rounding error. */
export const MIN_PIECE_SIZE = 1e-6;

function roundings(count: number): number {
  return count * Number.EPSILON;
}
