// Nobody has to free a field, so between stretches what its search keeps lives where the garbage collector reaches it.
import { TILE_CELLS, TILE_SIDE, TILE_SIDES_AT } from "../../../../assembly/grid/constants";
import { aligned } from "../../../backend/instance";
import {
  TILE_PROGRESS_NEWEST_TILE_OFFSET,
  TILE_RECORD_COLUMN_OFFSET,
  TILE_RECORD_GOES_UP_OFFSET,
  TILE_RECORD_HAS_CHANGED_OFFSET,
  TILE_RECORD_OFFERS_OFFSET,
  TILE_RECORD_OLDER_OFFSET,
  TILE_RECORD_ROW_OFFSET,
} from "../../../generated/grid";
import type { OnChange, TileCounts } from "../tile-run";

/** Later stretches mostly add little, so a copy gets this much room to spare. */
const SLACK = 1.125;
/** Where a tile's own sides are, in doubles from its start. */
const WEST_SIDE = TILE_SIDES_AT / 8;
const NORTH_SIDE = WEST_SIDE + TILE_SIDE;

/** The bytes that assembly/grid/tiles/state.ts lays out. */
export class TileState {
  bytes: Uint8Array = new Uint8Array(0);
  #view: DataView = new DataView(this.bytes.buffer);
  #doubles: Float64Array = new Float64Array(0);
  /** By row and then by column, with one of each to spare: the offset of each tile. */
  readonly #offsets: (number[] | undefined)[];
  readonly #columns: number;

  constructor({ columns, rows }: TileCounts) {
    this.#offsets = new Array(rows + 1);
    this.#columns = columns;
  }

  /** Takes up what a stretch has left, which it copies unless it `isBorrowed`. */
  update(left: Uint8Array, isBorrowed: boolean, onChange: OnChange): void {
    if (isBorrowed) this.bytes = left;
    else {
      const { buffer } = this.bytes;
      const room = left.length <= buffer.byteLength ? buffer : new ArrayBuffer(aligned(SLACK * left.length));
      this.bytes = new Uint8Array(room, 0, left.length);
      this.bytes.set(left);
    }
    const view = new DataView(this.bytes.buffer, this.bytes.byteOffset, left.length);
    this.#view = view;
    this.#doubles = new Float64Array(view.buffer, view.byteOffset, left.length >> 3);
    let offset = view.getInt32(TILE_PROGRESS_NEWEST_TILE_OFFSET, true);
    for (; offset > 0; offset = view.getInt32(offset + TILE_RECORD_OLDER_OFFSET, true)) {
      if (view.getUint8(offset + TILE_RECORD_HAS_CHANGED_OFFSET) === 0) continue;
      const column = view.getInt32(offset + TILE_RECORD_COLUMN_OFFSET, true);
      const row = view.getInt32(offset + TILE_RECORD_ROW_OFFSET, true);
      this.#offsets[row] ??= new Array(this.#columns + 1);
      this.#offsets[row][column] = offset;
      onChange(column, row);
    }
  }

  /** 0 if the search has not come there. */
  offsetOf(column: number, row: number): number {
    return this.#offsets[row]?.[column] ?? 0;
  }

  goesUp(column: number, row: number): boolean {
    return this.#view.getUint8(this.offsetOf(column, row) + TILE_RECORD_GOES_UP_OFFSET) > 0;
  }

  /** Copies a tile's four sides, and then its offers. Returns whether it has any of those. */
  copyTile(column: number, row: number, to: Float64Array, first: number): boolean {
    const offset = this.offsetOf(column, row);
    this.#copySide(this.offsetOf(column + 1, row), WEST_SIDE, to, first);
    this.#copySide(this.offsetOf(column, row + 1), NORTH_SIDE, to, first + TILE_SIDE);
    this.#copySide(offset, WEST_SIDE, to, first + 2 * TILE_SIDE);
    this.#copySide(offset, NORTH_SIDE, to, first + 3 * TILE_SIDE);
    const offers = this.#view.getInt32(offset + TILE_RECORD_OFFERS_OFFSET, true) >> 3;
    if (offers > 0) to.set(this.#doubles.subarray(offers, offers + TILE_CELLS), first + 4 * TILE_SIDE);
    return offers > 0;
  }

  #copySide(offset: number, side: number, to: Float64Array, first: number): void {
    const doubles = this.#doubles;
    const from = (offset >> 3) + side;
    for (let along = 0; along < TILE_SIDE; along++) to[first + along] = offset > 0 ? doubles[from + along] : Infinity;
  }
}
