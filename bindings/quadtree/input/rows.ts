import { MAX_ITEMS, MIXED } from "../../../assembly/quadtree/constants";
import type { Outline } from "../../geometry/solid";
import { IdSet } from "../id-set";
import type { RowSource } from "../kernel/kernel";
import { strideOf } from "../kernel/row";

/** Buffers for more rows than this are left to the garbage collector. */
const MAX_KEPT_ROWS = 1 << 21;

export function checkItemCount(count: number): number {
  if (count <= MAX_ITEMS) return count;
  throw new RangeError(`A quadtree holds at most ${MAX_ITEMS} items, but this call needs ${count}.`);
}

/** They are held while users' callbacks run, so each call under way has its own. */
const spares: Rows[] = [];

/** Shapes as numbers, copied from the user's input. */
export class Rows implements RowSource {
  values: Float64Array = new Float64Array(4);
  count = 0;
  format: number = MIXED;
  isChecked = true;
  ids: Int32Array | undefined = undefined;
  layers: Int32Array | number[] | undefined = undefined;
  masks: Int32Array | number[] | undefined = undefined;
  /** By row; meant only where the row has POLYGON_MARK. */
  outlines: (Outline | undefined)[] = [];
  hasPolygons = false;
  /** The objects, by id, for an error to show. */
  objects: readonly unknown[] | undefined = undefined;
  /** Whether the option `ids` was given. If so: those ids, and one more than the highest. */
  hasLiveIds = false;
  readonly live = new IdSet();
  idLimit = 0;

  #ownValues = this.values;
  readonly #integers = { ids: new Int32Array(0), layers: new Int32Array(0), masks: new Int32Array(0) };

  static take(count: number): Rows {
    checkItemCount(count);
    const rows = spares.pop() ?? new Rows();
    rows.count = count;
    return rows;
  }

  /** Sets `values` to room for all rows, with anything in it. */
  makeValues(): Float64Array {
    if (this.#ownValues.length < 4 * this.count) this.#ownValues = new Float64Array(4 * this.#roomy());
    this.values = this.#ownValues;
    return this.values;
  }

  /** Sets one of the columns of integers to room for all rows, with anything in it. */
  makeColumn(name: "ids" | "layers" | "masks"): Int32Array {
    if (this.#integers[name].length < this.count) this.#integers[name] = new Int32Array(this.#roomy());
    this[name] = this.#integers[name];
    return this.#integers[name];
  }

  idOf(row: number): number {
    return this.ids ? this.ids[row] : row;
  }

  /** Drops the rows whose ids fail the test. */
  keepOnly(test: (id: number) => boolean): void {
    const { values, count, ids, layers, masks, outlines } = this;
    const stride = strideOf(this.format);
    const keptValues = this.makeValues();
    const keptIds = this.makeColumn("ids");
    this.count = 0;
    for (let row = 0; row < count; row++) {
      const id = ids ? ids[row] : row;
      if (!test(id)) continue;
      const kept = this.count++;
      keptIds[kept] = id;
      for (let i = 0; i < stride; i++) keptValues[stride * kept + i] = values[stride * row + i];
      if (layers) layers[kept] = layers[row];
      if (masks) masks[kept] = masks[row];
      if (row < outlines.length) outlines[kept] = outlines[row];
    }
  }

  /** Optional: rows that are not released, as when a callback throws, are just garbage. */
  release(): void {
    this.values = this.#ownValues;
    this.format = MIXED;
    this.isChecked = true;
    this.ids = this.layers = this.masks = this.objects = undefined;
    if (this.hasPolygons) this.outlines.fill(undefined, 0, this.count);
    this.hasPolygons = this.hasLiveIds = false;
    this.live.clear();
    if (this.count <= MAX_KEPT_ROWS) spares.push(this);
  }

  #roomy(): number {
    return this.count + (this.count >> 3);
  }
}
