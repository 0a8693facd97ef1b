// Jumps depend on walls, flags and stops, and not on costs. So the views of cost tables that put those in the same
// places use one id in the cache of jumps, and what one has scanned serves all. Sixteen such tables in turn are 1.7
// times slower without this.
import type { Box } from "../../generated/grid";
import { widened } from "./boxes";
import type { UnitKind } from "./dilation";
import type { Layer } from "./layer";
import type { UnitView } from "./unit-view";

/**
 * Whether sharing is worth a try. Units of one size have the same flags, and tables that name and bar the same kinds
 * mostly have the same walls and stops.
 */
export function mayShareJumps(a: UnitKind, b: UnitKind): boolean {
  const outline = ({ unitSize, costTable }: UnitKind): string =>
    `${unitSize},${costTable.map((value, at) => (at % 2 ? value === Infinity : value))}`;
  return outline(a) === outline(b);
}

function haveSameWallsAndStops(a: Layer, b: Layer, box: Box): boolean {
  for (let y = box.top; y <= box.bottom; y++) {
    const end = a.lattice.cellAt(box.right, y);
    for (let cell = a.lattice.cellAt(box.left, y); cell <= end; cell++) {
      if (a.openBit(cell) !== b.openBit(cell) || a.stopBit(cell) !== b.stopBit(cell)) return false;
    }
  }
  return true;
}

/**
 * Lets the view use the lender's jumps, if they are alike, and says whether they are. Both have caught up with the
 * grid's edits, and were alike before the changes in these boxes. A change reaches the stops one cell round it.
 */
export function borrowJumps(view: UnitView, lender: UnitView, changed: readonly Box[]): boolean {
  for (const each of [lender, view]) {
    each.layer.memory.open();
    each.ground();
  }
  // Placing the stops of one may have moved the other.
  for (const each of [lender, view]) each.layer.memory.open();
  const areAlike = changed.every((box) =>
    haveSameWallsAndStops(view.layer, lender.layer, widened(view.layer, box, 1, 1)),
  );
  if (areAlike) view.layer.useJumpsOf(lender.layer);
  return areAlike;
}
