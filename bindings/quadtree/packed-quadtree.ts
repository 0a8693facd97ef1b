import { NO_ITEM } from "../../assembly/quadtree/constants";
import type { Backend } from "../backend/choice";
import { Disposer, throwDisposed } from "../backend/disposable";
import { checkFinite, checkFunction, rejectType } from "../common/checks";
import { checkOptions } from "../common/options";
import type { Point, Rect, Shape } from "../geometry/shapes";
import { readRows } from "./input/bulk-input";
import {
  type CastRequest,
  type IdTest,
  readCast,
  readItemOptions,
  readMove,
  readNearest,
  readSelection,
  readSettings,
} from "./input/options";
import { Rows } from "./input/rows";
import { boxRow, circleRow, moverOf, shapeRow } from "./input/shape-encoding";
import { cast, type Motion, motionOf, raycast } from "./queries/casts";
import { listCells } from "./queries/cells";
import { Contacts } from "./queries/contacts";
import { move } from "./queries/move/move";
import { copyPairs, findPairs, pairsBetween, visitPairs } from "./queries/pairs";
import { nearest, overlapping } from "./queries/searches";
import { readLight, visibility } from "./queries/visibility/visibility";
import { Items } from "./store/items";
import type {
  Columns,
  Hit,
  ItemOptions,
  Move,
  MoveOptions,
  NearestOptions,
  PackedOptions,
  QuadtreeOptions,
  QueryOptions,
  RayOptions,
  VisibilityOptions,
} from "./types";

const asIs = (test: IdTest): IdTest => test;

