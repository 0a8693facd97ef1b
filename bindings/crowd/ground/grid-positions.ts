// Where the square of cells that covers a body fits. A position is its top-left cell.
import { EAST, NORTH, SOUTH, WEST } from "../../../assembly/grid/constants";
import type { Point } from "../../geometry/shapes";
import type { UnitCells } from "../../grid/map/unit-cells";

function isClosed(cells: UnitCells, x: number, y: number, side: number): boolean {
  return (cells.closedSides(x, y) & (1 << side)) !== 0;
}

function fits(cells: UnitCells, left: number, top: number, size: number): boolean {
  for (let y = top; y < top + size; y++) {
    for (let x = left; x < left + size; x++) {
      if (cells.isWall(x, y)) return false;
      if (x > left && isClosed(cells, x, y, WEST) && isClosed(cells, x - 1, y, EAST)) return false;
      if (y > top && isClosed(cells, x, y, NORTH) && isClosed(cells, x, y - 1, SOUTH)) return false;
    }
  }
  return true;
}

/** The whole position on the grid that is nearest to one that may be neither. */
export function clamped(cells: UnitCells, { x, y }: Point, size: number): Point {
  return {
    x: Math.max(Math.min(Math.round(x), cells.width - size), 0),
    y: Math.max(Math.min(Math.round(y), cells.height - size), 0),
  };
}

/** The nearest position that fits and is accepted, within so many square rings of `wanted`. */
export function nearestPosition(
  cells: UnitCells,
  wanted: Point,
  size: number,
  rings: number,
  accepts: (position: Point) => boolean,
): Point | undefined {
  const centre = clamped(cells, wanted, size);
  const [lastX, lastY] = [cells.width - size, cells.height - size];
  let nearest: Point | undefined;
  let least = Infinity;
  const consider = (x: number, y: number): void => {
    const squared = (x - wanted.x) * (x - wanted.x) + (y - wanted.y) * (y - wanted.y);
    if (squared >= least || !fits(cells, x, y, size) || !accepts({ x, y })) return;
    least = squared;
    nearest = { x, y };
  };
  consider(centre.x, centre.y);
  // No position is nearer than this, however near the centre it is.
  const offX = Math.max(-wanted.x, wanted.x - lastX, 0);
  const offY = Math.max(-wanted.y, wanted.y - lastY, 0);
  const lastRing = Math.min(rings, Math.max(lastX, lastY));
  for (let ring = 1; ring <= lastRing && (ring - 0.5) * (ring - 0.5) + offX * offX + offY * offY < least; ring++) {
    const [left, right, top, bottom] = [centre.x - ring, centre.x + ring, centre.y - ring, centre.y + ring];
    for (const y of [top, bottom]) {
      if (y >= 0 && y <= lastY) for (let x = Math.max(left, 0); x <= Math.min(right, lastX); x++) consider(x, y);
    }
    for (const x of [left, right]) {
      if (x >= 0 && x <= lastX) for (let y = Math.max(top, 0); y <= Math.min(bottom, lastY); y++) consider(x, y);
    }
  }
  return nearest;
}
