import {
  ALL_LAYERS,
  DEFAULT_LAYER,
  HAS_CIRCLES,
  HAS_LAYERS,
  HAS_MOVED,
  JUST_MOVED,
  MAX_ITEMS,
  NO_BAD_ROW,
  STATIC,
  STRICT,
} from "../../../assembly/quadtree/constants";
import { lengthened } from "../../common/arrays";
import { rejectNumber } from "../../common/checks";
import { IdSet } from "../id-set";
import { rejectRow } from "../input/bulk-input";
import type { Settings } from "../input/options";
import { checkItemCount, Rows } from "../input/rows";
import { copyItem, type ItemColumns } from "../kernel/columns";
import type { QuadtreeKernel } from "../kernel/kernel";
import { recordMotion } from "../kernel/motion";
import { TsKernel } from "../kernel/ts/ts-kernel";
import { WasmKernel } from "../kernel/wasm/wasm-kernel";
import type { ItemOptions } from "../types";
import { ItemShapes } from "./shapes";
import { TreeStack } from "./tree-stack";
import { UpdateClock } from "./update-clock";

const FIRST_CAPACITY = 15;
/** A `Quadtree` reuses no id until it closes the gaps between them, so it needs more ids than items. */
export const MAX_IDS = MAX_ITEMS + (MAX_ITEMS >> 3);

/** A cache that has to follow the items. */
export interface ItemWatcher {
  /** After the item was changed or removed. */
  edited(id: number): void;
  editedAll(): void;
}

/** The items of one quadtree, by id, and every edit to them. Its input has been read already, so no user's code runs. */
export class Items {
  readonly kernel: QuadtreeKernel;
  readonly trees: TreeStack = new TreeStack(this);
  readonly shapes = new ItemShapes();
  readonly updates = new UpdateClock();
  readonly moving = new IdSet();
  readonly statics = new IdSet();
  settings: Settings;
  /** Every id held is below this. */
  idLimit = 0;
  capacity = 0;
  /** Counts removals, so that a reused id can be told from the item that had it before. */
  clock = 0;
  watcher: ItemWatcher | undefined = undefined;

  /** HAS_CIRCLES and HAS_LAYERS. */
  #contents = 0;
  /** Ids below `idLimit` that are not held. Those that the option `ids` leaves out are listed only when needed. */
  readonly #freeIds = new IdSet();
  #clearedAt = 0;
  #removedAt: Float64Array = new Float64Array(0);

  constructor(settings: Settings) {
    this.settings = settings;
    this.kernel = settings.backend === "wasm" ? new WasmKernel(FIRST_CAPACITY) : new TsKernel(FIRST_CAPACITY);
    this.#setCapacity(FIRST_CAPACITY);
  }

  get size(): number {
    return this.moving.size + this.statics.size;
  }

  get rules(): number {
    return this.settings.touching ? this.#contents : this.#contents | STRICT;
  }

  has(id: number): boolean {
    return Number.isInteger(id) && id >= 0 && id < this.idLimit && (this.moving.has(id) || this.statics.has(id));
  }

  checkHeld(name: string, id: number): number {
    return this.has(id) ? id : rejectNumber(name, id, "the id of an item in the quadtree");
  }

  /** The moving ids, and then the static ones. */
  heldIds(target: Int32Array = new Int32Array(this.size)): Int32Array {
    this.statics.writeTo(target, this.moving.writeTo(target, 0));
    return target;
  }

  wasRemovedSince(id: number, time: number): boolean {
    return this.#clearedAt > time || (id < this.#removedAt.length && this.#removedAt[id] > time);
  }

  /** The lowest id that is not held, so that it does not depend on the order of earlier removals. */
  lowestFreeId(): number {
    const free = this.#freeIds;
    if (this.size === this.idLimit) return this.idLimit;
    if (this.size + free.size < this.idLimit) for (let id = 0; id < this.idLimit; id++) if (!this.has(id)) free.add(id);
    return free.lowest();
  }

  /** `id` is not held, and is at most `idLimit`. */
  add(row: Rows, options: ItemOptions | undefined, id = this.lowestFreeId()): number {
    checkItemCount(this.size + 1);
    if (id === this.capacity) this.#reserve(id + 1);
    if (id === this.idLimit) this.idLimit++;
    else this.#freeIds.delete(id);
    const columns = this.kernel.columns();
    this.#write(columns, id, row, 0, false);
    this.#hold(columns, id);
    this.trees.added(columns, id);
    if (options !== undefined) this.configure(id, options);
    return id;
  }

