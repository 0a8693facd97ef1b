import { rejectNumber } from "../../common/checks";
import { checkItemCount, type Rows, rejectRow } from "../input/bulk-input";
import { ALL_LAYERS, checkItemOptions, DEFAULT_LAYER, type Settings } from "../input/options";
import { MIXED, type RowFormat, writeRow } from "../input/shape-encoding";
import { HAS_CIRCLES, HAS_LAYERS, HELD, ROUND, SIZED, STATIC, STRICT, type Tables } from "../kernel/columns";
import { MAX_ITEMS, type QuadtreeKernel } from "../kernel/kernel";
import { TsKernel } from "../kernel/ts/ts-kernel";
import { WasmKernel } from "../kernel/wasm/wasm-kernel";
import type { ItemOptions } from "../types";
import { Forest } from "./tree-stack";

const FIRST_CAPACITY = 15;

/** The items of one quadtree, by id, and every edit to them. */
export class Items {
  readonly kernel: QuadtreeKernel;
  readonly forest: Forest = new Forest(this);
  settings: Settings;
  size = 0;
  /** Every id held is below this. */
  idLimit = 0;
  capacity = FIRST_CAPACITY;
  /** Counts removals, so that a reused id can be told from the item that had it before. */
  clock = 0;

  #contents = 0;
  #freeIds: number[] = [];
  #clearedAt = 0;
  #removedAt: Float64Array | undefined;

  constructor(settings: Settings) {
    this.settings = settings;
    this.kernel = settings.backend === "wasm" ? new WasmKernel(FIRST_CAPACITY) : new TsKernel(FIRST_CAPACITY);
  }

  get rules(): number {
    return this.settings.touching ? this.#contents : this.#contents | STRICT;
  }

  has(id: number): boolean {
    return Number.isInteger(id) && id >= 0 && id < this.idLimit && (this.kernel.tables().flags[id] & HELD) !== 0;
  }

  checkHeld(name: string, id: number): number {
    return this.has(id) ? id : rejectNumber(name, id, "the id of an item in the quadtree");
  }

