import type { Point } from "../../common/shapes";
import type { SightMap } from "./sight-map";

/** Views up to a radius of about 120 share one buffer, since making a typed array takes longer than a small view. */
const SHARED_WORDS = 4096;
let sharedWords: Int32Array | undefined;

function clearedWords(count: number): Int32Array {
  if (count > SHARED_WORDS) return new Int32Array(count);
  sharedWords ??= new Int32Array(SHARED_WORDS);
  return sharedWords.fill(0, 0, count);
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/**
 * The cells of one field of view, as two bitmaps of the square round the eye: its open cells, then its walls. Each has
 * an empty row above and below, and an empty word between rows. Only the latest one made is valid.
 */
export class ViewBits {
  readonly #left: number;
  readonly #top: number;
  readonly #bottom: number;
  readonly #pitch: number;
  readonly #wallsAt: number;
  readonly #words: Int32Array;
  #count = 0;
  /** The first and last rows that hold a cell. */
  #firstRow: number;
  #lastRow: number;

  constructor(map: SightMap, x: number, y: number, reach: number) {
    this.#left = Math.max(x - reach, 0);
    this.#top = Math.max(y - reach, 0);
    this.#bottom = Math.min(y + reach, map.height - 1);
    this.#pitch = ((Math.min(x + reach, map.width - 1) - this.#left) >> 5) + 2;
    this.#wallsAt = this.#pitch * (this.#bottom - this.#top + 3);
    this.#words = clearedWords(2 * this.#wallsAt);
    this.#firstRow = y;
    this.#lastRow = y;
  }

  /** Each cell is added at most once. */
  add(x: number, y: number, isWall: boolean): void {
    const column = x - this.#left;
    this.#words[this.#rowAt(y) + (column >> 5) + (isWall ? this.#wallsAt : 0)] |= 1 << column;
    this.#count++;
    if (y < this.#firstRow) this.#firstRow = y;
    if (y > this.#lastRow) this.#lastRow = y;
  }

  /** For a cell in the square or next to it. */
  hasFloor(x: number, y: number): boolean {
    const column = x - this.#left;
    return (this.#words[this.#rowAt(y) + (column >> 5)] & (1 << column)) !== 0;
  }

  /** Adds as walls those cells next to an open one that pass `isShown`. It may be asked of one right of the square. */
  addBordering(isShown: (x: number, y: number) => boolean): void {
    const words = this.#words;
    const pitch = this.#pitch;
    const lastRow = Math.min(this.#lastRow + 1, this.#bottom);
    for (let y = Math.max(this.#firstRow - 1, this.#top); y <= lastRow; y++) {
      // The floors of three rows, in this word and those to each side of it.
      let at = this.#rowAt(y);
      let before = 0;
      let here = words[at - pitch] | words[at] | words[at + pitch];
      for (let word = 0; word < pitch - 1; word++, at++) {
        const after = words[at + 1 - pitch] | words[at + 1] | words[at + 1 + pitch];
        const near = here | (here << 1) | (here >>> 1) | (before >>> 31) | (after << 31);
        for (let rest = near & ~(words[at] | words[at + this.#wallsAt]); rest !== 0; rest &= rest - 1) {
          const x = this.#left + 32 * word + lowestBit(rest);
          if (isShown(x, y)) this.add(x, y, true);
        }
        before = here;
        here = after;
      }
    }
  }

  toPoints(): Point[] {
    const words = this.#words;
    const points = new Array<Point>(this.#count);
    let count = 0;
    for (let y = this.#firstRow; y <= this.#lastRow; y++) {
      for (let word = 0, at = this.#rowAt(y); word < this.#pitch - 1; word++, at++) {
        const left = this.#left + 32 * word;
        for (let rest = words[at] | words[at + this.#wallsAt]; rest !== 0; rest &= rest - 1) {
          points[count++] = { x: left + lowestBit(rest), y };
        }
      }
    }
    return points;
  }

  #rowAt(y: number): number {
    return (y - this.#top + 1) * this.#pitch;
  }
}
