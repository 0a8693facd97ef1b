import { farthestSkip } from "../paths/farthest";
import { STRAIGHT_SLACK } from "../paths/tolerances";
import { lineBetween } from "./line";
import type { View } from "./view";

/** Replaces the stretches of a cheapest path by straight lines, wherever those cost no more. */
export function straighten(view: View, path: readonly number[]): number[] {
  const { map } = view;
  const { lattice } = map;
  const costOf = (cell: number): number => view.costOf(cell);
  const totals = [0];
  for (let at = 1; at < path.length; at++) totals.push(totals[at - 1] + costOf(path[at]));

  const lineFor = (from: number, to: number): number[] | undefined => {
    const line = lineBetween(lattice, path[from], path[to], costOf);
    let total = totals[from];
    for (let at = 1; at < line.length; at++) {
      if (map.closedSteps && map.isClosed(line[at - 1], lattice.directionOf(line[at - 1], line[at]))) return undefined;
      total += costOf(line[at]);
    }
    return total < Infinity && total <= totals[to] * STRAIGHT_SLACK ? line : undefined;
  };

  const last = path.length - 1;
  const whole = lineFor(0, last);
  if (whole) return whole;
  const straight = [path[0]];
  for (let from = 0; from < last; ) {
    const to = farthestSkip(from, last, (end) => lineFor(from, end) !== undefined);
    const line = lineBetween(lattice, path[from], path[to], costOf);
    for (let at = 1; at < line.length; at++) straight.push(line[at]);
    from = to;
  }
  return straight;
}
