import { Arena, type Resident, type Slot } from "./arena";

const PAGE_BYTES = 1 << 16;
/** Memory stops at 2 GiB, so that every address reaches JavaScript as a positive number. Half is left for scratch. */
const MAX_BLOCKS_END = 1 << 30;
/** The room for blocks doubles while it is smaller than this, and then grows by this or by an eighth. */
const DOUBLING_BYTES = 4 << 20;

/** Rounds up to a whole number of cache lines. */
export function aligned(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

export function outOfMemory(cause?: unknown): RangeError {
  return new RangeError("WebAssembly could not get the memory that this call needs.", { cause });
}

/**
 * A wasm instance whose memory is a cache of blocks, laid out as: the module's static data, blocks, scratch.
 * Nobody has to free a structure. A block that lies idle is copied out to its owner, where the garbage collector can
 * reach it, when a new one needs its room; and it comes back on its next call.
 */
export class Instance<Exports> {
  readonly exports: Exports;
  /** Views of the whole memory. Growth replaces them, so read them again after anything that allocates. */
  u8!: Uint8Array;
  u32!: Uint32Array;
  f64!: Float64Array;
  view!: DataView;
  /** The size of all blocks ever made here: the clock by which a block is found to be idle. */
  bytesMade = 0;

  readonly #memory: WebAssembly.Memory;
  readonly #arena: Arena;
  #scratchAddress: number;

  constructor(exports: Exports, memory: WebAssembly.Memory) {
    this.exports = exports;
    this.#memory = memory;
    this.#makeViews();
    // A module starts with just the pages that its static data needs.
    this.#arena = new Arena(this.u8.length);
    this.#scratchAddress = this.u8.length + PAGE_BYTES;
    this.#growTo(this.#scratchAddress);
  }

  /**
   * The address of at least `bytes` of working space, which runs to the end of memory and is shared by all residents.
   * It only ever moves up, and holds what was left in it for as long as its address stays the same.
   */
  scratch(bytes: number): number {
    this.#growTo(this.#scratchAddress + bytes);
    return this.#scratchAddress;
  }

  /** Call after a kernel function that may have grown the memory itself. */
  renewViews(): void {
    if (this.u8.length === 0) this.#makeViews();
  }

  /** Finds zeroed room for a block. It evicts idle blocks that are in the way, and all if memory has run out. */
  allocate(resident: Resident, bytes: number): Slot {
    const neverUsed = this.u8.length;
    let previous = this.#arena.findRoom(bytes, this.#scratchAddress);
    if (!this.#tryToReach(previous.end + bytes)) {
      previous = this.#arena.evictAll();
      this.#reach(previous.end + bytes);
    }
    const slot = this.#arena.insertAfter(previous, resident, bytes);
    this.u8.fill(0, slot.address, Math.min(slot.end, neverUsed));
    return slot;
  }

  /** Lengthens a block where it lies, with zeroes. False if there is no room after it, or it had better move. */
  extend(slot: Slot, bytes: number): boolean {
    const neverUsed = this.u8.length;
    const end = slot.address + bytes;
    // Otherwise blocks that are each made at the top and then grown would raise it for ever, over idle ones.
    if (end > this.#scratchAddress && this.#arena.findRoom(bytes, this.#scratchAddress) !== slot) return false;
    if (slot.next ? end > slot.next.address : !this.#tryToReach(end)) return false;
    this.u8.fill(0, slot.end, Math.min(end, neverUsed));
    slot.end = end;
    return true;
  }

  release(slot: Slot): void {
    this.#arena.remove(slot);
  }

  evictAll(): void {
    this.#arena.evictAll();
  }

  #tryToReach(end: number): boolean {
    if (end > MAX_BLOCKS_END) return false;
    try {
      this.#reach(end);
      return true;
    } catch {
      return false;
    }
  }

  /** Makes the memory below `end` available to blocks. */
  #reach(end: number): void {
    this.#growTo(end);
    if (end <= this.#scratchAddress) return;
    // The slack makes moves rare, since a kernel may have to clear its scratch after each.
    this.#scratchAddress = aligned(end + Math.max(Math.min(end, DOUBLING_BYTES), end / 8));
  }

  #growTo(end: number): void {
    if (end <= this.u8.length) return;
    try {
      this.#memory.grow(Math.ceil((end - this.u8.length) / PAGE_BYTES));
    } catch (cause) {
      throw outOfMemory(cause);
    }
    this.#makeViews();
  }

  #makeViews(): void {
    const { buffer } = this.#memory;
    this.u8 = new Uint8Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f64 = new Float64Array(buffer);
    this.view = new DataView(buffer);
  }
}
