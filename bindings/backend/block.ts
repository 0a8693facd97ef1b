import type { Resident, Slot } from "./arena";
import { aligned, type Instance, outOfMemory } from "./instance";
import type { WasmModule } from "./module";

/** A larger block is too dear to copy in and out, and would leave the shared memory swollen for good. */
const MAX_SHARED_BYTES = 16 << 20;
/** A block is idle once this many bytes of new blocks, or twice its own size, have been made since its last use. */
const MIN_IDLE_BYTES = 4 << 20;

/**
 * All of one structure's state in wasm memory, zeroed at first. It may move between calls, so it holds offsets and
 * never addresses. Opening, making or growing any block of the same module may move it.
 */
export class Block<Exports> implements Resident {
  instance: Instance<Exports>;
  bytes: number;
  readonly #module: WasmModule<Exports>;
  readonly #maxSharedBytes: number;
  /** Undefined while evicted, when `#evicted` has the contents. */
  #slot: Slot | undefined;
  #evicted: Uint8Array | undefined;
  /** The instance's `bytesMade` at the last use. */
  #lastUsed = 0;
  /** Each eviction that proves mistaken doubles the time for which the block may lie unused. */
  #idleFactor = 1;

  constructor(module: WasmModule<Exports>, bytes: number, maxSharedBytes = MAX_SHARED_BYTES) {
    this.#module = module;
    this.#maxSharedBytes = maxSharedBytes;
    this.bytes = aligned(bytes);
    this.instance = this.#homeFor(this.bytes);
    this.#slot = this.instance.allocate(this, this.bytes);
    this.#countAsMade(this.bytes);
  }

  /** The block's address in `instance`, a multiple of 64. Every call into the kernel starts here. */
  open(): number {
    this.#lastUsed = this.instance.bytesMade;
    return (this.#slot ?? this.#restore()).address;
  }

  /** Keeps the contents and adds zeroes. The address and the instance may change; if it throws, it has not grown. */
  grow(minimumBytes: number): void {
    const bytes = aligned(minimumBytes);
    if (bytes <= this.bytes) return;
    this.open();
    const slot = this.#slot as Slot;
    const changesHome = this.bytes <= this.#maxSharedBytes && bytes > this.#maxSharedBytes;
    if (changesHome || !this.instance.extend(slot, bytes)) {
      const home = changesHome ? this.#homeFor(bytes) : this.instance;
      this.evict();
      this.instance.release(slot);
      this.#moveInto(home, bytes);
    }
    this.#countAsMade(bytes - this.bytes);
    this.bytes = bytes;
  }

  /** The owner must then drop the block. */
  free(): void {
    if (this.#slot) this.instance.release(this.#slot);
    this.#slot = undefined;
  }

  isIdle(): boolean {
    return this.instance.bytesMade - this.#lastUsed >= this.#idleFactor * Math.max(MIN_IDLE_BYTES, 2 * this.bytes);
  }

  evict(): void {
    const { address, end } = this.#slot as Slot;
    this.#evicted = this.instance.u8.slice(address, end);
    this.#slot = undefined;
  }

  #countAsMade(bytes: number): void {
    this.instance.bytesMade += bytes;
    this.#lastUsed = this.instance.bytesMade;
  }

  /** This does not count as making a block, or a large set in use would keep evicting itself. */
  #restore(): Slot {
    this.#idleFactor *= 2;
    return this.#moveInto(this.instance, this.bytes);
  }

  #moveInto(home: Instance<Exports>, bytes: number): Slot {
    const slot = home.allocate(this, bytes);
    home.u8.set(this.#evicted as Uint8Array, slot.address);
    this.instance = home;
    this.#slot = slot;
    this.#evicted = undefined;
    return slot;
  }

  #homeFor(bytes: number): Instance<Exports> {
    if (bytes <= this.#maxSharedBytes) return this.#module.shared();
    try {
      return this.#module.instantiate();
    } catch (cause) {
      throw outOfMemory(cause);
    }
  }
}
