// The tiles that wait to be settled: a binary heap in which each tile knows its place. The top is at place 1.
import { TileRecord } from "../records";
import { params } from "./params";

export let waiting = 0;


@inline
export function tileAtPlace(place: i32): TileRecord {
  return load<TileRecord>(params().openList + 4 * place);
}


@inline
function put(tile: TileRecord, place: i32): void {
  store<TileRecord>(params().openList + 4 * place, tile);
  tile.place = place;
}

export function emptyQueue(): void {
  waiting = 0;
}

/** The newest of equal keys goes on top, which carries a search straight across a plateau. */
function raise(tile: TileRecord, hole: i32): void {
  for (; hole > 1 && tile.key <= tileAtPlace(hole >> 1).key; hole >>= 1) put(tileAtPlace(hole >> 1), hole);
  put(tile, hole);
}

/** For a tile that is not waiting, or whose key has fallen. */
export function enqueue(tile: TileRecord): void {
  raise(tile, tile.place ? tile.place : ++waiting);
}

/** Moves the hole at the top down to a leaf with no branch on the keys, then fills it with the last tile. */
export function dequeue(): TileRecord {
  const top = tileAtPlace(1);
  const last = waiting--;
  let hole = 1;
  for (let child = 2; child < last; child = 2 * hole) {
    child += i32(tileAtPlace(child + 1).key < tileAtPlace(child).key);
    put(tileAtPlace(child), hole);
    hole = child;
  }
  if (hole < last) raise(tileAtPlace(last), hole);
  top.place = 0;
  return top;
}
