import { type Flood, type FloodResult, type Kernel, MAX_SHARED_CELLS } from "../kernel";
import type { Terrain } from "../terrain";
import { TsSearcher } from "./astar";
import { flood } from "./flood";

let shared: TsSearcher | undefined;

export class TsKernel implements Kernel {
  readonly #terrain: Terrain;
  #own: TsSearcher | undefined;

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
    terrain.attach(new ArrayBuffer(terrain.bitBytes), 0);
  }

  open(): Terrain {
    return this.#terrain;
  }

  addCosts(): void {
    this.#terrain.costs = new Float64Array(this.#terrain.cells);
  }

  searcher(): TsSearcher {
    if (this.#terrain.cells > MAX_SHARED_CELLS) {
      this.#own ??= new TsSearcher(false);
      return this.#own;
    }
    shared ??= new TsSearcher(false);
    return shared;
  }

  flood(job: Flood): FloodResult {
    return flood(this.#terrain, job, this.searcher().open);
  }

  free(): void {
    this.#own = undefined;
  }
}
