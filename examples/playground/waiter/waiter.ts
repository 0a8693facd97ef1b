import { Grid, type GridOptions, PathFollower, type PathOptions, type PathResult, type Point } from "gamestruct";
import type { Terrain } from "../terrain";

/** Someone who glides round tables and through mud to wherever he is sent. */
export class Waiter {
  readonly terrain: Terrain;
  readonly follower: PathFollower;
  grid: Grid;
  goal: Point;
  route: PathResult<Point> | undefined;
  /** The corners of the smoothed route. */
  waypoints: Point[] = [];

  constructor(terrain: Terrain, start: Point, options: GridOptions) {
    this.terrain = terrain;
    this.grid = toGrid(terrain, options);
    this.follower = new PathFollower([start]);
    this.goal = start;
  }

  /** A grid keeps its backend and diagonal rule for life, so to change them, make another. */
  setGridOptions(options: GridOptions): void {
    this.grid = toGrid(this.terrain, options);
  }

  walkTo(goal: Point, options: PathOptions, smooth: boolean): void {
    const start = this.#turningPoint();
    this.goal = goal;
    this.route = this.grid.findPath(start, goal, options);
    this.waypoints = smooth ? this.grid.smooth(this.route.path) : [];
    const path = smooth ? this.waypoints : this.route.path;
    // `follow` goes on from where he stands, so he turns in mid-step with no jump.
    this.follower.follow(path.length > 0 ? path : [start]);
  }

  /** The cells that A* looks at on the way to the goal. A game would spread such a search over frames. */
  explore(options: PathOptions): Point[] {
    const search = this.grid.search(this.#turningPoint(), this.goal, options);
    search.step(this.grid.width * this.grid.height + 1);
    return search.visited();
  }

  /** Infinity makes a wall. The cells under his feet are left alone. */
  paint(cell: Point, cost: number): void {
    if (this.#isUnderfoot(cell)) return;
    this.terrain.costs[cell.y * this.terrain.width + cell.x] = cost;
    this.grid.setCost(cell.x, cell.y, cost);
  }

  /** Walks as far as `distance` would take him on bare floor. */
  advance(distance: number): void {
    const cost = this.grid.getCost(Math.round(this.follower.x), Math.round(this.follower.y));
    // While he cuts a corner, the nearest cell may be a wall.
    this.follower.advance(Number.isFinite(cost) ? distance / cost : distance);
  }

  /** The cell he is stepping into or, on a long smoothed stretch, the one he is crossing. */
  #turningPoint(): Point {
    const { x, y, target } = this.follower;
    return this.#isUnderfoot(target) ? target : { x: Math.round(x), y: Math.round(y) };
  }

  #isUnderfoot({ x, y }: Point): boolean {
    return Math.abs(x - this.follower.x) < 1 && Math.abs(y - this.follower.y) < 1;
  }
}

function toGrid({ costs, width }: Terrain, options: GridOptions): Grid {
  return Grid.fromFlat(costs, width, { ...options, cost: (tile) => tile });
}
