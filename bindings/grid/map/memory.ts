import type { Block } from "../../backend/block";
import type { GridExports } from "../../generated/grid";

/**
 * The bytes of one layer, in wasm memory or in a plain buffer. Parts are added and never taken away. Wasm memory may
 * move, so `bytes`, `view` and `f64` are only good from `open()` until something else uses it.
 */
export class Memory {
  readonly block: Block<GridExports> | undefined;
  /** In the block's instance. */
  address = 0;
  bytes!: Uint8Array;
  view!: DataView;
  f64!: Float64Array;
  #used: number;
  /** The wasm memory that the views were made from. */
  #source: Uint8Array | undefined;

  /** The first `used` bytes are taken. */
  constructor(store: Block<GridExports> | ArrayBuffer, used: number) {
    this.#used = used;
    this.block = store instanceof ArrayBuffer ? undefined : store;
    if (store instanceof ArrayBuffer) this.#attach(store, store.byteLength);
    this.open();
  }

  open(): void {
    const { block } = this;
    if (block === undefined) return;
    const address = block.open();
    if (address === this.address && this.#source === block.instance.u8) return;
    this.address = address;
    this.#source = block.instance.u8;
    this.#attach(this.#source.buffer, block.bytes);
  }

  /** The offset of that many more bytes, which are zero. It may replace `bytes`, `view` and `f64`. */
  allocate(bytes: number): number {
    const offset = this.#used;
    const end = offset + Math.ceil(bytes / 16) * 16;
    // Slack keeps a run of small parts from copying the large ones each time.
    if (end > this.bytes.length) this.#grow(bytes < offset / 16 ? end + 16 * Math.ceil(offset / 128) : end);
    this.#used = end;
    return offset;
  }

  #grow(bytes: number): void {
    if (this.block) {
      this.block.grow(bytes);
      this.#source = undefined;
      this.open();
    } else {
      const earlier = this.bytes;
      this.#attach(new ArrayBuffer(bytes), bytes);
      this.bytes.set(earlier);
    }
  }

  #attach(buffer: ArrayBufferLike, length: number): void {
    this.bytes = new Uint8Array(buffer, this.address, length);
    this.view = new DataView(buffer, this.address, length);
    this.f64 = new Float64Array(buffer, this.address, length >> 3);
  }
}
