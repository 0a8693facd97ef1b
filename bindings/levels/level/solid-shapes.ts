import { Polygon, type Rect, type Shape } from "../../index";
import { Lattice, type Tiling } from "../cells/tiling";
import { copierOf } from "../geometry/copies";
import { shapesOf } from "../geometry/figures";
import { apply } from "../geometry/transform";
import { type Selection, type Solid, shapesOfSolid } from "./selection";
import type { ShapeSources } from "./shape-sources";
import type { ShapeSource } from "./types";

type AddShape = (shape: Shape, source: ShapeSource) => void;

/** Covers cells of equal marks with boxes, each as wide and then as tall as it can be. It clears the marks. */
function mergeCells(marks: Uint32Array, columns: number, visit: (box: Rect, mark: number) => void): void {
  const isRun = (first: number, length: number, mark: number) => {
    for (let cell = first; cell < first + length; cell++) if (marks[cell] !== mark) return false;
    return true;
  };
  for (let first = 0; first < marks.length; first++) {
    const mark = marks[first];
    if (mark === 0) continue;
    const x = first % columns;
    let width = 1;
    while (x + width < columns && marks[first + width] === mark) width++;
    let height = 0;
    for (let start = first; start < marks.length && isRun(start, width, mark); start += columns, height++) {
      marks.fill(0, start, start + width);
    }
    visit({ x, y: (first - x) / columns, width, height }, mark);
  }
}

/** A mark is one more than the index of its cell's source. Staggered cells make no larger convex shape. */
function addWholeCells(marks: Uint32Array, sources: ShapeSource[], tiling: Tiling, add: AddShape): void {
  const { columns } = tiling;
  if (tiling instanceof Lattice) {
    const { toPixels } = tiling;
    mergeCells(marks, columns, (box, mark) => {
      const place = { ...toPixels, origin: apply(toPixels, box) };
      for (const shape of shapesOf({ kind: "box", width: box.width, height: box.height }, place)) {
        add(shape, sources[mark - 1]);
      }
    });
    return;
  }
  const copy = copierOf(new Polygon(tiling.outline));
  marks.forEach((mark, cell) => {
    if (mark !== 0) add(copy(tiling.center(cell % columns, Math.floor(cell / columns))), sources[mark - 1]);
  });
}

/** The layers have one tiling. Where several fill a cell, it comes from the topmost. */
function addTiles(layers: Selection["tiles"], add: AddShape): void {
  const { tiling } = layers[0].layer.placement;
  const marks = new Uint32Array(tiling.columns * tiling.rows);
  const sources: ShapeSource[] = [];
  const markByText = new Map<string, number>();

  const stampOf = (solid: Solid): ((x: number, y: number) => void) => {
    const { source } = solid;
    const shapes = shapesOfSolid(solid);
    if (shapes) {
      const copiers = shapes.map(copierOf);
      return (x, y) => {
        for (const copy of copiers) add(copy(tiling.pictureCorner(x, y)), source);
      };
    }
    // Tiles that differ only in their pictures merge.
    const text = JSON.stringify([source.layer, source.type, source.properties]);
    const mark = markByText.get(text) ?? sources.push(source);
    markByText.set(text, mark);
    return (x, y) => {
      marks[y * tiling.columns + x] = mark;
    };
  };
  for (const { layer, chosen } of layers) {
    layer.forEach(
      chosen.map((solids) => solids?.map(stampOf)),
      (x, y, stamps) => {
        for (const stamp of stamps) stamp(x, y);
      },
    );
  }
  if (sources.length > 0) addWholeCells(marks, sources, tiling, add);
}

/** Layers with the same offset and size of cell go together, so that no cell gets two shapes. */
function groupByTiling(tiles: Selection["tiles"]): Iterable<Selection["tiles"]> {
  const groups = new Map<string, Selection["tiles"]>();
  for (const picked of tiles) {
    const key = JSON.stringify(picked.layer.placement.tiling);
    const group = groups.get(key);
    if (group) group.push(picked);
    else groups.set(key, [picked]);
  }
  return groups.values();
}

/** It notes in `sources` what each shape came from. */
export function solidShapes({ tiles, objects }: Selection, sources: ShapeSources): Shape[] {
  const all: Shape[] = [];
  const add: AddShape = (shape, source) => {
    all.push(shape);
    sources.set(shape, source);
  };
  for (const group of groupByTiling(tiles)) addTiles(group, add);
  for (const solid of objects) {
    for (const shape of shapesOfSolid(solid) ?? []) add(copierOf(shape)({ x: 0, y: 0 }), solid.source);
  }
  return all;
}
