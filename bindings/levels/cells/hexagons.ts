// Gives a HexGrid the cells and pixels of a level.
import { HexGrid, type HexGridOptions, type Point } from "../../index";
import type { Stagger } from "./staggered";
import { checkPoint, difference, sum } from "./tiling";

export function hexOptionsOf({ isEven, runsDown, size, side }: Stagger): HexGridOptions {
  const layout = `${isEven ? "even" : "odd"}-${runsDown ? "q" : "r"}` as const;
  return { layout, tileWidth: size.width, tileHeight: size.height, sideLength: side };
}

/** A HexGrid's pixels start at 0, 0. Those of an infinite map, or of one whose layers share an offset, do not. */
export function startPixelsAt(origin: Point, grid: HexGrid): HexGrid {
  if (origin.x === 0 && origin.y === 0) return grid;
  const { cellAt, cellCenter, corners, clone } = HexGrid.prototype;
  return Object.assign(grid, {
    cellAt: (pixel: Point) => cellAt.call(grid, difference(checkPoint("pixel", pixel), origin)),
    cellCenter: (cell: Point) => sum(cellCenter.call(grid, cell), origin),
    corners: (cell: Point) => corners.call(grid, cell).map((corner) => sum(corner, origin)),
    clone: () => startPixelsAt(origin, clone.call(grid)),
  });
}
