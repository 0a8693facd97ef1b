// Reads the map and scenario files of the Moving AI benchmarks (movingai.com/benchmarks). It runs in browsers too.
import type { Point } from "gamestruct";

export interface MovingAiMap {
  width: number;
  height: number;
  /** Row after row, 1 for a wall. */
  walls: Uint8Array;
}

export interface MovingAiQuery {
  start: Point;
  goal: Point;
  /** Of the shortest path (8-way, no corner cutting), or Infinity when there is none. */
  length: number;
  /** How far the true length may lie from `length`, which the file has rounded. */
  tolerance: number;
}

export interface Line {
  text: string;
  /** "file:line", to begin a message with. */
  place: string;
}

const OPEN_TILES = ".GSgs";
const WALL_TILES = "@OTWotw";
const COLUMNS = ["bucket", "map", "width", "height", "start x", "start y", "goal x", "goal y", "length"];
/** The published lengths were summed in single precision, or printed to six digits. */
export const RELATIVE_ERROR = 1e-5;

/** Reads a .map file. An error names the file and the line. */
export function parseMap(text: string, fileName: string): MovingAiMap {
  const lines = filledLines(text, fileName);
  const { width, height, headerLength } = parseHeader(lines);
  const rows = lines.slice(headerLength);
  for (const row of rows) {
    if (row.text.length !== width) fail(row, `This row has ${row.text.length} tiles, but the width is ${width}.`);
  }
  if (rows.length !== height) {
    fail(rows[height] ?? lines[lines.length - 1], `The map has ${rows.length} rows, but the height is ${height}.`);
  }

  const walls = new Uint8Array(width * height);
  rows.forEach((row, y) => {
    for (let x = 0; x < width; x++) {
      const tile = row.text[x];
      if (WALL_TILES.includes(tile)) walls[y * width + x] = 1;
      else if (!OPEN_TILES.includes(tile)) {
        fail(row, `The tile ${quote(tile)} at x = ${x} is neither open (. G S) nor a wall (@ O T W).`);
      }
    }
  });
  return { width, height, walls };
}

/** Reads the queries of a .scen file, and checks that they belong to `map`. An error names the file and the line. */
export function parseScenario(text: string, fileName: string, map: MovingAiMap): MovingAiQuery[] {
  const [first, ...rows] = filledLines(text, fileName);
  if (!/^version\s+1(\.0+)?$/i.test(first.text)) fail(first, `Expected "version 1", but found ${quote(first.text)}.`);
  if (rows.length === 0) fail(first, "No queries follow this line.");

  const queries = rows.map((row) => parseQuery(row, map));
  // Trailing zeros are often dropped, so the longest fraction tells the precision. Whole numbers alone are exact.
  const decimals = rows.reduce((most, row) => Math.max(most, /\.(\d+)$/.exec(row.text)?.[1].length ?? 0), 0);
  const rounding = decimals > 0 ? 0.6 / 10 ** decimals : 0;
  return queries.map((query) => ({
    ...query,
    tolerance: query.length === Infinity ? 0 : Math.max(rounding, query.length * RELATIVE_ERROR),
  }));
}

function parseHeader(lines: Line[]): { width: number; height: number; headerLength: number } {
  const size = { width: 0, height: 0 };
  for (const [index, line] of lines.entries()) {
    const [key, ...words] = line.text.toLowerCase().split(/\s+/);
    const value = words.join(" ");
    if (key === "width" || key === "height") {
      if (!/^0*[1-9]\d*$/.test(value)) fail(line, `The ${key} must be a whole number above 0, not ${quote(value)}.`);
      size[key] = Number(value);
    } else if (key === "type") {
      if (value !== "octile") fail(line, `The type must be "octile", not ${quote(value)}.`);
    } else if (key === "map" && value === "") {
      if (!size.width || !size.height) fail(line, `No "${size.width ? "height" : "width"}" line comes before "map".`);
      return { ...size, headerLength: index + 1 };
    } else {
      fail(line, `Expected "type octile", "height", "width" or "map", but found ${quote(line.text)}.`);
    }
  }
  return fail(lines[lines.length - 1], 'The file ends before its "map" line.');
}

function parseQuery(row: Line, map: MovingAiMap): Omit<MovingAiQuery, "tolerance"> {
  const fields = row.text.split(/\s+/);
  if (fields.length < COLUMNS.length) {
    const expected = `${COLUMNS.length} fields between tabs or spaces (${COLUMNS.join(", ")})`;
    fail(row, `Expected ${expected}, but found ${fields.length}.`);
  }
  // Counted from the end, since the name of the map may hold spaces.
  const names = COLUMNS.slice(2);
  const [width, height, startX, startY, goalX, goalY, length] = fields.slice(-names.length).map((field, index) => {
    const name = names[index];
    const value = Number(field);
    const [isValid, kind] = name === "length" ? [Number.isFinite, "number"] : [Number.isInteger, "whole number"];
    if (!isValid(value) || value < 0) fail(row, `The ${name} must be a ${kind}, 0 or more, not ${quote(field)}.`);
    return value;
  });

  if (width !== map.width || height !== map.height) {
    fail(row, `This query is for a map of ${width}×${height}, but the map is ${map.width}×${map.height}.`);
  }
  const start = { x: startX, y: startY };
  const goal = { x: goalX, y: goalY };
  for (const [name, { x, y }] of Object.entries({ start, goal })) {
    if (x >= width || y >= height) fail(row, `The ${name} (${x}, ${y}) is outside the ${width}×${height} map.`);
  }
  const isUnreachable = length === 0 && (startX !== goalX || startY !== goalY);
  return { start, goal, length: isUnreachable ? Infinity : length };
}

/** The lines that are not blank, of which there is at least one. `trim` takes a byte order mark off too. */
export function filledLines(text: string, fileName: string): Line[] {
  const all = text.split(/\r*\n|\r/).map((line, index) => ({ text: line.trim(), place: `${fileName}:${index + 1}` }));
  if (text.includes("\0")) fail(all[0], "This is not UTF-8 text. Unpack the file, or save it as UTF-8.");
  const filled = all.filter((line) => line.text !== "");
  return filled.length > 0 ? filled : fail(all[0], "The file is empty.");
}

export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

export function fail(line: Line, message: string): never {
  throw new SyntaxError(`${line.place}: ${message}`);
}
