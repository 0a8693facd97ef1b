import {
  ITEMS_PER_GRID_CELL,
  MAX_LEVELS,
  MAX_ROUNDS,
  NO_BAD_ROW,
  OUT_OF_MEMORY,
} from "../../../../assembly/quadtree/constants";
import { Block } from "../../../backend/block";
import { aligned, outOfMemory } from "../../../backend/instance";
import { WasmModule } from "../../../backend/module";
import {
  BUILD_PARAMS_BYTES,
  CLOSEST_PARAMS_BYTES,
  type ClosestParams,
  type Layout,
  NODE_BYTES,
  type QuadtreeExports,
  quadtreeWasm,
  ROW_BATCH_BYTES,
  writeBuildParams,
  writeClosestParams,
  writeLayout,
  writeRowBatch,
} from "../../../generated/quadtree";
import { copyItems, type ItemColumns, layOut, makeColumns, renewedNodes, viewColumns } from "../columns";
import type { BuildRequest, Found, IdList, QuadtreeKernel, RowSource, RowsWritten } from "../kernel";
import type { Nodes } from "../nodes";
import { strideOf } from "../row";

export const quadtreeModule = /* @__PURE__ */ new WasmModule<QuadtreeExports>(quadtreeWasm);

/** Rows cross into wasm this many at a time, so that the copy stays in the processor's cache. */
const ROWS_PER_BATCH = 16_384;

function makeBlock(layout: Layout): Block<QuadtreeExports> {
  // Enough nodes for leaves that are half full, and for renewals. A build that runs out asks for more.
  const nodeCount = 16 + (layout.probe >> 3) + Math.ceil(1.5 * renewedNodes(layout.probe));
  const block = new Block(quadtreeModule, layout.nodes + NODE_BYTES * nodeCount);
  const address = block.open();
  writeLayout(block.instance.view, address, layout);
  return block;
}

/** Each call lays out its scratch as its record of parameters, if it has one, and then its working space. */
export class WasmKernel implements QuadtreeKernel {
  readonly found: Found;
  #layout: Layout;
  #block: Block<QuadtreeExports>;
  #columns!: ItemColumns;
  #viewedAddress = 0;
  #viewedMemory: Uint8Array | undefined;

