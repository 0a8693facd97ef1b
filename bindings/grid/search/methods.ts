// Chooses how a goal is sought. To add a method, give it a row here, a line in `chooseMethods`, a case in `attempt` in
// seek.ts if it is a new kind of search, and rows in test/grid/methods.test.ts.
import { NO_LIMIT } from "../../paths/limits";
import type { Request } from "../input/request";

export interface Method {
  readonly search: "pocketWalk" | "astar" | "jumps" | "tiles" | "portals";
  /**
   * "asked" is the request's heuristic and weight, which may overestimate. "admissible" is the same, held down so that
   * it never does.
   */
  readonly estimate: "asked" | "admissible" | "none";
  /** After this many expansions it leaves the goal to the next method. */
  readonly budget: number;
}

/** Walks back from the goal for a few cells, which rules out one that is shut in. */
export const POCKET_WALK: Method = { search: "pocketWalk", estimate: "none", budget: Infinity };
/**
 * For a goal close by, since one jump may scan the whole width of the map; and for a start that is shut in, since tiles
 * spread from the goal.
 */
export const BRIEF_ASTAR: Method = { search: "astar", estimate: "asked", budget: 48 };
/** For a short trip, which a detour through a portal would hurt most. */
export const SHORT_ASTAR: Method = { search: "astar", estimate: "asked", budget: 6000 };
export const PORTALS: Method = { search: "portals", estimate: "asked", budget: Infinity };
export const WEIGHTED_JUMPS: Method = { search: "jumps", estimate: "asked", budget: Infinity };
export const WEIGHTED_ASTAR: Method = { search: "astar", estimate: "asked", budget: Infinity };
export const JUMPS: Method = { search: "jumps", estimate: "admissible", budget: Infinity };
/** For a goal so near that most of each tile would be wasted. */
export const NEARBY_ASTAR: Method = { search: "astar", estimate: "asked", budget: 1024 };
export const TILES: Method = { search: "tiles", estimate: "admissible", budget: Infinity };
export const ASTAR: Method = { search: "astar", estimate: "admissible", budget: Infinity };
/** Adds costs up in the cheapest order, and so settles to the last bit whether a path is within `maxCost`. */
export const DIJKSTRA: Method = { search: "astar", estimate: "none", budget: Infinity };

/** How many cells away a goal is nearby or close by, and a trip short. */
const NEARBY = 10;
const CLOSE_BY = 16;
const SHORT_TRIP = 40;

/** What the choice depends on, beside the request. Nothing that earlier calls have learnt may be here. */
export interface Facts {
  readonly isSliced: boolean;
  /** Whether the request's weight or heuristic can overstate a cost. */
  readonly overestimates: boolean;
  /** To the nearest goal, in cells along the longer axis. */
  readonly distance: number;
  /** Whether jumps would be exact for this map and goal. */
  readonly canJump: boolean;
  /** Whether the map has so few stops that jumps are the quickest search on it. */
  readonly suitsJumps: boolean;
  /** Whether the positions at which the unit arrives are few enough to search back from. */
  readonly canListGoal: boolean;
  /** Whether an approximate path will do, and the map suits portals. */
  readonly approximates: boolean;
}

/** The methods to try, in order. The first that settles the matter ends the search, and the last always does. */
export function chooseMethods(request: Request, facts: Facts): Method[] {
  const { algorithm, partial } = request;
  const { isSliced, overestimates, distance } = facts;
  const hasMaxExpansions = request.maxExpansions < Infinity;
  const oftenFails = partial || request.lineOfSight || request.blocked.length > 0 || isSliced;
  // Only A* can pause, count turns, or give a partial path when it runs out of expansions. It is also the default where
  // those are counted, so that one means a cell.
  const needsAstar = isSliced || request.turnCost > 0 || (hasMaxExpansions && (partial || algorithm !== "jps"));
  const jumps = !needsAstar && facts.canJump && (algorithm === "jps" || (algorithm === "auto" && facts.suitsJumps));
  const portals = !needsAstar && !jumps && !hasMaxExpansions && facts.approximates;
  const tiles = !needsAstar && !jumps && !overestimates && algorithm === "auto" && facts.canListGoal;
  const startsBriefly = jumps && algorithm === "auto" && distance <= CLOSE_BY;

  const methods: Method[] = [];
  if (oftenFails) methods.push(POCKET_WALK);
  if (startsBriefly) methods.push(BRIEF_ASTAR);
  if (startsBriefly && !oftenFails) methods.push(POCKET_WALK);
  if (portals && distance <= SHORT_TRIP + Math.max(request.range, 0)) methods.push(SHORT_ASTAR);
  if (portals) methods.push(PORTALS);
  if (tiles) methods.push(distance <= NEARBY + Math.max(request.range, 0) ? NEARBY_ASTAR : BRIEF_ASTAR, TILES);
  if (overestimates) methods.push(jumps ? WEIGHTED_JUMPS : WEIGHTED_ASTAR);
  if (!overestimates || request.maxCost < NO_LIMIT) methods.push(jumps ? JUMPS : ASTAR);
  methods.push(DIJKSTRA);
  return methods;
}
