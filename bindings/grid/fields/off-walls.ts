// A large unit that a wall was built on may step wherever it covers no further wall. Its view has no such positions, so
// the flood leaves them out, and this gives them their costs and steps afterward. No open position leads through one,
// so nothing else changes. ways-out.ts sees to a unit that has more wall to cross.
import type { FloodResult } from "../kernel/kernel";
import type { Layer } from "../map/layer";
import { STEP_X, STEP_Y } from "../map/moves";
import { pack, packedX, packedY } from "../map/points";
import type { Window } from "../map/window";
import { canWalk } from "../sight/can-step";
import { Footprint } from "../sight/footprint";
import { isClosedStep, type SightMap } from "../sight/sight-map";

export function leadOffWalls(
  layer: Layer,
  cells: SightMap,
  unitSize: number,
  window: Window,
  { totals, arrivals }: FloodResult,
  maxCost: number,
): void {
  const { lattice } = layer;
  const { box, pitch, origin } = window;

  /** Whether a step from here makes the way cheaper. */
  const improve = (x: number, y: number): boolean => {
    const place = origin + y * pitch + x;
    const before = totals[place];
    let unit: Footprint | undefined;
    for (let direction = 0; direction < 8; direction++) {
      const dx = STEP_X[direction];
      const dy = STEP_Y[direction];
      const onward = totals[place + dy * pitch + dx];
      if (!(onward < totals[place]) || onward === -Infinity) continue;
      const total = onward + lattice.stepCost(direction) * layer.costOf(lattice.cellAt(x + dx, y + dy));
      if (total >= totals[place] || total > maxCost) continue;
      unit ??= new Footprint(cells, unitSize, isClosedStep, x, y);
      if (!canWalk(unit, x, y, dx, dy)) continue;
      totals[place] = total;
      arrivals[place] = 1 + (direction ^ 2);
    }
    return totals[place] < before;
  };

  const improved: number[] = [];
  const visit = (x: number, y: number): void => {
    if (!layer.openBit(lattice.cellAt(x, y)) && improve(x, y)) improved.push(pack(x, y));
  };
  for (let y = box.top; y <= box.bottom; y++) for (let x = box.left; x <= box.right; x++) visit(x, y);
  for (let next = 0; next < improved.length; next++) {
    for (let direction = 0; direction < 8; direction++) {
      const x = packedX(improved[next]) + STEP_X[direction];
      const y = packedY(improved[next]) + STEP_Y[direction];
      if (window.placeOf(x, y) >= 0) visit(x, y);
    }
  }
}
