// The shapes of the items, as the narrow phase needs them. Boxes and circles are in the kernel's columns. A polygon has
// only its bounds there.

import { ROUND, SIZED, STATIC } from "../../../assembly/quadtree/constants";
import type { Solid } from "../../geometry/solid";
import type { Rows } from "../input/rows";
import { boxRow, circleRow, outlineOf } from "../input/shape-encoding";
import type { ItemColumns } from "../kernel/columns";
import { updateRow } from "../kernel/motion";
import { strideOf, writeRow } from "../kernel/row";
import { Polygons } from "./polygons";

export class ItemShapes {
  readonly polygons = new Polygons();

  /** An update records the motion. Returns ROUND for a circle. */
  write(columns: ItemColumns, id: number, rows: Rows, row: number, isUpdate: boolean): number {
    const { values, format } = rows;
    const at = strideOf(format) * row;
    const outline = outlineOf(rows, row);
    if (outline) {
      this.polygons.write(columns, id, outline, values, at, isUpdate);
      return 0;
    }
    this.polygons.forget(id);
    return isUpdate ? updateRow(columns, id, values, at, format) : writeRow(columns, id, values, at, format);
  }

  /** Follows the kernel's `writeRows`, which knows no polygons and passes over static items. */
  finishRows(columns: ItemColumns, rows: Rows, isUpdate: boolean): void {
    if (!rows.hasPolygons && !this.polygons.mayHoldAny) return;
    for (let row = 0; row < rows.count; row++) {
      const id = rows.idOf(row);
      if (columns.flags[id] & STATIC) continue;
      const outline = outlineOf(rows, row);
      if (outline) this.polygons.write(columns, id, outline, rows.values, 4 * row, isUpdate);
      else this.polygons.forget(id);
    }
  }

  /** Whether the item has that shape already. It may overwrite the probe. */
  matches(columns: ItemColumns, id: number, rows: Rows, row: number): boolean {
    const { bounds, measures, flags, probe } = columns;
    const at = strideOf(rows.format) * row;
    const outline = outlineOf(rows, row);
    if (outline !== this.polygons.outlineOf(id)) return false;
    if (outline) return this.polygons.isAt(id, rows.values, at);
    writeRow(columns, probe, rows.values, at, rows.format);
    const kind = flags[id] & (ROUND | SIZED);
    return (
      kind === (flags[probe] & (ROUND | SIZED)) &&
      areEqual(bounds, 4 * id, bounds, 4 * probe, 4) &&
      areEqual(measures, 3 * id, measures, 3 * probe, kind === ROUND ? 3 : kind === SIZED ? 2 : 0)
    );
  }

  /** The item as an obstacle. A box or a circle is written into `spare`; a polygon is the store's own. */
  obstacleOf({ flags, bounds, measures }: ItemColumns, id: number, spare: Solid): Solid {
    if (flags[id] & ROUND) {
      const x = measures[3 * id];
      const y = measures[3 * id + 1];
      return spare.setCore(x, y, x, y, measures[3 * id + 2]);
    }
    return (
      this.polygons.solidOf(id) ??
      spare.setCore(bounds[4 * id], bounds[4 * id + 1], bounds[4 * id + 2], bounds[4 * id + 3], 0)
    );
  }

  /** The item's shape as it was given. */
  rowOf({ bounds, measures, flags }: ItemColumns, id: number): Rows {
    const outline = this.polygons.outlineOf(id);
    if (outline) return this.polygons.rowOf(id, outline);
    if (flags[id] & ROUND) return circleRow(measures[3 * id], measures[3 * id + 1], measures[3 * id + 2]);
    const x = bounds[4 * id];
    const y = bounds[4 * id + 1];
    if (flags[id] & SIZED) return boxRow(x, y, measures[3 * id], measures[3 * id + 1]);
    return boxRow(x, y, sizeWithin(x, bounds[4 * id + 2]), sizeWithin(y, bounds[4 * id + 3]));
  }
}

/** Makes the item, to the kernel, a box round the solid with `margin` to spare. */
export function writeBounds({ bounds, flags }: ItemColumns, id: number, solid: Solid, margin: number): void {
  const reach = solid.radius + margin;
  bounds[4 * id] = solid.x + solid.minX - reach;
  bounds[4 * id + 1] = solid.y + solid.minY - reach;
  bounds[4 * id + 2] = solid.x + solid.maxX + reach;
  bounds[4 * id + 3] = solid.y + solid.maxY + reach;
  flags[id] &= STATIC;
}

function areEqual(one: Float64Array, a: number, two: Float64Array, b: number, count: number): boolean {
  for (let i = 0; i < count; i++) if (one[a + i] !== two[b + i]) return false;
  return true;
}

/** The size is a rounded difference, which must not carry the box into what it only touches. */
function sizeWithin(min: number, max: number): number {
  const size = max - min;
  return min + size > max ? size * (1 - Number.EPSILON) : size;
}
