import { checkFinite, checkFunction, checkObject, rejectNumber } from "../../common/checks";
import { checkOptions } from "../../common/options";
import { Grid, HexGrid, type PathPoint, type Point, type Rect, type Shape } from "../../index";
import { StaggeredTiling } from "../cells/staggered";
import { boundsOf, cellBeyond, difference, type Tiling } from "../cells/tiling";
import { collectTiles, nearestStep, sharedRemainder } from "./alignment";
import { findLayer } from "./layer-names";
import type { LayerHeading } from "./layers";
import { type Selection, select } from "./selection";
import { ShapeSources } from "./shape-sources";
import { solidShapes } from "./solid-shapes";
import { type Layer, TileLayer } from "./tile-layer";
import type {
  Level,
  LevelCellOptions,
  LevelGridOptions,
  LevelLayer,
  LevelObject,
  Properties,
  Selector,
  ShapeSource,
  Tile,
} from "./types";
import { Walls } from "./walls";

export interface LevelParts extends Pick<Level, "name" | "id" | "depth" | "neighbors" | "orientation" | "properties"> {
  /** Default: the box around the cells. */
  bounds?: Rect;
  /** Before any layer's offset. */
  cells: Tiling;
  /** Those of tiles and objects, bottom first. */
  layers: Layer[];
  /** Empty ones too. */
  groups: LayerHeading[];
  imageLayers: LayerHeading[];
}

type ReadCell = (isWall: number, x: number, y: number) => number;
/** `fromFlat` of either kind of grid. */
type MakeGrid<G> = (walls: Uint8Array, options: { cost?: ReadCell; terrain?: ReadCell }) => G;

function checkPoint(name: string, point: Point): Point {
  const { x, y } = checkObject(name, point);
  return { x: checkFinite(`${name}.x`, x), y: checkFinite(`${name}.y`, y) };
}

/** The `Level` that both editors' files become. */
export class LoadedLevel implements Level {
  readonly name: string;
  readonly id: string;
  readonly depth: number;
  readonly neighbors: Level["neighbors"];
  readonly orientation: Level["orientation"];
  readonly bounds: Rect;
  readonly width: number;
  readonly height: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly layers: readonly string[];
  readonly objects: readonly LevelObject[];
  readonly properties: Properties;
  readonly #parts: LevelParts;
  readonly #cells: Tiling;
  /** Each layer of tiles, bottom first, with how far its offset moves it on the grid: in pixels, by whole cells. */
  readonly #steps: Map<TileLayer, Point>;
  readonly #sources = new ShapeSources();

  constructor(parts: LevelParts) {
    const { cells, layers } = parts;
    const tileLayers = layers.filter((layer) => layer instanceof TileLayer);
    const remainder = sharedRemainder(cells, tileLayers);
    const stepOf = ({ placement }: TileLayer) => nearestStep(cells, difference(placement.offset, remainder));
    this.#parts = parts;
    this.#cells = cells.moved(remainder);
    this.#steps = new Map(tileLayers.map((layer) => [layer, stepOf(layer)]));
    this.name = parts.name;
    this.id = parts.id;
    this.depth = parts.depth;
    this.neighbors = parts.neighbors;
    this.orientation = parts.orientation;
    this.bounds = parts.bounds ?? boundsOf(this.#cells);
    this.width = cells.columns;
    this.height = cells.rows;
    this.tileWidth = cells.cell.width;
    this.tileHeight = cells.cell.height;
    this.layers = layers.map(({ heading }) => heading.name);
    this.objects = layers.flatMap((layer) =>
      layer instanceof TileLayer ? [] : layer.objects.map(({ object }) => object),
    );
    this.properties = parts.properties;
  }

  layer(nameOrPath: string): LevelLayer {
    const { layers, groups, imageLayers } = this.#parts;
    return findLayer(nameOrPath, [...layers.map(({ heading }) => heading), ...groups, ...imageLayers]);
  }

  tilesAt(x: number, y: number): Tile[] {
    if (!Number.isInteger(x)) rejectNumber("x", x, "a whole number");
    if (!Number.isInteger(y)) rejectNumber("y", y, "a whole number");
    const tiles: Tile[] = [];
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return tiles;
    for (const layer of this.#steps.keys()) collectTiles(layer, this.#cells, x, y, tiles);
    return tiles;
  }

  cellAt(pixel: Point): Point {
    return this.#cells.cellAt(checkPoint("pixel", pixel));
  }

  cellCenter(cell: PathPoint): PathPoint {
    const { x, y } = checkPoint("cell", cell);
    const center = this.#cells.center(x, y);
    return cell.viaLink === true ? { ...center, viaLink: true } : center;
  }

  toGrid(options: LevelGridOptions = {}): Grid {
    if (this.#cells instanceof StaggeredTiling) {
      this.#rejectOrientation("toGrid", "an orthogonal, isometric or oblique");
    }
    const { solid, cost, terrain, ...rules } = checkOptions("Level.toGrid", options);
    return this.#makeGrid({ solid, cost, terrain }, (walls, readers) => {
      return Grid.fromFlat(walls, this.width, { ...rules, ...readers });
    });
  }

