// A mover among the items near it, for the length of one `move`.
//
// Everything here forgives an overlap of one skin, which is a generous rounding error. An obstacle stops the body only
// if it would stop a copy that is one skin smaller all round, and the body is then put back where it first touched. So
// the seams and hairline ledges of a tiled floor are never met, and a real wall is met exactly.

import { HAS_MOVED, JUST_MOVED, NO_ITEM, STATIC, STRICT } from "../../../../assembly/quadtree/constants";
import { findImpact } from "../../../geometry/impact";
import { flushX, flushY, penetratesAt } from "../../../geometry/overlap";
import { goesInto, impact as impactAt } from "../../../geometry/ray";
import type { Point } from "../../../geometry/shapes";
import type { Impact, Solid } from "../../../geometry/solid";
import {
  MIN_ROUNDED,
  PROBE_SKINS,
  SKIN_OF_COORDINATE,
  SKIN_OF_SIZE,
  SLOPE_TOLERANCE,
  TOUCHING_SKINS,
} from "../../../geometry/tolerances";
import type { MoveRequest } from "../../input/options";
import type { Items } from "../../store/items";
import type { Hit } from "../../types";
import { type Layers, layersOf, type Motion } from "../casts";
import { accepts, closestIds, setProbeAround } from "../probe";
import { sortedIds } from "../sorted-ids";
import { idsThatLeaptOver } from "./leaps";
import { spareSolids } from "./spare-solids";

/** Past this many body sizes both across and down, the bounds of a motion hold far more than it can meet. */
const LONG_MOTION = 8;

export interface Neighbour {
  readonly id: number;
  readonly solid: Solid;
  readonly isOneWay: boolean;
  readonly isStatic: boolean;
  /** Its last motion, however long ago; undefined if it has never moved. */
  readonly motion: Point | undefined;
  /** It made that motion at its last update, and the body may not have been moved since. */
  readonly hasJustMoved: boolean;
}

const NO_NEIGHBOURS: readonly Neighbour[] = [];

export interface Normal {
  readonly normalX: number;
  readonly normalY: number;
}

export interface Contact extends Normal {
  readonly neighbour: Neighbour;
  /** The fraction of the motion after which the body touches it. */
  readonly t: number;
  /** They meet on an arc and not on a flat face. */
  readonly isCurved: boolean;
}

export class Body {
  readonly solid: Solid;
  readonly request: MoveRequest;
  skin: number;
  /** In order of id: at least those that the last motion given to `gather` could touch. */
  neighbours = NO_NEIGHBOURS;
  /** By id, what is crushing the body, and the way that it presses. The body may not go against that. */
  presses: Map<number, Normal> | undefined = undefined;
  /** Its greater extent, across or down. */
  readonly size: number;

  readonly #items: Items;
  readonly #self: number;
  readonly #layers: Layers;
  readonly #shrunk = spareSolids.take();
  /** The area whose items are all in `neighbours`. */
  readonly #gathered = spareSolids.take();

