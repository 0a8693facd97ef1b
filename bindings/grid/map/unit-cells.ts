import { CLOSED_STEPS } from "../../../assembly/grid/constants";
import type { Layer } from "./layer";
import type { Links } from "./links";
import { RULES } from "./moves";
import { pack } from "./points";
import { type CostTable, factorOf, scaledCost } from "./unit";

interface Source {
  readonly layer: Layer;
  readonly kinds?: Uint8Array | undefined;
  readonly links?: Links | undefined;
}

/**
 * The grid's own cells, one by one, as a cost table and a `blocked` list make them. It serves the questions that look at
 * too little of the map to be worth a view: sight, and single moves.
 */
export class UnitCells {
  readonly width: number;
  readonly height: number;
  readonly diagonal: (typeof RULES)[number];
  readonly hasClosedSteps: boolean;
  readonly #source: Source;
  readonly #layer: Layer;
  readonly #costTable: CostTable;
  readonly #flipped: Set<number> | undefined;

  /** The cells in `flipped` count as walls if they are open in the layer, and the reverse. */
  constructor(source: Source, costTable: CostTable, flipped?: Set<number>) {
    const { layer } = source;
    this.width = layer.width;
    this.height = layer.height;
    this.diagonal = RULES[layer.rule];
    this.hasClosedSteps = layer.flagged > 0;
    this.#source = source;
    this.#layer = layer;
    this.#costTable = costTable;
    this.#flipped = flipped;
  }

  isWall(x: number, y: number): boolean {
    const { shape } = this.#layer;
    if (!shape.contains(x, y)) return true;
    const cell = shape.cellAt(x, y);
    if (this.#layer.openBit(cell) === +(this.#flipped?.has(pack(x, y)) === true)) return true;
    return this.#costTable.length > 0 && this.#factorAt(cell) === Infinity;
  }

  costAt(x: number, y: number): number {
    const cell = this.#layer.shape.cellAt(x, y);
    const cost = this.#layer.costOf(cell);
    return this.#costTable.length > 0 ? scaledCost(cost, this.#factorAt(cell)) : cost;
  }

  closedSides(x: number, y: number): number {
    return this.#layer.flagsOf(this.#layer.shape.cellAt(x, y)) & CLOSED_STEPS;
  }

  hasLink(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const { shape } = this.#layer;
    return this.#source.links?.has(shape.cellAt(fromX, fromY), shape.cellAt(toX, toY)) === true;
  }

  #factorAt(cell: number): number {
    return factorOf(this.#costTable, this.#source.kinds?.[cell] ?? 0);
  }
}

/** The cells as one call's unit finds them. They hold until wasm memory is next used by another grid. */
export function cellsFor(source: Source, costTable: CostTable, blocked: readonly number[]): UnitCells {
  const { layer } = source;
  layer.memory.open();
  if (blocked.length === 0) return new UnitCells(source, costTable);
  return new UnitCells(source, costTable, new Set(blocked.filter((point) => layer.openBit(layer.shape.cellOf(point)))));
}
