import type { Point } from "../geometry/shapes";
import { noPath, type PathResult } from "../paths/result";
import type { Goals } from "./goals";
import type { Search, Trip } from "./search";
import { straighten } from "./straighten";
import type { View } from "./view";

/** Past this many cells of arrival, looking at each could cost more than the search that it might save. */
const MAX_LISTED = 64;
/** How many cells round the goals are walked, to see whether they are shut in. */
const MAX_POCKET = 48;

export type GoalTrip = Trip & { readonly goals: Goals };

/** Whether the goals are walls, or lie in a small pocket without the start, which a search is slowest to learn. */
function isShutOut({ view, start, goals }: GoalTrip): boolean {
  if (goals.mostArrivals > MAX_LISTED) return false;
  const { steps } = view.map.lattice;
  const pocket: number[] = [];
  const enter = (cell: number): void => {
    if ((cell === start || !view.isWall(cell)) && !pocket.includes(cell)) pocket.push(cell);
  };
  goals.forEachArrival(enter);
  for (const cell of pocket) {
    if (cell === start || pocket.length > MAX_POCKET) return false;
    for (let direction = 0; direction < 6; direction++) enter(cell + steps[direction]);
  }
  return true;
}

export function isReachable(search: Search, trip: GoalTrip): boolean {
  return !isShutOut(trip) && search.run(trip);
}

export function findPath(search: Search, trip: GoalTrip): PathResult<Point> {
  if (!trip.partial && isShutOut(trip)) return noPath("unreachable", 0);
  const isFound = search.run(trip);
  const { expanded } = search;
  if (!isFound && !trip.partial) return noPath("unreachable", expanded);
  const end = isFound ? expanded - 1 : nearestExpanded(search, trip);
  const cells = [search.cells[end]];
  for (let cell = cells[0]; cell !== trip.start; cells.push(cell)) cell = search.cellBefore(cell);
  const { path, cost } = straightWithin(trip.view, cells.reverse(), trip.maxCost);
  return { status: isFound ? "found" : "unreachable", path, cost, expanded };
}

/** Straightens a path, unless its costs, added in the new order, round to more than `maxCost`. */
function straightWithin(view: View, cells: number[], maxCost: number): { path: Point[]; cost: number } {
  const costOf = (way: number[]): number => way.reduce((sum, cell, at) => (at > 0 ? sum + view.costOf(cell) : 0), 0);
  const straight = straighten(view, cells);
  const way = costOf(straight) <= maxCost ? straight : cells;
  return { path: way.map((cell) => view.map.lattice.pointOf(cell)), cost: costOf(way) };
}

/** The place in the search's list of the cell nearest a goal, and of those the cheapest. */
function nearestExpanded({ cells, costs, expanded }: Search, { view, goals }: GoalTrip): number {
  const { lattice } = view.map;
  let best = 0;
  let fewest = Infinity;
  for (let at = 0; at < expanded; at++) {
    const r = lattice.rOf(cells[at]);
    const steps = goals.stepsFrom(lattice.qOf(cells[at], r), r);
    if (steps < fewest || (steps === fewest && costs[at] < costs[best])) {
      best = at;
      fewest = steps;
    }
  }
  return best;
}
