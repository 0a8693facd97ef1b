// Chooses the searches for a route, for `findPath`, `search` and `isReachable` alike.
import { NO_LIMIT } from "../../paths/limits";
import { evenCostOf } from "../map/ground";
import { pack, packedX, packedY } from "../map/points";
import { jobFor } from "./job";
import { type Journey, noPath, type Pausable, type Result } from "./journey";
import { Jumping, suitsJumps } from "./jumping";
import { distanceOf, leastDistance, positionsAt } from "./nearest";
import { costOfPath } from "./read-path";
import { straighten } from "./straighten";
import { Target } from "./target";

/** A* gets a short try at a goal this near, since one jump may scan the whole width of the map. */
const NEAR_CELLS = 16;
const NEAR_BUDGET = 48;
/** A detour through a portal hurts a short trip most, so the exact search gets a longer try at one of this many cells. */
const SHORT_TRIP_CELLS = 40;
const SHORT_TRIP_BUDGET = 6000;
/** How far round its goals a search that is likely to fail looks first. */
const POCKET_RADIUS = 10;
/** The ends that a partial path tries, nearest first, before it looks at all that the start leads to. */
const MAX_ENDS_TRIED = 8;

/** Finds a path that may be a little dearer than the cheapest, or undefined to leave the route to the exact search. */
export type Shortcut = (target: Target) => Result | undefined;

export function* plan(journey: Journey, shortcut?: Shortcut): Pausable<Result> {
  const { route, setting } = journey;
  const isLimited = route.maxExpansions < Infinity || route.maxCost < NO_LIMIT;
  const target = new Target(setting.layer, route, route.unitSize);
  let result: Result;
  if (route.goals.length === 0) result = noPath("unreachable", 0);
  else if (route.partial && isLimited) result = yield* explore(journey, target);
  else {
    result = yield* seek(journey, withinReach(journey, target), shortcut);
    if (result.status !== "found" && route.partial) result = yield* approach(journey, target, result, shortcut);
  }
  if (route.straight && result.path.length > 2) {
    const path = straighten(setting.layer, result.path);
    const cost = costOfPath(setting.layer, path, evenCostOf(journey.ground), 0);
    if (cost <= route.maxCost) return { status: result.status, path, cost, expanded: result.expanded };
  }
  return result;
}

/** The target without the goals that the unit cannot stand on. */
function withinReach(journey: Journey, target: Target): Target {
  if (target.hasRange || target.goals.every((goal) => journey.canStandAt(goal))) return target;
  return exactly(journey, target.goals);
}

function exactly(journey: Journey, positions: readonly number[]): Target {
  const goals = positions.filter((position) => journey.canStandAt(position));
  return new Target(journey.setting.layer, { goals, range: -1, lineOfSight: false }, 1);
}

function isNear(journey: Journey, { goals }: Target, cells: number): boolean {
  const { start } = journey.route;
  return goals.some(
    (goal) => Math.abs(packedX(start) - packedX(goal)) <= cells && Math.abs(packedY(start) - packedY(goal)) <= cells,
  );
}

/** The positions at which jumps have to stop for this target, or undefined if it is not to be sought by jumps. */
function jumpEnds(journey: Journey, target: Target): readonly number[] | undefined {
  const { route, ground, visited, setting } = journey;
  const isWanted = route.algorithm === "jps" || (route.algorithm === "auto" && route.maxExpansions === Infinity);
  if (!isWanted || visited || route.turnCost > 0) return undefined;
  if (!suitsJumps(setting.layer, route.algorithm === "jps" ? { ...ground, stops: 0 } : ground)) return undefined;
  return target.approaches(setting.layer.linkCount > 0);
}

