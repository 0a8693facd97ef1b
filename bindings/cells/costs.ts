// What cells cost, and what kinds of terrain make of that.
import { checkObject, checkWhole, rejectNumber, rejectType, show } from "../common/checks";

/** Kinds of terrain, in rising order, each followed by its factor. Factors of 1 are left out. */
export type CostTable = readonly number[];

export const KINDS = 256;

export function factorOf(table: CostTable, kind: number): number {
  for (let at = 0; at < table.length && table[at] <= kind; at += 2) if (table[at] === kind) return table[at + 1];
  return 1;
}

/** What a cell costs with a factor, kept finite and above 0. Like a wall, a barred cell keeps its own cost. */
export function scaledCost(cost: number, factor: number): number {
  return factor === Infinity ? cost : Math.min(Math.max(cost * factor, Number.MIN_VALUE), Number.MAX_VALUE);
}

export function checkPositive(name: string, value: number): number {
  return Number.isFinite(value) && value > 0 ? value : rejectNumber(name, value, "a finite number above 0");
}

export function isCost(cost: number): boolean {
  return typeof cost === "number" && cost > 0;
}

export function rejectCost(name: string, cost: unknown): never {
  return rejectNumber(name, cost, "a number above 0, or Infinity for a wall");
}

export function checkKind(name: string, kind: number): number {
  return checkWhole(name, kind, 0, KINDS - 1);
}

export function readCostTable(table: Readonly<Record<number, number>>): CostTable {
  // A Map has no keys of its own, so it would pass for an empty table.
  if (checkObject("terrainCosts", table) instanceof Map) rejectType("terrainCosts", table, "a plain object, not a Map");
  const entries: number[] = [];
  // Whole keys come first, and in rising order.
  for (const key of Object.keys(table)) {
    const kind = Number(key);
    if (!(Number.isInteger(kind) && kind >= 0 && kind < KINDS && String(kind) === key)) {
      throw new RangeError(`Expected each key of terrainCosts to be a kind from 0 to 255, but one is ${show(key)}.`);
    }
    const factor = table[kind];
    if (!isCost(factor)) rejectCost(`terrainCosts[${kind}]`, factor);
    if (factor !== 1) entries.push(kind, factor);
  }
  return entries;
}
