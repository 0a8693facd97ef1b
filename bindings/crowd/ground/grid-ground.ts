import { NO_CORNER_CUTTING } from "../../../assembly/grid/constants";
import type { Point } from "../../geometry/shapes";
import type { Grid } from "../../grid/grid";
import { type GridInside, gridInsides } from "../../grid/map/inside";
import { cellsFor, type UnitCells } from "../../grid/map/unit-cells";
import { stripsOf, warmUpView } from "../../grid/map/warm-up";
import type { Bounds } from "../../paths/mesh-ground";
import type { PathPoint } from "../../paths/result";
import { clamped, nearestPosition } from "./grid-positions";
import { gridWalls } from "./grid-walls";
import type { Body, Ground, Sees, Terrain, Way } from "./ground";

const NONE_BLOCKED: readonly number[] = [];
/** A body that is a whole number of cells wide, but for rounding, needs no more. */
const SIZE_SLACK = 1 - 1e-9;
/** Lines may graze a wall by the little that this is under a half, so that a corridor of just their width is smoothed. */
const CLEARANCE = 0.499;
/** A line that skips a square keeps this share of the radius from the walls. */
const SHORT_CUT = 0.9;
/** A search's `range` is between the centres of cells, which may understate the body's by this many. */
const RANGE_MARGIN = 2;

// A search's effort, in microseconds. Jumps cost by the length of the path, and tiles and smoothing by the area round it.
const LEAST_EFFORT = 15;
const EFFORT_PER_STEP = 0.5;
const EFFORT_PER_CELL = 0.05;

/** A `Grid`, on which a body is taken for the least square of whole cells that covers it. */
export class GridGround implements Ground {
  readonly description: string;
  readonly hasWalls = true;
  readonly grain: number;
  readonly #grid: Grid;
  readonly #inside: GridInside<Grid>;
  /** A copy to search, if the grid lets its units cut corners, as no round body can. */
  #copy: { grid: Grid; version: number } | undefined;
  /** The cells that were last asked for, so that a step makes none. */
  #latest: { key: string; version: number; cells: UnitCells } | undefined;

  constructor(grid: Grid, inside: GridInside<Grid>, cellSize: number) {
    this.description = `a grid of ${grid.width} × ${grid.height} cells`;
    this.grain = cellSize;
    this.#grid = grid;
    this.#inside = inside;
    // Every search needs this, and the first time it reads the whole map, which a step has no time for.
    inside.world().costRange();
  }

  get version(): number {
    return this.#inside.world().editCount;
  }

