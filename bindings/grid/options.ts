import type { BackendOptions } from "../backend/choice";
import type { TileRules } from "../cells/tiles";
import type { Cone } from "../geometry/cone";
import type { Point } from "../geometry/shapes";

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

/** How `Grid.from` and `Grid.fromFlat` read tiles. */
export interface TileOptions<T> extends GridOptions, TileRules<T> {}

/** Describes the unit that one call is about. */
export interface UnitOptions {
  /**
   * The unit covers n × n cells. Positions are its top-left cell, and it pays the dearest cell under it. Default: 1.
   */
  unitSize?: number;
  /** Walls for this call only: other units, or a tower not yet built. */
  blocked?: readonly Point[];
  /**
   * By kind of terrain: a factor on the cell's cost, for this unit. Infinity makes it a wall, and a kind left out is 1.
   * The table is read on each call.
   */
  terrainCosts?: Readonly<Record<number, number>>;
}

/** Taken by the calls that draw straight lines. */
export interface LineOptions extends UnitOptions {
  /**
   * 0 (default) to 0.5. A square that reaches this far to each side of each covered cell's line must overlap no wall
   * and cross no thin wall. 0.375 suits a body three quarters of a tile wide.
   */
  clearance?: number;
}

/** Taken by `Grid.fieldOfView` and `Grid.reveal`. */
export interface SightOptions extends Pick<UnitOptions, "blocked" | "terrainCosts"> {
  /** Keeps only the eye's own cell and those whose centres lie in this cone. Default: all round. */
  cone?: Cone;
}

/** Describes a unit, and when it has arrived. */
export type GoalOptions = UnitOptions & Pick<PathOptions, "range" | "lineOfSight">;

/** Taken by `Grid.findPath` and `Grid.search`. The options combine freely. */
export interface PathOptions extends UnitOptions {
  /**
   * "auto" (default) takes the fastest search that is still shortest, but A* with `maxExpansions`, so that an expansion
   * means one cell. "jps" jumps wherever that is exact, and runs A* elsewhere. `search()` always runs A*.
   */
  algorithm?: "auto" | "astar" | "jps";
  /** Default: the tightest that never overestimates. "manhattan" with diagonals can give a longer path. */
  heuristic?: "octile" | "euclidean" | "manhattan" | "none";
  /** A weight w above 1 is faster, and the path costs at most w times the shortest. Default: 1. */
  heuristicWeight?: number;
  /** Past this many expansions the status is "limit". Default: unlimited. */
  maxExpansions?: number;
  /**
   * A goal dearer than this is "unreachable". An inexact path stands if it is within it, and else the exact search
   * decides.
   */
  maxCost?: number;
  /** On failure, return the path to the cell found nearest the goal: by straight line, then by cost. */
  partial?: boolean;
  /** Stop once a covered cell is within this straight-line distance of a goal, which may then be a wall. */
  range?: number;
  /** The covered cell that is within `range` must also see the goal, by `hasLineOfSight` with no options. */
  lineOfSight?: boolean;
  /** Of the equally cheap paths, one that keeps to the straight line. */
  straight?: boolean;
  /**
   * Added at each change of direction, and counted in `cost`. A small one gives the fewest turns among the shortest
   * paths. The first step and the steps into and out of a link pay none. Throws with `straight`.
   */
  turnCost?: number;
  /**
   * Allows a path a few percent dearer, for far less work on uneven ground. The status is that of the exact search, and
   * `cost` is the path's true cost. The path is exact in `search`, with `maxExpansions` or `turnCost`, and wherever
   * else this cannot help.
   */
  approximate?: boolean;
}
