import { NO_BAD_ROW } from "../../../../assembly/quadtree/constants";
import type { ClosestParams } from "../../../generated/quadtree";
import { copyItems, makeColumns } from "../columns";
import type { BuildRequest, Found, IdList, QuadtreeKernel, RowSource, RowsWritten } from "../kernel";
import { build } from "./build";
import { cellPairs } from "./cell-pairs";
import { closest } from "./closest";
import { PairOutput } from "./pair-output";
import { pairs } from "./pairs";
import { query } from "./query";
import { firstBadRow, writeRows } from "./rows";
import { type KernelState, reserveNodes } from "./state";

/** A larger buffer is not kept for the next call. */
const MAX_KEPT_IDS = 1 << 24;

const found: Found = {
  ids: /* @__PURE__ */ new Uint32Array(0),
  start: 0,
  keys: /* @__PURE__ */ new Float64Array(0),
  keysStart: 0,
};

const output = /* @__PURE__ */ new PairOutput(found);

function makeState(capacity: number): KernelState {
  return Object.assign(makeColumns(capacity), { nodes: new Float64Array(0), links: new Int32Array(0), rules: 0 });
}

function idsFor(count: number): Uint32Array {
  const { length } = found.ids;
  if (length < count || length > MAX_KEPT_IDS) found.ids = new Uint32Array(count);
  return found.ids;
}

export class TsKernel implements QuadtreeKernel {
  readonly found = found;
  #state: KernelState;

  constructor(capacity: number) {
    this.#state = makeState(capacity);
  }

  columns(): KernelState {
    return this.#state;
  }

  nodes(count: number): KernelState {
    reserveNodes(this.#state, count);
    return this.#state;
  }

  reserve(capacity: number, idLimit: number): void {
    const state = makeState(capacity);
    copyItems(this.#state, state, idLimit);
    this.#state = state;
  }

  writeRows(rows: RowSource, isUpdate: boolean): RowsWritten {
    const badRow = rows.isChecked ? NO_BAD_ROW : firstBadRow(rows);
    return { badRow, hasCircles: badRow === NO_BAD_ROW && writeRows(this.#state, rows, isUpdate) };
  }

  build(request: BuildRequest): number {
    return build(this.#open(request.rules), request);
  }

  pairs(rules: number, treeCount: number): number {
    idsFor(0);
    return pairs(this.#open(rules), output.start(), treeCount);
  }

  cellPairs(rules: number, ids: IdList): number {
    idsFor(0);
    return cellPairs(this.#open(rules), output.start(), ids);
  }

  query(rules: number, treeCount: number): number {
    return query(this.#open(rules), idsFor(this.#state.slots.length), treeCount);
  }

  closest(params: ClosestParams): number {
    if (found.keys.length < params.maxCount) found.keys = new Float64Array(params.maxCount);
    return closest(this.#open(params.rules), params, idsFor(params.maxCount), found.keys);
  }

  free(): void {
    idsFor(0);
  }

  #open(rules: number): KernelState {
    this.#state.rules = rules;
    return this.#state;
  }
}
