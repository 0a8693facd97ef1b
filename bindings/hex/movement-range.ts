import { type MovementRange, withPaths } from "../cells/movement-range";
import { pack } from "../cells/points";
import type { Point } from "../geometry/shapes";
import type { Search, Trip } from "./search";

/** The cells that Dijkstra's search expands for a trip with no goals. */
export function movementRange(search: Search, trip: Trip): MovementRange {
  const { lattice } = trip.view.map;
  search.run(trip);
  const cells: (Point & { cost: number })[] = [];
  const points: number[] = [];
  const befores: number[] = [];
  for (let at = 0; at < search.expanded; at++) {
    const cell = search.cells[at];
    const { x, y } = lattice.pointOf(cell);
    const before = lattice.pointOf(at === 0 ? cell : search.cellBefore(cell));
    cells.push({ x, y, cost: search.costs[at] });
    points.push(pack(x, y));
    befores.push(pack(before.x, before.y));
  }
  // The search takes costs that differ only by rounding in any order.
  cells.sort((a, b) => a.cost - b.cost);
  return withPaths(cells, lattice, { points, befores });
}