  classOf(radius: number): number {
    return (this.#sizeOf(radius) * this.grain) / 2;
  }

  isEven(terrain: Terrain): boolean {
    return terrain.table.length === 0 && this.#inside.world().isEven();
  }

  costAt(point: Point, terrain: Terrain): number {
    const cells = this.#cellsFor(terrain);
    const x = Math.floor(point.x / this.grain);
    const y = Math.floor(point.y / this.grain);
    return cells.isWall(x, y) ? Infinity : cells.costAt(x, y);
  }

  wallsIn(box: Bounds, terrain: Terrain, each: (ax: number, ay: number, bx: number, by: number) => void): void {
    const left = Math.max(Math.floor(box.minX / this.grain), 0);
    const top = Math.max(Math.floor(box.minY / this.grain), 0);
    const right = Math.min(Math.floor(box.maxX / this.grain), this.#grid.width - 1);
    const bottom = Math.min(Math.floor(box.maxY / this.grain), this.#grid.height - 1);
    if (left > right || top > bottom) return;
    gridWalls(this.#cellsFor(terrain), { left, top, right, bottom }, this.grain, each);
  }

  nearestPlace(point: Point, { radius, terrain }: Body): Point | undefined {
    const size = this.#sizeOf(radius);
    const position = nearestPosition(
      this.#cellsFor(terrain),
      this.#positionAt(point, size),
      size,
      Infinity,
      () => true,
    );
    if (!position) return undefined;
    const centre = this.#centreOf(position, size);
    const play = Math.max(this.classOf(radius) - radius, 0);
    const toward = (from: number, to: number): number => Math.max(Math.min(to, from + play), from - play);
    return { x: toward(centre.x, point.x), y: toward(centre.y, point.y) };
  }

  findWay(from: Point, goal: Point, range: number, { radius, terrain }: Body, sees: Sees): Way {
    const size = this.#sizeOf(radius);
    const cells = this.#cellsFor(terrain);
    const seenFrom = (position: Point): boolean => sees(from, this.#centreOf(position, size), 0);
    // A round body fits in places where its square does not, and may have been shoved some way along one.
    const start = nearestPosition(cells, this.#positionAt(from, size), size, 4 * size + 8, seenFrom);
    if (!start) return { points: [], isFound: false, effort: LEAST_EFFORT };
    const wanted = this.#positionAt(goal, size);
    const seesGoal = (position: Point): boolean => sees(this.#centreOf(position, size), goal, 0);
    const end =
      this.costAt(goal, terrain) < Infinity ? nearestPosition(cells, wanted, size, size, seesGoal) : undefined;

    const grid = this.#searchable();
    const unit = { unitSize: size, terrainCosts: terrain.costs };
    const goalCell = this.#positionAt(goal, 1);
    const cellAtGoal = clamped(cells, goalCell, 1);
    const isOnGrid = cellAtGoal.x === Math.round(goalCell.x) && cellAtGoal.y === Math.round(goalCell.y);
    const cellsInRange = range / this.grain - RANGE_MARGIN;
    const usesRange = isOnGrid && cellsInRange > 0;
    const { status, path } = usesRange
      ? grid.findPath(start, cellAtGoal, { ...unit, range: cellsInRange, partial: true })
      : grid.findPath(start, end ?? clamped(cells, wanted, size), { ...unit, partial: true });

    const points: PathPoint[] = grid
      .smooth(path, { ...unit, clearance: CLEARANCE })
      .map((position) => ({ ...position, ...this.#centreOf(position, size) }));
    const isFound = status === "found" && (usesRange || end !== undefined);
    if (isFound) points.push(goal);
    // The squares at the two ends only stand in for the start and the goal.
    for (const index of isFound && !usesRange && points.length > 2 ? [points.length - 2, 0] : [0]) {
      const [before = from, point, after] = [points[index - 1], points[index], points[index + 1]];
      if (after && !point.viaLink && !after.viaLink && sees(before, after, SHORT_CUT * radius)) points.splice(index, 1);
    }
    const searched =
      status !== "found" ? (grid.width * grid.height) / 3 : this.isEven(terrain) ? 0 : path.length * path.length;
    return { points, isFound, effort: LEAST_EFFORT + EFFORT_PER_STEP * path.length + EFFORT_PER_CELL * searched };
  }

  /** The first share does nothing, as the order itself takes time. */
  warmUp({ radius, terrain }: Body, share: number): boolean {
    if (stripsOf(this.#inside.world()) === 0 || this.isEven(terrain)) return false;
    const world = (gridInsides.get(this.#searchable()) as GridInside<Grid>).world();
    return share === 0 || warmUpView(world, { unitSize: this.#sizeOf(radius), costTable: terrain.table }, share - 1);
  }

  #searchable(): Grid {
    if (this.#inside.world().lattice.rule <= NO_CORNER_CUTTING) return this.#grid;
    if (this.#copy?.version !== this.version) {
      this.#copy?.grid.dispose();
      this.#copy = { grid: this.#inside.withoutCornerCutting(), version: this.version };
    }
    return this.#copy.grid;
  }

  #cellsFor(terrain: Terrain): UnitCells {
    const world = this.#inside.world();
    if (this.#latest?.key === terrain.key && this.#latest.version === world.editCount) world.open();
    else
      this.#latest = {
        key: terrain.key,
        version: world.editCount,
        cells: cellsFor(world, terrain.table, NONE_BLOCKED),
      };
    return this.#latest.cells;
  }

  #sizeOf(radius: number): number {
    const size = Math.ceil((SIZE_SLACK * 2 * radius) / this.grain);
    return Math.min(size, Math.max(this.#grid.width, this.#grid.height) + 1);
  }

  #positionAt({ x, y }: Point, size: number): Point {
    return { x: x / this.grain - size / 2, y: y / this.grain - size / 2 };
  }

  #centreOf({ x, y }: Point, size: number): Point {
    return { x: (x + size / 2) * this.grain, y: (y + size / 2) * this.grain };
  }
}
