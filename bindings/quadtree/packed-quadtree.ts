import type { Backend } from "../backend/choice";
import { Disposer, throwDisposed } from "../backend/disposable";
import { checkFinite, checkFunction, rejectType } from "../common/checks";
import type { Rect, Shape } from "../common/shapes";
import { readRows, releaseRows } from "./input/bulk-input";
import { checkItemOptions, readSettings } from "./input/options";
import { boxRow, circleRow, itemRow, MIXED, shapeRow } from "./input/shape-encoding";
import { NO_ITEM, raycast, sweep } from "./queries/casts";
import { listCells } from "./queries/cells";
import { copyPairs, findPairs, pairsBetween, visitPairs } from "./queries/pairs";
import { nearest, overlapping } from "./queries/searches";
import { Contacts } from "./store/contacts";
import { Items } from "./store/items";
import type { Columns, Hit, ItemOptions, NearestOptions, PackedOptions, QuadtreeOptions, QueryOptions } from "./types";

/**
 * A quadtree of rectangles, circles and points known by their ids, which reads packed buffers. Answers are real
 * overlaps and not candidates, each comes once, and the world has no edge. To hold your own objects, use `Quadtree`.
 *
 * @example
 * const tree = new PackedQuadtree();
 * tree.load([0, 0, 10, 10, 5, 5, 10, 10]);
 * tree.pairs(); // Uint32Array [0, 1]
 */
export class PackedQuadtree extends Disposer {
  /** What runs this quadtree's hot loops. */
  readonly backend: Backend;
  #items: Items | undefined;
  #contacts: Contacts | undefined;

  /** An empty tree. It needs no bounds, since the world has no edge. */
  constructor(options: QuadtreeOptions = {}) {
    super();
    this.#items = new Items(readSettings(options));
    this.backend = this.#items.settings.backend;
  }

  /** The number of items. */
  get size(): number {
    return this.#open().size;
  }

  /** Replaces all items: row i becomes id i. To keep contacts from frame to frame, use `updateAll`. */
  load(shapes: ArrayLike<number> | Columns, options: PackedOptions = {}): void {
    const items = this.#open();
    const rows = readRows(shapes, options);
    items.load(rows);
    releaseRows(rows);
  }

  /** Row i moves id i, which keeps its contacts. Needs rows up to the highest id held; the others are ignored. */
  updateAll(shapes: ArrayLike<number> | Columns, options: PackedOptions = {}): void {
    const items = this.#open();
    const rows = readRows(shapes, options, items.kernel.tables().flags.subarray(0, items.idLimit));
    items.moveAll(rows);
    releaseRows(rows);
  }

  /** Adds a rectangle and returns its id, which may be that of a removed item. */
  insert(x: number, y: number, width: number, height: number, options?: ItemOptions): number {
    return this.#open().add(boxRow(x, y, width, height), options);
  }

  /** Adds a circle, or with radius 0 a point, and returns its id. */
  insertCircle(x: number, y: number, radius: number, options?: ItemOptions): number {
    return this.#open().add(circleRow(x, y, radius), options);
  }

  /** Makes the item this rectangle. */
  update(id: number, x: number, y: number, width: number, height: number): void {
    const items = this.#open();
    items.move(items.kernel.tables(), items.checkHeld("id", id), boxRow(x, y, width, height), 0, MIXED);
  }

  /** Makes the item this circle. */
  updateCircle(id: number, x: number, y: number, radius: number): void {
    const items = this.#open();
    items.move(items.kernel.tables(), items.checkHeld("id", id), circleRow(x, y, radius), 0, MIXED);
  }

  /** Sets an item's layer, mask or `static`. Options left out keep their values. */
  configure(id: number, options: ItemOptions): void {
    const items = this.#open();
    checkItemOptions(options);
    items.configure(items.checkHeld("id", id), options);
  }

  /** Removes an item. False if there was none with this id. */
  remove(id: number): boolean {
    if (!this.has(id)) return false;
    this.#open().remove(id);
    return true;
  }

