import type { Backend } from "../backend/choice";
import { Disposer, throwDisposed } from "../backend/disposable";
import { checkFinite, checkFunction, checkObject, rejectType, show } from "../common/checks";
import type { Point, Rect, Shape } from "../common/shapes";
import { readShapes, releaseRows } from "./input/bulk-input";
import { checkItemOptions, readMask, readSettings } from "./input/options";
import { MIXED, shapeRow } from "./input/shape-encoding";
import { NO_ITEM, raycast, sweep } from "./queries/casts";
import { listCells } from "./queries/cells";
import { copyPairs, findPairs, pairsBetween, putLowerLayerFirst, visitPairs } from "./queries/pairs";
import { nearest, overlapping } from "./queries/searches";
import { Contacts } from "./store/contacts";
import { Items } from "./store/items";
import type { Hit, ItemOptions, NearestOptions, QuadtreeOptions, QueryOptions } from "./types";

/**
 * A quadtree of your own objects. It reads an object's shape when told to, and never changes the object. Answers are
 * real overlaps and not candidates, each comes once, and the world has no edge.
 *
 * @example
 * const tree = new Quadtree<Ball>();
 * for (const ball of balls) tree.insert(ball);
 * // Each frame, after moving them:
 * tree.updateAll();
 * tree.forEachPair(bounce);
 */
export class Quadtree<T> extends Disposer implements Iterable<T> {
  /** What runs this quadtree's hot loops. */
  readonly backend: Backend;
  readonly #shapeOf: ((item: T) => Shape) | undefined;
  readonly #ids = new Map<T, number>();
  /** By id; the places of removed ids hold undefined. */
  #objects: T[] = [];
  /** `updateAll` is going through `#objects`, so a removal must leave that array whole. */
  #isBeingRead = false;
  #items: Items | undefined;
  #contacts: Contacts | undefined;
  /** The objects of the pairs at the last `contacts()`, which may since have been removed. */
  #inContact: T[] = [];

  /** Without `shapeOf`, each item is its own shape. */
  constructor(options: QuadtreeOptions & { shapeOf?: (item: T) => Shape } = {}) {
    super();
    const settings = readSettings(options);
    if (options.shapeOf !== undefined) this.#shapeOf = checkFunction("shapeOf", options.shapeOf);
    this.#items = new Items(settings);
    this.backend = settings.backend;
  }

  /** The number of items. */
  get size(): number {
    return this.#open().size;
  }

