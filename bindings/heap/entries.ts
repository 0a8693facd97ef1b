import { type Backend, type BackendOptions, chooseBackend } from "../backend/choice";
import { checkArrayLike, checkChoice, checkCount, checkObject, checkWhole, rejectNumber } from "../common/checks";
import { type HeapKernel, ROOT } from "./kernel";
import { TsKernel } from "./ts-kernel";
import { heapModule, WasmKernel } from "./wasm-kernel";

/** Options of `PriorityQueue` and `IndexedPriorityQueue`. */
export interface PriorityQueueOptions extends BackendOptions {
  /** Whether the least or the greatest priority leaves first. Default "min". */
  order?: "min" | "max";
  /** Room to reserve at the start. The queue grows past it. */
  capacity?: number;
}

const MAX_ENTRIES = 33_554_432;
const MAX_ID = 0xffff_ffff;
const MAX_TRACKED_ID = 16_777_215;
const FIRST_CAPACITY = 32;
/** Taking fewer entries, or less than a quarter of them, is quicker one by one than by sorting. */
const MIN_SORTED = 32;

/** What the two priority queues share: checks, counts and room. */
export class Entries {
  readonly backend: Backend;
  readonly kernel: HeapKernel;
  /** The kernel's least leaves first, so for "max" priorities are turned round by -1. */
  readonly sign: number;
  readonly maxId: number;
  length = 0;
  capacity = 0;
  /** 0 unless the places of ids are tracked. */
  idCapacity = 0;

  constructor(options: PriorityQueueOptions, tracks: boolean) {
    const { order = "min", capacity = FIRST_CAPACITY } = checkObject("options", options);
    this.sign = checkChoice("order", order, ["min", "max"]) === "min" ? 1 : -1;
    this.maxId = tracks ? MAX_TRACKED_ID : MAX_ID;
    checkWhole("capacity", capacity, 0, MAX_ENTRIES);
    this.backend = chooseBackend(options.backend, heapModule);
    this.kernel = this.backend === "wasm" ? new WasmKernel() : new TsKernel();
    this.reserve(capacity, tracks ? FIRST_CAPACITY : 0);
  }

  isGood(id: number, priority: number): boolean {
    return (
      typeof id === "number" &&
      id >>> 0 === id &&
      id <= this.maxId &&
      typeof priority === "number" &&
      !Number.isNaN(priority)
    );
  }

  reject(id: number, priority: number, where = ""): never {
    checkWhole(`id${where}`, id, 0, this.maxId);
    rejectNumber(`priority${where}`, priority, "a number other than NaN");
  }

  /** Makes room for `length` entries, and for tracking the ids below `idLimit`. */
  reserve(length: number, idLimit: number): void {
    if (length > MAX_ENTRIES) {
      throw new RangeError(`A priority queue holds at most ${MAX_ENTRIES} entries, but this call needs ${length}.`);
    }
    const capacity = grown(this.capacity, length, MAX_ENTRIES);
    const idCapacity = grown(this.idCapacity, idLimit, MAX_TRACKED_ID + 1);
    if (capacity === this.capacity && idCapacity === this.idCapacity) return;
    this.kernel.reserve(capacity, idCapacity);
    this.capacity = capacity;
    this.idCapacity = idCapacity;
  }

  peek(): number | undefined {
    return this.length > 0 ? this.kernel.idAt(ROOT) : undefined;
  }

  priorityAt(place: number): number {
    // Adding 0 turns -0 into 0.
    return this.sign * this.kernel.priorityAt(place) + 0;
  }

  pushMany(ids: ArrayLike<number>, priorities: ArrayLike<number>): void {
    const count = checkArrayLike("ids", ids).length;
    if (checkArrayLike("priorities", priorities).length !== count) {
      throw new RangeError(`Expected priorities to have ${count} rows, as ids has, but it has ${priorities.length}.`);
    }
    const tracks = this.idCapacity > 0;
    if (!tracks || count > MAX_ENTRIES) this.reserve(this.length + count, 0);
    let idLimit = this.idCapacity;
    for (let row = 0; row < count; row++) {
      if (!this.isGood(ids[row], priorities[row])) this.reject(ids[row], priorities[row], ` in row ${row}`);
      if (tracks && ids[row] >= idLimit) idLimit = ids[row] + 1;
    }
    if (tracks) this.reserve(Math.min(this.length + count, idLimit), idLimit);
    if (count > 0) this.length = this.kernel.pushMany(this.length, ids, priorities, this.sign);
  }

  popMany(most: number): Uint32Array {
    const count = Math.min(checkCount("count", most), this.length);
    const ids = this.kernel.popMany(this.length, count, count >= MIN_SORTED && 4 * count >= this.length);
    this.length -= count;
    return ids;
  }
}

function grown(capacity: number, needed: number, limit: number): number {
  return needed <= capacity ? capacity : Math.min(Math.max(needed, 2 * capacity), limit);
}
