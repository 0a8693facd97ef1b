import { Block } from "../../../backend/block";
import { aligned } from "../../../backend/instance";
import { WasmModule } from "../../../backend/module";
import { BODIES_BYTES, type CrowdExports, crowdWasm, writeBodies } from "../../../generated/crowd";
import { type Capacity, type Columns, makeColumns } from "../columns";
import type { Kernel } from "../kernel";

export const crowdModule = /* @__PURE__ */ new WasmModule<CrowdExports>(crowdWasm);

/** A larger crowd gets memory of its own. In the shared one it would leave as much again behind as it grew. */
const MAX_SHARED_BYTES = 1 << 20;

/** Lays the columns out after their record. `floats` and `ints` get each one's address and length. */
function layOut<F, I>(
  capacity: Capacity,
  start: number,
  floats: (address: number, length: number) => F,
  ints: (address: number, length: number) => I,
) {
  let end = start + aligned(BODIES_BYTES);
  const take = (bytes: number): number => {
    end += aligned(bytes);
    return end - aligned(bytes);
  };
  const columns = makeColumns(
    capacity,
    (length) => floats(take(8 * length), length),
    (length) => ints(take(4 * length), length),
  );
  return { columns, end };
}

const addressOf = (address: number): number => address;

export class WasmKernel implements Kernel {
  #capacity: Capacity;
  readonly #block: Block<CrowdExports>;
  #exports: CrowdExports;
  #address = 0;
  #columns: Columns | undefined;

  constructor(capacity: Capacity) {
    this.#capacity = capacity;
    this.#block = new Block(crowdModule, layOut(capacity, 0, addressOf, addressOf).end, MAX_SHARED_BYTES);
    this.#exports = { ...this.#block.instance.exports };
  }

  resize(capacity: Capacity): void {
    this.#block.grow(layOut(capacity, 0, addressOf, addressOf).end);
    this.#capacity = capacity;
    this.#exports = { ...this.#block.instance.exports };
    this.#columns = undefined;
  }

  /** The record and the views are made again if the block has moved, or if growth has emptied the views. */
  open(): Columns {
    const address = this.#block.open();
    return address === this.#address && this.#columns?.rows.length ? this.#columns : this.#mapAt(address);
  }

  sortBodies(idLimit: number): number {
    return this.#exports.sortBodies(this.#address, idLimit);
  }

  findNeighbours(awakeCount: number, capacity: number): number {
    return this.#exports.findNeighbours(this.#address, awakeCount, capacity);
  }

  moveBodies(awakeCount: number): void {
    this.#exports.moveBodies(this.#address, awakeCount);
  }

  isVacant(ownId: number): boolean {
    return this.#exports.isVacant(this.#address, ownId) === 1;
  }

  free(): void {
    this.#block.free();
  }

  #mapAt(address: number): Columns {
    const { view } = this.#block.instance;
    writeBodies(view, address, layOut(this.#capacity, address, addressOf, addressOf).columns);
    this.#address = address;
    this.#columns = layOut<Float64Array, Int32Array>(
      this.#capacity,
      address,
      (start, length) => new Float64Array(view.buffer, start, length),
      (start, length) => new Int32Array(view.buffer, start, length),
    ).columns;
    return this.#columns;
  }
}
