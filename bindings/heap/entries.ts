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
  /** The place of the first entry. Past ROOT, the entries are sorted and are being read off in turn. */
  first = ROOT;
  #lengthAfterPop = 0;
  /** The length at which a run of pops will have shown itself to be a drain. */
  #sortAt = 0;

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

  /**
   * For a queue that does not track ids and is not empty. One that has been filled and is now being drained is sorted
   * once, which is several times quicker than sifting for every entry. The filling has paid for a wrong guess.
   */
  pop(): number {
    const { length, kernel } = this;
    if (length > this.#lengthAfterPop) {
      this.#sortAt = length >= 2 * (this.#lengthAfterPop + MIN_SORTED) ? length - (length >> 5) - 4 : 0;
    }
    const isSorted = this.first > ROOT || (length === this.#sortAt && kernel.sort(length));
    const id = isSorted ? kernel.idAt(this.first++) : kernel.pop(length);
    this.length = this.#lengthAfterPop = length - 1;
    return id;
  }

  /** Moves the entries back to the root after a drain, as every other edit expects. */
  rewind(): void {
    const taken = this.first - ROOT;
    if (taken > 0) this.kernel.dropFirst(this.length + taken, taken);
    this.first = ROOT;
  }

  clear(): void {
    if (this.idCapacity > 0) this.kernel.forget(this.length);
    this.length = this.#lengthAfterPop = 0;
    this.first = ROOT;
  }

  peek(): number | undefined {
    return this.length > 0 ? this.kernel.idAt(this.first) : undefined;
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
    this.rewind();
    if (count > 0) this.length = this.kernel.pushMany(this.length, ids, priorities, this.sign);
  }

  popMany(most: number): Uint32Array {
    const count = Math.min(checkCount("count", most), this.length);
    const { length, kernel } = this;
    this.rewind();
    const isSorted = count >= MIN_SORTED && 4 * count >= length && kernel.sort(length);
    const ids = isSorted ? kernel.firstIds(count) : kernel.popMany(length, count);
    if (isSorted) kernel.dropFirst(length, count);
    this.length = this.#lengthAfterPop = length - count;
    this.#sortAt = 0;
    return ids;
  }
}

function grown(capacity: number, needed: number, limit: number): number {
  return needed <= capacity ? capacity : Math.min(Math.max(needed, 2 * capacity), limit);
}
