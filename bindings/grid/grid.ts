import { type Backend, chooseBackend } from "../backend/choice";
import { Disposer, throwDisposed } from "../backend/disposable";
import { checkBoolean, checkChoice, checkFunction, checkObject, checkWhole, rejectNumber } from "../common/checks";
import type { PathResult } from "../common/path-result";
import type { Point, Rect } from "../common/shapes";
import { findPath, isReachable, movementRange } from "./find-path";
import { type FlowField, flowField } from "./flow-field";
import { RULES } from "./moves";
import type { GridOptions, PathOptions, UnitOptions } from "./options";
import { checkInteger, isInside, packedX, packedY, readCell, readCells, readGoals } from "./points";
import { MAX_SIDE, readMaxCost, readRoute, readUnit, routeOf } from "./request";
import { type Search, SlicedSearch } from "./search";
import { hasLineOfSight, smooth } from "./sight";
import { Terrain } from "./terrain";
import { isCost, plainCost, readRow, readRows, readTiles, rejectCost } from "./tiles";
import { TsKernel } from "./ts-kernel";
import { gridModule, WasmKernel } from "./wasm-kernel";
import { World } from "./world";

const MAX_CELLS = 16_777_216;
const DEFAULTS = {};

function readTerrain(width: number, height: number, options: GridOptions): Terrain {
  checkWhole("width", width, 1, MAX_SIDE);
  checkWhole("height", height, 1, MAX_SIDE);
  if (width * height > MAX_CELLS) {
    throw new RangeError(`Expected width × height to be at most ${MAX_CELLS} cells, but it is ${width} × ${height}.`);
  }
  const { diagonals = "noCornerCutting", straightCost = 1 } = checkObject("options", options);
  if (!(Number.isFinite(straightCost) && straightCost > 0)) {
    rejectNumber("straightCost", straightCost, "a finite number above 0");
  }
  const { diagonalCost = straightCost * Math.SQRT2 } = options;
  if (!(Number.isFinite(diagonalCost) && diagonalCost >= straightCost && diagonalCost <= 2 * straightCost)) {
    rejectNumber("diagonalCost", diagonalCost, `between 1 and 2 times straightCost (${straightCost})`);
  }
  const rule = RULES.indexOf(checkChoice("diagonals", diagonals, RULES));
  return new Terrain(width | 0, height | 0, rule, straightCost, diagonalCost);
}

function checkExtent(name: string, value: number): number {
  return Number.isInteger(value) && value >= 0 ? value : rejectNumber(name, value, "a whole number, 0 or more");
}

/**
 * A map of walls and costs, and the searches on it. A step costs `straightCost` or `diagonalCost`, times the cost of
 * the cell entered.
 *
 * @example
 * const grid = Grid.from(["....", ".#..", "...."]);
 * const { status, path, cost } = grid.findPath({ x: 0, y: 0 }, { x: 3, y: 2 });
 */
export class Grid extends Disposer {
  /** The number of columns. */
  readonly width: number;
  /** The number of rows. */
  readonly height: number;
  /** What runs this grid's searches. */
  readonly backend: Backend;
  #liveWorld: World | undefined;

  /** An open grid on which every cell costs 1. It may have 65,535 cells a side and 16,777,216 in all. */
  constructor(width: number, height: number, options: GridOptions = DEFAULTS) {
    super();
    const terrain = readTerrain(width, height, options);
    this.width = width;
    this.height = height;
    this.backend = chooseBackend(options.backend, gridModule);
    this.#liveWorld = new World(this.backend === "wasm" ? new WasmKernel(terrain) : new TsKernel(terrain));
  }

  /**
   * A grid from `rows[y][x]`. A number or digit above 0, `true` and "#" are walls; other numbers, `false` and "." are
   * open; any other tile throws. `cost` replaces that rule, with Infinity for a wall. One string is split into lines,
   * with blank lines and the white space around each line dropped, so that it may be indented.
   */
  static from<T = string>(
    rows: ArrayLike<ArrayLike<T>> | string,
    options: GridOptions & { cost?: (tile: T, x: number, y: number) => number } = DEFAULTS,
  ): Grid {
    const lines = readRows(rows);
    const grid = new Grid(readTiles("rows[0]", lines[0]).length, lines.length, options);
    for (let y = 0; y < grid.height; y++) grid.#loadRow(y, readRow(lines, y, grid.width), 0, options.cost);
    return grid;
  }

  /** The same as `Grid.from`, from one flat array, row after row, as Tiled stores a layer. */
  static fromFlat<T>(
    tiles: ArrayLike<T>,
    width: number,
    options: GridOptions & { cost?: (tile: T, x: number, y: number) => number } = DEFAULTS,
  ): Grid {
    const all = readTiles("tiles", tiles);
    if (all.length % checkWhole("width", width, 1, MAX_SIDE) !== 0 || all.length === 0) {
      throw new RangeError(`Expected tiles to fill one or more rows of width ${width}, but there are ${all.length}.`);
    }
    const grid = new Grid(width, all.length / width, options);
    for (let y = 0; y < grid.height; y++) grid.#loadRow(y, all, y * width, options.cost);
    return grid;
  }

  /** Whether the cell is a wall. Everything outside the grid is. */
  isWall(x: number, y: number): boolean {
    const terrain = this.#world.kernel.open();
    return !isInside(this, x, y) || terrain.openBit(terrain.cellAt(x, y)) === 0;
  }

  /** Makes the cell a wall or, with `false`, opens it at its earlier cost. Throws outside the grid. */
  setWall(x: number, y: number, wall = true): void {
    this.#checkCell(x, y);
    this.#world.setOpen(x, y, !checkBoolean("wall", wall));
  }

