// Reads the maps given to `Grid.from` and `Grid.fromFlat`.
import { checkFunction, checkWhole, isArrayLike, rejectNumber, rejectType, show } from "../../common/checks";
import { KINDS } from "../map/unit";
import type { World } from "../map/world";
import type { TileOptions } from "../options";

export function isCost(cost: number): boolean {
  return typeof cost === "number" && cost > 0;
}

export function rejectCost(name: string, cost: unknown): never {
  return rejectNumber(name, cost, "a number above 0, or Infinity for a wall");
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

export function checkKind(name: string, kind: number): number {
  return checkWhole(name, kind, 0, KINDS - 1);
}

/** Sets a row of a new grid from the tiles that start at `first`. */
export function loadRow<T>(world: World, y: number, tiles: ArrayLike<T>, first: number, options: TileOptions<T>): void {
  const { terrain, cost: costOf = terrain === undefined ? plainCost : costBesideTerrain } = options;
  checkFunction("cost", costOf);
  if (terrain !== undefined) checkFunction("terrain", terrain);
  for (let x = 0; x < world.lattice.width; x++) {
    const tile = tiles[first + x];
    const cost = costOf(tile, x, y);
    if (cost !== 1) world.setCost(x, y, isCost(cost) ? cost : rejectCost(`the cost at x ${x}, y ${y}`, cost));
    const kind = terrain ? terrain(tile, x, y) : 0;
    if (kind === 0) continue;
    const isKind = Number.isInteger(kind) && kind > 0 && kind < KINDS;
    world.setKind(x, y, isKind ? kind : checkKind(`the terrain at x ${x}, y ${y}`, kind));
  }
}
