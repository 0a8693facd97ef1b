// How each item last moved, which `move` needs to tell what ran into a mover from what the mover ran into.
// assembly/quadtree/rows.ts keeps the same record for shapes in bulk.
import { HAS_MOVED, JUST_MOVED } from "../../../assembly/quadtree/constants";
import type { ItemColumns } from "./columns";
import { writeRow } from "./row";

/** How far the ends of a range have gone outward. That is its motion if it keeps its length, and a piston's if not. */
export function shiftOf(oldMin: number, oldMax: number, min: number, max: number): number {
  return Math.min(min - oldMin, 0) + Math.max(max - oldMax, 0);
}

/** After the item's shape has been written. `oldFlags` are from before that. */
export function recordMotion(
  { motions, flags }: ItemColumns,
  id: number,
  oldFlags: number,
  dx: number,
  dy: number,
): void {
  if (dx === 0 && dy === 0) {
    flags[id] = (flags[id] & ~JUST_MOVED) | (oldFlags & HAS_MOVED);
    return;
  }
  motions[2 * id] = dx;
  motions[2 * id + 1] = dy;
  flags[id] |= HAS_MOVED | JUST_MOVED;
}

/** `writeRow` for an item that is held. */
export function updateRow(columns: ItemColumns, id: number, row: Float64Array, at: number, format: number): number {
  const { bounds } = columns;
  const box = id << 2;
  const oldFlags = columns.flags[id];
  const minX = bounds[box];
  const minY = bounds[box | 1];
  const maxX = bounds[box | 2];
  const maxY = bounds[box | 3];
  const round = writeRow(columns, id, row, at, format);
  const dx = shiftOf(minX, maxX, bounds[box], bounds[box | 2]);
  const dy = shiftOf(minY, maxY, bounds[box | 1], bounds[box | 3]);
  recordMotion(columns, id, oldFlags, dx, dy);
  return round;
}
