// Finds the cells that solid tiles lie on and solid shapes enter.
import { CELL_MARGIN } from "../../geometry/tolerances";
import { type Point, Polygon, type Shape } from "../../index";
import type { Lattice } from "./layers";
import type { Selection } from "./selection";

/** A convex part of a shape. `spanIn` gives its least and greatest x between two heights, if it reaches there. */
interface Piece {
  top: number;
  bottom: number;
  spanIn(top: number, bottom: number): [left: number, right: number];
}

function disc({ x, y }: Point, radius: number): Piece {
  return {
    top: y - radius,
    bottom: y + radius,
    spanIn(top, bottom) {
      const gap = Math.max(top - y, y - bottom, 0);
      const reach = Math.sqrt(Math.max(radius * radius - gap * gap, 0));
      return [x - reach, x + reach];
    },
  };
}

function hull(corners: Point[]): Piece {
  const heights = corners.map(({ y }) => y);
  return {
    top: Math.min(...heights),
    bottom: Math.max(...heights),
    spanIn(top, bottom) {
      const xs: number[] = [];
      for (const [index, a] of corners.entries()) {
        const b = corners[(index + 1) % corners.length];
        if (a.y >= top && a.y <= bottom) xs.push(a.x);
        for (const y of [top, bottom]) {
          if (a.y < y !== b.y < y) xs.push(a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y));
        }
      }
      return [Math.min(...xs), Math.max(...xs)];
    },
  };
}

/** The rectangle that reaches `radius` to each side of an edge. */
function band(a: Point, b: Point, radius: number): Piece {
  const scale = radius / Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
  const beside = ({ x, y }: Point, side: number) => ({ x: x + (a.y - b.y) * side, y: y + (b.x - a.x) * side });
  return hull([beside(a, scale), beside(b, scale), beside(b, -scale), beside(a, -scale)]);
}

function piecesOf(shape: Shape): Piece[] {
  if (shape instanceof Polygon) {
    const corners = shape.corners();
    const { radius } = shape;
    if (radius === 0) return [hull(corners)];
    const rim = corners.flatMap((a, i) => [disc(a, radius), band(a, corners[(i + 1) % corners.length], radius)]);
    return [hull(corners), ...rim];
  }
  if (!("width" in shape)) return [disc(shape, "radius" in shape ? shape.radius : 0)];
  const { x, y, width, height } = shape;
  return [{ top: y, bottom: y + height, spanIn: () => [x, x + width] }];
}

/** The first of `count` cells that a range enters, and the one after the last. The range is measured in cells. */
function cellsEntered(from: number, to: number, count: number): [first: number, end: number] {
  return [Math.max(Math.floor(from + CELL_MARGIN), 0), Math.min(Math.ceil(to - CELL_MARGIN), count)];
}

function markPiece(walls: Uint8Array, piece: Piece, { x, y, columns, rows, cellWidth, cellHeight }: Lattice): void {
  const [firstRow, endRow] = cellsEntered((piece.top - y) / cellHeight, (piece.bottom - y) / cellHeight, rows);
  for (let row = firstRow; row < endRow; row++) {
    const [left, right] = piece.spanIn(y + row * cellHeight, y + (row + 1) * cellHeight);
    const [first, end] = cellsEntered((left - x) / cellWidth, (right - x) / cellWidth, columns);
    if (first < end) walls.fill(1, row * columns + first, row * columns + end);
  }
}

/** 1 for each cell of `cells` that is a wall, row after row. */
export function findWalls({ tiles, objects }: Selection, cells: Lattice): Uint8Array {
  const walls = new Uint8Array(cells.columns * cells.rows);
  for (const { layer, chosen } of tiles) {
    const { cellWidth: width, cellHeight: height } = layer.lattice;
    const left = cells.x + layer.shift.x;
    const top = cells.y + layer.shift.y;
    const sharesCells = width === cells.cellWidth && left === cells.x && top === cells.y;
    layer.forEach(chosen, (x, y) => {
      if (sharesCells) walls[y * cells.columns + x] = 1;
      else markPiece(walls, piecesOf({ x: left + x * width, y: top + y * height, width, height })[0], cells);
    });
  }
  for (const { shapes } of objects) for (const piece of shapes.flatMap(piecesOf)) markPiece(walls, piece, cells);
  return walls;
}
