import { lowestBit } from "../../common/bits";

/** A caller's array with a byte for each cell, written four at a time. */
export class SeenBytes {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  /** The last index from which a whole word of cells, and the three bytes after it, lie within the array. */
  readonly #lastWhole: number;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#lastWhole = bytes.length - 35;
  }

  /** Sets the byte at `first + i` to 1 for each bit i of `cells`, and leaves the others as they are. */
  mark(first: number, cells: number): void {
    if (cells === 0) return;
    if (first > this.#lastWhole) {
      for (let rest = cells; rest !== 0; rest &= rest - 1) this.#bytes[first + lowestBit(rest)] = 1;
      return;
    }
    const view = this.#view;
    const skipped = lowestBit(cells);
    for (let rest = cells >>> skipped, at = first + skipped; rest !== 0; rest >>>= 4, at += 4) {
      // The product puts each of four bits at the bottom of a byte.
      const ones = Math.imul(rest & 15, 0x204081) & 0x01010101;
      view.setInt32(at, (view.getInt32(at, true) & ~Math.imul(ones, 255)) | ones, true);
    }
  }
}