  update(id: number, rows: Rows, row = 0, columns = this.kernel.columns()): void {
    const isStatic = (columns.flags[id] & STATIC) !== 0;
    // Games that pass every shape on every frame should not pay for filing the scenery again.
    if (isStatic && this.shapes.matches(columns, id, rows, row)) recordMotion(columns, id, columns.flags[id], 0, 0);
    else {
      this.#write(columns, id, rows, row, true);
      this.trees.edited(columns, id, isStatic);
    }
    this.updates.updated(columns, id);
    this.watcher?.edited(id);
  }

  /** Gives the held ids from `first` on the lowest ones there, in the same order. `moved` hears of each that changes. */
  closeGaps(first: number, moved: (from: number, to: number) => void): void {
    const columns = this.kernel.columns();
    let to = first;
    for (let from = first; from < this.idLimit; from++) {
      this.#freeIds.delete(from);
      if (!this.has(from)) continue;
      if (from !== to) {
        this.#changeId(columns, from, to);
        moved(from, to);
      }
      to++;
    }
    this.idLimit = to;
    this.shapes.polygons.forgetFrom(to);
  }

  configure(id: number, { layer, mask, static: isStatic }: ItemOptions): void {
    const columns = this.kernel.columns();
    if (isStatic !== undefined && isStatic !== this.statics.has(id)) {
      columns.flags[id] ^= STATIC;
      (isStatic ? this.moving : this.statics).delete(id);
      (isStatic ? this.statics : this.moving).add(id);
      this.trees.edited(columns, id, isStatic);
    }
    this.#setLayers(columns, id, layer, mask);
  }

  remove(id: number): void {
    this.#removedAt = lengthened(this.#removedAt, this.capacity);
    this.#removedAt[id] = ++this.clock;
    this.#release(this.kernel.columns(), id);
    this.#freeIds.add(id);
  }

  clear(): void {
    this.#forgetIds();
    this.shapes.polygons.forgetFrom(0);
  }

  /** Replaces all items. */
  load(rows: Rows): void {
    const { count, ids, layers, masks } = rows;
    const idLimit = ids ? rows.idLimit : count;
    if (idLimit > this.capacity) this.#reserve(idLimit);
    const circleRule = this.#writeRows(rows, false);
    this.#forgetIds();
    this.#contents = circleRule | (layers || masks ? HAS_LAYERS : 0);
    this.idLimit = idLimit;
    const columns = this.kernel.columns();
    // The solids are kept to be written over, since `collide` loads the same polygons each frame.
    this.shapes.polygons.forgetFrom(rows.hasPolygons ? idLimit : 0);
    this.shapes.finishRows(columns, rows, false);
    if (ids) for (let row = 0; row < count; row++) this.#hold(columns, ids[row]);
    else {
      this.moving.fill(count);
      columns.layers.fill(DEFAULT_LAYER, 0, count);
      columns.masks.fill(ALL_LAYERS, 0, count);
    }
    if (layers) for (let row = 0; row < count; row++) columns.layers[ids ? ids[row] : row] = layers[row];
    if (masks) for (let row = 0; row < count; row++) columns.masks[ids ? ids[row] : row] = masks[row];
  }

  /** Empty rows for the moving items. */
  takeMovingRows(): Rows {
    const rows = Rows.take(this.moving.size);
    if (rows.count < this.idLimit) this.moving.writeTo(rows.makeColumn("ids"), 0);
    return rows;
  }

  /** Empty rows for all items, to be read from input that has `rowCount`. */
  takeHeldRows(rowCount: number): Rows {
    const rows = Rows.take(this.size);
    let needed = rows.count;
    if (rows.count < this.idLimit) {
      const ids = this.heldIds(rows.makeColumn("ids"));
      needed = Math.max(ids[this.moving.size - 1] ?? -1, ids[rows.count - 1] ?? -1) + 1;
    }
    if (rowCount >= needed) return rows;
    throw new RangeError(`Expected shapes to have ${needed} rows, up to the highest id held, but it has ${rowCount}.`);
  }

