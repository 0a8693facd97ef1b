import type { Layer } from "../map/layer";
import { directionOf } from "../map/moves";
import type { Window } from "../map/window";

function copyCosts(layer: Layer, window: Window): Float32Array {
  const { left, top, right, bottom } = window.box;
  const costs = new Float32Array(window.places);
  for (let y = top; y <= bottom; y++) {
    const first = (layer.costsAt >> 3) + layer.shape.cellAt(left, y);
    costs.set(layer.memory.f64.subarray(first, first + right - left + 1), window.placeOf(left, y));
  }
  return costs;
}

/** The steps within a window, as they were when a field was made. Steering only weighs them, so floats are enough. */
export class StepCosts {
  readonly #window: Window;
  readonly #rows: Layer;
  /** By place; absent if every cell costs 1. */
  readonly #costs: Float32Array | undefined;

  constructor(layer: Layer, window: Window) {
    this.#window = window;
    this.#rows = layer.cloneRows(window.box.top, window.box.bottom);
    this.#costs = layer.costsAt ? copyCosts(layer, window) : undefined;
  }

  /** The cost of a cell in the window. */
  groundAt(x: number, y: number): number {
    return this.#costs ? this.#costs[this.#window.placeOf(x, y)] : 1;
  }

  /** Of the step from a cell in the window to a neighbour; Infinity if it is illegal, or leaves the window. */
  between(x: number, y: number, toX: number, toY: number): number {
    const { shape } = this.#rows;
    const direction = directionOf(toX - x, toY - y);
    if (this.#window.placeOf(toX, toY) < 0) return Infinity;
    const exits = this.#rows.exits(shape.cellAt(x, y - this.#window.box.top));
    return (exits >> direction) & 1 ? shape.stepCost(direction) * this.groundAt(toX, toY) : Infinity;
  }
}