  constructor(capacity: number) {
    this.#layout = layOut(capacity);
    this.#block = makeBlock(this.#layout);
    this.found = { ids: this.#block.instance.u32, start: 0, keys: this.#block.instance.f64, keysStart: 0 };
  }

  columns(): ItemColumns {
    const address = this.#block.open();
    if (address !== this.#viewedAddress || this.#block.instance.u8 !== this.#viewedMemory) this.#view(address);
    return this.#columns;
  }

  nodes(count: number): Nodes {
    this.#block.grow(this.#layout.nodes + NODE_BYTES * count);
    const start = this.#block.open() + this.#layout.nodes;
    const { f64, u32 } = this.#block.instance;
    return { nodes: f64.subarray(start >> 3), links: new Int32Array(u32.buffer, start) };
  }

  reserve(capacity: number, idLimit: number): void {
    // The new block may evict the old, so the items wait outside meanwhile.
    const waiting = idLimit > 0 && makeColumns(idLimit);
    if (waiting) copyItems(this.columns(), waiting, idLimit);
    const layout = layOut(capacity);
    const block = makeBlock(layout);
    this.#block.free();
    this.#block = block;
    this.#layout = layout;
    this.#viewedAddress = 0;
    if (waiting) copyItems(waiting, this.columns(), idLimit);
  }

  writeRows({ values, count, format, ids, isChecked }: RowSource, isUpdate: boolean): RowsWritten {
    const address = this.#block.open();
    const { instance } = this.#block;
    const stride = strideOf(format);
    // The kernel reads a circle's row as if it had a fourth number.
    const valueBytes = 8 * (stride * Math.min(count, ROWS_PER_BATCH) + 1);
    const batch = instance.scratch(aligned(ROW_BATCH_BYTES) + valueBytes + (ids ? 4 * count : 0));
    const valuesAt = batch + aligned(ROW_BATCH_BYTES);
    const idsAt = ids ? valuesAt + valueBytes : 0;
    if (ids) instance.u32.set(ids.subarray(0, count), idsAt >> 2);
    let copiedRow = -1;
    const batchFrom = (firstRow: number): number => {
      if (firstRow === copiedRow) return batch;
      const size = Math.min(count - firstRow, ROWS_PER_BATCH);
      instance.f64.set(values.subarray(stride * firstRow, stride * (firstRow + size)), valuesAt >> 3);
      writeRowBatch(instance.view, batch, { values: valuesAt, ids: idsAt, count: size, firstRow, format, isUpdate });
      copiedRow = firstRow;
      return batch;
    };

    // Every row is checked before any is written.
    for (let firstRow = 0; firstRow < count && !isChecked; firstRow += ROWS_PER_BATCH) {
      const badRow = instance.exports.firstBadRow(batchFrom(firstRow));
      if (badRow !== NO_BAD_ROW) return { badRow: firstRow + badRow, hasCircles: false };
    }
    let hasCircles = false;
    for (let firstRow = 0; firstRow < count; firstRow += ROWS_PER_BATCH) {
      if (instance.exports.writeRows(address, batchFrom(firstRow)) === 1) hasCircles = true;
    }
    return { badRow: NO_BAD_ROW, hasCircles };
  }

  build(request: BuildRequest): number {
    const { rules, first, count, root, slotsPerLeaf, world } = request;
    const block = this.#block;
    const address = block.open();
    const { instance } = block;
    // A spare id and a code for each item, and a table of cells for each round.
    const cellBytes = 4 * (Math.min(count >> 1, 1 << (2 * MAX_LEVELS)) + 8);
    const params = instance.scratch(aligned(BUILD_PARAMS_BYTES) + 6 * count + MAX_ROUNDS * cellBytes);
    const nodeCapacity = this.#nodeCapacity();
    writeBuildParams(instance.view, params, {
      worldX: world?.x ?? 0,
      worldY: world?.y ?? 0,
      worldWidth: world?.width ?? 0,
      worldHeight: world?.height ?? 0,
      hasWorld: world !== undefined,
      rules,
      first,
      count,
      root,
      nodeCapacity,
      slotsPerLeaf,
    });
    const end = instance.exports.build(address, params, params + aligned(BUILD_PARAMS_BYTES));
    if (end <= nodeCapacity) return end;
    block.grow(block.bytes + NODE_BYTES * nodeCapacity);
    // The order of pairs follows from the order of the ids, so the second try must start as the first did.
    this.columns()
      .slots.subarray(first, first + count)
      .sort();
    return this.build(request);
  }

  pairs(rules: number, treeCount: number): number {
    const address = this.#block.open();
    const { instance } = this.#block;
    const scratch = instance.scratch(0);
    return this.#foundPairs(scratch, instance.exports.pairs(address, scratch, rules, treeCount));
  }

  cellPairs(rules: number, ids: IdList): number {
    const address = this.#block.open();
    const { instance } = this.#block;
    // Two ids and two rounded boxes for each item, and the starts of the rows and of the cells.
    const workBytes = aligned((24 + 8 / ITEMS_PER_GRID_CELL) * ids.size + 128);
    const scratch = instance.scratch(workBytes);
    ids.writeTo(new Int32Array(instance.u8.buffer, scratch, ids.size), 0);
    const output = scratch + workBytes;
    return this.#foundPairs(output, instance.exports.cellPairs(address, scratch, output, rules, ids.size));
  }

  query(rules: number, treeCount: number): number {
    const address = this.#block.open();
    const { instance } = this.#block;
    const scratch = instance.scratch(4 * (this.#layout.slotCount + this.#nodeCapacity()));
    this.#foundAt(scratch);
    return instance.exports.query(address, scratch, rules, treeCount);
  }

  closest(params: ClosestParams): number {
    const address = this.#block.open();
    const { instance } = this.#block;
    const paramsAt = instance.scratch(aligned(CLOSEST_PARAMS_BYTES) + (8 + 4) * params.maxCount);
    const keysAt = paramsAt + aligned(CLOSEST_PARAMS_BYTES);
    writeClosestParams(instance.view, paramsAt, params);
    this.#foundAt(keysAt + 8 * params.maxCount);
    this.found.keys = instance.f64;
    this.found.keysStart = keysAt >> 3;
    return instance.exports.closest(address, paramsAt, keysAt);
  }

  free(): void {
    this.#block.free();
  }

  #nodeCapacity(): number {
    return (this.#block.bytes - this.#layout.nodes) / NODE_BYTES;
  }

  /** After a call that may have grown the memory. */
  #foundPairs(address: number, count: number): number {
    this.#block.instance.renewViews();
    if (count === OUT_OF_MEMORY) throw outOfMemory();
    this.#foundAt(address);
    return count;
  }

  #foundAt(address: number): void {
    this.found.ids = this.#block.instance.u32;
    this.found.start = address >> 2;
  }

  #view(address: number): void {
    this.#viewedAddress = address;
    this.#viewedMemory = this.#block.instance.u8;
    this.#columns = viewColumns(this.#viewedMemory.buffer, address, this.#layout);
  }
}
