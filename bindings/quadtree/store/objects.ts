// The user's objects behind the ids of a `Quadtree`.
//
// Results come in order of id, and ties go to the lowest. So that they do not depend on what was removed, ids rise in
// the order of insertion: a new item never fills a gap, and now and then the gaps are closed.
import { NO_ITEM } from "../../../assembly/quadtree/constants";
import type { Shape } from "../../geometry/shapes";
import { type Items, MAX_IDS } from "./items";

/** Gaps are looked for after this many removals, and a quarter as many more as there are ids. */
const MIN_REMOVALS = 16;

/** Hears of a change of ids. */
export type Renumbering = (items: Items, newIdOf: (id: number) => number) => void;

/** It is handed the items and does not keep them, so that `dispose` lets go of their memory. */
export class Objects<T> {
  /** In the order of insertion. */
  readonly ids = new Map<T, number>();
  /** The places of removed ids hold undefined. */
  byId: T[] = [];
  /** `updateAll` is going through `byId`, so a removal must leave that array whole. */
  isBeingRead = false;

  readonly #onRenumbering: Renumbering;
  /** By id, the object that `shapeOf` last gave; undefined for an item that gets a new one each time. */
  #bodies: (Shape | undefined)[] = [];
  /** Items may share a body. While only one has it, the sum of their ids is that one's. */
  readonly #owners = new Map<Shape, { count: number; idSum: number }>();
  #removals = 0;
  /** How many calls are holding ids while a user's callback runs. */
  #holders = 0;

  constructor(onRenumbering: Renumbering) {
    this.#onRenumbering = onRenumbering;
  }

  /** The id for the next new item. */
  nextId(items: Items): number {
    if (items.idLimit === MAX_IDS && this.#holders === 0) this.#closeGaps(items, 0);
    return items.idLimit;
  }

  /** `body` is the item's shape, if that is an object of its own that lasts. */
  add(item: T, id: number, body: Shape | undefined): void {
    this.ids.set(item, id);
    this.byId[id] = item;
    if (body) this.#setBody(id, body);
  }

  remove(items: Items, item: T, id: number): void {
    this.ids.delete(item);
    if (this.isBeingRead) this.byId = this.byId.slice();
    this.isBeingRead = false;
    this.byId[id] = undefined as T;
    if (this.#hasBody(id)) this.#setBody(id, undefined);
    this.#removals++;
    this.#tidy(items);
  }

  clear(): void {
    this.ids.clear();
    this.#owners.clear();
    this.byId = [];
    this.#bodies = [];
  }

  get hasBodies(): boolean {
    return this.#owners.size > 0;
  }

  /** After `shapeOf` has given this shape for the item. */
  readonly noteShape = (id: number, shape: Shape): void => {
    if (this.#hasBody(id) && this.#bodies[id] !== shape) this.#setBody(id, shape);
  };

  /** Of a held item, or of the one item whose shape this very object is. Otherwise NO_ITEM. */
  idOfMover(mover: unknown): number {
    const id = this.ids.get(mover as T);
    if (id !== undefined) return id;
    const owners = this.#owners.get(mover as Shape);
    return owners?.count === 1 ? owners.idSum : NO_ITEM;
  }

  /** Until `releaseIds`, no id changes. */
  holdIds(): void {
    this.#holders++;
  }

  releaseIds(items: Items): void {
    this.#holders--;
    this.#tidy(items);
  }

  #hasBody(id: number): boolean {
    return id < this.#bodies.length && this.#bodies[id] !== undefined;
  }

  #setBody(id: number, body: Shape | undefined): void {
    const bodies = this.#bodies;
    while (bodies.length <= id) bodies.push(undefined);
    const old = bodies[id];
    if (old) this.#countOwner(old, id, -1);
    bodies[id] = body;
    if (body) this.#countOwner(body, id, 1);
  }

  #countOwner(body: Shape, id: number, change: 1 | -1): void {
    const { count, idSum } = this.#owners.get(body) ?? { count: 0, idSum: 0 };
    if (count + change === 0) this.#owners.delete(body);
    else this.#owners.set(body, { count: count + change, idSum: idSum + change * id });
  }

  /** Closes the gaps at the end, as far back as they outnumber the items, so that scenery keeps its ids and its trees. */
  #tidy(items: Items): void {
    if (this.#holders > 0 || this.#removals < MIN_REMOVALS + (items.idLimit >> 2)) return;
    let first = items.idLimit;
    for (let id = first - 1, surplus = 0, best = 0; id >= 0; id--) {
      surplus += items.has(id) ? -1 : 1;
      if (surplus > best) [first, best] = [id, surplus];
    }
    this.#removals = 0;
    if (first < items.idLimit) this.#closeGaps(items, first);
  }

  #closeGaps(items: Items, first: number): void {
    const newIds = new Int32Array(items.idLimit - first).map((_, offset) => first + offset);
    items.closeGaps(first, (from, to) => {
      const item = this.byId[from];
      this.byId[to] = item;
      this.ids.set(item, to);
      newIds[from - first] = to;
      if (!this.#hasBody(from)) return;
      this.#setBody(to, this.#bodies[from]);
      this.#setBody(from, undefined);
    });
    this.byId.length = items.idLimit;
    this.#onRenumbering(items, (id) => (id < first ? id : newIds[id - first]));
  }
}
