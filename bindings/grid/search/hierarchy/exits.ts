// The last leg of a way over portals: from a portal of a cluster that holds a goal, to that goal.
import { packedX, packedY } from "../../map/points";
import { FirstMoves } from "./first-moves";
import type { Cluster, Hierarchy } from "./hierarchy";

/** Portals are given by their indices in the cluster's lists. */
export interface Exit {
  /** Infinity if no way in the cluster leads from the portal to a goal. */
  costFrom(portal: number): number;
  /** Adds the packed points after the portal. */
  walkFrom(portal: number, points: number[]): void;
}

/** The cluster's way from the goal to a portal, taken backward, is nearly the cheapest and needs no search. */
export function exitByReversing({ firstMoves, points }: Cluster, goal: number): Exit {
  return {
    costFrom: (portal) => (points[portal] === goal ? 0 : firstMoves.costOf(portal, goal, true) || Infinity),
    walkFrom(portal, path) {
      const back = [goal];
      firstMoves.walk(portal, goal, back);
      for (let index = back.length - 2; index >= 0; index--) path.push(back[index]);
    },
  };
}

export function exitByFlooding(hierarchy: Hierarchy, { window, points }: Cluster, goals: readonly number[]): Exit {
  const { totals, arrivals } = hierarchy.flood(window, goals);
  return {
    costFrom: (portal) => totals[window.placeOf(packedX(points[portal]), packedY(points[portal]))],
    walkFrom(portal, path) {
      const firstMoves = new FirstMoves(hierarchy.layer, window, 1);
      firstMoves.set(0, arrivals);
      firstMoves.walk(0, points[portal], path);
    },
  };
}
