// Drives one run of the kernel, and reads its outcome.
import { COUNT_TURNS, FOUND, PAUSED, TRACE_LENGTH } from "../../../assembly/grid/constants";
import type { Run, RunInput } from "../kernel/kernel";
import { evenCostOf } from "../map/ground";
import { pack } from "../map/points";
import type { Context } from "./context";
import type { Goal } from "./goal";
import { isRuledOut } from "./reachability";
import { costOfPath, readLabels, readNodes, type Way } from "./read-path";

/** A failure has no path, unless its run kept the nearest position. */
export interface Outcome extends Way {
  /**
   * "exhausted": a run saw all that its limits let it. "ruledOut": the goal was shown to be out of reach without that.
   */
  readonly end: "found" | "outOfExpansions" | "exhausted" | "ruledOut";
}

/** Carries a run on to its outcome, or to undefined where a sliced search has to pause. */
type Step = () => Outcome | undefined;
/** Searches that yield where a sliced one has to pause. */
export type Pausable = Generator<void, Outcome, void>;

/** More than any run can expand, and still a small integer. */
const NO_BUDGET = 0x3fffffff;
/** A run that has come this far looks whether its goal is shut in, and again at each eightfold. */
const FIRST_LOOK = 2048;

export function failure(end: Outcome["end"]): Outcome {
  return { end, path: [], cost: Infinity };
}

/** Whether a path is dearer than `maxCost`, as one may be after an inexact method, rounding or overflow. */
export function isOverLimit({ request, ignoresCosts }: Context, { path, cost }: Way): boolean {
  return cost > request.maxCost && path.length > 0 && !ignoresCosts;
}

/** A run of at most `budget` expansions. With a `look` of Infinity, it goes on though the goal is shut in. */
export function beginRun(context: Context, goal: Goal, input: RunInput, budget = Infinity, look = FIRST_LOOK): Step {
  const { visited } = context;
  const run = context.kernel.begin(context.layer, input);
  const first = context.expanded;
  const last = Math.min(first + budget, context.request.maxExpansions);
  return () => {
    for (const { layer, pauseAt } = context; ; ) {
      const stretch = Math.min(last, pauseAt, first + look) - context.expanded;
      const status = run.advance(layer, Math.min(stretch, visited ? TRACE_LENGTH : NO_BUDGET) | 0);
      context.expanded += run.expanded;
      for (let i = 0; visited && i < run.expanded; i++) visited.push(layer.lattice.pointOf(run.traced(i)));
      if (status === FOUND) {
        if (!goal.needsSight || seesFromFound(context, goal, run, input)) return read(context, run, input, "found");
      } else if (status !== PAUSED || context.expanded === last) {
        const end = status === PAUSED ? "outOfExpansions" : "exhausted";
        return input.params.tracksNearest ? read(context, run, input, end) : failure(end);
      } else if (context.expanded === first + look) {
        if (isRuledOut(context, goal, Math.sqrt(look) / 2)) return failure("ruledOut");
        look *= 8;
      } else if (context.expanded === pauseAt) return undefined;
    }
  };
}

function seesFromFound(context: Context, goal: Goal, run: Run, { params }: RunInput): boolean {
  const { lattice } = context.layer;
  const cell = params.loop === COUNT_TURNS ? run.label(run.found()).item >> 4 : run.found();
  return context.hasSightFrom(goal, lattice.xOf(cell), lattice.yOf(cell));
}

function read({ layer, ground }: Context, run: Run, { params }: RunInput, end: Outcome["end"]): Outcome {
  const item = end === "found" ? run.found() : run.nearest();
  const evenCost = evenCostOf(ground);
  if (params.loop === COUNT_TURNS) {
    const path = readLabels(run, layer, item);
    return { end, path, cost: costOfPath(layer, path, evenCost, params.turnCost) };
  }
  const { path, cost } = readNodes(run, layer, pack(params.startX, params.startY), item, evenCost);
  return { end, path, cost };
}
