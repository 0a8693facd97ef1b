import { ROW_LENGTH, TAG_LENGTH } from "../../../assembly/crowd/constants";
import type { Capacity, Columns } from "./columns";
import type { Kernel, KernelClass } from "./kernel";

export const MAX_AGENTS = 1 << 20;
/** Doubling would leave a large crowd with much more memory than it uses. */
const GROWTH = 1.125;
const NEAR_PER_AGENT = 8;
/** Each time that the lists of neighbours run out, a substep starts again. */
const NEAR_GROWTH = 1.5;

function grown(length: number): number {
  return Math.ceil(GROWTH * length) + 64;
}

/** A crowd's kernel, whose memory grows as needed. Read the columns again after anything that reserves. */
export class Store {
  readonly kernel: Kernel;
  rows!: Float64Array;
  tags!: Int32Array;
  walls!: Float64Array;
  numbers!: Float64Array;
  #capacity: Capacity = { agents: 16, walls: 0, near: 16 * NEAR_PER_AGENT };

  constructor(Kernel: KernelClass) {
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
      this.#resize({ ...this.#capacity, near: Math.ceil(NEAR_GROWTH * this.#capacity.near) });
    }
  }

  #resize(capacity: Capacity): void {
    const { agents } = this.#capacity;
    const rows = this.rows.slice(0, agents * ROW_LENGTH);
    const tags = this.tags.slice(0, agents * TAG_LENGTH);
    const walls = this.walls.slice();
    const numbers = this.numbers.slice();
    this.kernel.resize(capacity);
    this.#capacity = capacity;
    this.open();
    this.tags.fill(0);
    this.rows.set(rows);
    this.tags.set(tags);
    this.walls.set(walls);
    this.numbers.set(numbers);
  }
}
