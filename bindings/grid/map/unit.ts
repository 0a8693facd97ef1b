/** Kinds of terrain, in rising order, each followed by its factor. Factors of 1 are left out. */
export type CostTable = readonly number[];

export const KINDS = 256;

/** The unit that one call is about. */
export interface Unit {
  readonly unitSize: number;
  readonly costTable: CostTable;
  /** Packed points. */
  readonly blocked: readonly number[];
}

export function factorOf(table: CostTable, kind: number): number {
  for (let at = 0; at < table.length && table[at] <= kind; at += 2) if (table[at] === kind) return table[at + 1];
  return 1;
}

/** What a cell costs with a factor, kept finite and above 0. Like a wall, a barred cell keeps its own cost. */
export function scaledCost(cost: number, factor: number): number {
  return factor === Infinity ? cost : Math.min(Math.max(cost * factor, Number.MIN_VALUE), Number.MAX_VALUE);
}
