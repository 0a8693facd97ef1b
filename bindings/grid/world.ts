import { CostRange } from "./cost-range";
import type { Kernel } from "./kernel";
import type { Ground } from "./query";
import { Regions } from "./regions";
import type { Terrain } from "./terrain";

export const PLAIN_GROUND: Ground = { least: 1, most: 1, even: 1 };

/** The map as some sliced searches need it. It is the live map until an edit, and a copy from then on. */
export interface Snapshot {
  source: Pick<Kernel, "open">;
  searches: number;
}

/** A grid's map together with what is derived from it. Every lasting edit goes through here. */
export class World {
  readonly kernel: Kernel;
  /** For its size and rules. Its views are only good as `kernel.open()` returns it. */
  readonly shape: Terrain;
  /** Made only once searches have wasted about as much time as that takes. It saves work and changes no answer. */
  regions: Regions | undefined;
  #wasted = 0;
  #costRange: CostRange | undefined;
  #snapshot: Snapshot | undefined;

  constructor(kernel: Kernel) {
    this.kernel = kernel;
    this.shape = kernel.open();
    this.shape.openAll();
  }

  setOpen(x: number, y: number, open: boolean): void {
    const terrain = this.kernel.open();
    const cell = terrain.cellAt(x, y);
    if (terrain.openBit(cell) === +open) return;
    this.#beforeEdit(cell);
    terrain.flip(x, y);
    if (open) this.regions?.opened(terrain, cell);
    else this.regions?.closed(terrain, cell);
    if (this.regions?.isWorn) this.regions = undefined;
  }

  setCost(x: number, y: number, cost: number): void {
    const terrain = this.kernel.open();
    const cell = terrain.cellAt(x, y);
    if (cost !== Infinity && cost !== terrain.dearestUnder(cell, 1)) {
      this.#beforeEdit(cell);
      (terrain.costs ?? this.#addCosts())[cell] = cost;
    }
    this.setOpen(x, y, cost !== Infinity);
  }

  ground(unitSize: number): Ground {
    if (this.shape.costs === undefined) return PLAIN_GROUND;
    const terrain = this.kernel.open();
    this.#costRange ??= new CostRange(terrain);
    this.#costRange.refresh(terrain);
    const { least, most } = this.#costRange;
    // A large unit may stand on walls at the start, and their costs are not in the range.
    return { least, most, even: least >= most && unitSize === 1 ? least : 0 };
  }

  /** Counts work that exact regions could have saved, in units of the time it takes to label one cell. */
  waste(work: number): void {
    if (this.regions?.isExact) return;
    this.#wasted += work;
    if (this.#wasted < this.shape.cells) return;
    this.#wasted = 0;
    if (this.regions) this.regions.relabel(this.kernel.open());
    else this.regions = new Regions(this.kernel.open());
  }

  snapshot(): Snapshot {
    this.#snapshot ??= { source: this.kernel, searches: 0 };
    return this.#snapshot;
  }

  free(): void {
    this.#releaseSnapshot();
    this.kernel.free();
  }

  #addCosts(): Float64Array {
    this.kernel.addCosts();
    return (this.shape.costs as Float64Array).fill(1);
  }

  #beforeEdit(cell: number): void {
    this.#releaseSnapshot();
    this.#costRange?.edited(cell);
  }

  #releaseSnapshot(): void {
    if (this.#snapshot?.searches) {
      const copy = this.kernel.open().clone();
      this.#snapshot.source = { open: () => copy };
    }
    this.#snapshot = undefined;
  }
}
