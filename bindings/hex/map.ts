import { KINDS } from "../cells/costs";
import { type Lattice, opposite } from "./lattice";

/** The least cost is kept for each block of 2 ** this many cells, so that an edit costs one block. */
const BLOCK_SHIFT = 10;

/** All that edits have left in a grid, by the number of the cell. What no edit has needed is undefined. */
export class HexMap {
  readonly lattice: Lattice;
  /** Infinity for a wall, and on the border. */
  readonly costs: Float64Array;
  kinds: Uint8Array | undefined;
  /** A bit for each direction in which the step out of the cell is closed. */
  closedSteps: Uint8Array | undefined;
  /** How many cells there are of each kind. */
  readonly kindCounts = new Int32Array(KINDS);
  /** What each wall will cost when it is opened. */
  #costsUnderWalls: Float64Array | undefined;
  /** 0 where it has to be worked out again. */
  readonly #leastByBlock: Float64Array;
  #least = 0;

  constructor(lattice: Lattice) {
    this.lattice = lattice;
    this.costs = new Float64Array(lattice.cells).fill(Infinity);
    lattice.forEachWithin(0, 0, Infinity, (cell) => {
      this.costs[cell] = 1;
    });
    this.kindCounts[0] = lattice.width * lattice.height;
    this.#leastByBlock = new Float64Array((lattice.cells >> BLOCK_SHIFT) + 1);
  }

  /** What the cell costs while it is open. */
  ownCost(cell: number): number {
    return this.costs[cell] < Infinity ? this.costs[cell] : (this.#costsUnderWalls?.[cell] ?? 1);
  }

  setCost(cell: number, cost: number): void {
    if (cost === Infinity && (this.#costsUnderWalls || this.ownCost(cell) !== 1)) {
      const own = this.ownCost(cell);
      this.#costsUnderWalls ??= new Float64Array(this.costs.length).fill(1);
      this.#costsUnderWalls[cell] = own;
    }
    this.costs[cell] = cost;
    this.#leastByBlock[cell >> BLOCK_SHIFT] = 0;
    this.#least = 0;
  }

  kindOf(cell: number): number {
    return this.kinds?.[cell] ?? 0;
  }

  setKind(cell: number, kind: number): void {
    this.kinds ??= new Uint8Array(this.costs.length);
    this.kindCounts[this.kinds[cell]]--;
    this.kindCounts[kind]++;
    this.kinds[cell] = kind;
  }

  isClosed(cell: number, direction: number): boolean {
    return this.closedSteps !== undefined && ((this.closedSteps[cell] >> direction) & 1) === 1;
  }

  /** Whether the step is closed both ways. */
  isThinWall(cell: number, direction: number): boolean {
    return this.isClosed(cell, direction) && this.isClosed(cell + this.lattice.steps[direction], opposite(direction));
  }

  setStep(cell: number, direction: number, isOpen: boolean): void {
    this.closedSteps ??= new Uint8Array(this.costs.length);
    if (isOpen) this.closedSteps[cell] &= ~(1 << direction);
    else this.closedSteps[cell] |= 1 << direction;
  }

  /** Of the open cells; Infinity if there are none. */
  leastCost(): number {
    if (this.#least > 0) return this.#least;
    const blocks = this.#leastByBlock;
    for (let block = 0; block < blocks.length; block++) {
      blocks[block] ||= leastOf(this.costs.subarray(block << BLOCK_SHIFT, (block + 1) << BLOCK_SHIFT));
    }
    this.#least = leastOf(blocks);
    return this.#least;
  }

  /** `this` is new, and has the same lattice. */
  copyFrom(other: HexMap): void {
    this.costs.set(other.costs);
    this.kindCounts.set(other.kindCounts);
    this.kinds = other.kinds?.slice();
    this.closedSteps = other.closedSteps?.slice();
    this.#costsUnderWalls = other.#costsUnderWalls?.slice();
  }
}

function leastOf(values: Float64Array): number {
  let least = Infinity;
  for (let at = 0; at < values.length; at++) if (values[at] < least) least = values[at];
  return least;
}
