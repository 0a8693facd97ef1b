import { type Backend, type Grid, type HexGrid, type PathResult, type Point, Polygon, type Shape } from "gamestruct";
import type { Level, Selector } from "gamestruct/levels";
import { NavMesh } from "gamestruct/navmesh";
import { type Ends, longWalk, sampleCells } from "../long-walk";

/** With the place that stands for the goal: the centre of its cell, say. */
export type Route = PathResult<Point> & { goal: Point };

/** What a level is walked on. Every point is in the level's pixels. */
export interface Ground {
  readonly backend: Backend;
  isOpen(point: Point): boolean;
  /** The nearest place to stand, if there is any. */
  nearestPoint(point: Point): Point | undefined;
  /** The way to `goal`, or as near to it as the walls allow. */
  findPath(start: Point, goal: Point): Route;
  /** A first walk to show. */
  longWalk(): Ends | undefined;
}

/** From cell to cell, on any map but a staggered one. */
export class GridGround implements Ground {
  readonly grid: Grid | HexGrid;
  readonly backend: Backend;
  readonly #level: Level;

  constructor(level: Level, solid: Selector, backend: Backend) {
    const isHexagonal = level.orientation === "hexagonal";
    this.grid = isHexagonal ? level.toHexGrid({ solid }) : level.toGrid({ solid, backend });
    this.backend = "backend" in this.grid ? this.grid.backend : "ts";
    this.#level = level;
  }

  isOpen(point: Point): boolean {
    const { x, y } = this.#level.cellAt(point);
    return !this.grid.isWall(x, y);
  }

  nearestPoint(point: Point): Point | undefined {
    if (this.isOpen(point)) return point;
    let [nearest, least]: [Point | undefined, number] = [undefined, Infinity];
    for (let y = 0; y < this.grid.height; y++) {
      for (let x = 0; x < this.grid.width; x++) {
        if (this.grid.isWall(x, y)) continue;
        const centre = this.#level.cellCenter({ x, y });
        const distance = (centre.x - point.x) ** 2 + (centre.y - point.y) ** 2;
        if (distance < least) [nearest, least] = [centre, distance];
      }
    }
    return nearest;
  }

  findPath(start: Point, goal: Point): Route {
    const goalCell = this.#cellAt(goal);
    const route = this.grid.findPath(this.#cellAt(start), goalCell, { partial: true });
    const path = route.path.map((cell) => this.#level.cellCenter(cell));
    return { ...route, path, goal: this.#level.cellCenter(goalCell) };
  }

  longWalk(): Ends | undefined {
    const ends = longWalk(this.grid, sampleCells(this.grid));
    return ends && { start: this.#level.cellCenter(ends.start), goal: this.#level.cellCenter(ends.goal) };
  }

  /** The corners of the picture of a slanted map are off its grid. */
  #cellAt(pixel: Point): Point {
    const { x, y } = this.#level.cellAt(pixel);
    return { x: Math.max(0, Math.min(x, this.grid.width - 1)), y: Math.max(0, Math.min(y, this.grid.height - 1)) };
  }
}

/** At any angle, round the very outlines of what is solid, on any map. */
export class MeshGround implements Ground {
  readonly mesh: NavMesh;
  readonly walls: Shape[];
  readonly backend = "ts";
  /** Small enough to pass down a corridor of single cells, in any orientation. */
  readonly radius: number;
  readonly #level: Level;

  constructor(level: Level, solid: Selector) {
    this.walls = level.toShapes(solid);
    this.mesh = new NavMesh(areaOf(level), this.walls);
    this.radius = Math.min(level.tileWidth, level.tileHeight) / 5;
    this.#level = level;
  }

  isOpen(point: Point): boolean {
    return this.mesh.isPathClear([point]);
  }

  nearestPoint(point: Point): Point | undefined {
    return this.mesh.nearestPoint(point, { radius: this.radius });
  }

  findPath(start: Point, goal: Point): Route {
    const route = this.mesh.findPath(start, goal, { radius: this.radius, partial: true });
    return { ...route, goal: route.status === "found" ? route.path[route.path.length - 1] : goal };
  }

  longWalk(): Ends | undefined {
    const { width, height } = this.#level;
    const cells = sampleCells({ width, height, getCost: () => 1 });
    const samples = cells.flatMap((cell) => this.nearestPoint(this.#level.cellCenter(cell)) ?? []);
    return longWalk({ isReachable: (from, to) => this.mesh.isReachable(from, to, { radius: this.radius }) }, samples);
  }
}

/** A slanted map fills only part of its bounds. */
function areaOf(level: Level): Shape {
  if (level.orientation !== "isometric" && level.orientation !== "oblique") return level.bounds;
  const corner = (x: number, y: number): Point => level.cellCenter({ x: x - 0.5, y: y - 0.5 });
  const { width, height } = level;
  return new Polygon([corner(0, 0), corner(width, 0), corner(width, height), corner(0, height)]);
}
