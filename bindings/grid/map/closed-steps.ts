// The moves of a cell that is near a closed step. A diagonal step has two L-shaped ways round, and the diagonal rule
// says how many must be walkable. The twin of assembly/grid/moves.ts.
import { ALWAYS, NEVER, NO_CORNER_CUTTING } from "../../../assembly/grid/constants";
import { lowestBit } from "../../common/bits";
import type { Lattice } from "./lattice";

interface Steps {
  readonly lattice: Lattice;
  openBit(cell: number): number;
  flagsOf(cell: number): number;
}

export function allowsDiagonal(rule: number, waysRound: number): boolean {
  return rule !== NEVER && waysRound >= (rule === NO_CORNER_CUTTING ? 2 : 1);
}

function hasWayRound(map: Steps, cell: number, first: number, second: number): boolean {
  const between = map.lattice.neighbour(cell, first);
  if (((map.flagsOf(cell) >> first) | (map.flagsOf(between) >> second)) & 1) return false;
  return map.lattice.rule === ALWAYS || map.openBit(between) !== 0;
}

function mayLeave(map: Steps, cell: number, direction: number): boolean {
  if (direction < 4) return !((map.flagsOf(cell) >> direction) & 1);
  const first = direction & 3;
  const second = (direction + 1) & 3;
  return allowsDiagonal(
    map.lattice.rule,
    +hasWayRound(map, cell, first, second) + +hasWayRound(map, cell, second, first),
  );
}

/** Those of the directions in `exits` in which a step may leave. */
export function exitsNearClosedStep(map: Steps, cell: number, exits: number): number {
  for (let rest = exits; rest !== 0; rest &= rest - 1) if (!mayLeave(map, cell, lowestBit(rest))) exits ^= rest & -rest;
  return exits;
}

/** Those of the directions in `entries` from which a step may come. */
export function entriesNearClosedStep(map: Steps, cell: number, entries: number): number {
  for (let rest = entries; rest !== 0; rest &= rest - 1) {
    const direction = lowestBit(rest);
    if (!mayLeave(map, map.lattice.neighbour(cell, direction), direction ^ 2)) entries ^= rest & -rest;
  }
  return entries;
}
