import type { BackendOptions } from "../backend/choice";
import type { Point } from "../common/shapes";

/** How units move on a `Grid`. */
export interface GridOptions extends BackendOptions {
  /**
   * When a diagonal step is allowed. "noCornerCutting" (default): both side cells must be open. "cornerCutting": one
   * must be. "always": neither. "never": 4-way movement.
   */
  diagonals?: "never" | "noCornerCutting" | "cornerCutting" | "always";
  /** The cost of a straight step, which is multiplied by that of the cell entered. Default: 1. */
  straightCost?: number;
  /** Between 1 and 2 times `straightCost`; 10 and 14 are the classic pair. Default: `straightCost` × √2. */
  diagonalCost?: number;
}

/** Describes the unit that one call is about. */
export interface UnitOptions {
  /** The unit covers n × n cells. Positions are its top-left cell, and it pays the dearest cell under it. Default: 1. */
  unitSize?: number;
  /** Walls for this call only: other units, or a tower not yet built. */
  blocked?: readonly Point[];
}

/** Taken by `Grid.findPath` and `Grid.search`. The options combine freely. */
export interface PathOptions extends UnitOptions {
  /**
   * "auto" (default) takes the fastest search that is still shortest, but always A* with `maxExpansions` and in
   * `search()`, so that an expansion means one cell. "jps" needs even costs, one goal, `unitSize` 1 and no `partial`
   * or `range`, and throws otherwise.
   */
  algorithm?: "auto" | "astar" | "jps";
  /** Default: the tightest that never overestimates. "manhattan" with diagonals can give a longer path. */
  heuristic?: "octile" | "euclidean" | "manhattan" | "none";
  /** A weight w above 1 is faster, and the path costs at most w times the shortest. Default: 1. */
  heuristicWeight?: number;
  /** Past this many expansions the status is "limit". Default: unlimited. */
  maxExpansions?: number;
  /** A goal dearer than this is "unreachable". With it, a weight above 1 or "manhattan" with diagonals is ignored. */
  maxCost?: number;
  /** On failure, return the path to the cell found nearest the goal: by straight line, then by cost. */
  partial?: boolean;
  /** Stop once a covered cell is within this straight-line distance of a goal, which may then be a wall. */
  range?: number;
}
