import type { Point } from "../common/shapes";
import { ALWAYS, CORNER_CUTTING } from "./moves";
import { openUnder, overlay, undo } from "./overlay";
import { packedX, packedY } from "./points";
import type { Unit } from "./request";
import type { Terrain } from "./terrain";

/** Follows straight lines from centre to centre, in whole numbers, and notes the ground that the last one crossed. */
class Ruler {
  /** The dearest cell that the line entered. */
  dearest = 0;
  /** The line's length times the mean cost of the cells it entered. */
  effort = 0;
  readonly #terrain: Terrain;
  readonly #size: number;

  constructor(terrain: Terrain, unitSize: number) {
    this.#terrain = terrain;
    this.#size = unitSize;
  }

  isClear(from: number, to: number): boolean {
    const terrain = this.#terrain;
    let x = packedX(from);
    let y = packedY(from);
    const across = Math.abs(packedX(to) - x);
    const down = Math.abs(packedY(to) - y);
    const dx = packedX(to) > x ? 1 : -1;
    const dy = packedY(to) > y ? 1 : -1;
    let entered = 0;
    let total = 0;
    this.dearest = this.effort = 0;
    // Above 0, the line meets the side of its cell first; below 0, the top or bottom; at 0, the corner.
    for (let lead = across - down; x !== packedX(to) || y !== packedY(to); entered++) {
      const sideways = lead >= 0;
      const upright = lead <= 0;
      if (sideways && upright && !this.#passesCorner(x, y, dx, dy)) return false;
      if (sideways) {
        x += dx;
        lead -= 2 * down;
      }
      if (upright) {
        y += dy;
        lead += 2 * across;
      }
      if (!terrain.fits(x, y, this.#size)) return false;
      const cost = terrain.dearestUnder(terrain.cellAt(x, y), this.#size);
      this.dearest = Math.max(this.dearest, cost);
      total += cost;
    }
    if (entered > 0) this.effort = Math.sqrt(across * across + down * down) * (total / entered);
    return true;
  }

  #passesCorner(x: number, y: number, dx: number, dy: number): boolean {
    const terrain = this.#terrain;
    const openSides = +terrain.fits(x + dx, y, this.#size) + +terrain.fits(x, y + dy, this.#size);
    return openSides === 2 || terrain.rule === ALWAYS || (openSides === 1 && terrain.rule === CORNER_CUTTING);
  }
}

export function hasLineOfSight(terrain: Terrain, from: number, to: number, unit: Unit): boolean {
  const flipped = overlay(terrain, unit, from);
  openUnder(terrain, to, unit.unitSize, flipped);
  const ruler = new Ruler(terrain, unit.unitSize);
  // A line does not test the cell it starts from, where a large unit may hang over the edge of the map.
  const isClear = ruler.isClear(from, to) && (from === to || terrain.fits(packedX(from), packedY(from), unit.unitSize));
  undo(terrain, flipped);
  return isClear;
}

/** Drops points that a line can skip. Each line's end is found by doubling, then halving, so long paths stay cheap. */
function straighten(ruler: Ruler, points: number[]): number[] {
  // Leg i ends at point i. One that is blocked itself is never replaced.
  const dearest = new Float64Array(points.length);
  const effort = new Float64Array(points.length);
  for (let i = 1; i < points.length; i++) {
    effort[i] = ruler.isClear(points[i - 1], points[i]) ? ruler.effort : -Infinity;
    dearest[i] = ruler.dearest;
  }
  const canSkip = (from: number, to: number): boolean => {
    if (!ruler.isClear(points[from], points[to])) return false;
    let oldDearest = 0;
    let oldEffort = 0;
    for (let i = from + 1; i <= to; i++) {
      oldDearest = Math.max(oldDearest, dearest[i]);
      oldEffort += effort[i];
    }
    return ruler.dearest <= oldDearest && ruler.effort <= oldEffort * (1 + 1e-9);
  };

  const last = points.length - 1;
  const kept = [points[0]];
  for (let from = 0; from < last; ) {
    let good = from + 1;
    let bad = last + 1;
    while (bad - good > 1) {
      const next = bad > last ? Math.min(2 * good - from, last) : (good + bad) >> 1;
      if (canSkip(from, next)) good = next;
      else bad = next;
    }
    kept.push(points[good]);
    from = good;
  }
  return kept;
}

export function smooth(terrain: Terrain, path: number[], unit: Unit): Point[] {
  if (path.length === 0) return [];
  const flipped = overlay(terrain, unit, path[0]);
  try {
    const ruler = new Ruler(terrain, unit.unitSize);
    // A point hidden from an earlier one can come into view again further on, which the second pass finds.
    return straighten(ruler, straighten(ruler, path)).map((point) => ({ x: packedX(point), y: packedY(point) }));
  } finally {
    undo(terrain, flipped);
  }
}
