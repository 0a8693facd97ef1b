import { Block } from "../backend/block";
import { aligned } from "../backend/instance";
import { WasmModule } from "../backend/module";
import { heapWasm } from "../generated/heap";
import { type HeapKernel, ROOT, SPARE_PLACES } from "./kernel";

/** See assembly/heap/index.ts. */
type Exports = Record<
  "push" | "pop" | "set" | "remove" | "priorityAt" | "pushMany" | "popMany" | "sort" | "dropFirst",
  (...args: number[]) => number
>;

export const heapModule = /* @__PURE__ */ new WasmModule<Exports>(heapWasm);

/** The block holds a header with the other two offsets, the keys, the ids, and the places by id. */
const KEYS_OFFSET = 64;

export class WasmKernel implements HeapKernel {
  readonly #block = new Block(heapModule, KEYS_OFFSET);
  /** A plain copy, since engines look up an instance's own exports slowly. */
  #exports = { ...this.#block.instance.exports };
  #idsOffset = KEYS_OFFSET;
  #placesOffset = KEYS_OFFSET;
  #idCapacity = 0;

  reserve(capacity: number, idCapacity: number): void {
    const idsOffset = KEYS_OFFSET + aligned(8 * (capacity + SPARE_PLACES));
    const placesOffset = idsOffset + aligned(4 * (capacity + SPARE_PLACES));
    const oldEnd = this.#placesOffset + 4 * this.#idCapacity;
    this.#block.grow(placesOffset + 4 * idCapacity);
    const address = this.#block.open();
    const { u8, u32, exports } = this.#block.instance;
    u8.copyWithin(address + placesOffset, address + this.#placesOffset, address + oldEnd);
    u8.copyWithin(address + idsOffset, address + this.#idsOffset, address + this.#placesOffset);
    u32[address >> 2] = this.#idsOffset = idsOffset;
    u32[(address >> 2) + 1] = this.#placesOffset = placesOffset;
    this.#idCapacity = idCapacity;
    this.#exports = { ...exports };
  }

  push(length: number, id: number, priority: number): void {
    this.#exports.push(this.#block.open(), length, id, priority);
  }

  pop(length: number): number {
    return this.#exports.pop(this.#block.open(), length) >>> 0;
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
    const input = instance.scratch(12 * ids.length);
    instance.f64.set(priorities, input >> 3);
    instance.u32.set(ids, (input >> 2) + 2 * ids.length);
    return this.#exports.pushMany(address, length, input, ids.length, sign, +(this.#idCapacity > 0));
  }

  popMany(length: number, count: number): Uint32Array {
    const address = this.#block.open();
    const { instance } = this.#block;
    const scratch = instance.scratch(4 * count);
    this.#exports.popMany(address, length, scratch, count, +(this.#idCapacity > 0));
    return instance.u32.slice(scratch >> 2, (scratch >> 2) + count);
  }

  sort(length: number): boolean {
    return this.#exports.sort(this.#block.open(), length, this.#block.instance.scratch(20 * length + 24)) !== 0;
  }

  firstIds(count: number): Uint32Array {
    const first = ((this.#block.open() + this.#idsOffset) >> 2) + ROOT;
    return this.#block.instance.u32.slice(first, first + count);
  }

  dropFirst(length: number, count: number): void {
    this.#exports.dropFirst(this.#block.open(), length, count, +(this.#idCapacity > 0));
  }

  forget(length: number): void {
    const places = (this.#block.open() + this.#placesOffset) >> 2;
    for (let place = ROOT; place < ROOT + length; place++) this.#block.instance.u32[places + this.idAt(place)] = 0;
  }

  free(): void {
    this.#block.free();
  }

  #read(offset: number, index: number): number {
    const address = this.#block.open();
    return this.#block.instance.u32[((address + offset) >> 2) + index];
  }
}
