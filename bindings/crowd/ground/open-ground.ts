import type { Point } from "../../geometry/shapes";
import type { Ground, Way } from "./ground";

/** Endless, with no walls. */
export class OpenGround implements Ground {
  readonly description = "open ground";
  readonly version = 0;
  readonly hasWalls = false;
  readonly grain = 0;

  classOf(): number {
    return 0;
  }

  isEven(): boolean {
    return true;
  }

  costAt(): number {
    return 1;
  }

  wallsIn(): void {}

  nearestPlace(point: Point): Point {
    return point;
  }

  findWay(_from: Point, goal: Point): Way {
    return { points: [goal], isFound: true, effort: 1 };
  }
}
