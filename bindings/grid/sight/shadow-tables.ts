// The shadow of each cell near an eye, worked out once. A row of cells is a word, with the eye's column in the middle.
// Shadows above and below the eye are alike, so rows are counted away from it.

/** How many cells the tables reach from the eye, which is also the number of its column's bit. */
export const TABLE_REACH = 15;
export const TABLE_ROWS = 16;

/** Whether the cell (x, y) shades the target. All four are distances from the eye, and the cell is not the farther. */
type Shades = (x: number, y: number, targetX: number, targetY: number) => boolean;

/** Below 0 if the line to the target goes through the cell, and 0 if it touches a corner. Its ends do not count. */
function gapOf(x: number, y: number, targetX: number, targetY: number): number {
  const isEnd = x + y === 0 || (x === targetX && y === targetY);
  return isEnd ? 1 : 2 * Math.abs(x * targetY - y * targetX) - targetX - targetY;
}

const isTouched: Shades = (x, y, targetX, targetY) => gapOf(x, y, targetX, targetY) <= 0;
const isCrossed: Shades = (x, y, targetX, targetY) => gapOf(x, y, targetX, targetY) < 0;
const isEnteredByCorner: Shades = (x, y, targetX, targetY) =>
  x > 0 && y > 0 && (2 * x - 1) * targetY === (2 * y - 1) * targetX;

/** The kinds of shadow: of a wall with its corners, of one without, and of the corner by which a cell is entered. */
export const TOUCHED = 0;
export const CROSSED = 1;
export const PINCHED = 2;
const SHADES = [isTouched, isCrossed, isEnteredByCorner];
/** The table has this many words for each row that shadows fall on. */
export const SHADOWS = 3 * 32 * 16;

let table: Int32Array | undefined;

/** The number of the shadow of the cell with this row and bit. */
export function shadowOf(kind: number, row: number, bit: number): number {
  return (kind * TABLE_ROWS + row) * 32 + bit;
}

function addShadows(words: Int32Array, kind: number, targetX: number, targetY: number): void {
  for (let y = 0; y <= targetY; y++) {
    for (let x = 0; x <= targetX; x++) {
      if (!SHADES[kind](x, y, targetX, targetY)) continue;
      words[targetY * SHADOWS + shadowOf(kind, y, TABLE_REACH + x)] |= 1 << (TABLE_REACH + targetX);
      words[targetY * SHADOWS + shadowOf(kind, y, TABLE_REACH - x)] |= 1 << (TABLE_REACH - targetX);
    }
  }
}

/** The cells of row r that shadow s covers are at `r * SHADOWS + s`. */
export function shadowTable(): Int32Array {
  if (table) return table;
  table = new Int32Array(TABLE_ROWS * SHADOWS);
  for (const kind of [TOUCHED, CROSSED, PINCHED]) {
    for (let y = 0; y < TABLE_ROWS; y++) for (let x = 0; x < TABLE_ROWS; x++) addShadows(table, kind, x, y);
  }
  return table;
}