  /** Each row moves its item, unless a user's code has removed that since `clock` was `time`, while the rows were being read. */
  updateAll(rows: Rows, time: number): void {
    if (rows.hasLiveIds && rows.idLimit > this.capacity) this.#reserve(rows.idLimit);
    if (!rows.hasLiveIds && this.clock !== time) rows.keepOnly((id) => !this.wasRemovedSince(id, time));
    this.#contents |= this.#writeRows(rows, true);
    this.updates.updatedAll();
    this.trees.movingChanged();
    this.watcher?.editedAll();
    const columns = this.kernel.columns();
    this.shapes.finishRows(columns, rows, true);
    if (rows.hasLiveIds) this.#holdExactly(columns, rows);
    const { count, layers, masks } = rows;
    if (this.statics.size === 0 && !layers && !masks) return;
    for (let row = 0; row < count; row++) {
      const id = rows.idOf(row);
      if (columns.flags[id] & STATIC) this.update(id, rows, row, columns);
      if (layers || masks) this.#setLayers(columns, id, layers?.[row], masks?.[row]);
    }
  }

  /** Clears first, so that a visit of pairs that is under way ends. */
  dispose(): void {
    this.statics.clear();
    this.clear();
    this.kernel.free();
  }

  #hold(columns: ItemColumns, id: number): void {
    this.moving.add(id);
    columns.layers[id] = DEFAULT_LAYER;
    columns.masks[id] = ALL_LAYERS;
    columns.flags[id] &= ~(HAS_MOVED | JUST_MOVED);
    this.updates.added(columns, id);
  }

  #release({ flags, treeOfItem }: ItemColumns, id: number): void {
    const wasStatic = this.statics.has(id);
    (wasStatic ? this.statics : this.moving).delete(id);
    this.trees.removed(treeOfItem, id, wasStatic);
    this.shapes.polygons.forget(id);
    flags[id] = 0;
    this.watcher?.edited(id);
  }

  #changeId(columns: ItemColumns, from: number, to: number): void {
    const isStatic = this.statics.has(from);
    copyItem(columns, from, columns, to);
    this.shapes.polygons.copy(from, to);
    this.#release(columns, from);
    (isStatic ? this.statics : this.moving).add(to);
    this.trees.added(columns, to, isStatic);
    this.watcher?.edited(to);
  }

  #holdExactly(columns: ItemColumns, rows: Rows): void {
    const { moving, statics } = this;
    const { live } = rows;
    live.forEachNotIn(moving, statics, (id) => this.#hold(columns, id));
    if (this.size > live.size)
      for (const held of [moving, statics]) held.forEachNotIn(live, live, (id) => this.remove(id));
    this.idLimit = rows.idLimit;
    this.#freeIds.clear();
  }

  /** An id that is not held never has the flag STATIC. */
  #forgetIds(): void {
    if (this.statics.size > 0) {
      const { flags } = this.kernel.columns();
      for (let id = 0; id < this.idLimit; id++) flags[id] &= ~STATIC;
    }
    this.moving.clear();
    this.statics.clear();
    this.idLimit = this.#contents = 0;
    this.#freeIds.clear();
    this.#clearedAt = ++this.clock;
    this.trees.cleared();
    this.watcher?.editedAll();
  }

  /** Returns HAS_CIRCLES or 0. If a row is bad it throws, and nothing has changed. */
  #writeRows(rows: Rows, isUpdate: boolean): number {
    const { badRow, hasCircles } = this.kernel.writeRows(rows, isUpdate);
    if (badRow !== NO_BAD_ROW) rejectRow(rows, badRow);
    return hasCircles ? HAS_CIRCLES : 0;
  }

  #write(columns: ItemColumns, id: number, rows: Rows, row: number, isUpdate: boolean): void {
    if (this.shapes.write(columns, id, rows, row, isUpdate)) this.#contents |= HAS_CIRCLES;
  }

  #setLayers(columns: ItemColumns, id: number, layer = columns.layers[id], mask = columns.masks[id]): void {
    if (layer === columns.layers[id] && mask === columns.masks[id]) return;
    columns.layers[id] = layer;
    columns.masks[id] = mask;
    this.#contents |= HAS_LAYERS;
    this.trees.edited(columns, id, this.statics.has(id));
    this.watcher?.edited(id);
  }

  #reserve(needed: number): void {
    if (needed > MAX_IDS) {
      throw new RangeError(
        `A quadtree has room for ${MAX_IDS} items and removals within one callback, but this needs more.`,
      );
    }
    const roomy = Math.max(needed, this.capacity + (this.capacity >> 1));
    const capacity = Math.min(roomy, needed > MAX_ITEMS ? MAX_IDS : MAX_ITEMS);
    this.kernel.reserve(capacity, this.idLimit);
    this.#setCapacity(capacity);
  }

  #setCapacity(capacity: number): void {
    this.capacity = capacity;
    this.moving.reserve(capacity);
    this.statics.reserve(capacity);
    this.#freeIds.reserve(capacity);
    this.trees.resized(capacity);
  }
}
