// A partial path ends at the position nearest a goal that the start leads to. Distances here are squared.
import type { Lattice } from "../map/lattice";
import { pack, packedX, packedY } from "../map/points";
import type { Context } from "./context";
import type { Goal } from "./goal";
import { ASTAR, DIJKSTRA } from "./methods";
import { mayLeadTo } from "./reachability";
import { beginRun, isOverLimit, type Outcome, type Pausable } from "./run";
import { inputFor } from "./run-input";
import { seek } from "./seek";

/** How many times the least distance is guessed, before a run looks at all that the start leads to. */
const MAX_GUESSES = 8;

/**
 * The way to the goal, or else to the nearest position. How the least distance is learnt depends on what earlier calls
 * have found out, so the path is always sought afresh, to all the positions at that distance.
 */
export function* seekPartial(context: Context, goal: Goal): Pausable {
  const { request, layer, ground } = context;
  const { points } = goal;
  let last = yield* seek(context, goal, request.approximate);
  // With `maxExpansions` nothing is ruled out, and the last run has kept the nearest position that it came to.
  if (last.end === "found" || points.length === 0 || request.maxExpansions < Infinity) return last;

  const gap = Math.sqrt(distanceOf(points, packedX(request.start), packedY(request.start)));
  const isBeyondLimit = gap * layer.lattice.straightCost * ground.least > request.maxCost;
  for (let guesses = 0; guesses < MAX_GUESSES && last.end === "ruledOut" && !isBeyondLimit; guesses++) {
    const distance = leastDistance(layer.lattice, points, (x, y) => mayLeadTo(context, pack(x, y)));
    if (distance === undefined) break;
    last = yield* seekAtDistance(context, points, distance);
    if (last.end === "found") return { ...last, end: "ruledOut" };
  }
  const { path } = last.path.length > 0 ? last : yield* explore(context, goal);
  const { x, y } = path[path.length - 1];
  return { ...(yield* seekAtDistance(context, points, distanceOf(points, x, y))), end: "exhausted" };
}

function seekAtDistance(context: Context, points: readonly number[], distance: number): Pausable {
  const ends = context.goalAt(positionsAt(context.layer.lattice, points, distance));
  // An approximate path has to end where the exact one does, which is only sure if there is no choice.
  return seek(context, ends, context.request.approximate && ends.isOneCell);
}

/** Looks at all that the start leads to within `maxCost`, for the way to the nearest position. */
function* explore(context: Context, goal: Goal): Pausable {
  let outcome: Outcome | undefined;
  for (const method of [ASTAR, DIJKSTRA]) {
    const step = beginRun(context, goal, inputFor(context, goal, method), Infinity, Infinity);
    for (outcome = step(); !outcome; outcome = step()) yield;
    if (!isOverLimit(context, outcome)) break;
  }
  return outcome as Outcome;
}

type Test = (x: number, y: number) => boolean;

/** The least distance of a position that passes, or undefined if finding it would mean looking at too many. */
function leastDistance(lattice: Lattice, goals: readonly number[], passes: Test): number | undefined {
  let least = Infinity;
  let looked = 0;
  // Square rings, outward from all the goals together.
  for (let radius = 0; radius * radius < least; radius++) {
    looked += goals.length * 8 * radius;
    if (looked > 4 * lattice.cells) return undefined;
    for (const goal of goals) {
      const consider = (dx: number, dy: number): void => {
        const x = packedX(goal) + dx;
        const y = packedY(goal) + dy;
        if (dx * dx + dy * dy < least && lattice.contains(x, y) && passes(x, y)) least = dx * dx + dy * dy;
      };
      for (let along = -radius; along <= radius; along++) {
        consider(along, -radius);
        consider(along, radius);
        consider(-radius, along);
        consider(radius, along);
      }
    }
  }
  return least;
}

function distanceOf(goals: readonly number[], x: number, y: number): number {
  const squared = (dx: number, dy: number): number => dx * dx + dy * dy;
  return goals.reduce((least, goal) => Math.min(least, squared(x - packedX(goal), y - packedY(goal))), Infinity);
}

/** The positions on the map at just this distance from some goal. */
function positionsAt(lattice: Lattice, goals: readonly number[], distance: number): number[] {
  const positions = new Set<number>();
  const reach = Math.floor(Math.sqrt(distance));
  for (let dx = -reach; dx <= reach; dx++) {
    const dy = Math.sqrt(distance - dx * dx);
    if (!Number.isInteger(dy)) continue;
    for (const goal of goals) {
      const x = packedX(goal) + dx;
      for (const y of [packedY(goal) - dy, packedY(goal) + dy]) if (lattice.contains(x, y)) positions.add(pack(x, y));
    }
  }
  return [...positions];
}
