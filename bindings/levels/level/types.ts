import type { Grid, GridOptions, HexGrid, PathPoint, Point, Rect, Shape } from "../../index";

/** Custom properties by name. They are frozen, since many tiles or objects may share them. */
export type Properties = Readonly<Record<string, unknown>>;

/** A tile as it lies on a layer, or an LDtk IntGrid value. */
export interface Tile {
  /** The name of its layer. */
  layer: string;
  /** The names of its groups and its layer, such as "Floor1/Walls". */
  layerPath: string;
  /** As the editor shows it: within its tileset, with no flip bits; or an IntGrid value. */
  id: number;
  /** The name of its tileset; "" for an IntGrid value. */
  tileset: string;
  /** Its class, or the IntGrid value's name; else "". */
  type: string;
  /** Its own, over those of its layer and groups. In LDtk: `true` for each of the tile's enum tags, and its `customData` if it has any. */
  properties: Properties;
}

/** A Tiled object, with its template and its tile's properties applied; or an LDtk entity. */
export interface LevelObject {
  /** What a property that refers to it holds: Tiled's id, or LDtk's iid. */
  id: number | string;
  /** The name of its layer. */
  layer: string;
  /** The names of its groups and its layer, such as "Floor1/Walls". */
  layerPath: string;
  /** In LDtk, the entity's identifier. */
  name: string;
  /** Its class, or else that of its tile. In LDtk, the entity's identifier. */
  type: string;
  /** As the editor shows it, with layers' offsets or the level's place in the world added. */
  x: number;
  /** See `x`. */
  y: number;
  /** Before it is turned. A point, a polygon and a polyline have 0. */
  width: number;
  /** See `width`. */
  height: number;
  /** Radians about x, y, clockwise on the screen. */
  rotation: number;
  /** Its own setting, whatever its layer's is. */
  visible: boolean;
  /** An LDtk entity's tags. */
  tags: readonly string[];
  /** What a text object says. */
  text?: string;
  /** The tile that it shows. */
  tile?: { id: number; tileset: string };
  /** Its own, over those of its layer and groups. In LDtk, the values of the entity's fields. */
  properties: Properties;
  /** Where it really is: turned, a concave outline split, a polyline as segments, an oval as a polygon. */
  shapes: Shape[];
}

/** A layer or a group, as `Level.layer` gives it. */
export interface LevelLayer {
  /** As the editor shows it. */
  name: string;
  /** The names of its groups and its own, such as "Floor1/Walls". */
  path: string;
  /** Its class; else "". */
  type: string;
  /** Its own, over those of its groups. */
  properties: Properties;
  /** False if it or one of its groups is hidden. */
  visible: boolean;
  /** The width of its cells in pixels. An LDtk entity's point fields count in these. */
  cellSize: number;
}

/** The tile or object that a shape came from, with a drawn collider's own class and properties on top. */
export interface ShapeSource {
  /** The name of its layer. */
  layer: string;
  /** Its class, or the name of an IntGrid value or an entity; else "". */
  type: string;
  /** As on a tile or an object. */
  properties: Properties;
}

/**
 * The names or paths of layers or of groups, or a test. A test is also asked about each collider drawn on a tile, as the
 * tile or object with that collider's class and properties on top.
 */
export type Selector = string | readonly string[] | ((thing: Tile | LevelObject) => unknown);

/** Taken by `Level.toHexGrid`. */
export interface LevelCellOptions {
  /** What makes walls. Default: nothing. */
  solid?: Selector;
  /** A cell's cost from its tiles, bottom first; Infinity makes a wall. Default: 1. */
  cost?: (tiles: Tile[], x: number, y: number) => number;
  /** A cell's kind of terrain, 0 to 255. Default: 0. */
  terrain?: (tiles: Tile[], x: number, y: number) => number;
}

/** Taken by `Level.toGrid`. */
export interface LevelGridOptions extends LevelCellOptions, GridOptions {}

/** A Tiled map, or one level of an LDtk project. Objects, shapes, `cellAt` and `cellCenter` share one frame of pixels. */
export interface Level {
  /** "" for Tiled. */
  readonly name: string;
  /** LDtk's iid; "" for Tiled. */
  readonly id: string;
  /** LDtk's worldDepth; 0 for Tiled. */
  readonly depth: number;
  /** The LDtk levels that touch it. A direction is "n", "ne" and so on, "<" for below, ">" for above or "o" for overlapping. */
  readonly neighbors: readonly { id: string; direction: string }[];
  /** Always "orthogonal" in LDtk. */
  readonly orientation: "orthogonal" | "isometric" | "staggered" | "hexagonal" | "oblique";
  /** In pixels: the box around a Tiled map's cells, or an LDtk level's place in the world. */
  readonly bounds: Rect;
  /** In cells; an infinite map's is that of its chunks together. */
  readonly width: number;
  /** In cells; an infinite map's is that of its chunks together. */
  readonly height: number;
  /** Of a cell, in pixels. In LDtk, cells are those of the finest layer of tiles. */
  readonly tileWidth: number;
  /** Of a cell, in pixels. */
  readonly tileHeight: number;
  /** The names of the layers of tiles and objects, bottom first, hidden ones too. */
  readonly layers: readonly string[];
  /** The objects of every layer, bottom first. */
  readonly objects: readonly LevelObject[];
  /** The Tiled map's own properties, or the LDtk level's fields. */
  readonly properties: Properties;
  /** A layer or a group. It throws if there is none, or if only a path can tell which is meant. */
  layer(nameOrPath: string): LevelLayer;
  /** The tiles painted on a cell, bottom first. Cells count from 0, and there are no tiles off the grid. */
  tilesAt(x: number, y: number): Tile[];
  /** The cell under one of the editor's pixels, which may be negative. It may be a cell off the grid. */
  cellAt(pixel: Point): Point;
  /** The middle of a cell, in pixels. It also takes a position between cells, such as a `PathFollower`'s, and keeps `viaLink`. */
  cellCenter(cell: PathPoint): PathPoint;
  /**
   * For an orthogonal, isometric or oblique map. A cell is a wall, whatever `cost` says, where a solid tile lies, its
   * colliders cover the centre, or a solid object's shape enters. A solid line between two cells is a thin wall.
   */
  toGrid(options?: LevelGridOptions): Grid;
  /** The same for a hexagonal map. The grid's pixels are the level's. */
  toHexGrid(options?: LevelCellOptions): HexGrid;
  /**
   * In pixels, ready for a quadtree. A tile gives the collision shapes drawn on it, flipped as it is; with none, its
   * whole cell, and whole cells that are alike are merged. An object gives copies of its `shapes`.
   */
  toShapes(solid: Selector): Shape[];
  /** What a shape from `toShapes` came from; undefined for any other. */
  sourceOf(shape: Shape): ShapeSource | undefined;
}
