// Finds exactly the cells for which `hasLineOfSight` is true, without drawing a line to each. It is recursive
// shadowcasting (Björn Bergström, 2001), in which a cell is seen if its centre is lit.
import { Footprint } from "./footprint";
import { hasLineOfSight } from "./line-of-sight";
import { cutsCorners, isThinWall, type SightMap } from "./sight-map";
import type { ViewBits } from "./view-bits";

/** A stack of the beams still to follow: for each its depth, and its low and high slopes. It never shrinks. */
const beams: number[] = [];

/** Returns the new height of the stack. */
function pushBeam(height: number, depth: number, low: number, high: number): number {
  beams[height] = depth;
  beams[height + 1] = low;
  beams[height + 2] = high;
  return height + 3;
}

export class Shadowcaster {
  readonly #map: SightMap;
  readonly #x: number;
  readonly #y: number;
  readonly #maxSquared: number;
  readonly #view: ViewBits;
  readonly #eyePlace: number;

  /** Looks from (x, y) at every cell whose squared distance is at most `maxSquared`. */
  constructor(map: SightMap, x: number, y: number, maxSquared: number, view: ViewBits) {
    this.#map = map;
    this.#x = x;
    this.#y = y;
    this.#maxSquared = maxSquared;
    this.#view = view;
    this.#eyePlace = view.placeOf(x, y);
  }

  /** Adds what is in sight to the view. */
  cast(): void {
    this.#view.see(this.#eyePlace);
    const eye = new Footprint(this.#map, 1, isThinWall, this.#x, this.#y);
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

  /** The eight rays between the octants are walked, since their corner points follow the diagonal rule. */
  #castRay(eye: Footprint, dx: number, dy: number): void {
    const view = this.#view;
    const { hasClosedSteps } = this.#map;
    const down = dy * view.rowPlaces;
    const isDiagonal = dx !== 0 && dy !== 0;
    const length = Math.min(this.#stepsToEdge(dx, dy), Math.sqrt(this.#maxSquared / (dx * dx + dy * dy)) | 0);
    for (let step = 0, place = this.#eyePlace; step < length; step++) {
      view.readRowsTo(this.#y + (step + 1) * dy);
      const mayBeBarred = hasClosedSteps || (isDiagonal && !(view.openBit(place + dx) & view.openBit(place + down)));
      if (mayBeBarred && !eye.canCross(this.#x + step * dx, this.#y + step * dy, dx, dy)) return;
      place += dx + down;
      view.see(place);
      if (!view.openBit(place)) return;
    }
  }

  #seeByLine(x: number, y: number): void {
    if (hasLineOfSight(this.#map, this.#x, this.#y, x, y, 1, 0)) this.#view.see(this.#view.placeOf(x, y));
  }

  /**
   * A cell of the octant is `depth` steps ahead and `side` steps aside, and the slope of a ray is side / depth. A beam
   * is the rays between two slopes. Slopes are quotients of small whole numbers, so they compare exactly. A ray on the
   * edge of a beam has grazed a corner: that blocks it, unless corners may be cut, and then the line itself decides.
   */
  #castOctant(aheadX: number, aheadY: number, asideX: number, asideY: number): void {
    const map = this.#map;
    const view = this.#view;
    const maxSquared = this.#maxSquared;
    const { hasClosedSteps } = map;
    const mayGraze = cutsCorners(map);
    const ahead = aheadX + aheadY * view.rowPlaces;
    const aside = asideX + asideY * view.rowPlaces;
    const maxDepth = Math.min(this.#stepsToEdge(aheadX, aheadY), Math.sqrt(maxSquared) | 0);
    const sidesToEdge = this.#stepsToEdge(asideX, asideY);
    for (let height = pushBeam(0, 1, 0, 1); height > 0; ) {
      const high = beams[--height];
      let low = beams[--height];
      let depth = beams[--height] | 0;
      for (; depth <= maxDepth && (low < high || (mayGraze && low === high)); depth++) {
        const spare = maxSquared - depth * depth;
        const maxSide = Math.min(sidesToEdge, depth * depth <= spare ? depth : Math.sqrt(spare) | 0);
        const first = (low * (depth - 0.5) + 0.5) | 0;
        const last = Math.min(Math.ceil(high * (depth + 0.5) - 0.5) | 0, maxSide);
        if (first > last) break;
        view.readRowsTo(this.#y + depth * aheadY + last * asideY);
        const rowX = this.#x + depth * aheadX;
        const rowY = this.#y + depth * aheadY;
        const rowPlace = this.#eyePlace + depth * ahead;

        // The cells whose centres lie inside the beam are lit.
        let firstLit = Math.max(first, 1);
        let lastLit = Math.min(last, depth - 1);
        for (; firstLit <= lastLit && firstLit / depth <= low; firstLit++) {
          if (mayGraze && firstLit / depth === low) this.#seeByLine(rowX + firstLit * asideX, rowY + firstLit * asideY);
        }
        for (; firstLit <= lastLit && lastLit / depth >= high; lastLit--) {
          if (mayGraze && lastLit / depth === high) this.#seeByLine(rowX + lastLit * asideX, rowY + lastLit * asideY);
        }
        if (!hasClosedSteps) view.seeRun(rowPlace + firstLit * aside, aside, lastLit - firstLit + 1);

        for (let side = first; side <= last; side++) {
          if (!hasClosedSteps) side += view.openRun(rowPlace + side * aside, aside, last - side + 1);
          if (side > last) break;
          const place = rowPlace + side * aside;
          const x = rowX + side * asideX;
          const y = rowY + side * asideY;
          const isScreened = hasClosedSteps && isThinWall(map, x, y, -aheadX, -aheadY);
          if (!isScreened && side >= firstLit && side <= lastLit) view.see(place);

          // A wall, a thin wall before the cell and one on its outer side cast shadows that end at the same corner.
          let shadowStart: number;
          if (!view.openBit(place)) shadowStart = (2 * side - 1) / (2 * depth + 1);
          else if (isScreened) shadowStart = (2 * side - 1) / (2 * depth - 1);
          else if (hasClosedSteps && side < maxSide && isThinWall(map, x, y, asideX, asideY)) {
            shadowStart = (2 * side + 1) / (2 * depth + 1);
          } else continue;
          if (low < shadowStart || (mayGraze && low === shadowStart))
            height = pushBeam(height, depth + 1, low, Math.min(shadowStart, high));
          low = Math.max(low, (2 * side + 1) / (2 * depth - 1));
        }
      }
    }
  }
}
