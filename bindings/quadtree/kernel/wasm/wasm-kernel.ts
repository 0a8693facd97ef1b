import { Block } from "../../../backend/block";
import { outOfMemory } from "../../../backend/instance";
import { WasmModule } from "../../../backend/module";
import { quadtreeWasm } from "../../../generated/quadtree";
import type { Rows } from "../../input/bulk-input";
import { copyItems, type Layout, layOut, makeTables, type Tables, viewTables } from "../columns";
import { MAX_ROUNDS, type QuadtreeKernel, type Results, type TreeShape } from "../kernel";

/** See assembly/quadtree. Each takes the block's address and the scratch address first. */
type Exports = Record<
  "firstBadRow" | "writeRows" | "build" | "pairs" | "query" | "closest",
  (...args: number[]) => number
>;

export const quadtreeModule = /* @__PURE__ */ new WasmModule<Exports>(quadtreeWasm);

const NODE_BYTES = 64;
const MAX_CELLS = 65_536;

function makeBlock(layout: Layout): Block<Exports> {
  // Enough nodes for leaves that are half full. A build that runs out asks for more.
  const block = new Block(quadtreeModule, layout.nodes + NODE_BYTES * (16 + (layout.probe >> 3)));
  block.instance.u32.set(Object.values(layout), block.open() / 4);
  return block;
}

export class WasmKernel implements QuadtreeKernel {
  readonly results: Results;
  #layout: Layout;
  #block: Block<Exports>;
  #tables!: Tables;
  #viewedAddress = 0;
  #viewedMemory: Uint8Array | undefined;

  constructor(capacity: number) {
    this.#layout = layOut(capacity);
    this.#block = makeBlock(this.#layout);
    this.results = { ids: this.#block.instance.u32, start: 0, lastKey: 0.5 };
  }

  tables(): Tables {
    const address = this.#block.open();
    if (address !== this.#viewedAddress || this.#block.instance.u8 !== this.#viewedMemory) this.#view(address);
    return this.#tables;
  }

  reserve(capacity: number, idLimit: number): void {
    // The new block may evict the old, so the items wait outside meanwhile.
    const waiting = idLimit > 0 && makeTables(idLimit);
    if (waiting) copyItems(this.tables(), waiting, idLimit);
    const layout = layOut(capacity);
    const block = makeBlock(layout);
    this.#block.free();
    this.#block = block;
    this.#layout = layout;
    this.#viewedAddress = 0;
    if (waiting) copyItems(waiting, this.tables(), idLimit);
  }

  stageRows({ values, stride, format, isChecked }: Rows, count: number, heldOnly: boolean): number {
    const address = this.#block.open();
    const { instance } = this.#block;
    // The kernel reads a circle's row as if it had a fourth number.
    const scratch = instance.scratch(8 * stride * count + 8);
    instance.f64.set(values.subarray(0, stride * count), scratch >> 3);
    return isChecked ? -1 : instance.exports.firstBadRow(address, scratch, count, format, +heldOnly);
  }

  writeRows({ format }: Rows, count: number): number {
    const { instance } = this.#block;
    return instance.exports.writeRows(this.#block.open(), instance.scratch(0), count, format);
  }

  build(rules: number, first: number, count: number, root: number, { slotsPerLeaf, bounds }: TreeShape): number {
    const block = this.#block;
    const address = block.open();
    // A spare id and a code for each item, and a table of cells for each round.
    const scratch = block.instance.scratch(6 * count + 4 * MAX_ROUNDS * (Math.min(count >> 1, MAX_CELLS) + 8));
    const nodeCapacity = (block.bytes - this.#layout.nodes) / NODE_BYTES;
    const end = block.instance.exports.build(
      address,
      scratch,
      rules,
      first,
      count,
      root,
      nodeCapacity,
      slotsPerLeaf,
      bounds ? bounds.x : 0,
      bounds ? bounds.y : 0,
      bounds ? bounds.width : -1,
      bounds ? bounds.height : -1,
    );
    if (end <= nodeCapacity) return end;
    block.grow(block.bytes + NODE_BYTES * nodeCapacity);
    // The order of pairs follows from the order of the ids, so the second try must start as the first did.
    this.tables()
      .slots.subarray(first, first + count)
      .sort();
    return this.build(rules, first, count, root, { slotsPerLeaf, bounds });
  }

  pairs(rules: number, movingRoot: number, staticRoot: number): number {
    const address = this.#block.open();
    const { instance } = this.#block;
    const scratch = instance.scratch(0);
    const count = instance.exports.pairs(address, scratch, rules, movingRoot, staticRoot);
    instance.renewViews();
    if (count < 0) throw outOfMemory();
    this.#resultsAt(scratch);
    return count;
  }

  query(rules: number, treeCount: number): number {
    const address = this.#block.open();
    const { instance } = this.#block;
    // Four bytes for each slot, and then for each node.
    const idBytes = this.#layout.marks - this.#layout.slots;
    const scratch = instance.scratch(idBytes + ((this.#block.bytes - this.#layout.nodes) >> 4));
    this.#resultsAt(scratch);
    return instance.exports.query(address, scratch, rules, treeCount, scratch + idBytes);
  }

  closest(rules: number, treeCount: number, most: number, maxKey: number, dx: number, dy: number): number {
    const address = this.#block.open();
    const { instance } = this.#block;
    const scratch = instance.scratch(12 * most);
    const count = instance.exports.closest(address, scratch, rules, treeCount, most, maxKey, dx, dy);
    this.#resultsAt(scratch + 8 * most);
    this.results.lastKey = instance.f64[(scratch >> 3) + count - 1];
    return count;
  }

  free(): void {
    this.#block.free();
  }

  #resultsAt(address: number): void {
    this.results.ids = this.#block.instance.u32;
    this.results.start = address >> 2;
  }

  #view(address: number): void {
    this.#viewedAddress = address;
    this.#viewedMemory = this.#block.instance.u8;
    this.#tables = viewTables(this.#viewedMemory.buffer, address, this.#layout);
  }
}