  constructor(items: Items, { mover, self, dx, dy }: Motion, request: MoveRequest) {
    this.solid = mover;
    this.request = request;
    this.#items = items;
    this.#self = self;
    this.#layers = layersOf(items, self, request.selection);
    const { minX, minY, maxX, maxY, hull } = mover;
    this.size = Math.max(maxX - minX, maxY - minY) + 2 * mover.radius;
    const scale = Math.max(mover.magnitude, Math.abs(dx), Math.abs(dy));
    this.skin = Math.max(SKIN_OF_SIZE * this.size + SKIN_OF_COORDINATE * scale, MIN_ROUNDED);

    if (this.#isLong(dx, dy)) this.#search(0, 0, request.snap);
    else this.#search(dx, dy, request.snap);
    // A long slope or a large circle is no more exact than its own numbers.
    for (const { solid } of this.neighbours) {
      if (solid.hull || solid.radius > 0) this.skin = Math.max(this.skin, SKIN_OF_COORDINATE * solid.magnitude);
    }
    // A point or a line would have nothing left inside its skin.
    const thickness = hull ? hull.outline.thickness : Math.min(maxX, maxY);
    if (thickness + 2 * mover.radius < TOUCHING_SKINS * this.skin) mover.radius = TOUCHING_SKINS * this.skin;
    this.#shrunk.setCore(minX, minY, maxX, maxY, mover.radius - this.skin).hull = hull;
  }

  /** How much of a vector points up; 0 without `up`. */
  rise(x: number, y: number): number {
    const { up } = this.request;
    return up ? x * up.x + y * up.y : 0;
  }

  /** How much of a vector points across, at a right angle to `up`; 0 without `up`. */
  run(x: number, y: number): number {
    const { up } = this.request;
    return up ? y * up.x - x * up.y : 0;
  }

  isFloor({ normalX, normalY }: Normal): boolean {
    const rise = this.rise(normalX, normalY);
    if (rise <= SLOPE_TOLERANCE) return false;
    return Math.abs(this.run(normalX, normalY)) <= this.request.maxSlope * rise + SLOPE_TOLERANCE;
  }

  /** Whether the body, put at x, y, is more than a skin deep in the neighbour. */
  isInside({ solid }: Neighbour, x: number, y: number): boolean {
    return penetratesAt(this.#shrunk, x, y, solid);
  }

  /** Makes sure that `neighbours` has all that the body can touch on its way by dx, dy, or within `reach` of it. */
  gather(dx: number, dy: number, reach = 0): void {
    const { x, y, minX, minY, maxX, maxY, radius } = this.solid;
    const area = this.#gathered;
    const margin = radius + reach;
    const isCovered =
      x + minX + Math.min(dx, 0) - margin >= area.minX &&
      y + minY + Math.min(dy, 0) - margin >= area.minY &&
      x + maxX + Math.max(dx, 0) + margin <= area.maxX &&
      y + maxY + Math.max(dy, 0) + margin <= area.maxY;
    if (!isCovered) this.#search(dx, dy, reach + this.request.snap);
  }

  /** What first stops the body on its way by dx, dy. Only neighbours that pass `test` count. */
  sweep(dx: number, dy: number, test?: (contact: Contact) => boolean): Contact | undefined {
    this.gather(dx, dy);
    return this.sweepAmong(this.neighbours, this.solid.x, this.solid.y, dx, dy, test);
  }

  /** The same for some neighbours only, with the body put at x, y; and for surfaces within `maxGap` of it. */
  sweepAmong(
    neighbours: readonly Neighbour[],
    x: number,
    y: number,
    dx: number,
    dy: number,
    test?: (contact: Contact) => boolean,
    maxGap = Infinity,
  ): Contact | undefined {
    let first: Contact | undefined;
    let firstTime = Infinity;
    for (const neighbour of neighbours) {
      const impact = this.#impactOn(neighbour, x, y, dx, dy);
      if (!impact) continue;
      const skinTime = this.#skinTime(impact, dx, dy);
      // Where a corner and a face are met together, as at a seam, the face is the real surface.
      const time = impact.isCorner || impact.isCurved ? impact.t + skinTime / 4 : impact.t;
      if (time >= firstTime) continue;
      const contact = this.#contactOf(neighbour, impact, skinTime);
      if (-contact.t * (contact.normalX * dx + contact.normalY * dy) > maxGap || (test && !test(contact))) continue;
      first = contact;
      firstTime = time;
    }
    return first;
  }

  /** What the body touches, and would go into along a unit vector, at however shallow an angle. */
  touching(unitX: number, unitY: number, test?: (contact: Contact) => boolean): Contact | undefined {
    const { x, y } = this.solid;
    const reach = PROBE_SKINS * this.skin;
    this.gather(0, 0, reach);
    return this.sweepAmong(this.neighbours, x, y, unitX * reach, unitY * reach, test, (TOUCHING_SKINS - 1) * this.skin);
  }

  /** Those that have just moved so far that they may have passed the body, and be its neighbours no longer. */
  leapers(): readonly Neighbour[] {
    const ids = idsThatLeaptOver(this.#items, this.solid, this.#layers.mask);
    return ids.length > 0 ? this.#neighboursAmong(ids) : NO_NEIGHBOURS;
  }

  /** Goes as far along dx, dy as the contact allows. */
  advance(dx: number, dy: number, { neighbour, t, normalX, normalY }: Contact): void {
    if (t === 0) return;
    this.solid.moveTo(this.solid.x + dx * t, this.solid.y + dy * t);
    this.makeFlush(neighbour, normalX, normalY);
  }

  /** Takes the rounding out of the body's place against an upright or level face, so that whole numbers stay whole. */
  makeFlush(neighbour: Neighbour, normalX: number, normalY: number): void {
    const { solid, skin } = this;
    const x = normalY === 0 ? flushX(solid, neighbour.solid, normalX) : solid.x;
    const y = normalX === 0 ? flushY(solid, neighbour.solid, normalY) : solid.y;
    if (Math.abs(x - solid.x) <= skin && Math.abs(y - solid.y) <= skin) solid.moveTo(x, y);
  }

  /** A hit where the body now is. */
  hitOn({ id }: Neighbour, t: number, { normalX, normalY }: Normal): Hit<number> {
    return { item: id, t, x: this.solid.x, y: this.solid.y, normalX, normalY };
  }

  #impactOn(neighbour: Neighbour, x: number, y: number, dx: number, dy: number): Impact | undefined {
    const shrunk = this.#shrunk;
    const { solid } = neighbour;
    const reach = shrunk.radius + solid.radius;
    const isOutOfReach =
      x + shrunk.maxX + Math.max(dx, 0) + reach < solid.minX ||
      y + shrunk.maxY + Math.max(dy, 0) + reach < solid.minY ||
      x + shrunk.minX + Math.min(dx, 0) - reach > solid.maxX ||
      y + shrunk.minY + Math.min(dy, 0) - reach > solid.maxY;
    if (isOutOfReach) return undefined;
    const press = this.presses?.get(neighbour.id);
    if (press && goesInto(press.normalX, press.normalY, dx, dy) && this.isInside(neighbour, x, y)) {
      return impactAt(0, press.normalX, press.normalY);
    }
    const impact = findImpact(shrunk.moveTo(x, y), dx, dy, solid);
    if (!impact || !neighbour.isOneWay) return impact;
    // A round body that meets the end of a shelf with its side is below the shelf's surface.
    const isOnTop = impact.isCurved
      ? this.isFloor(impact)
      : this.rise(impact.normalX, impact.normalY) > SLOPE_TOLERANCE;
    return isOnTop && !this.isInside(neighbour, x, y) ? impact : undefined;
  }

  /** The fraction of the motion that it takes to sink one skin into the surface. */
  #skinTime({ normalX, normalY }: Impact, dx: number, dy: number): number {
    return this.skin / Math.max(-(normalX * dx + normalY * dy), this.skin);
  }

  #contactOf(neighbour: Neighbour, { t, normalX, normalY, isCurved }: Impact, skinTime: number): Contact {
    // A body that touches already stays exactly where it is, so that it cannot creep or jitter.
    return { neighbour, t: t > 1.25 * skinTime ? t - skinTime : 0, normalX, normalY, isCurved };
  }

