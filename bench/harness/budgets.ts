import type { Mode } from "./types";

/** For one contender on one scene. */
export interface Budget {
  /** The warm-up lasts its time and reaches its count, unless the cap comes first. */
  warmUpMs: number;
  warmUpCases: number;
  warmUpCapMs: number;
  /** A turn whose pass is shorter than this throws it away, and times a second one. */
  shortPassMs: number;
  /** It takes this many turns, unless they reach the cap first, though never fewer than the fewest. */
  turns: number;
  turnsCapMs: number;
  fewestTurns: number;
}

const BUDGETS: Record<Mode, Budget> = {
  full: {
    warmUpMs: 200,
    warmUpCases: 8,
    warmUpCapMs: 600,
    shortPassMs: 25,
    turns: 25,
    turnsCapMs: 400,
    fewestTurns: 3,
  },
  quick: { warmUpMs: 80, warmUpCases: 4, warmUpCapMs: 250, shortPassMs: 25, turns: 9, turnsCapMs: 150, fewestTurns: 1 },
  toy: { warmUpMs: 0, warmUpCases: 1, warmUpCapMs: 0, shortPassMs: 0, turns: 1, turnsCapMs: 0, fewestTurns: 1 },
};

export function budgetFor(mode: Mode, patience = 1): Budget {
  const budget = { ...BUDGETS[mode] };
  for (const key of ["warmUpMs", "warmUpCapMs", "turnsCapMs"] as const) budget[key] *= patience;
  return budget;
}
