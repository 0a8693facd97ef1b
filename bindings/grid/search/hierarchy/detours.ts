// Mends a path that was found without regard to a call's `blocked` cells.

import type { PathPoint } from "../../../paths/result";
import { directionOf } from "../../map/moves";
import { pack } from "../../map/points";
import type { Context } from "../context";
import type { Method } from "../methods";
import { costOfPath } from "../read-path";
import { beginRun, type Outcome } from "../run";
import { inputFor } from "../run-input";

/** A detour leaves the path this many steps before an obstacle, and joins it as many after. */
const MARGIN = 5;
const DETOUR: Method = { search: "astar", estimate: "asked", budget: 1024 };
/** If the detours add more than this share to the cost, quite another way may be better. */
const MAX_ADDED_SHARE = 0.04;

function detour(context: Context, from: PathPoint, to: PathPoint): Outcome {
  const goal = context.goalAt([pack(to.x, to.y)]);
  const input = inputFor(context, goal, DETOUR);
  input.params.startX = from.x;
  input.params.startY = from.y;
  return beginRun(context, goal, input, DETOUR.budget, Infinity)() as Outcome;
}

/** The path with a detour round each obstacle, or undefined if one has no short detour. Its last point must be open. */
export function avoidBlocked(context: Context, path: PathPoint[]): PathPoint[] | undefined {
  const { layer } = context;
  const cellAt = (index: number): number => layer.lattice.cellAt(path[index].x, path[index].y);
  const canReach = (index: number): boolean => {
    const { x, y, viaLink } = path[index];
    if (viaLink) return layer.openBit(cellAt(index)) === 1;
    return ((layer.exits(cellAt(index - 1)) >> directionOf(x - path[index - 1].x, y - path[index - 1].y)) & 1) === 1;
  };

  const mended = [path[0]];
  let isChanged = false;
  for (let index = 1; index < path.length; index++) {
    if (canReach(index)) {
      mended.push(path[index]);
      continue;
    }
    index = Math.min(index + MARGIN, path.length - 1);
    while (!layer.openBit(cellAt(index))) index++;
    mended.length = Math.max(mended.length - MARGIN, 1);
    const way = detour(context, mended[mended.length - 1], path[index]);
    if (way.end !== "found") return undefined;
    for (let step = 1; step < way.path.length; step++) mended.push(way.path[step]);
    isChanged = true;
  }
  const isDear = isChanged && costOfPath(layer, mended, 0, 0) > (1 + MAX_ADDED_SHARE) * costOfPath(layer, path, 0, 0);
  return isDear ? undefined : mended;
}
