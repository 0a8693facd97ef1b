// Leads a unit out of the depths of a wall. The flood gives a step only to positions at a wall's face. From the others
// the way goes through the wall to the nearest exit: a position that the field leads on from, or an open goal.
//
// Ways are found when they are first read, and only round the position that is read. Each is the best of all by one
// fixed order, so it does not depend on earlier reads, and each step is nearer to an exit, so none can circle.
import { NONE } from "../../../assembly/grid/constants";
import { OpenList } from "../../paths/open-list";
import type { FloodResult } from "../kernel/kernel";
import { STEP_X, STEP_Y } from "../map/moves";
import type { Window } from "../map/window";
import type { MapCopy } from "./map-copy";

/** The lengths of steps are whole numbers, so that equal ways compare as equal. 99 / 70 is nearly √2. */
const STRAIGHT = 70;
const DIAGONAL = 99;
/** In `#known`, after the eight directions plus 1. */
const NO_WAY = 9;

export interface WayLimits {
  readonly maxCost: number;
  /** The cheapest straight step on open ground, which is what one in a wall counts for against `maxCost`. */
  readonly leastStep: number;
}

export class WaysOut {
  readonly #map: MapCopy;
  readonly #window: Window;
  readonly #flood: FloodResult;
  readonly #limits: WayLimits;
  /** What a step in each direction adds to a place. */
  readonly #offsets: number[];
  // These are by place.
  /** 1 + the direction of the first step, NO_WAY, or 0 until it is known. */
  readonly #known: Uint8Array;
  /** The straight directions in which the way may go on, as bits. */
  readonly #sides: Uint8Array;
  /** During a search, 1 + the number of straight steps from the position that is read; otherwise 0. */
  readonly #depths: Int32Array;
  /** The best way found: its length, the field's cost at its exit, and its first step. */
  readonly #lengths: Float64Array;
  readonly #exitCosts: Float64Array;
  readonly #steps: Uint8Array;

  constructor(map: MapCopy, window: Window, flood: FloodResult, limits: WayLimits) {
    this.#map = map;
    this.#window = window;
    this.#flood = flood;
    this.#limits = limits;
    this.#offsets = Array.from(STEP_X, (dx, direction) => dx + STEP_Y[direction] * window.pitch);
    this.#known = new Uint8Array(window.places);
    this.#sides = new Uint8Array(window.places);
    this.#depths = new Int32Array(window.places);
    this.#lengths = new Float64Array(window.places);
    this.#exitCosts = new Float64Array(window.places);
    this.#steps = new Uint8Array(window.places);
  }

  /** The direction of the step from a place where the unit does not fit and the flood did not come, or NONE. */
  stepFrom(place: number): number {
    if (this.#known[place] === 0) this.#findWaysRound(place);
    return this.#known[place] === NO_WAY ? NONE : this.#known[place] - 1;
  }

  #findWaysRound(start: number): void {
    const { places, exits, radius } = this.#gather(start);
    this.#spreadFrom(exits);
    const { maxCost, leastStep } = this.#limits;
    for (const place of places) {
      const length = this.#lengths[place];
      // A way is surely the best if no way as short could leave what was gathered. A diagonal step goes two deep.
      if (this.#depths[place] + (2 * length) / DIAGONAL <= radius) {
        const isInField = length < Infinity && this.#exitCosts[place] + (length / STRAIGHT) * leastStep <= maxCost;
        this.#known[place] = isInField ? 1 + this.#steps[place] : NO_WAY;
      }
      this.#depths[place] = 0;
    }
  }

  /**
   * Lists the wall and its exits, breadth first, to twice the depth of the first exit. That settles the start and many
   * places round it, which later reads then get for nothing. `radius` is Infinity if the whole wall is listed.
   */
  #gather(start: number): { places: number[]; exits: number[]; radius: number } {
    const { totals, arrivals } = this.#flood;
    const depths = this.#depths;
    const places = [start];
    const exits: number[] = [];
    let radius = Infinity;
    let isCutShort = false;
    depths[start] = 1;
    for (const place of places) {
      const x = this.#window.xOf(place);
      const y = this.#window.yOf(place);
      const isOpen = this.#map.isOpen(x, y);
      this.#lengths[place] = Infinity;
      this.#sides[place] = 0;
      if (arrivals[place] !== 0 || (isOpen && totals[place] < Infinity)) {
        exits.push(place);
        radius = Math.min(radius, 2 * depths[place] + 2);
      }
      // Open ground with no way on would strand the unit, and so would a goal in a wall.
      if (isOpen || totals[place] < Infinity) continue;
      isCutShort ||= depths[place] > radius;
      for (let direction = 0; direction < 4 && depths[place] <= radius; direction++) {
        if (!this.#map.canStepThroughWalls(x, y, direction)) continue;
        const next = place + this.#offsets[direction];
        this.#sides[place] |= 1 << direction;
        if (depths[next] !== 0) continue;
        depths[next] = depths[place] + 1;
        places.push(next);
      }
    }
    return { places, exits, radius: isCutShort ? radius : Infinity };
  }

  /** Dijkstra's search back from the exits. Ties go to the exit that is cheaper, and then to the lower direction. */
  #spreadFrom(exits: readonly number[]): void {
    const lengths = this.#lengths;
    const exitCosts = this.#exitCosts;
    const directions = this.#map.allowsDiagonals ? 8 : 4;
    const open = new OpenList();
    for (const exit of exits) {
      lengths[exit] = 0;
      exitCosts[exit] = this.#flood.totals[exit];
      open.push(exit, 0);
    }
    while (open.length > 0) {
      const place = open.pop();
      for (let direction = 0; direction < directions; direction++) {
        const from = place - this.#offsets[direction];
        const length = lengths[place] + (direction < 4 ? STRAIGHT : DIAGONAL);
        if (this.#depths[from] === 0 || length > lengths[from] || !this.#canStep(from, direction)) continue;
        if (length < lengths[from]) open.push(from, length);
        else if ((exitCosts[place] - exitCosts[from] || direction - this.#steps[from]) >= 0) continue;
        lengths[from] = length;
        exitCosts[from] = exitCosts[place];
        this.#steps[from] = direction;
      }
    }
  }

  /** A diagonal step needs both ways round, since a unit that follows it may stray into either. */
  #canStep(place: number, direction: number): boolean {
    const sides = this.#sides;
    if (direction < 4) return ((sides[place] >> direction) & 1) === 1;
    const first = direction & 3;
    const second = (direction + 1) & 3;
    const firstWay = (sides[place] >> first) & (sides[place + this.#offsets[first]] >> second);
    const secondWay = (sides[place] >> second) & (sides[place + this.#offsets[second]] >> first);
    return (firstWay & secondWay & 1) === 1;
  }
}
