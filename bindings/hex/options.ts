import type { TileRules } from "../cells/tiles";
import type { Point } from "../geometry/shapes";

/**
 * How the cells of a `HexGrid` lie, and how large they are in pixels. Sizes that are left out are those of a regular
 * hexagon, by default of side 1. Where all three are whole numbers they are rounded as in Tiled, to whole corners.
 */
export interface HexGridOptions {
  /**
   * "odd-r" (default) and "even-r" have pointed tops, and shift those rows right. "odd-q" and "even-q" have flat tops,
   * and shift those columns down.
   */
  layout?: "odd-r" | "even-r" | "odd-q" | "even-q";
  /** The width of the box round a cell. */
  tileWidth?: number;
  /** The height of the box round a cell. */
  tileHeight?: number;
  /** The length of the two sides that lie along that box. */
  sideLength?: number;
  /** The pixel at the top left of the box round the grid. Default: 0, 0. */
  origin?: Point;
}

/** How `HexGrid.from` and `HexGrid.fromFlat` read tiles. */
export interface HexTileOptions<T> extends HexGridOptions, TileRules<T> {}

/** Describes the unit that one call on a `HexGrid` is about. */
export interface HexUnitOptions {
  /** Walls for this call only, such as other units. */
  blocked?: readonly Point[];
  /** By kind of terrain: a factor on the cell's cost. Infinity makes it a wall, and a kind left out is 1. */
  terrainCosts?: Readonly<Record<number, number>>;
}

/** Taken by the searches of a `HexGrid`. */
export interface HexPathOptions extends HexUnitOptions {
  /** Stop within this many steps of a goal, which may then be a wall. */
  range?: number;
  /** The cell that is within `range` must also see the goal, by `hasLineOfSight` with no options. */
  lineOfSight?: boolean;
  /** A goal dearer than this is out of reach. */
  maxCost?: number;
  /** If no goal is reached, make for the cell nearest to one: in steps, and then by cost. */
  partial?: boolean;
}
