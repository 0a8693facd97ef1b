// The numbers that both languages use. This file is plain enough for each to import.

/** The diagonal rules. */
export const NEVER = 0;
export const NO_CORNER_CUTTING = 1;
export const CORNER_CUTTING = 2;
export const ALWAYS = 3;

/** Directions 0 to 3 are straight. Direction 4 + d lies between d and d + 1, and d ^ 2 is opposite d. */
export const EAST = 0;
export const SOUTH = 1;
export const WEST = 2;
export const NORTH = 3;
export const SOUTH_EAST = 4;
export const SOUTH_WEST = 5;
export const NORTH_WEST = 6;
export const NORTH_EAST = 7;
/** Sets of directions, as bits. */
export const STRAIGHTS = 0x0f;
export const DIAGONALS = 0xf0;
export const VERTICALS = 0x0a;

/**
 * A move table has rows 0 to 7 for the directions of arrival, with the moves worth trying next. This row has every
 * legal move, and so also stands for an arrival with no direction: at the start, or by a link.
 */
export const ANY_MOVE = 8;
/** The last row has the directions from which a step may come, also out of a wall. */
export const ENTRIES = 9;
/** A row has an entry for each 3 × 3 neighbourhood. */
export const ROW_SHIFT = 9;
export const MOVE_TABLE_BYTES = 10 << ROW_SHIFT;

/** A cell's flags. The low four bits are the straight steps out of it that are closed. */
export const CLOSED_STEPS = 0x0f;
/** A step out of this cell or one of its eight neighbours is closed. */
export const NEAR_CLOSED_STEP = 0x10;
export const LINK_OUT = 0x20;
export const LINK_IN = 0x40;

/** A node's mark, from the low bits up: the direction of arrival or ANY_MOVE, a corridor, VIA_LINK, CLOSED, a stamp. */
export const DIRECTION = 15;
/** Three bits: 1 + the direction in which a corridor with bends left the parent, or 0. */
export const CORRIDOR_SHIFT = 4;
export const VIA_LINK = 128;
export const CLOSED = 256;
/** Each search has a higher stamp than the last, so that no memory has to be cleared until the stamps run out. */
export const STAMP_STEP = 512;
export const LAST_STAMP = 0x40000000 - STAMP_STEP;

/** The search loops. */
export const ASTAR = 0;
export const JUMP_POINTS = 1;
export const COUNT_TURNS = 2;

/** How a loop ends. A search by tiles that finds itself in a maze is PAUSED. */
export const FOUND = 0;
export const EXHAUSTED = 1;
export const PAUSED = 2;
export const NO_MEMORY = 3;

/** No cell, entry or portal. */
export const NONE = -1;
/** How many expanded cells one call of `advance` can list. A power of two. */
export const TRACE_LENGTH = 1024;

/** The size of an open list's ring of buckets. */
export const BUCKETS = 1024;
/** The open list starts with this much room, and grows the memory itself from there. */
export const OPEN_LIST_BYTES = 32 << 10;

/** A way that is cheaper by less than this many straight steps is the same steps, added in another order. */
export const LEAST_GAIN = 1e-7;
/** Past these lengths a corridor or a sweep takes its turn in the open list, so that near goals stay cheap. */
export const MAX_CORRIDOR = 128;
export const MAX_SWEEP = 32;
/** The cache of jumps. Its index comes first, and has to start as zeroes. */
export const JUMP_INDEX_BYTES = 2 << 20;
export const JUMP_CACHE_BYTES = 16 << 20;
/** Cached jumps survive this many edits elsewhere without being used. */
export const EDIT_LOG_LENGTH = 64;

/**
 * For each cell a flood keeps how it came there, its arrival: 0 at a seed and where it did not come, 1 + the direction
 * of its step, or this.
 */
export const ARRIVED_BY_LINK = 9;

/** A portal's number is, from the low bits up: its slot, its group and its cluster. */
export const GROUP_SHIFT = 4;
export const CLUSTER_SHIFT = 6;
/** A cluster owns three groups of portals. Those on its bottom and right sides belong to its neighbours. */
export const TOP_SIDE = 0;
export const LEFT_SIDE = 1;
export const LINK_ENDS = 2;
/** Portals are compared four at a time. A cluster has at most this many such quads. */
export const MAX_QUADS = 16;
/**
 * The search over portals files a key by its bits as a float32, less this many of the lowest, so each bucket is under
 * 0.4% wide.
 */
export const KEY_SHIFT = 15;

/** A tile has this many cells a side. It shares its outer ones with its neighbours, so each step lies in one tile. */
export const TILE_SHIFT = 4;
export const TILE_SIDE = 1 << TILE_SHIFT;
export const TILE_CELLS = TILE_SIDE * TILE_SIDE;
/** From one tile to the next, in cells. */
export const TILE_PITCH = TILE_SIDE - 1;
/** In wasm a tile is a TileRecord, and at this offset the totals along its west side and then its north side. */
export const TILE_SIDES_AT = 48;
export const TILE_BYTES = TILE_SIDES_AT + 2 * 8 * TILE_SIDE;
/** The first this many visits do not count toward taking a map for a maze. */
export const FEW_VISITS = 32;
/** Which steps between its open cells a tile allows: straight ones, all, all that cut no corner, or those of a list. */
export const STRAIGHT_STEPS = 0;
export const ALL_STEPS = 1;
export const UNCUT_STEPS = 2;
export const LISTED_STEPS = 3;