  #isLong(dx: number, dy: number): boolean {
    return Math.min(Math.abs(dx), Math.abs(dy)) > LONG_MOTION * this.size;
  }

  #search(dx: number, dy: number, reach: number): void {
    const items = this.#items;
    const { x, y, minX, minY, maxX, maxY, radius } = this.solid;
    const margin = radius + reach + 2 * PROBE_SKINS * this.skin;
    const isLong = this.#isLong(dx, dy);
    const spanX = isLong ? 0 : dx;
    const spanY = isLong ? 0 : dy;
    const area = this.#gathered.setCore(
      x + minX + Math.min(spanX, 0) - margin,
      y + minY + Math.min(spanY, 0) - margin,
      x + maxX + Math.max(spanX, 0) + margin,
      y + maxY + Math.max(spanY, 0) + margin,
      0,
    );
    const rules = setProbeAround(items, area, 0, this.#layers.mask) & ~STRICT;
    const ids = isLong
      ? closestIds(items, rules, Infinity, 1, dx, dy).sort((a, b) => a - b)
      : sortedIds(items.kernel.found, items.kernel.query(rules, items.trees.treeCount), items.idLimit);
    this.neighbours = this.#neighboursAmong(ids);
  }

  #neighboursAmong(ids: readonly number[]): Neighbour[] {
    const items = this.#items;
    const self = this.#self;
    const { ownLayer } = this.#layers;
    const { selection, oneWay } = this.request;
    const neighbours: Neighbour[] = [];
    for (const id of ids) {
      if (id === self || (ownLayer !== undefined && !(items.kernel.columns().masks[id] & ownLayer))) continue;
      if (selection.filter && !accepts(items, selection.filter, id)) continue;
      const isOneWay = oneWay !== undefined && Boolean(accepts(items, oneWay, id));
      const columns = items.kernel.columns();
      const { flags, motions } = columns;
      const motion = flags[id] & HAS_MOVED ? { x: motions[2 * id], y: motions[2 * id + 1] } : undefined;
      // A mover that has been updated twice since has had its push, and may well have walked into the item's wake.
      const hasJustMoved =
        (flags[id] & JUST_MOVED) !== 0 && (self === NO_ITEM || !items.updates.isLongPast(columns, id, self));
      neighbours.push({
        id,
        solid: items.shapes.obstacleOf(columns, id, spareSolids.take()),
        isOneWay,
        isStatic: (flags[id] & STATIC) !== 0,
        motion,
        hasJustMoved,
      });
    }
    return neighbours;
  }
}
