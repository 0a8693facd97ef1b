import { checkFinite, checkFunction, checkObject, rejectNumber } from "../../common/checks";
import { checkOptions } from "../../common/options";
import { Grid, type Point, type Shape } from "../../index";
import { type Lattice, type Layer, TileLayer } from "./layers";
import { select } from "./selection";
import { solidShapes } from "./solid-shapes";
import type { Level, LevelGridOptions, LevelObject, Properties, Selector, Tile } from "./types";
import { findWalls } from "./walls";

export const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"] as const;
export type Orientation = (typeof ORIENTATIONS)[number];

export interface LevelParts {
  name: string;
  properties: Properties;
  orientation: Orientation;
  /** On an isometric map, `x` and `y` are the top corner of the first cell's diamond. */
  cells: Lattice;
  /** Bottom first. */
  layers: Layer[];
  /** The names of all groups, empty ones too. */
  groups: string[];
}

function checkPoint(name: string, point: Point): Point {
  const { x, y } = checkObject(name, point);
  return { x: checkFinite(`${name}.x`, x), y: checkFinite(`${name}.y`, y) };
}

/** The `Level` that both editors' files become. */
export class LoadedLevel implements Level {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly layers: readonly string[];
  readonly objects: readonly LevelObject[];
  readonly properties: Properties;
  readonly #parts: LevelParts;
  readonly #tileLayers: TileLayer[];

  constructor(parts: LevelParts) {
    const { cells, layers } = parts;
    this.name = parts.name;
    this.width = cells.columns;
    this.height = cells.rows;
    this.tileWidth = cells.cellWidth;
    this.tileHeight = cells.cellHeight;
    this.layers = layers.map(({ name }) => name);
    this.objects = layers.flatMap((layer) => (layer instanceof TileLayer ? [] : layer.objects));
    this.properties = parts.properties;
    this.#parts = parts;
    this.#tileLayers = layers.filter((layer) => layer instanceof TileLayer);
  }

  tilesAt(x: number, y: number): Tile[] {
    if (!Number.isInteger(x)) rejectNumber("x", x, "a whole number");
    if (!Number.isInteger(y)) rejectNumber("y", y, "a whole number");
    const tiles: Tile[] = [];
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return tiles;
    const size = this.tileWidth;
    for (const layer of this.#tileLayers) {
      // Up to four of an LDtk layer's cells cover this one, if they are coarser or shifted. There, all cells are square.
      const theirs = layer.lattice.cellWidth;
      const left = x * size - layer.shift.x;
      const top = y * size - layer.shift.y;
      for (let row = Math.floor(top / theirs); row * theirs < top + size; row++) {
        for (let column = Math.floor(left / theirs); column * theirs < left + size; column++) {
          layer.collect(column, row, tiles);
        }
      }
    }
    return tiles;
  }

  cellAt(pixel: Point): Point {
    this.#require("cellAt", "isometric");
    const { x, y } = checkPoint("pixel", pixel);
    const { cells, orientation } = this.#parts;
    const across = (x - cells.x) / cells.cellWidth;
    const down = (y - cells.y) / cells.cellHeight;
    const [column, row] = orientation === "isometric" ? [down + across, down - across] : [across, down];
    return { x: Math.floor(column) + 0, y: Math.floor(row) + 0 }; // Adding 0 turns -0 into 0.
  }

  cellCenter(cell: Point): Point {
    this.#require("cellCenter", "isometric");
    const { x, y } = checkPoint("cell", cell);
    const { cells, orientation } = this.#parts;
    const [across, down] = orientation === "isometric" ? [(x - y) / 2, (x + y + 1) / 2] : [x + 0.5, y + 0.5];
    return { x: cells.x + across * cells.cellWidth, y: cells.y + down * cells.cellHeight };
  }

  toGrid(options: LevelGridOptions = {}): Grid {
    this.#require("toGrid", "isometric");
    const { solid = [], cost, terrain, ...gridOptions } = checkOptions("Level.toGrid", options);
    if (cost !== undefined) checkFunction("cost", cost);
    if (terrain !== undefined) checkFunction("terrain", terrain);
    const { cells, layers, groups } = this.#parts;
    const selection = select(solid, layers, groups);
    if (selection.objects.length > 0) this.#require("toGrid with solid objects");
    const walls = findWalls(selection, cells);

    // A wall keeps the cost that it is given, if that is one, for the day when it is opened.
    const costAt = (wall: number, x: number, y: number) => {
      const value = cost ? cost(this.tilesAt(x, y), x, y) : 1;
      return wall && !(typeof value === "number" && value > 0) ? 1 : value;
    };
    const terrainAt = terrain && ((_: number, x: number, y: number) => terrain(this.tilesAt(x, y), x, y));
    const grid = Grid.fromFlat(walls, this.width, { ...gridOptions, cost: costAt, terrain: terrainAt });
    for (let cell = 0; cell < walls.length; cell++) {
      if (walls[cell] === 1) grid.setWall(cell % this.width, Math.floor(cell / this.width));
    }
    return grid;
  }

  toShapes(solid: Selector): Shape[] {
    this.#require("toShapes");
    return solidShapes(select(solid, this.#parts.layers, this.#parts.groups));
  }

  /** Throws unless the map is orthogonal, or has the one other orientation that `feature` works on. */
  #require(feature: string, other?: Orientation): void {
    const { orientation } = this.#parts;
    if (orientation === "orthogonal" || orientation === other) return;
    const needed = other ? `orthogonal or ${other}` : "orthogonal";
    throw new RangeError(`${feature} needs an ${needed} map, but this map's orientation is ${orientation}.`);
  }
}
