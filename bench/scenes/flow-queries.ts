import type { Point } from "gamestruct";
import { seededRandom } from "../support/random";
import { dijkstra, type Network, walkCost } from "./dijkstra";
import { EIGHT_WAY, randomTrips } from "./grid-queries";
import { cellAt, type GridMap, randomOpenCell } from "./maps";
import { gridNetwork } from "./path-oracle";

export interface FlowQueries {
  map: GridMap;
  units: Point[];
  goals: { goal: Point; costsToGoal: Float64Array }[];
}

/** The map's steps, each at the cost of the step the other way. */
function reversedNetwork(map: GridMap): Network {
  const { nodeCount, forEachArc } = gridNetwork({ ...map, costs: undefined }, EIGHT_WAY);
  return {
    nodeCount,
    forEachArc: (from, visit) => forEachArc(from, (to, length) => visit(to, length * (map.costs?.[from] ?? 1))),
  };
}

export function flowQueries(map: GridMap, unitCount: number, goalCount: number): FlowQueries {
  const random = seededRandom(23);
  const towardGoal = reversedNetwork(map);
  return {
    map,
    units: Array.from({ length: unitCount }, () => randomOpenCell(map, random)),
    goals: randomTrips(map, goalCount).map(({ goal }) => ({
      goal,
      costsToGoal: dijkstra(towardGoal, cellAt(map, goal)),
    })),
  };
}

/** The share of units whose step begins a cheapest way to the goal, or who rightly have none. */
export function shareOfRightSteps({ map, units, goals }: FlowQueries, index: number, steps: (Point | undefined)[]) {
  const network = gridNetwork(map, EIGHT_WAY);
  const { costsToGoal } = goals[index];
  const right = units.filter((unit, at) => {
    const [from, step] = [cellAt(map, unit), steps[at]];
    const length = costsToGoal[from];
    if (!step) return length === 0 || length === Infinity;
    const cost = walkCost(network, [from, cellAt(map, step)]) + costsToGoal[cellAt(map, step)];
    return Math.abs(cost - length) <= length * 1e-6;
  });
  return right.length / units.length;
}
