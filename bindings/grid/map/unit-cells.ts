import { CLOSED_STEPS } from "../../../assembly/grid/constants";
import { type CostTable, factorOf, scaledCost } from "../../cells/costs";
import { lowestBit } from "../../common/bits";
import { ROWS_AT } from "./lattice";
import type { Layer } from "./layer";
import type { Links } from "./links";
import { RULES } from "./moves";
import { pack, packedX, packedY } from "./points";

interface Source {
  readonly layer: Layer;
  readonly kinds?: Uint8Array | undefined;
  readonly links?: Links | undefined;
}

function columnsByRow(points: Iterable<number>): Map<number, number[]> {
  const rows = new Map<number, number[]>();
  for (const point of points) {
    if (!rows.has(packedY(point))) rows.set(packedY(point), []);
    rows.get(packedY(point))?.push(packedX(point));
  }
  return rows;
}

/**
 * The grid's own cells, one by one, as a cost table and a `blocked` list make them. It serves the questions that look
 * at too little of the map to be worth a view: sight, and single moves.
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
  #flippedByRow: Map<number, number[]> | undefined;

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
    const { lattice } = this.#layer;
    if (!lattice.contains(x, y)) return true;
    const cell = lattice.cellAt(x, y);
    if (this.#layer.openBit(cell) === +(this.#flipped?.has(pack(x, y)) === true)) return true;
    return this.#costTable.length > 0 && this.#factorAt(cell) === Infinity;
  }

  isOpenIn(left: number, top: number, endX: number, endY: number): boolean {
    if (endX > this.width || endY > this.height) return false;
    const layer = this.#layer;
    const { bytes } = layer.memory;
    const kinds = this.#source.kinds;
    const table = this.#costTable;
    const flipped = this.#flipped;
    for (let y = top, first = layer.lattice.cellAt(left, top); y < endY; y++, first += layer.stride) {
      for (let x = left, cell = first; x < endX; x++, cell++) {
        const openBit = (bytes[ROWS_AT + (cell >> 3)] >> (cell & 7)) & 1;
        if (openBit === +(flipped?.has(pack(x, y)) === true)) return false;
        if (factorOf(table, kinds === undefined ? 0 : kinds[cell]) === Infinity) return false;
      }
    }
    return true;
  }

  openBits(x: number, y: number): number {
    const { lattice, memory } = this.#layer;
    const cell = lattice.cellAt(x, y);
    const at = ROWS_AT + (cell >> 3);
    let bits = (memory.view.getInt32(at, true) >>> (cell & 7)) | ((memory.bytes[at + 4] << 24) << (8 - (cell & 7)));
    if (this.width - x < 32) bits &= ~(-1 << (this.width - x));
    if (this.#flipped) bits ^= this.#flippedBits(this.#flipped, x, y);
    for (let rest = this.#costTable.length > 0 ? bits : 0; rest !== 0; rest &= rest - 1) {
      if (this.#factorAt(cell + lowestBit(rest)) === Infinity) bits ^= rest & -rest;
    }
    return bits;
  }

  costAt(x: number, y: number): number {
    const cell = this.#layer.lattice.cellAt(x, y);
    const cost = this.#layer.costOf(cell);
    return this.#costTable.length > 0 ? scaledCost(cost, this.#factorAt(cell)) : cost;
  }

  closedSides(x: number, y: number): number {
    return this.#layer.flagsOf(this.#layer.lattice.cellAt(x, y)) & CLOSED_STEPS;
  }

  hasLink(fromX: number, fromY: number, toX: number, toY: number): boolean {
    const { lattice } = this.#layer;
    return this.#source.links?.has(lattice.cellAt(fromX, fromY), lattice.cellAt(toX, toY)) === true;
  }

  #flippedBits(flipped: Set<number>, x: number, y: number): number {
    this.#flippedByRow ??= columnsByRow(flipped);
    let bits = 0;
    for (const column of this.#flippedByRow.get(y) ?? []) if (column >= x && column < x + 32) bits |= 1 << (column - x);
    return bits;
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
  return new UnitCells(
    source,
    costTable,
    new Set(blocked.filter((point) => layer.openBit(layer.lattice.cellOf(point)))),
  );
}