/**
 * A quadtree of shapes known by their ids, which reads packed buffers. Answers are real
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
    this.#items = new Items(readSettings(checkOptions("new PackedQuadtree", options)));
    this.backend = this.#items.settings.backend;
  }

  /** The number of items. */
  get size(): number {
    return this.#open().size;
  }

  /** Replaces all items: row i becomes id i. To keep contacts from frame to frame, use `updateAll`. */
  load(shapes: ArrayLike<number> | Columns, options: PackedOptions = {}): void {
    this.#open();
    const rows = readRows(shapes, checkOptions("PackedQuadtree.load", options), Rows.take);
    this.#open().load(rows);
    rows.release();
  }

  /**
   * Row i moves id i, which keeps its contacts. Needs rows up to the highest id held; the others are ignored. With `ids`,
   * items are also added and removed, so that the tree holds exactly those.
   */
  updateAll(shapes: ArrayLike<number> | Columns, options: PackedOptions = {}): void {
    let time = this.#open().clock;
    const rows = readRows(shapes, checkOptions("PackedQuadtree.updateAll", options), (rowCount) => {
      time = this.#open().clock;
      return this.#open().takeHeldRows(rowCount);
    });
    this.#open().updateAll(rows, time);
    rows.release();
  }

  /** Adds a rectangle and returns its id, which is the lowest that is free. */
  insert(x: number, y: number, width: number, height: number, options?: ItemOptions): number {
    const itemOptions = options === undefined ? options : readItemOptions("insert", options);
    return this.#open().add(boxRow(x, y, width, height), itemOptions);
  }

  /** Adds a circle, or with radius 0 a point, and returns its id. */
  insertCircle(x: number, y: number, radius: number, options?: ItemOptions): number {
    const itemOptions = options === undefined ? options : readItemOptions("insert", options);
    return this.#open().add(circleRow(x, y, radius), itemOptions);
  }

  /** Adds any shape, a `Polygon` included, as it now is, and returns its id. */
  insertShape(shape: Shape, options?: ItemOptions): number {
    this.#open();
    const itemOptions = options === undefined ? options : readItemOptions("insert", options);
    const row = shapeRow(shape);
    return this.#open().add(row, itemOptions);
  }

  /** Makes the item this rectangle. */
  update(id: number, x: number, y: number, width: number, height: number): void {
    const items = this.#open();
    items.update(items.checkHeld("id", id), boxRow(x, y, width, height));
  }

  /** Makes the item this circle. */
  updateCircle(id: number, x: number, y: number, radius: number): void {
    const items = this.#open();
    items.update(items.checkHeld("id", id), circleRow(x, y, radius));
  }

  /** Makes the item this shape. */
  updateShape(id: number, shape: Shape): void {
    this.#open();
    const row = shapeRow(shape);
    const items = this.#open();
    items.update(items.checkHeld("id", id), row);
  }

  /** Sets an item's layer, mask or `static`. Options left out keep their values. */
  configure(id: number, options: ItemOptions): void {
    this.#open();
    const itemOptions = readItemOptions("PackedQuadtree.configure", options);
    const items = this.#open();
    items.configure(items.checkHeld("id", id), itemOptions);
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
    const selection = readSelection("query", options, asIs);
    return overlapping(this.#open(), boxRow(x, y, width, height), selection);
  }

  /** The ids of the items that overlap a circle, in rising order. */
  queryCircle(x: number, y: number, radius: number, options?: QueryOptions<number>): number[] {
    const selection = readSelection("query", options, asIs);
    return overlapping(this.#open(), circleRow(x, y, radius), selection);
  }

  /** The ids of the items that overlap any shape, in rising order. */
  queryShape(shape: Shape, options?: QueryOptions<number>): number[] {
    this.#open();
    const selection = readSelection("query", options, asIs);
    const row = shapeRow(shape);
    return overlapping(this.#open(), row, selection);
  }

  /** The ids of the items whose shapes are nearest a point, nearest first; one unless `count` asks for more. */
  nearest(x: number, y: number, options?: NearestOptions<number>): number[] {
    const request = readNearest(options, asIs);
    return nearest(this.#open(), x, y, request);
  }

  /** The first hit on the way from x0, y0 to x1, y1. A ray is a swept point that never passes between shapes that touch. */
  raycast(x0: number, y0: number, x1: number, y1: number, options?: RayOptions<number>): Hit<number> | undefined {
    return this.#raycast(x0, y0, x1, y1, readCast("raycast", options, asIs)).at(0);
  }

  /** Each item on the way from x0, y0 to x1, y1 once, nearest first; at most `count`. */
  raycastAll(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    options?: RayOptions<number> & { count?: number },
  ): Hit<number>[] {
    return this.#raycast(x0, y0, x1, y1, readCast("raycastAll", options, asIs));
  }

  /**
   * The first hit of a shape, or of the item with an id, moved by dx, dy. Nothing is changed. Sliding along or leaving
   * a surface is no hit. A shape already penetrated is a hit, at t = 0, only if the motion goes deeper.
   */
  sweep(mover: Shape | number, dx: number, dy: number, options?: QueryOptions<number>): Hit<number> | undefined {
    const request = readCast("sweep", options, asIs);
    const motion = this.#motionOf(mover, dx, dy);
    return cast(this.#open(), motion, request).at(0);
  }

  /** Each item that `sweep` would hit if it were alone, nearest first; at most `count`. */
  sweepAll(
    mover: Shape | number,
    dx: number,
    dy: number,
    options?: QueryOptions<number> & { count?: number },
  ): Hit<number>[] {
    const request = readCast("sweepAll", options, asIs);
    const motion = this.#motionOf(mover, dx, dy);
    return cast(this.#open(), motion, request);
  }

  /**
   * A character's move by dx, dy. It is first pushed out of what it overlaps, and then slides along what it meets.
   * Nothing is changed: add the result's dx, dy to the mover's position, and update it.
   */
  move(mover: Shape | number, dx: number, dy: number, options?: MoveOptions<number>): Move<number> {
    const request = readMove(options, asIs);
    const motion = this.#motionOf(mover, dx, dy);
    return move(this.#open(), motion, request);
  }

  /**
   * The outline of what the eye sees within `radius`, in order of angle; with a cone it starts at the eye. Shadows of
   * straight edges are exact, and arcs are within 0.5% of their radius. A shape with the eye inside it casts no shadow.
   */
  visibility(eye: Point, radius: number, options?: VisibilityOptions<number>): Point[] {
    this.#open();
    const light = readLight(eye, radius, options, asIs);
    return visibility(this.#open(), light);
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

  /**
   * The pairs of one of our items (a) and one of theirs (b), by layers and this tree's `touching`.
   * With itself, each comes both ways round.
   */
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

  #raycast(x0: number, y0: number, x1: number, y1: number, request: CastRequest): Hit<number>[] {
    return raycast(
      this.#open(),
      checkFinite("x0", x0),
      checkFinite("y0", y0),
      checkFinite("x1", x1),
      checkFinite("y1", y1),
      request,
    );
  }

  #motionOf(mover: Shape | number, dx: number, dy: number): Motion {
    const items = this.#open();
    if (typeof mover !== "number") return motionOf(moverOf(shapeRow(mover)), NO_ITEM, dx, dy);
    const row = items.shapes.rowOf(items.kernel.columns(), items.checkHeld("mover", mover));
    return motionOf(moverOf(row), mover, dx, dy);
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
