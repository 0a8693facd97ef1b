import { PathFollower, type Point } from "gamestruct";
import type { Ground, Route } from "./ground";

/** A walk to a goal, or as near to it as the walls allow. */
export class Trip {
  readonly route: Route;
  readonly follower: PathFollower;

  /** `from` may lie between cells. */
  constructor(ground: Ground, from: Point, goal: Point) {
    const start = { x: from.x, y: from.y };
    this.route = ground.findPath(start, goal);
    this.follower = new PathFollower([start, ...this.route.path]);
  }
}