  toHexGrid(options: LevelCellOptions = {}): HexGrid {
    if (this.orientation !== "hexagonal") this.#rejectOrientation("toHexGrid", "a hexagonal");
    const { isEven, runsDown, size, side, origin } = (this.#cells as StaggeredTiling).stagger;
    const layout = `${isEven ? "even" : "odd"}-${runsDown ? "q" : "r"}` as const;
    const shape = { layout, tileWidth: size.width, tileHeight: size.height, sideLength: side, origin };
    return this.#makeGrid(checkOptions("Level.toHexGrid", options), (walls, readers) => {
      return HexGrid.fromFlat(walls, this.width, { ...shape, ...readers });
    });
  }

  toShapes(solid: Selector): Shape[] {
    return solidShapes(this.#select(solid), this.#sources);
  }

  sourceOf(shape: Shape): ShapeSource | undefined {
    const source = this.#sources.get(checkObject("shape", shape));
    return source && { layer: source.layer, type: source.type, properties: source.properties };
  }

  #select(solid: Selector): Selection {
    return select(solid, this.#parts.layers, this.#parts.groups);
  }

  #makeGrid<G extends Pick<Grid, "setWall" | "setStep">>(options: LevelCellOptions, make: MakeGrid<G>): G {
    const { solid = [], cost, terrain } = options;
    if (cost !== undefined) checkFunction("cost", cost);
    if (terrain !== undefined) checkFunction("terrain", terrain);
    const { marks, thin } = new Walls(this.#select(solid), this.#cells, (layer) => this.#steps.get(layer) as Point);

    // A wall keeps any valid cost that it is given, and has that cost if the game opens it later.
    const costAt: ReadCell = (isWall, x, y) => {
      if (!cost) return isWall ? Infinity : 1;
      const value = cost(this.#tilesMovedTo(x, y), x, y);
      return isWall && !(typeof value === "number" && value > 0) ? 1 : value;
    };
    const grid = make(marks, {
      cost: costAt,
      terrain: terrain && ((_, x, y) => terrain(this.#tilesMovedTo(x, y), x, y)),
    });
    for (let cell = cost ? marks.indexOf(1) : -1; cell >= 0; cell = marks.indexOf(1, cell + 1)) {
      grid.setWall(cell % this.width, Math.floor(cell / this.width));
    }
    for (const [a, b] of thin) {
      grid.setStep(a, b, false);
      grid.setStep(b, a, false);
    }
    return grid;
  }

  /** The tiles on a cell of a grid, where they have gone with their layers' walls. */
  #tilesMovedTo(x: number, y: number): Tile[] {
    const tiles: Tile[] = [];
    for (const [layer, step] of this.#steps) {
      const painted = cellBeyond(this.#cells, x, y, { x: -step.x, y: -step.y });
      collectTiles(layer, this.#cells, painted.x, painted.y, tiles);
    }
    return tiles;
  }

  #rejectOrientation(call: string, needed: string): never {
    const { orientation } = this;
    const other =
      orientation === "hexagonal" ? "toHexGrid" : orientation === "staggered" ? "toShapes, with a NavMesh" : "toGrid";
    throw new RangeError(`${call} needs ${needed} map, but this map's orientation is ${orientation}. Use ${other}.`);
  }
}
