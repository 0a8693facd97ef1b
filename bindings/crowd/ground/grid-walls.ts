// The outline of a grid's open ground, as a body finds it.
import { EAST, NORTH, SOUTH, WEST } from "../../../assembly/grid/constants";
import type { Box } from "../../generated/grid";
import type { UnitCells } from "../../grid/map/unit-cells";

type Each = (ax: number, ay: number, bx: number, by: number) => void;

/** Whether a cell is open, and may not be left by that side for the one beside it. */
function isHeld(cells: UnitCells, x: number, y: number, toX: number, toY: number, side: number): boolean {
  return !cells.isWall(x, y) && (cells.isWall(toX, toY) || (cells.closedSides(x, y) & (1 << side)) !== 0);
}

/** Whether the box and the cells round it are all open, as most are. It tests a word of cells at a time. */
function isAllOpen(cells: UnitCells, { left, top, right, bottom }: Box): boolean {
  if (cells.hasClosedSteps || left < 1 || top < 1 || right + 1 >= cells.width || bottom + 1 >= cells.height)
    return false;
  for (let y = top - 1; y <= bottom + 1; y++) {
    for (let x = left - 1; x <= right + 1; x += 32) {
      if (~cells.openBits(x, y) << Math.max(x + 30 - right, 0) !== 0) return false;
    }
  }
  return true;
}

/** Gives the longest stretches of the sides of the box's cells that hold a body back, in the game's units. */
export function gridWalls(cells: UnitCells, box: Box, size: number, each: Each): void {
  if (isAllOpen(cells, box)) return;
  const { left, top, right, bottom } = box;
  for (let y = top; y <= bottom; y++) {
    let north = left;
    let south = left;
    for (let x = left; x <= right + 1; x++) {
      if (x > right || !isHeld(cells, x, y, x, y - 1, NORTH)) {
        if (north < x) each(north * size, y * size, x * size, y * size);
        north = x + 1;
      }
      if (x > right || !isHeld(cells, x, y, x, y + 1, SOUTH)) {
        if (south < x) each(x * size, (y + 1) * size, south * size, (y + 1) * size);
        south = x + 1;
      }
    }
  }
  for (let x = left; x <= right; x++) {
    let east = top;
    let west = top;
    for (let y = top; y <= bottom + 1; y++) {
      if (y > bottom || !isHeld(cells, x, y, x + 1, y, EAST)) {
        if (east < y) each((x + 1) * size, east * size, (x + 1) * size, y * size);
        east = y + 1;
      }
      if (y > bottom || !isHeld(cells, x, y, x - 1, y, WEST)) {
        if (west < y) each(x * size, y * size, x * size, west * size);
        west = y + 1;
      }
    }
  }
}
