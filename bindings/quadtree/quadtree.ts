import type { Backend } from "../backend/choice";
import { Disposer, throwDisposed } from "../backend/disposable";
import { checkFinite, checkFunction, checkObject, rejectType, show } from "../common/checks";
import { checkOptions } from "../common/options";
import type { Point, Rect, Shape } from "../geometry/shapes";
import { readShapes } from "./input/bulk-input";
import {
  type CastRequest,
  readCast,
  readItemOptions,
  readMove,
  readNearest,
  readSelection,
  readSettings,
  type ToIdTest,
} from "./input/options";
import { moverOf, shapeRow } from "./input/shape-encoding";
import { cast, type Motion, motionOf, raycast } from "./queries/casts";
import { listCells } from "./queries/cells";
import { Contacts } from "./queries/contacts";
import { move } from "./queries/move/move";
import { copyPairs, findPairs, pairsBetween, putLowerLayerFirst, visitPairs } from "./queries/pairs";
import { nearest, overlapping } from "./queries/searches";
import { readLight, visibility } from "./queries/visibility/visibility";
import { Items } from "./store/items";
import { Objects } from "./store/objects";
import type {
  Hit,
  ItemOptions,
  Move,
  MoveOptions,
  NearestOptions,
  QuadtreeOptions,
  QueryOptions,
  RayOptions,
  VisibilityOptions,
} from "./types";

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
  readonly #objects = new Objects<T>((items, newIdOf) => this.#contacts?.renumber(items, newIdOf));
  #items: Items | undefined;
  #contacts: Contacts | undefined;
  /** The objects of the pairs at the last `contacts()`, which may since have been removed. */
  #inContact: T[] = [];
  readonly #toIdTest: ToIdTest<T> = (test) => (id) => test(this.#objects.byId[id]);

  /** Without `shapeOf`, each item is its own shape. */
  constructor(options: QuadtreeOptions & { shapeOf?: (item: T) => Shape } = {}) {
    super();
    const settings = readSettings(checkOptions("new Quadtree", options));
    const { shapeOf } = options;
    if (shapeOf !== undefined) this.#shapeOf = checkFunction("shapeOf", shapeOf);
    this.#items = new Items(settings);
    this.backend = settings.backend;
  }

  /** The number of items. */
  get size(): number {
    return this.#open().size;
  }

  /** Adds an item. One that is already held is updated, and keeps the options left out. */
  insert(item: T, options?: ItemOptions): void {
    this.#open();
    const itemOptions = options === undefined ? options : readItemOptions("insert", options);
    const shape = this.#shape(item);
    // A shape that is made anew for each call can never come back as a mover, so it is not worth keeping.
    const isBody = shape !== item && !this.#objects.ids.has(item) && this.#shape(item) === shape;
    const row = shapeRow(shape);
    const items = this.#open();
    const objects = this.#objects;
    const heldId = objects.ids.get(item);
    if (heldId === undefined) {
      objects.add(item, items.add(row, itemOptions, objects.nextId(items)), isBody ? shape : undefined);
      return;
    }
    if (itemOptions) items.configure(heldId, itemOptions);
    items.update(heldId, row);
    objects.noteShape(heldId, shape);
  }

  /** Reads the shape of a held item again. */
  update(item: T): void {
    const items = this.#open();
    const objects = this.#objects;
    const { clock } = items;
    let id = objects.ids.get(item) ?? rejectNotHeld(item);
    const shape = this.#shape(item);
    const row = shapeRow(shape);
    // `shapeOf` or a getter may have removed items.
    if (items.clock !== clock) id = objects.ids.get(item) ?? rejectNotHeld(item);
    items.update(id, row);
    objects.noteShape(id, shape);
  }

  /** Reads the shape of every item that is not static again. */
  updateAll(): void {
    const items = this.#open();
    const objects = this.#objects;
    const time = items.clock;
    const rows = items.takeMovingRows();
    rows.objects = objects.byId;
    const wasBeingRead = objects.isBeingRead;
    objects.isBeingRead = true;
    objects.holdIds();
    try {
      readShapes(rows, objects.byId, this.#shapeOf, objects.hasBodies ? objects.noteShape : undefined);
      // `shapeOf` may have disposed of the tree.
      this.#items?.updateAll(rows, time);
    } finally {
      objects.isBeingRead &&= wasBeingRead;
      objects.releaseIds(items);
    }
    rows.release();
  }

  /** Removes an item, wherever it has moved since. False if it was not held. */
  remove(item: T): boolean {
    const items = this.#open();
    const id = this.#objects.ids.get(item);
    if (id === undefined) return false;
    items.remove(id);
    this.#objects.remove(items, item, id);
    return true;
  }

  /** Whether the item is held. */
  has(item: T): boolean {
    this.#open();
    return this.#objects.ids.has(item);
  }

  /** Removes all items. */
  clear(): void {
    this.#open().clear();
    this.#objects.clear();
  }

  /** The items, in the order they were inserted. */
  [Symbol.iterator](): IterableIterator<T> {
    this.#open();
    return this.#objects.ids.keys();
  }

  /** The items that overlap a shape. They are in the order of insertion. */
  query(shape: Shape, options?: QueryOptions<T>): T[] {
    this.#open();
    const selection = readSelection("query", options, this.#toIdTest);
    const row = shapeRow(shape);
    return this.#objectsOf(overlapping(this.#open(), row, selection));
  }

  /** The items whose shapes are nearest a point, nearest first; one unless `count` asks for more. */
  nearest(point: Point, options?: NearestOptions<T>): T[] {
    this.#open();
    const { x, y } = checkObject("point", point);
    const request = readNearest(options, this.#toIdTest);
    return this.#objectsOf(nearest(this.#open(), x, y, request));
  }

  /**
   * The first hit on the way from one point to another. A ray is a swept point that never passes between shapes that
   * touch: at their seam, the normal faces the ray.
   */
  raycast(from: Point, to: Point, options?: RayOptions<T>): Hit<T> | undefined {
    return this.#raycast(from, to, readCast("raycast", options, this.#toIdTest)).at(0);
  }

  /** Each item on the way from one point to another once, nearest first; at most `count`. */
  raycastAll(from: Point, to: Point, options?: RayOptions<T> & { count?: number }): Hit<T>[] {
    return this.#raycast(from, to, readCast("raycastAll", options, this.#toIdTest));
  }

  /**
   * The first hit of a shape or an item moved by dx, dy. Nothing is changed; a held mover is read afresh and never hits
   * itself. Sliding along or leaving a surface is no hit. A shape already penetrated is a hit, at t = 0, only if the
   * motion goes deeper.
   */
  sweep(mover: Shape | T, dx: number, dy: number, options?: QueryOptions<T>): Hit<T> | undefined {
    const request = readCast("sweep", options, this.#toIdTest);
    const motion = this.#motionOf(mover, dx, dy);
    return this.#hitsOf(cast(this.#open(), motion, request)).at(0);
  }

  /** Each item that `sweep` would hit if it were alone, nearest first; at most `count`. */
  sweepAll(mover: Shape | T, dx: number, dy: number, options?: QueryOptions<T> & { count?: number }): Hit<T>[] {
    const request = readCast("sweepAll", options, this.#toIdTest);
    const motion = this.#motionOf(mover, dx, dy);
    return this.#hitsOf(cast(this.#open(), motion, request));
  }

  /**
   * A character's move by dx, dy. It is first pushed out of what it overlaps, and then slides along what it meets.
   * Nothing is changed: add the result's dx, dy to the mover's position, and update it.
   */
  move(mover: Shape | T, dx: number, dy: number, options?: MoveOptions<T>): Move<T> {
    const request = readMove(options, this.#toIdTest);
    const motion = this.#motionOf(mover, dx, dy);
    const made: Move<unknown> = move(this.#open(), motion, request);
    this.#hitsOf(made.hits);
    if (made.floor) made.floor.item = this.#objects.byId[made.floor.item as number];
    return made as Move<T>;
  }

  /**
   * The outline of what the eye sees within `radius`, in order of angle; with a cone it starts at the eye. Shadows of
   * straight edges are exact, and arcs are within 0.5% of their radius. A shape with the eye inside it casts no shadow.
   */
  visibility(eye: Point, radius: number, options?: VisibilityOptions<T>): Point[] {
    this.#open();
    const light = readLight(eye, radius, options, this.#toIdTest);
    return visibility(this.#open(), light);
  }

  /** Every overlapping pair once, the lower layer first. */
  pairs(): [T, T][] {
    const items = this.#open();
    return this.#tuples(putLowerLayerFirst(items, copyPairs(items)), this.#objects.byId);
  }

  /**
   * Visits the pairs as of the call, the lower layer first, and returns how many it visited. `visit` may change the
   * tree: pairs with an item removed meanwhile are skipped.
   */
  forEachPair(visit: (a: T, b: T) => void): number {
    const items = this.#open();
    checkFunction("visit", visit);
    const { byId } = this.#objects;
    this.#objects.holdIds();
    try {
      return visitPairs(items, findPairs(items), (a, b) => visit(byId[a], byId[b]), true);
    } finally {
      this.#objects.releaseIds(items);
    }
  }

  /**
   * The pairs of one of our items and one of theirs, by layers and this tree's `touching`.
   * With itself, each comes both ways round.
   */
  pairsWith<U>(other: Quadtree<U>): [T, U][] {
    if (!(other instanceof Quadtree)) rejectType("other", other, "a Quadtree");
    return this.#tuples(pairsBetween(this.#open(), other.#open()), other.#objects.byId);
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
    this.#objects.clear();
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

  #raycast(from: Point, to: Point, request: CastRequest): Hit<T>[] {
    const x0 = checkFinite("from.x", checkObject("from", from).x);
    const y0 = checkFinite("from.y", from.y);
    const x1 = checkFinite("to.x", checkObject("to", to).x);
    const y1 = checkFinite("to.y", to.y);
    return this.#hitsOf(raycast(this.#open(), x0, y0, x1, y1, request));
  }

  #motionOf(mover: Shape | T, dx: number, dy: number): Motion {
    const items = this.#open();
    const objects = this.#objects;
    const { clock } = items;
    const id = objects.ids.get(mover as T);
    const isShape = id === undefined && (mover as Shape)?.x !== undefined;
    const solid = moverOf(shapeRow(isShape ? (mover as Shape) : this.#shape(mover as T)));
    return motionOf(solid, id !== undefined && items.clock === clock ? id : objects.idOfMover(mover), dx, dy);
  }

  #objectsOf(ids: ArrayLike<number>): T[] {
    const objects: T[] = new Array(ids.length);
    for (let i = 0; i < ids.length; i++) objects[i] = this.#objects.byId[ids[i]];
    return objects;
  }

  #tuples<U>(pairs: Uint32Array, seconds: U[]): [T, U][] {
    const tuples: [T, U][] = new Array(pairs.length / 2);
    for (let i = 0; i < tuples.length; i++) tuples[i] = [this.#objects.byId[pairs[2 * i]], seconds[pairs[2 * i + 1]]];
    return tuples;
  }

  /** Puts each item in place of its id. */
  #hitsOf(hits: Hit<unknown>[]): Hit<T>[] {
    for (const hit of hits) hit.item = this.#objects.byId[hit.item as number];
    return hits as Hit<T>[];
  }
}

function rejectNotHeld(item: unknown): never {
  throw new RangeError(`Expected item to be in the quadtree, but it is ${show(item)} that is not. Insert it first.`);
}
