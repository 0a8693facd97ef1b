// Mends a path that was found without regard to a call's `blocked` cells.

import type { PathPoint } from "../../../paths/result";
import { directionOf } from "../../map/moves";
import { pack } from "../../map/points";
import { jobFor } from "../job";
import { Journey, type Result } from "../journey";
import { costOfPath } from "../read-path";
import { Target } from "../target";

/** A detour leaves the path this many steps before an obstacle, and joins it as many after. */
const MARGIN = 5;
const DETOUR_BUDGET = 1024;
/** If the detours add more than this share to the cost, quite another way may be better. */
const MAX_ADDED_SHARE = 0.04;

function detour(journey: Journey, from: PathPoint, to: PathPoint): Result {
  const { setting, route, ground } = journey;
  const destination = { goals: [pack(to.x, to.y)], range: -1, lineOfSight: false };
  const side = new Journey(
    setting,
    { ...route, ...destination, start: pack(from.x, from.y), partial: false },
    ground,
    false,
  );
  const target = new Target(setting.layer, destination, 1);
  const result = side.search(jobFor(setting.layer, side, target, "astar"), target, DETOUR_BUDGET).next()
    .value as Result;
  journey.expanded += side.expanded;
  return result;
}

/** The path with a detour round each obstacle, or undefined if one has no short detour. Its last point must be open. */
export function avoidBlocked(journey: Journey, path: PathPoint[]): PathPoint[] | undefined {
  const { layer } = journey.setting;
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
    const way = detour(journey, mended[mended.length - 1], path[index]);
    if (way.status !== "found") return undefined;
    for (let step = 1; step < way.path.length; step++) mended.push(way.path[step]);
    isChanged = true;
  }
  const isDear = isChanged && costOfPath(layer, mended, 0, 0) > (1 + MAX_ADDED_SHARE) * costOfPath(layer, path, 0, 0);
  return isDear ? undefined : mended;
}
