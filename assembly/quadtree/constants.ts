// Numbers that both kernels and the code above them share. This file is valid as AssemblyScript and as TypeScript.

export const MAX_ITEMS = 8388608;
export const MAX_PAIRS = 33554432;
/** What `pairs` returns when the memory could not grow to hold them. */
export const OUT_OF_MEMORY = -1;
/** What `cellPairs` returns for items that do not suit a uniform grid. */
export const TOO_CROWDED = -2;

// An item's flags.
export const STATIC = 1;
export const ROUND = 2;
/** A box that was given by its width and height, which its bounds may not tell to the last bit. */
export const SIZED = 4;
/** Some update has moved it, so its entry in the column `motions` holds a motion. */
export const HAS_MOVED = 8;
/** Its last update moved it. */
export const JUST_MOVED = 16;

export const NO_ITEM = -1;
/** In the column `treeOfItem`, for an item that no tree holds. */
export const NO_TREE = 255;

export const DEFAULT_LAYER = 1;
export const ALL_LAYERS = -1;

// The rules of a call. A HAS_ rule may be set needlessly, which costs time and changes no answer.
/** Shapes that only touch do not overlap. */
export const STRICT = 1;
export const HAS_CIRCLES = 2;
export const HAS_LAYERS = 4;
/** Trees hold entries for items that have since been moved or removed. */
export const HAS_STALE = 8;
/** The probe pairs as an item does: both masks count, and two static items never pair. */
export const PROBE_IS_ITEM = 16;

// The formats of a row, which is one shape as numbers.
/** x, y, width, height; or, for a circle, x, y, radius, CIRCLE_MARK. */
export const MIXED = 0;
/** minX, minY, maxX, maxY. */
export const MINMAX = 1;
/** x, y, radius. */
export const CIRCLES = 2;
export const CIRCLE_MARK = -1;
/** A polygon's MIXED row is x, y, rotation and this. Kernels pass over it, and are given only the polygon's bounds. */
export const POLYGON_MARK = -2;
export const NO_BAD_ROW = -1;

/** Dividing by no less than this keeps a scale finite. */
export const MIN_EXTENT = 1e-300;

// Building a tree.
/** So that a leaf's hits are the bits of one integer. */
export const MAX_SLOTS_PER_LEAF = 32;
/** One sort uses Morton codes of at most this many bits for each axis. */
export const MAX_LEVELS = 8;
/** A sort takes enough levels to leave at most this many items in the average cell. */
export const ITEMS_PER_CELL = 8;
/** How many sorts may nest. Past that, a run of slots is just halved. */
export const MAX_ROUNDS = 40;
/** A sort stalls when it leaves most of its items in one cell. After this many in a row, outliers are ignored. */
export const MAX_STALLS = 2;
/** Stands for the count of stalls until the first sort has run. */
export const NOT_YET_SORTED = -1;
/** A shorter run of slots is not worth sampling. */
export const MIN_SAMPLED = 128;
export const SAMPLE_SIZE = 16;
/** An oversized item is more than this many times as long as three quarters of the sample. */
export const OVERSIZE_FACTOR = 4;
/** It is also wider than a square that holds about this many items. */
export const OVERSIZE_NEIGHBOURS = 64;

// Finding pairs.
/** They are written at most this many at a time, which is all that two leaves can have. */
export const MAX_BATCH = MAX_SLOTS_PER_LEAF * MAX_SLOTS_PER_LEAF;
/** For a uniform grid, coordinates are rounded to 16 bits. */
export const STEP_BITS = 16;
export const LAST_STEP = (1 << STEP_BITS) - 1;
/** Its cells hold this many items on average, unless they must be larger to hold the largest. */
export const ITEMS_PER_GRID_CELL = 4;
/** They are this many times as tall as wide, so that few items reach into the row below. */
export const CELL_TALLNESS = 2;
/** The grid gives way to a tree if the average item is in a cell with more than this many, itself included. */
export const MAX_CELL_MATES = 24;
