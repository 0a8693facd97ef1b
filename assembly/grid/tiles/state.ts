// What a search by tiles keeps from one stretch to the next. The totals within a tile follow from those along its sides
// and the offers to its cells, so it keeps only those. Each tile has its west and north sides; the other two are its
// neighbours'. It all lies in one run of bytes that holds no address, so that the caller can take it away.
import { growTo } from "../../common/memory";
import { TILE_BYTES, TILE_CELLS, TILE_PITCH, TILE_SIDES_AT } from "../constants";
import { layout } from "../map";
import { TileProgress, TileRecord } from "../records";
import { params } from "./params";
import { fill, ROW_BYTES } from "./cells";

/** The bytes that TileProgress takes up. */
const HEAD_BYTES = 32;
/** Whether the host has refused memory during this stretch, which is then of no use. */
export let hasRunOut = false;
/** The index has a column and a row to spare, so that every tile has neighbours to the east and south. */
let indexPitch = 0;


@inline
export function progress(): TileProgress {
  return changetype<TileProgress>(params().state);
}


@inline
export function tileAtOffset(offset: i32): TileRecord {
  return changetype<TileRecord>(params().state + offset);
}

/** Where the index has the offset of a tile, or 0. */
@inline
function entryOf(column: i32, row: i32): usize {
  return params().index + 4 * (row * indexPitch + column);
}

/** The address of a tile's west side, for a side that runs down, or else of its north side. */
@inline
export function ownSide(tile: TileRecord, side: i32): usize {
  return changetype<usize>(tile) + TILE_SIDES_AT + (side & 1) * ROW_BYTES;
}

/** The offset of a tile, or 0 if the search has not come there. */
@inline
export function offsetOf(column: i32, row: i32): i32 {
  return load<i32>(entryOf(column, row));
}

/** Indexes the tiles, of which there are none if `isNew`. */
export function takeUpState(isNew: bool): void {
  if (isNew) {
    memory.fill(params().state, 0, HEAD_BYTES);
    progress().bytes = HEAD_BYTES;
  }
  hasRunOut = false;
  indexPitch = (layout().width - 1) / TILE_PITCH + 2;
  memory.fill(params().index, 0, params().openList - params().index);
  for (let offset = progress().newestTile; offset != 0; offset = tileAtOffset(offset).older) {
    store<i32>(entryOf(tileAtOffset(offset).column, tileAtOffset(offset).row), offset);
  }
}

/** The offset of that many more bytes, which hold Infinity. 0 if there is no memory for them. */
function allocate(bytes: i32): i32 {
  const offset = progress().bytes;
  if (!growTo(params().state + offset + bytes)) {
    hasRunOut = true;
    return 0;
  }
  progress().bytes += bytes;
  fill(params().state + offset, bytes, Infinity);
  return offset;
}

/** Makes the tile if need be. Null if there is no memory for it. */
export function tileAt(column: i32, row: i32): TileRecord | null {
  if (offsetOf(column, row)) return tileAtOffset(offsetOf(column, row));
  const offset = allocate(TILE_BYTES);
  if (offset == 0) return null;
  const tile = tileAtOffset(offset);
  // Its least total, its key and its sides start as Infinity, like all that is allocated.
  tile.column = column;
  tile.row = row;
  tile.older = progress().newestTile;
  tile.offers = tile.place = 0;
  tile.goesUp = tile.hasChanged = false;
  progress().newestTile = offset;
  progress().tileCount++;
  store<i32>(entryOf(column, row), offset);
  return tile;
}

/** The address of a tile's offers, which it makes if need be. 0 if there is no memory for them. */
export function offersOf(tile: TileRecord): usize {
  if (tile.offers == 0) tile.offers = allocate(8 * TILE_CELLS);
  return tile.offers ? params().state + tile.offers : 0;
}
