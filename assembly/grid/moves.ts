// The moves of a cell that is near a closed step. The twin of bindings/grid/map/closed-steps.ts, which explains them.
import { ALWAYS, NEVER, NO_CORNER_CUTTING } from "./constants";
import { bitAt, flagsOf, layout, movesOf, rows, STEP_X, STEP_Y, stride } from "./map";


@inline
function neighbour(cell: i32, direction: i32): i32 {
  return cell + STEP_Y[direction] * stride + STEP_X[direction];
}


@inline
function hasWayRound(cell: i32, first: i32, second: i32): bool {
  const between = neighbour(cell, first);
  if (((flagsOf(cell) >> first) | (flagsOf(between) >> second)) & 1) return false;
  return layout().rule == ALWAYS || bitAt(rows, between) != 0;
}

function mayLeave(cell: i32, direction: i32): bool {
  if (direction < 4) return !((flagsOf(cell) >> direction) & 1);
  const first = direction & 3;
  const second = (direction + 1) & 3;
  const ways = i32(hasWayRound(cell, first, second)) + i32(hasWayRound(cell, second, first));
  return layout().rule != NEVER && ways >= (layout().rule == NO_CORNER_CUTTING ? 2 : 1);
}

export function exitsNearClosedStep(cell: i32): i32 {
  let exits = movesOf(cell);
  for (let rest = exits; rest != 0; rest &= rest - 1) if (!mayLeave(cell, ctz(rest))) exits ^= rest & -rest;
  return exits;
}

/** Those of the directions in `entries` from which a step may come. */
export function entriesNearClosedStep(cell: i32, entries: i32): i32 {
  for (let rest = entries; rest != 0; rest &= rest - 1) {
    const direction = ctz(rest);
    if (!mayLeave(neighbour(cell, direction), direction ^ 2)) entries ^= rest & -rest;
  }
  return entries;
}
