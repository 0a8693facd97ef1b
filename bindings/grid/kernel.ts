import type { Query } from "./query";
import type { Terrain } from "./terrain";

/** How a search loop ends. assembly/grid/status.ts has the same numbers. */
export const FOUND = 0;
export const EXHAUSTED = 1;
export const PAUSED = 2;
export const NO_MEMORY = 3;

export const NODE_BYTES = 16;
/** Each search has a higher stamp than the last, so that no memory has to be cleared until the stamps run out. */
export const STAMP_STEP = 256;
export const LAST_STAMP = 0x40000000 - STAMP_STEP;
/** Three bits of a node's mark: 1 + the direction in which a corridor with bends left its parent, or 0. */
export const CORRIDOR_SHIFT = 5;
export const TRACE_LENGTH = 1024;
/** The sizes of assembly/grid/jump-cache.ts. Its index comes first, and has to start as zeroes. */
export const JUMP_INDEX_BYTES = 2 << 20;
export const JUMP_CACHE_BYTES = 16 << 20;
export const EDIT_LOG_LENGTH = 64;
/** A larger grid has working memory of its own, which goes when the grid does. */
export const MAX_SHARED_CELLS = 1 << 21;

/** Runs one search at a time. Grids share searchers, so no user code may run between `begin` and the last read. */
export interface Searcher {
  /** The goal that was found, or else the best end for a partial path. */
  readonly end: number;
  /** By the last call of `advance` or `jump`. */
  readonly expanded: number;
  begin(terrain: Terrain, query: Query): void;
  /** A*, which may be resumed after PAUSED. */
  advance(terrain: Terrain, query: Query, budget: number): number;
  jump(terrain: Terrain, query: Query, budget: number): number;
  costOf(cell: number): number;
  /** As a packed point. The start is its own parent. */
  parentOf(cell: number): number;
  markOf(cell: number): number;
  /** The cells that the last `advance` expanded, if its budget was at most TRACE_LENGTH. */
  traced(index: number): number;
}

/** A search outward from `seeds`, over a window of `cells` places in which (x, y) is at origin + y × pitch + x. */
export interface Flood {
  seeds: number[];
  origin: number;
  pitch: number;
  cells: number;
  unitSize: number;
  evenCost: number;
  maxCost: number;
  bucketsPerCost: number;
}

export interface FloodResult {
  totals: Float64Array;
  /** 1 + the direction in which the flood entered each place; 0 at a seed and where it did not come. */
  arrivals: Uint8Array;
}

/** One grid's memory and hot loops. */
export interface Kernel {
  /** The map. Its views hold until another grid is used. */
  open(): Terrain;
  /** Gives the terrain its `costs`, not yet filled. */
  addCosts(): void;
  searcher(): Searcher;
  flood(job: Flood): FloodResult;
  free(): void;
}
