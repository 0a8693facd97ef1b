import { type Grid, PathFollower, type PathResult, type Point } from "gamestruct";

/** A walk to a cell, or as near to it as the walls allow. */
export class Trip {
  readonly goal: Point;
  readonly route: PathResult<Point>;
  readonly follower: PathFollower;

  /** `from` may lie between cells. */
  constructor(grid: Grid, from: Point, goal: Point) {
    const start = { x: Math.round(from.x), y: Math.round(from.y) };
    this.goal = goal;
    this.route = grid.findPath(start, goal, { partial: true });
    this.follower = new PathFollower([from, ...this.route.path]);
  }
}
