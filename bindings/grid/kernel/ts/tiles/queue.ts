import type { Tile } from "./tile";

/** The twin of assembly/grid/tiles/queue.ts, down to the order of equal keys. */
export class TileQueue {
  length = 0;
  /** A binary heap, whose top is at place 1. */
  readonly #tiles: Tile[] = [];

  get leastKey(): number {
    return this.length > 0 ? this.#tiles[1].key : Infinity;
  }

  /** For a tile that is not waiting, or whose key has fallen. */
  enqueue(tile: Tile): void {
    this.#raise(tile, tile.place || ++this.length);
  }

  dequeue(): Tile {
    const tiles = this.#tiles;
    const top = tiles[1];
    const last = this.length--;
    let hole = 1;
    for (let child = 2; child < last; child = 2 * hole) {
      child += +(tiles[child + 1].key < tiles[child].key);
      this.#put(tiles[child], hole);
      hole = child;
    }
    if (hole < last) this.#raise(tiles[last], hole);
    top.place = 0;
    return top;
  }

  /** Gives each waiting tile a new key. */
  rekey(keyOf: (tile: Tile) => number): void {
    for (let place = 1; place <= this.length; place++) {
      const tile = this.#tiles[place];
      tile.key = keyOf(tile);
      this.#raise(tile, place);
    }
  }

  #raise(tile: Tile, start: number): void {
    const tiles = this.#tiles;
    let hole = start;
    for (; hole > 1 && tile.key <= tiles[hole >> 1].key; hole >>= 1) this.#put(tiles[hole >> 1], hole);
    this.#put(tile, hole);
  }

  #put(tile: Tile, place: number): void {
    this.#tiles[place] = tile;
    tile.place = place;
  }
}
