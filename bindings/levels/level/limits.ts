import type { Fields } from "../files/fields";

const MAX_SIDE = 65_535;
const MAX_CELLS = 16_777_216;

/** Refuses a level that no grid could hold, before any memory is set aside for it. */
export function checkLevelSize(level: Fields, columns: number, rows: number): void {
  if (columns <= MAX_SIDE && rows <= MAX_SIDE && columns * rows <= MAX_CELLS) return;
  level.fail(`it is ${columns} × ${rows} cells, past a grid's limit of ${MAX_SIDE} a side and ${MAX_CELLS} in all`);
}

/** A few compressed bytes can fill a layer, so the layers together need a limit too: sixteen of the largest size. */
export function checkTileCount(level: Fields, count: number): void {
  if (count > 16 * MAX_CELLS)
    level.fail(`its layers have ${count} cells together, past the limit of ${16 * MAX_CELLS}`);
}
