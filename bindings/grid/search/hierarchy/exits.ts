// The last leg of a way over portals: from a portal of a block that holds a goal, to that goal.
import { packedX, packedY } from "../../map/points";
import type { Hierarchy, MapBlock } from "./hierarchy";
import { Ways } from "./ways";

/** A block's portals are given by their places in its lists. */
export interface Exit {
  /** Infinity if no way in the block leads from the portal to a goal. */
  costFrom(portal: number): number;
  /** Adds the packed points after the portal. */
  walkFrom(portal: number, points: number[]): void;
}

/** The block's way from the goal to a portal, taken backward, is nearly the cheapest and needs no search. */
export function exitByReversing({ ways, points }: MapBlock, goal: number): Exit {
  return {
    costFrom: (portal) => (points[portal] === goal ? 0 : ways.costOf(portal, goal, true) || Infinity),
    walkFrom(portal, path) {
      const back = [goal];
      ways.walk(portal, goal, back);
      for (let index = back.length - 2; index >= 0; index--) path.push(back[index]);
    },
  };
}

export function exitByFlooding(hierarchy: Hierarchy, { window, points }: MapBlock, goals: readonly number[]): Exit {
  const { totals, arrivals } = hierarchy.flood(window, goals);
  return {
    costFrom: (portal) => totals[window.placeOf(packedX(points[portal]), packedY(points[portal]))],
    walkFrom(portal, path) {
      const ways = new Ways(hierarchy.layer, window, 1);
      ways.set(0, arrivals);
      ways.walk(0, points[portal], path);
    },
  };
}
