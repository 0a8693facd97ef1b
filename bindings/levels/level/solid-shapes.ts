import type { Rect, Shape } from "../../index";
import { movedCopy } from "../geometry/figures";
import type { Lattice } from "./layers";
import type { Selection } from "./selection";

/** Covers the marked cells with rectangles, each as wide and then as tall as it can be. It clears the marks. */
function mergeCells(marks: Uint8Array, { x, y, columns, rows, cellWidth, cellHeight }: Lattice): Rect[] {
  const isRun = (first: number, length: number) => {
    for (let cell = first; cell < first + length; cell++) if (marks[cell] === 0) return false;
    return true;
  };
  const rects: Rect[] = [];
  for (let first = marks.indexOf(1); first >= 0; first = marks.indexOf(1, first)) {
    const column = first % columns;
    const row = (first - column) / columns;
    let across = 1;
    while (column + across < columns && marks[first + across] === 1) across++;
    let down = 0;
    for (let start = first; row + down < rows && isRun(start, across); start += columns, down++) {
      marks.fill(0, start, start + across);
    }
    rects.push({
      x: x + column * cellWidth,
      y: y + row * cellHeight,
      width: across * cellWidth,
      height: down * cellHeight,
    });
  }
  return rects;
}

/** Whole cells merge across layers, as long as those have the same offset and size of cell. */
function groupByLattice(tiles: Selection["tiles"]): Iterable<Selection["tiles"]> {
  const groups = new Map<string, Selection["tiles"]>();
  for (const picked of tiles) {
    const key = JSON.stringify(picked.layer.lattice);
    const group = groups.get(key);
    if (group) group.push(picked);
    else groups.set(key, [picked]);
  }
  return groups.values();
}

export function solidShapes({ tiles, objects }: Selection): Shape[] {
  const shapes: Shape[] = [];
  for (const group of groupByLattice(tiles)) {
    const { lattice } = group[0].layer;
    const wholeCells = new Uint8Array(lattice.columns * lattice.rows);
    for (const { layer, chosen } of group) {
      layer.forEach(chosen, (x, y, variant) => {
        if (!variant.shapes) wholeCells[y * lattice.columns + x] = 1;
        for (const shape of variant.shapes?.() ?? []) {
          shapes.push(movedCopy(shape, lattice.x + x * lattice.cellWidth, lattice.y + y * lattice.cellHeight));
        }
      });
    }
    for (const rect of mergeCells(wholeCells, lattice)) shapes.push(rect);
  }
  for (const object of objects) for (const shape of object.shapes) shapes.push(movedCopy(shape, 0, 0));
  return shapes;
}
