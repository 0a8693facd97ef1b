import { KEYS_OFFSET, NOT_HELD, ROOT, SPARE_PLACES } from "../../../../assembly/heap/constants";
import { Block } from "../../../backend/block";
import { aligned } from "../../../backend/instance";
import { WasmModule } from "../../../backend/module";
import { type HeapExports, heapWasm, writeHeapLayout } from "../../../generated/heap";
import type { HeapKernel } from "../kernel";
import { sort } from "../ts/sort";

export const heapModule = /* @__PURE__ */ new WasmModule<HeapExports>(heapWasm);

const KEY_BYTES = 8;
const ID_BYTES = 4;

export class WasmKernel implements HeapKernel {
  readonly #block = new Block(heapModule, KEYS_OFFSET);
  /** A plain copy, since engines look up an instance's own exports slowly. */
  #exports = { ...this.#block.instance.exports };
  #idsOffset = KEYS_OFFSET;
  #placesOffset = KEYS_OFFSET;
  #idCapacity = 0;

  reserve(capacity: number, idCapacity: number): void {
    const idsOffset = KEYS_OFFSET + aligned(KEY_BYTES * (capacity + SPARE_PLACES));
    const placesOffset = idsOffset + aligned(ID_BYTES * (capacity + SPARE_PLACES));
    const oldEnd = this.#placesOffset + ID_BYTES * this.#idCapacity;
    this.#block.grow(placesOffset + ID_BYTES * idCapacity);
    const address = this.#block.open();
    const { u8, view, exports } = this.#block.instance;
    u8.copyWithin(address + placesOffset, address + this.#placesOffset, address + oldEnd);
    u8.copyWithin(address + idsOffset, address + this.#idsOffset, address + this.#placesOffset);
    writeHeapLayout(view, address, { idsOffset, placesOffset });
    this.#idsOffset = idsOffset;
    this.#placesOffset = placesOffset;
    this.#idCapacity = idCapacity;
    this.#exports = { ...exports };
  }

  push(length: number, id: number, priority: number): void {
    this.#exports.push(this.#block.open(), length, id, priority);
  }

  removeRoot(length: number): number {
    return this.#exports.removeRoot(this.#block.open(), length) >>> 0;
  }

  replaceRoot(length: number, id: number, priority: number): void {
    this.#exports.replaceRoot(this.#block.open(), length, id, priority);
  }

  runnerUp(length: number): number {
    return this.#exports.runnerUp(this.#block.open(), length);
  }

  set(length: number, id: number, priority: number): number {
    return this.#exports.set(this.#block.open(), length, id, priority);
  }

  remove(length: number, place: number): number {
    return this.#exports.remove(this.#block.open(), length, place);
  }

  placeOf(id: number): number {
    return this.#read(this.#placesOffset, id);
  }

  idAt(place: number): number {
    return this.#read(this.#idsOffset, place);
  }

  priorityAt(place: number): number {
    return this.#exports.priorityAt(this.#block.open(), place);
  }

  pushMany(length: number, ids: ArrayLike<number>, priorities: ArrayLike<number>, sign: number): number {
    const address = this.#block.open();
    const { instance } = this.#block;
    const input = instance.scratch((KEY_BYTES + ID_BYTES) * ids.length);
    instance.f64.set(priorities, input >> 3);
    instance.u32.set(ids, (input >> 2) + 2 * ids.length);
    return this.#exports.pushMany(address, length, input, ids.length, sign, this.#idCapacity > 0);
  }

  popMany(length: number, ids: Uint32Array): void {
    this.#exports.popMany(this.#block.open(), length, ids.length, this.#idCapacity > 0);
    ids.set(this.#idsFrom(ROOT + length - ids.length, ids.length));
    ids.reverse();
  }

  sort(length: number): void {
    const address = this.#block.open();
    let scratch: number;
    try {
      scratch = this.#block.instance.scratch(this.#exports.sortScratchBytes(length));
    } catch {
      this.#sortOutside(length);
      return;
    }
    this.#exports.sort(address, length, scratch);
  }

  takeSorted(length: number, ids: Uint32Array): void {
    ids.set(this.#idsFrom(ROOT, ids.length));
    this.#exports.dropFirst(this.#block.open(), length, ids.length, this.#idCapacity > 0);
  }

  forget(length: number): void {
    const places = (this.#block.open() + this.#placesOffset) >> 2;
    for (let place = ROOT; place < ROOT + length; place++)
      this.#block.instance.u32[places + this.idAt(place)] = NOT_HELD;
  }

  free(): void {
    this.#block.free();
  }

  /** Where wasm memory cannot grow, the twin sorts a copy, so that ties still leave in the same order. */
  #sortOutside(length: number): void {
    const ids = new Int32Array(this.#idsFrom(0, ROOT + length));
    const keys = Float64Array.from(ids, (_, place) => this.priorityAt(place));
    sort({ keys, ids, places: undefined }, length);
    for (let i = 0; i < length; i++) this.push(i, ids[ROOT + i], keys[ROOT + i]);
  }

  #idsFrom(place: number, count: number): Uint32Array {
    const first = ((this.#block.open() + this.#idsOffset) >> 2) + place;
    return this.#block.instance.u32.subarray(first, first + count);
  }

  #read(offset: number, index: number): number {
    const address = this.#block.open();
    return this.#block.instance.u32[((address + offset) >> 2) + index];
  }
}
