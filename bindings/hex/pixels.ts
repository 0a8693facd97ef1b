// Where cells lie in pixels, by the rules of Tiled's hexagonal renderer.
import { checkPositive } from "../cells/costs";
import { checkFinite, checkSize, rejectNumber } from "../common/checks";
import type { Point } from "../geometry/shapes";
import { checkPoint } from "../paths/points";
import type { Lattice } from "./lattice";
import type { HexGridOptions } from "./options";

export type TileSizes = Required<Omit<HexGridOptions, "layout" | "origin">>;

export function readOrigin(name: string, origin: Point = { x: 0, y: 0 }): Point {
  const { x, y } = checkPoint(name, origin);
  // Adding 0 turns -0 into 0.
  return { x: checkFinite(`${name}.x`, x) + 0, y: checkFinite(`${name}.y`, y) + 0 };
}

/** Fills in those that are left out. A cell's "length" is from tip to tip, and its "breadth" from side to side. */
export function readSizes(hasFlatTops: boolean, options: HexGridOptions): TileSizes {
  const [lengthName, breadthName] = hasFlatTops
    ? (["tileWidth", "tileHeight"] as const)
    : (["tileHeight", "tileWidth"] as const);
  let { [lengthName]: length, [breadthName]: breadth, sideLength } = options;
  if (length !== undefined) checkPositive(lengthName, length);
  if (breadth !== undefined) checkPositive(breadthName, breadth);
  if (sideLength !== undefined) checkSize("sideLength", sideLength);
  if (length === undefined) {
    const regularSide = breadth === undefined ? 1 : breadth / Math.sqrt(3);
    length = 2 * checkPositive("sideLength", sideLength ?? regularSide);
  }
  breadth ??= (length / 2) * Math.sqrt(3);
  sideLength ??= length / 2;
  if (sideLength > length) rejectNumber("sideLength", sideLength, `at most ${lengthName} (${length})`);
  return hasFlatTops
    ? { tileWidth: length, tileHeight: breadth, sideLength }
    : { tileWidth: breadth, tileHeight: length, sideLength };
}

/** Works "along" the shifted lines and "across" them, which are x and y under pointed tops. */
export class Pixels {
  readonly sizes: TileSizes;
  readonly origin: Point;
  readonly #lattice: Lattice;
  readonly #halfBreadth: number;
  /** How far a tip sticks out past the sides. */
  readonly #tip: number;
  /** From one line to the next. */
  readonly #pitch: number;

  constructor(lattice: Lattice, sizes: TileSizes, origin: Point) {
    const { tileWidth, tileHeight, sideLength } = sizes;
    const [breadth, length] = lattice.hasFlatTops ? [tileHeight, tileWidth] : [tileWidth, tileHeight];
    // Tiled halves in whole pixels, so an odd size loses one. A tile too small to lose one is not in pixels.
    const isInPixels = [breadth, length, sideLength].every(Number.isInteger) && breadth > 1 && length > 1;
    const halve = (size: number): number => (isInPixels ? Math.floor(size / 2) : size / 2);
    this.sizes = sizes;
    this.origin = origin;
    this.#lattice = lattice;
    this.#halfBreadth = halve(breadth);
    this.#tip = halve(length - sideLength);
    this.#pitch = this.#tip + sideLength;
  }

  center(x: number, y: number): Point {
    return this.#pixelOf(x, y, 1, 0, (this.#pitch + this.#tip) / 2);
  }

  /** Clockwise on a screen, from the top under pointed tops and from the left under flat ones. */
  corners(x: number, y: number): Point[] {
    const tip = this.#tip;
    const corners = [
      this.#pixelOf(x, y, 1, 0, 0),
      this.#pixelOf(x, y, 2, 0, tip),
      this.#pixelOf(x, y, 2, 1, 0),
      this.#pixelOf(x, y, 1, 1, tip),
      this.#pixelOf(x, y, 0, 1, 0),
      this.#pixelOf(x, y, 0, 0, tip),
    ];
    return this.#lattice.hasFlatTops ? [corners[0], ...corners.slice(1).reverse()] : corners;
  }

  /** The cell whose outline holds the pixel. */
  cellAt(pixelX: number, pixelY: number): Point {
    const x = pixelX - this.origin.x;
    const y = pixelY - this.origin.y;
    const { hasFlatTops } = this.#lattice;
    const half = this.#halfBreadth;
    const along = hasFlatTops ? y : x;
    const across = hasFlatTops ? x : y;
    let line = Math.floor(across / this.#pitch);
    const placeIn = (r: number): number => Math.floor((along / half - this.#shiftOf(r)) / 2);
    // Beside its tips, a line's band of pixels belongs to the line before. With no division, whole pixels tie exactly.
    const fromTip = Math.abs(along - (this.#shiftOf(line) + 2 * placeIn(line) + 1) * half);
    if (this.#tip > 0 && (across - line * this.#pitch) * half < fromTip * this.#tip) line--;
    // Adding 0 turns -0 into 0.
    return hasFlatTops ? { x: line + 0, y: placeIn(line) + 0 } : { x: placeIn(line) + 0, y: line + 0 };
  }

  #shiftOf(line: number): number {
    return (line + this.#lattice.evenShift) & 1;
  }

  /** Counts in half cells and in lines, so that neighbours share their corners to the bit. */
  #pixelOf(x: number, y: number, halves: number, lines: number, beyond: number): Point {
    const { hasFlatTops } = this.#lattice;
    const line = hasFlatTops ? x : y;
    const along = (2 * (hasFlatTops ? y : x) + this.#shiftOf(line) + halves) * this.#halfBreadth;
    const across = (line + lines) * this.#pitch + beyond;
    return { x: this.origin.x + (hasFlatTops ? across : along), y: this.origin.y + (hasFlatTops ? along : across) };
  }
}
