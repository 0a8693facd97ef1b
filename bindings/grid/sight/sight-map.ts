import type { GridOptions } from "../options";

/** The bits of `SightMap.closedSides`. */
const EAST = 1;
const SOUTH = 2;
const WEST = 4;
const NORTH = 8;

/** The map, cell by cell, as one call's cost table and `blocked` list make it. No start or end is opened in it. */
export interface SightMap {
  readonly width: number;
  readonly height: number;
  readonly diagonal: NonNullable<GridOptions["diagonals"]>;
  readonly hasClosedSteps: boolean;
  /** True outside the grid. */
  isWall(x: number, y: number): boolean;
  /** Whether a box has no wall. It starts on the map and ends before (endX, endY). False if it overhangs the map. */
  isOpenIn(left: number, top: number, endX: number, endY: number): boolean;
  /** A bit for each of the 32 cells from (x, y) eastward, set if it is open. The first must be on the grid. */
  openBits(x: number, y: number): number;
  /** Finite for every cell of the grid: a wall has the cost of the ground under it. */
  costAt(x: number, y: number): number;
  /** The steps out of a cell of the grid that are closed: 1 east, 2 south, 4 west, 8 north. */
  closedSides(x: number, y: number): number;
  hasLink(fromX: number, fromY: number, toX: number, toY: number): boolean;
}

/** Says whether something bars the straight step (dx, dy) out of a cell. The step must stay on the grid. */
export type StepBarrier = (map: SightMap, x: number, y: number, dx: number, dy: number) => boolean;

export const isClosedStep: StepBarrier = (map, x, y, dx, dy) => {
  const side = dx > 0 ? EAST : dx < 0 ? WEST : dy > 0 ? SOUTH : NORTH;
  return (map.closedSides(x, y) & side) !== 0;
};

export const isThinWall: StepBarrier = (map, x, y, dx, dy) =>
  isClosedStep(map, x, y, dx, dy) && isClosedStep(map, x + dx, y + dy, -dx, -dy);

/** Whether one open way round is enough to pass a corner point. Lines take "never" as "noCornerCutting". */
export function cutsCorners(map: SightMap): boolean {
  return map.diagonal === "cornerCutting" || map.diagonal === "always";
}
