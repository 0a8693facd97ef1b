import type { Terrain } from "./terrain";

const CHUNK_CELLS = 128;

/**
 * The least and greatest cost of any open cell, kept in a tree over chunks of the map, so that after an edit only one
 * chunk is read again. Node n has the children 2n and 2n + 1, and the root is 1.
 */
export class CostRange {
  readonly #chunks: number;
  readonly #least: Float64Array;
  readonly #most: Float64Array;
  readonly #isStale: Uint8Array;
  readonly #stale: number[] = [];

  constructor(terrain: Terrain) {
    this.#chunks = Math.ceil(terrain.cells / CHUNK_CELLS);
    this.#least = new Float64Array(2 * this.#chunks);
    this.#most = new Float64Array(2 * this.#chunks);
    this.#isStale = new Uint8Array(this.#chunks);
    for (let chunk = 0; chunk < this.#chunks; chunk++) this.#readChunk(terrain, chunk);
    for (let node = this.#chunks - 1; node > 0; node--) this.#join(node);
  }

  /** Infinity if no cell is open. */
  get least(): number {
    return this.#least[1];
  }

  get most(): number {
    return this.#most[1];
  }

  edited(cell: number): void {
    const chunk = (cell / CHUNK_CELLS) | 0;
    if (!this.#isStale[chunk]) this.#stale.push(chunk);
    this.#isStale[chunk] = 1;
  }

  refresh(terrain: Terrain): void {
    for (let chunk = this.#stale.pop(); chunk !== undefined; chunk = this.#stale.pop()) {
      this.#isStale[chunk] = 0;
      this.#readChunk(terrain, chunk);
      for (let node = (this.#chunks + chunk) >> 1; node > 0; node >>= 1) this.#join(node);
    }
  }

  #readChunk(terrain: Terrain, chunk: number): void {
    const costs = terrain.costs as Float64Array;
    const end = Math.min((chunk + 1) * CHUNK_CELLS, terrain.cells);
    let least = Infinity;
    let most = 0;
    for (let cell = chunk * CHUNK_CELLS; cell < end; cell++) {
      const cost = costs[cell];
      if (cost < least && terrain.openBit(cell)) least = cost;
      if (cost > most && terrain.openBit(cell)) most = cost;
    }
    this.#least[this.#chunks + chunk] = least;
    this.#most[this.#chunks + chunk] = most;
  }

  #join(node: number): void {
    this.#least[node] = Math.min(this.#least[2 * node], this.#least[2 * node + 1]);
    this.#most[node] = Math.max(this.#most[2 * node], this.#most[2 * node + 1]);
  }
}
