import { ARRIVED_BY_LINK, NONE } from "../../../assembly/grid/constants";
import { checkFinite } from "../../common/checks";
import type { Point } from "../../geometry/shapes";
import type { PathPoint } from "../../paths/result";
import { checkInteger } from "../input/points";
import type { FloodResult } from "../kernel/kernel";
import { STEP_X, STEP_Y } from "../map/moves";
import { packedX, packedY } from "../map/points";
import type { Window } from "../map/window";
import type { MapCopy } from "./map-copy";
import { Steering, unitVector } from "./steering";
import { type WayLimits, WaysOut } from "./ways-out";

/**
 * The cheapest way from every cell to the nearest goal, as the grid was when the field was made. It leads out of walls
 * of any thickness too, for the unit that a tower was built on. Outside the grid no goal is reached.
 */
export interface FlowField {
  /** The cost from this cell to the nearest goal; Infinity where none is reached without crossing a wall. */
  costAt(x: number, y: number): number;
  /** The cell to move to, with `viaLink` if that is by a link; `undefined` at a goal, and where none is reached. */
  next(x: number, y: number): PathPoint | undefined;
  /**
   * For a unit between cells, whose centres are at whole numbers: a unit vector down the field, blended so that a crowd
   * does not file into eight lanes. `undefined` where the nearest cell's `next` is, or is a link.
   */
  direction(x: number, y: number): Point | undefined;
}

export class Field implements FlowField {
  readonly #map: MapCopy;
  readonly #window: Window;
  readonly #totals: Float64Array;
  readonly #arrivals: Uint8Array;
  readonly #linkEnds: Map<number, number>;
  readonly #limits: WayLimits;
  #steering: Steering | undefined;
  #waysOut: WaysOut | undefined;

  /** `linkEnds` tells, by place, where each way that starts with a link leads. */
  constructor(map: MapCopy, window: Window, flood: FloodResult, linkEnds: Map<number, number>, limits: WayLimits) {
    this.#map = map;
    this.#window = window;
    this.#totals = flood.totals;
    this.#arrivals = flood.arrivals;
    this.#linkEnds = linkEnds;
    this.#limits = limits;
  }

  costAt(x: number, y: number): number {
    return this.#totalAt(checkInteger("x", x), checkInteger("y", y));
  }

  next(x: number, y: number): PathPoint | undefined {
    const place = this.#window.placeOf(checkInteger("x", x), checkInteger("y", y));
    if (place < 0) return undefined;
    const arrival = this.#arrivals[place];
    if (arrival === 0) return this.#totals[place] === Infinity ? this.#stepOutOfWall(x, y, place) : undefined;
    if (arrival !== ARRIVED_BY_LINK) return { x: x - STEP_X[arrival - 1], y: y - STEP_Y[arrival - 1] };
    const end = this.#linkEnds.get(place) as number;
    return { x: packedX(end), y: packedY(end), viaLink: true };
  }

  direction(x: number, y: number): Point | undefined {
    const cellX = Math.round(checkFinite("x", x));
    const cellY = Math.round(checkFinite("y", y));
    const next = this.next(cellX, cellY);
    if (next === undefined || next.viaLink) return undefined;
    if (this.#totalAt(cellX, cellY) === Infinity) return unitVector(next.x - x, next.y - y);
    this.#steering ??= new Steering({
      places: this.#window.places,
      placeOf: (x, y) => this.#window.placeOf(x, y),
      costAt: (x, y) => this.#totalAt(x, y),
      next: (x, y) => this.next(x, y),
      groundAt: (x, y) => this.#map.groundAt(x, y),
      stepCost: (x, y, toX, toY) => this.#map.stepCost(x, y, toX, toY),
    });
    return this.#steering.direction(x, y, next);
  }

  #totalAt(x: number, y: number): number {
    const place = this.#window.placeOf(x, y);
    return place < 0 ? Infinity : this.#totals[place];
  }

  #stepOutOfWall(x: number, y: number, place: number): Point | undefined {
    if (this.#map.isOpen(x, y)) return undefined;
    const flood = { totals: this.#totals, arrivals: this.#arrivals };
    this.#waysOut ??= new WaysOut(this.#map, this.#window, flood, this.#limits);
    const direction = this.#waysOut.stepFrom(place);
    return direction === NONE ? undefined : { x: x + STEP_X[direction], y: y + STEP_Y[direction] };
  }
}