  /** Whether an item has this id. */
  has(id: number): boolean {
    return this.#open().has(id);
  }

  /** Removes all items. Ids start from 0 again. */
  clear(): void {
    this.#open().clear();
  }

  /** The ids of the items that overlap a rectangle, in rising order. */
  query(x: number, y: number, width: number, height: number, options?: QueryOptions<number>): number[] {
    return overlapping(this.#open(), boxRow(x, y, width, height), options);
  }

  /** The ids of the items that overlap a circle, in rising order. */
  queryCircle(x: number, y: number, radius: number, options?: QueryOptions<number>): number[] {
    return overlapping(this.#open(), circleRow(x, y, radius), options);
  }

  /** The ids of the items whose shapes are nearest a point, nearest first; one unless `count` asks for more. */
  nearest(x: number, y: number, options?: NearestOptions<number>): number[] {
    return nearest(this.#open(), x, y, options);
  }

  /** The first hit on the way from x0, y0 to x1, y1. A ray is a swept point: see `sweep`. */
  raycast(x0: number, y0: number, x1: number, y1: number, options?: QueryOptions<number>): Hit<number> | undefined {
    const items = this.#open();
    return raycast(
      items,
      checkFinite("x0", x0),
      checkFinite("y0", y0),
      checkFinite("x1", x1),
      checkFinite("y1", y1),
      options,
    );
  }

  /**
   * The first hit of a shape, or of the item with an id, moved by dx, dy. Nothing is changed. Sliding along or leaving
   * a surface is no hit. A shape already penetrated is a hit, at t = 0, only if the motion goes deeper.
   */
  sweep(mover: Shape | number, dx: number, dy: number, options?: QueryOptions<number>): Hit<number> | undefined {
    const items = this.#open();
    if (typeof mover !== "number") return sweep(items, shapeRow(mover), NO_ITEM, dx, dy, options);
    return sweep(items, itemRow(items.kernel.tables(), items.checkHeld("mover", mover)), mover, dx, dy, options);
  }

  /** Every overlapping pair once, as a0, b0, a1, b1, … with a < b. */
  pairs(): Uint32Array {
    return copyPairs(this.#open());
  }

  /**
   * Visits the pairs as of the call, with a < b, and returns how many it visited. `visit` may change the tree: pairs
   * with an item removed meanwhile are skipped. It makes no garbage once warm.
   */
  forEachPair(visit: (a: number, b: number) => void): number {
    const items = this.#open();
    checkFunction("visit", visit);
    return visitPairs(items, findPairs(items), visit, false);
  }

  /** The pairs of one of our items (a) and one of theirs (b), by layers and this tree's `touching`. */
  pairsWith(other: PackedQuadtree): Uint32Array {
    if (!(other instanceof PackedQuadtree)) rejectType("other", other, "a PackedQuadtree");
    return pairsBetween(this.#open(), other.#open());
  }

  /** The pairs that began and ended since the last call. A reused id is a new item, so handle `exited` first. */
  contacts(): { entered: Uint32Array; exited: Uint32Array } {
    const items = this.#open();
    this.#contacts ??= new Contacts();
    const { current, previous, entered, exited } = this.#contacts.update(items);
    return { entered: pairsAt(current, entered), exited: pairsAt(previous, exited) };
  }

  /** The quadrants, for drawing. */
  cells(): (Rect & { depth: number })[] {
    return listCells(this.#open());
  }

  /** Frees the memory now. It is never required, and any other use afterwards throws. */
  dispose(): void {
    this.#items?.dispose();
    this.#items = this.#contacts = undefined;
  }

  #open(): Items {
    return this.#items ?? throwDisposed("PackedQuadtree");
  }
}

function pairsAt(pairs: Uint32Array, places: number[]): Uint32Array {
  const picked = new Uint32Array(2 * places.length);
  for (let i = 0; i < places.length; i++) {
    picked[2 * i] = pairs[places[i]];
    picked[2 * i + 1] = pairs[places[i] + 1];
  }
  return picked;
}
