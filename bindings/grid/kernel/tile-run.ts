// What each kernel does for a search by tiles, which search/tiles/tile-search.ts explains.
import { TILE_PITCH, TILE_SHIFT } from "../../../assembly/grid/constants";
import type { Box, LowerBound, SearchParams } from "../../generated/grid";
import type { Layer } from "../map/layer";
import type { Size } from "../map/points";

/** A step costs one of the first two, times the cost of the cell entered: `evenCost`, unless that is 0. */
export type StepCosts = Pick<SearchParams, "straightCost" | "diagonalCost" | "evenCost">;

export interface TileCounts {
  readonly columns: number;
  readonly rows: number;
}

export type OnChange = (column: number, row: number) => void;

export interface TileInput {
  readonly size: Size;
  readonly costs: StepCosts;
  /** A total over this is not passed on. */
  readonly maxCost: number;
  /** What each starts at, by packed point. */
  readonly seeds: Iterable<readonly [number, number]>;
  /** Whether it has one stretch, and need last only until the kernel's next call, which spares a copy. */
  readonly isBorrowed: boolean;
}

/** The estimate by a bound is its `rest` + perLong × max(dx, dy) + perShort × min(dx, dy), and the least counts. */
export interface Target extends Pick<SearchParams, "perLong" | "perShort"> {
  /** The first is the position that a search heads for. The rest are the ends of links that lead from it more cheaply. */
  readonly bounds: readonly LowerBound[];
  /** The least estimate of any position in a box, by the bounds from `first` on. */
  leastIn(box: Box, first: number): number;
}

/**
 * A search goes on until it has proven the total of (x, y): until that, or `maxCost` if less, is more than `lead` below
 * the least key, which is first lowered by the share `rounding`.
 */
export interface Stretch {
  readonly aim: Target;
  readonly x: number;
  readonly y: number;
  readonly lead: number;
  readonly rounding: number;
  /** The proof does not end the stretch until that has made this many visits. */
  readonly fewestVisits: number;
  /**
   * In a maze a tile is settled once for every passage through it. The search gives up when its visits are more than
   * `mazeVisits`, and also more than FEW_VISITS + `mazeVisitsPerTile` for each of its tiles.
   */
  readonly mazeVisits: number;
  readonly mazeVisitsPerTile: number;
}

/** The two kernels settle the same tiles in the same order in a first stretch, and so read the same path from it. */
export interface TileRun {
  /** No total can fall any more to where it and its estimate are less than this. */
  readonly leastKey: number;
  readonly tileCount: number;
  /** How many times a tile has been settled. */
  readonly visits: number;
  /**
   * Returns FOUND with the proof, EXHAUSTED once all totals are final, or PAUSED in a maze. `total` is the least known
   * for the stretch's position. It calls `onChange` for at least each tile whose totals are no longer as they were.
   */
  advance(layer: Layer, stretch: Stretch, total: number, onChange: OnChange): number;
  hasReached(column: number, row: number): boolean;
  /**
   * For a tile that it has reached: the cost of the cheapest way known from each cell to a seed, row after row. A wall
   * has NaN, as has a cell off the map. They depend on no cell outside the tile, and on no link.
   */
  totalsIn(layer: Layer, column: number, row: number): Float64Array;
}

/** The column or row of the tile that a coordinate belongs to. Of two that share it, that is the later. */
export function tileOf(coordinate: number): number {
  return (coordinate / TILE_PITCH) | 0;
}

export function tileCounts({ width, height }: Size): TileCounts {
  return { columns: tileOf(width - 1) + 1, rows: tileOf(height - 1) + 1 };
}

/** Where a position's total is among those of the tile that it belongs to. */
export function indexInTile(x: number, y: number): number {
  return ((y % TILE_PITCH) << TILE_SHIFT) + (x % TILE_PITCH);
}

/** The cells of a tile that are on the map. */
export function tileBox({ width, height }: Size, column: number, row: number): Box {
  const left = column * TILE_PITCH;
  const top = row * TILE_PITCH;
  return { left, top, right: Math.min(left + TILE_PITCH, width - 1), bottom: Math.min(top + TILE_PITCH, height - 1) };
}
