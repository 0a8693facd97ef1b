import { KINDS, readCostTable, scaledCost } from "../cells/costs";
import { readCellsInside } from "../cells/input";
import type { HexMap } from "./map";
import type { HexUnitOptions } from "./options";

function scaled(cost: number, factor: number): number {
  return cost === Infinity || factor === Infinity ? Infinity : scaledCost(cost, factor);
}

/** The map as one unit finds it, for one call. */
export class View {
  readonly map: HexMap;
  readonly blocked: ReadonlySet<number> | undefined;
  readonly #costs: Float64Array;
  /** By kind of terrain. Undefined if all are 1. */
  readonly #factors: number[] | undefined;

  constructor(map: HexMap, { blocked, terrainCosts }: HexUnitOptions = {}) {
    const { lattice } = map;
    this.map = map;
    this.#costs = map.costs;
    const table = terrainCosts === undefined ? [] : readCostTable(terrainCosts);
    if (table.length > 0) {
      this.#factors = new Array<number>(KINDS).fill(1);
      for (let at = 0; at < table.length; at += 2) this.#factors[table[at]] = table[at + 1];
    }
    if (blocked !== undefined) {
      this.blocked = new Set(readCellsInside(lattice, "blocked", blocked).map((point) => lattice.cellOf(point)));
    }
  }

  /** Infinity where the unit cannot go. */
  costOf(cell: number): number {
    return this.blocked?.has(cell) ? Infinity : this.groundCostOf(cell);
  }

  /** Like `costOf`, but it ignores `blocked`. */
  groundCostOf(cell: number): number {
    const cost = this.#costs[cell];
    return this.#factors === undefined ? cost : scaled(cost, this.#factors[this.map.kindOf(cell)]);
  }

  isWall(cell: number): boolean {
    return this.costOf(cell) === Infinity;
  }

  /** No step costs less. It is finite. */
  leastCost(): number {
    const { kindCounts } = this.map;
    const factor = this.#factors?.reduce(
      (least, own, kind) => (kindCounts[kind] > 0 ? Math.min(least, own) : least),
      Infinity,
    );
    return Math.min(scaledCost(this.map.leastCost(), factor ?? 1), Number.MAX_VALUE);
  }
}
