// Tries the chosen methods in turn, until one settles whether the goal can be reached.
import { NO_LIMIT } from "../../paths/limits";
import { packedX, packedY } from "../map/points";
import type { Context } from "./context";
import type { Goal } from "./goal";
import { runPortals, suitsPortals } from "./hierarchy/approximate";
import { areJumpsExact, runJumps, suitsJumps } from "./jumps";
import { chooseMethods, type Facts, type Method } from "./methods";
import { isRuledOut } from "./reachability";
import { beginRun, failure, isOverLimit, type Outcome, type Pausable } from "./run";
import { inputFor, overestimateOf } from "./run-input";
import { runTiles } from "./tiles/tile-path";

/** How far the walk back from a goal goes before it takes the goal to be in the open. */
const POCKET_RADIUS = 10;

function factsOf(context: Context, goal: Goal, approximate: boolean): Facts {
  const { request, layer, ground } = context;
  let distance = Infinity;
  for (const point of goal.points) {
    const across = Math.abs(packedX(point) - packedX(request.start));
    distance = Math.min(distance, Math.max(across, Math.abs(packedY(point) - packedY(request.start))));
  }
  const canListGoal = goal.canListEntrances(layer.linkCount > 0);
  return {
    isSliced: context.visited !== undefined,
    overestimates: overestimateOf(context) > 1,
    distance,
    canJump: areJumpsExact(layer, ground) && canListGoal,
    canListGoal,
    suitsJumps: suitsJumps(layer, ground),
    approximates: approximate && suitsPortals(layer, ground),
  };
}

/** Runs a method that never pauses. Undefined if it has nothing to say. */
function attempt(context: Context, goal: Goal, method: Method): Outcome | undefined {
  if (method.search === "jumps") return runJumps(context, goal, method);
  if (method.search === "tiles") return runTiles(context, goal, method);
  if (method.search === "portals") return runPortals(context, goal, method);
  return isRuledOut(context, goal, POCKET_RADIUS) ? failure("ruledOut") : undefined;
}

/** Whether an outcome is the answer, so that no further method is needed. */
function settles(context: Context, method: Method, outcome: Outcome): boolean {
  if (outcome.end === "outOfExpansions" && method.budget < Infinity) return false;
  // A run that overestimates may have missed a way that is within the limit.
  const mayMiss = method.estimate === "asked" && context.request.maxCost < NO_LIMIT && overestimateOf(context) > 1;
  return !(outcome.end === "exhausted" && mayMiss) && !isOverLimit(context, outcome);
}

/** The way to the goal that the request asks for, or why there is none. */
export function* seek(context: Context, wanted: Goal, approximate: boolean): Pausable {
  // Goals on walls are left out, unless a range or a partial path can still make use of them.
  const keepsAll = wanted.hasRange || wanted.isPartial || wanted.points.every((point) => context.canStandAt(point));
  const goal = keepsAll ? wanted : context.goalAt(wanted.points);
  if (goal.points.length === 0 || isRuledOut(context, goal, 0)) return failure("ruledOut");
  let outcome: Outcome | undefined;
  for (const method of chooseMethods(context.request, factsOf(context, goal, approximate))) {
    if (method.search === "astar") {
      const step = beginRun(context, goal, inputFor(context, goal, method), method.budget);
      for (outcome = step(); !outcome; outcome = step()) yield;
    } else outcome = attempt(context, goal, method);
    if (outcome && settles(context, method, outcome)) break;
  }
  return outcome as Outcome;
}
