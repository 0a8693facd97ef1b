import { checkFinite, checkLimit, checkWhole } from "../common/checks";
import { checkArray, readSaved } from "../common/saved";
import type { Point } from "../geometry/shapes";
import { checkPoint, checkPoints } from "./points";
import type { PathPoint } from "./result";
import { ARRIVAL_SLACK } from "./tolerances";

const VERSION = 1;

/** What `PathFollower.toJSON` gives. It opens in every later version. */
export interface PathFollowerJSON {
  /** What kind of document this is. */
  format: "gamestruct/path-follower";
  /** Of the format, not of the package. */
  version: number;
  /** Where it stands. */
  x: number;
  /** With `x`, where it stands. */
  y: number;
  /** The last point passed, if there is one, and then those ahead. */
  path: PathPoint[];
  /** The index in `path` of the point it is heading for; the length of `path` once it is done. */
  next: number;
}

function copyPoint({ x, y, viaLink }: PathPoint): PathPoint {
  return viaLink ? { x, y, viaLink } : { x, y };
}

function copyPath(path: readonly PathPoint[], name = "path"): PathPoint[] {
  return Array.from(checkPoints(name, path), (point, i) => {
    const { x, y, viaLink }: PathPoint = checkPoint(name, point, i);
    if (!(Number.isFinite(x) && Number.isFinite(y))) {
      checkFinite(`${name}[${i}].x`, x);
      checkFinite(`${name}[${i}].y`, y);
    }
    return viaLink === true ? { x, y, viaLink } : { x, y };
  });
}

/** Glides along a path, in the path's own units: cells, pixels or anything else. It jumps to a point with `viaLink`. */
export class PathFollower {
  #path: PathPoint[];
  /** The index of the point it is heading for; the path's length once it is done. */
  #next = 0;
  #x: number;
  #y: number;

  /** Starts on the path's first point, so the path must not be empty. The points are copied. */
  constructor(path: readonly PathPoint[]) {
    this.#path = copyPath(path);
    if (this.#path.length === 0)
      throw new RangeError("Expected path to have a point to start on, but its length is 0.");
    this.#x = this.#path[0].x;
    this.#y = this.#path[0].y;
    this.advance(0);
  }

  /** The follower that `toJSON` saved. It throws if `json` is damaged, or from a later version of the format. */
  static fromJSON(json: unknown): PathFollower {
    return readSaved("path-follower", VERSION, json as PathFollowerJSON, ({ x, y, path, next }) => {
      const follower = new PathFollower(copyPath(checkArray("json.path", path), "json.path"));
      follower.#x = checkFinite("json.x", x);
      follower.#y = checkFinite("json.y", y);
      follower.#next = checkWhole("json.next", next, 0, path.length);
      const end = follower.target;
      if (follower.done && (x !== end.x || y !== end.y)) {
        throw new RangeError(
          `Expected json.x and json.y to be ${end.x}, ${end.y}, where its finished path ends, but they are ${x}, ${y}.`,
        );
      }
      return follower;
    });
  }

  /** Where it stands now. */
  get x(): number {
    return this.#x;
  }

  /** Where it stands now. */
  get y(): number {
    return this.#y;
  }

  /** Whether it has reached the end of the path. */
  get done(): boolean {
    return this.#next === this.#path.length;
  }

  /** The point it is heading for, or the last one once it is done. Start the next search here. */
  get target(): Point {
    const { x, y } = this.#path[Math.min(this.#next, this.#path.length - 1)];
    return { x, y };
  }

  /** The last point passed, then those ahead, as `Grid.isPathClear` needs them. Empty once it is done. */
  get remaining(): PathPoint[] {
    return this.done ? [] : this.#path.slice(Math.max(0, this.#next - 1)).map(copyPoint);
  }

  /** Moves on by `distance`, carrying what is left over round corners, and stops at the end. */
  advance(distance: number): void {
    let left = checkLimit("distance", distance);
    for (; !this.done; this.#next++) {
      const { x, y, viaLink } = this.#path[this.#next];
      const dx = x - this.#x;
      const dy = y - this.#y;
      const gap = viaLink && this.#next > 0 ? 0 : Math.sqrt(dx * dx + dy * dy);
      if (gap > left * ARRIVAL_SLACK) {
        this.#x += (dx / gap) * left;
        this.#y += (dy / gap) * left;
        return;
      }
      this.#x = x;
      this.#y = y;
      left = left > gap ? left - gap : 0;
    }
  }

  /** Takes a new path, heading for its first point from where it stands. An empty path stops it at `target`. */
  follow(path: readonly PathPoint[]): void {
    const points = copyPath(path);
    const { target } = this;
    const first = points[0] ?? target;
    // On a path from `target` it carries on along the same leg, whose start `remaining` still has to list.
    const keepsLeg = !this.done && this.#next > 0 && first.x === target.x && first.y === target.y;
    if (keepsLeg) this.#path = [this.#path[this.#next - 1], target, ...points.slice(1)];
    else this.#path = points.length > 0 ? points : [target];
    this.#next = keepsLeg ? 1 : 0;
    this.advance(0);
  }

  /** Stops here and now. `target` is then where it stands: round that to search again. */
  stop(): void {
    this.#path = [{ x: this.#x, y: this.#y }];
    this.#next = 1;
  }

  /** The follower as plain JSON values, for `PathFollower.fromJSON`. `JSON.stringify` calls it. */
  toJSON(): PathFollowerJSON {
    const first = Math.max(0, this.#next - 1);
    return {
      format: "gamestruct/path-follower",
      version: VERSION,
      x: this.#x,
      y: this.#y,
      path: copyPath(this.#path.slice(first)),
      next: this.#next - first,
    };
  }
}
