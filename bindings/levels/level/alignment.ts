// How the cells of each layer of tiles lie on the level's own.
import { MIN_PIECE_SIZE } from "../../geometry/tolerances";
import type { Point, Rect } from "../../index";
import { difference, sum, type Tiling } from "../cells/tiling";
import type { TileLayer } from "./tile-layer";
import type { Tile } from "./types";

/** The step from centre to centre that is nearest to an offset. Half a cell rounds toward 0, to keep tiles on the grid. */
export function nearestStep(cells: Tiling, { x, y }: Point): Point {
  const start = cells.center(0, 0);
  const shortened = { x: x - Math.sign(x) * MIN_PIECE_SIZE, y: y - Math.sign(y) * MIN_PIECE_SIZE };
  const end = cells.cellAt(sum(start, shortened));
  return difference(cells.center(end.x, end.y), start);
}

/** What is left of each layer's offset after a whole number of cells, if that is the same for all; else 0, 0. */
export function sharedRemainder(cells: Tiling, layers: readonly TileLayer[]): Point {
  const remainderOf = (offset: Point) => difference(offset, nearestStep(cells, offset));
  const remainder = layers.length > 0 ? remainderOf(layers[0].placement.offset) : { x: 0, y: 0 };
  const isShared = layers.every(({ placement }) => {
    const { x, y } = remainderOf(difference(placement.offset, remainder));
    return Math.abs(x) + Math.abs(y) <= MIN_PIECE_SIZE;
  });
  return isShared ? remainder : { x: 0, y: 0 };
}

/** Only an LDtk layer's cells may be coarser than the level's, or shifted. There, all cells are square. */
export function sharesCells({ placement: { tiling, shift } }: TileLayer, cells: Tiling): boolean {
  return tiling.cell.width === cells.cell.width && shift.x === 0 && shift.y === 0;
}

/** The squares of side `size` that a square of side `side` overlaps. */
function squaresUnder(left: number, top: number, side: number, size: number): Rect {
  const [x, y] = [Math.floor(left / size), Math.floor(top / size)];
  return { x, y, width: Math.ceil((left + side) / size) - x, height: Math.ceil((top + side) / size) - y };
}

/** The level's cells under one of a layer's. */
export function cellsUnder({ placement: { tiling, shift } }: TileLayer, cells: Tiling, x: number, y: number): Rect {
  const side = tiling.cell.width;
  return squaresUnder(x * side + shift.x, y * side + shift.y, side, cells.cell.width);
}

/** Appends the tiles of a layer that were painted over one of the level's cells. */
export function collectTiles(layer: TileLayer, cells: Tiling, x: number, y: number, tiles: Tile[]): void {
  if (sharesCells(layer, cells)) {
    layer.collect(x, y, tiles);
    return;
  }
  const { tiling, shift } = layer.placement;
  const side = cells.cell.width;
  const over = squaresUnder(x * side - shift.x, y * side - shift.y, side, tiling.cell.width);
  for (let row = over.y; row < over.y + over.height; row++) {
    for (let column = over.x; column < over.x + over.width; column++) layer.collect(column, row, tiles);
  }
}
