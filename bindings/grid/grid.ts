import type { Backend, BackendOptions } from "../backend/choice";
import { Disposer, throwDisposed } from "../backend/disposable";
import { checkKind, checkPositive, isCost, rejectCost } from "../cells/costs";
import { isInside, readCell, readCellInside, readCellsInside, readGoals, readRange, showCell } from "../cells/input";
import type { MovementRange } from "../cells/movement-range";
import { drawMap } from "../cells/text";
import { countRows, loadRow, readRow, readRows, readTiles } from "../cells/tiles";
import { checkBoolean, checkLimit, checkWhole } from "../common/checks";
import { checkOptions } from "../common/options";
import type { Point, Rect } from "../geometry/shapes";
import { readMaxCost } from "../paths/limits";
import type { PathPoint, PathResult } from "../paths/result";
import type { FlowField } from "./fields/field";
import { flowField } from "./fields/flow-field";
import { movementRange } from "./fields/movement-range";
import { readLattice } from "./input/lattice";
import { readArea, readPath, readSide } from "./input/points";
import { type Request, readClearance, readGoalCosts, readRequest, readUnit } from "./input/request";
import { checkSeen, readCone, readEyes } from "./input/sight";
import { chooseKernel } from "./kernel/choose";
import type { Kernel } from "./kernel/kernel";
import { gridInsides } from "./map/inside";
import { packedX, packedY } from "./map/points";
import type { Unit } from "./map/unit";
import { cellsFor, type UnitCells } from "./map/unit-cells";
import { World } from "./map/world";
import type {
  GoalOptions,
  GridOptions,
  LineOptions,
  PathOptions,
  SightOptions,
  TileOptions,
  UnitOptions,
} from "./options";
import { contentsOf, restore, savedRulesOf } from "./saving/contents";
import { type GridJSON, readJSON, writeJSON } from "./saving/json";
import { findPath, isReachable, prepare } from "./search/find-path";
import { type Search, SlicedSearch } from "./search/sliced-search";
import { canMove } from "./sight/can-step";
import { fieldOfView, reveal } from "./sight/field-of-view";
import { hasLineOfSight } from "./sight/line-of-sight";
import { isPathClear } from "./sight/path-clear";
import { smoothPath } from "./sight/smooth";

const DEFAULTS = {};

