import { aligned, type Instance, outOfMemory } from "./instance";
import type { WasmModule } from "./module";

/** A larger block is too dear to copy in and out, and would leave the shared memory swollen for good. */
const MAX_SHARED_BYTES = 16 << 20;

/**
 * All of one structure's state in wasm memory, zeroed at first. It may move between calls, so it holds offsets and
 * never addresses. Opening, making or growing any block of the same module may move it.
 */
export class Block<Exports> {
  instance: Instance<Exports>;
  bytes: number;
  readonly #module: WasmModule<Exports>;
  /** 0 while evicted. */
  #address: number;
  #evicted: Uint8Array | undefined;

  constructor(module: WasmModule<Exports>, bytes: number) {
    this.#module = module;
    this.bytes = aligned(bytes);
    this.instance = this.#homeFor(this.bytes);
    this.#address = this.instance.allocate(this, this.bytes);
  }

  /** The block's address in `instance`, a multiple of 64. Every call into the kernel starts here. */
  open(): number {
    return this.#address !== 0 ? this.#address : this.#restore();
  }

  /** Keeps the contents and adds zeroes. The address and the instance may change; if it throws, nothing has. */
  grow(minimumBytes: number): void {
    const bytes = aligned(minimumBytes);
    if (bytes <= this.bytes) return;
    const address = this.open();
    const changesHome = this.bytes <= MAX_SHARED_BYTES && bytes > MAX_SHARED_BYTES;
    if (changesHome || !this.instance.extend(address, this.bytes, bytes)) {
      const home = this.#homeFor(bytes);
      this.evict();
      this.instance.release(this, address, this.bytes);
      this.#address = home.allocate(this, bytes);
      home.u8.set(this.#evicted as Uint8Array, this.#address);
      this.#evicted = undefined;
      this.instance = home;
    }
    this.bytes = bytes;
  }

  /** The owner must then drop the block. */
  free(): void {
    this.instance.release(this, this.#address, this.bytes);
  }

  evict(): void {
    this.#evicted = this.instance.u8.slice(this.#address, this.#address + this.bytes);
    this.#address = 0;
  }

  #restore(): number {
    this.#address = this.instance.readmit(this, this.#evicted as Uint8Array);
    this.#evicted = undefined;
    return this.#address;
  }

  #homeFor(bytes: number): Instance<Exports> {
    if (bytes <= MAX_SHARED_BYTES) return this.#module.shared();
    try {
      return this.#module.instantiate();
    } catch (cause) {
      throw outOfMemory(cause);
    }
  }
}
