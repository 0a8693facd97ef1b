import { ROOT } from "../../assembly/heap/constants";
import type { Backend, BackendOptions } from "../backend/choice";
import { checkChoice, checkCount, checkWhole } from "../common/checks";
import { checkOptions } from "../common/options";
import { chooseKernel } from "./kernel/choose-kernel";
import type { HeapKernel } from "./kernel/kernel";
import { checkEntryCount, MAX_ENTRIES, type Rows } from "./rows";

/** Options of `PriorityQueue` and `IndexedPriorityQueue`. */
export interface PriorityQueueOptions extends BackendOptions {
  /** Whether the least or the greatest priority leaves first. Default "min". */
  order?: "min" | "max";
  /** Room to reserve at the start. The queue grows past it. */
  capacity?: number;
}

export const MAX_TRACKED_ID = 16_777_215;
const FIRST_CAPACITY = 32;
/** Taking fewer entries, or less than a quarter of them, is quicker one by one than by sorting. */
const MIN_SORTED = 32;

/** What the two priority queues share: counts, room, and the calls in bulk. */
export class Entries {
  readonly backend: Backend;
  readonly kernel: HeapKernel;
  /** The kernel's least leaves first, so for "max" priorities are turned round by -1. */
  readonly sign: number;
  length = 0;
  capacity = 0;
  /** 0 unless the places of ids are tracked. */
  idCapacity = 0;
  /**
   * `PriorityQueue.pop` leaves its entry at the root, so the kernel has one more than `length`. A push often comes next,
   * and then takes that place with one sift instead of two.
   */
  isRootVacant = false;

  constructor(options: PriorityQueueOptions, tracks: boolean) {
    const { order = "min", capacity = FIRST_CAPACITY } = checkOptions(
      tracks ? "new IndexedPriorityQueue" : "new PriorityQueue",
      options,
    );
    this.sign = checkChoice("order", order, ["min", "max"]) === "min" ? 1 : -1;
    checkWhole("capacity", capacity, 0, MAX_ENTRIES);
    const { backend, kernel } = chooseKernel(options.backend);
    this.backend = backend;
    this.kernel = kernel;
    this.reserve(capacity, tracks ? FIRST_CAPACITY : 0);
  }

  /** Makes room for `length` entries, and for tracking the ids below `idLimit`. */
  reserve(length: number, idLimit: number): void {
    checkEntryCount(length);
    const capacity = grown(this.capacity, length, MAX_ENTRIES);
    const idCapacity = grown(this.idCapacity, idLimit, MAX_TRACKED_ID + 1);
    if (capacity === this.capacity && idCapacity === this.idCapacity) return;
    this.kernel.reserve(capacity, idCapacity);
    this.capacity = capacity;
    this.idCapacity = idCapacity;
  }

  clear(): void {
    if (this.idCapacity > 0) this.kernel.forget(this.length);
    this.length = 0;
    this.isRootVacant = false;
  }

  /** Of the entry that leaves next. Filling a vacant root here would let a read change the order of ties. */
  firstPlace(): number {
    return this.isRootVacant ? this.kernel.runnerUp(this.length + 1) : ROOT;
  }

  peek(): number | undefined {
    return this.length > 0 ? this.kernel.idAt(this.firstPlace()) : undefined;
  }

  priorityAt(place: number): number {
    // Adding 0 turns -0 into 0.
    return this.sign * this.kernel.priorityAt(place) + 0;
  }

  pushMany({ ids, priorities, idLimit }: Rows): void {
    const length = this.length + ids.length;
    // Tracked ids are held once each, so there cannot be more entries than ids.
    if (this.idCapacity > 0) this.reserve(Math.min(length, Math.max(idLimit, this.idCapacity)), idLimit);
    else this.reserve(length, 0);
    if (ids.length === 0) return;
    this.#fillRoot();
    this.length = this.kernel.pushMany(this.length, ids, priorities, this.sign);
  }

  popMany(most: number): Uint32Array {
    const { length, kernel } = this;
    const count = Math.min(checkCount("count", most), length);
    const ids = new Uint32Array(count);
    if (count > 0) this.#fillRoot();
    const isSorted = count >= MIN_SORTED && 4 * count >= length && this.#tryToSort();
    if (isSorted) kernel.takeSorted(length, ids);
    else kernel.popMany(length, ids);
    this.length = length - count;
    return ids;
  }

  #fillRoot(): void {
    if (this.isRootVacant) this.kernel.removeRoot(this.length + 1);
    this.isRootVacant = false;
  }

  /** Only sorting needs working space, so without that the entries can still be popped. */
  #tryToSort(): boolean {
    try {
      this.kernel.sort(this.length);
      return true;
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
  }
}

function grown(capacity: number, needed: number, limit: number): number {
  return needed <= capacity ? capacity : Math.min(Math.max(needed, 2 * capacity), limit);
}
