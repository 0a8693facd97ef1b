import type { Grid, GridOptions, Point, Shape } from "../../index";

/** Custom properties by name. They are frozen, since many tiles or objects may share them. */
export type Properties = Readonly<Record<string, unknown>>;

/** A tile as it lies on a layer, or an LDtk IntGrid value. */
export interface Tile {
  /** The name of its layer. */
  layer: string;
  /** As the editor shows it: within its tileset, with no flip bits; or an IntGrid value. */
  id: number;
  /** The name of its tileset; "" for an IntGrid value. */
  tileset: string;
  /** Its class, or the IntGrid value's name; else "". */
  type: string;
  /** In LDtk: `true` for each of the tile's enum tags, and its `customData` if it has any. */
  properties: Properties;
}

/** A Tiled object, with its template and its tile's properties applied; or an LDtk entity. */
export interface LevelObject {
  /** What a property that refers to it holds: Tiled's id, or LDtk's iid. */
  id: number | string;
  /** The name of its layer. */
  layer: string;
  /** In LDtk, the entity's identifier. */
  name: string;
  /** Its class, or else that of its tile. In LDtk, the entity's identifier. */
  type: string;
  /** As the editor shows it, with layers' offsets or the level's place in the world added. */
  x: number;
  /** See `x`. */
  y: number;
  /** In LDtk, the values of the entity's fields. */
  properties: Properties;
  /** Where it really is: turned, a concave outline split, a polyline as segments, an oval as a polygon. */
  shapes: Shape[];
}

/** The names of layers or of groups, or a test. A name that the level lacks throws, listing those that it has. */
export type Selector = string | readonly string[] | ((thing: Tile | LevelObject) => unknown);

/** Taken by `Level.toGrid`. */
export interface LevelGridOptions extends GridOptions {
  /** What makes walls. Default: nothing. */
  solid?: Selector;
  /** A cell's cost from its tiles, bottom first; Infinity makes a wall. Default: 1. */
  cost?: (tiles: Tile[], x: number, y: number) => number;
  /** A cell's kind of terrain, 0 to 255. Default: 0. */
  terrain?: (tiles: Tile[], x: number, y: number) => number;
}

/** A Tiled map, or one level of an LDtk project. Objects, shapes, `cellAt` and `cellCenter` share one frame of pixels. */
export interface Level {
  /** "" for Tiled. */
  readonly name: string;
  /** In cells; an infinite map's is that of its chunks together. */
  readonly width: number;
  /** In cells; an infinite map's is that of its chunks together. */
  readonly height: number;
  /** Of a cell, in pixels. In LDtk, cells are those of the finest layer. */
  readonly tileWidth: number;
  /** Of a cell, in pixels. */
  readonly tileHeight: number;
  /** The names of the layers of tiles and objects, bottom first, hidden ones too. */
  readonly layers: readonly string[];
  /** The objects of every layer, bottom first. */
  readonly objects: readonly LevelObject[];
  /** The Tiled map's own properties, or the LDtk level's fields. */
  readonly properties: Properties;
  /** The tiles on a cell, bottom first. Cells count from 0, and there are no tiles off the grid. */
  tilesAt(x: number, y: number): Tile[];
  /** The cell under one of the editor's pixels, which may be negative. It may be a cell off the grid. */
  cellAt(pixel: Point): Point;
  /** The middle of a cell, in pixels. It also takes a position between cells, such as a `PathFollower`'s. */
  cellCenter(cell: Point): Point;
  /** A cell is a wall, whatever `cost` says, where a solid tile lies or a solid object's shape enters it. */
  toGrid(options?: LevelGridOptions): Grid;
  /**
   * In pixels, ready for a quadtree. A tile gives the collision shapes drawn on it, flipped as it is; with none, its
   * whole cell, and whole cells are merged into large rectangles. An object gives copies of its `shapes`.
   */
  toShapes(solid: Selector): Shape[];
}
