import { lowestBit } from "../../common/bits";
import type { Opening } from "../../geometry/cone";
import type { Point } from "../../geometry/shapes";
import type { SeenBytes } from "./seen-bytes";
import type { SightMap } from "./sight-map";

/** Views up to a radius of about 120 share one buffer, since making a typed array takes longer than a small view. */
const SHARED_WORDS = 4096;
let sharedWords: Int32Array | undefined;

function wordsFor(count: number): Int32Array {
  if (count > SHARED_WORDS) return new Int32Array(count);
  sharedWords ??= new Int32Array(SHARED_WORDS);
  return sharedWords;
}

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The bits of a word from `first` up; `first` may be any whole number. */
function bitsFrom(first: number): number {
  return first <= 0 ? -1 : first > 31 ? 0 : -1 << first;
}

/**
 * One field of view, as two bitmaps of the square round the eye: the cells that are open, and those that are seen. A
 * cell's place is the number of its bit in either. Rows are read from the map as sight reaches them. Only the latest
 * view made is valid.
 */
export class ViewBits {
  /** What a step down adds to a place. */
  readonly rowPlaces: number;
  readonly #map: SightMap;
  readonly #x: number;
  readonly #y: number;
  readonly #maxSquared: number;
  readonly #left: number;
  readonly #top: number;
  readonly #bottom: number;
  /** In words. A word of the open cells and the same one of those seen lie side by side. */
  readonly #pitch: number;
  readonly #words: Int32Array;
  /** The rows that have been read. */
  #firstRow: number;
  #lastRow: number;

  /** The eye is at (x, y), and sees no cell whose squared distance is above `maxSquared`. */
  constructor(map: SightMap, x: number, y: number, maxSquared: number) {
    const reach = Math.sqrt(maxSquared) | 0;
    this.#map = map;
    this.#x = x;
    this.#y = y;
    this.#maxSquared = maxSquared;
    this.#left = Math.max(x - reach, 0);
    this.#top = Math.max(y - reach, 0);
    this.#bottom = Math.min(y + reach, map.height - 1);
    this.#pitch = ((Math.min(x + reach, map.width - 1) - this.#left) >> 5) + 1;
    this.rowPlaces = 32 * this.#pitch;
    this.#words = wordsFor(2 * this.#pitch * (this.#bottom - this.#top + 1));
    this.#firstRow = y;
    this.#lastRow = y;
    this.#readRow(y);
  }

