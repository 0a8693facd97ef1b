import { checkKind, isCost, rejectCost } from "../cells/costs";
import {
  checkInteger,
  checkSides,
  isInside,
  readCell,
  readCellInside,
  readCellsInside,
  readGoals,
  readRange,
  showCell,
} from "../cells/input";
import type { MovementRange } from "../cells/movement-range";
import { drawMap } from "../cells/text";
import { countRows, loadRow, readRow, readRows, readTiles } from "../cells/tiles";
import { checkBoolean, checkChoice, checkFinite, checkLimit, checkWhole } from "../common/checks";
import { checkOptions } from "../common/options";
import type { Point } from "../geometry/shapes";
import type { FlowField } from "../grid/fields/field";
import { readMaxCost } from "../paths/limits";
import { checkPoint } from "../paths/points";
import { noPath, type PathPoint, type PathResult } from "../paths/result";
import { fieldOfView } from "./field-of-view";
import { findPath, isReachable } from "./find-path";
import { HexField, seedsOf } from "./flow-field";
import { Goals } from "./goals";
import { type HexGridJSON, readJSON, restore, writeJSON } from "./json";
import { inReadingOrder, LAYOUTS, Lattice, STEP_Q, STEP_R, stepsAcross } from "./lattice";
import { lineBetween } from "./line";
import { hasLineOfSight } from "./line-of-sight";
import { HexMap } from "./map";
import { movementRange } from "./movement-range";
import type { HexGridOptions, HexPathOptions, HexTileOptions, HexUnitOptions } from "./options";
import { Pixels, readOrigin, readSizes } from "./pixels";
import { Search, type Trip } from "./search";
import { View } from "./view";

const DEFAULTS = {};
/** The directions along a cell's own line, and then those to the lines before and after it. */
const NEIGHBOUR_ORDER = [3, 0, 4, 5, 2, 1];

function shapeOf({ layout, tileWidth, tileHeight, sideLength, origin }: HexGridOptions): HexGridOptions {
  return { layout, tileWidth, tileHeight, sideLength, origin };
}

/** A cell that may lie beyond the grid. */
function readAnyCell(name: string, cell: Point): Point {
  const { x, y } = checkPoint(name, cell);
  return { x: checkInteger(`${name}.x`, x), y: checkInteger(`${name}.y`, y) };
}

/**
 * A map of hexagons, and the searches on it. A cell's x is its column and its y is its row, as in Tiled. A step costs
 * what the cell entered does.
 *
 * @example
 * const grid = HexGrid.from(["....", ".#..", "...."], { tileWidth: 28, tileHeight: 32 });
 * const { path } = grid.findPath({ x: 0, y: 0 }, grid.cellAt({ x: 100, y: 60 }));
 */
export class HexGrid {
  /** The number of columns. */
  readonly width: number;
  /** The number of rows. */
  readonly height: number;
  readonly #lattice: Lattice;
  readonly #pixels: Pixels;
  readonly #map: HexMap;
  #madeSearch: Search | undefined;