/** The cheapest way to the target. A failure may come without a partial path. */
function* seek(journey: Journey, target: Target, shortcut?: Shortcut): Pausable<Result> {
  const { route, setting } = journey;
  const isDoubtful = route.partial || route.lineOfSight || route.blocked.length > 0 || journey.visited !== undefined;
  if (target.goals.length === 0 || journey.isOutOfReach(target, isDoubtful ? POCKET_RADIUS : 0)) {
    return noPath("unreachable", journey.expanded);
  }
  const ends = jumpEnds(journey, target);
  let result = shortcut && !ends ? yield* tryShortcut(journey, target, shortcut) : undefined;
  if (ends && route.algorithm === "auto" && isNear(journey, target, NEAR_CELLS)) {
    result = yield* journey.search(jobFor(setting.layer, journey, target, "astar"), target, NEAR_BUDGET);
    if (result.status === "limit") {
      result =
        !isDoubtful && journey.isOutOfReach(target, POCKET_RADIUS)
          ? noPath("unreachable", journey.expanded)
          : undefined;
    }
  }
  if (ends && !result) {
    const jumping = new Jumping(setting.layer, journey, target, ends, setting.overlay);
    try {
      result = yield* journey.search(jumping.job, target);
    } finally {
      jumping.lift();
    }
    journey.scannedInVain ||= result.status === "unreachable" && route.maxCost === NO_LIMIT;
  }
  result ??= yield* journey.search(jobFor(setting.layer, journey, target, "astar"), target);
  return isOverLimit(journey, result)
    ? yield* journey.search(jobFor(setting.layer, journey, target, "exact"), target)
    : result;
}

function* tryShortcut(journey: Journey, target: Target, shortcut: Shortcut): Pausable<Result | undefined> {
  if (isNear(journey, target, SHORT_TRIP_CELLS + Math.sqrt(target.rangeSquared))) {
    const job = jobFor(journey.setting.layer, journey, target, "astar");
    const result = yield* journey.search(job, target, SHORT_TRIP_BUDGET);
    if (result.status !== "limit") return result;
  }
  return shortcut(target);
}

/** Whether a search's slack let in a path that an exact one has to confirm or replace. */
function isOverLimit({ route, ignoresCosts }: Journey, result: Result): boolean {
  return result.path.length > 0 && result.cost > route.maxCost && !ignoresCosts;
}

/** A search that ends at the target or, having seen all that its limits allow, as near as it came. */
function* explore(journey: Journey, target: Target): Pausable<Result> {
  const { setting } = journey;
  const inReach = withinReach(journey, target);
  if (!journey.isExploring && jumpEnds(journey, inReach)) {
    const result = yield* seek(journey, inReach);
    if (result.status === "found") return result;
  }
  journey.isExploring = true;
  const result = yield* journey.search(jobFor(setting.layer, journey, target, "astar"), target);
  return isOverLimit(journey, result)
    ? yield* journey.search(jobFor(setting.layer, journey, target, "exact"), target)
    : result;
}

/**
 * The partial path to a target that is out of reach. However the least distance is learnt, the path is the one sought
 * to all the positions at that distance, so that it does not depend on what earlier calls found out.
 */
function* approach(journey: Journey, target: Target, failure: Result, shortcut?: Shortcut): Pausable<Result> {
  const { lattice } = journey.setting.layer;
  const { goals } = target;
  let last = failure;
  const seekAt = (distance: number): Pausable<Result> => {
    const ends = exactly(journey, positionsAt(lattice, goals, distance));
    // Among several ends, only the exact search picks the one that the exact search would.
    return seek(journey, ends, ends.isOneCell ? shortcut : undefined);
  };
  for (let tried = 0; tried < MAX_ENDS_TRIED && !journey.scannedInVain && last.path.length === 0; tried++) {
    const distance = leastDistance(lattice, goals, (x, y) => journey.mayLeadTo(pack(x, y)));
    if (distance === undefined) break;
    last = yield* seekAt(distance);
    if (last.status === "found") return { ...last, status: "unreachable" };
  }
  // A failed search that kept the nearest cell has already seen everything, but only this target's serves.
  const seenAll = last === failure && last.path.length > 0 && withinReach(journey, target) === target;
  journey.isExploring = true;
  const explored = seenAll ? last : yield* explore(journey, target);
  const end = explored.path[explored.path.length - 1];
  return { ...(yield* seekAt(distanceOf(goals, end.x, end.y))), status: "unreachable" };
}
