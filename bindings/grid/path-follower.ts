import { checkFinite, checkLimit } from "../common/checks";
import type { Point } from "../common/shapes";
import { checkPoint, checkPoints } from "./points";

function copyPath(path: readonly Point[]): Point[] {
  return Array.from(checkPoints("path", path), (point, i) => {
    const { x, y } = checkPoint("path", point, i);
    if (Number.isFinite(x) && Number.isFinite(y)) return { x, y };
    return { x: checkFinite(`path[${i}].x`, x), y: checkFinite(`path[${i}].y`, y) };
  });
}

/** Glides along a path, in the path's own units: cells, pixels or anything else. */
export class PathFollower {
  #path: Point[];
  /** The index of the point it is heading for; the path's length once it is done. */
  #next = 0;
  #x: number;
  #y: number;

  /** Starts on the path's first point, so the path must not be empty. The points are copied. */
  constructor(path: readonly Point[]) {
    this.#path = copyPath(path);
    if (this.#path.length === 0)
      throw new RangeError("Expected path to have a point to start on, but its length is 0.");
    this.#x = this.#path[0].x;
    this.#y = this.#path[0].y;
    this.advance(0);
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
    return { ...this.#path[Math.min(this.#next, this.#path.length - 1)] };
  }

  /** Moves on by `distance`, carrying what is left over round corners, and stops at the end. */
  advance(distance: number): void {
    let left = checkLimit("distance", distance);
    for (; !this.done; this.#next++) {
      const { x, y } = this.#path[this.#next];
      const dx = x - this.#x;
      const dy = y - this.#y;
      const gap = Math.sqrt(dx * dx + dy * dy);
      // Many small moves that add up to the gap must arrive, whichever way their sum was rounded.
      if (gap > left * (1 + 1e-9)) {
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
  follow(path: readonly Point[]): void {
    const points = copyPath(path);
    this.#path = points.length > 0 ? points : [this.target];
    this.#next = 0;
    this.advance(0);
  }
}