function rulesOf({ diagonals, straightCost, diagonalCost, backend }: GridOptions): GridOptions {
  return { diagonals, straightCost, diagonalCost, backend };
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
  readonly #kernel: Kernel;
  #liveWorld: World | undefined;

  /** An open grid on which every cell costs 1. It may have 65,535 cells a side and 16,777,216 in all. */
  constructor(width: number, height: number, options: GridOptions = DEFAULTS) {
    super();
    const lattice = readLattice(width, height, checkOptions("new Grid", options));
    this.width = width;
    this.height = height;
    [this.backend, this.#kernel] = chooseKernel(options.backend);
    this.#liveWorld = new World(lattice, this.#kernel.newMemory);
    gridInsides.set(this, {
      world: () => this.#world,
      withoutCornerCutting: () => this.#copy({ diagonals: "noCornerCutting", backend: this.backend }),
    });
  }

  /**
   * A grid from `rows[y][x]`. A number or digit above 0, `true` and "#" are walls; other numbers, `false` and "." are
   * open; any other tile throws. `cost` replaces that rule, with Infinity for a wall. One string is split into lines,
   * with blank lines and the white space around each line dropped, so that it may be indented. A line of spaces between
   * two rows is a row if it is as long as they are.
   */
  static from<T = string>(rows: ArrayLike<ArrayLike<T>> | string, options: TileOptions<T> = DEFAULTS): Grid {
    const rules = rulesOf(checkOptions("Grid.from", options));
    const lines = readRows(rows);
    const grid = new Grid(readTiles("rows[0]", lines[0]).length, lines.length, rules);
    for (let y = 0; y < grid.height; y++)
      loadRow(grid.#world, y, grid.width, readRow(lines, y, grid.width, typeof rows === "string"), 0, options);
    return grid;
  }

  /** The same as `Grid.from`, from one flat array, row after row, as Tiled stores a layer. */
  static fromFlat<T>(tiles: ArrayLike<T>, width: number, options: TileOptions<T> = DEFAULTS): Grid {
    const all = readTiles("tiles", tiles);
    const grid = new Grid(width, countRows(all, width), rulesOf(checkOptions("Grid.fromFlat", options)));
    for (let y = 0; y < grid.height; y++) loadRow(grid.#world, y, width, all, y * width, options);
    return grid;
  }

  /** The grid that `toJSON` saved. It throws if `json` is damaged, or from a later version of the format. */
  static fromJSON(json: GridJSON, options: BackendOptions = DEFAULTS): Grid {
    const { backend } = checkOptions("Grid.fromJSON", options);
    const contents = readJSON(json);
    const grid = new Grid(contents.width, contents.height, { ...contents.rules, backend });
    restore(grid.#world, contents);
    return grid;
  }

  /** Whether the cell is a wall. Everything outside the grid is. */
  isWall(x: number, y: number): boolean {
    const layer = this.#world.open();
    return !isInside(this, x, y) || layer.openBit(layer.lattice.cellAt(x, y)) === 0;
  }

  /** Makes the cell a wall or, with `false`, opens it at its earlier cost. Throws outside the grid. */
  setWall(x: number, y: number, wall = true): void {
    this.#checkCell(x, y);
    this.#world.setOpen(x, y, !checkBoolean("wall", wall));
  }

  /** The cell's cost; Infinity for a wall, and outside the grid. */
  getCost(x: number, y: number): number {
    const { layer } = this.#world;
    return this.isWall(x, y) ? Infinity : layer.costOf(layer.lattice.cellAt(x, y));
  }

  /**
   * Sets a cost above 0, which may be below 1. Infinity makes a wall, and any other opens it. Throws outside the grid.
   */
  setCost(x: number, y: number, cost: number): void {
    this.#checkCell(x, y);
    this.#world.setCost(x, y, isCost(cost) ? cost : rejectCost("cost", cost));
  }

  /** `setCost` for every cell of `area` that is on the grid. */
  fill(area: Rect, cost: number): void {
    const box = readArea(this, area);
    this.#world.fill(box, isCost(cost) ? cost : rejectCost("cost", cost));
  }

  /** The cell's kind of terrain: 0 at first, and outside the grid. */
  getTerrain(x: number, y: number): number {
    const world = this.#world;
    return isInside(this, x, y) ? world.kindAt(x, y) : 0;
  }

  /** Sets a kind of terrain from 0 to 255, to which each unit's `terrainCosts` gives a meaning. */
  setTerrain(x: number, y: number, kind: number): void {
    this.#checkCell(x, y);
    this.#world.setKind(x, y, checkKind("kind", kind));
  }

  /**
   * Opens or closes the step between two cells that share a side, in that one direction. Closed one way it is a ledge;
   * closed both ways it is a thin wall, which also blocks sight.
   */
  setStep(from: Point, to: Point, open: boolean): void {
    const first = readCell(this, "from", from);
    const side = readSide(first, readCell(this, "to", to));
    this.#world.setStep(packedX(first), packedY(first), side, checkBoolean("open", open));
  }

  /**
   * Adds a one-way teleporter, ladder or stair between two different cells, or replaces the one that is there. `cost`
   * is the whole cost of the move. A grid may have 65,536 links.
   */
  addLink(from: Point, to: Point, cost: number): void {
    const first = readCell(this, "from", from);
    const last = readCell(this, "to", to);
    if (first === last) throw new RangeError(`Expected from and to to differ, but both are ${showCell(first)}.`);
    this.#world.addLink(first, last, checkPositive("cost", cost));
  }

  /** Whether there was such a link. */
  removeLink(from: Point, to: Point): boolean {
    const first = readCellInside(this, "from", from);
    const last = readCellInside(this, "to", to);
    const world = this.#world;
    return first !== undefined && last !== undefined && world.removeLink(first, last);
  }

  /** Whether a unit at `from` may make this one move now: a step to a neighbour, or a link. False off the grid. */
  canStep(from: Point, to: Point, options: UnitOptions = DEFAULTS): boolean {
    const first = readCellInside(this, "from", from);
    const last = readCellInside(this, "to", to);
    const unit = readUnit(this, checkOptions("Grid.canStep", options));
    const cells = this.#cellsFor(unit);
    return first !== undefined && last !== undefined && canMove(cells, first, last, unit.unitSize);
  }

  /**
   * The cheapest path to the goal, or to the cheapest of several. Walls under the unit at the start count as open; any
   * other goal on a wall is unreachable. A start or goal outside the grid throws.
   */
  findPath(start: Point, goal: Point | readonly Point[], options: PathOptions = DEFAULTS): PathResult<PathPoint> {
    const request = this.#readRequest(start, goal, checkOptions("Grid.findPath", options), options);
    return findPath(this.#world, this.#kernel, request);
  }

  /** `findPath` by A*, to be run a few expansions at a time. Later edits do not affect it. */
  search(start: Point, goal: Point | readonly Point[], options: PathOptions = DEFAULTS): Search {
    const request = this.#readRequest(start, goal, checkOptions("Grid.search", options), options);
    return new SlicedSearch(this.#world, request);
  }

  /**
   * Whether any path leads to a goal, for at most `maxCost` with its turns counted. With no `maxCost`, and asked often,
   * it answers without a search.
   */
  isReachable(
    start: Point,
    goal: Point | readonly Point[],
    options: GoalOptions & Pick<PathOptions, "maxCost" | "turnCost"> = DEFAULTS,
  ): boolean {
    const { range, lineOfSight, maxCost, turnCost } = checkOptions("Grid.isReachable", options);
    const request = this.#readRequest(start, goal, options, { range, lineOfSight, maxCost, turnCost });
    return isReachable(this.#world, this.#kernel, request);
  }

  /**
   * Does now, behind a loading screen, the work that searches with these options would do when they first need it. It
   * is never required, and changes no result.
   */
  prepare(options: UnitOptions & { approximate?: boolean } = DEFAULTS): void {
    const unit = readUnit(this, checkOptions("Grid.prepare", options));
    const { approximate = false } = options;
    prepare(this.#world, this.#kernel, unit, checkBoolean("approximate", approximate));
  }

  /**
   * The cheapest way from every cell to the nearest goal, for crowds. A snapshot: later edits do not change it.
   * `goalCosts[i]`, which may be negative, is what goal i starts at. With `partial`, a goal at which the unit does not
   * fit gives way to the nearest positions at which it does.
   */
  flowField(
    goal: Point | readonly Point[],
    options: GoalOptions & { maxCost?: number; goalCosts?: ArrayLike<number>; partial?: boolean } = DEFAULTS,
  ): FlowField {
    const goals = readGoals(this, goal);
    const unit = readUnit(this, checkOptions("Grid.flowField", options));
    const maxCost = readMaxCost(options.maxCost);
    const request = {
      goals,
      range: readRange(options),
      lineOfSight: options.lineOfSight === true,
      goalCosts: readGoalCosts(options.goalCosts, goals.length),
      maxCost,
      partial: options.partial !== undefined && checkBoolean("partial", options.partial),
    };
    return flowField(this.#world, this.#kernel, request, unit);
  }

  /**
   * Every cell that `start` reaches for at most `maxCost`, cheapest first, `start` included. A move ends once the unit
   * covers a cell of `stopAt`, as in a zone of control, but those under it at the start do not count.
   */
  movementRange(
    start: Point,
    maxCost: number,
    options: UnitOptions & { stopAt?: readonly Point[] } = DEFAULTS,
  ): MovementRange {
    const unit = readUnit(this, checkOptions("Grid.movementRange", options));
    const limits = { maxCost: checkLimit("maxCost", maxCost) };
    const request = readRequest(readCell(this, "start", start), [], unit, limits);
    const { stopAt = [] } = options;
    const stops = readCellsInside(this, "stopAt", stopAt);
    return movementRange(this.#world, this.#kernel, request, stops);
  }

  /**
   * Whether the line from centre to centre crosses no wall or thin wall; walls at the two ends do not block. A line
   * through a corner point follows the grid's `diagonals` rule, with "never" taken as "noCornerCutting".
   */
  hasLineOfSight(from: Point, to: Point, options: LineOptions = DEFAULTS): boolean {
    const first = readCell(this, "from", from);
    const last = readCell(this, "to", to);
    const unit = readUnit(this, checkOptions("Grid.hasLineOfSight", options));
    const clearance = readClearance(options);
    const cells = this.#cellsFor(unit);
    return hasLineOfSight(
      cells,
      packedX(first),
      packedY(first),
      packedX(last),
      packedY(last),
      unit.unitSize,
      clearance,
    );
  }

  /**
   * Within `radius`, centre to centre: `from`, every cell for which `hasLineOfSight` is true, and every wall that
   * touches one of the open ones. Each comes once.
   */
  fieldOfView(from: Point, radius: number, options: SightOptions = DEFAULTS): Point[] {
    const eye = readCell(this, "from", from);
    const unit = readUnit(this, checkOptions("Grid.fieldOfView", options));
    const cone = readCone(options);
    return fieldOfView(this.#cellsFor(unit), eye, checkLimit("radius", radius), cone);
  }

  /** Sets `seen[y * width + x]` to 1 for each cell in the field of view of any of the eyes. It clears nothing. */
  reveal(eyes: Iterable<Point>, radius: number, seen: Uint8Array, options: SightOptions = DEFAULTS): void {
    const cells = readEyes(this, eyes);
    const unit = readUnit(this, checkOptions("Grid.reveal", options));
    const cone = readCone(options);
    reveal(this.#cellsFor(unit), cells, checkLimit("radius", radius), cone, checkSeen(this, seen));
  }

  /**
   * Those of a path's points that straight lines can join, crossing no wall, no closed step and no dearer ground than
   * they replace. Both ends of a link are kept.
   */
  smooth(path: readonly Point[], options: LineOptions = DEFAULTS): PathPoint[] {
    const points = readPath(this, path);
    const unit = readUnit(this, checkOptions("Grid.smooth", options));
    const clearance = readClearance(options);
    return smoothPath(this.#cellsFor(unit), points, unit.unitSize, clearance);
  }

  /** Whether a path, smoothed or not, can still be walked from its first point, which may itself be a wall. */
  isPathClear(path: readonly Point[], options: LineOptions = DEFAULTS): boolean {
    const points = readPath(this, path);
    const unit = readUnit(this, checkOptions("Grid.isPathClear", options));
    const clearance = readClearance(options);
    return isPathClear(this.#cellsFor(unit), points, unit.unitSize, clearance);
  }

  /** The map as lines of "#" and ".", with "*" on the path. */
  override toString(path: readonly Point[] = []): string {
    return drawMap(this, path);
  }

  /** Everything that can affect a result, in plain JSON values. `JSON.stringify` calls it. */
  toJSON(): GridJSON {
    return writeJSON(contentsOf(this.#world));
  }

  /** A grid that gives the same results, and is edited apart from this one. By default it has the same backend. */
  clone(options: BackendOptions = DEFAULTS): Grid {
    const { backend = this.backend } = checkOptions("Grid.clone", options);
    return this.#copy({ backend });
  }

  /** Frees the memory early, which is never required. Flow fields and searches already made keep working. */
  dispose(): void {
    this.#liveWorld?.free();
    this.#liveWorld = undefined;
  }

  get #world(): World {
    return this.#liveWorld ?? throwDisposed("Grid");
  }

  #copy(changes: GridOptions): Grid {
    const world = this.#world;
    const grid = new Grid(this.width, this.height, { ...savedRulesOf(world.lattice), ...changes });
    grid.#world.copyFrom(world);
    return grid;
  }

  #checkCell(x: number, y: number): void {
    checkWhole("x", x, 0, this.width - 1);
    checkWhole("y", y, 0, this.height - 1);
  }

  #cellsFor({ costTable, blocked }: Unit): UnitCells {
    return cellsFor(this.#world, costTable, blocked);
  }

  #readRequest(start: Point, goal: Point | readonly Point[], unit: UnitOptions, options: PathOptions): Request {
    return readRequest(readCell(this, "start", start), readGoals(this, goal), readUnit(this, unit), options);
  }
}
