// Tells, without a search, that the start does not lead somewhere: by the view's regions, or by a walk back from a goal
// that is shut in. Whether regions exist depends on earlier calls, so this may save time but never change a result.
import { LINK_IN, LINK_OUT } from "../../../assembly/grid/constants";
import { lowestBit } from "../../common/bits";
import { STEP_X, STEP_Y } from "../map/moves";
import { pack, packedX, packedY } from "../map/points";
import type { Regions } from "../map/regions";
import type { Context } from "./context";
import type { Goal } from "./goal";

/** About how many cells can be labelled with their regions in the time of one expansion. */
export const EXPANSION_WORK = 32;
/** A failure that takes few expansions, by jumps or at a pocket, counts as labelling this share of the map. */
export const FAILURE_SHARE = 1 / 8;

/** The regions that the start leads into. Unknown if walls were opened for a large unit, or a link leaves a wall. */
function homesIn(context: Context, regions: Regions): number[] | undefined {
  const { layer, overlay, request } = context;
  const start = layer.lattice.cellOf(request.start);
  const isOnWall = overlay.opened.length > 0 || !layer.openBit(start);
  if (isOnWall && (request.unitSize > 1 || layer.flagsOf(start) & LINK_OUT)) return undefined;
  context.homes ??= regions.homesOf(start, isOnWall);
  return context.homes;
}

/** False only if the start is known not to lead there. */
export function mayLeadTo(context: Context, position: number): boolean {
  const { layer, regions } = context;
  if (position === context.request.start) return true;
  if (!context.canStandAt(position) || context.shutIn?.has(position)) return false;
  const homes = regions && homesIn(context, regions);
  return !homes || homes.includes(regions.regionOf(layer.lattice.cellOf(position)));
}

/**
 * Whether all that leads to `end` lies within `radius` of it, and the start is not among that. The walk goes depth
 * first, so on open ground it is soon far enough away to give up.
 */
function isInPocket(context: Context, end: number, radius: number): boolean {
  const { layer, request, shutIn } = context;
  const seen = new Set<number>();
  const waiting = [end];
  for (let position = waiting.pop(); position !== undefined; position = waiting.pop()) {
    if (position === request.start) return false;
    const x = packedX(position);
    const y = packedY(position);
    const cell = layer.lattice.cellAt(x, y);
    if (!layer.openBit(cell) || seen.has(position) || shutIn?.has(position)) continue;
    if (Math.abs(x - packedX(end)) > radius || Math.abs(y - packedY(end)) > radius) return false;
    if (layer.flagsOf(cell) & LINK_IN) return false;
    seen.add(position);
    for (let entries = layer.entries(cell); entries !== 0; entries &= entries - 1) {
      const fromX = x + STEP_X[lowestBit(entries)];
      const fromY = y + STEP_Y[lowestBit(entries)];
      if (layer.lattice.contains(fromX, fromY)) waiting.push(pack(fromX, fromY));
    }
  }
  if (shutIn) for (const position of seen) shutIn.add(position);
  else context.shutIn = seen;
  return true;
}

/** Whether the goal is out of reach, by what is known or by a walk of up to `radius` cells back from it. */
export function isRuledOut(context: Context, goal: Goal, radius: number): boolean {
  const { layer, regions, overlay } = context;
  const { start, maxExpansions, partial } = context.request;
  // With `maxExpansions`, knowing more would turn "limit" into "unreachable".
  if (maxExpansions < Infinity || (radius === 0 && !regions) || !goal.canListEntrances(layer.linkCount > 0))
    return false;
  if (goal.hasRange && !goal.needsSight && goal.isInRange(packedX(start), packedY(start))) return false;
  for (const position of goal.entrances(layer.linkCount > 0)) {
    if (!mayLeadTo(context, position)) continue;
    if (radius === 0) return false;
    if (!context.hasSightFrom(goal, packedX(position), packedY(position))) continue;
    if (!isInPocket(context, position, radius)) return false;
    // A player who has clicked on a sealed spot will click again, so the regions are worth labelling at once.
    const isClick = partial && !regions && overlay.flipped.length === 0;
    context.wasted = layer.lattice.cells * (isClick ? 1 : FAILURE_SHARE);
  }
  return true;
}
