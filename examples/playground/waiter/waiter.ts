import { type Grid, type GridOptions, PathFollower, type PathOptions, type PathResult, type Point } from "gamestruct";
import { type Terrain, toGrid } from "../terrain";

/** Someone who glides round tables and through mud to wherever he is sent, or as near to it as he can get. */
export class Waiter {
  readonly terrain: Terrain;
  follower: PathFollower;
  grid: Grid;
  /** The ends of his latest trip. */
  start: Point;
  goal: Point;
  route: PathResult<Point> | undefined;
  /** The corners of the smoothed route. */
  waypoints: Point[] = [];

  constructor(terrain: Terrain, start: Point, options: GridOptions) {
    this.terrain = terrain;
    this.grid = toGrid(terrain, options);
    this.follower = new PathFollower([start]);
    this.start = this.goal = start;
  }

  /** A grid keeps its backend and diagonal rule for life, so to change them, make another. */
  setGridOptions(options: GridOptions): void {
    this.grid = toGrid(this.terrain, options);
  }

  /** Begins a new trip from where he is. */
  walkTo(goal: Point, options: PathOptions, smooth: boolean): void {
    this.start = this.#turningPoint();
    this.goal = goal;
    // `follow` goes on from where he stands, so he turns in mid-step with no jump.
    this.follower.follow(this.#plan(options, smooth));
  }

  /** Puts him back at the start, to make the same trip again. */
  repeatTrip(options: PathOptions, smooth: boolean): void {
    this.follower = new PathFollower(this.#plan(options, smooth));
  }

  /** After an edit of the map. A trip that he has finished stays on show for as long as it still ends where he stands. */
  reconsider(options: PathOptions, smooth: boolean): void {
    const { grid, start, goal, follower } = this;
    const end = follower.done && !grid.isWall(start.x, start.y) ? this.#plan(options, smooth).at(-1) : undefined;
    if (end?.x !== follower.x || end.y !== follower.y) this.walkTo(goal, options, smooth);
  }

  /** The cells that A* looks at on this trip. A game would spread such a search over frames. */
  explore(options: PathOptions): Point[] {
    const search = this.grid.search(this.start, this.goal, options);
    search.step(this.grid.width * this.grid.height + 1);
    return search.visited();
  }

  /** Infinity makes a wall. */
  paint(cell: Point, cost: number): void {
    this.terrain.costs[cell.y * this.terrain.width + cell.x] = cost;
    this.grid.setCost(cell.x, cell.y, cost);
  }

  /** Walks as far as `distance` would take him on bare floor. */
  advance(distance: number): void {
    const cost = this.grid.getCost(Math.round(this.follower.x), Math.round(this.follower.y));
    // While he cuts a corner, the nearest cell may be a wall.
    this.follower.advance(Number.isFinite(cost) ? distance / cost : distance);
  }

  isUnderfoot({ x, y }: Point): boolean {
    return Math.abs(x - this.follower.x) < 1 && Math.abs(y - this.follower.y) < 1;
  }

  /** Returns the points to walk. */
  #plan(options: PathOptions, smooth: boolean): Point[] {
    const { start, goal } = this;
    this.route = this.grid.findPath(start, goal, options);
    // Jump point search gives no partial paths, so A* finds the nearest cell for it.
    if (this.route.path.length === 0) this.route = this.grid.findPath(start, goal, { partial: true });
    this.waypoints = smooth ? this.grid.smooth(this.route.path) : [];
    return smooth ? this.waypoints : this.route.path;
  }

  /** The cell he is stepping into or, on a long smoothed stretch, the one he is crossing. */
  #turningPoint(): Point {
    const { x, y, target } = this.follower;
    return this.isUnderfoot(target) ? target : { x: Math.round(x), y: Math.round(y) };
  }
}
