// Bulk input: checks rows, and writes them to the item columns.
import { CIRCLES, MINMAX, MIXED, NO_BAD_ROW, POLYGON_MARK, STATIC } from "../../../../assembly/quadtree/constants";
import type { ItemColumns } from "../columns";
import type { RowSource } from "../kernel";
import { updateRow } from "../motion";
import { isGoodBox, isGoodCircle, strideOf, writeRow } from "../row";

export function firstBadRow({ values, count, format }: RowSource): number {
  if (format === CIRCLES) {
    for (let row = 0, at = 0; row < count; row++, at += 3) {
      if (!isGoodCircle(values[at], values[at + 1], values[at + 2])) return row;
    }
    return NO_BAD_ROW;
  }
  for (let at = 0; at < count << 2; at += 4) {
    const x = values[at];
    const y = values[at | 1];
    const width = format === MINMAX ? values[at | 2] - x : values[at | 2];
    const height = format === MINMAX ? values[at | 3] - y : values[at | 3];
    if (!isGoodBox(x, y, width, height)) return at >> 2;
  }
  return NO_BAD_ROW;
}

/** Returns whether any row is a circle. */
export function writeRows(columns: ItemColumns, { values, count, format, ids }: RowSource, isUpdate: boolean): boolean {
  const { flags } = columns;
  const stride = strideOf(format);
  let anyRound = 0;
  for (let row = 0; row < count; row++) {
    const id = ids ? ids[row] : row;
    const at = stride * row;
    if (!isUpdate) flags[id] = 0;
    if (flags[id] & STATIC || (format === MIXED && values[at + 3] === POLYGON_MARK)) continue;
    anyRound |= isUpdate ? updateRow(columns, id, values, at, format) : writeRow(columns, id, values, at, format);
  }
  return anyRound !== 0;
}
