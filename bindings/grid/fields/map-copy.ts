import { EAST, NEVER, SOUTH } from "../../../assembly/grid/constants";
import type { Layer } from "../map/layer";
import { directionOf, STEP_X, STEP_Y } from "../map/moves";
import type { Window } from "../map/window";

function copyCosts(layer: Layer, window: Window): Float32Array {
  const { left, top, right, bottom } = window.box;
  const costs = new Float32Array(window.places);
  for (let y = top; y <= bottom; y++) {
    const first = (layer.costsAt >> 3) + layer.lattice.cellAt(left, y);
    costs.set(layer.memory.f64.subarray(first, first + right - left + 1), window.placeOf(left, y));
  }
  return costs;
}

/** The part of a unit's view that a field covers, as it was when the field was made. */
export class MapCopy {
  readonly #window: Window;
  readonly #unitSize: number;
  readonly #rows: Layer;
  /** The grid's own cells, for their closed steps; absent if it has none. */
  readonly #ownRows: Layer | undefined;
  /** By place; absent if every cell costs 1. Steering only weighs them, so floats are enough. */
  readonly #costs: Float32Array | undefined;

  /** `layer` is the unit's view, and `own` has the grid's own cells. */
  constructor(layer: Layer, own: Layer, unitSize: number, window: Window) {
    const { top, bottom } = window.box;
    this.#window = window;
    this.#unitSize = unitSize;
    this.#rows = layer.cloneRows(top, bottom);
    if (own.flagged > 0) {
      this.#ownRows = unitSize === 1 ? this.#rows : own.cloneRows(top, Math.min(bottom + unitSize, own.height) - 1);
    }
    this.#costs = layer.costsAt ? copyCosts(layer, window) : undefined;
  }

  get allowsDiagonals(): boolean {
    return this.#rows.rule !== NEVER;
  }

  /** Whether the unit fits at a position in the window. */
  isOpen(x: number, y: number): boolean {
    return this.#rows.openBit(this.#cellAt(x, y)) === 1;
  }

  /** The cost of a cell in the window. */
  groundAt(x: number, y: number): number {
    return this.#costs ? this.#costs[this.#window.placeOf(x, y)] : 1;
  }

  /** Of the step from a cell in the window to a neighbour; Infinity if it is illegal, or leaves the window. */
  stepCost(x: number, y: number, toX: number, toY: number): number {
    const { lattice } = this.#rows;
    const direction = directionOf(toX - x, toY - y);
    if (this.#window.placeOf(toX, toY) < 0) return Infinity;
    const exits = this.#rows.exits(this.#cellAt(x, y));
    return (exits >> direction) & 1 ? lattice.stepCost(direction) * this.groundAt(toX, toY) : Infinity;
  }

  /**
   * Whether a unit could take a straight step if there were no walls. Only the cells on its leading side have to have
   * the step open, so a large one can get off a thin wall that was built through it.
   */
  canStepThroughWalls(x: number, y: number, direction: number): boolean {
    const { width, height } = this.#rows;
    const size = this.#unitSize;
    if (this.#window.placeOf(x + STEP_X[direction], y + STEP_Y[direction]) < 0) return false;
    if ((direction === EAST && x + size >= width) || (direction === SOUTH && y + size >= height)) return false;
    if (this.#ownRows === undefined) return true;
    for (let along = 0; along < size; along++) {
      const column = x + (direction & 1 ? along : direction === EAST ? size - 1 : 0);
      const row = y + (direction & 1 ? (direction === SOUTH ? size - 1 : 0) : along);
      if (column >= width || row >= height) break;
      if ((this.#ownRows.flagsOf(this.#cellAt(column, row)) >> direction) & 1) return false;
    }
    return true;
  }

  #cellAt(x: number, y: number): number {
    return this.#rows.lattice.cellAt(x, y - this.#window.box.top);
  }
}