  placeOf(x: number, y: number): number {
    return (y - this.#top) * this.rowPlaces + x - this.#left;
  }

  /** Makes ready the rows from the eye's to row `y`, or to the last in range on that side. */
  readRowsTo(y: number): void {
    while (y < this.#firstRow && this.#top < this.#firstRow) this.#readRow(--this.#firstRow);
    while (y > this.#lastRow && this.#bottom > this.#lastRow) this.#readRow(++this.#lastRow);
  }

  /** 1 if the cell is open, and 0 if it is a wall. */
  openBit(place: number): number {
    return (this.#words[2 * (place >> 5)] >> place) & 1;
  }

  see(place: number): void {
    this.#words[2 * (place >> 5) + 1] |= 1 << place;
  }

  /** Sees `count` cells, `step` places apart. */
  seeRun(first: number, step: number, count: number): void {
    const words = this.#words;
    const low = step < 0 ? first + (count - 1) * step : first;
    if ((step === 1 || step === -1) && count > 0 && (low & 31) + count < 32) {
      words[2 * (low >> 5) + 1] |= ((1 << count) - 1) << low;
      return;
    }
    for (let i = 0, place = first; i < count; i++, place += step) words[2 * (place >> 5) + 1] |= 1 << place;
  }

  /** How many of `count` cells, `step` places apart, come before the first wall. */
  openRun(first: number, step: number, count: number): number {
    const words = this.#words;
    let length = 0;
    for (let place = first; length < count && (words[2 * (place >> 5)] >> place) & 1; place += step) length++;
    return length;
  }

  /** Whether an open cell is seen at (x, y), which may be anywhere. */
  hasFloor(x: number, y: number): boolean {
    const column = x - this.#left;
    if (column < 0 || column >= this.rowPlaces || y < this.#firstRow || y > this.#lastRow) return false;
    return ((this.#floors(this.#rowAt(y) + 2 * (column >> 5)) >> column) & 1) === 1;
  }

  /** Sees the walls within range that are next to an open cell in sight, or only those of them that pass `isShown`. */
  addBordering(isShown?: (x: number, y: number) => boolean): void {
    const words = this.#words;
    this.readRowsTo(this.#firstRow - 1);
    this.readRowsTo(this.#lastRow + 1);
    const lastRow = this.#lastRow;
    const down = 2 * this.#pitch;
    for (let word = 0; word < this.#pitch; word++) {
      const left = this.#left + 32 * word;
      let at = this.#rowAt(this.#firstRow) + 2 * word;
      let above = 0;
      let level = this.#widenedFloors(at, word);
      for (let y = this.#firstRow; y <= lastRow; y++, at += down) {
        const below = y < lastRow ? this.#widenedFloors(at + down, word) : 0;
        let walls = (above | level | below) & ~(words[at] | words[at + 1]);
        if (walls !== 0) walls &= this.#inRange(left, y);
        for (let rest = isShown ? walls : 0; rest !== 0; rest &= rest - 1) {
          if (!isShown?.(left + lowestBit(rest), y)) walls ^= rest & -rest;
        }
        words[at + 1] |= walls;
        above = level;
        level = below;
      }
    }
  }

  /** Forgets the cells whose centres are outside the cone. */
  keepWithin(opening: Opening): void {
    this.#forEachWord((at, left, y) => {
      for (let rest = this.#words[at]; rest !== 0; rest &= rest - 1) {
        if (!opening.holds(left + lowestBit(rest) - this.#x, y - this.#y)) this.#words[at] ^= rest & -rest;
      }
    });
  }

  markIn(seen: SeenBytes): void {
    this.#forEachWord((at, left, y) => seen.mark(y * this.#map.width + left, this.#words[at]));
  }

  /** The cells seen, row after row. */
  toPoints(): Point[] {
    const words = this.#words;
    const lastRow = this.#lastRow;
    let count = 0;
    for (let at = this.#rowAt(this.#firstRow), end = this.#rowAt(lastRow + 1); at < end; at += 2) {
      count += countBits(words[at + 1]);
    }
    const points = new Array<Point>(count);
    for (let y = this.#firstRow, filled = 0; y <= lastRow; y++) {
      for (let word = 0, at = this.#rowAt(y); word < this.#pitch; word++, at += 2) {
        const left = this.#left + 32 * word;
        for (let rest = words[at + 1]; rest !== 0; rest &= rest - 1)
          points[filled++] = { x: left + lowestBit(rest), y };
      }
    }
    return points;
  }

  /** Calls back with the index of each word of cells seen, and the first of its cells. */
  #forEachWord(visit: (at: number, left: number, y: number) => void): void {
    for (let y = this.#firstRow; y <= this.#lastRow; y++) {
      for (let word = 0; word < this.#pitch; word++) visit(this.#rowAt(y) + 2 * word + 1, this.#left + 32 * word, y);
    }
  }

  #rowAt(y: number): number {
    return 2 * (y - this.#top) * this.#pitch;
  }

  #readRow(y: number): void {
    for (let word = 0, at = this.#rowAt(y); word < this.#pitch; word++, at += 2) {
      this.#words[at] = this.#map.openBits(this.#left + 32 * word, y);
      this.#words[at + 1] = 0;
    }
  }

  /** The open cells in sight, in one word. */
  #floors(at: number): number {
    return this.#words[at] & this.#words[at + 1];
  }

  /** The same with the cells to their left and right. `word` counts along the row. */
  #widenedFloors(at: number, word: number): number {
    const floors = this.#floors(at);
    const fromLeft = word > 0 ? this.#floors(at - 2) >>> 31 : 0;
    const fromRight = word + 1 < this.#pitch ? this.#floors(at + 2) << 31 : 0;
    return floors | (floors << 1) | (floors >>> 1) | fromLeft | fromRight;
  }

  /** Which of the 32 cells from (left, y) are on the grid and within range. */
  #inRange(left: number, y: number): number {
    const half = Math.sqrt(this.#maxSquared - (y - this.#y) * (y - this.#y)) | 0;
    return bitsFrom(this.#x - half - left) & ~bitsFrom(Math.min(this.#x + half + 1, this.#map.width) - left);
  }
}
