import type { Rows } from "../../input/bulk-input";
import { firstBadRow, writeRows } from "../../input/shape-encoding";
import { copyItems, makeTables } from "../columns";
import type { QuadtreeKernel, Results, TreeShape } from "../kernel";
import { build } from "./build";
import { closest } from "./closest";
import { pairs } from "./pairs";
import { query } from "./query";
import type { Store } from "./state";

/** A larger buffer is not kept for the next call. */
const MAX_KEPT_IDS = 1 << 24;

const sharedResults: Results = { ids: /* @__PURE__ */ new Uint32Array(0), start: 0, lastKey: 0.5 };
let keys = /* @__PURE__ */ new Float64Array(0);

function makeStore(capacity: number): Store {
  return Object.assign(makeTables(capacity), { nodes: new Float64Array(0), links: new Int32Array(0), rules: 0 });
}

export class TsKernel implements QuadtreeKernel {
  readonly results = sharedResults;
  #store: Store;

  constructor(capacity: number) {
    this.#store = makeStore(capacity);
  }

  tables(): Store {
    return this.#store;
  }

  reserve(capacity: number, idLimit: number): void {
    const store = makeStore(capacity);
    copyItems(this.#store, store, idLimit);
    this.#store = store;
  }

  stageRows({ values, format, isChecked }: Rows, count: number, heldOnly: boolean): number {
    return isChecked ? -1 : firstBadRow(values, count, format, heldOnly ? this.#store.flags : undefined);
  }

  writeRows({ values, format }: Rows, count: number): number {
    return writeRows(this.#store, values, count, format);
  }

  build(rules: number, first: number, count: number, root: number, shape: TreeShape): number {
    return build(this.#open(rules), first, count, root, shape);
  }

  pairs(rules: number, movingRoot: number, staticRoot: number): number {
    this.#idsFor(0);
    return pairs(this.#open(rules), sharedResults, movingRoot, staticRoot);
  }

  query(rules: number, treeCount: number): number {
    return query(this.#open(rules), this.#idsFor(this.#store.slots.length), treeCount);
  }

  closest(rules: number, treeCount: number, most: number, maxKey: number, dx: number, dy: number): number {
    if (keys.length < most) keys = new Float64Array(most);
    const count = closest(this.#open(rules), this.#idsFor(most), keys, treeCount, most, maxKey, dx, dy);
    if (count > 0) sharedResults.lastKey = keys[count - 1];
    return count;
  }

  free(): void {
    this.#idsFor(0);
  }

  #open(rules: number): Store {
    this.#store.rules = rules;
    return this.#store;
  }

  #idsFor(count: number): Uint32Array {
    const { length } = sharedResults.ids;
    if (length < count || length > MAX_KEPT_IDS) sharedResults.ids = new Uint32Array(count);
    return sharedResults.ids;
  }
}