  /** Adds an item. One that is already held is updated, and keeps the options left out. */
  insert(item: T, options?: ItemOptions): void {
    const row = shapeRow(this.#shape(item));
    const items = this.#open();
    const heldId = this.#ids.get(item);
    if (heldId === undefined) {
      const id = items.add(row, options);
      this.#ids.set(item, id);
      this.#objects[id] = item;
      return;
    }
    if (options !== undefined) {
      checkItemOptions(options);
      items.configure(heldId, options);
    }
    items.move(items.kernel.tables(), heldId, row, 0, MIXED);
  }

  /** Reads the shape of a held item again. */
  update(item: T): void {
    const items = this.#open();
    const row = this.#ids.has(item) && shapeRow(this.#shape(item));
    const id = this.#ids.get(item);
    if (!row || id === undefined) {
      throw new RangeError(
        `Expected item to be in the quadtree, but it is ${show(item)} that is not. Insert it first.`,
      );
    }
    items.move(items.kernel.tables(), id, row, 0, MIXED);
  }

  /** Reads the shape of every item that is not static again. */
  updateAll(): void {
    const items = this.#open();
    const objects = this.#objects;
    const time = items.clock;
    const ids = items.size === items.idLimit && !items.forest.mayHoldStatic ? undefined : items.movingIds();
    const wasBeingRead = this.#isBeingRead;
    this.#isBeingRead = true;
    const rows = readShapes(ids ? ids.map((id) => objects[id]) : objects, this.#shapeOf);
    this.#isBeingRead &&= wasBeingRead;
    // `shapeOf` may have changed the tree.
    const isWhole = !ids && items.clock === time && items.idLimit === rows.count && !items.forest.mayHoldStatic;
    if (isWhole) items.moveAll(rows);
    else items.moveListed(ids, rows, time);
    releaseRows(rows);
  }

  /** Removes an item, wherever it has moved since. False if it was not held. */
  remove(item: T): boolean {
    const items = this.#open();
    const id = this.#ids.get(item);
    if (id === undefined) return false;
    items.remove(id);
    this.#ids.delete(item);
    if (this.#isBeingRead) this.#objects = this.#objects.slice();
    this.#isBeingRead = false;
    this.#objects[id] = undefined as T;
    return true;
  }

  /** Whether the item is held. */
  has(item: T): boolean {
    this.#open();
    return this.#ids.has(item);
  }

  /** Removes all items. */
  clear(): void {
    this.#open().clear();
    this.#ids.clear();
    this.#objects = [];
  }

  /** The items, in the order they were inserted. */
  [Symbol.iterator](): IterableIterator<T> {
    this.#open();
    return this.#ids.keys();
  }

  /** The items that overlap a shape. They are in the order of insertion, until one is removed. */
  query(shape: Shape, options?: QueryOptions<T>): T[] {
    return this.#objectsOf(overlapping(this.#open(), shapeRow(shape), this.#forIds(options)));
  }

  /** The items whose shapes are nearest a point, nearest first; one unless `count` asks for more. */
  nearest(point: Point, options?: NearestOptions<T>): T[] {
    const { x, y } = checkObject("point", point);
    return this.#objectsOf(nearest(this.#open(), x, y, this.#forIds(options)));
  }

  /** The first hit on the way from one point to another. A ray is a swept point: see `sweep`. */
  raycast(from: Point, to: Point, options?: QueryOptions<T>): Hit<T> | undefined {
    const x0 = checkFinite("from.x", checkObject("from", from).x);
    const y0 = checkFinite("from.y", from.y);
    const x1 = checkFinite("to.x", checkObject("to", to).x);
    const y1 = checkFinite("to.y", to.y);
    return this.#hitOf(raycast(this.#open(), x0, y0, x1, y1, this.#forIds(options)));
  }

  /**
   * The first hit of a shape or an item moved by dx, dy. Nothing is changed; a held mover is read afresh and never hits
   * itself. Sliding along or leaving a surface is no hit. A shape already penetrated is a hit, at t = 0, only if the
   * motion goes deeper.
   */
  sweep(mover: Shape | T, dx: number, dy: number, options?: QueryOptions<T>): Hit<T> | undefined {
    const id = this.#ids.get(mover as T) ?? NO_ITEM;
    const isShape = id === NO_ITEM && (mover as Shape)?.x !== undefined;
    const row = shapeRow(isShape ? (mover as Shape) : this.#shape(mover as T));
    return this.#hitOf(sweep(this.#open(), row, id, dx, dy, this.#forIds(options)));
  }

  /** Every overlapping pair once, the lower layer first. */
  pairs(): [T, T][] {
    const items = this.#open();
    return this.#tuples(putLowerLayerFirst(items, copyPairs(items)), this.#objects);
  }

  /**
   * Visits the pairs as of the call, the lower layer first, and returns how many it visited. `visit` may change the
   * tree: pairs with an item removed meanwhile are skipped.
   */
  forEachPair(visit: (a: T, b: T) => void): number {
    const items = this.#open();
    checkFunction("visit", visit);
    const objects = this.#objects;
    return visitPairs(items, findPairs(items), (a, b) => visit(objects[a], objects[b]), true);
  }

  /** The pairs of one of our items and one of theirs, by layers and this tree's `touching`. */
  pairsWith<U>(other: Quadtree<U>): [T, U][] {
    if (!(other instanceof Quadtree)) rejectType("other", other, "a Quadtree");
    return this.#tuples(pairsBetween(this.#open(), other.#open()), other.#objects);
  }

  /** The pairs that began and ended since the last call. Removing an item ends its pairs. */
  contacts(): { entered: [T, T][]; exited: [T, T][] } {
    const items = this.#open();
    this.#contacts ??= new Contacts();
    const { current, entered, exited } = this.#contacts.update(items);
    const before = this.#inContact;
    const now = this.#objectsOf(putLowerLayerFirst(items, current.slice()));
    this.#inContact = now;
    return {
      entered: entered.map((at) => [now[at], now[at + 1]]),
      exited: exited.map((at) => [before[at], before[at + 1]]),
    };
  }

  /** The quadrants, for drawing. */
  cells(): (Rect & { depth: number })[] {
    return listCells(this.#open());
  }

  /** Frees the memory now. It is never required, and any other use afterwards throws. */
  dispose(): void {
    this.#items?.dispose();
    this.#items = this.#contacts = undefined;
    this.#ids.clear();
    this.#objects = [];
    this.#inContact = [];
  }

  #open(): Items {
    return this.#items ?? throwDisposed("Quadtree");
  }

  #shape(item: T): Shape {
    this.#open();
    const shapeOf = this.#shapeOf;
    return shapeOf ? shapeOf(item) : (item as Shape);
  }

  #forIds(options: NearestOptions<T> | undefined): NearestOptions<number> | undefined {
    const mask = readMask(options);
    const filter = options?.filter;
    if (!filter) return options as NearestOptions<number> | undefined;
    return { mask, count: options.count, maxDistance: options.maxDistance, filter: (id) => filter(this.#objects[id]) };
  }

  #objectsOf(ids: ArrayLike<number>): T[] {
    const objects: T[] = new Array(ids.length);
    for (let i = 0; i < ids.length; i++) objects[i] = this.#objects[ids[i]];
    return objects;
  }

  #tuples<U>(pairs: Uint32Array, seconds: U[]): [T, U][] {
    const tuples: [T, U][] = new Array(pairs.length / 2);
    for (let i = 0; i < tuples.length; i++) tuples[i] = [this.#objects[pairs[2 * i]], seconds[pairs[2 * i + 1]]];
    return tuples;
  }

  #hitOf(hit: Hit<number> | undefined): Hit<T> | undefined {
    return hit && { ...hit, item: this.#objects[hit.item] };
  }
}
