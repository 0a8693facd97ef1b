// How cells lie in pixels, in each of the editors' orientations.
import type { Point, Rect } from "../../index";
import { apply, applyToStep, type Transform } from "../geometry/transform";

export interface Size {
  width: number;
  height: number;
}

/** Equal cells that fill the plane. Each method also answers for those off the grid. */
export interface Tiling {
  readonly columns: number;
  readonly rows: number;
  /** The size that the editor gives for a cell. */
  readonly cell: Size;
  /** The corners of a cell, in order, from its centre. */
  readonly outline: readonly Point[];
  /** Whether only the centres of a column lie on a straight line. Otherwise those of a row do. */
  readonly runsDown: boolean;
  /** It also takes a position between cells. */
  center(x: number, y: number): Point;
  /** The top left of a picture of the size `cell` that is drawn on the cell. */
  pictureCorner(x: number, y: number): Point;
  cellAt(pixel: Point): Point;
  moved(by: Point): Tiling;
}

export function sum(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}

export function difference(a: Point, b: Point): Point {
  return { x: a.x - b.x, y: a.y - b.y };
}

/** Rectangles, or the parallelograms of an isometric or oblique map. */
export class Lattice implements Tiling {
  readonly outline: readonly Point[];
  readonly runsDown = false;

  /**
   * @param toPixels From a position in cells, where 0, 0 is a corner of the first.
   * @param picture Where a cell's picture starts, from that corner of the cell.
   */
  constructor(
    readonly columns: number,
    readonly rows: number,
    readonly cell: Size,
    readonly toPixels: Transform,
    readonly picture: Point = { x: 0, y: 0 },
  ) {
    const corner = (x: number, y: number) => applyToStep(toPixels, { x, y });
    this.outline = [corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)];
  }

  get isUpright(): boolean {
    return this.toPixels.xAxis.y === 0 && this.toPixels.yAxis.x === 0;
  }

  center(x: number, y: number): Point {
    return apply(this.toPixels, { x: x + 0.5, y: y + 0.5 });
  }

  pictureCorner(x: number, y: number): Point {
    return sum(apply(this.toPixels, { x, y }), this.picture);
  }

  cellAt(pixel: Point): Point {
    const { origin, xAxis, yAxis } = this.toPixels;
    const { x, y } = difference(pixel, origin);
    const area = xAxis.x * yAxis.y - xAxis.y * yAxis.x;
    // Adding 0 turns -0 into 0.
    return {
      x: Math.floor((x * yAxis.y - y * yAxis.x) / area) + 0,
      y: Math.floor((y * xAxis.x - x * xAxis.y) / area) + 0,
    };
  }

  moved(by: Point): Lattice {
    const toPixels = { ...this.toPixels, origin: sum(this.toPixels.origin, by) };
    return new Lattice(this.columns, this.rows, this.cell, toPixels, this.picture);
  }
}

/** The least rectangle that holds every cell. */
export function boundsOf(tiling: Tiling): Rect {
  // Where every second row is shifted, the outermost cell may be in the one next to the first or last.
  const outer = (count: number) => [0, 1, count - 2, count - 1].filter((index) => index >= 0 && index < count);
  const centers = outer(tiling.columns).flatMap((x) => outer(tiling.rows).map((y) => tiling.center(x, y)));
  const corners = centers.flatMap((center) => tiling.outline.map((corner) => sum(center, corner)));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** The cell that lies `step` pixels from another. The step leads from centre to centre. */
export function cellBeyond(tiling: Tiling, x: number, y: number, step: Point): Point {
  return step.x === 0 && step.y === 0 ? { x, y } : tiling.cellAt(sum(tiling.center(x, y), step));
}
