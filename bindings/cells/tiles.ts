// Reads the maps given to `from` and `fromFlat`.
import { checkFunction, checkWhole, isArrayLike, rejectType, show } from "../common/checks";
import { checkKind, isCost, KINDS, rejectCost } from "./costs";
import { MAX_SIDE } from "./input";

/** How `from` and `fromFlat` read tiles. */
export interface TileRules<T> {
  /** A tile's cost, with Infinity for a wall. */
  cost?: (tile: T, x: number, y: number) => number;
  /** A tile's kind of terrain, 0 to 255. With this and no `cost`, "#" and `true` are walls, and all else costs 1. */
  terrain?: (tile: T, x: number, y: number) => number;
}

/** A new map, on which every cell costs 1 and is of kind 0. */
interface Blank {
  setCost(x: number, y: number, cost: number): void;
  setKind(x: number, y: number, kind: number): void;
}

/** The rule for a map with `terrain` and no `cost`, whose numbers and letters are kinds of ground. */
function costBesideTerrain(tile: unknown): number {
  return tile === "#" || tile === true ? Infinity : 1;
}

/** The rule for a map with neither. */
function plainCost(tile: unknown, x: number, y: number): number {
  if (typeof tile === "number" && !Number.isNaN(tile)) return tile > 0 ? Infinity : 1;
  if (tile === "." || tile === false || tile === "0") return 1;
  if (tile === "#" || tile === true || (typeof tile === "string" && /^[1-9]$/.test(tile))) return Infinity;
  const Problem = typeof tile === "string" || typeof tile === "number" ? RangeError : TypeError;
  throw new Problem(
    `Expected the tile at x ${x}, y ${y} to be a number, a digit, a boolean, "#" or ".", but it is ${show(tile)}. ` +
      "Other tiles need the cost option.",
  );
}

/** A string's tiles are its characters, also those that take two code units. */
export function readTiles<T>(name: string, tiles: ArrayLike<T>): ArrayLike<T> {
  if (typeof tiles === "string") return Array.from(tiles);
  return isArrayLike(tiles) ? tiles : rejectType(name, tiles, "an array, a typed array or a string");
}

function lengthOf(text: string): number {
  return Array.from(text).length;
}

/**
 * The row of spaces that a blank line stands for, if it is as long as the line of the next row, indentation included.
 * So a line that an editor has only indented is no row.
 */
function rowOfSpaces(blank: string, nextLine: string): string | undefined {
  const row = " ".repeat(lengthOf(nextLine.trim()));
  const isAsLong = blank.length === lengthOf(nextLine) || blank.length === lengthOf(nextLine.trimEnd());
  return isAsLong && blank.includes(row) ? row : undefined;
}

function splitLines(text: string): string[] {
  const rows: string[] = [];
  let blanks: string[] = [];
  for (const line of text.split(/[\r\n]+/)) {
    if (line.trim() === "") {
      if (rows.length > 0) blanks.push(line);
      continue;
    }
    for (const blank of blanks) {
      const row = rowOfSpaces(blank, line);
      if (row) rows.push(row);
    }
    blanks = [];
    rows.push(line.trim());
  }
  return rows;
}

export function readRows<T>(rows: ArrayLike<ArrayLike<T>> | string): ArrayLike<ArrayLike<T>> {
  const lines = typeof rows === "string" ? splitLines(rows) : rows;
  if (!isArrayLike(lines)) rejectType("rows", rows, "an array of rows or a string");
  if (lines.length === 0) throw new RangeError("Expected rows to hold at least one row, but there are 0.");
  return lines as ArrayLike<ArrayLike<T>>;
}

/** `trimmed` tells that the rows are the lines of one string. */
export function readRow<T>(rows: ArrayLike<ArrayLike<T>>, y: number, width: number, trimmed: boolean): ArrayLike<T> {
  const row = readTiles(`rows[${y}]`, rows[y]);
  if (row.length === width) return row;
  const hint = trimmed ? " The lines of one string are trimmed; an array of strings keeps its spaces." : "";
  throw new RangeError(
    `Expected rows[${y}] to have ${width} tiles, as the first row has, but it has ${row.length}.${hint}`,
  );
}

/** How many rows the tiles of `fromFlat` fill. */
export function countRows({ length }: ArrayLike<unknown>, width: number): number {
  if (length % checkWhole("width", width, 1, MAX_SIDE) === 0 && length > 0) return length / width;
  throw new RangeError(`Expected tiles to fill one or more rows of width ${width}, but there are ${length}.`);
}

/** Sets a row of a new grid from the tiles that start at `first`. */
export function loadRow<T>(
  map: Blank,
  y: number,
  width: number,
  tiles: ArrayLike<T>,
  first: number,
  options: TileRules<T>,
): void {
  const { terrain, cost: costOf = terrain === undefined ? plainCost : costBesideTerrain } = options;
  checkFunction("cost", costOf);
  if (terrain !== undefined) checkFunction("terrain", terrain);
  for (let x = 0; x < width; x++) {
    const tile = tiles[first + x];
    const cost = costOf(tile, x, y);
    if (cost !== 1) map.setCost(x, y, isCost(cost) ? cost : rejectCost(`the cost at x ${x}, y ${y}`, cost));
    const kind = terrain ? terrain(tile, x, y) : 0;
    if (kind === 0) continue;
    const isKind = Number.isInteger(kind) && kind > 0 && kind < KINDS;
    map.setKind(x, y, isKind ? kind : checkKind(`the terrain at x ${x}, y ${y}`, kind));
  }
}
