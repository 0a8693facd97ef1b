import { ROW_LENGTH, TAG_LENGTH } from "../../../assembly/crowd/constants";
import type { Capacity, Columns } from "./columns";
import type { Kernel, KernelClass } from "./kernel";

export const MAX_AGENTS = 1 << 20;
/** Doubling would leave a large crowd with much more memory than it uses. */
const GROWTH = 1.25;
const NEAR_PER_AGENT = 8;

function grown(length: number): number {
  return Math.ceil(GROWTH * length) + 64;
}

/** A crowd's kernel, which is replaced by a larger one as needed. Read the columns again after anything that reserves. */
export class Store {
  kernel: Kernel;
  rows!: Float64Array;
  tags!: Int32Array;
  walls!: Float64Array;
  numbers!: Float64Array;
  readonly #Kernel: KernelClass;
  #capacity: Capacity = { agents: 16, walls: 0, near: 16 * NEAR_PER_AGENT };

  constructor(Kernel: KernelClass) {
    this.#Kernel = Kernel;
    this.kernel = new Kernel(this.#capacity);
    this.open();
  }

  /** Every public call starts here, since another crowd may have moved this one's memory. */
  open(): Columns {
    const columns = this.kernel.open();
    this.rows = columns.rows;
    this.tags = columns.tags;
    this.walls = columns.walls;
    this.numbers = columns.numbers;
    return columns;
  }

  reserveAgents(count: number): void {
    if (count <= this.#capacity.agents) return;
    const agents = Math.min(grown(count), MAX_AGENTS);
    this.#resize({ ...this.#capacity, agents, near: Math.max(this.#capacity.near, NEAR_PER_AGENT * agents) });
  }

  reserveWalls(length: number): void {
    if (length > this.#capacity.walls) this.#resize({ ...this.#capacity, walls: 2 * length + this.#capacity.agents });
  }

  /** Moves the agents whose ids are below the limit by one substep. Returns how many were awake. */
  move(idLimit: number): number {
    for (;;) {
      const awakeCount = this.kernel.sortBodies(idLimit);
      if (this.kernel.findNeighbours(awakeCount, this.#capacity.near) >= 0) {
        this.kernel.moveBodies(awakeCount);
        return awakeCount;
      }
      this.#resize({ ...this.#capacity, near: grown(grown(this.#capacity.near)) });
    }
  }

  #resize(capacity: Capacity): void {
    const { agents } = this.#capacity;
    const rows = this.rows.slice(0, agents * ROW_LENGTH);
    const tags = this.tags.slice(0, agents * TAG_LENGTH);
    const walls = this.walls.slice();
    const numbers = this.numbers.slice();
    const kernel = new this.#Kernel(capacity);
    this.kernel.free();
    this.kernel = kernel;
    this.#capacity = capacity;
    this.open();
    this.rows.set(rows);
    this.tags.set(tags);
    this.walls.set(walls);
    this.numbers.set(numbers);
  }
}
