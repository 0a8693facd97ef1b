// Answers a short trip from the part of a derived view that lies round it, so that the rest need not be worked out.
// A way that leaves that area has to cross its margin, which costs at least so much, so a cheaper one is the best of
// all. Whether this is tried never depends on what earlier calls have derived, since it may choose among equal paths.
import type { Box } from "../../generated/grid";
import { NO_LIMIT } from "../../paths/limits";
import type { Request } from "../input/request";
import type { Kernel } from "../kernel/kernel";
import { areaOf, boxRound, widened } from "../map/boxes";
import { isDerived } from "../map/dilation";
import { evenCostOf } from "../map/ground";
import type { Lattice } from "../map/lattice";
import { packedX, packedY } from "../map/points";
import type { World } from "../map/world";
import { Context } from "./context";
import { boundsFor } from "./lower-bounds";
import type { Method } from "./methods";
import { isRuledOut } from "./reachability";
import { beginRun, failure, isOverLimit, type Outcome } from "./run";
import { inputFor } from "./run-input";

/** A smaller grid has its views derived whole, in a millisecond or two. */
const MIN_CELLS = 1 << 15;
const FIRST_MARGIN = 16;
/** No first run takes a wider margin on a guess. */
const MAX_LIKELY_MARGIN = 64;
const NEAR_ASTAR: Method = { search: "astar", estimate: "admissible", budget: 512 };
/** After this many expansions a run looks whether its goal is shut in. */
const EVEN_LOOK = 64;
const UNEVEN_LOOK = 512;
/** Outside these, the estimate is not what the costs make it. */
const LEAST_STEP = 1e-290;
const MOST_STEP = 1e290;

/** In place of an answer: a wider margin may give one. */
const WIDER = "wider";

type Conclusion<T> = (context: Context, outcome: Outcome) => T;

/** Other methods are quicker for longer trips, so the dearer the whole view, the longer those that are tried here. */
function isWorthTrying({ cells }: Lattice, ends: Box, margin: number): boolean {
  const side = Math.sqrt(cells);
  const spread = Math.max(ends.right - ends.left, ends.bottom - ends.top);
  return cells >= MIN_CELLS && spread <= Math.max(16, side / 64) && margin <= Math.max(96, side / 8);
}

/** What crossing the margin once costs at the least, with a cell to spare for rounding. */
function tollOf({ layer, ground }: Context, margin: number): number {
  return (margin - 1) * layer.lattice.straightCost * ground.least;
}

/** Undefined if the area would save little, or a link ends in it. */
function contextNear(world: World, kernel: Kernel, request: Request, margin: number): Context | undefined {
  const { lattice } = world;
  const ends = boxRound([request.start, ...request.goals]);
  if (!isWorthTrying(lattice, ends, margin)) return undefined;
  // The estimate takes off up to √2 times the range.
  const border = margin + request.unitSize - 1 + Math.ceil(1.5 * Math.max(request.range, 0));
  const area = widened(lattice, ends, border, border);
  const part = 2 * areaOf(area) <= lattice.cells ? world.partFor(request, area) : undefined;
  if (part === undefined) return undefined;
  const context = new Context(world, kernel, request, false, part);
  const leastStep = lattice.straightCost * context.ground.least;
  return leastStep > LEAST_STEP && leastStep < MOST_STEP ? context : undefined;
}

/** A context that holds all that the start leads to within `maxCost`, if a small one does. */
export function contextWithinLimit(world: World, kernel: Kernel, request: Request): Context | undefined {
  for (let margin = FIRST_MARGIN; isDerived(request) && request.maxCost < NO_LIMIT; margin *= 2) {
    const context = contextNear(world, kernel, request, margin);
    if (context === undefined || request.maxCost <= tollOf(context, margin)) return context;
  }
  return undefined;
}

/** A margin that a path as dear as the straight line to the first goal would stay within, which spares vain runs. */
function likelyMargin({ layer, request: { start, goals }, ground }: Context): number {
  const { lattice } = layer;
  const dx = packedX(goals[0]) - packedX(start);
  const dy = packedY(goals[0]) - packedY(start);
  const steps = Math.max(Math.abs(dx), Math.abs(dy));
  let cost = 0;
  for (let step = 1; step <= steps; step++) {
    const x = packedX(start) + Math.round((step * dx) / steps);
    const y = packedY(start) + Math.round((step * dy) / steps);
    cost += layer.costOf(lattice.cellAt(x, y));
  }
  return Math.min(
    Math.ceil((cost * lattice.diagonalCost) / (2 * lattice.straightCost * ground.least)) + 1,
    MAX_LIKELY_MARGIN,
  );
}

/** A* that expands nothing whose key is above the toll of leaving and coming back, and so stays within the area. */
function runWithin(context: Context, margin: number): Outcome {
  const goal = context.goal.hasRange ? context.goal : context.goalAt(context.goal.points);
  if (goal.points.length === 0 || isRuledOut(context, goal, 0)) return failure("ruledOut");
  const input = inputFor(context, goal, NEAR_ASTAR);
  input.params.maxKey = Math.min(input.params.maxKey, 2 * tollOf(context, margin));
  // Links lie outside the area, so they must not lower the estimate.
  const lowerBounds = context.layer.linkCount > 0 ? boundsFor(input.params, goal, [], 1) : input.lowerBounds;
  // On even ground, jumps would soon be quicker. Elsewhere the budget keeps the walks back from the goal in the margin.
  const isEven = evenCostOf(context.ground) > 0;
  const budget = isEven ? NEAR_ASTAR.budget : 4 * (margin - 2) * (margin - 2);
  return beginRun(context, goal, { ...input, lowerBounds }, budget, isEven ? EVEN_LOOK : UNEVEN_LOOK)() as Outcome;
}

/** Whether the request leaves the method open, and has a derived view that could be spared. */
function suitsNearby(request: Request): boolean {
  const { algorithm, heuristic, weight, goals } = request;
  return isDerived(request) && algorithm === "auto" && heuristic === undefined && weight >= 1 && goals.length > 0;
}

/** As `seekNearby`, for one margin. */
function answerWithin<T>(context: Context, margin: number, conclude: Conclusion<T>): T | typeof WIDER | undefined {
  const { partial, maxCost } = context.request;
  return context.overlay.during(context.layer, () => {
    const outcome = runWithin(context, margin);
    const { end } = outcome;
    if (end === "exhausted" && maxCost > tollOf(context, margin)) return WIDER;
    const isFound = end === "found" && !isOverLimit(context, outcome);
    const isOutOfReach = end === "ruledOut" || end === "exhausted";
    // A partial path may end anywhere, so only the whole view can give one.
    return isFound || (isOutOfReach && !partial) ? conclude(context, outcome) : undefined;
  });
}

/** What `conclude` makes of the outcome, with the overlay on. Undefined if the whole view has to be searched. */
export function seekNearby<T>(world: World, kernel: Kernel, request: Request, conclude: Conclusion<T>): T | undefined {
  let context = suitsNearby(request) ? contextNear(world, kernel, request, FIRST_MARGIN) : undefined;
  if (context === undefined) return undefined;
  let margin = evenCostOf(context.ground) > 0 ? FIRST_MARGIN : Math.max(likelyMargin(context), FIRST_MARGIN);
  if (margin > FIRST_MARGIN) context = contextNear(world, kernel, request, margin);
  while (context !== undefined) {
    const answer = answerWithin(context, margin, conclude);
    if (answer !== WIDER) return answer;
    const { expanded } = context;
    margin *= 2;
    context = contextNear(world, kernel, request, margin);
    if (context !== undefined) context.expanded = expanded;
  }
  return undefined;
}
