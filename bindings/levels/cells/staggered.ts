import type { Point } from "../../index";
import { difference, type Size, sum, type Tiling } from "./tiling";

export interface Stagger {
  /** Whether columns are shifted down. Otherwise rows are shifted right. */
  runsDown: boolean;
  /** Whether the even ones are shifted. */
  isEven: boolean;
  /** Of the box around a cell. */
  size: Size;
  /** The length of a hexagon's two straight sides; 0 for diamonds. */
  side: number;
  /** The top left of the first cell's box, were it not shifted. */
  origin: Point;
}

/** Hexagons or diamonds, with every second row or column shifted by half a cell. */
export class StaggeredTiling implements Tiling {
  readonly outline: readonly Point[];
  readonly runsDown: boolean;
  /** A cell's size, as x along its row or column and y across it. */
  readonly #size: Point;
  /** From one row or column to the next. */
  readonly #pitch: number;

  constructor(
    readonly columns: number,
    readonly rows: number,
    readonly cell: Size,
    readonly stagger: Stagger,
  ) {
    const { runsDown, size, side } = stagger;
    this.runsDown = runsDown;
    this.#size = this.#turned(size.width, size.height);
    const { x: along, y: across } = this.#size;
    this.#pitch = (across + side) / 2;
    const half = [this.#turned(0, -across / 2), this.#turned(along / 2, -side / 2)];
    if (side > 0) half.push(this.#turned(along / 2, side / 2));
    this.outline = [...half, ...half.map(({ x, y }) => ({ x: 0 - x, y: 0 - y }))];
  }

  center(x: number, y: number): Point {
    const { x: place, y: line } = this.#turned(x, y);
    const along = (place + this.#shiftOf(line) + 0.5) * this.#size.x;
    return sum(this.stagger.origin, this.#turned(along, line * this.#pitch + this.#size.y / 2));
  }

  pictureCorner(x: number, y: number): Point {
    const { width, height } = this.stagger.size;
    return sum(this.center(x, y), { x: -width / 2, y: height / 2 - this.cell.height });
  }

  /** Takes the nearest cell in each of the two nearest lines. A slanted side parts them, which decides between them. */
  cellAt(pixel: Point): Point {
    const offset = difference(pixel, this.stagger.origin);
    const { x: along, y: across } = this.#turned(offset.x, offset.y);
    const size = this.#size;
    const before = Math.floor((across - size.y / 2) / this.#pitch);
    const [first, second] = [before, before + 1].map((line) => {
      const place = Math.floor(along / size.x - this.#shiftOf(line));
      const dx = Math.abs(along - (place + this.#shiftOf(line) + 0.5) * size.x);
      const dy = Math.abs(across - (line * this.#pitch + size.y / 2));
      // With no division, a whole pixel on a slanted side ties exactly, and goes to the later line as in a HexGrid.
      return { place, line, gap: dy * size.x + dx * (size.y - this.stagger.side) };
    });
    const { place, line } = first.gap < second.gap ? first : second;
    return this.#turned(place + 0, line + 0); // Adding 0 turns -0 into 0.
  }

  moved(by: Point): StaggeredTiling {
    const stagger = { ...this.stagger, origin: sum(this.stagger.origin, by) };
    return new StaggeredTiling(this.columns, this.rows, this.cell, stagger);
  }

  /** In cells. It changes evenly between two lines, so that a step from one to the next stays straight. */
  #shiftOf(line: number): number {
    const phase = line + (this.stagger.isEven ? 1 : 0);
    return Math.abs(phase - 2 * Math.round(phase / 2)) / 2;
  }

  /** From x and y to along and across, or back. */
  #turned(x: number, y: number): Point {
    return this.runsDown ? { x: y, y: x } : { x, y };
  }
}