  /** The cell's cost; Infinity for a wall, and outside the grid. */
  getCost(x: number, y: number): number {
    const { shape } = this.#world;
    return this.isWall(x, y) ? Infinity : shape.dearestUnder(shape.cellAt(x, y), 1);
  }

  /** Sets a cost above 0, which may be below 1. Infinity makes a wall, and any other opens it. Throws outside the grid. */
  setCost(x: number, y: number, cost: number): void {
    this.#checkCell(x, y);
    this.#world.setCost(x, y, isCost(cost) ? cost : rejectCost("cost", cost));
  }

  /** `setCost` for every cell of `area` that is on the grid. */
  fill(area: Rect, cost: number): void {
    const { x, y, width, height } = checkObject("area", area);
    const right = Math.min(checkInteger("area.x", x) + checkExtent("area.width", width), this.width);
    const bottom = Math.min(checkInteger("area.y", y) + checkExtent("area.height", height), this.height);
    if (!isCost(cost)) rejectCost("cost", cost);
    const world = this.#world;
    for (let row = Math.max(y, 0); row < bottom; row++) {
      for (let column = Math.max(x, 0); column < right; column++) world.setCost(column, row, cost);
    }
  }

  /**
   * The cheapest path to the goal, or to the cheapest of several. Walls under the unit at the start count as open; any
   * other goal on a wall is unreachable. A start or goal outside the grid throws.
   */
  findPath(start: Point, goal: Point | readonly Point[], options: PathOptions = DEFAULTS): PathResult<Point> {
    const route = readRoute(this, start, goal, options);
    return findPath(this.#world, route);
  }

  /** `findPath` by A*, to be run a few expansions at a time. Later edits do not affect it. */
  search(start: Point, goal: Point | readonly Point[], options: PathOptions = DEFAULTS): Search {
    const route = readRoute(this, start, goal, options);
    return new SlicedSearch(this.#world, route);
  }

  /** Whether any path leads to a goal. Asked often, it answers without a search. */
  isReachable(start: Point, goal: Point | readonly Point[], options: UnitOptions = DEFAULTS): boolean {
    const route = routeOf(readCell(this, "start", start), readGoals(this, goal), readUnit(this, options), DEFAULTS);
    return isReachable(this.#world, route);
  }

  /** The cheapest way from every cell to the nearest goal, for crowds. A snapshot: later edits do not change it. */
  flowField(goal: Point | readonly Point[], options: UnitOptions & { maxCost?: number } = DEFAULTS): FlowField {
    const goals = readGoals(this, goal);
    const unit = readUnit(this, options);
    const { maxCost = Infinity } = options;
    return flowField(this.#world, goals, unit, readMaxCost(maxCost));
  }

  /** Every cell that `start` reaches for at most `maxCost`, cheapest first, `start` included. */
  movementRange(start: Point, maxCost: number, options: UnitOptions = DEFAULTS): (Point & { cost: number })[] {
    const route = routeOf(readCell(this, "start", start), [], readUnit(this, options), {
      maxCost: readMaxCost(maxCost),
    });
    return movementRange(this.#world, route);
  }

  /**
   * Whether the line from centre to centre crosses no wall; walls at the two ends do not block. A line through a corner
   * point follows the grid's `diagonals` rule, with "never" taken as "noCornerCutting".
   */
  hasLineOfSight(from: Point, to: Point, options: UnitOptions = DEFAULTS): boolean {
    const first = readCell(this, "from", from);
    const last = readCell(this, "to", to);
    const unit = readUnit(this, options);
    return hasLineOfSight(this.#world.kernel.open(), first, last, unit);
  }

  /** Those of a path's points that straight lines can join, crossing no wall and no dearer ground than they replace. */
  smooth(path: readonly Point[], options: UnitOptions = DEFAULTS): Point[] {
    const points = readCells(this, "path", path);
    const unit = readUnit(this, options);
    return smooth(this.#world.kernel.open(), points, unit);
  }

  /** The map as lines of "#" and ".", with "*" on the path. */
  override toString(path: readonly Point[] = []): string {
    const points = readCells(this, "path", path);
    const terrain = this.#world.kernel.open();
    const marked = new Set(points.map((point) => terrain.cellAt(packedX(point), packedY(point))));
    const letterOf = (cell: number): string => (marked.has(cell) ? "*" : "#."[terrain.openBit(cell)]);
    const lineOf = (y: number): string[] =>
      Array.from({ length: this.width }, (_, x) => letterOf(terrain.cellAt(x, y)));
    return Array.from({ length: this.height }, (_, y) => lineOf(y).join("")).join("\n");
  }

  /** Frees the memory early, which is never required. Flow fields and searches already made keep working. */
  dispose(): void {
    this.#liveWorld?.free();
    this.#liveWorld = undefined;
  }

  get #world(): World {
    return this.#liveWorld ?? throwDisposed("Grid");
  }

  #checkCell(x: number, y: number): void {
    checkWhole("x", x, 0, this.width - 1);
    checkWhole("y", y, 0, this.height - 1);
  }

  #loadRow<T>(
    y: number,
    tiles: ArrayLike<T>,
    first: number,
    costOf: (tile: T, x: number, y: number) => number = plainCost,
  ): void {
    checkFunction("cost", costOf);
    const world = this.#world;
    for (let x = 0; x < this.width; x++) {
      const cost = costOf(tiles[first + x], x, y);
      if (cost !== 1) world.setCost(x, y, isCost(cost) ? cost : rejectCost(`the cost at x ${x}, y ${y}`, cost));
    }
  }
}
