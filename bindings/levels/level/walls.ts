// Finds the walls and thin walls that solid tiles and objects make.
import type { Point, Rect } from "../../index";
import { coveredCells, findEntered, partedCells } from "../cells/cover";
import { cellBeyond, difference, sum, type Tiling } from "../cells/tiling";
import { convexOf } from "../geometry/convex";
import { cellsUnder, sharesCells } from "./alignment";
import { type Selection, type Solid, shapesOfSolid } from "./selection";
import type { TileLayer } from "./tile-layer";

/** What the colliders of a tile reach beyond its own cell, as steps in pixels from centre to centre. */
interface Footprint {
  covered: Point[];
  parted: Point[][];
}

function footprintOf(solids: Solid[], cells: Tiling): Footprint {
  const figures = solids.flatMap((solid) => shapesOfSolid(solid) ?? []).map(convexOf);
  if (figures.length === 0) return { covered: [], parted: [] };
  const around = cells.moved(difference({ x: 0, y: 0 }, cells.pictureCorner(0, 0)));
  const { columns, rows } = cells;
  const window = { x: -columns, y: -rows, width: 2 * columns + 1, height: 2 * rows + 1 };
  const isOther = ({ x, y }: Point) => x !== 0 || y !== 0;
  const stepTo = ({ x, y }: Point) => difference(around.center(x, y), around.center(0, 0));
  const pairs = figures.flatMap((figure) => partedCells(around, figure, window));
  return {
    covered: coveredCells(around, figures, window).filter(isOther).map(stepTo),
    parted: pairs.filter((pair) => pair.every(isOther)).map((pair) => pair.map(stepTo)),
  };
}

export class Walls {
  /** 1 for each cell that is a wall, row after row. */
  readonly marks: Uint8Array;
  /** The pairs of neighbours with a thin wall between them. */
  readonly thin: Point[][] = [];
  readonly #cells: Tiling;

  /** `stepOf` gives how far a layer's offset moves its tiles, from centre to centre. */
  constructor({ tiles, objects }: Selection, cells: Tiling, stepOf: (layer: TileLayer) => Point) {
    this.#cells = cells;
    this.marks = new Uint8Array(cells.columns * cells.rows);
    for (const { layer, chosen } of tiles) this.#addTiles(layer, chosen, stepOf(layer));
    const window = { x: 0, y: 0, width: cells.columns, height: cells.rows };
    const fill = (run: Rect) => this.#fill(run);
    for (const solid of objects) {
      for (const shape of shapesOfSolid(solid) ?? []) {
        findEntered(cells, shape, window, fill);
        for (const pair of partedCells(cells, convexOf(shape), window)) this.#part(pair);
      }
    }
  }

  #addTiles(layer: TileLayer, chosen: (Solid[] | undefined)[], step: Point): void {
    const cells = this.#cells;
    if (!sharesCells(layer, cells)) {
      layer.forEach(chosen, (x, y) => {
        const under = cellsUnder(layer, cells, x, y);
        this.#fill({ ...under, ...cellBeyond(cells, under.x, under.y, step) });
      });
      return;
    }
    const footprints = chosen.map((solids) => solids && footprintOf(solids, cells));
    layer.forEach(footprints, (x, y, { covered, parted }) => {
      this.#mark(cellBeyond(cells, x, y, step));
      for (const further of covered) this.#mark(cellBeyond(cells, x, y, sum(step, further)));
      for (const pair of parted) this.#part(pair.map((further) => cellBeyond(cells, x, y, sum(step, further))));
    });
  }

  #isOnGrid({ x, y }: Point): boolean {
    return x >= 0 && y >= 0 && x < this.#cells.columns && y < this.#cells.rows;
  }

  #mark(cell: Point): void {
    if (this.#isOnGrid(cell)) this.marks[cell.y * this.#cells.columns + cell.x] = 1;
  }

  #part(pair: Point[]): void {
    if (pair.every((cell) => this.#isOnGrid(cell))) this.thin.push(pair);
  }

  #fill({ x, y, width, height }: Rect): void {
    const { columns, rows } = this.#cells;
    const [left, right] = [Math.max(x, 0), Math.min(x + width, columns)];
    if (left >= right) return;
    for (let row = Math.max(y, 0); row < Math.min(y + height, rows); row++) {
      this.marks.fill(1, row * columns + left, row * columns + right);
    }
  }
}
