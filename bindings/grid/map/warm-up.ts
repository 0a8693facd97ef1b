// The work on the whole map that a unit's first long search would do, in shares that each fit in a frame.
import type { UnitKind } from "./dilation";
import type { World } from "./world";

/** A strip is about this many cells, or more on a map that would otherwise keep a game waiting. */
const CELLS_PER_STRIP = 45_000;
const MAX_STRIPS = 12;

/**
 * Does one share, counted from 0: strips of the unit's view, then its range of costs, then its stops. Returns false,
 * having done nothing, if there is no such share.
 */
export function warmUpView(world: World, unit: UnitKind, share: number): boolean {
  const { width, height } = world.lattice;
  const strips = stripsOf(world);
  // Marking stops is about half the work of the view.
  const sharesLeft = strips + 1 + Math.ceil(strips / 2) - share;
  if (strips === 0 || sharesLeft <= 0) return false;
  if (share > strips) world.viewFor(unit).markStops(1 / sharesLeft);
  else if (share === strips) world.viewFor(unit).costRange();
  else
    world.workOut(unit, { left: 0, top: 0, right: width - 1, bottom: Math.ceil(((share + 1) * height) / strips) - 1 });
  return true;
}

/** 0 for a map so small that it needs no warming up. */
export function stripsOf({ lattice: { width, height } }: World): number {
  return Math.min(Math.round((width * height) / CELLS_PER_STRIP), MAX_STRIPS);
}
