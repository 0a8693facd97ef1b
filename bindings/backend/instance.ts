const PAGE_BYTES = 1 << 16;
/** Below this lie the module's own constants and static buffers. */
const FIRST_ADDRESS = 1 << 16;
/** Resident blocks may take this much, plus twice what was copied back, before all are evicted. */
const BASE_BUDGET = 4 << 20;
/** Memory stops at 2 GiB, so that every address reaches JavaScript as a positive number. Half is left for scratch. */
const MAX_BUDGET = 1 << 30;

interface Resident {
  evict(): void;
}

/** Rounds up to a whole number of cache lines. */
export function aligned(bytes: number): number {
  return Math.ceil(bytes / 64) * 64;
}

export function outOfMemory(cause?: unknown): RangeError {
  return new RangeError("WebAssembly could not get the memory that this call needs.", { cause });
}

/**
 * A wasm instance whose memory is a cache of blocks, laid out as: constants, blocks, scratch.
 * Structures are never freed one by one. When the blocks pass their budget, each is copied out to its owner, where
 * the garbage collector can reach it, and those still in use come back on their next call.
 */
export class Instance<Exports> {
  readonly exports: Exports;
  /** Views of the whole memory. Growth replaces them, so read them again after anything that allocates. */
  u8!: Uint8Array;
  u32!: Uint32Array;
  f64!: Float64Array;
  view!: DataView;

  readonly #memory: WebAssembly.Memory;
  readonly #residents = new Set<Resident>();
  #top = FIRST_ADDRESS;
  #budget = BASE_BUDGET;
  #scratchAddress = FIRST_ADDRESS + BASE_BUDGET;

  constructor(exports: Exports, memory: WebAssembly.Memory) {
    this.exports = exports;
    this.#memory = memory;
    this.#makeViews();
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

  /** Finds zeroed room for a new block. It may evict every other block. */
  allocate(resident: Resident, bytes: number): number {
    if (this.#top + bytes > FIRST_ADDRESS + Math.min(this.#budget, MAX_BUDGET)) this.#evictAll();
    const address = this.#top;
    this.#raiseTop(address + bytes);
    this.#residents.add(resident);
    return address;
  }

  /** Takes an evicted block back. That shows it is in use, and without more budget a large working set would thrash. */
  readmit(resident: Resident, contents: Uint8Array): number {
    this.#budget += 2 * contents.length;
    const address = this.allocate(resident, contents.length);
    this.u8.set(contents, address);
    return address;
  }

  /** Lengthens a block where it lies, which is possible only for the topmost. */
  extend(address: number, bytes: number, newBytes: number): boolean {
    if (address + bytes !== this.#top) return false;
    this.#raiseTop(address + newBytes);
    return true;
  }

  /** Room below the top is not reused until the next eviction. */
  release(resident: Resident, address: number, bytes: number): void {
    if (this.#residents.delete(resident) && address + bytes === this.#top) this.#top = address;
  }

  #evictAll(): void {
    for (const resident of this.#residents) {
      resident.evict();
      this.#residents.delete(resident);
    }
    this.#top = FIRST_ADDRESS;
    this.#budget = BASE_BUDGET;
  }

  #raiseTop(top: number): void {
    const neverUsed = this.u8.length;
    this.#growTo(top);
    // The slack makes moves rare, since a kernel may have to clear its scratch after each.
    if (top > this.#scratchAddress) this.#scratchAddress = aligned(top * 1.125);
    this.u8.fill(0, this.#top, Math.min(top, neverUsed));
    this.#top = top;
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
