import { ARRIVED_BY_LINK } from "../../../assembly/grid/constants";
import { checkFinite } from "../../common/checks";
import type { Point } from "../../geometry/shapes";
import type { PathPoint } from "../../paths/result";
import { checkInteger } from "../input/points";
import type { FloodResult } from "../kernel/kernel";
import type { Layer } from "../map/layer";
import { STEP_X, STEP_Y } from "../map/moves";
import { packedX, packedY } from "../map/points";
import type { Window } from "../map/window";
import { Steering } from "./steering";
import { StepCosts } from "./step-costs";

/**
 * The cheapest way from every cell to the nearest goal, as the grid was when the field was made. It leads out of a
 * wall cell too, for the unit that a tower was built on. Outside the grid no goal is reached.
 */
export interface FlowField {
  /** The cost from this cell to the nearest goal; Infinity where none is reached. */
  costAt(x: number, y: number): number;
  /** The cell to step to; `undefined` at a goal, and where none is reached. */
  next(x: number, y: number): Point | undefined;
}

/** What `Grid.flowField` returns: a flow field that also steers units between cells. */
export interface SteeringField extends FlowField {
  /** The cell to move to, with `viaLink` if that is by a link; `undefined` at a goal, and where none is reached. */
  next(x: number, y: number): PathPoint | undefined;
  /**
   * For a unit between cells, whose centres are at whole numbers: a unit vector down the field, blended so that a crowd
   * does not file into eight lanes. `undefined` where the nearest cell's `next` is, or is a link.
   */
  direction(x: number, y: number): Point | undefined;
}

export class Field implements SteeringField {
  readonly #window: Window;
  readonly #totals: Float64Array;
  readonly #arrivals: Uint8Array;
  readonly #linkEnds: Map<number, number>;
  readonly #stepCosts: StepCosts;
  #steering: Steering | undefined;

  /** `linkEnds` tells, by place, where each way that starts with a link leads. */
  constructor(layer: Layer, window: Window, { totals, arrivals }: FloodResult, linkEnds: Map<number, number>) {
    this.#window = window;
    this.#totals = totals;
    this.#arrivals = arrivals;
    this.#linkEnds = linkEnds;
    this.#stepCosts = new StepCosts(layer, window);
  }

  costAt(x: number, y: number): number {
    const place = this.#window.placeOf(checkInteger("x", x), checkInteger("y", y));
    return place < 0 ? Infinity : this.#totals[place];
  }

  next(x: number, y: number): PathPoint | undefined {
    const place = this.#window.placeOf(checkInteger("x", x), checkInteger("y", y));
    const arrival = place < 0 ? 0 : this.#arrivals[place];
    if (arrival === 0) return undefined;
    if (arrival !== ARRIVED_BY_LINK) return { x: x - STEP_X[arrival - 1], y: y - STEP_Y[arrival - 1] };
    const end = this.#linkEnds.get(place) as number;
    return { x: packedX(end), y: packedY(end), viaLink: true };
  }

  direction(x: number, y: number): Point | undefined {
    this.#steering ??= new Steering({
      places: this.#window.places,
      placeOf: (x, y) => this.#window.placeOf(x, y),
      costAt: (x, y) => this.costAt(x, y),
      next: (x, y) => this.next(x, y),
      groundAt: (x, y) => this.#stepCosts.groundAt(x, y),
      stepCost: (x, y, toX, toY) => this.#stepCosts.between(x, y, toX, toY),
    });
    return this.#steering.direction(checkFinite("x", x), checkFinite("y", y));
  }
}
