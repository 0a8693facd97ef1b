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

/** Units that stand together near the top left corner, and goals across the map from them. */
export function groupQueries(map: GridMap, unitCount: number, goalCount: number): FlowQueries {
  const random = seededRandom(24);
  const towardGoal = reversedNetwork(map);
  const near = (share: number) => ({ x: Math.round(share * map.width), y: Math.round(share * map.height) });
  const middle = randomOpenCell(map, random, near(0.2));
  const goals = Array.from({ length: goalCount }, () => randomOpenCell(map, random, near(0.8)));
  return {
    map,
    units: Array.from({ length: unitCount }, () => randomOpenCell(map, random, middle, 8)),
    goals: goals.map((goal) => ({ goal, costsToGoal: dijkstra(towardGoal, cellAt(map, goal)) })),
  };
}

/** A goal in the middle of the map, and units round it. */
export function nearbyQueries(map: GridMap, unitCount: number): FlowQueries {
  const random = seededRandom(25);
  const goal = randomOpenCell(map, random, { x: map.width >> 1, y: map.height >> 1 });
  return {
    map,
    units: Array.from({ length: unitCount }, () => randomOpenCell(map, random, goal)),
    goals: [{ goal, costsToGoal: dijkstra(reversedNetwork(map), cellAt(map, goal)) }],
  };
}
