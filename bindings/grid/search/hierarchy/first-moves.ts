import type { Layer } from "../../map/layer";
import { STEP_X, STEP_Y } from "../../map/moves";
import { packedX, packedY } from "../../map/points";
import type { Window } from "../../map/window";

/** By arrival, what a step back toward the seed of a flood adds to a packed point. */
const POINT_STEPS = /* @__PURE__ */ undoneSteps(1 << 16);

function undoneSteps(pitch: number): Int32Array {
  return Int32Array.from({ length: 9 }, (_, arrival) => arrival && -STEP_Y[arrival - 1] * pitch - STEP_X[arrival - 1]);
}

/** For each of several ends in one window, the first step of the cheapest way there from every cell, in four bits. */
export class FirstMoves {
  readonly #layer: Layer;
  readonly #window: Window;
  readonly #arrivals: Uint8Array;
  /** The places of each end's table: the window's, rounded up so that each table starts on a byte. */
  readonly #places: number;

  constructor(layer: Layer, window: Window, ends: number) {
    this.#layer = layer;
    this.#window = window;
    this.#places = (window.places + 1) & ~1;
    this.#arrivals = new Uint8Array((ends * this.#places) / 2);
  }

  /** Keeps the arrivals of a flood from that end. The last place is a spare one, and may be dropped. */
  set(end: number, arrivals: Uint8Array): void {
    const packed = this.#arrivals;
    for (let place = 1, at = (end * this.#places) >> 1; place < arrivals.length; place += 2, at++) {
      packed[at] = arrivals[place - 1] | (arrivals[place] << 4);
    }
  }

  /** The cost of the way from a point to an end, or with `isBackward` of its reverse. 0 if it has no first step. */
  costOf(end: number, point: number, isBackward: boolean): number {
    const { lattice, memory, costsAt } = this.#layer;
    const { straightCost, diagonalCost, stride } = lattice;
    const { pitch } = this.#window;
    const packed = this.#arrivals;
    const costs = memory.f64;
    let cell = (costsAt >> 3) + lattice.cellOf(point);
    // Whether a step is diagonal cannot be predicted, so its cost is worked out with no branch.
    const extra = diagonalCost - straightCost;
    let total = 0;
    for (let place = this.#placeOf(end, point); ; ) {
      const direction = ((packed[place >> 1] >> ((place & 1) << 2)) & 15) - 1;
      if (direction < 0) return total;
      const next = cell - Math.imul(STEP_Y[direction], stride) - STEP_X[direction];
      total += (straightCost + extra * (direction >> 2)) * (costsAt ? costs[isBackward ? cell : next] : 1);
      cell = next;
      place -= Math.imul(STEP_Y[direction], pitch) + STEP_X[direction];
    }
  }

  /** Adds the packed points after `point` on its way to an end. */
  walk(end: number, point: number, points: number[]): void {
    const { pitch } = this.#window;
    const packed = this.#arrivals;
    for (let place = this.#placeOf(end, point), here = point; ; ) {
      const arrival = (packed[place >> 1] >> ((place & 1) << 2)) & 15;
      if (arrival === 0) return;
      here += POINT_STEPS[arrival];
      place -= Math.imul(STEP_Y[arrival - 1], pitch) + STEP_X[arrival - 1];
      points.push(here);
    }
  }

  #placeOf(end: number, point: number): number {
    return end * this.#places + this.#window.origin + packedY(point) * this.#window.pitch + packedX(point);
  }
}