  wasRemovedSince(id: number, time: number): boolean {
    if (this.#clearedAt > time) return true;
    return this.#removedAt !== undefined && id < this.#removedAt.length && this.#removedAt[id] > time;
  }

  add(row: Float64Array, options: ItemOptions | undefined): number {
    if (options !== undefined) checkItemOptions(options);
    if (this.size === this.capacity) this.#reserve(checkItemCount(this.size + 1));
    const tables = this.kernel.tables();
    const id = this.#freeIds.pop() ?? this.idLimit++;
    tables.flags[id] = HELD;
    tables.layers[id] = DEFAULT_LAYER;
    tables.masks[id] = ALL_LAYERS;
    this.#write(tables, id, row, 0, MIXED);
    this.forest.added(tables.homes, id);
    this.size++;
    if (options !== undefined) this.configure(id, options);
    return id;
  }

  move(tables: Tables, id: number, row: Float64Array, at: number, format: RowFormat): void {
    // Games that pass every shape on every frame should not pay for rebuilding the scenery.
    if (tables.flags[id] & STATIC && isUnchanged(tables, id, row, at, format)) return;
    this.#write(tables, id, row, at, format);
    this.forest.edited(tables.homes, id, tables.flags[id]);
  }

  configure(id: number, options: ItemOptions): void {
    const tables = this.kernel.tables();
    const before = tables.flags[id];
    if (options.static !== undefined) tables.flags[id] = options.static ? before | STATIC : before & ~STATIC;
    if (tables.flags[id] !== before) this.forest.edited(tables.homes, id, STATIC);
    this.#setLayers(tables, id, options.layer, options.mask);
  }

  remove(id: number): void {
    const { flags, homes } = this.kernel.tables();
    if (!this.#removedAt || id >= this.#removedAt.length) {
      const removedAt = new Float64Array(this.capacity);
      removedAt.set(this.#removedAt ?? []);
      this.#removedAt = removedAt;
    }
    this.#removedAt[id] = ++this.clock;
    this.forest.removed(homes, id, flags[id]);
    flags[id] = 0;
    this.#freeIds.push(id);
    this.size--;
  }

  clear(): void {
    this.size = this.idLimit = this.#contents = 0;
    this.#freeIds = [];
    this.#clearedAt = ++this.clock;
    this.forest.cleared();
  }

  load(rows: Rows): void {
    const { count, layers, masks } = rows;
    if (count > this.capacity) this.#reserve(count);
    this.#stage(rows, count, false);
    const tables = this.kernel.tables();
    this.clear();
    tables.flags.fill(HELD, 0, count);
    const anyRound = this.kernel.writeRows(rows, count);
    if (layers) tables.layers.set(layers);
    else tables.layers.fill(DEFAULT_LAYER, 0, count);
    if (masks) tables.masks.set(masks);
    else tables.masks.fill(ALL_LAYERS, 0, count);
    this.#contents = (anyRound ? HAS_CIRCLES : 0) | (layers || masks ? HAS_LAYERS : 0);
    this.size = this.idLimit = count;
  }

  /** Row i moves id i. */
  moveAll(rows: Rows): void {
    const { values, count, stride, format, layers, masks } = rows;
    let needed = this.idLimit;
    while (needed > 0 && !this.has(needed - 1)) needed--;
    if (count < needed) {
      throw new RangeError(`Expected shapes to have ${needed} rows, up to the highest id held, but it has ${count}.`);
    }
    this.#stage(rows, needed, true);
    const tables = this.kernel.tables();
    const { flags } = tables;
    this.forest.movingChanged();
    // The rows of removed ids may hold anything, but what is written for those ids is never read.
    if (this.kernel.writeRows(rows, needed)) this.#contents |= HAS_CIRCLES;
    if (this.forest.mayHoldStatic) {
      for (let id = 0; id < needed; id++) if (flags[id] & STATIC) this.move(tables, id, values, stride * id, format);
    }
    if (!layers && !masks) return;
    for (let id = 0; id < needed; id++) if (flags[id] & HELD) this.#setLayers(tables, id, layers?.[id], masks?.[id]);
  }

  movingIds(): number[] {
    const { flags } = this.kernel.tables();
    const ids: number[] = [];
    for (let id = 0; id < this.idLimit; id++) if ((flags[id] & (HELD | STATIC)) === HELD) ids.push(id);
    return ids;
  }

  /** Row i moves ids[i], or else id i, unless reading the rows, which began at `time`, has removed it. */
  moveListed(ids: number[] | undefined, { values, count, stride, format }: Rows, time: number): void {
    if (this.size === 0) return;
    const tables = this.kernel.tables();
    for (let row = 0; row < count; row++) {
      const id = ids ? ids[row] : row;
      if (this.clock === time || !this.wasRemovedSince(id, time)) this.move(tables, id, values, stride * row, format);
    }
  }

  /** Clears first, so that a visit of pairs that is under way ends. */
  dispose(): void {
    this.clear();
    this.kernel.free();
  }

  #stage(rows: Rows, count: number, heldOnly: boolean): void {
    const badRow = this.kernel.stageRows(rows, count, heldOnly);
    if (badRow >= 0) rejectRow(rows, badRow);
  }

  #write(tables: Tables, id: number, row: Float64Array, at: number, format: RowFormat): void {
    if (writeRow(tables, id, row, at, format)) this.#contents |= HAS_CIRCLES;
  }

  #setLayers(tables: Tables, id: number, layer = tables.layers[id], mask = tables.masks[id]): void {
    if ((layer | 0) === tables.layers[id] && (mask | 0) === tables.masks[id]) return;
    tables.layers[id] = layer;
    tables.masks[id] = mask;
    this.#contents |= HAS_LAYERS;
    this.forest.edited(tables.homes, id, tables.flags[id]);
  }

  #reserve(needed: number): void {
    const capacity = Math.min(Math.max(needed, this.capacity + (this.capacity >> 1)), MAX_ITEMS);
    this.kernel.reserve(capacity, this.idLimit);
    this.capacity = capacity;
    this.forest.treesLost();
  }
}

function isUnchanged(tables: Tables, id: number, row: Float64Array, at: number, format: RowFormat): boolean {
  const { bounds, measures, flags, probe } = tables;
  writeRow(tables, probe, row, at, format);
  const kind = flags[id] & (ROUND | SIZED);
  if (kind !== (flags[probe] & (ROUND | SIZED))) return false;
  for (let i = 0; i < 4; i++) if (bounds[4 * id + i] !== bounds[4 * probe + i]) return false;
  for (let i = kind === ROUND ? 2 : kind === SIZED ? 1 : -1; i >= 0; i--)
    if (measures[3 * id + i] !== measures[3 * probe + i]) return false;
  return true;
}
