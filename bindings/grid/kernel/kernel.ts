import type { Box, Entry, FloodParams, LowerBound, SearchParams } from "../../generated/grid";
import type { Lattice } from "../map/lattice";
import type { Layer } from "../map/layer";
import type { Memory } from "../map/memory";
import type { TileInput, TileRun } from "./tile-run";

/** A larger grid has working memory of its own, which goes when the grid does. */
export const MAX_SHARED_CELLS = 1 << 21;

/** What a kernel needs to begin a run. */
export interface RunInput {
  readonly params: SearchParams;
  /** As search/goal.ts builds it; empty if `params` has one goal and no use for the nearest cell. */
  readonly goalTree: Int32Array;
  /** What the estimate is made from. With none, it aims at the goal in `params`. */
  readonly lowerBounds: readonly LowerBound[];
  /** Boxes round the cells that differ for this run alone, near which cached jumps must not be used or kept. */
  readonly dirtyBoxes: readonly Box[];
}

/**
 * A search that has begun. Grids share working memory, so it lasts only until the kernel's next call, and no user code
 * may run meanwhile. Its items are cells or, where turns are counted, labels.
 */
export interface Run {
  /** How many items the last call of `advance` expanded. */
  readonly expanded: number;
  /** Goes on for at most `budget` expansions, on the layer that it began on or a copy of that. */
  advance(layer: Layer, budget: number): number;
  /** The item at the goal, after FOUND. Advancing again turns it down, and looks for another. */
  found(): number;
  /** After FOUND in A*: turns the cell down without expanding it, so that no way leads on from there. */
  close(cell: number): void;
  /** The best end for a partial path, if the search keeps one. */
  nearest(): number;
  costOf(cell: number): number;
  markOf(cell: number): number;
  /** As a packed point. The start is its own parent. */
  parentOf(cell: number): number;
  label(index: number): Entry;
  /** The cells that the last `advance` expanded, if it made no jumps and its budget was at most TRACE_LENGTH. */
  traced(index: number): number;
}

export interface FloodInput {
  readonly params: FloodParams;
  /** Packed points, and what each starts at. */
  readonly seeds: readonly number[];
  readonly seedTotals: readonly number[];
  /** Whether the result need last only until the kernel's next call, which spares a copy. */
  readonly isBorrowed?: boolean;
}

/** By place in the window: the cost to the nearest seed, and the step by which the flood came (see ARRIVED_BY_LINK). */
export interface FloodResult {
  readonly totals: Float64Array;
  readonly arrivals: Uint8Array;
}

/**
 * A handle on a search over portals. It lasts until the kernel's next call, but the search's state is in the layer's
 * memory, so a new handle carries on.
 */
export interface PortalRun {
  /** Starts the search. Any key below `leastKey` counts as that. */
  emptyQueue(leastKey: number): void;
  /** Offers a way to a portal of a cluster that is built. */
  reach(portal: number, cost: number, parent: number, via: number): void;
  /**
   * Goes on from `paused`, the portal last returned or NONE, until it comes to one that the caller has to handle: the
   * end of a link, or a way into a cluster that is not built or holds a goal. Returns NONE when no key is clearly below
   * `maxKey`.
   */
  advance(paused: number, maxKey: number): number;
}

/** One backend's memory and hot loops. Each call leaves the layer open. */
export interface Kernel {
  newMemory(lattice: Lattice): Memory;
  begin(layer: Layer, input: RunInput): Run;
  flood(layer: Layer, input: FloodInput): FloodResult;
  tiles(input: TileInput): TileRun;
  /** Takes up the PortalSearch at this offset. `input` gives the estimate. */
  portals(layer: Layer, input: RunInput, searchAt: number): PortalRun;
}
