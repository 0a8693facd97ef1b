// Finds exactly the cells for which `hasLineOfSight` is true, without drawing a line to each. It is recursive
// shadowcasting (Björn Bergström, 2001), in which a cell is seen if its centre is lit.
import { Footprint } from "./footprint";
import { hasLineOfSight } from "./line-of-sight";
import { cutsCorners, isThinWall, type SightMap } from "./sight-map";
import type { ViewBits } from "./view-bits";

export class Shadowcaster {
  readonly #map: SightMap;
  readonly #x: number;
  readonly #y: number;
  readonly #maxSquared: number;
  readonly #view: ViewBits;

  /** Looks from (x, y) at every cell whose squared distance is at most `maxSquared`. */
  constructor(map: SightMap, x: number, y: number, maxSquared: number, view: ViewBits) {
    this.#map = map;
    this.#x = x;
    this.#y = y;
    this.#maxSquared = maxSquared;
    this.#view = view;
  }

  /** Adds what is in sight to the view. */
  cast(): void {
    const map = this.#map;
    const x = this.#x;
    const y = this.#y;
    this.#view.add(x, y, map.isWall(x, y));
    const eye = new Footprint(map, 1, isThinWall, x, y);
    for (let sign = -1; sign <= 1; sign += 2) {
      this.#castRay(eye, sign, 0);
      this.#castRay(eye, 0, sign);
      for (let turn = -1; turn <= 1; turn += 2) {
        this.#castRay(eye, sign, turn);
        this.#castOctant(sign, 0, 0, turn);
        this.#castOctant(0, sign, turn, 0);
      }
    }
  }

  /** How many steps (dx, dy) stay on the grid. */
  #stepsToEdge(dx: number, dy: number): number {
    const { width, height } = this.#map;
    const across = dx > 0 ? width - 1 - this.#x : this.#x;
    const down = dy > 0 ? height - 1 - this.#y : this.#y;
    return dx === 0 ? down : dy === 0 ? across : Math.min(across, down);
  }

  /** The eight rays between the octants are walked, so that each cell is found once. */
  #castRay(eye: Footprint, dx: number, dy: number): void {
    const map = this.#map;
    const canBeBarred = map.hasClosedSteps || (dx !== 0 && dy !== 0);
    const inRadius = Math.floor(Math.sqrt(this.#maxSquared / (dx * dx + dy * dy)));
    let x = this.#x;
    let y = this.#y;
    for (let left = Math.min(this.#stepsToEdge(dx, dy), inRadius); left > 0; left--) {
      if (canBeBarred && !eye.canCross(x, y, dx, dy)) return;
      x += dx;
      y += dy;
      const isWall = map.isWall(x, y);
      this.#view.add(x, y, isWall);
      if (isWall) return;
    }
  }

  /**
   * A cell of the octant is `depth` steps ahead and `side` steps aside, and the slope of a ray is side / depth. A beam
   * is the rays between two slopes. Slopes are quotients of small whole numbers, so they compare exactly. A ray on the
   * edge of a beam has grazed a corner: that blocks it, unless corners may be cut, and then the line itself decides.
   */
  #castOctant(aheadX: number, aheadY: number, asideX: number, asideY: number): void {
    const map = this.#map;
    const { hasClosedSteps } = map;
    const mayGraze = cutsCorners(map);
    const maxDepth = Math.min(this.#stepsToEdge(aheadX, aheadY), Math.floor(Math.sqrt(this.#maxSquared)));
    const sidesToEdge = this.#stepsToEdge(asideX, asideY);
    const beams = [{ depth: 1, low: 0, high: 1 }];
    for (let beam = beams.pop(); beam !== undefined; beam = beams.pop()) {
      const { high } = beam;
      let { depth, low } = beam;
      for (; depth <= maxDepth && (low < high || (mayGraze && low === high)); depth++) {
        const maxSide = Math.min(depth, sidesToEdge, Math.floor(Math.sqrt(this.#maxSquared - depth * depth)));
        const first = Math.floor(low * (depth - 0.5) + 0.5);
        const last = Math.min(Math.ceil(high * (depth + 0.5) - 0.5), maxSide);
        if (first > last) break;
        const lowAtEntry = low;
        for (let side = first; side <= last; side++) {
          const x = this.#x + depth * aheadX + side * asideX;
          const y = this.#y + depth * aheadY + side * asideY;
          const isWall = map.isWall(x, y);
          const isScreened = hasClosedSteps && isThinWall(map, x, y, -aheadX, -aheadY);
          if (side > 0 && side < depth && !isScreened) {
            const slope = side / depth;
            const isLit = slope > lowAtEntry && slope < high;
            const grazes = mayGraze && (slope === lowAtEntry || slope === high);
            if (isLit || (grazes && hasLineOfSight(map, this.#x, this.#y, x, y, 1, 0))) this.#view.add(x, y, isWall);
          }

          // A wall, a thin wall before the cell and one on its outer side cast shadows that end at the same corner.
          let shadowStart: number;
          if (isWall) shadowStart = (2 * side - 1) / (2 * depth + 1);
          else if (isScreened) shadowStart = (2 * side - 1) / (2 * depth - 1);
          else if (hasClosedSteps && side < maxSide && isThinWall(map, x, y, asideX, asideY)) {
            shadowStart = (2 * side + 1) / (2 * depth + 1);
          } else continue;
          if (low <= shadowStart) beams.push({ depth: depth + 1, low, high: Math.min(shadowStart, high) });
          low = Math.max(low, (2 * side + 1) / (2 * depth - 1));
        }
      }
    }
  }
}