  /** An open grid on which every cell costs 1. It may have 65,535 cells a side and 16,777,216 in all. */
  constructor(width: number, height: number, options: HexGridOptions = DEFAULTS) {
    const { layout = "odd-r" } = checkOptions("new HexGrid", options);
    checkSides(width, height);
    this.width = width;
    this.height = height;
    this.#lattice = new Lattice(width, height, checkChoice("layout", layout, LAYOUTS));
    const sizes = readSizes(this.#lattice.hasFlatTops, options);
    this.#pixels = new Pixels(this.#lattice, sizes, readOrigin("origin", options.origin));
    this.#map = new HexMap(this.#lattice);
  }

  /** A grid from `rows[y][x]`, or from the lines of one string, with the tiles that `Grid.from` takes. */
  static from<T = string>(rows: ArrayLike<ArrayLike<T>> | string, options: HexTileOptions<T> = DEFAULTS): HexGrid {
    const shape = shapeOf(checkOptions("HexGrid.from", options));
    const lines = readRows(rows);
    const grid = new HexGrid(readTiles("rows[0]", lines[0]).length, lines.length, shape);
    for (let y = 0; y < grid.height; y++) {
      grid.#loadRow(y, readRow(lines, y, grid.width, typeof rows === "string"), 0, options);
    }
    return grid;
  }

  /** The same as `HexGrid.from`, from one flat array, row after row, as Tiled stores a layer. */
  static fromFlat<T>(tiles: ArrayLike<T>, width: number, options: HexTileOptions<T> = DEFAULTS): HexGrid {
    const all = readTiles("tiles", tiles);
    const grid = new HexGrid(width, countRows(all, width), shapeOf(checkOptions("HexGrid.fromFlat", options)));
    for (let y = 0; y < grid.height; y++) grid.#loadRow(y, all, y * width, options);
    return grid;
  }

  /** The grid that `toJSON` saved. It throws if `json` is damaged, or from a later version of the format. */
  static fromJSON(json: HexGridJSON): HexGrid {
    const contents = readJSON(json);
    const { width, height, layout } = contents.lattice;
    const grid = new HexGrid(width, height, { layout, ...contents.sizes, origin: contents.origin });
    restore(grid.#map, contents);
    return grid;
  }

  /** Whether the cell is a wall. Everything outside the grid is. */
  isWall(x: number, y: number): boolean {
    return this.getCost(x, y) === Infinity;
  }

  /** Makes the cell a wall or, with `false`, opens it at its earlier cost. Throws outside the grid. */
  setWall(x: number, y: number, wall = true): void {
    const cell = this.#checkCell(x, y);
    this.#map.setCost(cell, checkBoolean("wall", wall) ? Infinity : this.#map.ownCost(cell));
  }

  /** The cell's cost; Infinity for a wall, and outside the grid. */
  getCost(x: number, y: number): number {
    return isInside(this, x, y) ? this.#map.costs[this.#lattice.cellAt(x, y)] : Infinity;
  }

  /**
   * Sets a cost above 0, which may be below 1. Infinity makes a wall, and any other opens it. Throws outside the grid.
   */
  setCost(x: number, y: number, cost: number): void {
    this.#map.setCost(this.#checkCell(x, y), isCost(cost) ? cost : rejectCost("cost", cost));
  }

  /** The cell's kind of terrain: 0 at first, and outside the grid. */
  getTerrain(x: number, y: number): number {
    return isInside(this, x, y) ? this.#map.kindOf(this.#lattice.cellAt(x, y)) : 0;
  }

  /** Sets a kind of terrain from 0 to 255, to which each unit's `terrainCosts` gives a meaning. */
  setTerrain(x: number, y: number, kind: number): void {
    this.#map.setKind(this.#checkCell(x, y), checkKind("kind", kind));
  }

  /**
   * Opens or closes the step between two neighbours, in that one direction. Closed one way it is a ledge; closed both
   * ways it is a thin wall, which also blocks sight.
   */
  setStep(from: Point, to: Point, open: boolean): void {
    const first = readCell(this, "from", from);
    const last = readCell(this, "to", to);
    const direction = this.#directionOf(first, last);
    if (direction < 0) {
      throw new RangeError(
        `Expected from and to to share a side, but they are ${showCell(first)} and ${showCell(last)}.`,
      );
    }
    this.#map.setStep(this.#lattice.cellOf(first), direction, checkBoolean("open", open));
  }

  /** Whether a unit at `from` may step to `to` now. False off the grid. */
  canStep(from: Point, to: Point, options: HexUnitOptions = DEFAULTS): boolean {
    const first = readCellInside(this, "from", from);
    const last = readCellInside(this, "to", to);
    const view = new View(this.#map, checkOptions("HexGrid.canStep", options));
    if (first === undefined || last === undefined) return false;
    const direction = this.#directionOf(first, last);
    if (direction < 0 || this.#map.isClosed(this.#lattice.cellOf(first), direction)) return false;
    return !view.isWall(this.#lattice.cellOf(last));
  }

  /**
   * The cheapest path to the goal, or to the cheapest of several, keeping to straight lines where that costs no more.
   * A wall at the start counts as open; any other goal on a wall is unreachable. A start or goal outside the grid throws.
   */
  findPath(start: Point, goal: Point | readonly Point[], options: HexPathOptions = DEFAULTS): PathResult<PathPoint> {
    const cell = this.#readCell("start", start);
    const { view, goals, maxCost, partial } = this.#readTrip(goal, checkOptions("HexGrid.findPath", options));
    return goals ? findPath(this.#search, { view, start: cell, goals, maxCost, partial }) : noPath("unreachable", 0);
  }

  /** Whether any path leads to a goal, for at most `maxCost`. */
  isReachable(
    start: Point,
    goal: Point | readonly Point[],
    options: Omit<HexPathOptions, "partial"> = DEFAULTS,
  ): boolean {
    const cell = this.#readCell("start", start);
    const { view, goals, maxCost } = this.#readTrip(goal, checkOptions("HexGrid.isReachable", options));
    return goals !== undefined && isReachable(this.#search, { view, start: cell, goals, maxCost, partial: false });
  }

  /**
   * Every cell that `start` reaches for at most `maxCost`, cheapest first, `start` included. A move ends at a cell of
   * `stopAt`, as in a zone of control, but the start is left freely.
   */
  movementRange(
    start: Point,
    maxCost: number,
    options: HexUnitOptions & { stopAt?: readonly Point[] } = DEFAULTS,
  ): MovementRange {
    const view = new View(this.#map, checkOptions("HexGrid.movementRange", options));
    const { stopAt = [] } = options;
    return movementRange(this.#search, {
      view,
      start: this.#readCell("start", start),
      goals: undefined,
      maxCost: readMaxCost(checkLimit("maxCost", maxCost)),
      partial: false,
      stops: new Set(readCellsInside(this, "stopAt", stopAt).map((point) => this.#lattice.cellOf(point))),
    });
  }

  /**
   * The cheapest way from every cell to the nearest goal, for many units. A snapshot: later edits do not change it.
   * With `partial`, a goal in a wall gives way to the nearest open cells.
   */
  flowField(goal: Point | readonly Point[], options: HexPathOptions = DEFAULTS): Pick<FlowField, "costAt" | "next"> {
    const { view, goals, maxCost, partial } = this.#readTrip(goal, checkOptions("HexGrid.flowField", options));
    return new HexField(view, goals ? seedsOf(view, goals, partial) : [], maxCost);
  }

  /**
   * Whether the line from centre to centre crosses no wall or thin wall; walls at the two ends do not block. A line
   * along the edge between two cells is blocked only if both are walls. It is the same both ways.
   */
  hasLineOfSight(from: Point, to: Point, options: HexUnitOptions = DEFAULTS): boolean {
    const view = new View(this.#map, checkOptions("HexGrid.hasLineOfSight", options));
    return hasLineOfSight(view, this.#readCell("from", from), this.#readCell("to", to));
  }

  /**
   * Within `radius` steps, row after row: `from`, every cell for which `hasLineOfSight` is true, and every wall that
   * touches one of the open ones.
   */
  fieldOfView(from: Point, radius: number, options: HexUnitOptions = DEFAULTS): Point[] {
    const view = new View(this.#map, checkOptions("HexGrid.fieldOfView", options));
    return fieldOfView(view, this.#readCell("from", from), checkLimit("radius", radius));
  }

  /** Those of the six cells round this one that are on the grid, walls too. */
  neighbors(cell: Point): Point[] {
    const lattice = this.#lattice;
    const [q, r] = this.#readAxial("cell", cell);
    return NEIGHBOUR_ORDER.filter((side) => lattice.containsAxial(q + STEP_Q[side], r + STEP_R[side])).map((side) =>
      lattice.pointOf(lattice.cellAtAxial(q + STEP_Q[side], r + STEP_R[side])),
    );
  }

  /** The number of steps between two cells, walls aside. */
  distance(a: Point, b: Point): number {
    const [fromQ, fromR] = this.#readAxial("a", a);
    const [toQ, toR] = this.#readAxial("b", b);
    return stepsAcross(toQ - fromQ, toR - fromR);
  }

  /** The cells nearest the straight line, each a step from the last, with both ends. Throws outside the grid. */
  line(from: Point, to: Point): Point[] {
    const lattice = this.#lattice;
    const rank = (cell: number): number => +!lattice.isOnGrid(cell);
    const cells = lineBetween(lattice, this.#readCell("from", from), this.#readCell("to", to), rank);
    return cells.map((cell) => lattice.pointOf(cell));
  }

  /** The cells of the grid within `radius` steps, row after row, walls too. */
  within(center: Point, radius: number): Point[] {
    const lattice = this.#lattice;
    const [q, r] = this.#readAxial("center", center);
    const points: Point[] = [];
    lattice.forEachWithin(q, r, checkLimit("radius", radius), (cell) => points.push(lattice.pointOf(cell)));
    return lattice.hasFlatTops ? inReadingOrder(points) : points;
  }

  /** The cell whose outline holds the pixel. It may lie beyond the grid, where `isWall` is true. */
  cellAt(pixel: Point): Point {
    const { x, y } = checkPoint("pixel", pixel);
    return this.#pixels.cellAt(checkFinite("pixel.x", x), checkFinite("pixel.y", y));
  }

  /** In pixels. The cell may lie beyond the grid. */
  cellCenter(cell: Point): Point {
    const { x, y } = readAnyCell("cell", cell);
    return this.#pixels.center(x, y);
  }

  /** The six corners in pixels, clockwise on a screen: from the top one, or from the left one under flat tops. */
  corners(cell: Point): Point[] {
    const { x, y } = readAnyCell("cell", cell);
    return this.#pixels.corners(x, y);
  }

  /** The map as lines of "#" and ".", with "*" on the path. No line is shifted, so `HexGrid.from` reads it. */
  toString(path: readonly Point[] = []): string {
    return drawMap(this, path);
  }

  /** Everything that can affect a result, in plain JSON values. `JSON.stringify` calls it. */
  toJSON(): HexGridJSON {
    return writeJSON(this.#map, this.#pixels);
  }

  /** A grid that gives the same results, and is edited apart from this one. */
  clone(): HexGrid {
    const { sizes, origin } = this.#pixels;
    const grid = new HexGrid(this.width, this.height, { layout: this.#lattice.layout, ...sizes, origin });
    grid.#map.copyFrom(this.#map);
    return grid;
  }

  get #search(): Search {
    this.#madeSearch ??= new Search(this.#lattice);
    return this.#madeSearch;
  }

  #loadRow<T>(y: number, tiles: ArrayLike<T>, first: number, options: HexTileOptions<T>): void {
    const blank = {
      setCost: (x: number, row: number, cost: number) => this.#map.setCost(this.#lattice.cellAt(x, row), cost),
      setKind: (x: number, row: number, kind: number) => this.#map.setKind(this.#lattice.cellAt(x, row), kind),
    };
    loadRow(blank, y, this.width, tiles, first, options);
  }

  #checkCell(x: number, y: number): number {
    return this.#lattice.cellAt(checkWhole("x", x, 0, this.width - 1), checkWhole("y", y, 0, this.height - 1));
  }

  #readCell(name: string, point: Point): number {
    return this.#lattice.cellOf(readCell(this, name, point));
  }

  #readAxial(name: string, cell: Point): [q: number, r: number] {
    const { x, y } = readAnyCell(name, cell);
    return [this.#lattice.qAt(x, y), this.#lattice.rAt(x, y)];
  }

  #directionOf(fromPoint: number, toPoint: number): number {
    return this.#lattice.directionOf(this.#lattice.cellOf(fromPoint), this.#lattice.cellOf(toPoint));
  }

  #readTrip(goal: Point | readonly Point[], options: HexPathOptions): Omit<Trip, "start"> {
    const points = readGoals(this, goal);
    const range = readRange(options);
    const { lineOfSight = false, maxCost, partial = false } = options;
    return {
      view: new View(this.#map, options),
      goals: points.length > 0 ? new Goals(this.#map, points, range, lineOfSight) : undefined,
      maxCost: readMaxCost(maxCost),
      partial: checkBoolean("partial", partial),
    };
  }
}
